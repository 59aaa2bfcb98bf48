import json
import math
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pandas.testing import assert_frame_equal

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.fitting.fingerprint import data_fingerprint
from oddsmith.io import open_source
from oddsmith.spec import load_spec
from support import cli, counted, synthetic_loans
from support.hand_card import SMALL, import_card

OLD, NEW = counted((None, 10, 30), (1, 90, 20)), counted((None, 20, 20), (1, 100, 10))
ROWS = "select * from (values (null), (1)) as t (x)"


def fit(data, db, **keys):
    return oddsmith.fit(data, **{"target": "bad", "method": "woe"} | keys, db=db)


def scored(db, **options):
    """The version that scores, and its probabilities for a missing x and for x = 1."""
    scores = oddsmith.score(ROWS, db=db, **options)
    return scores.model_version[0], pytest.approx(scores.probability.tolist())


AS_OLD, AS_NEW = [0.75, 2 / 11], [0.5, 1 / 11]


def test_each_fit_is_a_version_that_can_be_listed_scored_and_restored(db):
    first = fit(OLD, db)
    fit(NEW, db)
    assert scored(db) == (2, AS_NEW)
    assert scored(db, version=1) == (1, AS_OLD)
    history = oddsmith.versions(db=db)
    assert history[["version", "is_current", "rows", "events"]].to_numpy().tolist() == [
        [1, False, 150, 50],
        [2, True, 150, 30],
    ]
    assert history.auc[0] == pytest.approx(0.75)
    assert history.data_fingerprint.nunique() == 2
    assert json.loads(history.spec[0]) == {"target": "bad", "method": "woe"}

    assert oddsmith.restore(1, db=db).tables == first.tables
    assert scored(db) == (1, AS_OLD)
    assert fit(NEW, db).fit["version"] == 3
    with pytest.raises(OddsmithError, match="Its versions are: 1, 2, 3"):
        oddsmith.restore(9, db=db)
    with pytest.raises(OddsmithError, match="no version 9"):
        scored(db, version=9)


def test_a_pinned_version_stays_until_it_is_unpinned(db):
    fit(OLD, db)
    oddsmith.pin(db=db)
    with pytest.warns(OddsmithWarning, match="Version 1 is pinned"):
        assert fit(NEW, db).fit["version"] == 2
    with pytest.warns(OddsmithWarning, match="Version 1 is pinned"):
        oddsmith.recalibrate(bad_rate=0.1, db=db)
    assert scored(db) == (1, AS_OLD)
    oddsmith.pin(2, db=db)
    assert scored(db) == (2, AS_NEW)
    oddsmith.unpin(db=db)
    fit(OLD, db)
    assert scored(db) == (4, AS_OLD)


def test_versions_may_have_different_tables(db):
    loans = synthetic_loans(500)
    tree = fit(loans, db, method="tree")
    expected = oddsmith.score(loans, db=db)
    card = fit(loans, db)
    shown = {name for (name,) in db.sql("show tables").fetchall()}
    assert shown == {f"scorecard_{suffix}".strip("_") for suffix in [*card.tables, "versions"]}
    assert oddsmith.restore(1, db=db).tables == tree.tables
    assert_frame_equal(oddsmith.score(loans, db=db), expected)


def test_a_version_number_is_not_reused_after_the_tables_were_dropped(db):
    fit(OLD, db)
    for (name,) in db.sql("show tables").fetchall():
        db.execute(f"drop table {name}")
    assert fit(NEW, db).fit["version"] == 2
    assert scored(db, version=1) == (1, AS_OLD)


def test_versions_are_compared_bin_by_bin():
    import_card(SMALL, "oddsmith.duckdb")
    changed = [row | {"points": 25} if row["points"] == 20 else row for row in SMALL[:-2]]
    import_card(changed, "oddsmith.duckdb", id="loan")
    bins = oddsmith.compare_versions(1, 2).query("change != 'same'").fillna(-1)
    assert bins[["feature", "change", "points_before", "points_after"]].to_numpy().tolist() == [
        ["debt", "removed", 10, -1],
        ["debt", "removed", 0, -1],
        ["home", "changed", 20, 25],
    ]
    report = json.loads(cli("versions", "--compare", 1, 2, "--json"))
    assert report["spec"] == [{"key": "id", "before": "(default)", "after": '"loan"'}]
    assert "changed" in cli("versions", "--compare", 1, 2)
    cli("pin", 1)
    assert "pinned" in cli("versions").splitlines()[1]
    cli("unpin")
    cli("restore", 2)
    assert [row["is_current"] for row in json.loads(cli("versions", "--json"))] == [False, True]


