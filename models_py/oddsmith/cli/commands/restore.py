import click

import oddsmith
from oddsmith.cli.options import model_options


@click.command("restore")
@click.argument("version", type=click.IntRange(1))
@model_options
def command(version: int, name: str, db: str) -> None:
    """Make an earlier version current again."""
    oddsmith.restore(version, name=name, db=db)
    click.echo(f'Version {version} of "{name}" is current.')
