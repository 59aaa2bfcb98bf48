"""`oddsmith init`: a dbt project that builds at once, around whatever the user's file holds."""

import datetime
import shutil
import subprocess
import sys
from pathlib import Path

import jinja2
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError
from oddsmith.dbt.starter.filling import literal
from support import ROOT, DbtProject, cli, synthetic_loans

ODD = 'it\'s "{{ 7 * 7 }}" {% raw %} #} \\n: é😀 <<x>>'


class Starter(DbtProject):
    def __init__(self, folder):
        self.folder = Path(folder).resolve()
        self.db = self.folder / "oddsmith.duckdb"


def python(module, *arguments, cwd=None):
    subprocess.run([sys.executable, "-m", module, *map(str, arguments)], cwd=cwd, check=True)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def assert_samples_are_apart(project):
    scores, gains = project.query("from loan_scores"), project.query("from loan_gains")
    measured = project.query("from loan_performance").set_index("sample")
    for sample in ("in-sample", "held-out"):
        rows = scores[scores["sample"] == sample]
        assert roc_auc_score(rows.bad, rows.probability) == pytest.approx(measured.auc[sample])
        assert gains.rows[gains["sample"] == sample].sum() == len(rows) == measured.rows[sample]


def test_the_project_builds_the_card_of_the_command_line_then_scores_a_new_month():
    loans = synthetic_loans().assign(bad=lambda frame: frame.bad == 1, branch="007")
    loans.loc[::2, "branch"] = "7"
    loans["usage"] = (loans.usage * 100).round(1).astype(str) + "%"
    loans.to_csv("loans.csv", index=False)
    assert "cd credit_scoring" in cli("init", "loans.csv", "--target", "BAD", "--exclude", "noise")
    assert {path.name for path in Path().iterdir()} == {"loans.csv", "credit_scoring"}
    project = Starter("credit_scoring")
    assert "WARN=0 ERROR=0 SKIP=0" in project.run("build")

    with pytest.warns(oddsmith.OddsmithWarning):
        model = oddsmith.fit("loans.csv", target="bad", exclude=["noise"], split={"test": 0.2})
    card = project.query("from loan_card order by position")
    assert card[["bin", "points"]].equals(model.card[["bin", "points"]])
    scores = project.query("from loan_scores order by loan_id")
    assert scores.bad.tolist() == loans.bad.tolist()
    assert_samples_are_apart(project)
    drift = project.query("from score_drift").iloc[0]
    held_out = scores[scores["sample"] == "held-out"]
    assert drift.auc == pytest.approx(roc_auc_score(held_out.bad, -held_out.score))

    # Alone in a file, these branches would be read as the number 7.
    month = loans[loans.branch == "7"].drop(columns="bad")
    month.to_csv(project.folder / "month.csv", index=False)
    assert "Version 1 stands" in project.run("build", "--vars", "{new_loans: month.csv}")
    new = project.query("from new_loan_scores")
    assert new.score.tolist() == scores.score[month.index].tolist()
    assert project.query("select rows, outcomes from score_drift").values.tolist() == [[1500, 0]]


def test_after_the_steps_for_production_nothing_is_fitted_and_no_broken_batch_is_scored():
    loans = synthetic_loans(1500)
    loans.to_csv("loans.csv", index=False)
    loans.assign(income=loans.income / 1000).to_csv("broken.csv", index=False)
    project = Starter(oddsmith.init("loans.csv", "bad", id="loan_id"))
    model = oddsmith.fit(loans, target="bad", id="loan_id")
    model.export(project.folder / "macros/approved_card.sql", format="dbt")
    test_card = 'card: "{{ approved_card() }}"'
    for path, old, new in [
        ("production/approved_scores.sql", "{{ config(enabled=false) }}", ""),
        ("staging/raw_new_loans.sql", '"loan_card"', "approved_card()"),
        ("staging/_staging.yml", "card: ref('loan_card')", test_card),
    ]:
        file = project.folder / "models" / path
        file.write_text(file.read_text().replace(old, new))
    assert test_card in (project.folder / "models/production/approved_scores.sql").read_text()

    build = ["build", "--select", "+approved_scores"]
    assert "ERROR=0 SKIP=0" in project.run(*build)
    assert "SKIP=1" in project.run(*build, "--vars", "{new_loans: ../broken.csv}", ok=False)
    assert project.query("from approved_scores").score.tolist() == model.score(loans).score.tolist()
    assert "loan_card" not in project.query("show tables").name.tolist()


def test_odd_names_labels_and_paths_stay_text(monkeypatch):
    home = Path(f"{ODD} [1]")
    home.mkdir()
    monkeypatch.chdir(home)
    loans = synthetic_loans(1500)
    names = {"bad": f"outcome {ODD}", "loan_id": f"key {ODD}", "age": f"age {ODD}"}
    names |= {"income": "score", "usage": "bad", "noise": "loan_id"}
    odd = loans.assign(bad=np.where(loans.bad, f"bad {ODD}", "null'")).rename(columns=names)
    odd.loc[:9, names["bad"]] = None
    odd.to_parquet("part-1.parquet")
    folder = oddsmith.init(
        "part-*.parquet", names["bad"], event=f"bad {ODD}", id=names["loan_id"], dir="../{{ a }}"
    )

    project = Starter(folder)
    assert "WARN=0 ERROR=0 SKIP=0" in project.run("build")
    scores = project.query("from loan_scores order by loan_id")
    assert scores.bad[:10].isna().all()
    assert scores.bad[10:].tolist() == loans.bad[10:].tolist()
    assert scores.loan_id.tolist() == loans.loan_id.tolist()
    assert_samples_are_apart(project)
    assert {names["age"], "score", "bad"} <= set(project.query("from loan_card").feature)
    assert project.query("from new_loan_scores").columns[0] == names["loan_id"]


