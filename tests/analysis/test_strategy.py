import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from scipy import stats

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from support import cli, synthetic_loans
from support.lending import run, table

BOOK = pd.DataFrame(
    {
        "score": [600, 600, 550, 550, 500, None],
        "rival": [10, 40, 30, 20, 50, 5],
        "probability": [0.02, 0.04, 0.1, 0.1, 0.5, None],
        "amount": [1000, 500, 2000, 100, 400, 900],
        "bad": [0, 0, 1, None, 1, 0],
        "n": [2, 1, 3, 1, 0, 1],
    }
)
MONEY = {"exposure": "amount", "loss_rate": 0.5, "margin": 0.1}


def test_every_cutoff_by_hand():
    expected = {
        "cutoff": [600, 550, 500],
        "approved": [2, 4, 5],
        "approval_rate": [2 / 6, 4 / 6, 5 / 6],  # the unscored row is never approved
        "outcomes": [2, 3, 4],
        "events": [0, 1, 2],
        "bad_rate": [0, 1 / 3, 2 / 4],  # the row with no outcome is not a good
        "expected_bad_rate": [0.06 / 2, 0.26 / 4, 0.76 / 5],
        "exposure": [1500, 3600, 4000],
        "expected_loss": [10 + 10, 20 + 105, 125 + 100],
        "expected_profit": [98 + 48 - 20, 126 + 189 - 105, 210 + 20 - 100],
        "actual_loss": [0, 1000, 1200],
        "actual_profit": [150, -850, -1050],
    }
    actual = run("cutoff_strategy", BOOK, "bad", **MONEY)
    assert_frame_equal(actual, pd.DataFrame(expected), check_dtype=False, rtol=1e-12)


@pytest.mark.parametrize(
    ("macro", "keywords"),
    [
        ("cutoff_strategy", MONEY),
        ("calibration_tests", {"scale": {"low": 0.05, "high": 1}}),
        ("swap_sets", {"champion": "score", "challenger": "rival", "cutoff": 600}),
    ],
)
def test_weights_are_repeated_rows_and_groups_are_separate(macro, keywords):
    repeated = run(macro, BOOK.loc[BOOK.index.repeat(BOOK.n)], target="bad", **keywords)
    twice = pd.concat([BOOK.assign(risk="a"), BOOK.assign(risk=None)])
    grouped = run(macro, twice, target="bad", weight="n", group_by="risk", **keywords)
    for _, part in grouped.groupby("risk", dropna=False):
        part = part.drop(columns="risk").reset_index(drop=True)
        assert_frame_equal(part, repeated, check_dtype=False)
    assert len(grouped) == 2 * len(repeated)


def test_a_cutoff_on_the_probability():
    table = run("cutoff_strategy", BOOK, score="probability", higher_is="bad")
    assert table.cutoff.tolist() == [0.02, 0.04, 0.1, 0.5]
    assert table.approved.tolist() == [1, 2, 4, 5]
    assert table[["bad_rate", "expected_profit", "actual_loss"]].isna().all().all()


@pytest.mark.parametrize(
    ("goal", "cutoffs"),
    [
        ({"approval_rate": 0.5}, [550]),
        ({"approval_rate": 2 / 6}, [600]),
        ({"approval_rate": 0.9}, []),
        ({"bad_rate": 1 / 3}, [550]),
        ({"bad_rate": 0.3}, [600]),
        ({"expected_bad_rate": 0.2}, [500]),
        ({"approval_rate": 0.5, "bad_rate": 0.3}, []),
        ({}, [550]),
    ],
)
def test_solving_for_a_goal(goal, cutoffs):
    table = run("cutoff_strategy", BOOK, "bad", **MONEY)
    assert run("solve_cutoff", table, **goal).cutoff.tolist() == cutoffs


@pytest.mark.parametrize(
    ("change", "keywords", "message"),
    [
        ({"amount": None}, MONEY, 'exposure "amount" holds a missing value'),
        ({"amount": -1}, MONEY, "holds -1"),
        ({"probability": 600}, {}, "from 0 to 1"),
        ({}, {"loss_rate": 60}, "loss rate must be a number from 0 to 1"),
        ({}, {"margin": float("nan")}, "margin must be"),
    ],
)
def test_amounts_that_make_no_sense_are_refused(change, keywords, message):
    with pytest.raises(OddsmithError, match=message):
        run("cutoff_strategy", BOOK.assign(**change), "bad", **keywords)


