"""What is shown is what is applied: cuts, levels and missing values, in the card and on rows."""

import datetime
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.numerics.grid import roundest_number
from support import bins_of, cli, counted, per_row, synthetic_loans

FIXTURE_M = counted((None, 10, 30), (1, 90, 20)).astype({"x": float})
METHODS = pytest.mark.parametrize("method", ["woe", "smooth"])


def fit(db, data, x="auto", method="woe", **spec):
    return oddsmith.fit(data, target="bad", method=method, features={"x": x}, db=db, **spec)


def filled(model):
    return {label: rows for label, rows in bins_of(model, "x")["rows"].items() if rows}


def assert_rows_score_as_counted(db, model, data):
    """Each bin has its own probability, so those count the rows that scoring puts in it."""
    scored = oddsmith.score(data, db=db).probability.map(lambda p: math.log(p / (1 - p)))
    for _, row in bins_of(model, "x").query("rows > 0").iterrows():
        assert np.isclose(scored, model.card.effect[0] + row.effect).sum() == row["rows"]


@METHODS
def test_a_value_on_a_cut_is_in_the_lower_bin(db, method):
    data = counted((0.719, 3, 1), (0.72, 5, 3), (0.721, 1, 3))
    model = fit(db, data, {"cuts": [0.72]}, method)
    assert filled(model) == {"(-inf, 0.72]": 12, "(0.72, inf)": 4}
    assert_rows_score_as_counted(db, model, data)


def test_labels_keep_small_cuts_apart(db):
    data = counted((0.01, 3, 1), (0.012, 2, 2), (0.02, 1, 3))
    labels = ["(-inf, 0.0101]", "(0.0101, 0.0129]", "(0.0129, inf)"]
    assert list(filled(fit(db, data, {"cuts": [0.0101, 0.0129]}))) == labels


@pytest.mark.parametrize("cut", [0.6, 0.7])
def test_single_precision_values_fall_on_their_cut_however_they_arrive(db, cut):
    data = counted((0.6, 3, 1), (0.7, 2, 2), (0.8, 1, 3))
    single = data.astype({"x": "float32"})
    model = fit(db, single, {"cuts": [cut]})
    assert filled(model)[f"(-inf, {cut}]"] == (data.x <= cut).sum()
    assert_rows_score_as_counted(db, model, single)
    assert_rows_score_as_counted(db, model, data)


def test_automatic_cuts_of_single_precision_values_are_the_written_numbers(db):
    data = counted((0.6, 30, 10), (0.7, 20, 20), (0.8, 10, 30)).astype({"x": "float32"})
    assert filled(fit(db, data)) == {"(-inf, 0.6]": 40, "(0.6, 0.7]": 40, "(0.7, inf)": 40}


def test_ties_do_not_swallow_a_rank_bin(db):
    model = fit(db, counted((0, 9, 1), (1, 7, 3), (2, 4, 6)), {"ranks": 3})
    assert list(filled(model).values()) == [10, 10, 10]


def test_bins_cover_the_line(db):
    data = pd.DataFrame({"x": range(1, 21), "bad": [0, 0, 0, 1] * 3 + [0, 1, 1, 1] * 2})
    fit(db, data, {"ranks": 2})
    far, near = (oddsmith.score(pd.DataFrame({"x": x}), db=db) for x in ([-1000, 1e9], [1, 20]))
    assert far.score.tolist() == near.score.tolist()
    assert far.score[0] > far.score[1]


def test_the_table_and_the_scorer_agree_on_missing(db):
    model = oddsmith.fit(FIXTURE_M, target="bad", method="woe", db=db)
    woe = bins_of(model, "x").woe
    assert [woe["(missing)"], woe["(-inf, inf)"]] == pytest.approx([-1.791759, 0.810930], abs=1e-6)
    scores = oddsmith.score(pd.DataFrame({"x": [None, 1.0]}), db=db)
    assert scores.probability.tolist() == pytest.approx([0.75, 20 / 110], abs=1e-12)


