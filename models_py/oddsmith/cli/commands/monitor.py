import json
from typing import Any

import click

import oddsmith
from oddsmith.cli.book import (
    by_option,
    print_frame,
)
from oddsmith.cli.options import every_option, json_option, model_options, version_option
from oddsmith.cli.printing import records
from oddsmith.cli.reading import data_argument


@click.command("monitor")
@data_argument
@click.option("--period", help="A column of dates, or of periods' names.")
@every_option
@by_option
@click.option("--baseline", help="Data to compare with. By default, the training rows' counts.")
@click.option("--bins", is_flag=True, help="Show every bin too.")
@json_option
@version_option
@model_options
def command(data: str, as_json: bool, **options: Any) -> None:
    """Check the score and each feature for drift, and performance once known.

    Prints each feature in the group where its CSI is highest; --json gives every group.
    """
    result = oddsmith.monitor(data, **options)
    tables = {name: table for name, table in vars(result).items() if table is not None}
    if as_json:
        listed = {name: records(table) for name, table in tables.items()}
        click.echo(json.dumps(listed, indent=2, default=str))
        return
    if "features" in tables:
        worst_first = result.features.sort_values("csi", ascending=False, kind="stable")
        tables["features"] = worst_first.drop_duplicates("feature")
    for place, table in enumerate(tables.values()):
        if place:
            click.echo()
        print_frame(table)
