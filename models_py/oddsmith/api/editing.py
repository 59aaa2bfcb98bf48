"""The bin editor."""

from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.common.types import Data, Database
from oddsmith.editing.files import Files
from oddsmith.editing.opening import Origin
from oddsmith.editing.server import Editor
from oddsmith.editing.session import Session
from oddsmith.io.output import check_destination
from oddsmith.model.model import Model
from oddsmith.model.opening import ModelOrName, database_of, name_of, open_store
from oddsmith.spec import load_spec

HELD_OUT = 0.2


def edit(
    data: Data,
    spec: str | PathLike[str] | None = None,
    *,
    name: ModelOrName = defaults.NAME,
    db: Database = None,
    port: int = 0,
    browser: bool = True,
    **keys: Any,
) -> Editor:
    """Open the bin editor in a browser, and return while it runs. End it with `close()`.

    `spec` is the YAML file to save to, by default `<name>.yml`. The editor starts from that file if
    it exists, or else from a new card if `target` is given, or else from the stored model. Further
    keywords are keys of the spec. `port` 0 takes any free one.
    """
    keys = {key: value for key, value in keys.items() if value is not None}
    is_homeless = isinstance(name, Model) and db is None and name.db is None
    origin = Origin(data, name_of(name), defaults.DB if is_homeless else database_of(name, db))
    path = check_destination(spec or f"{origin.name}.yml", [data], (".yml", ".yaml"))
    given = None
    if path.exists() and not isinstance(name, Model):
        given = load_spec(path, **keys)
    elif "target" in keys and not isinstance(name, Model):
        given = load_spec({"split": HELD_OUT}, **keys)

    def first_card() -> Model:
        if given:
            return origin.fit(given)
        stored = name if isinstance(name, Model) else _stored(origin, path)
        return origin.fit(load_spec(stored.stated_spec, **keys)) if keys else stored

    own_bins = given.bins if given and given.bins and given.bins.lower().endswith(".csv") else None
    bins = check_destination(own_bins or path.with_name(f"{path.stem}_bins.csv"), [data], (".csv",))
    files = Files(path, bins, (bool(given), bool(own_bins)))
    with ExitStack() as on_failure:
        session = Session(origin, files, first_card, keys)
        on_failure.callback(session.close)
        editor = Editor(session, port)
        on_failure.pop_all()
    if browser:
        editor.show()
    return editor


def _stored(origin: Origin, spec: Path) -> Model:
    try:
        with open_store(origin.name, origin.db, read_only=True) as store:
            return store.read(whole=True)
    except OddsmithError as error:
        raise OddsmithError(
            f"There is no spec {spec} to start from, and no stored card. Name the outcome column "
            f"to start a new one: --target COL. ({error})"
        ) from error
