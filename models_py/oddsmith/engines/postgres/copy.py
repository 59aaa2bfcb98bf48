"""Arrow batches to and from the CSV of PostgreSQL's COPY, in which only NULL is empty and bare."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import psycopg
import pyarrow as pa
import pyarrow.compute as pc
from psycopg.postgres import types
from pyarrow import csv

BLOCK_BYTES = 8 << 20

_PLAIN = {
    "bool": pa.bool_(),
    "int2": pa.int16(),
    "int4": pa.int32(),
    "int8": pa.int64(),
    "float4": pa.float32(),
    "float8": pa.float64(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us"),
    "timestamptz": pa.timestamp("us", "UTC"),
}
_BY_OID = {types[name].oid: kind for name, kind in _PLAIN.items()}
_NUMERIC = types["numeric"].oid


def column_type(kind: pa.DataType) -> str:
    """PostgreSQL's name for the type that holds an Arrow column."""
    if pa.types.is_decimal(kind):
        return f"numeric({kind.precision},{kind.scale})"
    if pa.types.is_timestamp(kind):
        return "timestamptz" if kind.tz else "timestamp"
    if pa.types.is_integer(kind) and kind not in _PLAIN.values():
        return "numeric(20,0)" if kind == pa.uint64() else "int8"
    return next((name for name, plain in _PLAIN.items() if plain == kind), "text")


def encoded(batches: Iterable[pa.RecordBatch]) -> Iterator[bytes]:
    for batch in batches:
        text = io.BytesIO()
        csv.write_csv(batch, text, csv.WriteOptions(include_header=False))
        yield text.getvalue()


def decoded(
    file: IO[bytes], columns: Sequence[psycopg.Column], names: Sequence[str]
) -> pa.RecordBatchReader:
    """The rows that COPY wrote to `file`."""
    kinds = [_arrow_type(file, columns, place) for place in range(len(columns))]
    schema = pa.schema(zip(names, kinds, strict=True))
    batches = _read(file, len(columns), dict(enumerate(kinds)))
    return pa.RecordBatchReader.from_batches(
        schema, (pa.record_batch(batch.columns, schema=schema) for batch in batches)
    )


def _arrow_type(file: IO[bytes], columns: Sequence[psycopg.Column], place: int) -> pa.DataType:
    column = columns[place]
    if column.type_code != _NUMERIC:
        return _BY_OID.get(column.type_code, pa.string())
    # A numeric may be a sum, an id too long for a double, or NaN, so its values decide.
    patterns = {pa.int64(): "-?[0-9]{1,18}", pa.decimal128(38, 0): "-?[0-9]{1,38}"}
    if column.precision and column.precision <= 38 and 0 <= (column.scale or 0) <= column.precision:
        patterns = {pa.decimal128(column.precision, column.scale or 0): "[-.0-9]+"}
    for batch in _read(file, len(columns), {place: pa.string()}):
        patterns = {
            kind: pattern
            for kind, pattern in patterns.items()
            if pc.all(pc.match_substring_regex(batch[0], f"^{pattern}$"), min_count=0).as_py()
        }
        if not patterns:
            break
    return next(iter(patterns), pa.float64())


def _read(file: IO[bytes], width: int, kinds: dict[int, pa.DataType]) -> Iterator[pa.RecordBatch]:
    reading = csv.ReadOptions(column_names=list(map(str, range(width))), use_threads=False)
    parsing = csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False)
    converting = csv.ConvertOptions(
        column_types={str(place): kind for place, kind in kinds.items()},
        include_columns=list(map(str, kinds)),
        null_values=[""],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
        true_values=["t"],
        false_values=["f"],
    )
    file.seek(0)
    while block := file.read(BLOCK_BYTES) + file.readline():
        while block.count(b'"') % 2:  # that line ended inside a text
            block += file.readline()
        reading.block_size = len(block) + 1
        yield from csv.read_csv(pa.py_buffer(block), reading, parsing, converting).to_batches()
