"""The project's own copy of oddsmith's dbt package, so that it names no path on this machine."""

import shutil
from pathlib import Path

from oddsmith.common import paths
from oddsmith.common.errors import OddsmithError
from oddsmith.dbt.starter.writing import write_new

VENDORED = Path("vendor", "oddsmith")
INSTALLED = Path("dbt_packages", "oddsmith")  # where `dbt deps` would link it


def package_files(*homes: Path) -> dict[Path, str]:
    """The package's files, once under each of the `homes`."""
    files = [paths.ROOT / "dbt_project.yml", *paths.MACROS.rglob("*.*")]
    return {
        home / file.relative_to(paths.ROOT): file.read_text(encoding="utf-8")
        for home in homes
        for file in files
        if file.suffix in (".sql", ".yml")
    }


def upgrade(folder: Path) -> None:
    """Replace the project's copies with this release's. Nothing else is touched."""
    if not (folder / VENDORED / "dbt_project.yml").is_file():
        raise OddsmithError(
            f"There is no {folder / VENDORED}. Name a folder that `oddsmith init` wrote or, if "
            "packages.yml takes oddsmith from elsewhere, run `dbt deps`."
        )
    for home in (folder / VENDORED, folder / INSTALLED):
        if not home.is_symlink():
            draft = home.with_suffix(".new")
            write_new(draft, package_files(Path()))
            if home.exists():
                shutil.rmtree(home)
            draft.rename(home)
