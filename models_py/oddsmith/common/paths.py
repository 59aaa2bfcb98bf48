"""Where the SQL files are: inside the package in a wheel, at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

ROOT = _PACKAGE / "_dbt" if (_PACKAGE / "_dbt").is_dir() else _PACKAGE.parents[1]
MACROS = ROOT / "macros"
TEMPLATES = _PACKAGE / "sql" / "templates"
EXAMPLE_PROJECT = ROOT / "dbt_project"
