"""The table `<name>_versions`: one row for each version that was ever stored."""

import datetime
from importlib.metadata import version as installed_version
from typing import Any

import pyarrow as pa

Entry = dict[str, Any]

_TEXT, _WHOLE, _NUMBER = pa.string(), pa.int64(), pa.float64()
SCHEMA = pa.schema(
    {
        "version": _WHOLE,
        "is_current": pa.bool_(),
        "made_current_by": _TEXT,
        "pinned_by": _TEXT,  # spec or command
        "created_at": pa.timestamp("us"),  # UTC
        "origin": _TEXT,  # fit, recalibrate or import
        "parent_version": _WHOLE,
        "method": _TEXT,
        **dict.fromkeys(("rows", "events", "auc", "test_auc"), _NUMBER),
        **dict.fromkeys(("spec", "data_fingerprint", "fit_key", "card_hash"), _TEXT),
        "oddsmith_version": _TEXT,
    }
)


def new_entry(fit: dict[str, Any], provenance: Entry) -> Entry:
    made = {
        "is_current": False,
        "created_at": datetime.datetime.now(datetime.UTC).replace(tzinfo=None, microsecond=0),
        "oddsmith_version": installed_version("oddsmith"),
    }
    return {name: fit.get(name) for name in SCHEMA.names} | made | provenance


def with_current(entries: list[Entry], version: int, by: str, pinned_by: str | None) -> list[Entry]:
    chosen = {"is_current": True, "made_current_by": by, "pinned_by": pinned_by}
    others = {"is_current": False, "made_current_by": None, "pinned_by": None}
    return [entry | (chosen if entry["version"] == version else others) for entry in entries]


def history_table(entries: list[Entry]) -> pa.Table:
    return pa.Table.from_pylist(entries, SCHEMA)
