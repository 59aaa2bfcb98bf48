import click

import oddsmith
from oddsmith.cli.options import model_options


@click.command("pin")
@click.argument("version", type=click.IntRange(1), required=False)
@model_options
def command(version: int | None, name: str, db: str) -> None:
    """Keep a version in use, whatever is fitted later."""
    model = oddsmith.pin(version, name=name, db=db)
    click.echo(f'Version {model.fit["version"]} of "{name}" is current and pinned.')
