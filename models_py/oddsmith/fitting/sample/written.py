"""Recognises dates and amounts that are held as something else."""

import re
from collections.abc import Sequence

import numpy as np

from oddsmith.common import column_names as names
from oddsmith.numerics.rows import Array

_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9,]*)?([.][0-9]+)?(?<=[0-9])([eE][-+]?[0-9]+)?")
_PADDED = re.compile(r"0[0-9]{2,17}")
_YEAR, _DAY = r"(19|20)\d\d", r"([0-2]?\d|3[01])"
_MONTH_NAME = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_MONTH, _BREAK = rf"(0?[1-9]|1[0-2]|{_MONTH_NAME})", "[-/. ]"
_DATE = re.compile(
    rf"(?i)({_YEAR}{_BREAK}{_MONTH}{_BREAK}{_DAY}"
    rf"|({_DAY}{_BREAK}{_MONTH}|{_MONTH}{_BREAK}{_DAY},?){_BREAK}(19|20)?\d\d)([ T]\d\d?:.*)?"
    rf"|{_YEAR}[-/ ]{_MONTH}|{_MONTH}[-/ ]{_YEAR}|{_MONTH_NAME}[-/ ]?(19|20)?\d\d"
    rf"|{_YEAR}[- ]?[QH][1-4]|[QH][1-4][-/ ]?{_YEAR}"
)


def _most(pattern: re.Pattern[str], texts: Sequence[str]) -> list[str]:
    """Those of a spread of the texts that match, if nearly all do."""
    tried = [text.strip() for text in texts[:: len(texts) // 1000 + 1]]
    found = [text for text in tried if pattern.fullmatch(text)]
    return found if len(found) >= 0.9 * len(tried) else []


def date_among(texts: Sequence[str]) -> str | None:
    """An example, if the texts are dates, months or quarters."""
    return next(iter(_most(_DATE, texts)), None)


def amount_among(texts: Sequence[str]) -> str | None:
    """An example, if the texts are amounts."""
    found = _most(_NUMBER, texts)
    # Whole numbers of one width, such as postal codes, may well be text on purpose.
    are_codes = len(set(map(len, found))) == 1 and all(map(str.isdigit, found))
    return found[0] if found and not are_codes else None


def padded_among(texts: Sequence[str]) -> str | None:
    """An example, if the texts are a run of whole numbers that all have zeros in front."""
    if not all(_PADDED.fullmatch(text) for text in texts):
        return None
    numbers = list(map(int, texts))
    return texts[-1] if len(numbers) > (max(numbers) - min(numbers)) / 2 else None


def are_date_numbers(name: str, values: Array) -> bool:
    """Whether numbers are dates such as 20240131 or 202401 or, by their name, years or times."""
    values = np.unique(values[values > 0])  # 0 and below often stand for no date
    if len(values) < 2:
        return False
    if names.has_word(name, "date", "timestamp", "datetime") and values[0] > 10_000:
        return not names.has_word(name, "to", "at", "on", "per", "since")
    if (values % 1).any():
        return False
    months = values // 100 if values[0] > 1e6 and np.all(abs(values % 100 - 16) <= 15) else values
    if months[0] > 1e4:
        is_month = (abs(months % 100 - 6.5) < 6) & (abs(months // 100 - 2000) <= 100)
        return bool(is_month.all()) and len(values) > 2
    is_named = names.has_word(name, "year", "yr", "vintage", "cohort", "date")
    return is_named and bool(np.all(abs(values - 2000) <= 100))
