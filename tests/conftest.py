import gc
import os
import shutil
from pathlib import Path

import duckdb
import pytest
from hypothesis import settings

from oddsmith.engines import connect
from support import DbtProject
from support.postgres_server import require, running_postgres

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def db():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def engine(db):
    with connect(db) as opened:
        yield opened


@pytest.fixture
def dbt(tmp_path):
    return DbtProject(tmp_path / "project")


DATA = Path(os.environ.get("ODDSMITH_DATA", Path(__file__).parents[1] / "data")).resolve()


@pytest.fixture(scope="session")
def data_file():
    """The path of a public data set, which is not part of this repository."""

    def find(name):
        reason = f"{name} is not in {DATA}; set ODDSMITH_DATA to the folder that holds it"
        require((DATA / name).exists(), reason)
        return DATA / name

    return find


@pytest.fixture(scope="session")
def postgres_url():
    """A real PostgreSQL server, shared by the session."""
    with running_postgres() as url:
        yield url


@pytest.fixture(scope="session")
def java():
    require(shutil.which("java"), "Java is not installed")


# These start first, so that no worker is left alone with one at the end.
LONGEST = [
    "spark",
    "test_examples",
    "test_studies",
    "test_warehouses",
    "test_installation",
    "test_init",
    "test_promotion",
    "test_habits",
    "test_dbt",
    "test_publish",
]


def group_of(item):
    return "spark" if "spark" in item.nodeid else item.path.stem


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Keep a file's tests on one worker, and all of Spark's, so that fixtures are built once."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    yield
    places = {group: place for place, group in enumerate(LONGEST)}
    items.sort(key=lambda item: "executors" in item.fixturenames)  # they end the shared Spark
    items.sort(key=lambda item: places.get(group_of(item), len(places)))


def pytest_collection_finish():
    """The libraries' objects live to the end, so the collector need not keep walking them."""
    gc.freeze()
    gc.set_threshold(20_000)
