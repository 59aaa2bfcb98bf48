"""Deploy."""

from typing import Any

import click

import oddsmith
from oddsmith.cli.options import (
    allow_broken_option,
    data_is_optional,
    detail_options,
    model_options,
    period_options,
    version_option,
)
from oddsmith.cli.reading import data_argument
from oddsmith.cli.summary import print_remarks


@click.command
@click.option("--out", help="A .sql, .pmml, .json or .csv file.  [default: standard output]")
@click.option(
    "--format",
    type=click.Choice(["sql", "dbt", "pmml", "json", "csv"]),
    help="dbt is an approved card, for macros/NAME.sql.  [default: by the file's name, or sql]",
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
def export(out: str | None, keep: tuple[str, ...], **options: Any) -> None:
    """Write a model as standalone SQL, a dbt macro, PMML, JSON or CSV."""
    text = oddsmith.export(out, keep=keep or None, **options)
    click.echo(f"Wrote {out}\n" if out else text, nl=False)


@click.command("import")
@click.argument("file", required=False)
@click.option("--edited", is_flag=True, help="Take the card as it was edited in the database.")
@click.option("--trust", is_flag=True, help="Accept sql terms or a challenger, which are code.")
@model_options
def import_model(file: str | None, **options: Any) -> None:
    """Check a JSON model, an approved card or an edited card, and store it."""
    from oddsmith.engines.address import shown

    model = oddsmith.import_model(file, **options)
    click.echo(f'Stored "{model.name}" version {model.fit["version"]} in {shown(options["db"])}')
    print_remarks(model)


@data_is_optional
@click.command
@data_argument
@click.option("--out", required=True, help="A .duckdb file, or a postgresql:// URL.")
@click.option(
    "--include", multiple=True, metavar="TABLE", help="Copy this table too, whole. May be repeated."
)
@click.option(
    "--schema", "schemas", multiple=True, help="Publish this schema's models. May be repeated."
)
@click.option("--old-versions", is_flag=True, help="Copy the cards that are no longer in use too.")
@click.option(
    "--scores/--no-scores", default=True, help="Whether to publish each applicant's id and score."
)
@period_options
@allow_broken_option
@model_options
def publish(data: str | None, out: str, **options: Any) -> None:
    """Write a copy for dashboards, without applicants' own columns.

    It holds one schema's models, the BI views and the persistent macros. DATA, if given, is scored
    and monitored with the model --name.
    """
    from oddsmith.engines.address import shown

    models = oddsmith.publish(data, out=out, **options)
    click.echo(f"Published {', '.join(models)} to {shown(out)}.")


@data_is_optional
@click.command
@data_argument
@period_options
@allow_broken_option
@model_options
def bi(data: str | None, **options: Any) -> None:
    """Store SQL macros and BI views in the working database.

    DATA, if given, is scored and monitored with the model --name. Run this again after a refit.
    """
    macros = oddsmith.bi(data, **options)
    click.echo(f"Stored {len(macros)} macros in {options['db']}. The table bi_macros lists them.")
