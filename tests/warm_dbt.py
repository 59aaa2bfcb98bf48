"""Runs each dbt command in its own process, forked from one in which dbt has already started.

Importing dbt and compiling the macros is most of the cost of a small project. This module lies
outside `support`, which imports oddsmith: a command must find that for itself, as a user's does.
"""

import gc
import hashlib
import marshal
import multiprocessing
import os
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib import import_module
from pathlib import Path
from subprocess import CompletedProcess
from textwrap import dedent
from types import SimpleNamespace
from unittest import mock

PACKAGE = Path(__file__).parents[1]
# dbt generates code for each kind of node when it first meets one.
_PROJECT = {
    "dbt_project.yml": f"""
        name: warm
        profile: warm
        macro-paths: ['{PACKAGE / "macros"}']
        on-run-start: select 1
        flags: {{send_anonymous_usage_stats: false}}
    """,
    "profiles.yml": "warm: {outputs: {default: {type: duckdb}}}",
    "models/one.sql": "select 1 as x from {{ source('main', 'loans') }}",
    "models/one.yml": """
        sources: [{name: main, tables: [{name: loans}]}]
        models: [{name: one, columns: [{name: x, data_tests: [unique]}]}]
    """,
}
_LIBRARIES = [
    *("dbt.task.build", "duckdb", "pandas", "pyarrow.compute", "pyarrow.dataset"),
    *("pyarrow.parquet", "scipy.linalg", "scipy.sparse", "scipy.special", "sqlglot"),
]


def run_dbt(arguments, folder, ok=True):
    """Returns what dbt printed. `ok` says whether the command must succeed or fail."""
    code, output = _run(arguments, folder, os.environ | {"DBT_USE_COLORS": "false"})
    assert (code == 0) == ok, output
    return output


def warm_example():
    """While this is entered, the example project's dbt is forked too, and not started anew."""

    def run(command, env, cwd, **_):
        code, output = _run(command[command.index("dbt.cli.main") + 1 :], cwd, env)
        return CompletedProcess(command, code, output, "")

    return mock.patch("oddsmith.dbt.example.subprocess", SimpleNamespace(run=run))


def _run(arguments, folder, environment):
    return _server().submit(_fork, list(arguments), Path(folder).absolute(), environment).result()


@cache
def _scratch():
    return tempfile.TemporaryDirectory(prefix="oddsmith_dbt_")


@cache
def _server():
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, spawn, _warm_up, (Path(_scratch().name),))


def _warm_up(folder):
    gc.disable()  # in the commands too, which are short
    warnings.simplefilter("ignore")
    from dbt.cli.main import dbtRunner
    from dbt_common.tests import enable_test_caching

    for library in _LIBRARIES:
        import_module(library)
    enable_test_caching()  # keeps each macro's syntax tree, under its text
    _share_compiled_templates(folder)
    (folder / "models").mkdir()
    for name, text in _PROJECT.items():
        (folder / name).write_text(dedent(text))
    options = ["--project-dir", str(folder), "--profiles-dir", str(folder), "--log-level", "none"]
    options += ["--log-level-file", "none"]
    options += ["--no-static-parser"]  # which starts threads that a fork would wait for in vain
    for _ in range(2):  # the second reads what the first saved
        done = dbtRunner().invoke(["parse", *options])
        assert done.success, done.exception


def _share_compiled_templates(folder):
    """Each command leaves its compiled Jinja for the next ones, under the template's text."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment

    compile_anew = MacroFuzzEnvironment.compile

    def compile_once(environment, source):
        key = f"{type(environment).__name__} {source!r}"
        path = folder / hashlib.sha256(key.encode()).hexdigest()
        if not path.exists():
            code = compile_anew(environment, source)
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
                marshal.dump(code, draft)
            Path(draft.name).replace(path)
        return marshal.loads(path.read_bytes())

    MacroFuzzEnvironment.compile = compile_once


def _fork(*command):
    with tempfile.NamedTemporaryFile() as log:
        process = multiprocessing.get_context("fork").Process(target=_main, args=(*command, log))
        process.start()
        process.join()
        return process.exitcode, Path(log.name).read_text(encoding="utf-8")


def _main(arguments, folder, environment, log):
    from dbt.cli.main import cli

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    os.dup2(log.fileno(), 1)
    os.dup2(log.fileno(), 2)
    cli(arguments, prog_name="dbt")
