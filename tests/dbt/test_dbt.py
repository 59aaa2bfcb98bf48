import duckdb
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.metrics import roc_auc_score

import oddsmith
from support import cli, synthetic_loans

TABLE = "{{ config(materialized='table') }}"
SCORES = "{{ oddsmith.scores('loans', ref('card'), keep=['loan_id']) }}"
DECISIONS = """{{ config(materialized='incremental', full_refresh=false) }}
{{ oddsmith.scores(oddsmith.unscored_rows('loans', 'loan_id'), ref('card'), 'loan_id', reasons=2) }}
"""


def test_dbt_the_command_line_and_python_give_identical_cards_and_scores(dbt):
    loans = synthetic_loans()
    loans.to_csv("loans.csv", index=False)
    dbt.load(loans=loans)
    for method in ("woe", "smooth"):
        dbt.scorecard(
            method, "loans", target="bad", id="loan_id", method=method, split={"test": 0.3}
        )
        dbt.models(**{f"{method}_scores": TABLE + SCORES.replace("'card'", f"'{method}'")})
    dbt.run()

    for method in ("woe", "smooth"):
        named = ["--name", method, "--db", "cli.duckdb"]
        cli(
            "fit",
            "loans.csv",
            "--target",
            "bad",
            "--id",
            "loan_id",
            "--test",
            0.3,
            "--method",
            method,
            *named,
        )
        cli("score", "loans.csv", "--out", "scores.parquet", *named)
        spec = {"target": "bad", "id": "loan_id", "method": method, "split": {"test": 0.3}}
        model = oddsmith.fit(loans, spec, name=method)

        for db in (dbt.db, "cli.duckdb"):
            assert_frame_equal(oddsmith.load(method, db=db).card, model.card, check_exact=True)
        scores = oddsmith.score(loans, name=method)
        assert_frame_equal(pd.read_parquet("scores.parquet"), scores, check_exact=True)
        assert_frame_equal(dbt.query(f"from {method}_scores"), scores, check_exact=True)


def test_a_failed_refit_keeps_the_model_and_a_stale_view_refuses_to_score(dbt):
    dbt.load(loans=synthetic_loans())
    dbt.scorecard("card", "loans", target="bad")
    dbt.models(scores=SCORES)
    dbt.run()
    before = dbt.query("from card"), dbt.query("from scores")

    dbt.load(loans=synthetic_loans().assign(bad=lambda loans: loans.bad + 1))
    output = dbt.run("run", "--full-refresh", "--select", "card", ok=False)
    assert "Say which one means bad" in output
    assert "Traceback" not in output
    assert_frame_equal(dbt.query("from card"), before[0])
    assert_frame_equal(dbt.query("from scores"), before[1])

    dbt.load(loans=synthetic_loans(seed=1))
    dbt.run("run", "--full-refresh", "--select", "card")
    with pytest.raises(duckdb.Error, match="has changed since this view was built"):
        dbt.query("from scores")


def test_a_dry_run_builds_everything_but_its_empty_card_scores_nothing(dbt):
    dbt.load(raw=synthetic_loans())
    dbt.scorecard("card", "{{ ref('loans') }}", target="bad", reasons={"codes": {"age": "A"}})
    dbt.models(
        decisions=DECISIONS.replace("'loans'", "ref('loans')"),
        loans="select * from raw",
        scores=TABLE + SCORES.replace("'loans'", "ref('loans')"),
        performance="{{ oddsmith.performance(ref('scores'), 'loan_id', 'probability') }}",
    )
    dbt.run("run", "--empty")
    assert "no fitted model" in dbt.run("run", "--select", "scores", ok=False)

    dbt.run("run", "--select", "+decisions")
    assert "A" in set(dbt.query("from decisions").reason_1_code)
    card = dbt.query("from card")
    dbt.run("run", "--empty")
    assert len(card) > 10
    assert_frame_equal(dbt.query("from card"), card)