def test_from_a_wheel_a_workbook_with_no_id_and_no_signal_builds(tmp_path, monkeypatch):
    python("hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), "site", "zip")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    rng = np.random.default_rng(0)
    days = [datetime.date(2024, 1, 1) + datetime.timedelta(int(n)) for n in rng.integers(0, 9, 200)]
    loans = pd.DataFrame({"Opened": days, "Kind": rng.choice(["a", "b"], 200)})
    loans["Status"] = rng.choice([1, 2], 200)
    with pd.ExcelWriter("book.xlsx") as book:
        loans.head(3).to_excel(book, sheet_name="Sample", index=False)
        loans.to_excel(book, sheet_name="2024", index=False)
    options = ["--target", "status", "--event", 2, "--sheet", 2024, "--dir", "."]
    python("oddsmith", "init", "book.xlsx", *options)
    assert Path(".gitignore").exists()
    project = Starter(".")
    assert "ERROR=0 SKIP=0" in project.run("build")
    assert project.query("from loan_scores").bad.sum() == (loans.Status == 2).sum()


@given(st.text(st.characters(codec="utf-8")) | st.text("{}%#'\"\\\n\r <>:"))
def test_any_text_comes_back_from_jinja(text):
    render = lambda source: jinja2.Environment().from_string(source).render()  # noqa: E731
    assert render("{{ " + literal(text) + " }}") == text


@pytest.mark.parametrize(
    "own", ["dbt_project.yml", "oddsmith.duckdb", "models/card/loan_card.sql", "models/scores"]
)
def test_a_file_in_the_way_stops_it_with_nothing_written(own):
    synthetic_loans(300).to_csv("loans.csv", index=False)
    path = Path("mine", own)
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    before = contents(".")
    message = cli("init", "loans.csv", "--target", "bad", "--dir", "mine", ok=False)
    assert own in message
    assert "--dir" in message
    assert contents(".") == before


def test_the_users_own_gitignore_stays():
    synthetic_loans(300).to_csv("loans.csv", index=False)
    Path(".gitignore").write_text("mine")
    assert (oddsmith.init("loans.csv", "bad", dir=".") / "dbt_project.yml").exists()
    assert Path(".gitignore").read_text() == "mine"


@pytest.mark.parametrize(
    ("data", "keys", "message"),
    [
        ("absent.csv", {"target": "bad"}, "is not a file"),
        ("select 1 as bad", {"target": "bad"}, "is not a file"),
        (pd.DataFrame({"bad": [0, 1]}), {"target": "bad"}, "is not a file"),
        ("loans.csv", {"target": "bat"}, 'Did you mean "bad"'),
        ("loans.csv", {"target": "home"}, "exactly two values"),
        ("loans.csv", {"target": "bad", "exclude": "incom"}, 'Did you mean "income"'),
    ],
)
def test_data_that_would_not_build_is_refused_with_nothing_written(data, keys, message):
    synthetic_loans(300).to_csv("loans.csv", index=False)
    with pytest.raises(OddsmithError, match=message):
        oddsmith.init(data, **keys)
    assert [path.name for path in Path().iterdir()] == ["loans.csv"]


def test_a_clone_of_the_project_builds_in_another_place(tmp_path):
    Path("work/data").mkdir(parents=True)
    synthetic_loans(300).to_csv("work/data/loans.csv", index=False)
    oddsmith.init(tmp_path / "work/data/loans.csv", "bad", dir="work/cards")
    for text in filter(None, contents("work/cards").values()):
        assert str(tmp_path).encode() not in text
        assert str(ROOT).encode() not in text
    shutil.rmtree("work/cards/dbt_packages")  # which git ignores
    project = Starter(Path("work").rename("clone") / "cards")
    project.run("deps")
    assert "ERROR=0 SKIP=0" in project.run("build")
    assert len(project.query("from new_loan_scores")) == 300


@pytest.mark.parametrize(
    ("data", "folder", "path"),
    [
        ("a[1]/x.parquet", "project", "../a[1]/x.parquet"),
        ("a[1]", ".", "a[1]"),
        ("a[[]1]/*.parquet", "deep/project", "../../a[[]1]/*.parquet"),
        ("{here}/a[1]/x.parquet", "deep/project", "{here}/a[1]/x.parquet"),
    ],
)
def test_the_data_is_named_from_the_project_unless_it_is_far(data, folder, path, tmp_path):
    Path("a[1]").mkdir()
    synthetic_loans(300).to_parquet("a[1]/x.parquet")
    project = oddsmith.init(data.format(here=tmp_path), "bad", dir=folder)
    staging = (project / "models/staging/raw_loans.sql").read_text()
    assert literal(path.format(here=tmp_path)) in staging
