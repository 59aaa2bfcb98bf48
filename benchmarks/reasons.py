"""What four reasons add to scoring a Parquet file and writing the result. The target is 3 times."""

import argparse
import tempfile
import time
from pathlib import Path

import oddsmith
from synthetic import write_loans

FIT_ROWS = 1_000_000
REPEATS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    rows = parser.parse_args().rows

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        db, loans = folder / "book.duckdb", write_loans(folder / "loans.parquet", rows)
        sample = write_loans(folder / "sample.parquet", min(rows, FIT_ROWS))
        model = oddsmith.fit(sample, target="bad", id="loan_id", db=db)

        times: dict[int, list[tuple[float, float]]] = {0: [], 4: []}
        for _ in range(REPEATS):
            for reasons, taken in times.items():
                wall, cpu = time.perf_counter(), time.process_time()
                oddsmith.score(loans, folder / "scores.parquet", reasons=reasons, db=db)
                taken.append((time.perf_counter() - wall, time.process_time() - cpu))

    alone, explained = min(times[0]), min(times[4])
    features = model.card.feature.nunique() - 1
    print(f"{rows:,} synthetic rows, {features} features on the card, best of {REPEATS}\n")
    print("| Job | Seconds | CPU seconds | Ratio | CPU ratio |\n|---|---|---|---|---|")
    for job, (wall, cpu) in (("Score", alone), ("Score with 4 reasons", explained)):
        print(f"| {job} | {wall:.2f} | {cpu:.2f} | {wall / alone[0]:.2f} | {cpu / alone[1]:.2f} |")


if __name__ == "__main__":
    main()
