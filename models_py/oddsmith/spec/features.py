"""How a column enters the model."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from oddsmith.common import limits
from oddsmith.spec.base import Section, Value

Trend = Literal["auto", "none", "ascending", "descending", "peak", "valley"]
Destination = Literal["worst", "neutral", "nearest"]


class BinningSpec(Section):
    """Controls for one feature or, under the key `binning`, for all."""

    trend: Trend | None = None
    max_bins: Annotated[int, Field(ge=2, le=limits.BINS)] = 10
    min_share: Annotated[float, Field(ge=0, le=0.5)] | None = None
    min_rows: Annotated[float, Field(ge=0)] | None = None
    min_events: Annotated[float, Field(ge=0)] = 0
    min_gap: Annotated[float, Field(ge=0, lt=1)] = 0
    special: list[Value] = Field(default_factory=list)
    missing_to: Destination | None = None
    special_to: Destination | None = None
    unseen_to: Destination | None = None
    encoding: Literal["woe", "log_odds"] | None = None

    @property
    def sends_values(self) -> bool:
        return bool(self.missing_to or self.special_to or self.unseen_to)


class FeatureSpec(BinningSpec):
    kind: Literal["auto", "category", "linear", "dummies"] = "auto"
    sql: str | None = None
    cuts: list[Value] | None = None
    closed: Literal["left", "right"] = "right"
    ranks: Annotated[int, Field(ge=2, le=limits.BINS)] | None = None
    bins: list[list[Value | None] | Value | None] | None = None
    order: list[Value] | None = None
    missing_with: Value | None = None
    reference: Value | None = None

    @classmethod
    def expand_shorthand(cls, given: Any) -> Any:
        if given is None or isinstance(given, str):
            return {"kind": given or "auto"}
        if isinstance(given, dict) and given.keys() == {"sql"}:
            return {**given, "kind": "linear"}
        return given

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        given = [
            key for key in ("cuts", "ranks", "bins", "order") if getattr(self, key) is not None
        ]
        if len(given) > 1:
            raise ValueError(f"{' and '.join(given)} exclude each other. Keep one.")
        idle = sorted(self.model_fields_set - {"kind", "sql"})
        if self.kind == "linear" and idle:
            raise ValueError(f"a linear term has no bins, so {idle[0]} does not apply. Remove it.")
        if self.reference is not None and self.kind != "dummies":
            raise ValueError("reference applies only with kind: dummies.")
        if self.missing_with is not None and self.missing_to:
            raise ValueError("missing_with and missing_to exclude each other. Keep one.")
        if self.kind == "dummies" and self.sends_values:
            raise ValueError("dummies give every bin a coefficient of its own. Use kind: category.")
        if "closed" in self.model_fields_set and self.cuts is None:
            raise ValueError("closed applies only with cuts.")
        return self

    def with_defaults(self, defaults: BinningSpec) -> Self:
        inherited = defaults.model_fields_set - self.model_fields_set
        if self.kind == "linear":
            return self
        return self.model_copy(update={key: getattr(defaults, key) for key in inherited})
