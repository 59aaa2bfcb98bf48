"""The report's size, and its time beside the fit. The targets are 5 MB and twice the fit."""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import oddsmith
from synthetic import write_loans


def timed(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--test", type=float, help="The share to hold out. By default, none.")
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        db, out = folder / "book.duckdb", folder / "report.html"
        loans = write_loans(folder / "loans.parquet", given.rows)
        spec = {"target": "bad", "id": "loan_id"} | ({"split": given.test} if given.test else {})
        fit = timed(lambda: oddsmith.fit(loans, spec, db=db))
        report = timed(lambda: oddsmith.report(loans, out, db=db))
        megabytes = out.stat().st_size / 1e6

    print(f"{given.rows:,} synthetic rows, 30 features; the report is {megabytes:.2f} MB\n")
    print("| Job | Seconds | CPU seconds | Ratio | CPU ratio |\n|---|---|---|---|---|")
    for job, (wall, cpu) in (("Fit", fit), ("Report", report)):
        print(f"| {job} | {wall:.2f} | {cpu:.2f} | {wall / fit[0]:.2f} | {cpu / fit[1]:.2f} |")


if __name__ == "__main__":
    main()
