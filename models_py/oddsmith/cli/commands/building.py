"""Build a card."""

from pathlib import Path
from typing import Any

import click

import oddsmith
from oddsmith.analysis.catalog import EXPLORATIONS
from oddsmith.cli.options import (
    allow_broken_option,
    db_option,
    model_options,
    row_options,
    together,
    version_option,
)
from oddsmith.cli.printing import print_result, show
from oddsmith.cli.reading import data_argument
from oddsmith.cli.summary import print_diagnostics, print_summary

target_option = click.option("--target", help="The outcome column.")
event_option = click.option(
    "--event", help="The value that means bad, unless the target is 0/1 or boolean."
)
id_option = click.option("--id", help="The column that identifies a row.")
left_out_options = together(
    click.option(
        "--protected", multiple=True, help="A column that may enter in no way. May be repeated."
    ),
    click.option("--exclude", multiple=True, help="A column to leave out. May be repeated."),
)


@click.command
@data_argument
@click.option(
    "--table", type=click.Choice(list(EXPLORATIONS)), default="column_summary", show_default=True
)
@click.option("--column", "columns", multiple=True, help="May be repeated.  [default: all]")
@click.option(
    "--exact/--approximate",
    default=None,
    help="Count every value apart, or in narrow cells.  [default: exact up to 100,000 rows]",
)
@click.option("--quantile", "quantiles", type=float, multiple=True, help="May be repeated.")
@click.option("--bins", type=int, help="At most this many bins.  [default: 30; 20 for pairs]")
@click.option("--points", type=int, help="The points of a density.  [default: 100]")
@click.option("--tail", type=float, help="The share left off each end of an axis.  [default: 0]")
@click.option("--levels", type=int, help="List this many levels a column.  [default: 50]")
@click.option("--min-rows", type=float, help="Pool the levels that have fewer rows.")
@click.option("--size", type=int, help="The rows of the sample.  [default: 1000]")
@click.option("--id", help="The column by which the sample is drawn.")
@click.option("--seed", type=int, help="Draw another sample.")
@row_options
@db_option
def explore(data: str, out: str | None, as_json: bool, **options: Any) -> None:
    """Describe the columns, overall and by class."""
    print_result(oddsmith.explore(data, out=out, **options), as_json, out)


@click.command
@data_argument
@target_option
@event_option
@click.option(
    "--target-type",
    help="binary (the default), fraction for a share from 0 to 1, or hazard for account-months.",
)
@click.option("--spec", help="A YAML spec. Options given here win over it.")
@id_option
@click.option("--weight", help="A column of frequency weights or, for a fraction, exposures.")
@left_out_options
@click.option("--test", type=float, help="The share of rows to hold out, such as 0.2.")
@click.option("--method", help="The kind of model: smooth, woe or a challenger.")
@click.option("--segment-by", "segments", help="Fit a card for each value of this column.")
@click.option("--bins", help="A file or table of hand-made bins.")
@click.option("--select", help="Choose among the features by aic, bic or lasso.")
@click.option("--stepwise", help="For aic and bic: backward (the default), forward or both.")
@click.option("--min-iv", type=float, help="Leave out features with a lower IV.")
@click.option("--max-correlation", type=float, help="Of two more alike, keep the stronger.")
@click.option("--diagnostics", multiple=True, help="vif or deletions. May be repeated.")
@click.option("--folds", "cross_validation", type=int, help="Cross-validate in so many folds.")
@click.option("--coefficients", is_flag=True, help="Print the coefficient table.")
@model_options
def fit(data: str, test: float | None, coefficients: bool, **options: Any) -> None:
    """Bin, fit and store a model."""
    options = _as_spec_keys(options, test)
    limits = {key: options.pop(key) for key in ("min_iv", "max_correlation")}
    if given := {key: value for key, value in limits.items() if value is not None}:
        screen = _written_spec(options).screen  # an option replaces only its own limit
        options["screen"] = (screen.model_dump(exclude_unset=True) if screen else {}) | given
    model = oddsmith.fit(data, **options)
    print_summary(model, options["db"])
    print_diagnostics(model, coefficients)


def _as_spec_keys(options: dict[str, Any], test: float | None) -> dict[str, Any]:
    """An option that was not given is None, and so leaves the spec file's key alone."""
    repeated = {key: list(own) or None for key, own in options.items() if isinstance(own, tuple)}
    keys: dict[str, Any] = options | repeated
    if test is not None:
        keys["split"] = {"test": test}
        is_written = keys["spec"] and Path(keys["spec"]).is_file()  # `edit` may create it
        # The file's out-of-time rows stay apart whatever share is tested.
        if is_written and (split := _written_spec(keys).split) and split.sets_latest_apart:
            keys["split"] = split.model_dump(exclude_unset=True, exclude={"column"}) | keys["split"]
    return keys


def _written_spec(options: dict[str, Any]) -> Any:
    from oddsmith.spec import load_spec

    keys = {key: options.get(key) for key in ("target", "method", "select")}
    return load_spec(options["spec"], **keys)


@click.command
@data_argument
@click.option("--spec", help="The YAML spec to start from and save to.  [default: NAME.yml]")
@target_option
@event_option
@id_option
@click.option("--weight", help="A column of frequency weights.")
@left_out_options
@click.option("--test", type=float, help="The share of rows to hold out.  [default: 0.2, if new]")
@click.option("--method", help="smooth (the default) or woe.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@model_options
def edit(data: str, test: float | None, no_browser: bool, **options: Any) -> None:
    """Edit a card's bins and points in a browser."""
    with oddsmith.edit(data, browser=False, **_as_spec_keys(options, test)) as editor:
        click.echo(f"The editor is at {editor.url}\nPress Ctrl-C to stop it.")
        if not no_browser:
            editor.show()
        editor.wait()
    if editor.has_unsaved_edits:
        click.echo("Some edits are not saved. Run the same command again to go on with them.")


@click.command
@click.option("--out", required=True, help="The .csv or .parquet file to write.")
@model_options
def bins(out: str, **options: Any) -> None:
    """Write a card's bins to a file, to edit and pass to `fit --bins`."""
    show(oddsmith.bins(out, **options), out)


@click.command
@data_argument
@click.option("--rejected", required=True, help="The boolean column that marks rejects.")
@click.option(
    "--method", type=click.Choice(["fuzzy", "parcelling"]), default="fuzzy", show_default=True
)
@click.option(
    "--odds-factor",
    default=1.0,
    show_default=True,
    help="How many times worse a reject's odds are.",
)
@click.option("--reject-weight", default=1.0, show_default=True, help="The weight of a reject.")
@click.option("--bands", default=10, show_default=True, help="The score bands of parcelling.")
@click.option("--out", required=True, help="The .parquet or .csv file to refit on.")
@allow_broken_option
@version_option
@model_options
def infer(data: str, out: str, **options: Any) -> None:
    """Infer outcomes for rejected applicants, as weighted rows."""
    show(oddsmith.infer(data, out, **options), out)
    click.echo("The target is now 1 for bad. A fit takes inferred_weight as its weight.")
