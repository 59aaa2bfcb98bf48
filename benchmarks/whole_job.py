"""The whole job as whole processes: read Parquet, bin, fit, score every row, write, AUC."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from books import BOOKS, write_book
from processes import HERE, ODDSMITH, Run, precompile, print_table, run

SCRIPT = """
import sys, oddsmith
oddsmith.fit(sys.argv[1], target="bad", method=sys.argv[2]).score(sys.argv[1], "scores.parquet")
"""


def our_job(data: Path, method: str) -> Run:
    with tempfile.TemporaryDirectory(dir=data.parent) as folder:
        fit = run([*ODDSMITH, "fit", data, "--target", "bad", "--method", method], Path(folder))
        return fit + run([*ODDSMITH, "score", data, "--out", "scores.parquet"], Path(folder))


def our_script(data: Path, method: str) -> Run:
    """The same job in one Python process, as the peer does it."""
    with tempfile.TemporaryDirectory(dir=data.parent) as folder:
        return run([sys.executable, "-c", SCRIPT, data, method], Path(folder))


def compare(book: str, rows: int, method: str, peer: str, folder: Path) -> list[object]:
    data = write_book(folder / "loans.parquet", book, rows)
    ours, script = our_job(data, method), our_script(data, method)
    theirs = run([sys.executable, HERE / f"peer_{peer}.py", data, "peer.parquet"], folder)
    cells = [_cells(ours), _cells(theirs)]
    least = "" if theirs.finished else "over "
    ratios = [f"{least}{theirs.seconds / own.seconds:.1f}" for own in (ours, script)]
    return [f"{rows:,}", book, *ratios, *(" / ".join(pair) for pair in zip(*cells, strict=True))]


def _cells(done: Run) -> list[str]:
    if not done.finished:
        return [f"stopped after {done.seconds:.0f}", "over 16 GiB", "none"]
    auc = float(re.findall(r"AUC (\S+)", done.output)[-1])
    return [f"{done.seconds:.1f}", f"{done.gigabytes:.2f}", f"{auc:.4f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000, 10_000_000])
    parser.add_argument("--books", nargs="+", choices=BOOKS, default=list(BOOKS))
    parser.add_argument("--method", choices=["smooth", "woe"], default="smooth")
    parser.add_argument("--peer", choices=["optbinning", "toad"], default="optbinning")
    given = parser.parse_args()
    precompile()
    with tempfile.TemporaryDirectory() as folder:
        our_job(write_book(Path(folder) / "first.parquet", "amounts", 1000), given.method)
        print_table(
            ["Rows", "Book", "Times as fast", "As one script", "Seconds", "Peak GB", "AUC"],
            (
                compare(book, rows, given.method, given.peer, Path(folder))
                for rows in given.rows
                for book in given.books
            ),
        )


if __name__ == "__main__":
    main()
