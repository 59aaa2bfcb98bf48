import bz2
import csv
import gzip
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oddsmith import OddsmithError, OddsmithWarning

CLEAN = "id,income,job\n1,1200.5,café\n2,,new car\n3,-7.25,\n"
EXPECTED = {"id": [1, 2, 3], "income": [1200.5, None, -7.25], "job": ["café", "new car", None]}

SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces": ' id  income job\n 1   1200.5 café \n 2   NA "new car"\n 3   -7.25 .\n',
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.strip(),
    "end-of-file mark": CLEAN + "\x1a",
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "title": 'Loans\n"March,\n2024"\n\n' + CLEAN,
    "title above quoted names": 'Extract of the loan book\n"id","income","job"' + CLEAN[13:],
    "footer": CLEAN + "Total lent: 12345\n",
    "footers": CLEAN + "\n(3 rows affected)\nSource: core banking, March\n\n",
    "padded footer": CLEAN + ",,\nPrinted on 1 March,,\n",
    "padded title": "Loans,,\n" + CLEAN,
    "comments": "# From: a, b\n" + CLEAN,
    "empty rows": CLEAN.replace("\n2", "\n\n,,\n  \n2") + ",,\n\n",
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "padding": 'id , income,job \n 1, 1200.5\xa0,\tcafé\n2, ,  "new car"  \n3,-7.25 , \n',
    "all quoted": '"id","income","job"\n"1","1200.5","café"\n"2","","new car"\n"3","-7.25",""\n',
    "markers": "id,income,job\n1,1200.5,café\n2,N/A,new car\n3,-7.25,NULL\n",
}


@pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")
@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(read, how):
    assert read(SAVED[how]) == EXPECTED


def test_compressed_files(read):
    assert read(gzip.compress(CLEAN.encode("utf-16")), "data.csv.gz") == EXPECTED
    assert read(bz2.compress(CLEAN.encode()), "data.csv.bz2") == EXPECTED
    with pytest.raises(OddsmithError, match=r"Cannot read data\.csv\.gz"):
        read(gzip.compress(CLEAN.encode() * 99)[:-12], "data.csv.gz")


@pytest.mark.parametrize("clean_rows", [0, 300_000])
def test_a_code_page_is_named_and_never_guessed(read, clean_rows):
    content = ("a,b\n" + "1,x\n" * clean_rows + "2,café €\n").encode("cp1252")
    with pytest.raises(OddsmithError, match=r"not UTF-8 text.*caf.*--encoding cp1252"):
        read(content)
    assert read(content, encoding="Windows-1252")["b"][-1] == "café €"


