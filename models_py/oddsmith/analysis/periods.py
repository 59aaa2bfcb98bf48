"""Puts periods that are named by text in order of time."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

# Tried in turn, on the words and numbers of a name. A quarter stands in as a month.
_FORMATS = (
    *("%Y %m", "%m %Y", "%b %Y", "%B %Y", "%Y %b", "%Y %B", "%b %y", "%B %y", "%m %y"),
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%b", "%B"),
)


def period_ranks(periods: Iterable[object]) -> dict[object, int]:
    """Each name's place, such as that of `Jan 2025`, `07/2024` or `Q3 2024`.

    Names that are not all dates of one form are ordered by their numbers, so `week 9` comes
    before `week 10`. Values other than text get no place, as they sort by themselves.
    """
    words = {
        name: re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?i)[qhm](?=\d)", " ", name))
        for name in periods
        if isinstance(name, str)
    }
    names = sorted(words, key=lambda name: [w.zfill(20) if w.isdigit() else w for w in words[name]])
    for form in _FORMATS:
        with suppress(ValueError):
            times = {n: datetime.datetime.strptime(" ".join(words[n]), form) for n in names}
            names.sort(key=times.__getitem__)
            break
    return {name: place for place, name in enumerate(names)}
