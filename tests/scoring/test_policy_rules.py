from contextlib import chdir
from pathlib import Path

import duckdb
import pandas as pd
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from support import cli, synthetic_loans
from support.hand_card import CODES, SMALL, import_card
from support.lending import run, table
from support.policy import ACCEPT, POLICY, REFER, applicants

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

PEOPLE = pd.DataFrame(
    [(60, "own", 0, 1), (20, "rent", 5, 1), (60, "own", 0, None), (60, "own", 0, 0)],
    columns=["age", "home", "debt", "defaults"],
)
DEFAULTED = {"name": "defaulted", "decline": "defaults > 0", "code": "01", "text": "A default"}


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    with duckdb.connect() as db:
        with chdir(tmp_path_factory.mktemp("card")):
            import_card(SMALL, db, reasons=CODES)
        yield {"db": db, "accept": ACCEPT}


def test_a_knock_out_comes_first_and_a_good_score_is_not_blamed(card):
    decided = oddsmith.decide(PEOPLE, policy=[DEFAULTED], reasons=2, keep="age", **card)
    plain = oddsmith.decide(PEOPLE, reasons=2, keep="age", **card)
    assert decided.columns.tolist() == [*plain.columns, "decided_by", "rule_code"]
    shown = ["decision", "rule_code", "reason_1_code", "reason_1_text", "reason_2_code"]
    assert decided[shown].fillna("").to_numpy().tolist() == [
        ["decline", "01", "01", "A default", ""],
        ["decline", "01", "01", "A default", plain.reason_1_code[1]],
        ["refer", "", "defaulted (unknown)", "Could not be checked: A default", ""],
        ["accept", "", "", "", ""],
    ]
    assert oddsmith.decline_reasons(decided).iloc[0].tolist()[:4] == [
        "defaulted",
        "01",
        "A default",
        2,
    ]


def test_a_knock_out_that_misses_another_spelling_is_pointed_out(card, recwarn):
    people = PEOPLE.assign(home=["own", "Rent ", "own", "rent"])
    for exact in ("lower(trim(home)) = 'rent'", "home in ('rent', 'Rent ')"):
        oddsmith.decide(people, policy=[{"name": "r", "decline": exact}], **card)
    assert not [own for own in recwarn if "exactly" in str(own.message)]
    with pytest.warns(OddsmithWarning, match='does not match "Rent " in "home"'):
        oddsmith.decide(people, policy=[{"name": "r", "decline": "home = 'rent'"}], **card)


def test_rules_with_one_code_are_one_reason(card):
    twin = DEFAULTED | {"name": "twin", "decline": "defaults = 1"}
    decided = oddsmith.decide(PEOPLE[:1], policy=[DEFAULTED, twin], reasons=2, **card)
    assert (decided.reason_1[0], decided.reason_2.isna()[0]) == ("defaulted", True)


@pytest.mark.parametrize("route", ["frame", "csv"])
@pytest.mark.parametrize("condition", ["defaults > 0", "defaults", "lower(Defaults) = 'x'"])
def test_an_applicant_whose_column_is_wholly_empty_is_referred(card, route, condition):
    rows = PEOPLE[2:3].assign(defaults=None)
    rows.to_csv("one.csv", index=False)
    policy = [DEFAULTED | {"decline": condition}]
    decided = oddsmith.decide(rows if route == "frame" else "one.csv", policy=policy, **card)
    assert decided.decided_by.tolist() == ["defaulted (unknown)"]


@settings(max_examples=8)
@given(st.permutations(POLICY), st.integers(0, 100))
def test_the_order_of_rules_changes_no_decision_and_no_rule_helps_anyone(card, policy, seed):
    rows, options = applicants(40, seed), card | {"refer": REFER, "allow_broken": True}
    decisions = [
        oddsmith.decide(rows, policy=own, **options).decision.map(
            {"accept": 0, "refer": 1, "decline": 2}
        )
        for own in (POLICY, policy, policy[1:])
    ]
    assert decisions[0].equals(decisions[1])
    assert (decisions[2] <= decisions[1]).all()


def test_counts_need_no_score_and_say_who_has_none():
    rows = PEOPLE.assign(score=[600, None, None, 400], n=[1, 2, 4, 8])
    alone = run("policy_counts", rows, [DEFAULTED], weight="n")
    assert alone[["rule", "alone"]].to_numpy().tolist() == [
        ["defaulted", 3],
        ["defaulted (unknown)", 4],
    ]
    counts = run("policy_counts", rows, [DEFAULTED | {"if_unknown": "pass"}], 500, weight="n")
    assert counts.set_index("rule").decides.to_dict() == {
        "defaulted": 3,
        "defaulted (unknown)": 0,
        "cutoff": 8,
        "no score": 4,
    }


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ([], "list of one or more rules"),
        ({"young": "age < 18"}, "list of one or more rules"),
        ([{"decline": "age < 18"}], "Rule 1 of the policy needs a name"),
        ([{"name": "a"}], "either decline or refer"),
        ([{"name": "a", "decline": "true", "refer": "true"}], "either decline or refer"),
        ([DEFAULTED | {"reason": "x"}], 'has the key "reason"'),
        ([DEFAULTED, DEFAULTED], "name that is taken"),
        ([DEFAULTED | {"if_unknown": "decline"}], "add a rule that says so"),
        ([{"name": "a", "decline": "default_s > 0"}], 'Did you mean "defaults"'),
        ([{"name": "a", "decline": "age"}], "not true or false"),
        ([{"name": "a", "decline": "home < 3"}], '"home" holds text'),
        ([{"name": "a", "decline": "age < (select 18)"}], "a subquery"),
        ([{"name": "a", "decline": "true; select 1"}], "one SQL expression"),
    ],
)
def test_a_faulty_policy_is_refused(card, policy, message):
    with pytest.raises(OddsmithError, match=message):
        oddsmith.decide(PEOPLE, policy=policy, **card)


