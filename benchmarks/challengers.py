"""Scoring each challenger in SQL, beside fetching the rows, predicting in Python and writing back.

Both sides read one DuckDB table and leave a table of id and probability. The SQL side's time
includes generating its SQL from the stored model. The peer is a scikit-learn pipeline of the same
settings, fitted on the same rows and already in memory, using every core.
"""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import oddsmith
import pandas as pd
from oddsmith.engines import TableName, connect
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from synthetic import write_loans

TRAINING_ROWS = 5_000
NUMBERS, TEXTS = [f"x{index}" for index in range(12)], ["c0", "c1", "c2"]


def forest(trees: int, **settings: Any) -> RandomForestClassifier:
    return RandomForestClassifier(trees, max_depth=30, n_jobs=-1, random_state=0, **settings)


# The label, the method, its settings, the peer's estimator, and the share of --rows to score.
CASES: list[tuple[str, str, dict[str, Any], Any, float]] = [
    ("tree", "tree", {"prune": 0, "min_leaf": 25}, DecisionTreeClassifier(min_samples_leaf=25), 1),
    ("boosting, 100 trees", "boosting", {}, HistGradientBoostingClassifier(), 1),
    (
        "forest, 100 trees of 32 leaves",
        "forest",
        {"max_leaves": 32},
        forest(100, max_leaf_nodes=32),
        1,
    ),
    ("forest, 100 full trees", "forest", {}, forest(100), 1),
    ("bagging, 100 full trees", "bagging", {}, forest(100, max_features=None), 1),
    ("forest, 500 full trees", "forest", {"trees": 500}, forest(500), 0.1),
    ("network 64-32", "network", {"epochs": 5}, MLPClassifier((64, 32), max_iter=5), 1),
    (
        "network 256-128",
        "network",
        {"layers": [256, 128], "epochs": 5},
        MLPClassifier((256, 128), max_iter=5),
        0.1,
    ),
    ("knn, k = 25", "knn", {"k": 25}, KNeighborsClassifier(25), 0.01),
]


def peer_pipeline(method: str, estimator: Any, training: pd.DataFrame) -> Any:
    scaled = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    columns = make_column_transformer(
        (scaled if method in ("knn", "network") else "passthrough", NUMBERS),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), TEXTS),
    )
    return make_pipeline(columns, estimator).fit(training, training.bad)


def score_in_sql(db: duckdb.DuckDBPyConnection) -> None:
    with connect(db) as engine:
        probability = engine.macros.probability(TableName("scorecard"))
    db.execute(f"create or replace table ours as select loan_id, {probability} as p from scored")


def score_in_python(db: duckdb.DuckDBPyConnection, pipeline: Any) -> None:
    rows = db.table("scored").df()
    scores = pd.DataFrame({"loan_id": rows.loan_id, "p": pipeline.predict_proba(rows)[:, 1]})
    db.execute("drop table if exists theirs")
    db.from_df(scores).create("theirs")


def timed(function: Callable[..., None], *arguments: Any) -> tuple[float, float]:
    """Seconds on the clock and of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    function(*arguments)
    return time.perf_counter() - clock, time.process_time() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--only", default="", help="Run the cases whose label holds this text.")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "Stochastic Optimizer")

    print("| Model | Rows | SQL (s) | Python (s) | SQL / Python | SQL / Python, CPU |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as db:
        db.execute("set enable_progress_bar = false")
        path = Path(folder) / "loans.parquet"
        write_loans(path, max(options.rows, TRAINING_ROWS), len(NUMBERS), len(TEXTS))
        loans = db.read_parquet(str(path))
        training = loans.limit(TRAINING_ROWS).df()
        for label, method, settings, estimator, share in CASES:
            if options.only not in label:
                continue
            rows = max(1, int(options.rows * share))
            db.execute("drop table if exists scored")
            loans.limit(rows).create("scored")
            spec = {"target": "bad", "id": "loan_id", "method": method, method: settings}
            oddsmith.fit(training, spec, db=db)
            ours = timed(score_in_sql, db)
            theirs = timed(score_in_python, db, peer_pipeline(method, estimator, training))
            ratios = " | ".join(f"{a / b:.2f}" for a, b in zip(ours, theirs, strict=True))
            print(
                f"| {label} | {rows:,} | {ours[0]:.2f} | {theirs[0]:.2f} | {ratios} |", flush=True
            )


if __name__ == "__main__":
    main()
