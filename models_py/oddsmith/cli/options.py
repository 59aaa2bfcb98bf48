"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from oddsmith import defaults

F = TypeVar("F", bound=Callable[..., Any])

db_option = click.option("--db", default=defaults.DB, show_default=True, help="The DuckDB file.")
name_option = click.option("--name", default=defaults.NAME, show_default=True, help="The model.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def model_options(command: F) -> F:
    return name_option(db_option(command))
