"""Terms, weights and inference, against statsmodels."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy.stats import chi2
from statsmodels.stats.moment_helpers import cov2corr
from statsmodels.stats.outliers_influence import variance_inflation_factor

import oddsmith
from oddsmith import OddsmithError
from oddsmith.numerics import sampling
from support import bins_of, counted, per_row, synthetic_loans
from support.oracles import design, glm


@pytest.fixture
def loans():
    loans = synthetic_loans(1500)
    return loans.assign(region=np.array(["north", "south", "west"])[loans.loan_id % 3])


@pytest.fixture
def fit(db):
    return lambda frame, features, **keys: oddsmith.fit(
        frame, target="bad", method="woe", features=features, db=db, **keys
    )


def plain(*names):
    return {name: "dummies" if name in ("home", "region") else "linear" for name in names}


def assert_same_fit(model, expected):
    ours = model.coefficients.dropna(subset="estimate")
    limits = expected.conf_int().to_numpy()
    figures = {
        "estimate": expected.params,
        "std_error": expected.bse,
        "z": expected.tvalues,
        "wald_chi_square": expected.tvalues**2,
        "p_value": expected.pvalues,
    }
    # A limit can lie near zero, so it is measured in standard errors.
    found = ours[["lower", "upper"]].to_numpy()
    assert_allclose((found - limits) / expected.bse.to_numpy()[:, None], 0, atol=1e-5)
    for name, values in figures.items():
        assert_allclose(ours[name], values, rtol=1e-4 if name == "p_value" else 1e-6, err_msg=name)
    ratios = ours[["odds_ratio", "odds_ratio_lower", "odds_ratio_upper"]]
    assert_allclose(ratios, np.exp(ours[["estimate", "lower", "upper"]]))
    for name in ("deviance", "null_deviance", "aic"):
        assert model.fit[name] == approx(getattr(expected, name), rel=1e-9)


@pytest.mark.parametrize("streamed", [False, True])
def test_every_kind_of_term_at_once(db, fit, loans, monkeypatch, streamed):
    if streamed:
        monkeypatch.setattr(sampling, "SAMPLE_ROWS", 300)
    features = {
        "usage": "linear",
        "home": "dummies",
        "region": "dummies",
        "log_income": {"sql": "ln(coalesce(income, 20000))"},
        "age": {"cuts": [30, 45, 60]},
        "noise": {"ranks": 4, "encoding": "log_odds"},
    }
    pairs = [["usage", "home"], ["home", "region"], ["usage", "log_income"], ["age", "usage"]]
    model = fit(loans, features, interactions=pairs, rules=False)

    def log_odds(groups):
        rate = loans.bad.groupby(groups).transform("mean")
        return np.log(rate / (1 - rate))

    encoded = loans.assign(
        log_income=np.log(loans.income.fillna(20000)),
        age=log_odds(0 * loans.bad) - log_odds(np.digitize(loans.age, [30, 45, 60], right=True)),
        noise=log_odds((loans.noise.rank() - 0.5) * 4 // len(loans)),
    )
    expected = glm(encoded, [*features, *map(":".join, pairs)])
    assert list(model.coefficients.term) == list(expected.params.index)
    assert_same_fit(model, expected)
    assert model.fit["bic"] == approx(expected.bic_llf)
    assert_allclose(oddsmith.score(loans, db=db).probability, expected.fittedvalues, rtol=1e-7)
    noted = model.coefficients.dropna(subset="note")
    assert set(noted.term) == {"age", "noise"}


def test_automatic_bins_enter_as_their_woe(fit, loans):
    model = fit(loans, {"income": "auto", "home": "auto", "usage": "linear"})
    encoded = loans.assign(**{n: per_row(model, n, loans, "woe") for n in ("income", "home")})
    assert_same_fit(model, glm(encoded, ["income", "home", "usage"]))


def test_a_missing_number_gets_a_step_of_its_own(db, fit, loans):
    model = fit(loans, {"income": "linear"})
    fill = json.loads(bins_of(model, "income").rule.iloc[0])["times"][0]["fill"]
    assert loans.income.quantile(0.4) < fill < loans.income.quantile(0.6)
    filled = loans.assign(income=loans.income.fillna(fill), gap=1 * loans.income.isna())
    expected = glm(filled, ["income", "gap"])
    assert_same_fit(model, expected)
    assert_allclose(oddsmith.score(loans, db=db).probability, expected.fittedvalues, rtol=1e-7)


def test_a_chosen_reference_level(fit, loans):
    model = fit(loans, {"home": {"kind": "dummies", "reference": "rent"}})
    assert list(model.coefficients.level[1:]) == ["other", "own"]
    assert_same_fit(model, glm(loans.replace({"rent": "a"}), ["home"]))


@pytest.mark.parametrize("event_weight", [1, 2.5])
def test_weights_count_as_repeated_rows(fit, loans, event_weight):
    loans["n"] = loans.loan_id % 4
    features = {"usage": "linear", "home": "dummies"}
    model = fit(loans, features, weight="n", event_weight=event_weight, diagnostics=["deletions"])
    weight = loans.n * np.where(loans.bad, event_weight, 1)
    expected = glm(loans, features, weight)
    assert_same_fit(model, expected)
    assert model.fit["bic"] == approx(expected.deviance + 4 * np.log(weight.sum()))
    assert model.table("deletions").deviance[1] == approx(glm(loans, ["home"], weight).deviance)
    assert list(model.coefficients.note.notna()) == [event_weight != 1] * 4


def test_two_by_two_table(fit):
    model = fit(counted((0, 4, 1), (1, 2, 3)), {"x": "linear"})
    assert list(model.coefficients.estimate) == approx([np.log(1 / 4), np.log(6)], rel=1e-9)
    assert model.coefficients.std_error[1] == approx(np.sqrt(1 / 4 + 1 + 1 / 2 + 1 / 3), rel=1e-9)


def test_a_number_far_from_zero_and_its_square(fit, loans):
    loans["year"] = 2000 + loans.age // 4
    model = fit(loans, {"year": "linear", "squared": {"sql": "year * year"}})
    centred = loans.assign(x=loans.year - 2012, y=(loans.year - 2012) ** 2)
    expected = glm(centred, ["x", "y"])
    assert model.coefficients.estimate[2] == approx(expected.params["y"], rel=1e-6)
    assert model.coefficients.std_error[2] == approx(expected.bse["y"], rel=1e-6)


def test_aliased_terms_are_named_and_dropped(fit, loans):
    loans["sum"], loans["renter"] = 2 * loans.usage - loans.age + 7, 1 * (loans.home == "rent")
    features = plain("usage", "age", "sum", "renter", "home")
    model = fit(loans, features, diagnostics=["vif", "deletions"])
    assert "aliased" in model.features.set_index("feature").reason["sum"]
    assert "aliased" in model.coefficients.set_index("term").note["home[rent]"]
    loans["own"] = 1 * (loans.home == "own")
    assert_same_fit(model, glm(loans, ["usage", "age", "renter", "own"]))
    assert list(model.table("vif").df) == [1, 1, 1, 1]
    renter = model.table("deletions").set_index("feature").loc["renter"]
    assert (renter.df, renter.chi_square) == (0, approx(0, abs=1e-6))
    assert np.isnan(renter.p_value)


@pytest.mark.parametrize(
    ("frame", "kind", "named"),
    [
        (counted((0, 5, 0), (1, 0, 5)), "linear", "x"),
        (counted((0, 5, 0), (1, 3, 3), (2, 0, 5)), "linear", "x"),
        (counted(("a", 30, 9), ("b", 20, 9), ("c", 3, 0)), "dummies", r"x\[c\]"),
    ],
)
def test_separation_is_an_error_that_names_the_term(fit, frame, kind, named):
    frame["other"] = frame.index % 2
    with pytest.raises(OddsmithError, match=f"no finite solution: {named} separates"):
        fit(frame, {"other": "linear", "x": kind})


def test_deletion_tests_leave_the_main_effects_of_an_interaction_alone(fit, loans):
    features = plain("usage", "home", "region", "age")
    model = fit(loans, features, interactions=[["usage", "home"]], diagnostics=["deletions"])
    names = [*features, "usage:home"]
    full, table = glm(loans, names), model.table("deletions")
    assert list(table.feature) == ["(none)", "region", "age", "usage:home"]
    for row in table[1:].itertuples():
        smaller = glm(loans, [name for name in names if name != row.feature])
        rise, df = smaller.deviance - full.deviance, full.df_model - smaller.df_model
        expected = (df, rise, chi2.sf(rise, df), smaller.aic, smaller.bic_llf)
        assert (row.df, row.chi_square, row.p_value, row.aic, row.bic) == approx(expected)


def test_variance_inflation_of_numbers_and_of_a_whole_category(fit, loans):
    loans["echo"] = loans.usage + 0.1 * loans.noise + 0.2 * (loans.home == "own")
    names = ["usage", "echo", "home"]
    table = fit(loans, plain(*names), diagnostics=["vif"]).table("vif")
    columns = design(loans, names).to_numpy()
    assert list(table.vif[:2]) == approx([variance_inflation_factor(columns, j) for j in (1, 2)])

    def generalised(covariance, own):
        r, det = cov2corr(np.asarray(covariance)), np.linalg.det
        rest = [j for j in range(4) if j not in own]
        return det(r[np.ix_(own, own)]) * det(r[np.ix_(rest, rest)]) / det(r)

    of_estimates = glm(loans, names).cov_params().iloc[1:, 1:]
    blocks = ([0], [1], [2, 3])
    assert list(table.vif_logistic) == approx([generalised(of_estimates, own) for own in blocks])
    assert table.vif[2] == approx(generalised(pd.DataFrame(columns[:, 1:]).cov(), [2, 3]))
