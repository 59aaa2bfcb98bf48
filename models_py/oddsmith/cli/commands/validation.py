"""Validate and monitor."""

import json
from itertools import groupby
from typing import Any

import click

import oddsmith
from oddsmith.analysis.catalog import METRICS
from oddsmith.cli.options import (
    by_option,
    cost_options,
    cutoff_option,
    data_is_optional,
    db_option,
    grades_option,
    json_option,
    model_options,
    period_options,
    rating_options,
    row_options,
    sample_option,
    table_options,
    version_option,
)
from oddsmith.cli.printing import (
    cell,
    print_frame,
    print_result,
    print_side_by_side,
    print_table,
    records,
    show,
)
from oddsmith.cli.reading import data_argument

SHOWN = ["model", "sample", "cutoff", "accuracy", "precision", "recall", "f1", "auc", "ks", "cost"]
SHOWN_OF_A_FRACTION = ["model", "sample", "mean_prediction", "rmse", "r_squared", "capture_ratio"]
BREACH_STATUS = 3  # 1 is an error, and 2 a wrong option


@data_is_optional
@click.command
@data_argument
@json_option
@version_option
@model_options
def segments(data: str | None, as_json: bool, **options: Any) -> None:
    """Show whether a score means the same odds in each segment, and whether segmenting pays.

    Without DATA the figures are those of the fit, with the comparison against a single card.
    """
    table = oddsmith.segments(data, **options)
    if not as_json:
        table = table.fillna({"segment": "(all)"}).dropna(axis="columns", how="all")
    print_result(table, as_json, None, side_by_side=True)


@click.command
@json_option
@version_option
@model_options
def check(as_json: bool, **options: Any) -> None:
    """List the objections to a model: broken rules, wrong signs, likely leaks.

    A card that was edited in the database is checked as it now stands. The exit status is 3 if
    there is any finding.
    """
    from oddsmith.model.findings import Finding

    rows = records(oddsmith.check(**options))
    lines = [cell(Finding(**row)) for row in rows] or ["No findings."]
    click.echo(json.dumps(rows, indent=2) if as_json else "\n".join(lines))
    if rows:
        raise click.exceptions.Exit(BREACH_STATUS)


@click.command
@data_argument
@click.option("--table", type=click.Choice(list(METRICS)), default="performance", show_default=True)
@click.option(
    "--cutoff",
    type=float,
    help="A probability, above which a row is predicted bad, or a whole score, below which it is."
    "  [default: 0.5]",
)
@click.option("--fn-cost", type=float, help="The cost of a bad row predicted good.  [default: 1]")
@click.option("--fp-cost", type=float, help="The cost of a good row predicted bad.  [default: 1]")
@click.option("--points", type=int, help="Thin a curve to this many cutoffs.  [default: all]")
@click.option("--bands", type=int, help="The number of quantile bands.  [default: 10]")
@click.option(
    "--weighted-bands/--unweighted-bands", default=None, help="Whether weights decide the bands."
)
@click.option("--confidence", type=float, help="The level of the interval.  [default: 0.95]")
@click.option(
    "--held-out/--not-held-out",
    default=None,
    help="For hosmer_lemeshow: whether these rows are new to the model. A stored model knows.",
)
@sample_option
@click.option("--prediction", help="Measure this column against --target, with no model.")
@click.option(
    "--higher-is", type=click.Choice(["bad", "good"]), help="Say good if --prediction is a score."
)
@row_options
@model_options
@version_option
def evaluate(data: str, as_json: bool, **options: Any) -> None:
    """Measure a stored model, or a column of predictions, on rows with outcomes."""
    result = oddsmith.evaluate(data, **options)
    if isinstance(result, dict) and "in_sample" in result and not as_json:
        others = [key for key in ("out_of_time", "in_sample") if key in result]
        print_side_by_side([result, *(result.pop(key) for key in others)])
        return
    side_by_side = options["table"] == "performance" and len(options["group_by"]) == 1
    print_result(result, as_json, options["out"], side_by_side)


