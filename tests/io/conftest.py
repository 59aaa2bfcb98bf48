import os
from pathlib import Path

import pytest

from oddsmith.io import open_source


@pytest.fixture
def rows_of(engine):
    """Open data, and give its columns as lists."""

    def read(data, types=None, id=None, **options):
        source = open_source(engine, data, types, options, id=id)
        return engine.arrow(engine.macros.select_all(source.relation)).to_pydict()

    return read


@pytest.fixture
def read(rows_of):
    """Save text or bytes as a file, and read it."""

    def save_and_read(content, name="data.csv", **options):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return rows_of(name, **options)

    return save_and_read


@pytest.fixture
def temporary_folder(tmp_path):
    """An empty folder, and the environment that makes it a process's place for temporary files."""
    (tmp_path / "tmp").mkdir()
    return tmp_path / "tmp", os.environ | {"TMPDIR": str(tmp_path / "tmp")}