def test_the_fingerprint_sees_every_change_but_not_the_order(engine):
    def fingerprint(frame, **keys):
        return data_fingerprint(
            engine, open_source(engine, frame), load_spec({"target": "bad"} | keys)
        ).value

    loans = synthetic_loans(50)
    assert fingerprint(loans) == fingerprint(loans.sample(frac=1, random_state=0))
    others = [
        loans,
        loans.head(49),
        pd.concat([loans, loans.head(1), loans.head(1)]),
        loans.assign(bad=np.roll(loans.bad, 1)),
        loans.assign(usage=loans.noise, noise=loans.usage),
        loans.assign(usage=np.nextafter(loans.usage, 1)),
        loans.rename(columns={"age": "years"}),
    ]
    assert len(set(map(fingerprint, others))) == len(others)

    keys = {"id": "loan_id", "exclude": ["noise"]}
    assert fingerprint(loans, **keys) == fingerprint(loans.assign(noise=1.0), **keys)
    keys["features"] = {"twice": {"sql": "2 * NOISE"}}
    assert fingerprint(loans, **keys) != fingerprint(loans.assign(noise=1.0), **keys)


def test_the_correction_for_oversampling_gives_the_populations_probabilities(db):
    # With ten times the goods: 30 bad in 130, 20 in 920, and 50 in 1,050 in all.
    population = [30 / 130, 20 / 920]
    first = fit(OLD, db)
    model = oddsmith.recalibrate(bad_rate=50 / 1050, db=db)
    assert scored(db) == (2, population)
    assert model.card.points[0] - first.card.points[0] == pytest.approx(20 * math.log2(10), abs=1)
    assert_frame_equal(model.card[1:], first.card[1:])
    assert model.coefficients.estimate[0] == pytest.approx(math.log(50 / 1000))
    assert oddsmith.versions(db=db).parent_version[1] == 1
    scores = oddsmith.score(OLD, db=db).score.value_counts().to_dict()
    assert model.table("baseline").set_index("points").rows.to_dict() == scores

    oddsmith.recalibrate(bad_rate=1 / 3, db=db)  # from the sample's rate again, not on top
    assert scored(db) == (3, AS_OLD)
    fit(OLD, db, bad_rate=50 / 1050, event_weight=3)
    assert scored(db) == (4, population)


def test_recalibration_on_rows_is_a_regression_with_the_log_odds_as_offset(db):
    fit(synthetic_loans(), db, id="loan_id")
    recent = synthetic_loans(seed=1).query("bad == 1 or loan_id % 3 == 0")
    before = oddsmith.score(recent, db=db).probability.to_numpy()
    offset = np.log(before / (1 - before))
    glm = sm.GLM(recent.bad.to_numpy(), np.ones(len(recent)), sm.families.Binomial(), offset).fit()

    unknown = recent.head(50).assign(bad=None)
    oddsmith.recalibrate(pd.concat([recent, unknown]).astype({"bad": float}), db=db)
    assert oddsmith.score(recent, db=db).probability.tolist() == pytest.approx(glm.fittedvalues)
    oddsmith.recalibrate(recent.drop(columns="bad"), bad_rate=0.02, db=db)
    assert oddsmith.score(recent, db=db).probability.mean() == pytest.approx(0.02)


def test_recalibration_refuses_what_it_cannot_do():
    fit(OLD, "oddsmith.duckdb")
    assert "--bad-rate" in cli("recalibrate", ok=False)
    assert "between 0 and 1" in cli("recalibrate", "--bad-rate", 3, ok=False)
    assert "both good and bad" in cli("recalibrate", "select 1 as x, 0 as bad", ok=False)
    assert "version 2" in cli("recalibrate", "--bad-rate", 0.03)


