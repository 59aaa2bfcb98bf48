"""The errors and warnings that users see."""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class OddsmithError(Exception):
    """Bad input or a fit that cannot be done. The message says what, where and what to do."""


class OddsmithWarning(UserWarning):
    """The result is right, but something about it deserves a look."""


def warn(message: str) -> None:
    warnings.warn(message, OddsmithWarning, stacklevel=3)


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice or, failing that, lists some."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(wrong.casefold(), by_folded, n=1)
    if nearest:
        return f'Did you mean "{by_folded[nearest[0]]}"?'
    shown = list(by_folded.values())
    return f"Choose from: {', '.join(shown[:30])}{', ...' if len(shown) > 30 else '.'}"
