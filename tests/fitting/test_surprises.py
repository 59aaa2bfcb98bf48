"""Everyday data that could give a wrong score without a word."""

import numpy as np
import pandas as pd
import pytest

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.fitting.sample.usable import IDENTIFIER
from support import bins_of, synthetic_loans

LOANS = synthetic_loans()


def fit(db, data=LOANS, **spec):
    return oddsmith.fit(data, target="bad", db=db, **spec)


def test_a_row_number_is_no_feature_despite_weights_or_a_repeated_row(db):
    loans = LOANS.sort_values("bad").assign(loan_id=range(3000), obs=range(3000))
    loans = pd.concat([loans, loans[:1]]).assign(w=lambda frame: 5 - 4 * frame.bad)
    reasons = fit(db, loans, weight="w").features.set_index("feature").reason
    assert set(reasons[["loan_id", "obs"]]) == {IDENTIFIER}


def test_scores_line_up_with_a_shuffled_frame(db):
    fit(db)
    shuffled = LOANS.sample(frac=0.5, random_state=0)
    for verb, options in ((oddsmith.score, {}), (oddsmith.decide, {"accept": 550})):
        joined = shuffled.assign(scored_id=verb(shuffled, db=db, **options).loan_id)
        assert joined.scored_id.equals(joined.loan_id)


def test_narrower_or_wider_numbers_score_the_same(db):
    loans = LOANS.assign(usage=LOANS.usage.round(1))
    features = {"usage": {"cuts": [0.1, 0.3, 0.6]}, "decade": {"sql": "age // 10"}}
    fit(db, loans, features=features)
    retyped = loans.astype({"usage": "float32", "age": float})
    assert oddsmith.score(retyped, db=db).equals(oddsmith.score(loans, db=db))


def test_dbt_reads_single_precision_rightly_and_refuses_codes_that_became_numbers(dbt):
    loans = LOANS.assign(
        usage=LOANS.usage.round(1), home=np.where(LOANS.home == "own", "007", "12")
    )
    dbt.load(
        loans=loans, narrow=loans.astype({"usage": "float32"}), bare=loans.astype({"home": int})
    )
    dbt.scorecard(
        "card", "loans", target="bad", features={"usage": {"cuts": [0.3, 0.6]}, "home": "auto"}
    )
    for table in ("loans", "narrow", "bare"):
        sql = f"select {{{{ oddsmith.probability(ref('card')) }}}} as p from {table}"
        dbt.models(**{f"{table}_scores": "{{ config(materialized='table') }}" + sql})
    assert "a code such as 007 does not survive" in dbt.run(ok=False)
    assert dbt.query("from narrow_scores").equals(dbt.query("from loans_scores"))


def test_empty_text_is_missing_in_a_frame_as_in_a_file(db):
    loans = LOANS.replace({"home": {"rent": ""}})
    assert bins_of(fit(db, loans), "home")["rows"]["(missing)"] == (loans.home == "").sum()
    loans.to_csv("loans.csv", index=False)
    assert oddsmith.score("loans.csv", db=db).equals(oddsmith.score(loans, db=db))


def test_counted_rows_are_not_split_at_random(db):
    counts = LOANS.groupby(["home", "bad"]).size().reset_index(name="n")
    with pytest.raises(OddsmithError, match="cannot be split fairly"):
        fit(db, counts, weight="n", split={"test": 0.2})


def test_values_that_training_never_lacked_are_reported(db):
    fit(db, features={"age": "auto", "log_usage": {"sql": "ln(usage)"}})
    with pytest.warns(OddsmithWarning) as caught:
        oddsmith.score(pd.DataFrame({"age": [None, None, 30], "usage": [0.5, 0.5, None]}), db=db)
    assert [str(warning.message).split(",")[0] for warning in caught] == [
        '2 rows have no usable value of "age"',
        '1 row has no usable value of "log_usage"',
    ]


def test_an_open_ended_date_is_in_the_last_bin(db):
    day = "case when age > 70 then date 'infinity' else date '2024-01-01' + age::int end"
    db.register("loans", LOANS)
    rows = f"select bad, {day} as ends from loans"
    card = bins_of(fit(db, rows, method="woe", features={"ends": "auto"}), "ends")
    assert card["rows"].iloc[-2] >= (LOANS.age > 70).sum()
    assert card["rows"]["(missing)"] == 0


@pytest.mark.parametrize(
    ("changes", "spec", "note"),
    [
        ({}, {"features": {"home": {"bins": [["own", "othre"], ["rent"]]}}}, "bins do not list"),
        ({"w": 1e-4}, {"weight": "w"}, "Scale them"),
        ({"part": "train"}, {"split": "part"}, "no test rows"),
    ],
)
def test_a_doubtful_fit_has_a_note(db, changes, spec, note):
    assert note in " ".join(fit(db, LOANS.assign(**changes), **spec).notes)


@pytest.mark.parametrize(("method", "kind"), [("tree", "auto"), ("smooth", "linear")])
def test_a_listed_copy_of_the_outcome_is_a_finding(db, method, kind):
    loans = LOANS.assign(late=LOANS.bad * 3 + LOANS.noise)
    found = fit(db, loans, method=method, features={"late": kind}).findings
    assert "late" in set(found[found.rule == "leak"].feature)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"features": {"age": "linear"}, "binning": {"special": [-999]}}, "would enter as numbers"),
        ({"features": {"r": {"sql": "age * random()"}}}, "differently tomorrow"),
        ({"features": {"code": "category"}}, "Read it as text"),
    ],
)
def test_a_spec_that_cannot_be_honoured_is_refused(db, spec, message):
    with pytest.raises(OddsmithError, match=message):
        fit(db, LOANS.assign(code=2**60 + LOANS.age % 3), **spec)


@pytest.mark.parametrize("values", [LOANS.usage, LOANS.age**2, pd.date_range("2020", periods=3000)])
def test_amounts_or_dates_held_as_text_do_not_become_levels(db, values):
    loans = LOANS.assign(x=values).astype({"x": str})
    loans.loc[0, "x"] = "?"
    with pytest.raises(OddsmithError, match=r'"x" holds (numbers|dates) as text'):
        fit(db, loans, features={"x": "auto"})
    assert fit(db, loans, features={"x": "category"}).fit["rows"] == 3000


@pytest.mark.parametrize("term", [{"sql": "usage % 1"}, {"sql": "age / usage", "ranks": 3}])
def test_a_term_that_another_engine_computes_differently_is_not_exported(db, term):
    fit(db, features={"term": term})
    with pytest.raises(OddsmithError, match="may mean something else"):
        oddsmith.export("card.sql", dialect="sqlite", db=db)


def test_only_a_column_named_as_an_id_is_copied_to_the_scores(db):
    loans = LOANS.assign(applicant="A" + LOANS.loan_id.astype(str)).iloc[:, ::-1]
    fit(db, loans)
    assert list(oddsmith.score(loans, db=db))[:2] == ["loan_id", "probability"]
