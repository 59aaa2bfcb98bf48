"""Each check on cards written by hand, with a case on each side of its limit."""

import gzip
import json
from itertools import pairwise, product
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import Table

import oddsmith
from oddsmith import OddsmithWarning
from oddsmith.numerics.evidence import trend_z
from support import cli, synthetic_loans
from support.hand_card import BASE, EVERY_KIND, MISSING, SMALL, UNSEEN, column, import_card, span

pytestmark = pytest.mark.filterwarnings("ignore:Not checked")


def feature(name, *rows, kind="number"):
    """Card rows from (condition, points, goods, bads)."""
    return [
        {"feature": name, "points": points, "rows": goods + bads, "events": bads}
        | {"rule": {"when": [column(name, kind) | condition]}}
        for condition, points, goods, bads in rows
    ]


def number(points, bads, name="x", cuts=None, missing=(0, 0, 0), rows=None):
    """A range for each of the points, of 1,000 rows unless `rows` says otherwise."""
    edges = [None, *(cuts or range(1, len(points))), None]
    sizes = rows or [1000] * len(points)
    ranges = [
        (span(*ends), own, size - bad, bad)
        for ends, own, bad, size in zip(pairwise(edges), points, bads, sizes, strict=True)
    ]
    return feature(name, *ranges, (MISSING, *missing))


def category(points, bads, name="x", unseen=0):
    levels = [
        ({"levels": [level]}, own, 1000 - bad, bad)
        for (level, own), bad in zip(points.items(), bads, strict=True)
    ]
    return feature(name, *levels, (MISSING, 0, 0, 0), (UNSEEN, unseen, 0, 0), kind="text")


