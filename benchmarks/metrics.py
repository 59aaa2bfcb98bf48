"""Each metric beside scikit-learn's, on synthetic predictions that both hold in memory.

With --explore, the explore tables on 30 features in a Parquet file, beside pandas.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from oddsmith.engines import Engine, connect
from oddsmith.io import open_source
from processes import fastest, print_table, rows_parser, timed
from synthetic import write_loans

RUNS = 2
Line = list[str]


def line(label: str, ours: float, peer: str = "", theirs: float | None = None) -> Line:
    compared = [f"{theirs:.2f}", f"{theirs / ours:.1f}"] if theirs else ["", ""]
    return [label, peer, f"{ours:.2f}", *compared]


def metrics(engine: Engine, rows: int) -> Iterator[Line]:
    rng = np.random.default_rng(1)
    p = 1 / (1 + np.exp(2.6 - 1.3 * rng.standard_normal(rows)))  # no ties, the hardest case
    y = (rng.random(rows) < p).astype(np.int32)
    scored = engine.stage(engine.macros.select_all(engine.register(pa.table({"y": y, "p": p}))))
    # The macro, its options, the peer, and the column that must agree with the peer's answer.
    cases: list[tuple[str, dict[str, Any], Any, str | None]] = [
        ("performance", {}, partial(sk.roc_auc_score, y, p), "auc"),
        ("confusion_matrix", {}, partial(sk.confusion_matrix, y, p > 0.5), None),
        ("confusion_matrix", {}, partial(sk.accuracy_score, y, p > 0.5), "accuracy"),
        ("confusion_matrix", {}, partial(sk.f1_score, y, p > 0.5), "f1"),
        ("probability_losses", {}, partial(sk.brier_score_loss, y, p), "brier"),
        ("probability_losses", {}, partial(sk.log_loss, y, p), "log_loss"),
        ("average_precision", {}, partial(sk.average_precision_score, y, p), "average_precision"),
        ("roc_curve", {}, partial(sk.roc_curve, y, p, drop_intermediate=False), None),
        ("roc_curve", {"points": 1000}, partial(sk.roc_curve, y, p), None),
        ("precision_recall_curve", {}, partial(sk.precision_recall_curve, y, p), None),
        (
            "precision_recall_curve",
            {"points": 1000},
            partial(sk.precision_recall_curve, y, p),
            None,
        ),
        (
            "calibration_table",
            {},
            partial(calibration_curve, y, p, n_bins=10, strategy="quantile"),
            None,
        ),
        *(
            (macro, {}, None, None)
            for macro in (
                "pair_counts",
                "auc_interval",
                "cheapest_cutoff",
                "gains",
                "hosmer_lemeshow",
            )
        ),
    ]
    for macro, options, peer, column in cases:
        sql = getattr(engine.macros, macro)(scored, "y", "p", **options)
        ours, _, table = fastest(partial(engine.arrow, sql), RUNS)
        label = f"`{macro}`" + "".join(f", {value:,} {name}" for name, value in options.items())
        if peer is None:
            yield line(label, ours)
            continue
        theirs, _, expected = fastest(peer, RUNS)
        assert column is None or abs(table[column][0].as_py() - expected) < 1e-8
        yield line(label, ours, f"`{peer.func.__name__}`", theirs)


def explore(engine: Engine, rows: int, folder: Path) -> Iterator[Line]:
    path = write_loans(folder / "loans.parquet", rows)
    loans, numbers = open_source(engine, path).relation, [f"x{index}" for index in range(24)]

    def run(macro: str, **options: Any) -> float:
        return timed(lambda: engine.arrow(getattr(engine.macros, macro)(loans, **options)))

    def describe() -> Any:
        frame = pd.read_parquet(path, columns=[*numbers, "bad"])
        return frame.describe(), frame.groupby("bad").describe()

    ours, _, cells = fastest(lambda: engine.stage(engine.macros.value_cells(loans, numbers, "bad")))
    yield line("`value_cells`", ours, "`describe`, also by class", timed(describe))
    for macro in ("column_summary", "histograms", "densities", "box_plots", "log_suggestions"):
        yield line(f"`{macro}` from cells", run(macro, target="bad", cells=cells))
    yield line("`level_frequencies`", run("level_frequencies", target="bad"))
    yield line("`pair_cells`, 5 columns", run("pair_cells", columns=numbers[:5], cells=cells))
    yield line("`pair_sample`", run("pair_sample", columns=numbers, id="loan_id"))
    theirs = timed(lambda: pd.read_parquet(path, columns=numbers).corr())
    yield line("`correlations`", run("correlations", columns=numbers), "`corr`", theirs)


def main() -> None:
    parser = rows_parser(__doc__, 10_000_000)
    parser.add_argument("--explore", action="store_true")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        connect(Path(folder) / "benchmark.duckdb", create=True) as engine,
    ):
        if arguments.explore:
            peer, lines = "pandas", explore(engine, arguments.rows, Path(folder))
        else:
            peer, lines = "scikit-learn", metrics(engine, arguments.rows)
        print_table(["Macro", peer, "Ours (s)", "Theirs (s)", "Times as fast"], lines)


if __name__ == "__main__":
    main()
