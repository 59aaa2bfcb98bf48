"""dbt projects: a new one around a file, the example, and the case studies."""

import glob
import os
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import pyarrow as pa

from oddsmith.api.reports import report
from oddsmith.api.versions import load
from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.dbt.example import run_example, run_on_spark
from oddsmith.dbt.starter import FOLDER
from oddsmith.dbt.starter.filling import project_files
from oddsmith.dbt.starter.package import INSTALLED, VENDORED, package_files
from oddsmith.dbt.starter.trial import try_fit
from oddsmith.dbt.starter.writing import check_free, write_new
from oddsmith.dbt.studies import STUDIES, data_folder, default_db
from oddsmith.engines import TableName, connect
from oddsmith.engines.address import kind_of
from oddsmith.io import Read
from oddsmith.io.files import find_files
from oddsmith.model.model import Model
from oddsmith.spec import load_spec

_IGNORE = Path(".gitignore")


def report_path(db: Any) -> Path | None:
    """Beside the database, if that is a file."""
    return None if kind_of(db) == "spark" else Path(db).parent / f"{Path(db).stem}.html"


def demo(db: Any = defaults.DEMO_DB, rows: int = defaults.DEMO_ROWS) -> Model:
    """Build and test the example dbt project on a synthetic portfolio, and return its card.

    The card's report is written beside `db`, under the same name with `.html`. On Spark the
    project is built from staging to metrics in the schema oddsmith_demo, with no report.
    """
    out = report_path(db)
    if out is None:
        return load(run_on_spark(db, rows), db=db)
    if out == Path(db):
        raise OddsmithError(f"{db} is where the report goes. Name a .duckdb file with --db.")
    run_example(Path(db), "build", variables={"portfolio_rows": rows})
    report(
        "stg_loans",
        out,
        challengers=["binned_card", "policy_card"],
        period="application_month",
        fn_cost=5,
        name="loan_card",
        db=db,
    )
    return load("loan_card", db=db)


def init(
    data: str | os.PathLike[str],
    target: str,
    *,
    event: Any = None,
    id: str | None = None,
    exclude: Sequence[str] = (),
    protected: Sequence[str] = (),
    read: Read = None,
    dir: str | os.PathLike[str] = FOLDER,
) -> Path:
    """Write a dbt project around a data file, and return its folder. No file is replaced.

    The card is fitted once in memory first, so data that dbt could not build on is refused here.
    """
    folder = Path(dir).expanduser()
    path = _path_from(folder.resolve(), data)
    # dbt would replace tables in the database, so that is the user's file like any other.
    check_free(folder, [Path("dbt_project.yml"), Path(defaults.DB), VENDORED, INSTALLED])
    roles = {"exclude": exclude, "protected": protected}
    lists = {key: [own] if isinstance(own, str) else list(own) for key, own in roles.items()}
    spec = load_spec(lists, target=target, event=event, id=id, split={"test": 0.2}, read=read)
    files = project_files(path, try_fit(data, spec))
    if os.path.lexists(folder / _IGNORE):
        del files[_IGNORE]
    write_new(folder, files | package_files(VENDORED, INSTALLED))
    return folder


def _path_from(folder: Path, data: Any) -> str:
    """A path or pattern that finds the same files from the project, and moves along with it.

    A full path to a place far from the project, such as a shared drive, stays as it is.
    """
    files = find_files(data) if isinstance(data, str | os.PathLike) else None
    if not files or not all(path.is_file() for path in files.paths):
        named = f'"{data}"' if isinstance(data, str | os.PathLike) else "The data"
        raise OddsmithError(
            f"{named} is not a file that dbt could read again. Check the path, or save it first."
        )
    given = Path(data).expanduser()
    root = files.root.resolve()
    if given.is_absolute() and not root.is_relative_to(folder.parent):
        return str(data)
    way = os.path.relpath(root, folder)
    path = Path(way if given.exists() else glob.escape(way), given.relative_to(files.root))
    return path.as_posix()


def study(
    name: str,
    data: str | PathLike[str] | None = None,
    db: str | PathLike[str] | None = None,
    *,
    challengers: bool = False,
) -> pa.Table:
    """Build and test a case study with dbt, and return its table `<name>_results`.

    `data` is the folder that holds the published file; without it the file is downloaded. With
    `challengers`, those models are built too, and the table is `<name>_comparison`.
    """
    if name not in STUDIES:
        raise OddsmithError(f'There is no study named "{name}". {suggestion(name, STUDIES)}')
    if challengers and not STUDIES[name].has_challengers:
        raise OddsmithError(f"The {name} study has no challengers. Run it without them.")
    folder = data_folder(STUDIES[name], None if data is None else Path(data))
    path = Path(db or default_db(name))
    variables = {"study": name, "data": folder.as_posix()}
    skipped = () if challengers else ("--exclude", "tag:challengers")
    run_example(path, "build", "--select", "studies", *skipped, variables=variables)
    with connect(path, read_only=True) as engine:
        return engine.read(TableName(name).side("comparison" if challengers else "results"))
