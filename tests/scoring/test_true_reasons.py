"""A reason must be true of the applicant who is given it. Expected values come from pandas."""

import json
from itertools import product

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oddsmith
from oddsmith import OddsmithError
from support import synthetic_loans
from support.hand_card import (
    BASE,
    BIN_CODES,
    MISSING,
    SMALL,
    UNSEEN,
    bins,
    column,
    import_card,
    reasons_of,
    span,
)

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

# With HMEQ's counts. Having no record scores so well that a clean one is below the mean of 0.3.
DEROG = bins(
    "DEROG",
    column("DEROG"),
    (span(None, 0), -3, 4527),
    (span(0, None), -30, 725),
    (MISSING, 52, 708),
)


def cited(db, values, name="x", **options):
    scores = oddsmith.score(pd.DataFrame({name: values}), reasons=1, db=db, **options)
    return scores.reason_1.notna().tolist()


def test_a_clean_record_is_no_reason_even_where_silence_scores_better(db):
    import_card([BASE, *DEROG], db)
    assert cited(db, [0, 1, None], "DEROG") == [False, True, False]
    assert cited(db, [0, 1, None], "DEROG", against="best") == [True, True, False]


@pytest.mark.parametrize(
    ("reasons", "expected"),
    [({}, False), ({"codes": {"DEROG": "D"}}, False), ({"against": "average"}, True)],
)
def test_a_model_of_the_first_format_keeps_a_baseline_that_its_spec_chose(db, reasons, expected):
    import_card([BASE, *DEROG], db, reasons=reasons)
    db.execute("update scorecard_fit set format_version = 1")
    assert cited(db, [0], "DEROG") == [expected]
    assert cited(db, [0], "DEROG", against="average") == [False]


def test_nobody_in_hmeq_is_cited_for_derogatory_reports_that_they_do_not_have(db, data_file):
    loans = pd.read_csv(data_file("hmeq.csv"))
    oddsmith.fit(loans, target="BAD", db=db)
    scores = oddsmith.score(loans, reasons=4, db=db)
    for feature in ("DEROG", "DELINQ"):
        is_cited = pd.Series([feature in row for row in reasons_of(scores)])
        assert not is_cited[loans[feature] == 0].any()
        assert is_cited[loans[feature] > 1].mean() > 0.8
    assert scores.reason_1[scores.score <= scores.score.quantile(0.2)].notna().all()


@pytest.mark.parametrize(
    ("kind", "ordinary", "spec"),
    [
        ("number", [span(None, 1), span(1, None)], {}),
        ("number", [{"levels": [1]}, {"levels": [2]}], {"binning": {"special": [-9]}}),
        ("text", [{"levels": ["1"]}, {"levels": ["2"]}], {"features": {"X": {"special": ["-9"]}}}),
        ("text", [{"levels": ["1"]}, {"levels": ["2"]}], {"features": {"*": {"special": ["-9"]}}}),
    ],
)
def test_a_special_value_is_not_what_anyone_could_have_done(db, kind, ordinary, spec):
    cast = str if kind == "text" else int
    rest = MISSING | (UNSEEN if "levels" in ordinary[0] else {})
    rows = [(ordinary[0], 0, 40), (ordinary[1], -5, 10), ({"levels": [cast(-9)]}, 40, 50)]
    import_card([BASE, *bins("x", column("x", kind), *rows, (rest, 0, 0))], db, **spec)
    assert cited(db, [*map(cast, (1, 2, -9))]) == [False, True, False]


@pytest.mark.parametrize(("points", "expected"), [(20, [False, False]), (-20, [False, True])])
def test_a_feature_with_one_ordinary_bin_is_a_reason_only_for_silence(db, points, expected):
    import_card(
        [BASE, *bins("x", column("x"), (span(None, None), 0, 70), (MISSING, points, 30))], db
    )
    assert cited(db, [1, None]) == expected


def test_a_pair_is_no_reason_for_whoever_has_the_best_of_both_features(db):
    halves = [span(None, 0) | MISSING, span(0, None)]
    card = [BASE]
    for name in "ab":
        card += bins(name, column(name), (halves[0], -20, 50), (halves[1], 20, 50))
    cells = product(*([column(name) | half for half in halves] for name in "ab"))
    card += [
        {"feature": "a:b", "points": points, "rows": 25, "rule": {"when": list(cell)}}
        for cell, points in zip(cells, (-12, 8, 8, -4), strict=True)
    ]
    import_card(card, db)
    scores = oddsmith.score(pd.DataFrame({"a": [1, 0, 0], "b": [1, 1, 0]}), reasons=3, db=db)
    assert reasons_of(scores) == [[], ["a"], ["a", "b", "a:b"]]


@pytest.mark.parametrize("silence", [0, -4])
def test_a_linear_term_is_a_reason_below_its_mean_and_never_at_its_best(db, silence):
    rng = np.random.default_rng(0)
    debts = pd.Series(rng.geometric(0.3, 3000) - 1.0).mask(rng.random(3000) < 0.4)
    risk = (0.25 * debts - 1).fillna(silence)
    loans = pd.DataFrame({"debts": debts, "bad": rng.random(3000) < 1 / (1 + np.exp(-risk))})
    model = oddsmith.fit(loans, target="bad", features={"debts": "linear"}, db=db)
    scores = oddsmith.score(loans, reasons=1, points=True, db=db)
    assert model.score(loans, reasons=1, points=True).equals(scores)
    points = scores.points_debts
    expected = points < min(points.mean(), points[debts.notna()].max())
    assert scores.reason_1.notna().tolist() == expected.tolist()
    assert not expected[debts == 0].any()