def test_a_card_edited_in_place_scores_only_once_it_is_a_version(db):
    fit(OLD, db)
    before = oddsmith.score(ROWS, db=db).score
    db.execute("update scorecard set points = points + 20 where position = 0")
    with pytest.raises(OddsmithError, match="changed since it was stored as version 1"):
        scored(db)
    oddsmith.import_model(edited=True, db=db)
    assert (oddsmith.score(ROWS, db=db).score == before + 20).all()
    assert scored(db, version=1) == (1, AS_OLD)

    db.execute("update scorecard set rule = '{' where position = 1")
    with pytest.raises(OddsmithError, match="Row 2 of the card"):
        oddsmith.import_model(edited=True, db=db)
    oddsmith.restore(1, db=db)
    assert scored(db) == (1, AS_OLD)


def test_a_newer_format_is_neither_read_nor_replaced(db):
    fit(OLD, db)
    db.execute("update scorecard_fit set format_version = 99")
    verbs = [scored, lambda db: fit(NEW, db), lambda db: oddsmith.restore(1, db=db)]
    for verb in [*verbs, oddsmith.load, oddsmith.export, oddsmith.versions]:
        with pytest.raises(OddsmithError, match=r"format 99.*Upgrade oddsmith"):
            verb(db=db)


@pytest.mark.parametrize("table", ["scorecard", "scorecard_metrics", "scorecard_versions"])
def test_a_table_of_the_users_is_never_replaced(db, table):
    db.execute(f"create table {table} as select 1 as mine")
    with pytest.raises(OddsmithError, match="not part of an oddsmith model"):
        fit(OLD, db)
    assert db.sql("show tables").fetchall() == [(table,)]


def test_a_name_reaches_a_model_in_another_schema(db):
    db.execute("create schema risk; create schema trial; use risk")
    fit(OLD, db)
    db.execute("use main")
    assert scored(db) == (1, AS_OLD)
    fit(NEW, db, name="risk.scorecard")
    assert scored(db) == (2, AS_NEW)
    oddsmith.restore(1, db=db)

    db.execute("use trial")
    fit(NEW, db)
    db.execute("use main")
    with pytest.raises(OddsmithError, match="schemas risk, trial"):
        scored(db)
    assert scored(db, name="risk.scorecard") == (1, AS_OLD)


@pytest.mark.parametrize("name", ['my "card".v1', "{{ x }}", "select", "Kärt 車"])
def test_any_name_can_have_versions(db, name):
    fit(OLD, db, name=name)
    fit(NEW, db, name=name)
    oddsmith.restore(1, name=name, db=db)
    assert scored(db, name=name) == (1, AS_OLD)


def test_a_failed_refit_changes_nothing(db):
    model, history = fit(OLD, db), oddsmith.versions(db=db)
    with pytest.raises(OddsmithError, match="two values"):
        fit(NEW.assign(bad=0), db)
    assert oddsmith.load(db=db).tables == model.tables
    assert_frame_equal(oddsmith.versions(db=db), history)


def test_without_a_transaction_a_score_is_still_the_old_or_the_new_or_refused(monkeypatch):
    write, outcomes = DuckDBEngine.write, []

    def table_by_table(engine, tables, drop=()):
        for name, table in tables.items():
            write(engine, {name: table})
            try:
                outcomes.append(scored(engine.connection))
            except OddsmithError:
                outcomes.append(None)
                assert scored(engine.connection, version=2) == (2, AS_NEW)

    with duckdb.connect() as db:
        fit(OLD, db)
        monkeypatch.setattr(DuckDBEngine, "write", table_by_table)
        fit(NEW, db)
    assert all(outcome in [None, (1, AS_OLD)] for outcome in outcomes[:-1])
    assert outcomes[-1] == (2, AS_NEW)


def test_a_fit_killed_at_any_write_leaves_the_old_or_the_new_model():
    whole = {1: fit(OLD, "start.duckdb").tables}
    NEW.to_parquet("new.parquet")
    script = Path(__file__).with_name("killed_fit.py")
    subprocess.run([sys.executable, script], check=True, timeout=300)
    *killed, finished = sorted(Path().glob("killed_*.duckdb"))
    whole[2] = oddsmith.load(db=finished).tables

    survivors = []
    for path in killed:
        with duckdb.connect(path) as db:
            model = oddsmith.load(db=db)
            survivors.append(model.fit["version"])
            assert model.tables == whole[survivors[-1]]
            assert len(oddsmith.versions(db=db)) == survivors[-1]
    assert len(killed) > 10
    assert survivors == sorted(survivors)
    assert set(survivors) == {1, 2}
    for path, version in list(zip(killed, survivors, strict=True))[::4]:
        assert fit(NEW, path).fit["version"] == version + 1
