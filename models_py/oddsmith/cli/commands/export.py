from typing import Any

import click

import oddsmith
from oddsmith.cli.options import detail_options, model_options, version_option


@click.command("export")
@click.option("--out", help="A .sql, .pmml, .json or .csv file.  [default: standard output]")
@click.option(
    "--format",
    type=click.Choice(["sql", "pmml", "json", "csv"]),
    help="[default: by the file's name, or sql]",
)
@click.option(
    "--dialect",
    default="duckdb",
    show_default=True,
    help="duckdb, postgres, spark, sqlite, snowflake, bigquery or tsql (SQL Server).",
)
@click.option("--table", default="applicants", show_default=True, help="What the SQL scores.")
@click.option("--keep", multiple=True, help="A column for the SQL to keep.  [default: the id]")
@detail_options
@click.option("--include-rows", is_flag=True, help="Export a model that holds training rows.")
@version_option
@model_options
def command(out: str | None, keep: tuple[str, ...], **options: Any) -> None:
    """Write a model as standalone SQL, PMML, JSON or CSV."""
    text = oddsmith.export(out, keep=keep or None, **options)
    click.echo(f"Wrote {out}\n" if out else text, nl=False)
