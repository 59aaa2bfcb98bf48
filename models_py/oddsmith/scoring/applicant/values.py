"""An applicant's values as parameters, where they already are of the types that the model reads.

Nothing is refused or interpreted here. Any other value goes the way of a batch, to the one rule
for inputs.
"""

import datetime
import re
from collections.abc import Callable
from decimal import Decimal
from types import NoneType
from typing import Any

import numpy as np
import pandas as pd

from oddsmith.model.model import Model

_INTEGERS = (int, np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16, np.uint32)
_FLOATS = (float, np.float64)
_BOOLEANS = (bool, np.bool_)
_ISO_DATE = re.compile(r"(19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}")
_UNSAFE_TEXT = re.compile("[\0\ud800-\udfff]")


def _only_if(is_plain: Any, value: Any) -> Any:
    if not is_plain:
        raise ValueError
    return value


def _double(value: Any) -> float | None:
    return float(value) if value == value else None


def _integer(value: Any) -> int:
    return _only_if(abs(int(value)) <= 2**53, int(value))


def _decimal(value: Decimal) -> float:
    """With up to 15 digits, every way of making a double of it gives the same one."""
    is_short = value.is_finite() and abs(value) < 10**9 and int(value.as_tuple().exponent) >= -6
    return float(_only_if(is_short, value))


def _single(value: Any) -> float | None:
    return _double(np.float32(_only_if(not 3e38 < abs(float(value)) < np.inf, value)))


def _converters(kind: str, is_verbatim: bool, reads_iso: bool) -> dict[type, Callable[[Any], Any]]:
    each = dict.fromkeys
    found: dict[type, Callable[[Any], Any]]
    found = each((NoneType, type(pd.NA), type(pd.NaT)), lambda _: None)
    found |= each(_FLOATS, lambda value: _only_if(value != value, None))
    if kind in ("number", "integer", "float") and is_verbatim:
        found |= each(_FLOATS, _double) | each(_INTEGERS, _integer) | each(_BOOLEANS, bool)
    elif kind == "number":
        found |= each((*_FLOATS, *_BOOLEANS), _double) | {Decimal: _decimal}
        found |= each(_INTEGERS, lambda value: float(_integer(value)))
    elif kind == "float":
        found |= each((*_FLOATS, np.float32), _single)
        found |= each(_INTEGERS, lambda value: _single(_integer(value)))
    elif kind == "text":
        found |= each(
            (str, np.str_), lambda text: _only_if(not _UNSAFE_TEXT.search(text), str(text))
        )
    elif kind == "boolean":
        found |= each(
            (*_BOOLEANS, *_INTEGERS), lambda value: _only_if(value in (0, 1), bool(value))
        )
    elif kind == "date":
        found[datetime.date] = lambda day: day
        times = () if is_verbatim else (datetime.datetime, pd.Timestamp)
        found |= each(times, lambda time: _only_if(time.tzinfo is None, time.date()))
        iso = datetime.date.fromisoformat
        found[str] = lambda text: iso(_only_if(reads_iso and _ISO_DATE.fullmatch(text), text))
    return found


class PlainValues:
    """`verbatim` inputs keep their own types: a sql term may treat 3 and 3.0 differently."""

    def __init__(self, model: Model) -> None:
        kinds, reads = model.inputs, [read for _, read in model.reads]
        self.terms = " ".join({read["sql"] for read in reads if read.get("sql")}).casefold()
        self.verbatim = {name for name in kinds if name.casefold() in self.terms}
        self.verbatim |= {
            read["column"]
            for read in reads
            if read.get("column") and read["type"] != kinds.get(read["column"])
        }
        options = model.stated_spec.get("read", {})
        reads_iso = not (options.get("date_format") or options.get("missing"))
        self._converters = {
            name.casefold(): _converters(kind, name in self.verbatim, reads_iso)
            for name, kind in kinds.items()
        }

    def __call__(self, applicant: Any) -> list[Any] | None:
        """The inputs in the model's order, or None unless all are plain."""
        if isinstance(applicant, pd.DataFrame):
            names = applicant.columns.tolist()
            values = map(_own_precision, applicant.to_numpy(object)[0], applicant.dtypes.tolist())
        elif isinstance(applicant, dict):
            names, values = list(applicant), applicant.values()  # type: ignore[assignment]
        else:
            return None
        given = {str(name).casefold(): value for name, value in zip(names, values, strict=True)}
        try:
            plain = [by[type(given[name])](given[name]) for name, by in self._converters.items()]
        except (KeyError, ValueError):
            return None
        return plain if len(given) == len(names) else None


def _own_precision(value: Any, dtype: Any) -> Any:
    """Python has one float, so only a frame's dtype shows a number to be of single precision."""
    if type(value) is not float:
        return value
    size = getattr(dtype.categories.dtype if hasattr(dtype, "categories") else dtype, "itemsize", 8)
    return value if size == 8 else np.dtype(f"f{size}").type(value)
