"""Get started."""

import shlex
from pathlib import Path
from typing import Any

import click

import oddsmith
from oddsmith.cli.printing import print_table
from oddsmith.cli.reading import data_argument
from oddsmith.cli.summary import print_summary
from oddsmith.common import defaults
from oddsmith.dbt.starter import FOLDER
from oddsmith.dbt.studies import STUDIES, default_db


@click.command
@click.option(
    "--db",
    default=defaults.DEMO_DB,
    show_default=True,
    help="The DuckDB file to write, or spark: and a master.",
)
@click.option(
    "--rows",
    type=click.IntRange(5_000),
    default=defaults.DEMO_ROWS,
    show_default=True,
    help="The number of synthetic applications.",
)
def demo(db: str, rows: int) -> None:
    """Run the example dbt project on a synthetic portfolio, and write its report."""
    from oddsmith.api.projects import report_path  # imports the numerical libraries

    click.echo(f"Running the example dbt project on {rows:,} synthetic loan applications.")
    print_summary(oddsmith.demo(db, rows), db)
    if path := report_path(db):
        click.echo(f"\nThe report is in {path.absolute()}. Open it in a browser.")


def _upgrade(context: click.Context, option: click.Parameter, folder: str | None) -> None:
    if folder is not None:
        from oddsmith.dbt.starter.package import VENDORED, upgrade

        upgrade(Path(folder).expanduser())
        click.echo(f"Renewed {Path(folder, VENDORED)}.")
        context.exit()


@click.command
@data_argument
@click.option("--target", required=True, help="The outcome column.")
@click.option("--event", help="The value that means bad, unless the target is 0/1 or boolean.")
@click.option("--id", help="The column that identifies a row.")
@click.option("--exclude", multiple=True, help="A column to leave out. May be repeated.")
@click.option("--protected", multiple=True, help="A column that no model may use. May be repeated.")
@click.option("--dir", default=FOLDER, show_default=True, help="The folder to write.")
@click.option(
    "--upgrade",
    metavar="DIR",
    is_eager=True,
    expose_value=False,
    callback=_upgrade,
    help="Only renew the copy of oddsmith's macros in a project that init wrote.",
)
def init(data: str, **options: Any) -> None:
    """Write a dbt project around a data file.

    It has staging, a card, scores, metrics, monitoring and tests, and needs no `dbt deps`.
    No file is replaced.
    """
    folder = oddsmith.init(data, **options)
    click.echo("Wrote a dbt project. The spec is in models/card/loan_card.sql. To build it:")
    click.echo(f"\n  cd {shlex.quote(str(folder))}\n  dbt build")


@click.command
@click.argument("name", type=click.Choice(list(STUDIES)))
@click.option("--data", help="The folder that holds the data file. Without it, it is downloaded.")
@click.option("--db", help=f"The DuckDB file to write.  [default: {default_db('NAME')}]")
@click.option("--challengers", is_flag=True, help="Also fit the challenger models, and compare.")
def study(name: str, data: str | None, db: str | None, challengers: bool) -> None:
    """Reproduce a published credit study with dbt."""
    print_table(oddsmith.study(name, data, db, challengers=challengers).to_pylist())
    click.echo(f"\nEvery table of the study is in {db or default_db(name)}")


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def dbt(arguments: tuple[str, ...]) -> None:
    """Run a dbt command that can fit scorecards on Spark."""
    from oddsmith.engines.spark.dbt import run_dbt

    result = run_dbt(arguments)
    if result.exception:
        raise click.ClickException(str(result.exception))
    raise SystemExit(0 if result.success else 1)
