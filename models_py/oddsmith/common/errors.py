"""The errors and warnings that users see."""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from inspect import currentframe
from traceback import walk_stack


class OddsmithError(Exception):
    """Bad input or a fit that cannot be done. The message says what, where and what to do."""


class OddsmithWarning(UserWarning):
    """The result is right, but something about it deserves a look."""


def warn(message: str) -> None:
    """The warning points at the user's line that called oddsmith, however deep it arises."""
    frames = enumerate(walk_stack(currentframe()), 1)
    own = (
        level
        for level, (frame, _) in frames
        if frame.f_globals.get("__name__", "").partition(".")[0] == "oddsmith"
    )
    warnings.warn(message, OddsmithWarning, stacklevel=max(own) + 1)


def counted(count: int, one: str, many: str) -> str:
    """Such as "1 row has" or "1,200 rows have"."""
    return f"{count:,} {one if count == 1 else many}"


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice or, failing that, lists some."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(wrong.casefold(), by_folded, n=1)
    if nearest:
        return f'Did you mean "{by_folded[nearest[0]]}"?'
    shown = list(by_folded.values())
    return f"Choose from: {', '.join(shown[:30])}{', ...' if len(shown) > 30 else '.'}"
