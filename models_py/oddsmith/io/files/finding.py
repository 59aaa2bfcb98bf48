"""Which files a path, a folder or a pattern stands for, and what their format is."""

import glob
import os
import re
from dataclasses import dataclass
from pathlib import Path

from oddsmith.common.errors import OddsmithError

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_PATTERN = re.compile(r"[*?[]")
_HIDDEN = re.compile(r"(?s)\..*|_[^=]*|_tmp\..*|.*\._COPYING_")
_FORMATS = {
    "parquet": (".parquet", ".pq"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "json": (".jsonl", ".ndjson", ".json"),
    "sas": (".sas7bdat", ".xpt"),
}
_NOT_DATA = {
    ".duckdb": "Name it with --db, and give one of its tables as the data.",
    **dict.fromkeys((".zip", ".7z", ".xz", ".tar", ".rar"), "Unpack it first."),
}
# What marks a folder whose files also hold rows that were deleted, replaced or never committed.
_TABLE_FORMATS = {
    "_delta_log": "a Delta Lake table",
    "metadata/*.metadata.json*": "an Iceberg table",
    ".hoodie": "a Hudi table",
    "snapshot/snapshot-[0-9]*": "a Paimon table",
    "ducklake-*.parquet": "a DuckLake table",
    "delta_[0-9]*_[0-9]*/bucket_*": "a transactional Hive table",
    "_spark_metadata": "the output of a Spark stream",
    "_started_[0-9]*": "the output of a Databricks job",
}
_STAGING = ("_temporary", ".spark-staging-*", ".hive-staging*")


@dataclass(frozen=True)
class Files:
    label: str
    paths: list[Path]
    root: Path  # folders below it may be named column=value

    def format(self) -> str:
        formats = {path: _format(path) for path in self.paths}
        self._check_plain()
        if not formats:
            raise OddsmithError(f"There is no Parquet file in the folder {self.label}.")
        for path, kind in formats.items():
            if kind != "parquet" and len(formats) > 1:
                raise OddsmithError(
                    f"{self.label} stands for {len(formats):,} files, and {path} is not Parquet. "
                    "Only Parquet files are read together: name one file."
                )
        return formats[self.paths[0]]

    def _check_plain(self) -> None:
        """Only a table format's own reader knows which of its files count."""
        if self.paths == [Path(self.label).expanduser()]:
            return
        root = self.root.resolve()
        folders = {root} | {
            root / up for p in self.paths for up in p.relative_to(self.root).parents
        }
        while "=" in root.name or root.name == "data":  # a part of the table may be named
            folders.add(root := root.parent)
        for folder in sorted(folders):
            for mark, kind in _TABLE_FORMATS.items():
                if any(folder.glob(mark)):
                    raise OddsmithError(
                        f"{folder} is {kind}, whose files can hold deleted, replaced or unfinished "
                        "rows. Name it as a table, with --db, or export its rows to a folder of "
                        "plain Parquet files."
                    )
            staged = (p for mark in _STAGING for p in folder.glob(f"{mark}/**/*") if p.is_file())
            if not (folder / "_SUCCESS").exists() and (part := next(staged, None)):
                raise OddsmithError(
                    f"The job that writes {folder} has not finished: {part} is still there. Wait "
                    "for it, or run it again. If the folder is whole, remove that file."
                )

    def check_unmistakable(self) -> None:
        """DuckDB first tries a path as a pattern with / for each backslash: see file_list."""
        for name in (path.absolute().as_posix() for path in self.paths):
            is_tried = "\\" in name and _PATTERN.search(name)
            if is_tried and (others := glob.glob(name.replace("\\", "/"), recursive=True)):  # noqa: PTH207
                raise OddsmithError(f"{name} could be taken for {others[0]}. Rename one of them.")


def find_files(name: str | os.PathLike[str]) -> Files | None:
    """None when the name is no file's. A file's own name wins over a pattern."""
    label = os.fspath(name)
    given = os.path.expanduser(label)  # noqa: PTH111
    # Unlike pathlib's, these tests say no to a name that is too long, as a query is.
    if os.path.isdir(given):  # noqa: PTH112
        root = Path(given)
        # Hive's files have no ending.
        inside = (p for p in root.rglob("*") if p.suffix.lower() in ("", *_FORMATS["parquet"]))
        paths = [path for path in inside if _is_data(path, root) and _format(path) == "parquet"]
        return Files(label, _in_order(paths), root)
    if os.path.exists(given):  # noqa: PTH110
        return Files(label, [Path(given)], Path(given).parent)
    pattern = _PATTERN.search(given)
    if not pattern or "\0" in given:
        return None
    root = Path(f"{given[: pattern.start()]}x").parent
    matches = map(Path, glob.glob(given, recursive=True))  # noqa: PTH207
    paths = [path for path in matches if _is_data(path, root)]
    return Files(label, _in_order(paths), root) if paths else None


def _is_data(path: Path, root: Path) -> bool:
    """Spark and others keep their markers and unfinished parts under such names."""
    return path.is_file() and not any(map(_HIDDEN.fullmatch, path.relative_to(root).parts))


def _in_order(paths: list[Path]) -> list[Path]:
    """By name, with part-2 before part-10."""
    return sorted(paths, key=lambda p: (re.sub(r"\d+", lambda n: n[0].zfill(20), str(p)), p))


def _format(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in _NOT_DATA:
        raise OddsmithError(f"{path} is not a data file. {_NOT_DATA[suffix]}")
    if suffix in COMPRESSIONS:
        suffix = Path(path.stem).suffix.lower()
    named = next((kind for kind, suffixes in _FORMATS.items() if suffix in suffixes), None)
    if not named and path.is_file():
        with path.open("rb") as file:
            named = "parquet" if file.read(5) == b"PAR1\x15" else None
    return named or "delimited"
