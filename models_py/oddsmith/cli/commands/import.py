from typing import Any

import click

import oddsmith
from oddsmith.cli.options import model_options
from oddsmith.cli.printing import cell


@click.command("import")
@click.argument("file", required=False)
@click.option("--edited", is_flag=True, help="Take the card as it was edited in the database.")
@click.option("--trust", is_flag=True, help="Accept sql terms or a challenger, which are code.")
@model_options
def command(file: str | None, **options: Any) -> None:
    """Check a JSON model or an edited card, and store it as a new version."""
    from oddsmith.engines.address import shown

    model = oddsmith.import_model(file, **options)
    click.echo(f'Stored "{model.name}" version {model.fit["version"]} in {shown(options["db"])}')
    for note in model.notes:
        click.echo(f"Note: {cell(note)}")
