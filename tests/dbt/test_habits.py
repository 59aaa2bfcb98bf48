"""A fitted card under dbt's own habits: clone, defer, sample, unit tests and contracts."""

import shutil

import duckdb
import pytest
import yaml

import oddsmith
from support import synthetic_loans

SPEC = {"target": "bad", "id": "loan_id", "method": "woe"}
TABLE = "{{ config(materialized='table') }}"
SCORES = "{{ oddsmith.scores(ref('loans'), ref('card'), keep=['loan_id'], reasons=1) }}"
LOANS = synthetic_loans(1200)


@pytest.fixture
def project(dbt):
    outputs = {
        schema: {"type": "duckdb", "path": str(dbt.db), "schema": schema}
        for schema in ("prod", "cloned", "deferred")
    }
    dbt.write("profiles.yml", yaml.safe_dump({"book": {"target": "prod", "outputs": outputs}}))
    dbt.load(raw=LOANS.head(1000))
    dbt.scorecard("card", "{{ ref('loans') }}", **SPEC)
    dbt.models(loans="select * from main.raw", scores=TABLE + SCORES)
    return dbt


def test_a_clone_and_a_deferred_build_score_with_the_card_of_production(project):
    dbt = project
    dbt.run()
    approved = oddsmith.fit(LOANS.head(1100), SPEC, name="prod.card", db=dbt.db)
    shutil.copytree(dbt.folder / "target", dbt.folder / "state")
    dbt.load(raw=LOANS)

    dbt.run("clone", "--state", "state", "--target", "cloned")
    dbt.run("run", "--select", "scores", "--target", "cloned")
    expected = approved.score(LOANS).score.tolist()
    assert dbt.query("from cloned.scores").score.tolist() == expected
    assert "Copied version 2" in dbt.run("run", "--target", "cloned")

    dbt.scorecard("card", "{{ ref('loans') }}", **SPEC, pin=2)
    modified = ["--select", "state:modified+", "--defer", "--state", "state"]
    dbt.run("run", *modified, "--target", "deferred")
    for schema in ("cloned", "deferred"):
        assert oddsmith.load(f"{schema}.card", db=dbt.db).tables == approved.tables
        assert dbt.query(f"from {schema}.scores").score.tolist() == expected


def test_unit_tests_contracts_samples_and_clashing_names(project):
    dbt = project
    local = oddsmith.fit(LOANS.head(1000), SPEC)
    applicant = LOANS.dropna().iloc[[0]]
    row = yaml.safe_load(applicant.to_json(orient="records"))[0]
    unit = {"name": "one_applicant", "model": "scores"}
    unit["given"] = [{"input": "ref('loans')", "rows": [row]}, {"input": "ref('card')", "rows": []}]
    unit["expect"] = {"rows": [{"score": int(local.score(applicant).score.iloc[0])}]}
    types = dict.fromkeys(local.card, "double") | dict.fromkeys(("feature", "bin", "rule"), "text")
    types |= dict.fromkeys(("rows", "events", "points", "position"), "bigint")
    columns = [{"name": name, "data_type": kind} for name, kind in types.items()]

    def describe(columns):
        card = {"name": "card", "config": {"contract": {"enforced": True}}, "columns": columns}
        dbt.write("models/_models.yml", yaml.safe_dump({"models": [card], "unit_tests": [unit]}))

    describe(columns)
    assert "PASS scores::one_applicant" in dbt.run("build")

    describe(columns[1:])
    output = dbt.run("run", "--full-refresh", "--sample", "3 days", ok=False)
    assert "A run with --sample does not refit it" in output
    assert "enforced contract that failed" in output

    dbt.models(card_metrics=TABLE + "select 1 as mine")
    output = dbt.run("run", "--select", "card_metrics", ok=False)
    assert "each would overwrite the other" in output
    assert "auc" in dbt.query("from prod.card_metrics")


def test_no_view_goes_on_with_old_scores_or_wording_and_no_table_loses_its_points(project):
    dbt = project
    points = "{{ oddsmith.scores(ref('loans'), ref('card'), points=true) }}"
    dbt.models(points="{{ config(materialized='incremental') }}" + points)
    assert "on_schema_change" in dbt.run("run", "--empty", ok=False)

    dbt.models(
        plain=SCORES,
        inner="{{ config(materialized='ephemeral') }}" + SCORES,
        outer_view="select * from {{ ref('inner') }}",
        identified=TABLE + "select {{ oddsmith.card_hash(ref('card')) }} as card_hash",
    )
    dbt.run()
    assert "points_age" in dbt.query("from prod.points")
    card_hash = oddsmith.load("card", db=dbt.db).card_hash
    for model in ("scores", "plain", "outer_view", "identified"):
        assert set(dbt.query(f"from prod.{model}").card_hash) == {card_hash}

    oddsmith.fit(
        LOANS.head(1000), SPEC, reasons={"codes": {"age": "A"}}, name="prod.card", db=dbt.db
    )
    for view in ("plain", "outer_view"):
        with pytest.raises(duckdb.Error, match="has changed since this view was built"):
            dbt.query(f"from prod.{view}")
