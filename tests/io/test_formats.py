"""Parquet, workbooks, JSON, SAS, tables, queries and data frames."""

from datetime import date
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from oddsmith import OddsmithError
from oddsmith.io import open_source

COLUMNS = {
    "id": [1, 2, 3],
    "ratio": [0.1 + 0.2, None, 1.234],
    "branch": ["007", "7", None],
    "opened": [date(2024, 2, 1), None, date(1999, 12, 31)],
}


def save_parquet(path, **columns):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path)


def test_parquet_is_scanned_where_it_is(engine, rows_of):
    save_parquet("a[1].data", **COLUMNS, price=[Decimal("1.10")] * 3)
    source = open_source(engine, "a[1].data", {"price": "number", "branch": "text"})
    assert source.relation.split()[0] == "read_parquet("
    assert rows_of("a[1].data") == COLUMNS | {"price": [Decimal("1.10")] * 3}


def test_parquet_folders_and_patterns(rows_of):
    save_parquet("book/branch=007/year=2023/part-2.parquet", x=[1], y=["a"])
    save_parquet("book/branch=007/year=2023/part-10.parquet", y=["b"], x=[0.6])
    save_parquet("book/_temporary/part-3.parquet", x=[9], y=["z"])
    Path("book/_SUCCESS").touch()
    expected = {"x": [1, 0.6], "y": ["a", "b"], "branch": ["007"] * 2, "year": [2023] * 2}
    assert rows_of("book") == rows_of("book/**/*.parquet") == expected


@pytest.mark.parametrize(
    ("other", "message"), [({"y": [1]}, "is in only"), ({"x": ["07"]}, "text")]
)
def test_parquet_files_must_agree(rows_of, other, message):
    save_parquet("book/a.parquet", x=[7])
    save_parquet("book/b.parquet", **other)
    with pytest.raises(OddsmithError, match=message):
        rows_of("book")


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        ("_delta_log/00000000000000000000.json", "Delta Lake"),
        ("metadata/00001-9c12.metadata.json", "Iceberg"),
        (".hoodie/hoodie.properties", "Hudi"),
        ("snapshot/snapshot-1", "Paimon"),
        ("delta_0000001_0000001_0000/bucket_00000", "transactional Hive"),
        ("_spark_metadata/0", "Spark stream"),
        ("_temporary/0/task_1/part-1.parquet", "has not finished"),
    ],
)
def test_a_folder_whose_files_are_not_its_rows_is_refused(rows_of, mark, message):
    save_parquet("lake/book/data/year=2024/a.parquet", x=[1])
    Path("lake/book", mark).parent.mkdir(parents=True)
    Path("lake/book", mark).touch()
    names = ["lake", "lake/book", "lake/**/a.parquet"]
    for name in [*names, "lake/book/data", "lake/book/data/year=2024/*.parquet"]:
        with pytest.raises(OddsmithError, match=message):
            rows_of(name)
    assert rows_of("lake/book/data/year=2024/a.parquet")["x"] == [1]


def test_a_hive_folder_gives_its_committed_files_whatever_their_names(rows_of):
    for name in ("000000_0", "b.parquet", ".hive-staging_1/000001_0", ".y=1.tmp/c.parquet"):
        save_parquet(f"book/{name}", x=[name])
    Path("book/_SUCCESS").touch()
    Path("book/README").write_text("Loans")
    assert rows_of("book") == {"x": ["000000_0", "b.parquet"]}


def test_json_keys_and_types_come_from_every_record(read):
    found = read(
        '\ufeff{"x": 0, "b": "7"}\n' * 1
        + '{"x": 0}\n' * 30_000
        + ('{"b": "007", "x": 0.6, "a/~.\\"$": true}\n'),
        "data.jsonl",
    )
    assert {name: values[-1] for name, values in found.items()} == {
        "x": 0.6,
        "b": "007",
        'a/~."$': True,
    }
    assert read('[{"x": 1}, {}]', "data.json") == {"x": [1, None]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"x": 1}\n{"x": "a"}\n', 'record 2: "x" holds "a"'),
        ('{"x": 1}\n5\n', "record 2: not an object"),
        ('{"x": 1, "x": 2}\n', "record 1: a name appears twice"),
        ('{"x": 1}\n{"x": \n', r"Cannot read data\.jsonl: Malformed JSON"),
    ],
)
def test_bad_json(read, content, message):
    with pytest.raises(OddsmithError, match=message):
        read(content, "data.jsonl", types={"x": "number"})


