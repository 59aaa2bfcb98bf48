"""How cells become numbers, dates, booleans and text."""

from datetime import date, datetime
from math import inf

import pytest

from oddsmith import OddsmithError, OddsmithWarning


@pytest.fixture
def column(read):
    """Read cells as the column x of a file."""

    def read_column(cells, delimiter=",", **options):
        lines = [f'a{delimiter}"{cell}"' for cell in cells]
        return read("\n".join([f"k{delimiter}x", *lines]), **options)["x"]

    return read_column


def test_no_type_is_guessed_from_a_sample(read):
    found = read("util,branch\n" + "0,12\n" * 30_000 + "0.6,007\n")
    assert (found["util"][-1], found["branch"][-1], found["branch"][0]) == (0.6, "007", "12")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["007", "07", "7"], ["007", "07", "7"]),
        (["1,234.5", "12,34,567", "1'000", "1 000"], [1234.5, 1234567, 1000, 1000]),
        (["$1,200", "-$5", "$-5", "($5.50)", "5-", "\u22125"], [1200, -5, -5, -5.5, -5, -5]),
        (["1e+05", "+2", ".5", "inf", "-Infinity", "NaN"], [1e5, 2, 0.5, inf, -inf, None]),
        (["007.50", "012"], [7.5, 12]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["12345678901234567890", "1"], ["12345678901234567890", "1"]),
        (["1_000", "0x10"], ["1_000", "0x10"]),
        (["TRUE", "false", ""], [True, False, None]),
        (["yes", "no", "None"], ["yes", "no", "None"]),
        (
            ["2024-02-01", "2024/2/1", "01.02.2024", "1 Feb 2024", "01FEB2024"],
            [date(2024, 2, 1)] * 5,
        ),
        (["01/02/2024", "13/02/2024"], [date(2024, 2, 1), date(2024, 2, 13)]),
        (["1/2/2024", "2/13/2024"], [date(2024, 1, 2), date(2024, 2, 13)]),
        (["2024-02-01T23:00:00-05:00", "2024-02-02 04:00"], [datetime(2024, 2, 2, 4)] * 2),
    ],
    ids=str,
)
def test_cells(column, cells, expected):
    assert column(cells) == expected


def test_the_decimal_mark_comes_from_proof_or_from_the_user(column, read):
    assert column(["1.234,5 €", "1.234", "1\xa0000"], ";") == [1234.5, 1234, 1000]
    assert column(["1,234.5", "1.234"], ";") == [1234.5, 1.234]
    assert read("a;x\n0,5;1.234\n")["x"] == [1234]
    assert read("a;x\n0.5;1.234\n")["x"] == [1.234]
    assert column(["1.234"], ";", decimal=",") == [1234]
    assert column(["1,5"], decimal=",") == [1.5]
    for content in ("a;x\nk;1.234\n", "a;b;x\n0,5;0.5;1.234\n"):
        with pytest.raises(OddsmithError, match=r'line 2: "x" holds "1.234".*--decimal'):
            read(content)
    with pytest.raises(OddsmithError, match=r'line 4: "x" holds "2.5".*decimal mark'):
        column(["1,5", "3,5", "2.5"], ";")


def test_a_percent_sign_is_never_scored_on_a_guess(column):
    with pytest.warns(OddsmithWarning, match="5% is read as 5"):
        assert column(["13.5%", "7 %"]) == [13.5, 7]
    assert column(["0.7%", "-7%", "0.2"], percent="fraction") == [0.007, -0.07, 0.2]
    for cells, types in ((["5%", "0.05"], None), (["5%"], {"x": "number"})):
        with pytest.raises(OddsmithError, match=r'line 2: "x" holds "5%".*--percent'):
            column(cells, types=types)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([*range(3000), "12O"], 'line 3,002: "x" holds "12O", which is not a number'),
        ([*["?"] * 500, *range(100)], r'line 2: "x" holds "\?".*500 such cells.*--missing'),
        ([*range(3000), "007"], 'line 3,002: "x" holds "007".*--type x=text'),
        (["$5", "€5"], "line 3.*one currency"),
        (["01/02/2024"], "line 2.*may be swapped.*--date-format"),
        (["13/02/2024", "14/02/2024", "02/13/2024"], "line 4.*order"),
        (["01/02/24"], "line 2.*--date-format"),
        (["2024-01-01", "2024-02-30"], "line 3.*not a date"),
        (["2024-01-01", "2024-01-02", "soon"], 'line 4: "x" holds "soon", which is not a date'),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_is_unclear_is_an_error_with_its_place(column, cells, message):
    with pytest.raises(OddsmithError, match=message):
        column(cells)


def test_the_place_is_the_line_in_the_file(read):
    with pytest.raises(OddsmithError, match='line 7: "x" holds "oops"'):
        read('t,x\n"two\nlines",1\n\n,\na,2\nb,oops\n', types={"x": "number"})


def test_options_settle_it(column):
    assert column(["1", "2", "?"], missing=["?"]) == [1, 2, None]
    assert column(["NA", "EU", "NULL"], not_missing=["NA"]) == ["NA", "EU", None]
    assert column(["01/02/24"], date_format="%d/%m/%y") == [date(2024, 2, 1)]
    assert column(["20240201"], date_format="%Y%m%d", types={"x": "date"}) == [date(2024, 2, 1)]
    assert column(["20240201"], date_format="%Y%m%d") == [20240201]
    with pytest.raises(OddsmithError, match="special"):
        column(["1"], missing=[-999])


def test_levels_that_may_be_slips_are_noted(column):
    with pytest.warns(OddsmithWarning, match="both numbers and other text"):
        assert column(["0", "1", "2", "3+"] * 5)[:4] == ["0", "1", "2", "3+"]
    assert column(["rent", "Rent"]) == ["rent", "Rent"]


def test_stored_types_decide_and_other_columns_cannot_stop_scoring(column):
    assert column(["7", "1.50"], types={"X": "text"}) == ["7", "1.50"]
    assert column(["007"], types={"x": "number"}) == [7]
    assert column(["1", "no", "T", "0.0"], types={"x": "boolean"}) == [True, False, True, False]
    assert column(["", "NA"], types={"x": "date"}) == [None, None]
    assert column(["1", "2", "oops"], types={"k": "text"}) == ["1", "2", "oops"]
    for kind, cell in (("number", "2024-01-01"), ("boolean", "2"), ("date", "45000")):
        with pytest.raises(OddsmithError, match=f'line 2: "x" holds "{cell}"'):
            column([cell], types={"x": kind})


def test_an_id_stays_as_it_was_written(column):
    for ids in (["1.10", "1.1"], ["12E3", "+44"], ["1", "NA"], ["2024-1-5"], ["007"], ["true"]):
        assert column(ids, id="x") == ids
    assert column(["5", "123456789012345678"], id="x") == [5, 123456789012345678]
    with pytest.raises(OddsmithError, match=r"line 3.*row of totals"):
        column(["1", "Total"], id="x")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("007", "007"),
        (" 007", "007"),
        ("9007199254740993", 9007199254740993),
        (".", None),
        ("-inf", -inf),
    ],
)
def test_a_late_cell_reads_as_an_early_one_would(column, cell, expected):
    assert column([*["12"] * 300, cell])[-1] == column([cell, "12"])[0] == expected


@pytest.mark.parametrize("cell", ["1_000", "0x10", "1e", "-", "1.2.3", "1d5", "5f"])
def test_a_late_cell_that_is_no_number_is_refused(column, cell):
    with pytest.raises(OddsmithError, match="line 302"):
        column([*["12"] * 300, cell])
