"""The package as users get it: a wheel outside the checkout, and a dbt package from git."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import metadata

import duckdb
import pytest
import yaml
from packaging.specifiers import SpecifierSet
from sklearn.metrics import roc_auc_score

from support import ROOT, synthetic_loans


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_wheel_runs_the_demo_in_an_empty_folder(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    site, folder = tmp_path / "site", tmp_path / "empty"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    # As on a user's machine, where only the build had it.
    (site / "vl_convert.py").write_text("raise ImportError")
    folder.mkdir()
    options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = run(
        sys.executable, "-c", "import oddsmith.common.paths as p; print(p.MACROS)", **options
    )
    assert where.startswith(str(site))

    output = run(sys.executable, "-m", "oddsmith", "demo", "--rows", 20_000, **options)
    assert {path.suffix for path in folder.iterdir()} == {".duckdb", ".html"}
    with duckdb.connect(folder / "oddsmith_demo.duckdb", read_only=True) as db:
        held_out = db.sql("from loan_scores where split = 'test'").df()
    auc = roc_auc_score(held_out.bad, held_out.probability)
    assert auc > 0.74
    assert f"AUC {auc:.4f} held-out" in output


def test_a_project_installs_the_package_from_git_and_scores_its_own_table(dbt, tmp_path):
    origin = tmp_path / "origin"
    shutil.copytree(ROOT / "macros", origin / "macros")
    shutil.copy(ROOT / "dbt_project.yml", origin)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *arguments, cwd=origin)
    shutil.rmtree(dbt.folder / "dbt_packages")
    package = {"git": origin.as_uri(), "revision": "main"}
    dbt.write("packages.yml", yaml.safe_dump({"packages": [package]}))

    loans = synthetic_loans()
    dbt.load(loans=loans)
    dbt.scorecard("card", "loans", target="bad", id="loan_id")
    dbt.models(
        scores="select bad, {{ oddsmith.probability(ref('card')) }} as p from loans",
        performance="{{ oddsmith.performance(ref('scores'), target='bad', prediction='p') }}",
    )
    dbt.run("deps")
    dbt.run()
    scores = dbt.query("from scores")
    expected = roc_auc_score(scores.bad, scores.p)
    assert dbt.query("from performance").auc[0] == pytest.approx(expected, abs=1e-12)
    assert expected > 0.7


def test_the_declared_python_versions_are_those_that_dbt_supports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    every = {f"3.{minor}" for minor in range(8, 30)}

    def named(classifiers):
        return every & {classifier.rpartition(" :: ")[2] for classifier in classifiers}

    core, adapter = (
        named(metadata(name).get_all("Classifier")) for name in ("dbt-core", "dbt-duckdb")
    )
    allowed = set(SpecifierSet(project["requires-python"]).filter(every))
    assert allowed == named(project["classifiers"]) == core & adapter


def test_the_dbt_package_and_the_python_package_have_one_version(engine):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert engine.macros.package_version() == version
    for path in ("dbt_project.yml", "dbt_project/dbt_project.yml"):
        project = yaml.safe_load((ROOT / path).read_text())
        assert project["version"] == version
        assert project["flags"]["send_anonymous_usage_stats"] is False