def test_what_was_skipped_is_reported(read):
    with pytest.warns(OddsmithWarning, match="header of data.csv is on line 3"):
        read("Loans\n\n" + CLEAN)
    with pytest.warns(OddsmithWarning, match="Skipped 1 empty row"):
        read("a,b\n1,2\n,\n3,4\n,\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,bad\n1,0\n2,1\n3,0,x\n4,1,x\n5,0,x\n", "line 4: the number of cells is 3"),
        ("id,bad\n1,0\n2,1,x,y,z\n3,0,x,y,z\n4,1,x,y,z\n", "line 3: the number of cells is 5"),
        ("a,b\n" + "1,2\n" * 5000 + "3\n", "line 5,002: the number of cells is 1"),
        ('a,b\n1,"x\ny"\n\n2,"open\n3,z\n', "line 5: a quoted cell"),
        ("1,5,x\n2,6,y\n", "line 1: this looks like data"),
        ("a,b,A\n1,2,3\n", 'two columns named "A"'),
        ("", "is empty"),
        ("a,b\n".encode("utf-16-le"), "--encoding utf-16-le"),
        ("a," * 1_000_001, "the limit"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_no_row_is_lost_in_silence(read, content, message):
    with pytest.raises(OddsmithError, match=message):
        read(content)


BOOK = "region,limit,bad\n" + "".join(f"r{n % 3},{n}00,{n % 2}\n" for n in range(1, 301))


@pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")
@pytest.mark.parametrize(
    ("content", "message", "options"),
    [
        (",X1,Y\n" + BOOK, 'line 2: this is not data: it has "limit".*--skip 1', {"skip": 1}),
        (
            BOOK.replace("\n", "\n,EUR,0/1\n", 1),
            "line 2.*units.*--skip-row EUR,0/1",
            {"skip_rows": ["EUR,0/1"]},
        ),
        (BOOK.replace("\n", "\n,EUR,\n", 1), "line 2.*--skip-row EUR", {"skip_rows": ["EUR"]}),
        (
            BOOK + "Total,4515000,150\n",
            "line 302.*totals.*--skip-row Total",
            {"skip_rows": ["Total"]},
        ),
        (BOOK + ",SUM:,150\n,,\n", "line 302.*totals.*--skip-row SUM:", {"skip_rows": ["SUM:"]}),
        (BOOK + "TRAILER,300\n", "line 302.*--skip-row TRAILER", {"skip_rows": ["TRAILER"]}),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_row_that_is_not_data_is_named_with_the_option_that_skips_it(
    read, content, message, options
):
    with pytest.raises(OddsmithError, match=message):
        read(content)
    assert read(content, **options)["limit"] == list(range(100, 30_001, 100))


def test_no_applicant_is_taken_for_a_footer(read):
    names = "name,x,y\nAnn Lee,1,2\nBo Li,3,4\n"
    assert read(names + "Cy Day,,\n")["name"][-1] == "Cy Day"
    assert read(names + "Total Gas,5,6\n", skip_rows=["Total"])["x"] == [1, 3, 5]
    sparse = "name,w,x,y,z\nAnn Lee,1,,,\nBo Li,,,,\n"
    assert read(sparse)["name"] == ["Ann Lee", "Bo Li"]
    assert read(sparse.replace("Ann ", "").replace("Li,", "Li,2"))["w"] == [1, 2]
    with pytest.raises(OddsmithError, match=r'"x" holds "n\.a\.".*--missing'):
        read(names.replace("\n", "\nCy Day,n.a.,n.a.\n", 1))
    assert read("cover,x\nTotal,1\nPart,2\nTotal,3\n")["x"] == [1, 2, 3]
    for content in (names + "Cy Day\n", "a,b\n1,2\nsee the note\n3,4\n"):
        with pytest.raises(OddsmithError, match="the number of cells is 1"):
            read(content)
    with pytest.warns(OddsmithWarning, match="Skipped line 4 of data.csv"):
        assert read(names + "Total lent: 4\n")["x"] == [1, 3]


def test_names_stand_in_for_a_header_and_give_way_to_the_same_one(read):
    assert read(CLEAN.partition("\n")[2], names=list(EXPECTED)) == EXPECTED
    assert read(CLEAN.upper().partition("\n")[0] + CLEAN[13:], names=list(EXPECTED)) == EXPECTED
    assert read("2019,2020\n1,2\n", skip=0) == {"2019": [1], "2020": [2]}


def test_a_lone_column_keeps_its_missing_rows_and_its_spaces(read):
    assert read('x\n1\n\n2\n""\n\n') == {"x": [1, None, 2, None]}
    assert read("purpose\nnew car\nused car\n") == {"purpose": ["new car", "used car"]}


def test_a_first_column_without_a_name_is_kept(read):
    assert read(",x\n0,5\n1,6\n") == {"column0": [0, 1], "x": [5, 6]}


def test_a_path_is_never_a_pattern_or_sql(read):
    Path("loans1.csv").write_text("a,b\n9,9\n")
    Path("id=9").mkdir()
    for name in ("loans[1].csv", "it's {{ é }} *.csv", "from march.csv", "id=9/x.csv"):
        assert read(CLEAN, name) == EXPECTED


def test_public_files_equal_what_pandas_reads(rows_of, data_file):
    names = [f"v{position}" for position in range(21)]
    for name, ours, theirs in (
        ("hmeq.csv", {}, {}),
        ("UCI_Credit_Card.csv", {}, {}),
        ("german.data", {"names": names}, {"names": names, "sep": " "}),
    ):
        found = pd.DataFrame(rows_of(data_file(name), **ours))
        expected = pd.read_csv(data_file(name), **theirs)
        pd.testing.assert_frame_equal(found, expected, check_dtype=False, check_exact=True)


def test_a_pipe_is_read_without_pandas():
    script = (
        "import sys; from oddsmith.engines import connect; from oddsmith import io\n"
        "source = io.open_source(connect(':memory:', create=True), '/dev/stdin')\n"
        "print(*source.columns.values(), 'pandas' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], input=CLEAN.encode())
    assert printed.split() == [b"integer", b"number", b"text", b"False"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    texts=st.lists(st.text(',;"\n\t| aé\\', max_size=6).map("a{}z".format), min_size=1, max_size=5),
    number=st.floats(allow_nan=False),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    is_tidied=st.booleans(),
)
def test_whatever_the_csv_module_writes_reads_back(
    rows_of, texts, number, delimiter, quoting, is_tidied
):
    with Path("any.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
        writer.writerows([["t", "n"], *([text, number] for text in texts)])
        file.write(" \n" if is_tidied else "")
    assert rows_of("any.csv", decimal=".") == {"t": texts, "n": [number] * len(texts)}
