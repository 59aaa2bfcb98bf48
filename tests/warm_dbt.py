"""Runs each dbt command in its own process, forked from one in which dbt has already started.

Importing dbt and parsing the macros is most of the cost of a small project. This module lies
outside `support`, which imports oddsmith: a command must find that for itself, as a user's does.
"""

import gc
import multiprocessing
import os
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_PROJECT = f"""
name: empty
profile: empty
macro-paths: ['{PACKAGE / "macros"}']
flags: {{send_anonymous_usage_stats: false}}
"""


def run_dbt(arguments, folder, ok=True):
    """Returns what dbt printed. `ok` says whether the command must succeed or fail."""
    environment = os.environ | {"DBT_USE_COLORS": "false"}
    code, output = (
        _server().submit(_fork, list(arguments), Path(folder).absolute(), environment).result()
    )
    assert (code == 0) == ok, output
    return output


@cache
def _server():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_warm_up)


def _warm_up():
    warnings.simplefilter("ignore")
    import dbt.task.build  # noqa: F401
    import pandas  # noqa: F401
    from dbt.cli.main import dbtRunner
    from dbt_common.tests import enable_test_caching

    enable_test_caching()  # keeps each macro's syntax tree, under its text
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dbt_project.yml").write_text(_PROJECT)
        Path(folder, "profiles.yml").write_text("empty: {outputs: {default: {type: duckdb}}}")
        options = ["--project-dir", folder, "--profiles-dir", folder, "--log-level", "none"]
        done = dbtRunner().invoke(["parse", *options, "--log-level-file", "none"])
    assert done.success, done.exception
    gc.freeze()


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
