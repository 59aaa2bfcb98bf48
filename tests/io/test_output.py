import csv
import stat
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from oddsmith import OddsmithError
from oddsmith.engines import scratch
from oddsmith.io.output import deliver, replacing, write_text

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\r=1", " =1", "'=1", "-1+1", "=a\n=b"]


def export(engine, columns, out="out.csv"):
    return deliver(engine, f"from {engine.register(pa.table(columns))}", out, [])


def test_no_cell_starts_a_formula_and_negative_numbers_stay_numbers(engine):
    count = len(FORMULAS)
    export(engine, {"=name": FORMULAS, "n": [-1.5] * count, "id": ["-5"] * count})
    with Path("out.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["'=name", "n", "id"]
    assert rows == [[f"'{text}", "-1.5", "-5"] for text in FORMULAS]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("=+-@'\" \t\r\n,;.aN1é\xa0", min_size=1, max_size=4), min_size=1))
@example([*FORMULAS, "NA", "'NA", ".", "'t Hooft", "padded ", "007"])
def test_our_own_files_read_back_unchanged(engine, rows_of, texts):
    columns = {"@text": texts, "-n": [-0.1] * len(texts)}
    export(engine, columns)
    assert rows_of("out.csv", {"@text": "text"}) == columns


def test_an_input_is_never_overwritten(engine):
    Path("book").mkdir()
    for name in ("it's.csv", "q.csv", "book/a.parquet"):
        export(engine, {"x": [1]}, name)
    Path("link.csv").symlink_to("it's.csv")
    Path("hard.csv").hardlink_to("it's.csv")
    for given_input, out in (
        ("it's.csv", "./it's.csv"),
        ("it's.csv", "link.csv"),
        (Path("it's.csv"), "hard.csv"),
        ("select * from read_csv('it''s.csv')", "it's.csv"),
        ("select * from q.csv", "q.csv"),
        ("from (from Q2.csv, q.csv)", "q.csv"),
        ("book/*.parquet", "book/a.parquet"),
        ("book", "book/new.parquet"),
    ):
        with pytest.raises(OddsmithError, match="input"):
            deliver(engine, "select 2 as x", out, [given_input])
    assert Path("it's.csv").read_text() == "x\n1\n"


@pytest.mark.parametrize("has_nameless_files", [True, False])
def test_a_file_is_replaced_whole_and_keeps_its_permissions(monkeypatch, has_nameless_files):
    if not has_nameless_files:
        monkeypatch.setattr(scratch, "_nameless", lambda folder: None)
    path = Path("private.txt")
    write_text(path, "old")
    path.chmod(0o600)
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(Path().iterdir())) == ("old", [path])
    write_text(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)
