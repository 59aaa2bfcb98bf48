import click

import oddsmith
from oddsmith.cli.summary import print_summary
from oddsmith.common import defaults


@click.command("demo")
@click.option(
    "--db",
    default=defaults.DEMO_DB,
    show_default=True,
    help="The DuckDB file to write, or spark: and a master.",
)
@click.option(
    "--rows",
    type=click.IntRange(5_000),
    default=defaults.DEMO_ROWS,
    show_default=True,
    help="The number of synthetic applications.",
)
def command(db: str, rows: int) -> None:
    """Run the example dbt project on a synthetic portfolio, and write its report."""
    from oddsmith.api.demo import report_path  # imports the numerical libraries

    click.echo(f"Running the example dbt project on {rows:,} synthetic loan applications.")
    print_summary(oddsmith.demo(db, rows), db)
    if path := report_path(db):
        click.echo(f"\nThe report is in {path.absolute()}. Open it in a browser.")