@click.command
@data_argument
@click.argument("models", nargs=-1, required=True)
@click.option(
    "--version",
    "versions",
    type=click.IntRange(1),
    multiple=True,
    help="A version of the one model named. Repeat it to compare versions.",
)
@click.option("--split", help="A column whose values are measured apart.")
@click.option(
    "--cutoff",
    type=float,
    help="A probability or a whole score for every model.  [default: what the costs imply]",
)
@cost_options
@json_option
@db_option
def compare(data: str, models: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Put stored models side by side, the champion first."""
    rows = records(oddsmith.compare(data, models, **options))
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    champion = cell(rows[0]["model"] if rows else models[0])
    for split, group in groupby(rows, lambda row: row["split"]):
        own = list(group)
        if "r_squared" in own[0]:
            click.echo(f"{cell(split)}: mean target {cell(own[0]['mean_target'])}")
            print_table(own, SHOWN_OF_A_FRACTION)
        else:
            click.echo(f"{cell(split)}: {own[0]['rows']:,.0f} rows, {own[0]['events']:,.0f} bad")
            print_table(own, [*SHOWN, "p_value"])
        click.echo()
    if rows and "p_value" in rows[0]:
        click.echo(f'p_value is DeLong\'s test that the AUC equals that of "{champion}".')


@click.command
@data_argument
@grades_option
@table_options
def calibration(data: str, out: str | None, as_json: bool, **options: Any) -> None:
    """Test predicted against observed bad rates, by risk grade."""
    show(oddsmith.calibration(data, out, **options), out, as_json)


@click.command
@data_argument
@table_options
def bin_rates(data: str, out: str | None, as_json: bool, **options: Any) -> None:
    """Show each bin's bad rate on these rows, beside training's."""
    show(oddsmith.bin_rates(data, out, **options), out, as_json)


@click.command
@data_argument
@click.option("--group", required=True, help="The column of groups to compare, such as sex.")
@cutoff_option
@click.option(
    "--reference", help="The group to compare with. By default, the most approved large one."
)
@table_options
def fairness(data: str, out: str | None, as_json: bool, **options: Any) -> None:
    """Compare approvals, errors and calibration between groups."""
    show(oddsmith.fairness(data, out, **options), out, as_json)


@click.command
@data_argument
@period_options
@by_option
@sample_option
@click.option("--baseline", help="Data to compare with. By default, the training rows' counts.")
@click.option(
    "--early", help="A column of 1 and 0 for an early outcome, such as 30 days late at 3 months."
)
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
def monitor(data: str, as_json: bool, **options: Any) -> None:
    """Check the score and each feature for drift, and performance once known.

    Prints each feature in the group where its CSI is highest; --json and --out give every group.
    The exit status is 3 if a figure is past one of your limits.
    """
    result = oddsmith.monitor(data, **options)
    if as_json:
        listed = {name: records(table) for name, table in result.tables.items()}
        click.echo(json.dumps(listed, indent=2, default=str))
    elif options["out"]:
        from oddsmith.api.monitoring import table_path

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


@data_is_optional
@click.command
@data_argument
@click.option(
    "--out", default="report.html", show_default=True, help="The .html or .xlsx file to write."
)
@click.option("--sections", help="A Markdown file of your own sections.")
@click.option(
    "--challenger", "challengers", multiple=True, help="A model to compare with. May be repeated."
)
@period_options
@click.option(
    "--group",
    "groups",
    multiple=True,
    help="A column for fairness, besides the protected ones. May be repeated.",
)
@click.option(
    "--cutoff",
    type=float,
    help="The lowest score, or highest probability, that is approved.  [default: approves 80%]",
)
@cost_options
@grades_option
@rating_options
@version_option
@model_options
def report(data: str | None, **options: Any) -> None:
    """Write a model's documentation as one HTML file or Excel workbook.

    Without DATA it shows what is stored. With DATA it adds the data, the curves and the cutoffs.
    """
    click.echo(f"Wrote the report to {oddsmith.report(data, **options)}")
