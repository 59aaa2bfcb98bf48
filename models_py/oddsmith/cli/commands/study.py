import click

import oddsmith
from oddsmith.cli.printing import print_table
from oddsmith.dbt.studies import STUDIES, default_db


@click.command("study")
@click.argument("name", type=click.Choice(list(STUDIES)))
@click.option("--data", help="The folder that holds the data file. Without it, it is downloaded.")
@click.option("--db", help=f"The DuckDB file to write.  [default: {default_db('NAME')}]")
@click.option("--challengers", is_flag=True, help="Also fit the challenger models, and compare.")
def command(name: str, data: str | None, db: str | None, challengers: bool) -> None:
    """Reproduce a published credit study with dbt."""
    print_table(oddsmith.study(name, data, db, challengers=challengers).to_pylist())
    click.echo(f"\nEvery table of the study is in {db or default_db(name)}")
