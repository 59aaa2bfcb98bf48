"""Times the reader against DuckDB's own read_csv on the same synthetic files."""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb

from oddsmith.engines import connect
from oddsmith.engines.duckdb import DuckDBEngine
from oddsmith.sources import open_source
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
            start = time.process_time()
            work(engine)
            times.append(time.process_time() - start)
    return min(times)


def compare(path: Path, options: str) -> str:
    ours = seconds(lambda engine: open_source(engine, path))
    sampled, whole = (
        seconds(lambda engine, more=more: engine.stage(f"from read_csv('{path}'{options}{more})"))
        for more in ("", ", sample_size = -1")
    )
    return f"| {path.name} | {ours:.2f} | {ours / sampled:.2f} | {ours / whole:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=500_000)
    rows = parser.parse_args().rows
    print(f"{rows:,} synthetic rows of 32 columns, loaded into a table.\n")
    print("| File | CPU seconds | Times read_csv | Times read_csv typing by all rows |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        loans = write_loans(Path(folder, "loans.parquet"), rows)
        duckdb.execute("set enable_progress_bar = false")
        for name, (columns, writing, reading) in FILES.items():
            path = Path(folder, name)
            options = ", ".join(filter(None, ["format csv", writing]))
            duckdb.execute(f"copy (select {columns} from '{loans}') to '{path}' ({options})")
            print(compare(path, reading), flush=True)
            path.unlink()


if __name__ == "__main__":
    main()