def test_the_score_is_the_scaled_log_odds(db, engine):
    model = oddsmith.fit(FIXTURE_M, target="bad", method="woe", db=db)
    card = oddsmith.engines.TableName("scorecard")
    exact = engine.macros.score(card, rounded=False)
    rows = engine.query(f"select {exact} as s from (values (null), (1)) as t(x)")
    assert [row["s"] for row in rows] == pytest.approx([455.4236, 530.5214], abs=1e-4)
    assert (model.fit["auc"], model.metrics.ks[0]) == pytest.approx((0.75, 0.5))


def test_missing_is_not_a_fill_value(db):
    data = counted((None, 1, 1), (-1, 2, 1), (-50, 2, 1), (10, 1, 2)).astype({"x": float})
    assert filled(fit(db, data, {"cuts": [0]})) == {"(-inf, 0]": 6, "(0, inf)": 3, "(missing)": 2}


@pytest.mark.parametrize("x", [{"cuts": [0.5]}, "auto"])
def test_infinities_are_in_the_end_bins_and_nan_is_missing(db, x):
    db.execute(
        """create table t as select x::double as x, (n < bads)::int as bad from (values
        ('0.2', 1), ('0.9', 3), ('inf', 3), ('-inf', 1), ('nan', 2), (null, 2)) v(x, bads),
        range(4) r(n)"""
    )
    model = fit(db, "t", x)
    assert filled(model) == {"(-inf, 0.5]": 8, "(0.5, inf)": 8, "(missing)": 8}
    assert_rows_score_as_counted(db, model, "t")


@METHODS
def test_a_bin_of_one_class_has_true_counts_and_a_finite_woe(db, method):
    model = fit(db, counted((None, 0, 4), (1, 20, 6)).astype({"x": float}), method=method)
    row = bins_of(model, "x").loc["(missing)"]
    assert (row["rows"], row.events, row.bad_rate) == (4, 4, 1)
    # Half a good is added, with the quarter of a bad that goes with it at odds of 20 to 10.
    assert row.woe == pytest.approx(math.log((0.5 / 20) / (4.25 / 10)))
    assert method == "smooth" or "separates the classes" in model.notes[0]


@METHODS
@pytest.mark.parametrize("levels", [("no", "yes"), (0, 1), (False, True)])
def test_a_rare_strong_level_has_its_own_bin(db, method, levels):
    model = fit(db, counted((levels[0], 1773, 197), (levels[1], 3, 27)), method=method)
    assert sorted(filled(model).values()) == [30, 1970]


@METHODS
def test_rare_levels_are_pooled_without_hiding_a_strong_one(db, method):
    rng = np.random.default_rng(0)
    rare = [(f"r{i}", 4 - bads, bads) for i, bads in enumerate(rng.binomial(4, 0.1, 500))]
    data = counted(("a", 4500, 400), ("b", 4000, 600), ("strong", 6, 54), *rare)
    card = bins_of(fit(db, data, method=method), "x")
    assert card.points.idxmin() == "strong"
    assert np.ptp(card.query("rows > 100").effect) < 1  # 0 bads in 4 is no sign of safety


@METHODS
def test_an_unseen_level_is_neutral_counted_and_not_missing(db, method):
    model = fit(db, counted(("own", 90, 10), ("rent", 60, 40), (None, 20, 80)), method=method)
    with pytest.warns(OddsmithWarning, match='1 row has a value of "x"'):
        scores = oddsmith.score(pd.DataFrame({"x": ["boat", None]}), db=db)
    assert scores.score[0] == model.card.points[0] > scores.score[1]


def test_text_stays_text(db):
    levels = ["new car", "new_car", "owner's draw", "a,b", "100%", "back\\slash", "{{ x }}", "<b>"]
    levels += ["=1+1", "missing", "007", "07", "7"]
    data = counted(*((level, 20, 5 + bads) for bads, level in enumerate(levels)))
    model = fit(db, data, {"bins": [[level] for level in levels]})
    assert list(filled(model)) == levels
    assert_rows_score_as_counted(db, model, data)


