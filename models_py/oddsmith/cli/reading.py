"""The DATA argument, and the options that say how to read it."""

import click

from oddsmith.cli.options import F


def data_argument(command: F) -> F:
    """Pass `data` to the command, and any reading options together as `read`."""
    return click.argument("data")(command)
