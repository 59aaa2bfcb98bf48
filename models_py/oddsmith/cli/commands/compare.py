import json
from itertools import groupby
from typing import Any

import click

import oddsmith
from oddsmith.cli.options import db_option, json_option
from oddsmith.cli.printing import cell, print_table
from oddsmith.cli.reading import data_argument

SHOWN = ["model", "sample", "cutoff", "accuracy", "precision", "recall", "f1", "auc", "ks", "cost"]


@click.command("compare")
@data_argument
@click.argument("models", nargs=-1, required=True)
@click.option("--split", help="A column whose values are measured apart.")
@click.option(
    "--cutoff",
    type=click.FloatRange(0, 1),
    help="One cutoff for every model. By default each has the one that its costs imply.",
)
@click.option("--fn-cost", default=1.0, show_default=True, help="The cost of accepting a bad row.")
@click.option("--fp-cost", default=1.0, show_default=True, help="The cost of refusing a good row.")
@json_option
@db_option
def command(data: str, models: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Put stored models side by side, the champion first."""
    frame = oddsmith.compare(data, models, **options)
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    for split, group in groupby(rows, lambda row: row["split"]):
        own = list(group)
        click.echo(f"{cell(split)}: {own[0]['rows']:,.0f} rows, {own[0]['events']:,.0f} bad")
        print_table(own, [*SHOWN, "p_value"])
        click.echo()
    click.echo(f'p_value is DeLong\'s test that the AUC equals that of "{cell(models[0])}".')
