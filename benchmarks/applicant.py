"""Scoring one applicant, beside optbinning's `Scorecard.score`. The target is 5 times as fast."""

import statistics
import tempfile
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from optbinning import BinningProcess, Scorecard
from sklearn.linear_model import LogisticRegression

import oddsmith
from processes import print_table, rows_parser, timed
from synthetic import write_loans

APPLICANTS = 200
ROUNDS = 10
PEER = "optbinning: `Scorecard.score`, a frame"

Job = tuple[Callable[[Any], Any], Sequence[Any]]  # a function, and the applicants as it takes them


def peer_card(inputs: pd.DataFrame, bad: pd.Series) -> Scorecard:
    texts = list(inputs.select_dtypes(exclude="number"))
    process = BinningProcess(list(inputs), categorical_variables=texts)
    return Scorecard(process, LogisticRegression()).fit(inputs, bad)


def timings(jobs: dict[str, Job]) -> dict[str, list[float]]:
    """Seconds for each call. The jobs take turns, so that a busy spell slows them all."""
    taken: dict[str, list[float]] = {name: [] for name in jobs}
    for turn in range(ROUNDS):
        for name, (function, applicants) in jobs.items():
            for applicant in applicants[turn::ROUNDS]:
                taken[name].append(timed(partial(function, applicant)))
    return taken


def main() -> None:
    rows = rows_parser(__doc__, 100_000).parse_args().rows
    warnings.simplefilter("ignore")

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "book.duckdb"
        loans = pd.read_parquet(write_loans(Path(scratch) / "loans.parquet", rows))
        fit = {"target": "bad", "id": "loan_id", "db": path}
        model = oddsmith.fit(loans, **fit)
        oddsmith.fit(loans, features={"*": "auto", "log": {"sql": "ln(x0)"}}, name="term", **fit)
        features = [name for name in loans if name in set(model.card.feature)]
        peer = peer_card(loans[features], loans.bad)

        people = loans.drop(columns="bad").head(APPLICANTS)
        frames = [people.iloc[[row]] for row in range(len(people))]
        bare = [frame[features] for frame in frames]
        mappings = people.to_dict("records")
        with duckdb.connect(path, read_only=True) as db:
            first = timed(partial(oddsmith.score, frames[0], db=db))
            scorer, explainer = oddsmith.scorer(db=db), oddsmith.scorer(db=db, reasons=4)
            jobs: dict[str, Job] = {
                PEER: (peer.score, bare),
                "optbinning: `Scorecard.predict_proba`, a frame": (peer.predict_proba, bare),
                "`oddsmith.score`, a frame": (lambda one: oddsmith.score(one, db=db), frames),
                "`oddsmith.scorer`, a frame": (scorer, frames),
                "`oddsmith.scorer`, a mapping": (scorer, mappings),
                "`oddsmith.scorer`, a mapping, 4 reasons": (explainer, mappings),
                "`oddsmith.scorer`, a mapping, a card with a `sql` term": (
                    oddsmith.scorer(db=db, name="term"),
                    mappings,
                ),
            }
            taken = timings(jobs)

    print(
        f"{len(people)} synthetic applicants, one at a time. Both cards have the same "
        f"{len(features)} features. The first call of `oddsmith.score` took {first:.2f} s.\n"
    )
    table = []
    for name, seconds in taken.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        ratio = statistics.median(taken[PEER]) / median
        table.append([name, f"{median * 1e3:.3f}", f"{slow * 1e3:.3f}", f"{ratio:.1f}"])
    print_table(["Call", "Median ms", "95th percentile ms", "Times as fast"], table)


if __name__ == "__main__":
    main()