def test_grades_and_decisions_on_their_boundaries(engine):
    rows = {"probability": [0, 0.02, 0.020001, 1, None], "score": [560, 559, 540, 539, None]}
    with pytest.raises(OddsmithError, match="grade needs card"):
        engine.macros.grade()
    grade = engine.macros.grade("probability", scale={"it's B": 1, "A": 0.02})
    rows["unseen_inputs"] = [0] * 5
    decision = engine.macros.decision(accept=560, refer=540)
    unseen = engine.query(f"select {decision} d from (select 600 score, 1 unseen_inputs)")
    assert unseen == [{"d": "refer"}]
    found = engine.query(
        f"select {grade} g, {decision} d from {engine.register(pd.DataFrame(rows))}"
    )
    assert [row["g"] for row in found] == ["A", "A", "it's B", "it's B", None]
    assert [row["d"] for row in found] == ["accept", "refer", "refer", "decline", None]
    with pytest.raises(OddsmithError, match="lower score"):
        engine.macros.decision(accept=540, refer=560)


@pytest.mark.parametrize("scale", [{}, {"A": 0.5}, {"A": 1, "B": 1}, {"A": "x", "B": 1}, [1]])
def test_a_master_scale_must_cover_every_probability_once(engine, scale):
    with pytest.raises(OddsmithError, match="master scale"):
        engine.macros.grade("probability", scale=scale)


def test_swap_sets_by_hand():
    # The champion approves rows 0 and 1. The challenger's best two are rows 4 and 1.
    sets = run("swap_sets", BOOK, "score", "rival", 600, target="bad")
    assert sets.swap_set.tolist() == ["both approve", "swap in", "swap out", "both decline"]
    assert sets["rows"].tolist() == [1, 1, 1, 3]
    assert sets.bad_rate.tolist() == [0, 1, 0, 0.5]
    assert set(sets.challenger_cutoff) == {40}
    assert run("swap_sets", BOOK, "score", "rival", 600, 5)["rows"].tolist() == [2, 4, 0, 0]
    assert run("swap_sets", BOOK, "score", "rival", 700)["rows"].tolist() == [0, 0, 0, 6]


@given(st.integers(0, 2**32))
def test_binomial_and_jeffreys_tests_match_scipy(seed):
    rng = np.random.default_rng(seed)
    n = np.round(10 ** rng.uniform(0, 7.5, 40))
    p = 10 ** rng.uniform(-5, -0.001, 40)
    k = rng.binomial(n.astype(int), np.minimum(p * rng.choice([0.5, 1, 1, 1.2, 5], 40), 1))
    cases = pd.DataFrame({"case": range(40), "probability": p})
    rows = pd.concat([cases.assign(bad=1, n=k), cases.assign(bad=0, n=n - k)])
    tests = run("calibration_tests", rows, "bad", weight="n", group_by="case")
    close = {"rel": 1e-6, "abs": 1e-200}
    assert tests.binomial_p.tolist() == pytest.approx(stats.binom.sf(k - 1, n, p), **close)
    assert tests.jeffreys_p.tolist() == pytest.approx(
        stats.beta.cdf(p, k + 0.5, n - k + 0.5), **close
    )


def test_calibration_with_certain_predictions_and_no_outcomes():
    rows = {"case": [1, 2, 3, 4], "probability": [0, 0, 1, 0.3], "bad": [0, 1, 1, None]}
    tests = run("calibration_tests", pd.DataFrame(rows), "bad", group_by="case")
    assert tests.binomial_p.tolist() == pytest.approx([1, 0, 1, np.nan], abs=1e-12, nan_ok=True)
    assert tests.iloc[3][["bad_rate", "predicted_rate", "jeffreys_p"]].isna().all()


@pytest.fixture
def loans():
    loans = synthetic_loans(1500)
    loans.to_csv("loans.csv", index=False)
    oddsmith.fit(loans, target="bad", id="loan_id", method="woe")
    return loans.merge(oddsmith.score(loans))


