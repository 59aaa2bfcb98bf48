from typing import Any

import click

import oddsmith
from oddsmith.cli.options import model_options
from oddsmith.cli.reading import data_argument
from oddsmith.cli.summary import print_summary


@click.command("fit")
@data_argument
@click.option("--target", help="The outcome column.")
@click.option("--event", help="The value that means bad, unless the target is 0/1 or boolean.")
@click.option("--spec", help="A YAML spec. Options given here win over it.")
@click.option("--id", help="The column that identifies a row.")
@click.option("--weight", help="A column of frequency weights.")
@click.option("--exclude", multiple=True, help="A column to leave out. May be repeated.")
@click.option("--test", type=float, help="The share of rows to hold out, such as 0.2.")
@click.option("--method", help="The kind of model: smooth, woe or a challenger.")
@click.option("--bins", help="A file or table of hand-made bins.")
@model_options
def command(data: str, exclude: tuple[str, ...], test: float | None, **options: Any) -> None:
    """Bin, fit and store a model."""
    split = None if test is None else {"test": test}
    model = oddsmith.fit(data, exclude=list(exclude) or None, split=split, **options)
    print_summary(model, options["db"])
