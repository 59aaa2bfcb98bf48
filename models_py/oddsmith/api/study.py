from os import PathLike
from pathlib import Path

import pyarrow as pa

from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.dbt.example import run_example
from oddsmith.dbt.studies import STUDIES, data_folder, default_db
from oddsmith.engines import TableName, connect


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
