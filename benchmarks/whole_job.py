"""The whole job as whole processes: read Parquet, bin, fit, score every row, write, AUC."""

import argparse
import importlib.util
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from processes import HERE, ODDSMITH, Run, precompile, print_table, run
from synthetic import write_loans

PEERS = ("optbinning", "toad")


def our_job(data: Path, method: str) -> Run:
    with tempfile.TemporaryDirectory(dir=data.parent) as folder:
        fit = run([*ODDSMITH, "fit", data, "--target", "bad", "--method", method], Path(folder))
        return fit + run([*ODDSMITH, "score", data, "--out", "scores.parquet"], Path(folder))


def compare(rows: int, peers: list[str], folder: Path) -> Iterator[list[object]]:
    data = write_loans(folder / "loans.parquet", rows)
    runs = {f"oddsmith `{method}`": our_job(data, method) for method in ("smooth", "woe")}
    for peer in peers:
        runs[peer] = run([sys.executable, HERE / f"peer_{peer}.py", data, "peer.parquet"], folder)
    baseline = runs.get("optbinning")
    for tool, done in runs.items():
        if not done.finished:
            yield [f"{rows:,}", tool, f"stopped after {done.seconds:.0f}", "over 16 GiB", "", ""]
            continue
        auc = float(re.findall(r"AUC (\S+)", done.output)[-1])
        ratio = f"{baseline.seconds / done.seconds:.1f}" if baseline and baseline.finished else ""
        yield [
            f"{rows:,}",
            tool,
            f"{done.seconds:.1f}",
            f"{done.gigabytes:.2f}",
            f"{auc:.4f}",
            ratio,
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000_000, 10_000_000])
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    arguments = parser.parse_args()
    peers = [peer for peer in arguments.peers if importlib.util.find_spec(peer)]
    precompile()
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            ["Rows", "Tool", "Seconds", "Peak GB", "AUC", "Times as fast as optbinning"],
            (row for rows in arguments.rows for row in compare(rows, peers, Path(folder))),
        )


if __name__ == "__main__":
    main()
