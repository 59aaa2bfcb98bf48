"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from oddsmith import defaults

F = TypeVar("F", bound=Callable[..., Any])

db_option = click.option(
    "--db",
    default=defaults.DB,
    show_default=True,
    help="A DuckDB file, a postgresql:// URL, or spark: and a master or Connect URL.",
)
name_option = click.option(
    "--name", default=defaults.NAME, show_default=True, help="The model: NAME or SCHEMA.NAME."
)
version_option = click.option(
    "--version", type=click.IntRange(1), help="A version of the model.  [default: the current one]"
)
every_option = click.option(
    "--every",
    type=click.Choice(["day", "week", "month", "quarter", "year"]),
    default="month",
    show_default=True,
    help="The length of a period of dates.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def model_options(command: F) -> F:
    return name_option(db_option(command))


def detail_options(command: F) -> F:
    count = click.option(
        "--reasons", type=int, metavar="K", help="Add the K features that lost the most points."
    )
    against = click.option(
        "--against",
        type=click.Choice(["best", "average"]),
        help="Count lost points from each feature's best bin or average.  [default: the spec's]",
    )
    points = click.option(
        "--points", is_flag=True, help="Add the base points and each feature's points."
    )
    return count(against(points(command)))
