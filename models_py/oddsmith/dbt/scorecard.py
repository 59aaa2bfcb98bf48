"""The job of the `scorecard` materialization: fit only when a fit is due."""

from functools import cache, partial
from typing import Any

from oddsmith.engines import Engine, TableName
from oddsmith.fitting.fingerprint import data_fingerprint, fit_key
from oddsmith.fitting.pipeline import fit_model
from oddsmith.fitting.placeholder import placeholder
from oddsmith.io.source import open_query
from oddsmith.model.history import Entry
from oddsmith.model.store import ModelStore
from oddsmith.spec import Spec, load_spec


def run(engine: Engine, request: dict[str, Any]) -> list[str]:
    spec = load_spec(request["spec"])
    store = ModelStore(engine, TableName(*request["card"]), request["replaces"])
    if request["empty"]:
        if not store.current():  # a dry run never touches a fitted model
            store.save_placeholder(placeholder(engine.macros.format_version(), spec))
        return []

    pinned = _follow_pin(store, spec)
    if pinned and not request["full_refresh"]:
        return [f"Version {pinned} is pinned, so it was not refitted."]

    source = open_query(engine, request["sql"], "The model's SQL")
    fingerprint = data_fingerprint(engine, source, spec)
    key = cache(partial(fit_key, engine, spec, fingerprint))
    may_stand = not request["full_refresh"] and store.history()
    if may_stand and (kept := _still_good(store, key())):
        _keep(store, kept["version"], kept["made_current_by"] or "fit", None)
        return [f"The spec and the data are unchanged. Version {kept['version']} stands."]

    model = fit_model(store, source, spec, fingerprint, key)
    unused = f", but version {pinned} is pinned and stays in use" if pinned else ""
    return [f"Stored version {model.version}{unused}.", *model.notes, *model.checked.in_brief()]


def _follow_pin(store: ModelStore, spec: Spec) -> int | None:
    """Bring the pin into line with the spec, and return the pinned version, if there is one."""
    held = store.entry()
    if not held:
        return None
    by_command = held["pinned_by"] == "command" and spec.pin is None
    if spec.pin or by_command:
        version = spec.pin if spec.pin and spec.pin is not True else held["version"]
        _keep(store, version, "pin", "command" if by_command else "spec")
        return int(version)
    if held["pinned_by"]:
        _keep(store, held["version"], "pin", None)
    return None


def _still_good(store: ModelStore, key: str) -> Entry | None:
    """The version to use without fitting. One chosen by hand stands until something changes."""
    held = store.entry()
    if held.get("fit_key") == key:
        return held
    fits = [entry for entry in store.history() if entry["origin"] == "fit"]
    if not fits or fits[-1]["fit_key"] != key:
        return None
    return held if held.get("made_current_by") not in (None, "fit", "pin") else fits[-1]


def _keep(store: ModelStore, version: int, by: str, pinned_by: str | None) -> None:
    held = store.entry()
    is_so = (held.get("version"), held.get("pinned_by")) == (version, pinned_by)
    if not (is_so and store.is_whole()):
        store.make_current(version, by, pinned_by)
