import glob
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.dbt.starter import FOLDER
from oddsmith.dbt.starter.filling import project_files
from oddsmith.dbt.starter.package import INSTALLED, VENDORED, package_files
from oddsmith.dbt.starter.trial import try_fit
from oddsmith.dbt.starter.writing import check_free, write_new
from oddsmith.io import Read
from oddsmith.io.files import find_files
from oddsmith.spec import load_spec

_IGNORE = Path(".gitignore")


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
