"""Which files a path, a folder or a pattern stands for, and what their format is."""

import glob
import os
import re
from dataclasses import dataclass
from pathlib import Path

from oddsmith.common.errors import OddsmithError

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_PATTERN = re.compile(r"[*?[]")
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


@dataclass(frozen=True)
class Files:
    label: str
    paths: list[Path]
    root: Path  # folders below it may be named column=value

    def format(self) -> str:
        formats = {path: _format(path) for path in self.paths}
        if not formats:
            raise OddsmithError(f"There is no Parquet file in the folder {self.label}.")
        for path, kind in formats.items():
            if kind != "parquet" and len(formats) > 1:
                raise OddsmithError(
                    f"{self.label} stands for {len(formats):,} files, and {path} is not Parquet. "
                    "Only Parquet files are read together: name one file."
                )
        return formats[self.paths[0]]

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
        inside = (path for path in root.rglob("*") if path.suffix.lower() in _FORMATS["parquet"])
        return Files(label, _in_order([path for path in inside if _is_data(path, root)]), root)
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
    hidden = (part for part in path.relative_to(root).parts if part.startswith((".", "_")))
    return path.is_file() and all("=" in part for part in hidden)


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
