"""The command line. Commands import the verbs lazily, so that --help is instant."""

import atexit
import gc
import warnings
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from oddsmith.cli import commands
from oddsmith.common.errors import OddsmithError, OddsmithWarning


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("always", OddsmithWarning)
            warnings.showwarning = _show_warning
            try:
                return super().invoke(ctx)
            except BrokenPipeError:
                raise
            except (OddsmithError, OSError) as error:
                raise click.ClickException(str(error)) from error


def _show_warning(message: Warning | str, *details: Any, **more: Any) -> None:
    click.echo(f"Note: {message}", err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="oddsmith")
def main() -> None:
    """Build, run and check credit scorecards inside the database.

    DATA is a file, or a table or query in the database.
    """
    # A short run would spend a sixth of its time collecting what its imports made.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
