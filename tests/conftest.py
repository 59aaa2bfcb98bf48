import os
from pathlib import Path

import duckdb
import pytest
from hypothesis import settings
from oddsmith.engines import connect
from support import DbtProject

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
        if not (DATA / name).exists():
            reason = f"{name} is not in {DATA}; set ODDSMITH_DATA to the folder that holds it"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return DATA / name

    return find