_BIN = st.tuples(st.integers(-9, 9), st.integers(1, 50))


@given(st.lists(st.tuples(_BIN, _BIN, _BIN, _BIN), min_size=1, max_size=4))
def test_reasons_follow_the_rule_on_any_card(features):
    conditions = [span(None, 1), span(1, None), {"levels": [-9]}, MISSING]
    card, lost = [BASE], {}
    rows = pd.DataFrame(np.random.default_rng(0).integers(0, 4, (40, len(features)))).add_prefix(
        "f"
    )
    for name, own in zip(rows, features, strict=True):
        card += bins(
            name, column(name), *((c, *bin_) for c, bin_ in zip(conditions, own, strict=True))
        )
        points, counts = np.transpose(own)
        mean = round(np.average(points, weights=counts), 3)
        lost[name] = (min(mean, points[:2].max()) - points[rows[name]]).round(3)
    with duckdb.connect() as db:
        import_card(card, db)
        scores = oddsmith.score(rows.map([1, 2, -9, np.nan].__getitem__), reasons=4, db=db)
    assert reasons_of(scores) == [
        sorted((name for name in row if row[name] > 0), key=lambda name: -row[name])
        for row in pd.DataFrame(lost).to_dict("records")
    ]


def near_cutoff_reasons(scores, cutoff):
    """Against the 5% of rows at or just above the cutoff, with equal scores kept together."""
    points = scores.filter(regex="^points_").rename(columns=lambda name: name[7:])
    passed = scores.score[scores.score >= cutoff].sort_values()
    top = passed.iloc[int(np.ceil(0.05 * len(scores))) - 1]
    lost = (points[scores.score.between(cutoff, top)].mean().round(3) - points).round(3)
    return [
        sorted((name for name in row if row[name] > 0), key=lambda name: -row[name])[:3]
        for row in lost.to_dict("records")
    ]


def test_reasons_against_the_cutoff_compare_with_training_rows_just_above_it(db):
    loans = synthetic_loans()
    oddsmith.fit(loans, target="bad", reasons={"against": "cutoff", "cutoff": 530}, db=db)
    scores = oddsmith.score(loans, reasons=3, points=True, db=db)
    assert reasons_of(scores) == near_cutoff_reasons(scores, 530)
    assert scores.reason_1[scores.score < 530].notna().all()
    alone = oddsmith.scorer(reasons=3, db=db)(loans.iloc[7])
    assert reasons_of(pd.DataFrame([alone])) == reasons_of(scores)[7:8]

    decided = oddsmith.decide(loans, accept=545, reasons=3, db=db)
    assert reasons_of(decided) == near_cutoff_reasons(scores, 545)
    assert reasons_of(oddsmith.score(loans, reasons=3, against="545", db=db)) == reasons_of(decided)

    oddsmith.recalibrate(bad_rate=0.15, db=db)
    moved = oddsmith.score(loans, reasons=3, points=True, db=db)
    assert (moved.score > scores.score).all()
    assert reasons_of(moved) == near_cutoff_reasons(moved, 530)
    with pytest.raises(OddsmithError, match="Too few training rows scored 900"):
        oddsmith.score(loans, reasons=3, against=900, db=db)


def test_a_baseline_that_cannot_be_had_says_what_to_do(db):
    import_card([BASE, *DEROG], db)
    for against, message in [(540, "reasons: {cutoff: 540}"), ("mean", "average, cutoff, best")]:
        with pytest.raises(OddsmithError, match=message):
            cited(db, [0], "DEROG", against=against)
    with pytest.raises(OddsmithError, match="Add cutoff"):
        import_card([BASE], db, reasons={"against": "cutoff"})


def test_a_bin_has_its_own_wording_and_code(db):
    import_card(SMALL, db, reasons=BIN_CODES | {"against": "best"})
    people = pd.DataFrame(
        [(20, "own", 0), (30, "own", 0), (60, "rent", 5), (60, "own", None), (60, None, None)],
        columns=["age", "home", "debt"],
    )
    scores = oddsmith.score(people, reasons=2, db=db)
    assert reasons_of(scores, "_code") == [["A"], ["A"], ["R", "D"], ["M"], ["M"]]
    assert reasons_of(scores, "_text") == [
        ["Under 26"],
        ["Age"],
        ["Renting", "Debts"],  # the wording for a missing debt is not given to the rest of its bin
        ["No debts stated"],
        ["No address"],  # one code is one reason
    ]


def test_the_fit_says_which_wording_names_no_bin(db):
    codes = {"home": {"bins": {"rent": "Renting", "boat": "Afloat"}}}
    model = oddsmith.fit(synthetic_loans(), target="bad", reasons={"codes": codes}, db=db)
    (note,) = (note for note in model.notes if "wording" in note)
    assert '"boat" is not used' in note
    scores = oddsmith.score(synthetic_loans(), reasons=4, keep="home", db=db)
    is_renting = ["Renting" in row for row in reasons_of(scores, "_text")]
    assert is_renting == (scores.home == "rent").tolist()


def test_json_carries_the_wording_and_the_cutoff(db):
    loans = synthetic_loans()
    reasons = {"against": "cutoff", "cutoff": 530, "codes": {"age": {"bins": {20: "Young"}}}}
    oddsmith.fit(loans, target="bad", reasons=reasons, db=db)
    assert json.loads(oddsmith.export("model.json", db=db))["spec"]["reasons"]["cutoff"] == 530
    oddsmith.import_model("model.json", name="again", db=db)
    scores = oddsmith.score(loans, reasons=2, name="again", db=db)
    assert scores.equals(oddsmith.score(loans, reasons=2, db=db))
    assert "Young" in set(scores.reason_1_text[loans.age == 20])
