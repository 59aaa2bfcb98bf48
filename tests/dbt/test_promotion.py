"""One project from development to CI to production. Only a commit changes a production score."""

import json
import shutil

import duckdb
import pandas as pd
import pytest
import yaml

import oddsmith
from support import ROOT, synthetic_loans
from support.hand_card import points_by_hand

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

APPLICATIONS = synthetic_loans(300, seed=5).drop(columns="bad")
SCORING = "oddsmith.scores(ref('applications'), approved_card(), keep=['loan_id'], reasons=2)"
APPLICANT = {"loan_id": 1, "income": 20000.0, "age": 30, "usage": 0.5, "home": "rent", "noise": 0.0}


class Team:
    """A project with a schema for each target, and what its people do."""

    def __init__(self, dbt):
        self.dbt, self.macro = dbt, dbt.folder / "macros" / "approved_card.sql"
        self.macro.parent.mkdir()
        schemas = ("dev", "ci", "prod")
        outputs = {
            name: {"type": "duckdb", "path": str(dbt.db), "schema": name} for name in schemas
        }
        dbt.write("profiles.yml", yaml.safe_dump({"book": {"target": "dev", "outputs": outputs}}))
        dbt.scorecard("loan_card", "main.loans", target="bad", id="loan_id")
        dbt.models(applications="{{ config(materialized='table') }} from main.arrivals")

    def approve(self):
        """Export the development card, and write the unit test that a reviewer would ask for."""
        oddsmith.export(self.macro, format="dbt", name="dev.loan_card", db=self.dbt.db)
        card = oddsmith.load("dev.loan_card", db=self.dbt.db).rows("")
        card = [row | {"rule": json.loads(row["rule"])} for row in card]
        unit_test = {
            "name": "a_known_applicant",
            "model": "scores",
            "given": [{"input": "ref('applications')", "rows": [APPLICANT]}],
            "expect": {"rows": [{"score": sum(points_by_hand(card, APPLICANT).values())}]},
        }
        drift = {"oddsmith.max_psi": {"arguments": {"card": "{{ approved_card() }}"}}}
        scores = {"name": "scores", "columns": [{"name": "score", "data_tests": [drift]}]}
        described = {"unit_tests": [unit_test], "models": [scores]}
        self.dbt.write("models/scores.yml", yaml.safe_dump(described))
        self.dbt.models(
            scores=f"{{{{ config(materialized='table') }}}} {{{{ {SCORING} }}}}",
            live_scores=f"{{{{ config(materialized='view') }}}} {{{{ {SCORING} }}}}",
        )
        rows = APPLICATIONS.astype(object).where(APPLICATIONS.notna(), None).to_dict("records")
        return [sum(points_by_hand(card, row).values()) for row in rows]

    def deploy(self, *arguments):
        self.dbt.run(*(arguments or ["build"]), "--target", "prod")
        shutil.copytree(self.dbt.folder / "target", self.dbt.folder / "state", dirs_exist_ok=True)
        return self.scores("prod")

    def scores(self, schema):
        table, view = (
            self.dbt.query(f"from {schema}.{name} order by loan_id")
            for name in ("scores", "live_scores")
        )
        pd.testing.assert_frame_equal(table, view)
        return table

    def upgrade_package(self):
        """The next release of the macros, which reads a later format too."""
        macros = self.dbt.folder / "dbt_packages" / "oddsmith" / "macros"
        macros.unlink()
        shutil.copytree(ROOT / "macros", macros)
        for name, value in (("_package_version", "'9.0.0'"), ("_format_version", 9)):
            (path,) = macros.rglob(f"{name}.sql")
            path.write_text(f"{{% macro {name}() %}} {{{{ return({value}) }}}} {{% endmacro %}}")


def test_production_scores_change_at_the_promotion_and_the_rollback_alone(dbt):
    team = Team(dbt)
    dbt.load(loans=synthetic_loans(1500), arrivals=APPLICATIONS)
    dbt.run("run")
    first = team.approve()
    committed = {path: path.read_bytes() for path in (team.macro, dbt.folder / "models/scores.yml")}

    # Production sees more loans than development did, and so fits another loan_card.
    dbt.load(loans=synthetic_loans(2000, seed=1))
    live = team.deploy()
    assert live.score.tolist() == first
    cards = dbt.query("from dev.loan_card_fit union all by name from prod.loan_card_fit")
    assert cards.card_hash.nunique() == 2
    assert set(live.card_hash) == {cards.card_hash[0]}

    # New data, and then a refit on it, in production itself.
    dbt.load(loans=synthetic_loans(2500, seed=2))
    pd.testing.assert_frame_equal(team.deploy("run"), live)
    pd.testing.assert_frame_equal(team.deploy("run", "--full-refresh"), live)
    assert dbt.query("select version from prod.loan_card_fit").version.tolist() == [2]

    # A pull request with a new card. CI builds what it changes, and takes the rest from production.
    dbt.run("run", "--select", "loan_card", "--full-refresh")
    second = team.approve()
    assert second != first
    in_ci = ["--target", "ci", "--state", "state"]
    dbt.run("run", "--select", "state:modified", "--defer", "--empty", *in_ci)
    assert team.scores("ci").columns.tolist() == live.columns.tolist()
    with duckdb.connect(dbt.db) as connection:
        built = connection.sql("select name from (show all tables) where schema = 'ci'").fetchall()
    assert sorted(built) == [("live_scores",), ("scores",)]
    dbt.run("clone", "--select", "applications", *in_ci)
    assert "a_known_applicant" in dbt.run("build", "--select", "state:modified+", *in_ci)
    assert team.scores("ci").score.tolist() == second
    pd.testing.assert_frame_equal(team.scores("prod"), live)

    # The promotion, and the revert.
    pd.testing.assert_frame_equal(team.deploy("run"), team.scores("ci"))
    for path, content in committed.items():
        path.write_bytes(content)
    pd.testing.assert_frame_equal(team.deploy("run"), live)

    team.upgrade_package()
    pd.testing.assert_frame_equal(team.deploy(), live)

    team.macro.write_text(team.macro.read_text().replace('"points": ', '"points": 1', 1))
    assert "has been edited by hand" in dbt.run("run", "-s", "scores", "-t", "prod", ok=False)
    pd.testing.assert_frame_equal(team.scores("prod"), live)
