"""The whole job on awkward shapes of data, with imports left out of both tools' times."""

import argparse
import re
import sys
import tempfile
import warnings
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

import oddsmith
from interfaces import SHAPES, WHOLE_JOB
from processes import HERE, fastest, precompile, print_table, run
from synthetic import block, write_loans

AWKWARD = {name: SHAPES[name] for name in ("500-features", "10k-levels", "mostly-missing", "csv")}
AWKWARD["300-features"] = {"rows": 50_000, "numbers": 240, "texts": 60}
AWKWARD["1000-features"] = {"rows": 2_000, "numbers": 800, "texts": 200}
HELD_OUT_ROWS = 30_000


def our_job(data: Path) -> oddsmith.Model:
    model = oddsmith.fit(data, target="bad", db=data.with_suffix(".duckdb"))
    model.score(data, out=data.with_name("scores.parquet"))
    return model


def compare(name: str) -> list[str]:
    shape = {"numbers": 24, "texts": 6} | AWKWARD[name]
    with tempfile.TemporaryDirectory() as folder:
        data = write_loans(Path(folder) / "loans.parquet", **shape, seed=7)
        other = data.with_stem("other")
        pq.write_table(block(7, shape["rows"], **shape | {"rows": HELD_OUT_ROWS}), other)
        if name == "csv":
            duckdb.read_parquet(str(data)).to_csv(str(data := data.with_suffix(".csv")))
        seconds, _, model = fastest(lambda: our_job(data))
        auc = model.evaluate(other)["auc"]
        script = [sys.executable, HERE / "peer_optbinning.py", data, "peer.parquet"]
        peer = run([*script, "--held-out", other], data.parent)
    steps = dict(re.findall(r"STEP (\w+) (\S+)", peer.output))
    theirs = sum(float(steps[step]) for step in WHOLE_JOB)
    their_auc = float(re.findall(r"AUC (\S+)", peer.output)[-1])
    ratio = f"{theirs / seconds:.1f}"
    return [name, ratio, f"{seconds:.1f} / {theirs:.1f}", f"{auc:.4f} / {their_auc:.4f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=AWKWARD, default=list(AWKWARD))
    shapes = parser.parse_args().shapes
    warnings.simplefilter("ignore", oddsmith.OddsmithWarning)
    precompile()
    with tempfile.TemporaryDirectory() as folder:
        our_job(write_loans(Path(folder) / "first.parquet", 1000))
    print_table(["Shape", "Times as fast", "Seconds", "Held-out AUC"], map(compare, shapes))


if __name__ == "__main__":
    main()
