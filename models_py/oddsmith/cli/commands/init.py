import shlex
from pathlib import Path
from typing import Any

import click

import oddsmith
from oddsmith.cli.reading import data_argument
from oddsmith.dbt.starter import FOLDER


def _upgrade(context: click.Context, option: click.Parameter, folder: str | None) -> None:
    if folder is not None:
        from oddsmith.dbt.starter.package import VENDORED, upgrade

        upgrade(Path(folder).expanduser())
        click.echo(f"Renewed {Path(folder, VENDORED)}.")
        context.exit()


@click.command("init")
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
def command(data: str, **options: Any) -> None:
    """Write a dbt project around a data file.

    It has staging, a card, scores, metrics, monitoring and tests, and needs no `dbt deps`.
    No file is replaced.
    """
    folder = oddsmith.init(data, **options)
    click.echo("Wrote a dbt project. The spec is in models/card/loan_card.sql. To build it:")
    click.echo(f"\n  cd {shlex.quote(str(folder))}\n  dbt build")
