import click


@click.command("dbt", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run a dbt command that can fit scorecards on Spark."""
    from oddsmith.engines.spark.dbt import run_dbt

    result = run_dbt(arguments)
    if result.exception:
        raise click.ClickException(str(result.exception))
    raise SystemExit(0 if result.success else 1)