def test_the_strategy_command(loans):
    money = ["--exposure", "AGE", "--loss-rate", 0.5, "--margin", 0.1]
    profit = loans.age * (0.1 * (1 - loans.probability) - 0.5 * loans.probability)
    best = profit.groupby(loans.score).sum()[::-1].cumsum()
    found = table("strategy", "loans.csv", *money, "--most-profit").iloc[0]
    assert (found.cutoff, found.expected_profit) == pytest.approx((best.idxmax(), best.max()))
    assert 15 < len(cli("strategy", "loans.csv").splitlines()) <= 22

    pending = loans.drop(columns="bad")
    cutoff = oddsmith.strategy(pending, approval_rate=0.7).cutoff[0]
    assert (loans.score >= cutoff).mean() >= 0.7 > (loans.score > cutoff).mean()
    with pytest.raises(OddsmithError, match="no outcome"):
        oddsmith.strategy(pending, bad_rate=0.05)
    with pytest.warns(OddsmithWarning, match="No cutoff"):
        assert oddsmith.strategy(loans, expected_bad_rate=0).empty


def test_the_calibration_and_decide_commands(loans, tmp_path):
    (tmp_path / "grades.yml").write_text("'01': 0.1\nNO: 1")
    # A probability of 0.1 is odds of 9, and 600 points stand for odds of 50.
    grade = np.where(loans.score >= 600 + 20 * np.log2(9 / 50), "01", "NO")
    expected = loans.groupby(grade)[["probability", "bad"]].mean()
    found = table("calibration", "loans.csv", "--grades", "grades.yml")
    assert found.grade.tolist() == ["01", "NO"]
    assert found[["predicted_rate", "bad_rate"]].to_numpy() == pytest.approx(expected.to_numpy())

    bands = ["--accept", 550, "--refer", 530, "--grades", "grades.yml"]
    cli("decide", "loans.csv", *bands, "--out", "decided.parquet")
    decided = pd.read_parquet("decided.parquet")
    decision = np.select([loans.score >= 550, loans.score >= 530], ["accept", "refer"], "decline")
    assert decided.decision.tolist() == decision.tolist()
    assert decided.grade.tolist() == grade.tolist()


def test_the_swap_command(loans):
    oddsmith.fit(loans, target="bad", method="woe", features={"usage": "auto"}, name="new")
    old, new = loans.score >= 540, oddsmith.score(loans, name="new").score >= 535
    cutoffs = ["--cutoff", 540, "--challenger-cutoff", 535]
    found = table("swap", "loans.csv", "--challenger", "new", *cutoffs)
    sets = [old & new, ~old & new, old & ~new, ~old & ~new]
    assert found.events.tolist() == [loans.bad[members].sum() for members in sets]

    oddsmith.fit(loans, target="bad", method="woe", features={"usage": "auto"})
    assert_frame_equal(table("swap", "loans.csv", "--version", 1, *cutoffs), found)


@pytest.mark.parametrize(
    ("old", "new", "flattered"),
    [
        (0.3, None, "new"),
        (None, 0.3, "old"),
        ({"test": 0.3, "seed": 1}, 0.3, "old"),
        (0.3, 0.3, ""),
    ],
)
def test_a_swap_says_if_one_model_has_learned_the_held_out_rows(old, new, flattered):
    loans = synthetic_loans(800)
    oddsmith.fit(loans, target="bad", id="loan_id", split=old, name="old")
    oddsmith.fit(loans, target="bad", id="loan_id", split=new, method="woe", name="new")
    loans.to_csv("loans.csv", index=False)
    printed = cli("swap", "loans.csv", "--name", "old", "--challenger", "new", "--cutoff", 540)
    assert "held-out" in printed
    assert re.findall(r'"(\w+)" was fitted on these rows', printed) == flattered.split()


def test_a_swap_does_not_doubt_a_champion_that_was_fitted_on_earlier_loans():
    loans = synthetic_loans(800)
    oddsmith.fit(synthetic_loans(800, seed=1), target="bad", name="old")
    oddsmith.fit(loans, target="bad", split=0.3, name="new")
    loans.to_csv("loans.csv", index=False)
    printed = cli("swap", "loans.csv", "--name", "old", "--challenger", "new", "--cutoff", 540)
    assert "was fitted on these rows" not in printed
