"""One table of counts, and its weight of evidence by every route that gives one."""

from math import log

import numpy as np
import pandas as pd
import pytest

import oddsmith
from oddsmith.estimators import WoeTransformer
from oddsmith.numerics.evidence import information_value, woe

# Level, goods, bads and WoE. There are 400 goods and 100 bads in all.
CASES = [
    ("average", 120, 30, 0),
    ("safe", 200, 10, log(5)),
    ("risky", 39.5, 39.5, log(1 / 4)),
    ("no bads", 40.5, 0, log(1 + 2 * 40.5 / 4)),
    ("no goods", 0, 20.5, -log(1 + 2 * 20.5 * 4)),
    ("no rows", 0, 0, 0),
]
LEVELS, GOODS, BADS, WOE = map(np.array, zip(*CASES, strict=True))
IV = (GOODS / 400 - BADS / 100) * WOE
ROWS = pd.DataFrame({"x": [*LEVELS, *LEVELS], "bad": np.repeat([0, 1], 6), "n": [*GOODS, *BADS]})
BINS = [[level] for level in LEVELS.tolist()]
SPEC = {"target": "bad", "weight": "n", "features": {"x": {"bins": BINS}}}


def test_on_arrays():
    totals = np.array([400, 100])
    assert woe(GOODS, BADS, totals) == pytest.approx(WOE)
    assert information_value(GOODS, BADS, totals) == pytest.approx(IV)


def test_in_sql(engine):
    bins = f"({engine.macros.group_bins('x', BINS)})"
    sql = engine.macros.bin_counts(engine.register(ROWS), bins, "bad", weight="n")
    counts = engine.arrow(sql).to_pandas()[:6]
    assert counts.woe.tolist() == pytest.approx(WOE)
    assert counts.iv.tolist() == pytest.approx(IV)
    assert counts.log_odds.tolist() == pytest.approx(log(1 / 4) - WOE)


@pytest.mark.parametrize("method", ["smooth", "woe"])
def test_on_a_card(db, method):
    model = oddsmith.fit(ROWS, SPEC, method=method, db=db)
    card = model.card.set_index("bin").loc[LEVELS]
    assert card.woe.tolist() == pytest.approx(WOE)
    assert card.iv.tolist() == pytest.approx(IV)
    assert card.log_odds.tolist() == pytest.approx(log(1 / 4) - WOE)
    assert model.features.iv[0] == pytest.approx(IV.sum())


def test_for_a_challenger(db):
    model = oddsmith.fit(ROWS, SPEC, method="tree", features={"x": "dummies"}, db=db)
    assert model.features.iv[0] == pytest.approx(IV.sum())


def test_as_a_transformer():
    encoder = WoeTransformer(features=SPEC["features"]).fit(ROWS[["x"]], ROWS.bad, ROWS.n)
    assert np.ravel(encoder.transform(ROWS[["x"]][:6])) == pytest.approx(WOE)
