"""Times the reader against DuckDB's own read_csv on the same synthetic files."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import duckdb

from oddsmith.engines import connect
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io import open_source
from processes import fastest, print_table, rows_parser
from synthetic import write_loans

# For each file: how DuckDB writes it, and what read_csv must be told to read it.
FILES = {
    "commas.csv": ("*", "", ""),
    "tabs.tsv": ("*", "delimiter '\t'", ""),
    "commas.csv.gz": ("*", "", ""),
    "decimal-commas.csv": (
        "loan_id, replace(columns('^x')::varchar, '.', ','), columns('^c'), bad",
        "delimiter ';'",
        ", decimal_separator = ','",
    ),
}


def seconds(work: Callable[[DuckDBEngine], object]) -> float:
    """CPU time on a new connection, the better of two runs."""
    times = []
    for _ in range(2):
        with connect(":memory:", create=True) as engine:
            times.append(fastest(partial(work, engine)).cpu)
    return min(times)


def compare(path: Path, options: str) -> list[str]:
    ours = seconds(lambda engine: open_source(engine, path))
    sampled, whole = (
        seconds(lambda engine, more=more: engine.stage(f"from read_csv('{path}'{options}{more})"))
        for more in ("", ", sample_size = -1")
    )
    return [path.name, *(f"{figure:.2f}" for figure in (ours, ours / sampled, ours / whole))]


def table_rows(rows: int) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        loans = write_loans(Path(folder, "loans.parquet"), rows)
        duckdb.execute("set enable_progress_bar = false")
        for name, (columns, writing, reading) in FILES.items():
            path = Path(folder, name)
            options = ", ".join(filter(None, ["format csv", writing]))
            duckdb.execute(f"copy (select {columns} from '{loans}') to '{path}' ({options})")
            yield compare(path, reading)
            path.unlink()


def main() -> None:
    rows = rows_parser(__doc__, 500_000).parse_args().rows
    print(f"{rows:,} synthetic rows of 32 columns, loaded into a table.\n")
    header = ["File", "CPU seconds", "Times read_csv", "Times read_csv typing by all rows"]
    print_table(header, table_rows(rows))


if __name__ == "__main__":
    main()
