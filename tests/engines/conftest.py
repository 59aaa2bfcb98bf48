"""One body of tests for every engine.

An engine joins with a file `on_<name>.py` here, whose context manager `database(request)` yields a
`db` for the whole session. Tests share that database, so each names its own models and tables.
"""

import runpy
from pathlib import Path

import pytest
from oddsmith.engines import connect

FILES = {path.stem.removeprefix("on_"): path for path in Path(__file__).parent.glob("on_*.py")}


@pytest.fixture(scope="session", params=sorted(FILES))
def dialect(request):
    return request.param


@pytest.fixture(scope="session")
def db(dialect, request):
    with runpy.run_path(str(FILES[dialect]))["database"](request) as database:
        yield database


@pytest.fixture
def engine(db):
    with connect(db) as opened:
        yield opened
