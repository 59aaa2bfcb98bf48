"""The metric macros, against scikit-learn, SciPy and counting by brute force."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from scipy import stats
from sklearn import metrics as sk

from oddsmith import OddsmithError
from oddsmith.engines import connect
from support import counted

SUMMARIES = [
    "performance",
    "confusion_matrix",
    "pair_counts",
    "auc_interval",
    "average_precision",
    "probability_losses",
    "hosmer_lemeshow",
]
TABLES = [
    "roc_curve",
    "precision_recall_curve",
    "cutoff_sweep",
    "cheapest_cutoff",
    "gains",
    "calibration_table",
]
METRICS = SUMMARIES + TABLES


@pytest.fixture(scope="module")
def metric():
    with connect(":memory:", create=True) as engine:

        def run(name, frame, **options):
            sql = getattr(engine.macros, name)(engine.register(frame), "bad", "p", **options)
            return engine.arrow(sql).to_pandas()

        yield run


def near(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-10, nan_ok=True)


def assert_same(actual, expected):
    assert_frame_equal(actual, expected, check_dtype=False, rtol=1e-10, atol=1e-12)


def predictions(rows=400, digits=2, seed=0):
    rng = np.random.default_rng(seed)
    p = np.round(0.02 + 0.9 * rng.beta(2, 4, rows), digits)
    return pd.DataFrame(
        {
            "p": p,
            "bad": (rng.random(rows) < p).astype(int),
            "n": rng.integers(0, 4, rows),
            "w": rng.random(rows) * 3,
            "branch": rng.choice(["a", "b", None], rows),
        }
    )


@pytest.fixture(params=[(1, None), (9, None), (2, "w")], ids=["ties", "no ties", "weights"])
def case(request):
    digits, weight = request.param
    frame = predictions(digits=digits)
    return frame, {"weight": weight}, {"sample_weight": frame[weight] if weight else None}


def test_performance_matches_scikit_learn(metric, case):
    frame, ours, theirs = case
    row = metric("performance", frame, cutoff=0.3, fn_cost=5, fp_cost=2, **ours).iloc[0]
    flagged = frame.p > 0.3
    auc = sk.roc_auc_score(frame.bad, frame.p, **theirs)
    fpr, tpr, _ = sk.roc_curve(frame.bad, frame.p, **theirs)
    tn, fp, fn, tp = sk.confusion_matrix(frame.bad, flagged, **theirs).ravel()
    expected = {
        "rows": tn + fp + fn + tp,
        "events": fn + tp,
        "auc": auc,
        "gini": 2 * auc - 1,
        "ks": np.abs(tpr - fpr).max(),
        **{"tn": tn, "fp": fp, "fn": fn, "tp": tp},
        "accuracy": sk.accuracy_score(frame.bad, flagged, **theirs),
        "error_rate": sk.zero_one_loss(frame.bad, flagged, **theirs),
        "precision": sk.precision_score(frame.bad, flagged, **theirs),
        "recall": sk.recall_score(frame.bad, flagged, **theirs),
        "specificity": sk.recall_score(frame.bad, flagged, pos_label=0, **theirs),
        "f1": sk.f1_score(frame.bad, flagged, **theirs),
        "cost": (5 * fn + 2 * fp) / (tn + fp + fn + tp),
    }
    assert row[list(expected)].to_dict() == near(expected)
    matrix = metric("confusion_matrix", frame, cutoff=0.3, fn_cost=5, fp_cost=2, **ours).iloc[0]
    assert matrix.to_dict() == near({name: expected[name] for name in matrix.index})


def test_curves_match_scikit_learn(metric, case):
    frame, ours, theirs = case
    fpr, tpr, thresholds = sk.roc_curve(frame.bad, frame.p, drop_intermediate=False, **theirs)
    roc = metric("roc_curve", frame, **ours)
    assert list(roc.false_positive_rate) == near(list(fpr))
    assert list(roc.true_positive_rate) == near(list(tpr))
    assert list(roc.cutoff) == [*thresholds[1:], -1]  # theirs flag at >=, ours at >

    precision, recall, _ = sk.precision_recall_curve(frame.bad, frame.p, **theirs)
    curve = metric("precision_recall_curve", frame, **ours)
    assert list(curve.precision) == near([np.nan, *precision[-2::-1]])
    assert list(curve.recall) == near(list(recall[::-1]))


def test_average_precision_and_losses_match_scikit_learn(metric, case):
    frame, ours, theirs = case
    actual = metric("average_precision", frame, **ours).average_precision[0]
    assert actual == near(sk.average_precision_score(frame.bad, frame.p, **theirs))
    losses = metric("probability_losses", frame, **ours).iloc[0]
    assert losses.brier == near(sk.brier_score_loss(frame.bad, frame.p, **theirs))
    assert losses.log_loss == near(sk.log_loss(frame.bad, frame.p, **theirs))


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 1)), max_size=30))
def test_pairs_and_delong_match_a_pairwise_comparison(metric, rows):
    frame = pd.DataFrame([*rows, (1, 0), (3, 0), (2, 1), (3, 1)], columns=["p", "bad"])
    signs = np.sign(np.subtract.outer(*(frame.p[frame.bad == y].to_numpy() for y in (1, 0))))
    concordant, discordant, n = (signs > 0).sum(), (signs < 0).sum(), len(frame)
    wins = (signs + 1) / 2
    assert metric("pair_counts", frame).iloc[0].to_dict() == near(
        {
            "pairs": signs.size,
            "concordant": concordant,
            "discordant": discordant,
            "tied": (signs == 0).sum(),
            "somers_d": stats.somersd(frame.bad, frame.p).statistic,
            "gamma": (concordant - discordant) / (concordant + discordant),
            "tau_a": (concordant - discordant) / (n * (n - 1) / 2),
            "c": wins.mean(),
        }
    )
    error = np.hypot(stats.sem(wins.mean(0)), stats.sem(wins.mean(1)))
    limits = np.clip(stats.norm.interval(0.9, wins.mean(), error), 0, 1)
    assert list(metric("auc_interval", frame, confidence=0.9).iloc[0]) == near(
        [wins.mean(), error, *limits, 0.9]
    )


@pytest.mark.parametrize("higher_is", ["bad", "good"])
def test_each_cutoff_of_the_sweep_gives_its_counts_when_applied(metric, higher_is):
    frame = predictions(digits=1)
    sweep = metric("cutoff_sweep", frame, higher_is=higher_is, weight="w")
    assert len(sweep) == frame.p.nunique() + 1
    assert list(sweep.iloc[0][["fp", "tp"]]) == list(sweep.iloc[-1][["tn", "fn"]]) == [0, 0]
    for row in sweep.itertuples():
        flagged = frame.p > row.cutoff if higher_is == "bad" else frame.p < row.cutoff
        expected = sk.confusion_matrix(frame.bad, flagged, sample_weight=frame.w).ravel()
        assert [row.tn, row.fp, row.fn, row.tp] == near(list(expected))


@pytest.mark.parametrize("costs", [(1, 1), (5, 1), (0.3, 0.1), (1000, 1), (1, 1000), (0, 0)])
def test_the_cheapest_cutoff_is_the_highest_of_least_cost(metric, costs):
    frame = predictions()
    cutoffs = [*sorted(set(frame.p), reverse=True), -1]
    errors = [
        np.where(frame.p > c, (1 - frame.bad) * costs[1], frame.bad * costs[0]) for c in cutoffs
    ]
    means = np.round(np.mean(errors, axis=1), 10)
    (row,) = metric("cheapest_cutoff", frame, fn_cost=costs[0], fp_cost=costs[1]).itertuples()
    assert (row.cutoff, row.cost) == (cutoffs[means.argmin()], near(means.min()))


@pytest.mark.parametrize("points", [2, 3, 50])
@pytest.mark.parametrize("spread", [1, 1e-2, 1e-6])
def test_a_thinned_curve_is_a_close_subset_with_both_ends(metric, points, spread):
    frame = predictions(3000, digits=9).assign(p=lambda frame: 0.05 + frame.p * spread)
    whole, thin = metric("roc_curve", frame), metric("roc_curve", frame, points=points)
    assert len(thin) == points
    assert_same(thin, whole[whole.cutoff.isin(thin.cutoff)].reset_index(drop=True))
    path = (thin.false_positive_rate + thin.true_positive_rate) / 2
    assert (path.iloc[0], path.iloc[-1]) == (0, 1)
    assert path.diff().max() < 1.5 / (points - 1)


@pytest.mark.parametrize(("rows", "digits", "bands"), [(400, 9, 10), (397, 2, 7), (53, 1, 20)])
def test_bands_are_cut_at_quantiles(metric, rows, digits, bands):
    frame = predictions(rows, digits)
    cuts = np.quantile(frame.p, np.arange(1, bands) / bands)
    groups = frame.groupby(np.searchsorted(cuts + 1e-13, frame.p) + 1)
    size, events, expected = groups.size(), groups.bad.sum(), groups.p.sum()

    table = metric("calibration_table", frame, bands=bands)
    assert list(table.band) == list(size.index)
    assert (list(table.rows), list(table.events)) == (list(size), list(events))
    assert list(table.mean_prediction) == near(list(groups.p.mean()))

    statistic = stats.chisquare([*events, *(size - events)], [*expected, *(size - expected)])[0]
    for held_out, df in [(False, len(size) - 2), (True, len(size))]:
        row = metric("hosmer_lemeshow", frame, bands=bands, held_out=held_out).iloc[0]
        assert list(row) == near([len(size), statistic, df, stats.chi2.sf(statistic, df)])

    gains, size, events = metric("gains", frame, bands=bands), size[::-1], events[::-1]
    assert list(gains.band) == list(bands + 1 - size.index)
    assert list(gains.min_prediction) == list(groups.p.min()[::-1])
    assert list(gains.lift) == near(list(events / size / frame.bad.mean()))
    assert list(gains.gain) == near(list(events.cumsum() / events.sum()))
    assert list(gains.cumulative_share) == near(list(size.cumsum() / rows))
    assert list(gains.cumulative_lift * frame.bad.mean()) == near(
        list(events.cumsum() / size.cumsum())
    )


@pytest.mark.parametrize(("centre", "spread"), [(0, 1), (-3, 0.01), (600, 0.01), (600, 5)])
def test_bands_are_exact_however_crowded_the_predictions(metric, centre, spread):
    frame = predictions(2000, digits=3).assign(p=lambda frame: centre + (frame.p - 0.3) * spread)
    table = metric("gains", frame, group_by="branch")
    expected = []
    for _, part in frame.groupby("branch", dropna=False):
        cuts = np.quantile(part.p, np.arange(1, 10) / 10, method="lower")
        bands = part.groupby(-np.searchsorted(cuts, part.p))
        expected += zip(bands.size(), bands.bad.sum(), bands.p.min(), strict=True)
    assert list(zip(table.rows, table.events, table.min_prediction, strict=True)) == expected


def test_bands_of_weights_that_sum_to_one(metric):
    frame = predictions(digits=9).assign(w=1 / 400)
    assert list(metric("gains", frame, weight="w").rows) == near([0.1] * 10)


def test_tail_probabilities_match_scipy(engine):
    statistics = [0, 1e-12, 7e-6, 9e-6, 0.3, 1, 8, 78.9, 79, 150, 1300, 1e9]
    grid = pd.DataFrame([(x, df) for x in statistics for df in (1, 2, 3, 8, 9, 99, 100)])
    grid.columns = ["x", "df"]
    tail = engine.macros.chi_square_tail("x", "df", 100)
    actual = engine.arrow(f"select {tail} from {engine.register(grid)}")[0].to_pylist()
    assert actual == pytest.approx(stats.chi2.sf(grid.x, grid.df), rel=1e-10, abs=1e-300)
    for level in (0.01, 0.5, 0.85, 0.851, 0.95, 0.99, 0.999999):
        (row,) = engine.query(f"select {engine.macros.critical_value(level)} as z")
        assert row["z"] == near(stats.norm.isf((1 - level) / 2))


@pytest.mark.parametrize("name", METRICS)
def test_weights_equal_repeated_rows_in_any_order(metric, name):
    frame = predictions()
    repeated = frame.loc[frame.index.repeat(frame.n)].sample(frac=1, random_state=0)
    assert_same(metric(name, frame, weight="n"), metric(name, repeated))


@pytest.mark.parametrize("name", METRICS)
def test_each_group_is_measured_alone_and_null_is_a_group(metric, name):
    frame = predictions().assign(risk=lambda frame: frame.index % 2)
    grouped = metric(name, frame, group_by=["branch", "risk"])
    alone = [metric(name, part) for _, part in frame.groupby(["branch", "risk"], dropna=False)]
    assert len(alone) == 6
    assert_same(grouped.iloc[:, 2:], pd.concat(alone, ignore_index=True))
    assert grouped.branch.isna().sum() == len(alone[4]) + len(alone[5])


@pytest.mark.parametrize("name", METRICS)
def test_unknown_outcomes_and_missing_predictions_are_left_out(metric, name):
    frame = predictions()[["p", "bad"]]
    gaps = pd.DataFrame({"p": [0.99, 0.001, np.nan, np.nan], "bad": [np.nan, np.nan, 1, 0]})
    # Built from arrays, so that NaN reaches the database as NaN and not as NULL.
    both = pd.concat([frame, gaps])
    actual = metric(name, pa.table({column: both[column].to_numpy() for column in both}))
    expected = metric(name, frame)
    if name == "performance":
        expected = expected.assign(unknown_outcomes=2, unscored=2)
    assert_same(actual, expected)


@pytest.mark.parametrize("name", METRICS)
@pytest.mark.parametrize("outcomes", [[], [0], [1], [0, 0, 0], [1, 1, 1]])
def test_one_class_or_no_rows_gives_null_and_never_infinity(metric, name, outcomes):
    frame = pd.DataFrame({"p": [0.0, 0.5, 1.0][: len(outcomes)], "bad": outcomes}, dtype=float)
    result = metric(name, frame)
    assert not np.isinf(result.to_numpy(float)).any()
    if name in SUMMARIES:
        assert len(result) == 1
    else:
        assert result.empty == (not outcomes)
    undefined = {"auc", "gini", "ks", "somers_d", "gamma", "tau_a", "c", "auc_lower", "p_value"}
    assert result[sorted(undefined & set(result))].isna().all(axis=None)


def test_a_group_without_outcomes_keeps_its_row(metric):
    frame = pd.DataFrame({"p": [0.1, 0.9, 0.5], "bad": [0, 1, None], "month": [1, 1, 2]})
    for name, column in [("performance", "auc"), ("pair_counts", "c"), ("auc_interval", "auc")]:
        assert list(metric(name, frame, group_by="month")[column]) == near([1, np.nan])


def test_ties_count_half(metric):
    frame = pd.DataFrame({"p": [0.8, 0.5, 0.5, 0.2], "bad": [1, 1, 0, 0]})
    for rows in (frame, frame[::-1], frame.iloc[[2, 0, 3, 1]]):
        assert list(metric("performance", rows).iloc[0][["auc", "ks", "tp"]]) == [0.875, 0.5, 1]


def test_a_score_measures_the_same_as_its_probability(metric):
    probabilities = counted((0.75, 10, 30), (2 / 11, 90, 20), column="p")
    scores = counted((455.4236, 10, 30), (530.5214, 90, 20), column="p")
    row = metric("performance", scores, cutoff=500, higher_is="good").iloc[0]
    assert list(row[["auc", "ks", "tn", "fp", "fn", "tp"]]) == [0.75, 0.5, 90, 10, 20, 30]
    for name in ("pair_counts", "auc_interval", "average_precision"):
        assert_same(metric(name, scores, higher_is="good"), metric(name, probabilities))
    gains = metric("gains", scores, higher_is="good")
    assert (list(gains.max_prediction), list(gains.gain)) == ([455.4236, 530.5214], [0.6, 1])


def test_without_a_cutoff_nothing_is_classified(metric):
    row = metric("performance", predictions(), cutoff=None).iloc[0]
    assert row[["cutoff", "tn", "tp", "accuracy", "cost"]].isna().all()
    assert row.rows == 400


def test_a_certain_prediction_that_is_wrong_has_no_log_loss(metric):
    right = pd.DataFrame({"p": [0.0, 1.0], "bad": [0, 1]})
    assert list(metric("probability_losses", right).iloc[0]) == [0, 0]
    assert metric("hosmer_lemeshow", right).chi_square[0] == 0
    wrong = right.assign(bad=1)
    assert list(metric("probability_losses", wrong).iloc[0]) == near([0.5, np.nan])
    assert pd.isna(metric("hosmer_lemeshow", wrong).chi_square[0])


@pytest.mark.parametrize(
    ("name", "changes", "options", "message"),
    [
        ("performance", {"bad": 2}, {}, 'Target "bad" holds 2'),
        ("performance", {"w": -1}, {"weight": "w"}, 'Weight "w" holds -1'),
        ("performance", {}, {"higher_is": "up"}, "higher_is must be"),
        ("performance", {}, {"cutoff": np.nan}, "cutoff must be a number"),
        ("performance", {}, {"fn_cost": -1}, "fn_cost must be"),
        ("cheapest_cutoff", {}, {"fp_cost": np.nan}, "fp_cost must be"),
        ("roc_curve", {}, {"points": 1}, "points must be a whole number from 2"),
        ("gains", {}, {"bands": 2.5}, "bands must be a whole number"),
        ("auc_interval", {}, {"confidence": 95}, "such as 0.95"),
        ("probability_losses", {"p": 600}, {}, "needs a probability"),
        ("hosmer_lemeshow", {"p": -0.1}, {}, "needs a probability"),
    ],
)
def test_bad_input_is_refused(metric, name, changes, options, message):
    with pytest.raises(OddsmithError, match=message):
        metric(name, predictions().assign(**changes), **options)
