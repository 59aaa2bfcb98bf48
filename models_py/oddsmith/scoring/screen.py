"""Tells from a few rows which inputs the macro broken_inputs must look at.

Each test asks for less than that macro does, so a doubt costs only time. Planning the macro's
SQL for every input would take longer than scoring a small batch.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from oddsmith.numerics.rows import Array
from oddsmith.sql.rendering import Macros

# The macro needs a half, and these rows are only a sample.
_MOST = 0.4
_NEARLY_ALL = 0.87
_HARDLY_ANY = 0.05
_LEAST_DIVISOR = 12


def doubts(macros: Macros, watched: Mapping[str, Any], column: Sequence[Any]) -> set[str]:
    """Any of empty, unseen and amounts."""
    is_text = watched["input"]["type"] in ("text", "boolean")
    values = np.array(column, object if is_text else float)
    seen, unseen = watched["bins"]["seen"], watched["bins"]["unseen"]
    if is_text:  # any other spelling may be a new level, or may mean missing
        listed = set(seen["levels"])
        is_filled = is_seen = np.array([value in listed for value in values], bool)
        given = np.array([bool(value) for value in values], bool)
    else:
        is_filled = given = np.isfinite(values)
        is_seen = _is_in(seen, values) & ~np.isin(values, unseen["levels"])

    missing = watched["missing"]
    is_usually_filled = missing is not None and missing <= watched["rows"] / 2
    found = {
        "empty": is_usually_filled and _share(~is_filled) > (_NEARLY_ALL if missing else _MOST),
        "unseen": watched["can_be_unseen"] and _share(~is_seen[given]) > _MOST,
        "amounts": seen["ranges"] and _are_odd(macros, watched, values[given]),
    }
    return {kind for kind, holds in found.items() if holds}


def _is_in(condition: Mapping[str, Any], values: Array) -> Array:
    found = np.isin(values, condition["levels"])
    for lower, upper in condition["ranges"]:
        is_above = values > (-np.inf if lower is None else lower)
        found |= is_above & (values <= (np.inf if upper is None else upper))
    return found


def _are_odd(macros: Macros, watched: Mapping[str, Any], values: Array) -> bool:
    """Mostly in the tails or, where the training values ran across zero, hardly ever."""
    if watched["input"]["type"] == "date":
        return False
    codes = [level for side in watched["bins"].values() for level in side["levels"]]
    precision = np.float32 if watched["input"]["type"] == "float" else float
    codes += [0] * watched.get("has_zeros", True)
    amounts = values[~np.isin(values, np.array(codes, precision))]
    if "deciles" in watched:
        low, _, high = watched["deciles"]
        share = _share((amounts < low) | (amounts > high))
        # Small whole numbers have no tails either, but do not crowd around zero.
        crowded = _share((amounts >= low / _LEAST_DIVISOR) & (amounts <= high / _LEAST_DIVISOR))
        return share > _MOST or bool(low <= 0 <= high and share < _HARDLY_ANY and crowded > _MOST)
    plain = macros.plain_range(watched)
    outside = ~_is_in({"levels": [], "ranges": [(plain["low"], plain["high"])]}, amounts)
    return _share(outside) > _MOST


def _share(flags: Array) -> float:
    return float(flags.mean()) if len(flags) else 0
