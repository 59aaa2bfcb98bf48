"""Runs the `sh` and `python` examples of the manual, a page at a time, on small synthetic files.

Specs are validated. A block whose first line is a comment naming a file is written there. Put
`<!-- needs: X -->` on the line before a block that needs something absent: it runs only if X is a
Python module that is installed. Nothing that names a server or installs software is ever run, but
the options of every `oddsmith` command are checked.
"""

import importlib.util
import re
import shlex
import shutil
from pathlib import Path

import click
import numpy as np
import pandas as pd
import pytest
import yaml

import oddsmith
from oddsmith.cli import main
from oddsmith.common import defaults
from oddsmith.spec import Spec, load_spec
from support import ROOT, DbtProject, cli, synthetic_loans
from warm_dbt import run_dbt, warm_example

BLOCK = re.compile(r"(?ms)^(?:<!-- needs: ([^\n]*?) -->\n+)?```(\w*)\n(.*?)^```")
FILE_NAME = re.compile(r"(?:#|--|<!--) ([\w/]+\.(?:yml|sql|md))(?: -->)?\n")
SERVER = re.compile(r"(?i)://|spark")
# Installing, the tests themselves, scripts, and the studies, which have tests of their own.
ELSEWHERE = re.compile(r"(pip|uv|git|pytest|source|python|oddsmith study)\b")
CHECKOUT = "/path/to/oddsmith"

PAGES = [
    str(page.relative_to(ROOT))
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    if re.search(r"```(sh|python|yaml)", page.read_text(encoding="utf-8"))
]


@pytest.fixture(scope="module")
def demo_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("demo") / defaults.DEMO_DB
    with warm_example():
        oddsmith.demo(db, rows=5000)
    return db


def write_data():
    rng = np.random.default_rng(0)
    loans = synthetic_loans(1500)
    loans["sex"] = rng.choice(["f", "m"], len(loans))
    months = pd.date_range("2025-01-01", periods=6, freq="MS")
    loans["application_month"] = months.repeat(len(loans) // 6)
    loans[:1250].to_csv("loans.csv", index=False)
    loans[1250:].drop(columns="bad").to_csv("new_loans.csv", index=False)

    own = DbtProject(Path("my_project").absolute())
    shutil.rmtree(own.folder / "dbt_packages")
    own.load(loans=loans)
    own.models(stg_loans="select * from loans")


def commands(block):
    for line in block.replace("\\\n", " ").splitlines():
        for command in line.split(" && "):
            if words := shlex.split(command.removeprefix("uv run "), comments=True):
                yield words


def check_options(words):
    context = click.Context(main)
    if not words[1].startswith("-"):
        command = main.get_command(context, words[1])
        assert command, f"There is no command {words[1]}"
        command.make_parser(context).parse_args([word for word in words[2:] if word != "--help"])


def run(words, monkeypatch):
    program, *arguments = words
    if ELSEWHERE.match(" ".join(words)) or words[:2] == ["oddsmith", "demo"]:
        return  # the demo's database is there already
    if program == "oddsmith":
        cli(*arguments)
    elif program == "cd":
        monkeypatch.chdir(arguments[0])
    elif program == "dbt":
        monkeypatch.setenv("DBT_SEND_ANONYMOUS_USAGE_STATS", "false")
        run_dbt(arguments, ".")
    else:
        pytest.fail(f"Cannot run `{shlex.join(words)}`. Mark its block: <!-- needs: {program} -->")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page, request, monkeypatch):
    text = (ROOT / page).read_text(encoding="utf-8")
    blocks = BLOCK.findall(text)
    write_data()
    if any("hmeq.csv" in code for *_, code in blocks):
        shutil.copy(request.getfixturevalue("data_file")("hmeq.csv"), "hmeq.csv")
    if any(defaults.DEMO_DB in code for *_, code in blocks):
        shutil.copy(request.getfixturevalue("demo_db"), defaults.DEMO_DB)

    names = {}
    for needs, language, code in blocks:
        lines = list(commands(code)) if language == "sh" else []
        for words in lines:
            if words[0] == "oddsmith":
                check_options(words)
        if SERVER.search(code) or (
            needs and not (needs.isidentifier() and importlib.util.find_spec(needs))
        ):
            continue
        if language == "yaml" and (keys := yaml.safe_load(code)).keys() & Spec.model_fields:
            load_spec({"target": "bad"} | keys)
        if language == "python":
            exec(compile(code, page, "exec"), names)
        elif named := FILE_NAME.match(code):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(code.replace(CHECKOUT, str(ROOT)), encoding="utf-8")
        for words in lines:
            run(words, monkeypatch)
