import duckdb
import oddsmith
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.metrics import roc_auc_score
from support import cli, synthetic_loans

TABLE = "{{ config(materialized='table') }}"
SCORES = "{{ oddsmith.scores('loans', ref('card'), keep=['loan_id']) }}"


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
    output = dbt.run("run", "--select", "card", ok=False)
    assert "Say which one means bad" in output
    assert "Traceback" not in output
    assert_frame_equal(dbt.query("from card"), before[0])
    assert_frame_equal(dbt.query("from scores"), before[1])

    dbt.load(loans=synthetic_loans(seed=1))
    dbt.run("run", "--select", "card")
    with pytest.raises(duckdb.Error, match="has changed since this view was built"):
        dbt.query("from scores")


def test_a_dry_run_builds_everything_but_its_empty_card_scores_nothing(dbt):
    dbt.load(raw=synthetic_loans())
    dbt.scorecard("card", "{{ ref('loans') }}", target="bad")
    dbt.models(
        loans="select * from raw",
        scores=TABLE + SCORES.replace("'loans'", "ref('loans')"),
        performance="{{ oddsmith.performance(ref('scores'), 'loan_id', 'probability') }}",
    )
    dbt.run("run", "--empty")
    assert "no fitted model" in dbt.run("run", "--select", "scores", ok=False)

    dbt.run("run", "--select", "card")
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
