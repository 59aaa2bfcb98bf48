"""An applicant's values as parameters, where they are plainly of the types that the model reads.

Nothing is refused or interpreted here. Any other value is left to batch scoring, which reads it
or says what is wrong with it.
"""

import datetime
import math
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from types import NoneType
from typing import Any

import numpy as np
import pandas as pd

from oddsmith.model.model import Model
from oddsmith.scoring.applicant import NotPlain

Converters = dict[type, Callable[[Any], Any]]  # by a value's exact type

_INTEGERS = (int, np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16, np.uint32)
_FLOATS = (float, np.float64)
_BOOLEANS = (bool, np.bool_)
_ISO_DATE = re.compile(r"(19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}")
_UNSAFE_TEXT = re.compile("[\0\ud800-\udfff]")


def _only_if(is_plain: Any, value: Any) -> Any:
    if not is_plain:
        raise NotPlain
    return value


def _nan(value: Any) -> None:
    _only_if(value != value, None)


def _double(value: Any) -> float | None:
    return float(value) if value == value else None


def _integer(value: Any) -> int:
    return int(_only_if(abs(int(value)) <= 2**53, value))


def _decimal(value: Decimal) -> float:
    """With up to 15 digits, every way of making a double of it gives the same one."""
    is_short = value.is_finite() and abs(value) < 10**9 and int(value.as_tuple().exponent) >= -6
    return float(_only_if(is_short, value))


def _single(value: Any) -> float | None:
    is_too_large = math.isfinite(value := float(value)) and abs(value) > 3e38
    return _double(np.float32(_only_if(not is_too_large, value)))


def _text(value: str) -> str:
    return str(_only_if(not _UNSAFE_TEXT.search(value), value))


def _day(value: datetime.datetime) -> datetime.date:
    """The day of a time with a zone depends on the connection's own zone."""
    return _only_if(value.tzinfo is None, value).date()


def _iso_date(value: str) -> datetime.date:
    with suppress(ValueError):
        return datetime.date.fromisoformat(_only_if(_ISO_DATE.fullmatch(value), value))
    raise NotPlain


def _converters(kind: str, is_verbatim: bool, read: dict[str, Any]) -> Converters:
    """A verbatim value keeps its own type: a sql term may treat 3 and 3.0 differently."""
    each = dict.fromkeys
    found: Converters = each((NoneType, type(pd.NA), type(pd.NaT)), lambda _: None)
    found |= each(_FLOATS, _nan)
    if kind in ("number", "integer", "float") and is_verbatim:
        found |= each(_FLOATS, _double) | each(_INTEGERS, _integer) | each(_BOOLEANS, bool)
    elif kind == "number":
        found |= each((*_FLOATS, *_BOOLEANS), _double) | {Decimal: _decimal}
        found |= each(_INTEGERS, lambda value: float(_integer(value)))
    elif kind == "float":
        found |= each((*_FLOATS, np.float32), _single)
        found |= each(_INTEGERS, lambda value: _single(_integer(value)))
    elif kind == "text":
        found |= each((str, np.str_), _text)
    elif kind == "boolean":
        found |= each(_BOOLEANS, bool)
        found |= each(_INTEGERS, lambda value: bool(_only_if(value in (0, 1), value)))
    elif kind == "date":
        found[datetime.date] = lambda value: value
        found |= {} if is_verbatim else each((datetime.datetime, pd.Timestamp), _day)
        found |= {} if read.get("date_format") or read.get("missing") else {str: _iso_date}
    return found


@lru_cache(maxsize=64)
def _places_of(names: tuple[Any, ...]) -> dict[str, int]:
    """Where each column is, by its name in any letter case."""
    places = {str(name).casefold(): place for place, name in enumerate(names)}
    return _only_if(len(places) == len(names), places)


class PlainInputs:
    """Gives a model's inputs in the order of `kinds`, or raises NotPlain."""

    def __init__(self, model: Model) -> None:
        self.kinds: dict[str, str] = model.inputs
        self.read = model.stated_spec.get("read", {})
        reads = [read for _, read in model.reads]
        self.terms = " ".join({read["sql"] for read in reads if read.get("sql")}).casefold()
        self.verbatim = {name for name in self.kinds if name.casefold() in self.terms}
        self.verbatim |= {
            read["column"]
            for read in reads
            if read.get("column") and read["type"] != self.kinds.get(read["column"])
        }
        self._folded = [name.casefold() for name in self.kinds]
        self._converters = [
            _converters(kind, name in self.verbatim, self.read) for name, kind in self.kinds.items()
        ]
        # Python has one float, so only a frame's dtype shows a number to be of single precision.
        self._float_sizes = [
            (i, (4, 8) if kind == "float" and name not in self.verbatim else (8,))
            for i, (name, kind) in enumerate(self.kinds.items())
            if kind in ("number", "integer", "float")
        ]

    @staticmethod
    def flat(frame: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
        """The frame with the named levels of its index as columns, and where each column is."""
        names = frame.index.names
        if levels := [name for name in names if name is not None and name not in frame.columns]:
            frame = frame.reset_index(_only_if(len(set(levels)) == len(levels), levels))
        return frame, _places_of(tuple(frame.columns.tolist()))

    def of_mapping(self, applicant: dict[Any, Any]) -> list[Any]:
        values = list(applicant.values())
        return self._converted(values[place] for place in self._places(tuple(applicant)))

    def of_frame(self, frame: pd.DataFrame) -> list[list[Any]]:
        places, dtypes = self._places(tuple(frame.columns.tolist())), frame.dtypes.tolist()
        for i, sizes in self._float_sizes:
            dtype = dtypes[places[i]]
            if dtype.kind == "f":
                _only_if(getattr(dtype, "itemsize", None) in sizes, None)
            else:
                _only_if(dtype.kind in "iub" or dtype.name in ("object", "str", "string"), None)
        given = frame.to_numpy(object)[:, places].tolist()
        rows = [self._converted(row) for row in given]
        if len(rows) > 1:
            _check_unmixed(given, rows)
        return rows

    def _places(self, names: tuple[Any, ...]) -> list[int]:
        places = _places_of(names)
        try:
            return [places[name] for name in self._folded]
        except KeyError:
            raise NotPlain from None

    def _converted(self, given: Iterable[Any]) -> list[Any]:
        try:
            return [by[type(v)](v) for by, v in zip(self._converters, given, strict=True)]
        except KeyError:
            raise NotPlain from None


def _check_unmixed(given: Sequence[Sequence[Any]], rows: Sequence[Sequence[Any]]) -> None:
    """Batch scoring reads a column of mixed types as text."""
    for own, plain in zip(zip(*given, strict=True), zip(*rows, strict=True), strict=True):
        types = {type(value) for value, known in zip(own, plain, strict=True) if known is not None}
        _only_if(len(types) <= 1, None)
