"""Columns whose kind a fit could mistake: categories, months and padded amounts."""

from datetime import date, datetime
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import oddsmith
from oddsmith import OddsmithError
from oddsmith.io import open_for_fit
from oddsmith.spec import Spec
from support import bins_of, counted


@pytest.fixture
def fitted_cells(engine):
    """The column x of a file, as a fit with these keys reads it."""

    def read(cells, **keys):
        Path("book.csv").write_text("x,bad\n" + "".join(f"{cell},0\n" for cell in cells))
        source, _ = open_for_fit(engine, "book.csv", Spec(target="bad", **keys))
        return [row["x"] for row in engine.query(f"from {source.relation}")]

    return read


@pytest.mark.parametrize("convert", [pd.DataFrame, pa.Table.from_pandas])
def test_intervals_are_ordered_levels_and_the_connection_lives(convert):
    frame = counted((5, 90, 10), (50, 70, 30), (500, 40, 60))
    frame = frame.assign(x=pd.cut(frame.x, [2, 10, 100, 1000]), other=pd.qcut(frame.index, 4))
    with duckdb.connect() as db:
        model = oddsmith.fit(convert(frame), target="bad", exclude=["other"], method="woe", db=db)
        assert list(bins_of(model, "x").index[:3]) == ["(2, 10]", "(10, 100]", "(100, 1000]"]
        frame.to_csv("same.csv", index=False)
        for rows in (convert(frame), "same.csv"):
            found = oddsmith.score(rows, db=db).probability[::100].tolist()
            assert found == pytest.approx([0.1, 0.3, 0.6], abs=1e-6)


def test_a_category_of_numbers_has_levels_and_scores_from_plain_numbers(db):
    frame = counted((1, 90, 10), (2, 30, 70), (3, 70, 30), (4, 50, 50))
    model = oddsmith.fit(frame.astype({"x": "category"}), target="bad", method="woe", db=db)
    assert bins_of(model, "x").events[["1", "2", "3", "4"]].tolist() == [10, 70, 30, 50]
    found = oddsmith.score(frame, db=db).probability[::100].tolist()
    assert found == pytest.approx([0.1, 0.7, 0.3, 0.5], abs=1e-6)


def test_the_other_types_of_pandas(rows_of):
    months = pd.period_range("2024-01", periods=2, freq="M")
    frame = pd.DataFrame(
        {
            "half": np.array([0.25, np.nan], np.float16),
            "span": pd.interval_range(0, 2),
            "month": months,
            "level": pd.Categorical(months),
            "mixed": pd.Categorical([1, "a"]),
        }
    )
    starts = [datetime(2024, 1, 1), datetime(2024, 2, 1)]
    assert rows_of(frame) == {
        "half": [0.25, None],
        "span": ["(0, 1]", "(1, 2]"],
        "month": starts,
        "level": starts,
        "mixed": ["1", "a"],
    }
    frame[["half"]].to_parquet("half.parquet")
    assert rows_of("half.parquet", {"half": "number"})["half"] == [0.25, None]


@pytest.mark.parametrize("cell", ["Dec-2011", "DEC2011", "December 2011", "2011-12", "12/2011"])
def test_a_month_is_a_date_to_a_fit_and_a_label_elsewhere(fitted_cells, rows_of, cell):
    assert fitted_cells([cell, ""]) == [date(2011, 12, 1), None]
    assert rows_of("book.csv", {"x": "date"})["x"] == [date(2011, 12, 1), None]
    assert rows_of("book.csv")["x"] == [cell, None]
    for keys in ({"exclude": ["x"]}, {"features": {"x": "category"}}):
        assert fitted_cells([cell], **keys) == [cell]


@pytest.mark.parametrize(
    ("cell", "form"), [("Dec-11", "%b-%y"), ("11-Dec", "%y-%b"), ("01-DEC-11", "%d-%b-%y")]
)
def test_a_year_of_two_digits_needs_its_format(fitted_cells, cell, form):
    with pytest.raises(OddsmithError, match=f'line 2: "x" holds "{cell}".*--date-format'):
        fitted_cells([cell])
    assert fitted_cells([cell], read={"date_format": form}) == [date(2011, 12, 1)]


@pytest.mark.parametrize("form", ["%d/%m/%y", "%d/%m/%-y"])
def test_a_century_is_never_guessed(fitted_cells, form):
    cells = ["01/02/85", "01/02/65", "29/02/04"]
    with pytest.raises(OddsmithError, match=r'line 3: "x" holds "01/02/65".*--last-year'):
        fitted_cells(cells, read={"date_format": form})
    for last, years in {2064: [1985, 1965], 2065: [1985, 2065], 2090: [2085, 2065]}.items():
        days = fitted_cells(cells, read={"date_format": form, "last_year": last})
        assert days == [*(date(year, 2, 1) for year in years), date(2004, 2, 29)]


def test_a_format_with_whole_years_takes_no_others(fitted_cells):
    read = {"date_format": "%d/%m/%Y", "last_year": 2030}
    assert fitted_cells(["01/02/2045"], read=read) == [date(2045, 2, 1)]
    with pytest.raises(OddsmithError, match='line 3: "x" holds "01/02/65"'):
        fitted_cells(["01/02/1985", "01/02/65"], read=read)


def test_padded_digits_may_be_amounts(fitted_cells):
    cells = [f"{amount:05}" for amount in range(200)] * 2
    with pytest.raises(OddsmithError, match="--type x=text or --type x=number"):
        fitted_cells(cells)
    assert fitted_cells(cells, read={"types": {"x": "number"}}) == [*range(200)] * 2
    assert fitted_cells(cells, features={"x": "category"}) == cells
    postal = [f"{code:05}" for code in range(500, 99_999, 500)] * 2
    assert fitted_cells(postal) == postal
