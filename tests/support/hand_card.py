"""A card written by hand, with every kind of bin, and a scorer for any card that uses no SQL."""

import datetime
import json
import math
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

import oddsmith

ODD_LEVELS = ["owner's draw", "back\\slash", "{{ x }}", "<b>", "100%", "Ünï 車", "a,b", "=1+1"]


def bins(feature, read, *rows, times=None):
    """Card rows from (condition, points, rows) and, for a linear term, points per unit."""
    return [
        {"feature": feature, "points": points, "rows": count}
        | {"rule": {"when": [read | condition]} | ({"times": times} if times else {})}
        | ({"points_per_unit": more[0]} if more else {})
        for condition, points, count, *more in rows
    ]


def span(lower, upper):
    return {"ranges": [[lower, upper]]}


def column(name, kind="number"):
    return {"column": name, "type": kind}


MISSING, UNSEEN = {"missing": True}, {"unseen": True}
BASE = {"feature": "(Intercept)", "points": 500, "rows": 100, "events": 20, "rule": {"when": []}}

CODES = {"codes": {"age": {"code": "A", "text": "It's <age>"}, "home": "H", "debt": "H"}}
BIN_CODES = {
    "codes": {
        "age": {"code": "A", "text": "Age", "bins": {"(-inf, 25]": "Under 26"}},
        "home": {
            "code": "H",
            "bins": {
                "rent": {"code": "R", "text": "Renting"},
                "(missing)": {"code": "M", "text": "No address"},
            },
        },
        "debt": {
            "code": "D",
            "text": "Debts",
            "bins": {"(missing)": {"code": "M", "text": "No debts stated"}},
        },
    }
}

# Best bins: 30, 20, 10. Averages: 12, 9.5, 5.
SMALL = [
    BASE,
    *bins(
        "age",
        column("age"),
        (span(None, 25), 0, 40),
        (span(25, 50), 10, 30),
        (span(50, None), 30, 30),
        (MISSING, 99, 0),
    ),
    *bins(
        "home",
        column("home", "text"),
        ({"levels": ["own"]}, 20, 45),
        ({"levels": ["rent"]}, 0, 50),
        (MISSING, 10, 5),
        (UNSEEN, 5, 0),
    ),
    *bins("debt", column("debt"), (span(None, 0), 10, 50), (span(0, None) | MISSING, 0, 50)),
]

_AGES = [column("age") | span(None, 30), column("age") | span(30, None) | MISSING]
_HOMES = [column("home", "text") | c for c in ({"levels": ["own"]}, MISSING | UNSEEN)]
EVERY_KIND = [
    *SMALL,
    *bins(
        "ratio",
        column("ratio", "float"),
        (span(None, 0.7), 12, 50),
        (span(0.7, None), -7, 40),
        ({"levels": [0.1]}, 3, 5),
        (MISSING, -2, 5),
    ),
    *bins(
        'the "purpose"',
        column('the "purpose"', "text"),
        *(({"levels": [level]}, 3 * place - 9, 10) for place, level in enumerate(ODD_LEVELS)),
        (MISSING, 1, 20),
        (UNSEEN, 2, 0),
    ),
    *bins(
        "insured",
        column("insured", "boolean"),
        ({"levels": ["true"]}, 8, 30),
        ({"levels": ["false"]}, -4, 60),
        (MISSING | UNSEEN, 0, 10),
    ),
    *bins(
        "opened",
        column("opened", "date"),
        (span(None, 18262), 6, 50),  # 2020-01-01
        (span(18262, None), -6, 45),
        (MISSING, -1, 5),
    ),
    *bins(
        "branch", column("branch"), ({"levels": [7, 9]}, 4, 90), (MISSING, -3, 10), (UNSEEN, 1, 0)
    ),
    *bins(
        "amount",
        column("amount") | {"finite": True},
        (span(None, None), 0, 90, -0.01),
        (MISSING, -15, 10),
        times=[column("amount") | {"finite": True, "fill": 1000}],
    ),
    *(
        {"feature": "age:home", "points": points, "rows": 25, "rule": {"when": list(cell)}}
        for cell, points in zip(product(_AGES, _HOMES), (7, -11, 0, 2), strict=True)
    ),
]


def import_card(card, db, name="scorecard", trust=False, **spec):
    document = {"format_version": 1, "spec": {"target": "bad"} | spec, "card": card}
    Path("card.json").write_text(json.dumps(document))
    return oddsmith.import_model("card.json", name=name, db=db, trust=trust)


def reasons_of(scores, suffix=""):
    columns = scores.filter(regex=rf"^reason_\d+{suffix}$")
    return [[reason for reason in row if pd.notna(reason)] for row in columns.to_numpy()]


def applicants(rows=400, finite=False):
    """Rows for EVERY_KIND, with values on every boundary."""
    rng = np.random.default_rng(0)
    odd = [] if finite else [math.inf, -math.inf, math.nan]
    day = datetime.date
    choices = {
        "age": ([18.0, 25.0, 25.000001, 30.0, 50.0, 51.0, *odd], pa.float64()),
        "home": (["own", "rent", "Own", "boat"], pa.string()),
        "debt": ([-1.0, 0.0, 1e-300, 5.0], pa.float64()),
        "ratio": ([0.1, 0.6, 0.7, 0.70000005, 0.8, *odd], pa.float32()),
        'the "purpose"': ([*ODD_LEVELS, "new"], pa.string()),
        "insured": ([True, False], pa.bool_()),
        "opened": ([day(1960, 5, 5), day(2020, 1, 1), day(2020, 1, 2)], pa.date32()),
        "branch": ([7, 8, 9], pa.int64()),
        "amount": ([50.0, 150.0, 250.0, 1000.0, 2350.0, -50.0, 1e7, -1e7, *odd], pa.float64()),
    }
    columns = {
        name: pa.array([*values, None], kind).take(rng.integers(0, len(values) + 1, rows))
        for name, (values, kind) in choices.items()
    }
    return pa.table({"id": np.arange(rows)} | columns)


def _value(read, applicant):
    value = applicant[read["column"]]
    if isinstance(value, datetime.date):
        return (value - datetime.date(1970, 1, 1)).days
    if isinstance(value, bool):
        return str(value).lower()
    unusable = isinstance(value, float) and (
        value != value or (read.get("finite") and math.isinf(value))
    )
    return None if unusable else value


def _strength(condition, value):
    """How a bin claims a value: listing it beats a range, which beats being the fallback."""
    if value is None:
        return 3 * condition.get("missing", False)
    exact = (lambda x: float(np.float32(x))) if condition["type"] == "float" else (lambda x: x)
    if value in map(exact, condition.get("levels", [])):
        return 3
    for lower, upper in condition.get("ranges", []):
        if (lower is None or exact(lower) < value) and (upper is None or value <= exact(upper)):
            return 2
    return condition.get("unseen", False)


def points_by_hand(card, applicant):
    """Each feature's points for one applicant."""
    points = {}
    for feature in dict.fromkeys(row["feature"] for row in card):
        row = max(
            (row for row in card if row["feature"] == feature),
            key=lambda row: [_strength(c, _value(c, applicant)) for c in row["rule"]["when"]],
        )
        points[feature] = row["points"]
        if row.get("points_per_unit"):
            values = [(_value(read, applicant), read["fill"]) for read in row["rule"]["times"]]
            units = math.prod(fill if value is None else value for value, fill in values)
            points[feature] += math.floor(row["points_per_unit"] * units + 0.5)
    return points
