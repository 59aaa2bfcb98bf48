"""One body of tests for every engine.

An engine joins with a file `on_<name>.py` here, whose context manager `database(request)` yields a
`db` for the whole session. Tests share that database, so each names its own models and tables.
"""

import runpy
from pathlib import Path

import duckdb
import pytest

import oddsmith
from oddsmith.engines import connect
from support.engines import awkward_book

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


@pytest.fixture(scope="session")
def reference():
    """The DuckDB that every other engine must agree with."""
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture(scope="session")
def book():
    return awkward_book()


@pytest.fixture(scope="session")
def same(db, reference):
    """Calls a verb on the engine and on DuckDB, and returns both results."""

    def call(verb, *arguments, **options):
        return tuple(verb(*arguments, db=one, **options) for one in (db, reference))

    return call


@pytest.fixture(scope="session")
def cards(db, reference, dialect, book):
    """One model, as fitted on the engine and on DuckDB."""
    spec = {"target": "bad", "id": "loan_id", "exclude": ["n"], "split": {"test": 0.3}}
    spec["features"] = {"*": "auto", "opened": "auto"}
    return [oddsmith.fit(book, spec, name=f"card_{dialect}", db=one) for one in (db, reference)]


def pytest_collection_modifyitems(items):
    """DuckDB is not compared with itself: a test that uses `same` runs on the other engines."""
    items[:] = [
        item
        for item in items
        if not (
            item.path.parent == Path(__file__).parent
            and "same" in item.fixturenames
            and item.callspec.params["dialect"] == "duckdb"
        )
    ]