@METHODS
def test_special_values_stand_alone_and_missing_can_join_a_bin(db, method):
    data = counted((-999, 50, 50), (0, 95, 5), (1, 80, 20), (2, 50, 50), (None, 9, 1))
    x = {"special": [-999], "missing_with": 0}
    expected = {"(-inf, 0] | (missing)": 110, "(0, 1]": 100, "(1, inf)": 100, "-999": 100}
    assert filled(fit(db, data.astype({"x": float}), x, method)) == expected


def test_groups_may_hold_distant_ranges_and_missing(db):
    data = counted((1, 8, 2), (5, 3, 7), (9, 7, 3), (None, 4, 6)).astype({"x": float})
    model = fit(db, data, {"bins": [["(-inf, 2]", "(6, inf)"], ["(2, 6]", None]]})
    assert filled(model) == {"(-inf, 2] | (6, inf)": 20, "(2, 6] | (missing)": 20}


@METHODS
def test_ordered_categories_merge_only_with_neighbours(db, method):
    data = counted(("A", 190, 10), ("B", 100, 100), ("C", 190, 10), ("D", 20, 180))
    x = {"order": list("ABCD"), "trend": "ascending"}
    assert list(filled(fit(db, data, x, method))) == ["A", "B | C", "D"]


def test_years_and_dates_are_cut_finely(db):
    years = counted(*((year, 60, 10 if year <= 2018 else 40) for year in range(2012, 2025)))
    assert list(filled(fit(db, years))) == ["(-inf, 2018]", "(2018, inf)"]
    dates = years.assign(x=[datetime.date(year, 6, 1) for year in years.x])
    assert list(filled(fit(db, dates))) == ["(-inf, 2018-12-31]", "(2018-12-31, inf)"]


@given(st.floats(-1e12, 1e12), st.floats(-1e12, 1e12))
def test_a_round_cut_lies_in_its_interval(a, b):
    if a != b:
        assert min(a, b) <= roundest_number(min(a, b), max(a, b)) < max(a, b)


@METHODS
def test_automatic_cuts_are_round(db, method):
    model = oddsmith.fit(synthetic_loans(), target="bad", method=method, db=db)
    cuts = oddsmith.bins(db=db).upper.dropna()
    assert len(cuts) > 10
    assert cuts.str.replace(r"[-.]", "", regex=True).str.strip("0").str.len().max() <= 3
    assert model.card.groupby("feature")["rows"].sum().eq(3000).all()


@given(
    st.lists(st.one_of(st.none(), st.floats(), st.integers(-3, 3)), min_size=4, max_size=60),
    st.sampled_from(["woe", "smooth"]),
)
def test_any_numbers_are_counted_once_and_scored_as_shown(values, method):
    import duckdb

    data = pd.DataFrame({"x": pd.Series([*values, 0.5, 0.25] * 3, dtype=float)})
    data["bad"] = (data.x > 0.3) ^ (data.index % 7 == 0)
    with duckdb.connect() as db:
        model = fit(db, data, {"min_rows": 0}, method)
        scores = oddsmith.score(data, db=db).score
    card = bins_of(model, "x")
    points = per_row(model, "x", data, "points") if len(card) else 0
    assert (scores == model.card.points[0] + points).all()
    for label, rows in card["rows"].items():
        assert (per_row(model, "x", data, "position") == card.position[label]).sum() == rows


