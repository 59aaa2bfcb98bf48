"""The dbt package holds what users call, the helpers of that, and nothing else."""

import re
import runpy

import pytest

from oddsmith.sql import rendering
from support import ROOT

reference = runpy.run_path(str(ROOT / "scripts" / "reference.py"))
SOURCES = {path: path.read_text("utf-8") for path in (ROOT / "macros").rglob("*.sql")}
DEFINITION = r"(?s){%-? *(macro|test|materialization) (\w+)(.*?){%-? *end\1"
DEFINED = [found for source in SOURCES.values() for found in re.findall(DEFINITION, source)]
MACROS = {name: body for kind, name, body in DEFINED if kind == "macro"}
PRIVATE = {name for name in MACROS if name.startswith("_") or "__" in name}


def test_every_public_macro_and_test_is_described():
    stages = reference["described_macros"]().values()
    described = {macro["name"] for macros in stages for macro in macros}
    tests = {f"test_{name}" for kind, name, _ in DEFINED if kind == "test"}
    assert described == (MACROS.keys() - PRIVATE) | tests


def test_every_helper_is_reached_from_something_public_and_none_is_missing():
    waiting = [body for _, name, body in DEFINED if name not in PRIVATE]
    waiting.append((ROOT / "dbt_project.yml").read_text("utf-8"))
    reached = set()
    while waiting:
        body = waiting.pop()
        called = set(re.findall(r"\boddsmith\.(_\w+|\w+(?=\())", body))
        for name in re.findall(r'dispatch\(\s*"(\w+)"', body):
            called |= {variant for variant in MACROS if variant.endswith(f"__{name}")}
        assert called <= MACROS.keys(), "dbt cannot see the templates of the Python package"
        waiting += [MACROS[name] for name in called - reached]
        reached |= called
    assert not PRIVATE - reached, "Move these to models_py/oddsmith/sql/templates"


def test_helpers_lie_apart_and_are_hidden_from_dbt_docs():
    helpers = [path for path in SOURCES if path.stem.startswith("_") or "__" in path.stem]
    assert {path.parents[1].name for path in helpers} == {"internal", "adapters"}
    is_current = reference["HIDDEN"].read_text("utf-8") == reference["hidden_macros"]()
    assert is_current, "Run: python scripts/reference.py"


def test_the_example_and_the_starter_call_no_helper():
    folders = [ROOT / "dbt_project" / name for name in ("macros", "models", "tests")]
    folders.append(ROOT / "models_py" / "oddsmith" / "dbt" / "starter")
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"oddsmith._" in path.read_bytes()] == []


def test_an_undefined_key_is_an_error():
    macros = rendering.Macros("duckdb", lambda sql: [])
    with pytest.raises(rendering.jinja2.UndefinedError, match="schema"):
        macros.table_name({"database": None, "identifier": "loans"})