@pytest.mark.parametrize(
    "name", ["x.parquet", "x.xlsx", "x.xls", "x.sas7bdat", "x.xpt", "x.csv.gz"]
)
def test_a_file_of_another_format_than_its_name(read, name):
    with pytest.raises(OddsmithError, match=f"Cannot read {name}"):
        read("a,b\n1,2\n", name)


def test_tables_and_queries_of_any_name(db, rows_of):
    db.execute("""create schema s;
        create table "a.b" as select 1 x; create table s."c.d" as select 2 x;
        create table s.t as select 3 x; create temp view "select" as select 4 x""")
    Path("S.T").mkdir()
    names = ["a.b", 's."c.d"', "S.T", "select", "-- note\n(select 5 x);"]
    assert [rows_of(name)["x"] for name in names] == [[1], [2], [3], [4], [5]]
    with pytest.raises(OddsmithError, match=r'no file or table named "loans\.csv"'):
        rows_of("loans.csv")


@pytest.mark.parametrize("kind", ["frame", "table", "query", "parquet"])
def test_typed_data_is_held_to_the_stored_types(db, rows_of, kind):
    frame = pd.DataFrame({"good": ["1,200.5", None], "bad": ["1", "x"], "code": [7, 8]})
    frame["nothing"] = float("nan")
    frame.to_parquet("t.parquet")
    db.execute("create table t as from 't.parquet'")
    data = {"frame": frame, "table": "t", "query": "from t", "parquet": "t.parquet"}[kind]
    found = rows_of(data, {"GOOD": "number", "nothing": "text"})
    assert (found["good"], found["nothing"], found["code"]) == ([1200.5, None], [None] * 2, [7, 8])
    for types, message in (
        ({"bad": "number"}, 'row 2: "bad" holds "x", which is not a number'),
        ({"code": "text"}, '"code" holds a value that is not text.*007'),
        ({"code": "boolean"}, '"code" holds a value that is not true or false'),
        ({"code": "date"}, "not a date"),
    ):
        with pytest.raises(OddsmithError, match=message):
            rows_of(data, types)


def test_frames_are_typed_by_all_their_values(rows_of):
    late = pd.Series([*[0] * 30_001, 0.6, 0], dtype=object)
    assert rows_of(pd.DataFrame({"x": late}))["x"][-2] == 0.6
    with pytest.raises(OddsmithError, match='row 3: "x" holds "none"'):
        rows_of(pd.DataFrame({"x": [1, 2.5, "none"]}))
    assert rows_of(pd.DataFrame({"id": [5], 0: [1]}).set_index("id")) == {"0": [1], "id": [5]}
    assert rows_of(pa.table(COLUMNS).to_reader(), {"branch": "number"})["id"] == [1, 2, 3]
    with pytest.raises(OddsmithError, match="two columns"):
        rows_of(pd.DataFrame({"x": [1], "X": [2]}))
    with pytest.raises(OddsmithError, match="Cannot read this int"):
        rows_of(5)


@pytest.mark.parametrize("name", ["x.parquet", "x.csv"])
def test_a_folder_with_a_backslash_and_pattern_marks_is_told_from_its_likes(rows_of, name):
    for number, folder in enumerate(["a\\b [1]*", "a/b [1]*", "a_b [1]*", "a]b [1]*", "a\\b 1"]):
        Path(folder).mkdir(parents=True)
        frame = pd.DataFrame({"x": [number], "y": ["a"]})
        (frame.to_csv if name == "x.csv" else frame.to_parquet)(Path(folder, name), index=False)
    assert rows_of(f"a\\b [1]*/{name}")["x"] == [0]
    Path("a/b [1]*").rename("a/b 1")
    with pytest.raises(OddsmithError, match="could be taken for"):
        rows_of(f"a\\b [1]*/{name}")