@METHODS
def test_bins_survive_a_round_trip_through_a_file_and_edits_are_obeyed(method):
    synthetic_loans().to_csv("loans.csv", index=False)
    options = ["--target", "bad", "--method", method]
    cli("fit", "loans.csv", *options)
    before = oddsmith.load().card
    cli("bins", "--out", "bins.csv")
    cli("fit", "loans.csv", *options, "--bins", "bins.csv")
    shown = ["feature", "bin", "rows", "events"]
    pd.testing.assert_frame_equal(oddsmith.load().card[shown], before[shown])

    edited = pd.read_csv("bins.csv", dtype=str)
    edited.loc[(edited.feature == "home") & (edited.kind == "level"), "bin"] = ["a", "a", "b"]
    edited.to_csv("bins.csv", index=False)
    cli("fit", "loans.csv", *options, "--bins", "bins.csv")
    assert (bins_of(oddsmith.load(), "home")["rows"] > 0).sum() == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("age,1,range,,30,\nage,2,range,35,,", "Row 2 of bins.csv .*gap between 30 and 35"),
        ("age,1,range,,40,\nage,2,range,35,,", "Row 2 of bins.csv .*overlaps"),
        ("age,1,range,0,40,\nage,2,range,40,,", "Row 1 of bins.csv .*up to 0"),
        ("age,1,range,,40,\nage,2,range,40,90,", "Row 2 of bins.csv .*above 90"),
        ("age,1,range,,forty,", 'Row 1 of bins.csv .*"forty" is not a number'),
        ("home,1,level,,,own\nhome,2,level,,,own", 'Row 2 of bins.csv .*"own" is listed twice'),
        ("home,1,range,,3,", "Row 1 of bins.csv .*does not fit"),
        ("hmoe,1,level,,,own", 'Did you mean "home"'),
    ],
)
def test_faulty_bins_name_their_row(db, tmp_path, rows, message):
    (tmp_path / "bins.csv").write_text(f"feature,bin,kind,lower,upper,level\n{rows}\n")
    with pytest.raises(OddsmithError, match=message):
        oddsmith.fit(synthetic_loans(200), target="bad", bins="bins.csv", db=db)


def test_the_binning_macros_count_as_pandas_does(db, engine):
    loans = synthetic_loans().assign(n=lambda frame: frame.age % 3)
    db.register("loans", loans)
    macros = engine.macros
    parts = [
        macros.rank_bins("loans", "INCOME", 4),
        macros.cut_bins("age", [30, 50]),
        macros.group_bins("home", [["own", "other"], ["rent", None]]),
    ]
    bins = f"({' union all '.join(parts)})"
    counts = db.sql(macros.bin_counts("loans", bins, "bad", weight="n")).df()

    ranked = db.sql(macros.bin_counts("loans", f"({parts[0]})", "bad")).df()["rows"]
    assert ranked[:4].to_numpy() == pytest.approx(loans.income.count() / 4, abs=3)
    assert ranked[4] == loans.income.isna().sum()
    by_age = (loans.n * loans.bad).groupby(pd.cut(loans.age, [0, 30, 50, 99])).sum().to_numpy()
    goods = loans.n.groupby(pd.cut(loans.age, [0, 30, 50, 99])).sum().to_numpy() - by_age
    woe = np.log(goods / goods.sum() / (by_age / by_age.sum()))
    age = counts[counts.feature == "age"]
    assert age.events.tolist() == [*by_age, 0]
    assert age.woe.tolist() == pytest.approx([*woe, 0])
    assert age.log_odds[:3].tolist() == pytest.approx(np.log(by_age / goods))
    assert age.iv.sum() == pytest.approx((goods / goods.sum() - by_age / by_age.sum()) @ woe)
    assert counts.query("feature == 'home'").bin.tolist()[:2] == ["own | other", "rent | (missing)"]


@pytest.mark.parametrize("collation", ["", "collate nocase"])
def test_a_long_list_of_levels_is_searched_exactly(engine, collation):
    rng = np.random.default_rng(0)
    letters = list("aBc'é,[日 ") + ["|"] * bool(collation)
    levels = list({"".join(rng.choice(letters, 5)) + "x" for _ in range(900)})
    bins = [{"levels": levels[k::7]} for k in range(7)] + [{"missing": True}, {"unseen": True}]
    rows = engine.register(pd.DataFrame({"x": [*levels, None, "zzz", "0"]}))
    number = engine.macros.bin_number({"column": "x", "type": "text"}, bins)
    found = engine.query(f"select {number} as bin from (select x {collation} as x from {rows})")
    assert [row["bin"] for row in found] == [*(k % 7 for k in range(len(levels))), 7, 8, 8]
