import click

import oddsmith
from oddsmith.cli.options import model_options


@click.command("unpin")
@model_options
def command(name: str, db: str) -> None:
    """Let the next fit replace the current version."""
    model = oddsmith.unpin(name, db=db)
    click.echo(f'Version {model.fit["version"]} of "{name}" is current until the next fit.')