def test_the_commands_read_a_file_of_rules():
    import_card(SMALL, "oddsmith.duckdb")
    PEOPLE.to_csv("people.csv", index=False)
    Path("policy.yml").write_text("policy:\n- name: no\n  decline: defaults > 0\n  code: 01\n")
    options = ("people.csv", "--policy", "policy.yml", "--accept", ACCEPT)
    cli("decide", *options, "--reasons", 1, "--out", "out.parquet")
    assert pd.read_parquet("out.parquet").reason_1_code[0] == "01"
    counts = table("policy-counts", *options)
    assert counts[["rule", "applies_to", "alone"]].to_numpy().tolist() == [
        ["no", 2, 1],
        ["no (unknown)", 1, 1],
        ["cutoff", 1, 0],
    ]
    Path("policy.yml").write_text(
        yaml.safe_dump({"policy": [DEFAULTED]}) + "  name: b\n  decline: age < 1\n"
    )
    assert "Start each rule with a dash" in cli("policy-counts", *options, ok=False)


@pytest.fixture(scope="module")
def fitted():
    loans = synthetic_loans(1200).assign(old=lambda rows: 700 - 100 * rows.usage)
    loans["late"] = loans.bad * (loans.loan_id % 2)
    loans["part"] = loans.loan_id.mod(3).map({0: "test", 1: "train", 2: "train"})
    spec = {"target": "bad", "split": "part", "protected": ["age"]}
    with duckdb.connect() as db:
        for features in (["usage"], ["usage", "income"]):
            oddsmith.fit(loans, spec, features=dict.fromkeys(features, "auto"), db=db)
        yield loans, loans[loans.part == "test"], db


def test_a_rule_may_not_read_the_outcome_and_is_warned_of_protected_columns(fitted):
    loans, _, db = fitted
    with pytest.raises(OddsmithError, match='uses the outcome "bad"'):
        oddsmith.strategy(loans, policy=[{"name": "a", "decline": "bad = 1"}], db=db)
    with pytest.warns(OddsmithWarning, match='"age", which is protected'):
        oddsmith.decide(loans, accept=0, policy=[{"name": "a", "decline": "age < 18"}], db=db)
    with pytest.warns(OddsmithWarning, match='"Gender", which is named for sex'):
        rules = [{"name": "a", "refer": "gender = 'f'"}]
        oddsmith.decide(loans.assign(Gender="f"), accept=0, policy=rules, db=db)


def test_an_incumbent_is_measured_on_the_models_held_out_rows(fitted):
    loans, held_out, db = fitted
    options = {"incumbent": "old", "sample": "held-out", "db": db}
    row = oddsmith.strategy(loans, approval_rate=0.5, **options).iloc[0]
    taken = held_out[held_out.old >= row.cutoff]
    assert (row.approved, row.events) == (len(taken), taken.bad.sum())
    assert row.expected_loss == pytest.approx(oddsmith.score(taken, db=db).probability.sum())
    sets = oddsmith.swap(loans, cutoff=row.cutoff, **options).set_index("swap_set")["rows"]
    assert sets["both approve"] + sets["swap out"] == len(taken)
    assert sets["swap in"] >= sets["swap out"] > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"incumbent": "usage"}, "give --higher-is bad"),
        ({"incumbent": "home"}, "does not hold numbers"),
        ({"target": "bad"}, "Name that with --incumbent"),
        ({"incumbent": "old", "target": "bad", "expected_bad_rate": 0.1}, "no expected figures"),
    ],
)
def test_an_incumbent_that_could_be_misread_is_refused(fitted, options, message):
    with pytest.raises(OddsmithError, match=message):
        oddsmith.strategy(fitted[0], db=fitted[2], **options)


def test_two_versions_are_compared_under_names_of_their_own(fitted):
    loans, held_out, db = fitted
    versions = [oddsmith.load(db=db, version=number) for number in (1, 2)]
    compared = oddsmith.compare(loans, "scorecard", versions=[1, 2], db=db)
    pd.testing.assert_frame_equal(compared, oddsmith.compare(loans, versions, db=db))
    tested = compared[compared.split == "test"].set_index("model").auc
    for model in versions:
        auc = roc_auc_score(held_out.bad, model.score(held_out).probability)
        assert tested[f"scorecard_v{model.version}"] == pytest.approx(auc)


def test_the_early_outcomes_of_training_rows_are_not_measured(fitted):
    loans, held_out, db = fitted
    row = oddsmith.monitor(loans, early="late", db=db).scores.iloc[0]
    assert (row.early_outcomes, row.early_events) == (len(held_out), held_out.late.sum())
