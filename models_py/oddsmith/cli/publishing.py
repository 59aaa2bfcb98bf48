"""The options that `publish` and `bi` share."""

import click

from oddsmith.cli.options import F, every_option, model_options


def book_options(command: F) -> F:
    period = click.option("--period", help="DATA's column of dates, or of periods' names.")
    return period(every_option(model_options(command)))


def data_is_optional(command: click.Command) -> click.Command:
    next(each for each in command.params if each.name == "data").required = False
    return command
