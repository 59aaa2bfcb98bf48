"""SAS data sets and transport files."""

import struct
from datetime import date, datetime
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.io.files import sas
from support import counted


def test_sas_in_several_blocks(rows_of, monkeypatch):
    monkeypatch.setattr(sas, "BLOCK_CELLS", 10)
    columns = {
        "id": [1, 2, 3],
        "ratio": [0.1 + 0.2, None, 1.234],
        "branch": ["007", "7", None],
        "opened": [date(2024, 2, 1), None, date(1999, 12, 31)],
        "zone": ["1", "2", "3"],
    }
    pyreadstat.write_xport(pd.DataFrame(columns), "loans.xpt")
    assert rows_of("loans.xpt") == columns


@pytest.mark.parametrize("deleted", [[], [0], [2, 3], [1, 4, 5, 6, 9]])
def test_deleted_rows_are_left_out_and_no_other_is(rows_of, monkeypatch, deleted):
    monkeypatch.setattr(sas, "BLOCK_CELLS", 4)
    frame = pd.DataFrame({"id": range(10), "note": "a" * 40})
    pyreadstat.write_sas7bdat(frame, "loans.sas7bdat", row_compress=True)
    content = bytearray(Path("loans.sas7bdat").read_bytes())
    # A page lists its parts in 24 bytes each. SAS marks a compressed row 4, and a deleted one 5.
    page = struct.unpack_from("<i", content, 200)[0]
    pointers = [page + 40 + 24 * n for n in range(struct.unpack_from("<h", content, page + 36)[0])]
    rows = [at for at in pointers if content[at + 16] == 4]
    assert len(rows) == 10
    for row in deleted:
        content[rows[row] + 16] = 5
    counts = page + struct.unpack_from("<q", content, pointers[0])[0]
    struct.pack_into("<q", content, counts + 56, len(deleted))
    Path("loans.sas7bdat").write_bytes(content)
    assert rows_of("loans.sas7bdat")["id"] == [n for n in range(10) if n not in deleted]


def test_a_format_says_what_a_number_counts(rows_of):
    day = (date(2011, 12, 1) - date(1960, 1, 1)).days
    days, seconds = ["MMYY7.", "MONYY7.", "YYQ6.", "YEAR4."], ["DTDATE9.", "E8601DZ20."]
    values = dict.fromkeys([*days, "COMMA8."], day) | dict.fromkeys(seconds, day * 86_400 + 60)
    formats = {f"x{place}": name for place, name in enumerate(values)}
    frame = pd.DataFrame([values.values()], columns=list(formats))
    pyreadstat.write_sas7bdat(frame, "loans.sas7bdat", variable_format=formats)
    expected = [*[date(2011, 12, 1)] * 4, day, *[datetime(2011, 12, 1, 0, 1)] * 2]
    assert [value for (value,) in rows_of("loans.sas7bdat").values()] == expected
    assert rows_of("loans.sas7bdat", {"x0": "number"})["x0"] == [day]


def save_sas7bdat(frame):
    pyreadstat.write_sas7bdat(frame, "loans.sas7bdat", missing_user_values={"x": ["A", "B"]})
    return "loans.sas7bdat"


def save_xpt(frame):
    """16.0 and 32.0 hold the places of .A and .B, which are their letter and then zeros."""
    numbers = frame.x.map(lambda value: {"A": 16.0, "B": 32.0}.get(value, value)).astype(float)
    pyreadstat.write_xport(frame.assign(x=numbers), "loans.xpt")
    content = Path("loans.xpt").read_bytes()
    for number, letter in ((b"\x42\x10", b"A\0"), (b"\x42\x20", b"B\0")):
        content = content.replace(number + bytes(6), letter + bytes(6))
    Path("loans.xpt").write_bytes(content)
    return "loans.xpt"


@pytest.mark.parametrize("save", [save_sas7bdat, save_xpt])
def test_special_missing_values_each_get_a_bin(db, rows_of, save):
    frame = counted((1.0, 80, 20), (2.0, 60, 40), ("A", 70, 30), ("B", 20, 80), (None, 50, 50))
    path = save(frame)
    with pytest.warns(OddsmithWarning, match=r"-999999901 for \.A, -999999902 for \.B"):
        oddsmith.fit(path, target="bad", method="woe", db=db)
    found = oddsmith.score(path, db=db).probability[::100].tolist()
    assert found == pytest.approx([0.2, 0.4, 0.3, 0.8, 0.5], abs=1e-6)

    # No code may pass for an amount: not in a summary, a formula, or a model that never saw one.
    assert set(rows_of(path)["x"]) == set(rows_of(path, {"x": "number"})["x"]) == {1, 2, None}
    for features in ({"x": "linear"}, {"x": "auto", "twice": {"sql": "2 * X"}}):
        model = oddsmith.fit(path, target="bad", features=features, name="other", db=db)
        assert "special" not in model.fit["spec"]
    with pytest.raises(OddsmithError, match="were fitted on different readings"):
        oddsmith.compare(path, models=["scorecard", "other"], db=db)