def with_pair(cells, name="x", cuts=(1, 2), rows=500):
    """Two sound features and their pair. `cells` has a row of points for each bin of the first."""
    first = number([-10, 0, 10], [150, 100, 50], name, cuts, missing=(0, 90, 10))
    second = number([-10, 10], [150, 50], "y")
    sides = [[row["rule"]["when"][0] for row in own] for own in (first, second)]
    grid = [points for row in cells for points in (*row, 0)]
    pair = [
        {"feature": f"{name}:y", "points": points, "rows": rows, "events": rows // 10}
        | {"rule": {"when": list(when)}}
        for when, points in zip(product(*sides), grid, strict=True)
    ]
    return [*first, *second, *pair]


def found(db, card, **spec):
    findings = import_card([BASE, *card], db, **spec).findings
    return [
        (row.rule, row.feature, row.bin if pd.notna(row.bin) else None)
        for row in findings.itertuples()
    ]


EVEN = [100] * 4
ORDERED = {"features": {"x": {"order": ["a", "b", "c", "d"]}}}
CASES = {
    "a sound number": (number([-10, 0, 0, 10], [150, 100, 100, 50]), {}, []),
    "a zigzag": (number([-9, 5, 0, 9], EVEN), {}, [("shape", "x", "(1, 2]")]),
    "a turn that the bad rates make": (number([-9, 9, 9, -9], [150, 50, 50, 150]), {}, []),
    "a turn that they do not": (
        number([-9, 9, 9, 8], [150, 80, 80, 90]),
        {},
        [("shape", "x", "(2, 3]")],
    ),
    "levels in no order": (category({"a": -9, "b": 5, "c": 0, "d": 9}, EVEN), {}, []),
    "ordered levels": (
        category({"a": -9, "b": 5, "c": 0, "d": 9}, EVEN),
        ORDERED,
        [("shape", "x", "b")],
    ),
    # At a bad rate of 10%, two standard errors of 1,000 rows are 19 bads.
    "risk rewarded": (
        category({"a": 3, "b": 17, "c": -20}, [119, 41, 140]),
        {},
        [("risk", "x", "a")],
    ),
    "by too few points": (category({"a": 2, "b": 18, "c": -20}, [119, 41, 140]), {}, []),
    "risk that is not clear": (category({"a": 3, "b": 17, "c": -20}, [118, 42, 140]), {}, []),
    "safety punished": (
        category({"a": -3, "b": 23, "c": -20}, [81, 59, 160]),
        {},
        [("risk", "x", "a")],
    ),
    "29 rows": (
        number([-9, 0, 9], [9, 150, 50], rows=[29, 1000, 1000]),
        {},
        [("evidence", "x", "(-inf, 1]")],
    ),
    "30 rows": (number([-9, 0, 9], [9, 150, 50], rows=[30, 1000, 1000]), {}, []),
    "too few bads": (
        number([0, 5, 9], [150, 50, 4], rows=[1000, 1000, 40]),
        {},
        [("evidence", "x", "(2, inf)")],
    ),
    "under 0.5% of the rows": (
        number([-9, 0], [20, 2000], rows=[99, 19901]),
        {},
        [("evidence", "x", "(-inf, 1]")],
    ),
    "a thin missing bin": (number([-9, 9], [150, 50], missing=(-5, 2, 1)), {}, []),
    "silence rewarded": (
        number([-9, 9], [150, 50], missing=(10, 99, 1)),
        {},
        [("silence", "x", "(missing)")],
    ),
    "silence level with the best": (number([-9, 9], [150, 50], missing=(9, 99, 1)), {}, []),
    "silence beside one bin": (number([-9], [150], missing=(10, 950, 50)), {}, []),
    "an unseen level rewarded": (
        category({"a": -9, "b": 9}, [150, 50], unseen=10),
        {},
        [("silence", "x", "(unseen)")],
    ),
    "a special value is no answer": (
        [
            *number([-9, 9], [150, 50], missing=(15, 99, 1)),
            *feature("x", ({"levels": [-9]}, 20, 9, 0)),
        ],
        {},
        [("silence", "x", "(missing)")],
    ),
    "a code in a range": (
        number([-9, 9], [150, 50]),
        {"features": {"x": {"special": [-9]}}},
        [("codes", "x", "(-inf, 1]")],
    ),
    "a passenger": (
        number([-1, 2], [110, 90], missing=(-30, 0, 0)),
        {},
        [("passenger", "x", None)],
    ),
    "a span of four": (number([-2, 2], [110, 90]), {}, []),
    "five on a wider scale": (
        number([-2, 3], [110, 90]),
        {"scale": {"pdo": 40}},
        [("passenger", "x", None)],
    ),
    "a wrong sign": (
        number([-2, -1, 3], [80, 105, 115]),
        {},
        [("sign", "x", None)],
    ),
    "a leak": (category({"a": 90, "b": -90}, [10, 980]), {}, [("leak", "x", None)]),
    "age against the elderly": (
        number([-9, 9, 8], [150, 50, 150], "Age", [30, 61]),
        {},
        [("age", "Age", "(61, inf)"), ("risk", "Age", "(61, inf)")],
    ),
    "the elderly in the best bin": (number([-9, 0, 9], [150, 100, 50], "age", [30, 55]), {}, []),
    "some of the elderly below it": (number([-9, 0, 9], [150, 100, 50], "age", [30, 70]), {}, []),
    "falling with age": (
        number([9, -9], [50, 150], "applicantAge", [40]),
        {},
        [("age", "applicantAge", "(40, inf)")],
    ),
    "an account's age": (number([9, -9], [50, 150], "account_age", [40]), {}, []),
    "bands of age": (
        category({"18-40": 9, "41-64": 0, "65+": -9}, [50, 100, 150], "age_band"),
        {},
        [("age", "age_band", "65+")],
    ),
    "the year of birth": (
        number([-9, 9], [150, 50], "birth_year", [1970]),
        {},
        [("age", "birth_year", "(-inf, 1970]")],
    ),
    "a protected column": (
        number([-9, 9], [150, 50]),
        {"protected": ["X"]},
        [("protected", "x", None)],
    ),
    "a column named for sex": (
        number([-9, 9], [150, 50], "GENDER"),
        {},
        [("protected", "GENDER", None)],
    ),
    "a value that only bads have": (
        number([20, -200], [100, 200], rows=[2000, 200]),
        {},
        [("leak", "x", None)],
    ),
    "a sound pair": (with_pair([(-4, 4), (0, 0), (4, -4), (0, 0)]), {}, []),
    "a pair that bends": (
        with_pair([(0, 0), (0, 0), (-11, 0), (-9, 0)]),
        {},
        [("shape", "x:y", "(1, 2] & (-inf, 1]")],
    ),
    "a pair that rewards silence": (
        with_pair([(0, 0), (0, 0), (0, 0), (0, 11)]),
        {},
        [("silence", "x:y", "(missing) & (1, inf)")],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_card_has_exactly_these_findings(db, case):
    card, spec, expected = CASES[case]
    assert found(db, card, **spec) == expected


def test_only_a_thin_cell_with_points_lacks_evidence(db):
    card = with_pair([(-6, 0), (0, 0), (0, 0), (0, 0)])
    for row in card[7:9]:
        row |= {"rows": 10, "events": 1}
    assert found(db, card) == [("evidence", "x:y", "(-inf, 1] & (-inf, 1]")]


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=6))
def test_with_even_bad_rates_only_sorted_points_have_a_shape(points):
    with duckdb.connect() as db:
        rules = [rule for rule, *_ in found(db, number(points, [100] * len(points)))]
    assert ("shape" in rules) == (sorted(points) not in (points, points[::-1]))


def test_the_trend_test_agrees_with_statsmodels():
    counts, scores = np.array([[55, 37, 28], [45, 63, 72]]), np.array([-2, 3, 6])
    expected = Table(counts).test_ordinal_association(col_scores=scores).zscore
    # Its variance is that of a draw without replacement.
    assert trend_z(scores, *counts) == pytest.approx(expected * np.sqrt(300 / 299))


def test_a_card_without_counts_says_what_was_not_checked(db):
    import_card(SMALL, db)
    with pytest.warns(OddsmithWarning) as notes:
        findings = oddsmith.check(db=db)
    assert findings[["rule", "feature"]].to_numpy().tolist() == [["silence", "age"]]
    assert "Risk, evidence, signs, leaks" in str(notes[0].message)
    assert "Codes among amounts" in str(notes[1].message)
    assert "silence" in set(import_card(EVERY_KIND, db).findings.rule)


OWN_BINS = {"usage": {"cuts": [0.3, 0.6]}, "home": "dummies"}


def test_every_version_stores_its_own_findings_and_an_edit_is_checked_at_once():
    synthetic_loans().to_csv("loans.csv", index=False)
    oddsmith.fit("loans.csv", target="bad", method="woe", features=OWN_BINS)
    assert cli("check") == "No findings.\n"

    def execute(sql):
        with duckdb.connect("oddsmith.duckdb") as db:
            return db.execute(sql).fetchall()

    execute("update scorecard set points = 60 where feature = 'usage' and bin = '(missing)'")
    objection = 'Finding (silence): "usage" gives +60 points to (missing)'
    assert objection in cli("check", ok=False)
    assert cli("check", "--version", 1) == "No findings.\n"
    assert objection in cli("import", "--edited")
    cli("recalibrate", "--bad-rate", 0.05)
    stored = execute("select rule, feature, bin, message from scorecard_findings")
    assert [row[:3] for row in stored] == [("silence", "usage", "(missing)")]
    assert [tuple(row.values()) for row in json.loads(cli("check", "--json", ok=False))] == stored
    cli("restore", 1)
    assert execute("from scorecard_findings") == []


def test_a_model_stored_without_findings_is_checked_and_gains_them():
    stored = Path(__file__).parent / "stored" / "format_1.duckdb.gz"
    Path("oddsmith.duckdb").write_bytes(gzip.decompress(stored.read_bytes()))
    with pytest.warns(OddsmithWarning, match="Not checked. Codes"):
        findings = oddsmith.check("card")
    oddsmith.restore(2, name="card")
    assert oddsmith.load("card").table("findings").equals(findings)


def repayments(rows=4000):
    """A loan is bad just when a part of its amount was neither repaid nor recovered."""
    rng = np.random.default_rng(0)
    bad = rng.random(rows) < 0.25
    amount = np.round(rng.uniform(2000, 20000, rows))
    share = np.where(bad, rng.uniform(0.2, 0.7, rows), rng.uniform(0.95, 1.05, rows))
    recovered = np.round(amount * share * rng.uniform(0, 0.6, rows))
    return pd.DataFrame(
        {
            "amount": amount,
            "repaid": np.round(amount * share) - recovered,
            "recovered": recovered,
            "usage": np.round(rng.normal(0.3 * bad), 2),
            "bad": bad.astype(int),
        }
    )


@pytest.mark.parametrize("spec", [{}, {"method": "woe"}, {"method": "tree"}])
def test_a_leak_in_several_columns_names_them(db, spec):
    findings = oddsmith.fit(repayments(), spec, target="bad", db=db).findings
    (message,) = findings.message[findings.rule == "leak"]
    named = [name for name in repayments() if f'"{name}"' in message]
    assert named == ["amount", "repaid", "recovered"]


@pytest.mark.parametrize("method", ["woe", "tree"])
def test_a_leak_without_bins_is_named(db, method):
    loans = synthetic_loans().assign(late=lambda rows: rows.bad * 3 + rows.noise)
    features = {"late": "linear" if method == "woe" else "auto"}
    model = oddsmith.fit(loans, target="bad", method=method, features=features, db=db)
    assert model.findings[["rule", "feature"]].to_numpy().tolist() == [["leak", "late"]]


def test_a_linear_term_against_its_own_bad_rates_has_the_wrong_sign(db):
    rng = np.random.default_rng(0)
    a = rng.normal(size=4000)
    b = a + 0.5 * rng.normal(size=4000)
    loans = pd.DataFrame({"a": a, "b": b, "bad": 2 * a - b + rng.logistic(size=4000) > 1})
    model = oddsmith.fit(loans, target="bad", features={"a": "linear", "b": "linear"}, db=db)
    assert model.findings[["rule", "feature"]].to_numpy().tolist() == [["sign", "b"]]


@pytest.mark.parametrize(
    ("weight", "is_found"),
    [
        (lambda rows: np.where(rows.bad, 1, 20), True),
        (lambda rows: np.where(rows.bad | (rows.age < 30), 1, 5), True),
        (lambda rows: 3 + rows.usage, True),
        (lambda rows: 1 + rows.loan_id % 3, False),
        (lambda rows: 1 + rows.loan_id % 50, False),
        (lambda rows: rows.usage + 0.1, False),
    ],
)
def test_weights_that_look_like_a_sample_are_questioned(db, weight, is_found):
    spec = {"target": "bad", "method": "woe", "weight": "w", "features": OWN_BINS}
    model = oddsmith.fit(synthetic_loans().assign(w=weight), spec, db=db)
    assert ("weights" in set(model.findings.rule)) == is_found
