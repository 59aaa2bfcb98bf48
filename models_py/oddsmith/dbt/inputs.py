"""What dbt gave a fit, which is kept in the history so that a later run can tell what changed."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Self

from pydantic_core import to_json

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import Engine
from oddsmith.fitting.fingerprint import Fingerprint
from oddsmith.io import open_source
from oddsmith.model.history import Entry
from oddsmith.model.model import digest
from oddsmith.spec import Spec, load_spec
from oddsmith.spec.lifecycle import OF_USE


@dataclass(frozen=True)
class Inputs:
    """Nothing here depends on the schema, the engine or the release."""

    spec: dict[str, Any]  # the keys that were given, with a digest of the rows for `bins`
    is_sample: bool = False
    number: int = 0  # the greatest is what dbt saw last

    @classmethod
    def of_spec(cls, engine: Engine, spec: Spec) -> Self:
        given = spec.model_dump(mode="json", exclude_unset=True)
        if spec.bins:
            rows = engine.query(engine.macros.select_all(open_source(engine, spec.bins).relation))
            given["bins"] = digest(sorted(json.dumps(row, default=str) for row in rows))
        return cls(given)

    @classmethod
    def of_entry(cls, engine: Engine, entry: Entry, spec: Spec) -> Self:
        """A version that dbt has not met has only its spec. `spec` is the one that dbt has now."""
        if entry.get("dbt_inputs"):
            return cls(**json.loads(entry["dbt_inputs"]))
        given = json.loads(entry["spec"])
        if given.get("bins") and spec.bins and _has_same_bins(engine, entry, spec.bins):
            given["bins"] = cls.of_spec(engine, spec).spec["bins"]
        return cls(given)

    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


def changed_keys(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    """The keys that bear on the card and differ. A default that has changed is no difference."""
    before, after = _as_read_today(before), _as_read_today(after)
    return [
        key for key in before | after if key not in OF_USE and before.get(key) != after.get(key)
    ]


def _as_read_today(given: dict[str, Any]) -> dict[str, Any]:
    """So that a release which spells a key out in another way does not seem to change it."""
    try:
        return load_spec(given).model_dump(mode="json", exclude_unset=True)
    except OddsmithError:
        return given


def _has_same_bins(engine: Engine, entry: Entry, bins: str) -> bool:
    """0.1.0 kept the bins only in `fit_key`, mixed with three things that the entry has too."""
    spec = {key: value for key, value in json.loads(entry["spec"]).items() if key != "pin"}
    rows = open_source(engine, bins)
    parts = [
        entry["data_fingerprint"],
        to_json(spec).decode(),
        Fingerprint(engine, rows, rows.columns).value,
        entry["oddsmith_version"],
    ]
    return bool(entry["fit_key"] == digest(parts))
