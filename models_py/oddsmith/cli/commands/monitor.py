import json
from typing import Any

import click

import oddsmith
from oddsmith.cli.book import by_option, print_frame
from oddsmith.cli.options import every_option, json_option, model_options, version_option
from oddsmith.cli.printing import cell, print_result, records
from oddsmith.cli.reading import data_argument

BREACH_STATUS = 3  # 1 is an error, and 2 a wrong option


@click.command("monitor")
@data_argument
@click.option("--period", help="A column of dates, or of periods' names.")
@every_option
@by_option
@click.option("--baseline", help="Data to compare with. By default, the training rows' counts.")
@click.option("--bins", is_flag=True, help="Show every bin too.")
@click.option(
    "--out", help="A .parquet or .csv file for the scores' table; the others go beside it."
)
@click.option("--max-psi", type=float, help="Fail if the score's PSI is higher in any group.")
@click.option("--max-csi", type=float, help="Fail if a feature's CSI is higher in any group.")
@click.option("--min-auc", type=float, help="Fail if the AUC is lower in any group.")
@json_option
@version_option
@model_options
def command(data: str, as_json: bool, **options: Any) -> None:
    """Check the score and each feature for drift, and performance once known.

    Prints each feature in the group where its CSI is highest; --json and --out give every group.
    The exit status is 3 if a figure is past one of your limits.
    """
    result = oddsmith.monitor(data, **options)
    if as_json:
        listed = {name: records(table) for name, table in result.tables.items()}
        click.echo(json.dumps(listed, indent=2, default=str))
    elif options["out"]:
        from oddsmith.api.monitor import table_path

        for name, table in result.tables.items():
            print_result(len(table), False, str(table_path(options["out"], name)))
    else:
        _print_tables(result.tables)
    for breach in result.breaches:
        click.echo(cell(f"Breach: {breach}"), err=True)
    if result.breaches:
        raise click.exceptions.Exit(BREACH_STATUS)


def _print_tables(tables: dict[str, Any]) -> None:
    for place, (name, table) in enumerate(tables.items()):
        if place:
            click.echo()
        if name == "features":
            table = table.sort_values("csi", ascending=False, kind="stable")
            table = table.drop_duplicates("feature")
        print_frame(table)
