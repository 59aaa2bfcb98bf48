"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from oddsmith.common import defaults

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
allow_broken_option = click.option(
    "--allow-broken",
    is_flag=True,
    help="Go on even if an input is empty, recoded, out of range or in another unit.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one, listed by --help in this order."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def data_is_optional(command: click.Command) -> click.Command:
    next(each for each in command.params if each.name == "data").required = False
    return command


model_options = together(name_option, db_option)
period_options = together(
    click.option("--period", help="DATA's column of dates, or of periods' names."),
    click.option(
        "--every",
        type=click.Choice(["day", "week", "month", "quarter", "year"]),
        default="month",
        show_default=True,
        help="The length of a period of dates.",
    ),
)
cost_options = together(
    click.option(
        "--fn-cost", default=1.0, show_default=True, help="The cost of accepting a bad row."
    ),
    click.option(
        "--fp-cost", default=1.0, show_default=True, help="The cost of refusing a good row."
    ),
)
reason_options = together(
    click.option(
        "--reasons", type=int, metavar="K", help="Add the K features that lost the most points."
    ),
    click.option(
        "--against",
        metavar="BASELINE",
        help="Count lost points from the average, the applicants near the cutoff, or the best bin: "
        "average, cutoff, a cutoff such as 550, or best.  [default: the spec's, or average]",
    ),
)
detail_options = together(
    reason_options,
    click.option("--points", is_flag=True, help="Add the base points and each feature's points."),
)
row_options = together(
    click.option("--target", help="The outcome column."),
    click.option("--event", help="Its label for bad.  [default: 1]"),
    click.option("--non-event", help="Its label for good, if the rows may hold only one class."),
    click.option("--weight", help="A column of frequency weights."),
    click.option("--group-by", multiple=True, help="A column to split by. May be repeated."),
    click.option("--out", help="Write the table to this .parquet or .csv file."),
    json_option,
)
by_option = click.option("--by", multiple=True, help="A column to group by. May be repeated.")
cutoff_option = click.option(
    "--cutoff",
    type=float,
    required=True,
    help="The lowest score, or highest probability, that is approved.",
)
grades_option = click.option("--grades", help="A YAML file of each grade's highest probability.")
rating_options = together(
    click.option("--segment", help="A column whose values should be alike within each grade."),
    click.option("--earlier", help="For a migration: the same accounts at an earlier date."),
    click.option("--id", help="For a migration: the accounts' id.  [default: the fit's]"),
    click.option("--defaulted", help="For a migration: a column that is 1 if in default."),
)
sample_option = click.option(
    "--sample",
    type=click.Choice(["held-out", "out-of-time", "in-sample", "all"]),
    help="Which of the fit's own rows to measure. By default the parts are kept apart.",
)
table_options = together(
    by_option,
    sample_option,
    click.option("--out", help="A .parquet or .csv file to write the table to."),
    json_option,
    version_option,
    model_options,
)
