import json
import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oddsmith
from oddsmith import OddsmithError
from oddsmith.engines import TableName
from support import cli, counted, synthetic_loans
from support.hand_card import (
    BASE,
    EVERY_KIND,
    MISSING,
    SMALL,
    applicants,
    bins,
    column,
    import_card,
    points_by_hand,
    reasons_of,
    span,
)

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

PEOPLE = pd.DataFrame(
    [(20, "rent", 5), (60, "own", 0), (30, "rent", 0), (60, None, 5), (None, "boat", 0)],
    columns=["age", "home", "debt"],
)


def test_reasons_are_the_points_lost_against_the_best_bin_and_ties_go_by_the_card(db):
    import_card(SMALL, db)
    scores = oddsmith.score(PEOPLE, reasons=4, against="best", db=db)
    assert list(scores) == [
        "probability",
        "score",
        "model_version",
        *(f"reason_{k}" for k in "1234"),
        "unseen_inputs",
        "card_hash",
    ]
    assert scores.score.tolist() == [500, 560, 520, 540, 614]
    assert reasons_of(scores) == [
        ["age", "home", "debt"],  # 30, 20, 10
        [],  # no training row had the missing age, so its 99 points are nobody's target
        ["age", "home"],  # 20 each
        ["home", "debt"],  # 10 each
        ["home"],
    ]


def test_reasons_against_the_average_count_fractions_of_a_point(db):
    import_card(SMALL, db)
    expected = [["age", "home", "debt"], [], ["home", "age"], ["debt"], ["home"]]
    assert reasons_of(oddsmith.score(PEOPLE, reasons=3, db=db)) == expected
    assert reasons_of(oddsmith.score(PEOPLE, reasons=1, against="best", db=db))[2] == ["age"]

    halves = [(span(None, 0), 0, 50), (span(0, None) | MISSING, 4, 50)]
    more = [(span(None, 0), 0, 45), (span(0, None) | MISSING, 4, 55)]
    import_card(
        [BASE, *bins("age", column("age"), *halves), *bins("debt", column("debt"), *more)], db
    )
    scores = oddsmith.score("select 0 as age, 0 as debt", reasons=2, against="average", db=db)
    assert reasons_of(scores) == [["debt", "age"]]  # 2.2 before 2


def test_features_that_share_a_code_add_up_to_one_reason(db):
    codes = {"HOME": {"code": "R7", "text": "It's {{ your }} housing"}, "debt": "R7", "age": 12}
    import_card(SMALL, db, reasons={"codes": codes, "against": "best"})
    scores = oddsmith.score(PEOPLE.assign(age=30), reasons=3, db=db).head(1)
    assert reasons_of(scores) == [["home + debt", "age"]]  # 20 + 10 before 20
    assert reasons_of(scores, "_code") == [["R7", "12"]]
    assert reasons_of(scores, "_text") == [["It's {{ your }} housing", "age"]]


def test_a_fit_names_the_features_that_have_no_code(db):
    model = oddsmith.fit(synthetic_loans(), target="bad", reasons={"codes": {"age": "A"}}, db=db)
    assert any("no reason code" in note and "income" in note for note in model.notes)


def test_every_kind_of_bin_gives_the_points_worked_out_by_hand(db):
    import_card(EVERY_KIND, db)
    rows = applicants()
    scores = oddsmith.score(rows, points=True, reasons=20, against="best", allow_broken=True, db=db)
    expected = pd.DataFrame([points_by_hand(EVERY_KIND, row) for row in rows.to_pylist()])
    assert scores.filter(like="points").to_numpy().tolist() == expected.to_numpy().tolist()
    assert scores.score.tolist() == expected.sum(axis=1).tolist()

    best = [500, 30, 20, 10, 12, 12, 8, 6, 4, -10, 7]  # amount is taken at its typical 1,000
    lost = (best - expected).to_dict("records")
    ranked = [sorted((f for f in row if row[f] > 0), key=lambda f: -row[f]) for row in lost]
    assert reasons_of(scores) == ranked


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=60), st.integers(1, 6))
def test_reasons_equal_a_stable_sort_for_any_card(losses, count):
    import duckdb

    card = [BASE]
    for number, loss in enumerate(losses):
        card += bins(
            f"f{number}", column("x"), (span(None, 0), 0, 1), (span(0, None) | MISSING, loss, 1)
        )
    with duckdb.connect() as db:
        import_card(card, db)
        scores = oddsmith.score("select 0 as x", reasons=count, db=db)
    order = sorted((n for n, loss in enumerate(losses) if loss > 0), key=lambda n: -losses[n])
    assert reasons_of(scores) == [[f"f{number}" for number in order[:count]]]


