"""The IV of `woe` bins beside optbinning's, under the same constraints, on HMEQ's numbers."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from optbinning import OptimalBinning

import oddsmith
from processes import print_table

LIMITS = {"max_bins": 6, "min_share": 0.05}


def table_rows(loans: pd.DataFrame) -> Iterator[list[str]]:
    numbers = list(loans.select_dtypes("number").drop(columns="BAD"))
    for trend in ("ascending", "descending", "peak", "valley", "none"):
        spec = {"features": dict.fromkeys(numbers), "binning": LIMITS | {"trend": trend}}
        model = oddsmith.fit(loans, spec, target="BAD", method="woe", db=":memory:")
        ours, theirs = model.features.set_index("feature").iv[numbers], {}
        for name in numbers:
            peer = OptimalBinning(
                monotonic_trend=None if trend == "none" else trend,
                max_n_bins=LIMITS["max_bins"],
                min_bin_size=LIMITS["min_share"],
            ).fit(loans[name], loans.BAD)
            theirs[name] = peer.binning_table.build().IV["Totals"]
        gap = ours - pd.Series(theirs)
        counts = [(gap > 1e-6).sum(), (gap < -1e-6).sum()]
        yield [trend, f"{ours.sum():.3f}", f"{sum(theirs.values()):.3f}", *map(str, counts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=os.environ.get("ODDSMITH_DATA", "data"))
    loans = pd.read_csv(parser.parse_args().data / "hmeq.csv")
    header = ["Trend", "Total IV, oddsmith", "Total IV, optbinning", "Features ahead", "Behind"]
    print_table(header, table_rows(loans))


if __name__ == "__main__":
    main()
