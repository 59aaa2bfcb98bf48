import duckdb
import numpy as np
import pandas as pd
import pytest

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from support import cli
from support.hand_card import BASE, BIN_CODES, MISSING, SMALL, bins, column, import_card, span

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

PEOPLE = pd.DataFrame(
    [(20, "rent", 5), (60, "own", 0), (30, "rent", 0), (60, "boat", 0), (None, "boat", 0)],
    columns=["age", "home", "debt"],
)


@pytest.fixture(scope="module")
def taiwan(data_file):
    loans = pd.read_csv(data_file("UCI_Credit_Card.csv"))
    with duckdb.connect() as db:
        oddsmith.fit(loans, target="default.payment.next.month", db=db)
        yield loans, db


def test_one_score_has_one_grade(taiwan):
    loans, db = taiwan
    decided = oddsmith.decide(loans, accept=512, db=db)
    probability = 1 / (1 + 50 * 2 ** ((decided.score - 600) / 20))
    limits = [0, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 1]
    assert decided.grade.tolist() == pd.cut(probability, limits, labels=[*"ABCDEFGH"]).tolist()
    graded = oddsmith.calibration(loans, db=db).groupby("grade").rows.sum()
    assert graded.to_dict() == decided.grade.value_counts().to_dict()


def test_a_score_on_a_grades_limit_takes_the_better_grade(db):
    card = [BASE, *bins("x", column("x"), (span(None, 0), -1, 5), (span(0, None) | MISSING, 0, 5))]
    import_card(card, db, scale={"points": 500, "odds": 4})
    rows = pd.DataFrame({"x": [0, 1]})
    assert oddsmith.decide(rows, accept=0, grades={"A": 0.2, "B": 1}, db=db).grade.tolist() == [
        *"BA"
    ]


def test_nobody_is_accepted_without_payments_and_bills(taiwan):
    loans, db = taiwan
    blank = loans.assign(**dict.fromkeys(loans.filter(regex="^(PAY|BILL)"), np.nan))
    with pytest.raises(OddsmithError, match='"PAY_0" is empty'):
        oddsmith.decide(blank, accept=512, db=db)
    decided = oddsmith.decide(blank, accept=512, allow_broken=True, db=db)
    assert decided.decision.eq("refer").tolist() == decided.score.ge(512).tolist()
    assert decided.decision.eq("refer").mean() > 0.8


def test_a_value_that_the_card_never_saw_turns_an_acceptance_into_a_referral(db):
    import_card(SMALL, db)
    decided = oddsmith.decide(PEOPLE, accept=530, db=db)
    assert decided.score.tolist() == [500, 560, 520, 545, 614]
    assert decided.unseen_inputs.tolist() == [0, 0, 0, 1, 2]
    assert decided.decision.tolist() == ["decline", "accept", "decline", "refer", "refer"]


def test_the_table_counts_the_reasons_of_declines(db):
    import_card(SMALL, db)
    decided = oddsmith.decide(PEOPLE.assign(n=2.5), accept=530, reasons=3, keep="n", db=db)
    assert oddsmith.decline_reasons(decided).to_numpy().tolist() == [
        ["age", 2, 1.0, 1],
        ["home", 2, 1.0, 1],
        ["debt", 1, 0.5, 0],
    ]
    assert oddsmith.decline_reasons(decided, weight="n").declines.tolist() == [5, 5, 2.5]
    with pytest.warns(OddsmithWarning, match="1 declines have no reason"):
        oddsmith.decline_reasons(oddsmith.decide(PEOPLE, accept=561, reasons=3, db=db))
    with pytest.raises(OddsmithError, match="have no reasons"):
        oddsmith.decline_reasons(oddsmith.decide(PEOPLE, accept=530, db=db))


@pytest.mark.parametrize("out", ["out.csv", "out.parquet"])
def test_the_command_prints_that_table(out):
    import_card(SMALL, "oddsmith.duckdb", reasons=BIN_CODES)
    PEOPLE.to_csv("people.csv", index=False)
    printed = cli("decide", "people.csv", "--accept", 530, "--reasons", 4, "--out", out)
    assert ["home", "R", "Renting", "2", "1.0000", "1"] in map(str.split, printed.splitlines())
    assert "declines" not in cli(
        "decide", "people.csv", "--accept", 0, "--reasons", 4, "--out", out
    )