def test_the_scale_is_stored_and_applied(db):
    frame = counted((None, 10, 30), (1, 90, 20))
    scale = {"points": 1000, "odds": 4.5, "pdo": 100}
    oddsmith.fit(frame, target="bad", method="woe", scale=scale, db=db)
    scores = oddsmith.score("select * from (values (1), (null)) as t (x)", db=db)
    # Odds of 90 to 20 are the anchor; 10 to 30 are log2(13.5) halvings below. Two roundings.
    assert scores.score.tolist() == pytest.approx([1000, 1000 - 100 * math.log2(13.5)], abs=1)


@pytest.mark.parametrize("with_bins", [False, True])
@pytest.mark.parametrize(
    "spec",
    [
        {"method": "woe"},
        {"features": {"*": "auto", "usage": "linear"}},
        {"features": {"age": "linear", "home": "dummies"}, "interactions": [["age", "home"]]},
    ],
)
def test_the_scores_macro_equals_the_expressions_to_the_last_bit(engine, db, spec, with_bins):
    loans = synthetic_loans()
    model = oddsmith.fit(loans, spec, target="bad", id="loan_id", db=db)
    db.register("loans", loans)
    macros, card = engine.macros, TableName("scorecard")
    scores = db.sql(macros.scores("loans", card, points=True, bins=with_bins)).df()
    terms = [macros.probability(card), macros.score(card), macros.points(card, "AGE")]
    apart = db.sql(f"select {', '.join(terms)} from loans").df().to_numpy().tolist()
    assert scores[["probability", "score", "points_age"]].to_numpy().tolist() == apart
    assert (scores.filter(like="points").sum(axis=1) == scores.score).all()
    if with_bins:
        counts = model.card.query("feature == 'home' and rows > 0").set_index("position").rows
        assert scores.bin_home.value_counts().to_dict() == counts.to_dict()


def test_points_on_a_half_are_the_cards_own(db):
    factor = 20 / math.log(2)
    card = [BASE, *bins("x", column("x"), (span(None, None) | MISSING, None, 1))]
    card[1]["effect"] = -2.5 / factor
    model = import_card(card, db)
    assert oddsmith.score("select 1 as x", db=db).score[0] == model.card.points.sum()


def test_the_command_writes_reasons_in_input_order():
    loans = synthetic_loans().sample(frac=1, random_state=0)
    loans.to_csv("loans.csv", index=False)
    cli("fit", "loans.csv", "--target", "bad", "--id", "loan_id")
    cli("score", "loans.csv", "--out", "scores.csv", "--reasons", 2)
    scores = pd.read_csv("scores.csv")
    assert list(scores) == [
        "loan_id",
        "probability",
        "score",
        "model_version",
        "reason_1",
        "reason_2",
        "unseen_inputs",
        "card_hash",
    ]
    assert scores.loan_id.tolist() == loans.loan_id.tolist()
    assert "0 to 20" in cli("score", "loans.csv", "--out", "x.csv", "--reasons", -1, ok=False)


def test_a_card_of_no_features_has_no_reasons(db):
    import_card([BASE], db)
    assert reasons_of(oddsmith.score(PEOPLE, reasons=2, db=db)) == [[]] * 5


@pytest.mark.parametrize("asked", [{"reasons": 2}, {"points": True}])
def test_a_challenger_has_no_reasons_or_points(db, asked):
    oddsmith.fit(synthetic_loans(500), target="bad", method="tree", db=db)
    with pytest.raises(OddsmithError, match="has no bins or points"):
        oddsmith.score(synthetic_loans(5), db=db, **asked)


def test_a_kept_column_cannot_be_mistaken_for_the_score(db):
    import_card(SMALL, db)
    with pytest.raises(OddsmithError, match='"Score" cannot be kept'):
        oddsmith.score(PEOPLE.assign(Score=1), keep=["score"], db=db)


def test_compiled_sql_is_never_reused_for_another_card(db, tmp_path):
    import_card(SMALL, db)
    other = json.loads(json.dumps(SMALL))
    other[0]["points"] = 400
    import_card(other, tmp_path / "other.duckdb")
    for _ in range(2):
        assert oddsmith.score(PEOPLE, db=db).score[0] == 500
        assert oddsmith.score(PEOPLE, db=tmp_path / "other.duckdb").score[0] == 400
    oddsmith.score(PEOPLE, db=db)
    db.execute("update scorecard set points = 0 where position = 0")
    with pytest.raises(OddsmithError, match="has been changed"):
        oddsmith.score(PEOPLE, db=db)
