"""Parquet files, read by Spark itself."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from pyspark.sql import DataFrame, SparkSession, functions

_FOLDER_TYPES = {"bigint": r"0|-?[1-9][0-9]{0,17}", "date": r"[0-9]{4}-[0-9]{2}-[0-9]{2}"}
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


def scan(session: SparkSession, paths: Sequence[Path]) -> tuple[DataFrame, DataFrame]:
    """The rows as Spark finds them quickest, and the same in the files' order.

    Spark keeps the order within one file, but reads several from the largest to the smallest.
    """
    paths = [path.absolute() for path in paths]
    root = paths[0].parent
    while "=" in root.name and len(paths) > 1:
        root = root.parent
    reader = session.read
    if root != paths[0].parent:
        reader = reader.option("basePath", f"file://{root}")
    rows = reader.parquet(*(f"file://{_literally(path)}" for path in paths))
    if len(paths) == 1:
        return rows, rows

    # The order of find_files: by name, with part-2 before part-10.
    name = functions.url_decode(functions.regexp_replace("_metadata.file_path", "[+]", "%2B"))
    padded = functions.regexp_replace(name, r"(\d+)", "0" * 20 + "$1")
    padded = functions.regexp_replace(padded, r"0*(\d{20})", "$1")
    ordered = rows.orderBy(padded, name, "_metadata.row_index")
    types = _folder_types(paths, root)
    return _cast(rows, types), _cast(ordered, types)


def _literally(path: Path) -> str:
    return re.sub(r"[][*?{}\\]", r"\\\g<0>", str(path))


def _folder_types(paths: Sequence[Path], root: Path) -> dict[str, str]:
    """Spark's own guess would read the code 007 as 7."""
    values: dict[str, set[str]] = {}
    for path in paths:
        for name, mark, value in (
            part.partition("=") for part in path.parent.parts[len(root.parts) :]
        ):
            if mark and value != _NO_VALUE:
                values.setdefault(unquote(name), set()).add(unquote(value))
    return {
        name: kind
        for name, texts in values.items()
        for kind, pattern in _FOLDER_TYPES.items()
        if all(re.fullmatch(pattern, text) for text in texts)
    }


def _cast(rows: DataFrame, types: dict[str, str]) -> DataFrame:
    for name, kind in types.items():
        rows = rows.withColumn(name, rows[f"`{name.replace('`', '``')}`"].cast(kind))
    return rows
