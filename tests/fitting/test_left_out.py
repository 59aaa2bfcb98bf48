"""What does not become a feature, and how one id's rows stay together. All data is synthetic."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oddsmith
from oddsmith import OddsmithError
from oddsmith.common.column_names import protected_attribute
from oddsmith.engines import connect
from oddsmith.fitting.challengers.sample import Sample
from oddsmith.fitting.sample.folds import with_folds
from oddsmith.fitting.sample.training import prepare_training
from oddsmith.fitting.sample.usable import usable_columns
from oddsmith.io import open_source
from oddsmith.spec import load_spec

ROWS = 3000
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=ROWS)
BAD = (RANDOM.random(ROWS) < 1 / (1 + np.exp(1.7 - X))).astype(int)
BOOK = pd.DataFrame({"x": X, "bad": BAD})
DAYS = pd.Series(pd.Timestamp("2020") + pd.to_timedelta(RANDOM.integers(0, 1400, ROWS), "D"))
AMOUNT = RANDOM.lognormal(7, 1, ROWS).round()
SOME = RANDOM.random(ROWS) < 0.7
LOAN = np.arange(ROWS) // 3
PANEL = pd.DataFrame({"x": X, "bad": RANDOM.integers(0, 2, ROWS // 3)[LOAN]})


def training(engine, frame, **spec):
    return prepare_training(engine, open_source(engine, frame), load_spec(spec, target="bad"))


def left_out(engine, frame, **spec):
    return usable_columns(training(engine, frame, **spec)).left_out


UNUSABLE = {
    "an identifier": {
        "loan_id": LOAN,
        "CustomerNumber": LOAN // 10 * 7 + 500,
        "contact": [f"p{n}@example.com" for n in LOAN],
        "cif": LOAN + 10_000,
        "tin": [f"{n % 900 + 100}-{n % 89 + 10}-{n + 1000}" for n in range(ROWS)],
        "account_id": np.where(SOME, LOAN, np.nan),
    },
    "a calendar date": {
        "applied": DAYS,
        "as_text": DAYS.dt.strftime("%d/%m/%Y"),
        "month": DAYS.dt.strftime("%b-%y"),
        "quarter": DAYS.dt.to_period("Q").astype(str),
        "day_number": DAYS.dt.strftime("%Y%m%d").astype(int),
        "period": DAYS.dt.strftime("%Y%m").astype(int),
        "issue_year": DAYS.dt.year,
    },
    "known only after the outcome": {
        "got_back": BAD * SOME * AMOUNT,
        "lost": -BAD * SOME * AMOUNT,
        "agency_fee": np.where(BAD * SOME, AMOUNT, np.nan),
        "stage": np.where(BAD * SOME, "legal", np.where(X > 0, "a", "b")),
        "stage_code": np.where(BAD * SOME, 3, RANDOM.choice([1, 2, 4, 5], ROWS)),
        "worst_arrears": np.where(BAD, 90, 0) + RANDOM.integers(0, 90, ROWS),
        "settled_early": SOME & (BAD == 0),
        "recoveries": BAD * (X > 2) * AMOUNT,
    },
    "a protected attribute": {"SEX": SOME + 1, "MaritalStatus": np.where(SOME, "m", "s")},
    "written by oddsmith": {"probability": X / 9, "split": np.where(SOME, "train", "test")},
}


@pytest.mark.parametrize(
    ("why", "name"), [(why, name) for why, columns in UNUSABLE.items() for name in columns]
)
def test_a_column_stays_out_until_it_is_listed(engine, why, name):
    book = BOOK.assign(**{name: UNUSABLE[why][name]})
    (reason,) = left_out(engine, book).values()
    assert reason.startswith(why)
    assert "list it under features" in reason
    assert left_out(engine, book, features={"*": "auto", name: "category"}) == {}


def test_ordinary_columns_stay(engine):
    book = BOOK.assign(
        rank=X.argsort().argsort(),
        amount=AMOUNT.astype(int),
        age=RANDOM.integers(18, 90, ROWS),
        score=RANDOM.integers(300, 850, ROWS),
        grade=np.where(SOME, "A", "B"),
        branch_id=RANDOM.integers(0, 60, ROWS),
        risk_index=RANDOM.integers(0, 1000, ROWS),
        loan_number=RANDOM.geometric(0.3, ROWS),
        rare_flag=(np.arange(ROWS) < 100) & (BAD == 0),
        prior_charge_offs=RANDOM.poisson(0.2, ROWS),
    )
    assert left_out(engine, book) == {}


@given(st.integers(0, 99), st.floats(0.5, 6), st.floats(-4, 1), st.sampled_from([1, 3, 24]))
def test_a_strong_predictor_is_no_leak(seed, slope, base, rows_a_loan):
    random = np.random.default_rng(seed)
    x = random.normal(size=1000)
    bad = random.random(1000) < 1 / (1 + np.exp(-base - slope * x))
    book = pd.DataFrame({"x": x, "income": (3e4 * np.exp(x / 2)).astype(int), "bad": bad})
    with connect(":memory:", create=True) as engine:
        assert left_out(engine, book.loc[book.index.repeat(rows_a_loan)]) == {}


def test_public_books_lose_only_what_they_should(engine, data_file):
    assert left_out(engine, pd.read_csv(data_file("hmeq.csv"))) == {}
    taiwan = pd.read_csv(data_file("UCI_Credit_Card.csv"))
    taiwan = taiwan.rename(columns={"default.payment.next.month": "bad"})
    assert list(left_out(engine, taiwan)) == ["SEX", "MARRIAGE", "ID"]


def test_protected_names_are_whole_words():
    caught = "Sex CODE_GENDER applicantRace derived_ethnicity isMale religion_cd Nationality "
    caught += "country_of_birth maritalstatus NAME_FAMILY_STATUS married sex2 APPLICANTSEX"
    spared = "essex sussex_branch trace grace_days age terrace embrace racecourse country status"
    assert all(map(protected_attribute, caught.split()))
    assert not any(map(protected_attribute, spared.split()))


@pytest.mark.parametrize("method", ["smooth", "tree"])
def test_no_column_that_oddsmith_writes_becomes_a_feature(db, method):
    book = BOOK.assign(home=np.where(X + SOME > 1, "rent", "own"))
    oddsmith.fit(book, target="bad", db=db)
    scores = oddsmith.score(book, reasons=2, points=True, db=db)
    decisions = oddsmith.decide(book, accept=520, db=db)
    book = book.assign(**{**scores, **decisions})
    features = oddsmith.fit(book, target="bad", method=method, db=db).features
    written = features[features.reason.str.startswith("written by oddsmith", na=False)]
    assert set(written.feature) == {*scores, *decisions}


def test_inferred_rows_are_fitted_with_their_weight(db):
    book = BOOK.assign(rejected=X > 1, bad=BOOK.bad.where(X <= 1))
    oddsmith.fit(book, target="bad", exclude=["rejected"], db=db)
    inferred = oddsmith.infer(book, rejected="rejected", db=db)
    model = oddsmith.fit(inferred, target="bad", db=db)
    assert model.fit["rows"] == pytest.approx(ROWS)
    assert set(model.card.feature) == {"(Intercept)", "x"}
    with pytest.raises(OddsmithError, match="come from reject inference"):
        oddsmith.fit(inferred.assign(w=1), target="bad", weight="w", db=db)


@pytest.mark.parametrize("method", ["smooth", "tree"])
@pytest.mark.parametrize("name", ["loan_id", "k"])
def test_loans_are_not_learned_by_heart(db, method, name):
    book = PANEL.assign(**{name: RANDOM.permutation(ROWS // 3)[LOAN]}, x=X[LOAN])
    model = oddsmith.fit(book, target="bad", method=method, split=0.3, db=db)
    assert name not in set(model.card.feature)
    assert model.fit["test_auc"] == pytest.approx(0.5, abs=0.09)


@pytest.mark.parametrize(
    "spec",
    [
        {},
        {"id": "loan_id"},
        {"id": "customer_id"},
        {"protected": ["customer_id"]},
        {"split": {"time": "day"}},
    ],
)
def test_splits_and_folds_keep_a_customer_whole(engine, spec):
    customer = RANDOM.integers(0, 900, ROWS)
    book = BOOK.assign(loan_id=range(ROWS), customer_id=customer, day=DAYS)
    if "id" not in spec:
        book["customer_id"] = book.customer_id.where(customer > 20)
    made = training(engine, book, **{"split": 0.3} | spec)
    train, test = (engine.arrow(f"from {part}").to_pandas() for part in made.parts.values())
    assert len(train) + len(test) == ROWS
    assert 0.15 < len(test) / ROWS < 0.35
    assert not set(train.customer_id.dropna()) & set(test.customer_id)
    folds = engine.arrow(f"from {with_folds(made, 5, 0, 'fold')}").to_pandas()
    assert folds.groupby("customer_id").fold.nunique().max() == 1
    assert folds.fold.value_counts().min() > len(train) / 6


def test_the_split_macro_keeps_an_id_whole(engine):
    rows = engine.register(BOOK.assign(id=LOAN))
    split = engine.arrow(engine.macros.stratified_split(rows, "bad", "id", 0.3)).to_pandas()
    assert split.groupby("id").split.nunique().max() == 1
    assert (split.split == "test").sum() == pytest.approx(900, abs=3)


def test_a_challenger_validates_on_other_ids():
    sample = Sample(X[:, None], BAD, np.ones(ROWS), 1, RANDOM.permutation(LOAN))
    for rows, held in (*sample.folds(5), sample.hold_out(0.2)):
        assert not set(rows.ids) & set(held.ids)
        assert (len(rows), len(held)) == pytest.approx((2400, 600), abs=6)


def test_there_is_no_guess_between_two_ids(db):
    book = BOOK.assign(national_id=range(7000, 10_000), loan_id=range(ROWS))
    assert oddsmith.fit(book, target="bad", db=db).fit["id"] is None


def test_amounts_padded_with_zeros_do_not_become_levels(engine):
    book = BOOK.assign(amount=[f"{n % 200:05}" for n in range(ROWS)])
    with pytest.raises(OddsmithError, match=r"holds numbers as text.*--type"):
        left_out(engine, book)


def test_absurd_weights_are_refused(db):
    with pytest.raises(OddsmithError, match=r'Weight "w" holds 1e\+300.*under 1e15'):
        oddsmith.fit(BOOK.assign(w=1e300), target="bad", weight="w", db=db)


def test_sampled_rows_are_split_however_heavy(engine):
    book = BOOK[:60].assign(w=np.where(BAD[:60], 1, 50))
    parts = training(engine, book, weight="w", weight_type="sampling", split=0.5).parts
    assert len(engine.arrow(f"from {parts['test']}")) == pytest.approx(30, abs=1)