def test_hmeq_through_dbt(dbt, data_file):
    dbt.models(
        loans=f"{TABLE} select row_number() over () as id, * from '{data_file('hmeq.csv')}'",
        split=TABLE + "{{ oddsmith.stratified_split(ref('loans'), 'BAD', 'id') }}",
        scores=TABLE
        + "select split, BAD, {{ oddsmith.probability(ref('card')) }} as p from {{ ref('split') }}",
        performance="{{ oddsmith.performance(ref('scores'), 'BAD', 'p', group_by='split') }}",
    )
    dbt.scorecard("card", "{{ ref('split') }}", target="BAD", id="id", split="split")
    dbt.run()
    held_out = dbt.query("from scores where split = 'test'")
    auc = dbt.query("select auc from performance where split = 'test'").auc[0]
    assert auc == pytest.approx(roc_auc_score(held_out.BAD, held_out.p), abs=1e-12)
    assert auc == pytest.approx(dbt.query("from card_fit").test_auc[0], abs=1e-12)
    assert auc >= 0.88


def test_dbt_refits_only_on_a_change_and_never_rewrites_history(dbt):
    loans, spec = synthetic_loans(1500), {"target": "bad", "id": "loan_id", "method": "woe"}
    first = loans.head(1000)
    names = [
        "card",
        "steady",
        "respecified",
        "rebinned",
        "held",
        "restored",
        "was_view",
        "was_table",
    ]

    def current():
        return {name: dbt.query(f"select version from {name}_fit").version[0] for name in names}

    def bins(cut):
        ranges = f"(values (null, '{cut}'), ('{cut}', null)) as t (lower, upper)"
        return f"{TABLE} select 'age' as feature, 'range' as kind, * from {ranges}"

    dbt.load(loans=first, fixed=first)
    with duckdb.connect(dbt.db) as db:
        db.execute("create view was_view as select 1; create table was_table as select 1")
    for name in names:
        dbt.scorecard(name, "fixed", **spec)
    dbt.scorecard("card", "loans", **spec, refit_on_new_data=True)
    dbt.scorecard("held", "loans", **spec, pin=True)
    dbt.scorecard("rebinned", "fixed -- {{ ref('bins') }}", **spec, bins="bins")
    elsewhere = f"{{{{ config(materialized='scorecard', schema='risk', meta={spec!r}) }}}}"
    dbt.models(decisions=DECISIONS, bins=bins(30), elsewhere=f"{elsewhere} select * from fixed")
    dbt.run()
    decided = dbt.query("from decisions")
    assert_frame_equal(decided, oddsmith.score(first, reasons=2, name="elsewhere", db=dbt.db))

    dbt.load(loans=loans, fixed=first.sample(frac=1, random_state=0))
    dbt.scorecard("respecified", "fixed", **spec, exclude=["age"])
    dbt.models(bins=bins(40))
    oddsmith.recalibrate(bad_rate=0.01, name="restored", db=dbt.db)
    with duckdb.connect(dbt.db) as db:
        db.execute("drop table was_table")
    assert "Version 1 stands" in dbt.run()
    expected = dict.fromkeys(names, 1) | dict.fromkeys(
        ["card", "respecified", "rebinned", "restored"], 2
    )
    assert current() == expected
    assert_frame_equal(dbt.query("from was_table"), dbt.query("from steady"))
    decisions = dbt.query("from decisions order by loan_id")
    assert_frame_equal(decisions.head(1000), decided)
    assert decisions.model_version.tolist() == [1] * 1000 + [2] * 500

    dbt.scorecard("respecified", "fixed", **spec, pin=1)
    dbt.run("run", "--full-refresh", "--select", "card", "held", "respecified", "decisions")
    assert current() == expected | {"card": 3, "respecified": 1}
    assert dbt.query("from card_versions").version.tolist() == [1, 2, 3]
    assert dbt.query("from held_versions").is_current.tolist() == [True, False]
    assert_frame_equal(dbt.query("from decisions order by loan_id"), decisions)

    dbt.scorecard("held", "loans", **spec)
    dbt.models(
        as_first=TABLE
        + "{{ oddsmith.scores('loans', oddsmith.read_model(ref('held'), 1), reasons=1) }}",
        changes=TABLE + "{{ oddsmith.compare_versions(ref('held'), 1, 2) }}",
        by_age="select {{ oddsmith.points(ref('held'), 'age') }} as points from loans",
    )
    dbt.run("run", "--select", "held+")
    assert dbt.query("from held_versions").is_current.tolist() == [False, True]
    assert dbt.query("from as_first").score.head(1000).tolist() == decided.score.tolist()
    by_age = oddsmith.score(loans, points=True, name="held", db=dbt.db).points_age
    assert dbt.query("from by_age").points.tolist() == by_age.tolist()
    assert (dbt.query("from changes").change != "same").any()
