"""What the caller knows about the data before it is opened."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from oddsmith.spec.reading import ReadSpec

T = TypeVar("T")


def by_name(values: Mapping[str, T], name: str) -> T | None:
    """The value for a column, whatever its letter case."""
    if name in values:
        return values[name]
    return next((value for key, value in values.items() if key.casefold() == name.casefold()), None)


@dataclass(frozen=True)
class Request:
    options: ReadSpec
    inputs: Mapping[str, str] | None = None  # a stored model's columns and their types
    id: str | None = None
    levels: Mapping[str, Collection[str]] = field(default_factory=dict)  # those the model knows
    # Whether the spec takes a column's values as levels, so that its numbers may be codes.
    has_levels: Callable[[str], bool] = lambda name: False
    # Filled in while reading: options that a later file has to be read with to mean the same.
    settled: dict[str, Any] = field(default_factory=dict)

    def stored_type(self, name: str) -> str | None:
        kind = by_name(self.inputs or {}, name)
        return "number" if kind in ("integer", "float") else kind

    def wanted(self, name: str) -> str | None:
        """number, text, boolean, date or id; None when the cells decide."""
        is_id = self.id is not None and self.id.casefold() == name.casefold()
        given = self.stored_type(name) or by_name(self.options.types, name)
        return given or ("id" if is_id else None)

    def settle(self, *keys: str, value: str) -> None:
        """Record under these nested keys of the options what reading has shown."""
        place, given = self.settled, self.options.model_dump(exclude_unset=True)
        for key in keys[:-1]:
            given = given.get(key) or {}
            place = place.setdefault(key, given)
        place[keys[-1]] = value

    def markers(self, defaults: list[str]) -> list[str]:
        """The cells that mean missing."""
        every = [*defaults, *self.options.missing]
        return [marker for marker in every if marker not in self.options.not_missing]
