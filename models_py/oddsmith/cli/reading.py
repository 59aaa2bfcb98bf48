"""The DATA argument, and the options that say how to read it."""

from functools import wraps
from typing import Any, cast

import click

from oddsmith.cli.options import F


def _names(context: click.Context, option: click.Parameter, given: str | None) -> Any:
    return given and given.split(",")


def _types(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> Any:
    if any("=" not in pair for pair in given):
        raise click.BadParameter("write it as COLUMN=TYPE, such as branch=text.")
    return dict(pair.rsplit("=", 1) for pair in given)


# By key of the spec's `read` section: the flag, its value's name, its help, and anything else.
_OPTIONS: dict[str, tuple[str, str, str, dict[str, Any]]] = {
    "encoding": ("--encoding", "NAME", "The file's code page, such as cp1252.", {}),
    "delimiter": ("--delimiter", "CHAR", "Between cells: a character, tab or space.", {}),
    "skip": ("--skip", "N", "The number of lines above the header.", {"type": click.IntRange(0)}),
    "skip_rows": (
        "--skip-row",
        "TEXT",
        "Leave out rows that start with these cells, such as Total. May be repeated.",
        {"multiple": True},
    ),
    "names": ("--columns", "A,B,C", "Names for a file with no header.", {"callback": _names}),
    "sheet": ("--sheet", "NAME", "The sheet of a workbook.", {}),
    "decimal": ("--decimal", "[.|,]", "The decimal mark.", {"type": click.Choice([".", ","])}),
    "percent": (
        "--percent",
        "[points|fraction]",
        "Whether 5% is 5 or 0.05.",
        {"type": click.Choice(["points", "fraction"])},
    ),
    "date_format": ("--date-format", "FORMAT", "Such as %d/%m/%Y.", {}),
    "last_year": ("--last-year", "YEAR", "The latest year that %y can mean.", {"type": int}),
    "missing": ("--missing", "TEXT", "Also means missing. May be repeated.", {"multiple": True}),
    "not_missing": ("--not-missing", "TEXT", "A real value, such as NA.", {"multiple": True}),
    "types": (
        "--type",
        "COLUMN=TYPE",
        "number, text, boolean or date. May be repeated.",
        {"multiple": True, "callback": _types},
    ),
}


def data_argument(command: F) -> F:
    """Pass `data` to the command, and any reading options together as `read`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> Any:
        given = {key: options.pop(f"read_{key}") for key in _OPTIONS}
        read = {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in given.items()
            if value not in (None, (), {})
        }
        return command(*arguments, read=read or None, **options)

    # Click lists options in reverse, so these go in front to be shown after the command's own.
    own = vars(gathered).pop("__click_params__", [])
    for key, (flag, value, text, more) in reversed(_OPTIONS.items()):
        click.option(flag, f"read_{key}", metavar=value, help=text, **more)(gathered)
    vars(gathered)["__click_params__"] += own
    return cast(F, click.argument("data")(gathered))
