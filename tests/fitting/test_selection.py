import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score

import oddsmith
from oddsmith import OddsmithError
from oddsmith.numerics import sampling, submodels
from oddsmith.numerics.design import Cells, Term
from oddsmith.numerics.rows import Batch, Data
from oddsmith.numerics.submodels import Submodels
from support import cli, per_row, synthetic_loans
from support.oracles import design, glm, plain_steps

PLAIN = {"target": "bad", "features": {"*": "linear"}, "method": "woe"}


def tangled(rows=600, seed=0):
    """Correlated and skewed numbers, a proxy that enters first and leaves later, and a category."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 4)), columns=list("abcd"))
    frame["proxy"] = frame.a + frame.b + 0.7 * rng.normal(size=rows)
    frame["skewed"] = rng.lognormal(0, 1.5, rows)
    frame["group"] = rng.choice(list("pqr"), rows)
    log_odds = -1 + frame.a + frame.b + 0.7 * frame.c * (frame.group == "q") - 0.02 * frame.skewed
    return frame.assign(bad=(rng.random(rows) < 1 / (1 + np.exp(-log_odds))).astype(int))


def kept(model):
    return set(model.features.query("kept").feature)


def reasons(model):
    return model.features.set_index("feature").reason.dropna().to_dict()


def folds_of(engine, frame, count, seed=0):
    macros = engine.macros
    draw = macros.draw(macros.id_key("id"), seed)
    sql = macros.with_folds(engine.register(frame), "bad", draw, count, "fold")
    return engine.arrow(sql).to_pandas().set_index("id").fold[frame.id].to_numpy()


@pytest.mark.parametrize(
    ("select", "stepwise", "seed"),
    [
        ("aic", "backward", 0),
        ("bic", "backward", 1),
        ("aic", "forward", 2),
        ("aic", "both", 3),
        ("bic", {"direction": "both", "start": "empty"}, 4),
    ],
)
def test_a_search_takes_the_path_of_fitting_every_neighbour(db, select, stepwise, seed):
    frame, pairs = tangled(seed=seed), [["c", "group"], ["a", "d"]]
    model = oddsmith.fit(frame, PLAIN, db=db, select=select, stepwise=stepwise, interactions=pairs)
    names = [*frame.columns[:-1], "c:group", "a:d"]
    expected = plain_steps(
        frame,
        names,
        2 if select == "aic" else math.log(len(frame)),
        names if stepwise in ("backward", "both") else [],
        drops=stepwise != "forward",
        adds=stepwise != "backward",
    )
    steps = model.table("steps")
    assert list(steps.feature[1:]) == [name for name, _ in expected[1:]]
    assert list(steps.value) == approx([value for _, value in expected], abs=1e-6)
    assert model.fit[select] == approx(expected[-1][1], abs=1e-6)
    assert model.coefficients.note.str.contains(f"chosen by {select.upper()}").all()
    if isinstance(stepwise, dict):
        assert list(steps.query("feature == 'proxy'").action) == ["add", "drop"]


@given(st.integers(0, 10_000), st.sampled_from([40, 300, 3000]), st.sampled_from([0.05, 0.5, 2]))
def test_no_floor_is_above_the_deviance_that_it_bounds(seed, rows, strength):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(5, rows)) + rng.normal(size=rows)
    values[0], values[1] = np.exp(values[0]), 1.0 * (values[1] > 2)
    event = rng.logistic(size=rows) < strength * rng.normal(size=5) @ np.tanh(values) - 1
    event[:2] = [False, True]
    batch = Batch([], list(values), event.astype(np.int8), rng.integers(1, 4, rows) * 1.0)
    ones = np.ones((1, 1))
    terms = [Term(str(i), (str(i),), Cells((), ()), 0 * ones, ones, (i,)) for i in range(5)]
    models = Submodels(Data(batch, batch), terms)
    model = models.fit(frozenset(map(str, rng.permutation(5)[:3])))
    for trial in models.trials(model, [model.names ^ {term.name} for term in terms]):
        deviance = models.fit(trial.names).deviance
        assert trial.floor <= deviance + 1e-3
        assert models.fit(trial.names, trial.start).deviance == approx(deviance, abs=1e-5)


def test_backward_selection_fits_about_one_model_a_step(db, monkeypatch):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(5000, 20))).add_prefix("x")
    frame["bad"] = (rng.logistic(size=5000) < frame.x0 + frame.x1 - 1).astype(int)
    fits, fit = [], Submodels.fit
    monkeypatch.setattr(Submodels, "fit", lambda *given: fits.append(1) or fit(*given))
    steps = oddsmith.fit(frame, PLAIN, db=db, select="bic").table("steps")
    assert len(steps) == 19
    assert len(fits) < 2 * len(steps)


def test_a_search_passes_through_aliased_and_separating_variables(db):
    frame = tangled().assign(copy=lambda f: f.a - 2 * f.b, rare="common")
    frame.loc[frame.index[frame.bad == 0][:2], "rare"] = "odd"
    model = oddsmith.fit(frame, PLAIN, db=db, select="bic")
    steps = model.table("steps")
    assert (steps.feature[1], steps.df[1]) == ("copy", 0)
    assert steps.deviance[0] == approx(glm(frame, frame.columns.drop("bad")).deviance, abs=1e-5)
    assert reasons(model)["rare"] == "not chosen by BIC"


def test_one_far_value_does_not_stop_a_search_short(db):
    frame = tangled()[["a", "d", "bad"]]
    frame.loc[frame.bad.idxmax(), "a"] = 99_999_999
    steps = oddsmith.fit(frame, PLAIN, db=db, select="bic", stepwise="forward").table("steps")
    assert list(steps.feature[1:]) == ["a"]
    # At any positive slope, that row adds nothing to the deviance.
    assert steps.deviance[1] == approx(glm(frame[frame.a < 100], ["a"]).deviance, abs=1e-6)


@pytest.mark.parametrize("select", ["bic", "lasso"])
def test_keep_holds_an_interaction_and_its_main_effects(db, select):
    spec = PLAIN | {"select": select, "interactions": [["d", "skewed"]], "keep": ["D:Skewed"]}
    assert kept(oddsmith.fit(tangled(), spec, db=db)) >= {"d", "skewed", "d:skewed"}


@pytest.mark.parametrize("select", ["aic", "lasso"])
def test_pure_noise_leaves_the_intercept(db, select):
    frame = pd.DataFrame({"x": [0, 1] * 100, "bad": [0, 0, 1, 1] * 50})
    model = oddsmith.fit(frame, PLAIN, db=db, select=select, diagnostics=["vif", "deletions"])
    assert kept(model) == set()
    assert model.fit["deviance"] == approx(400 * math.log(2))


@pytest.mark.parametrize(
    ("keys", "table"),
    [({"select": "bic"}, "steps"), ({"select": "lasso", "lasso": 0.01}, "lasso")],
)
def test_weights_and_streaming_select_as_repeated_rows_do(db, monkeypatch, keys, table):
    frame = tangled().assign(n=lambda f: 1 + f.index % 3)
    repeated = frame.loc[frame.index.repeat(frame.n * (1 + frame.bad))].drop(columns="n")
    expected = oddsmith.fit(repeated, PLAIN | keys, db=db).table(table)
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 200)
    monkeypatch.setattr(submodels, "HELD_BYTES", 0)
    model = oddsmith.fit(frame, PLAIN | keys, db=db, weight="n", event_weight=2)
    assert_frame_equal(model.table(table), expected, rtol=1e-6)


def sklearn_lasso(columns, bad, penalty):
    """The intercept and slopes under glmnet's objective."""
    mean, deviation = columns.mean(axis=0), columns.std(axis=0)
    solver = LogisticRegression(
        C=1 / (len(bad) * penalty), l1_ratio=1, solver="saga", tol=1e-9, max_iter=10_000
    )
    solver.set_params(random_state=0).fit((columns - mean) / deviation, bad)
    slopes = solver.coef_[0] / deviation
    return solver.intercept_[0] - mean @ slopes, slopes


def test_the_lasso_cross_validates_as_glmnet_does(db, engine):
    frame = tangled(403).assign(id=range(403))
    penalties = [0.1, 0.06, 0.03, 0.015, 0.005, 0.001]
    settings = {"lambdas": penalties, "folds": 4, "seed": 5}
    model = oddsmith.fit(frame, PLAIN, db=db, id="id", select="lasso", lasso=settings)
    columns, bad = design(frame, frame.columns[:7]).to_numpy()[:, 1:], frame.bad.to_numpy()
    fold, losses = folds_of(engine, frame, 4, seed=5), np.empty((6, 4))
    for row, k in np.ndindex(losses.shape):
        out = fold == k + 1
        intercept, slopes = sklearn_lasso(columns[~out], bad[~out], penalties[row])
        losses[row, k] = 2 * log_loss(
            bad[out], 1 / (1 + np.exp(-intercept - columns[out] @ slopes))
        )
    shares = np.bincount(fold)[1:] / len(fold)
    mean = losses @ shares
    error = np.sqrt((losses - mean[:, None]) ** 2 @ shares / 3)

    path = model.table("lasso_path")
    assert list(path.cv_deviance) == approx(mean, abs=1e-5)
    assert list(path.cv_std_error) == approx(error, abs=1e-5)
    within = int(np.argmax(mean <= mean.min() + error[mean.argmin()]))
    assert (path.is_min.idxmax(), path.is_1se.idxmax()) == (mean.argmin(), within)
    assert path.chosen.idxmax() == within < mean.argmin()
    _, slopes = sklearn_lasso(columns, bad, penalties[within])
    names = design(frame, frame.columns[:7]).columns[1:][slopes != 0]
    assert kept(model) == {name.split("[")[0] for name in names}


def test_the_lasso_copes_with_copies_rare_levels_and_separation(db):
    frame = tangled(300).assign(copy=lambda f: f.a, leak=lambda f: f.bad + f.d / 100, rare="no")
    frame.loc[0, "rare"] = "yes"
    settings = {"refit": False, "folds": 3}
    features = {"*": "linear", "leak": "linear"}
    model = oddsmith.fit(frame, PLAIN, db=db, select="lasso", lasso=settings, features=features)
    assert kept(model) == {"leak"}
    assert model.fit["auc"] == 1


def test_without_a_refit_the_card_scores_with_the_shrunk_coefficients(db):
    frame = tangled()
    model = oddsmith.fit(
        frame, PLAIN, db=db, select="lasso", lasso={"choose": 0.01, "refit": False}
    )
    columns = design(frame, frame.columns[:-1]).to_numpy()[:, 1:]
    intercept, slopes = sklearn_lasso(columns, frame.bad, 0.01)
    expected = 1 / (1 + np.exp(-intercept - columns @ slopes))
    assert list(oddsmith.score(frame, db=db).probability) == approx(expected, abs=1e-6)
    assert model.fit["parameters"] == 1 + np.count_nonzero(slopes)
    assert model.coefficients.p_value.isna().all()
    assert model.coefficients.note.str.contains("shrunk by the lasso").all()


def test_screening_gives_each_exclusion_its_reason(db):
    loans = synthetic_loans()
    rng = np.random.default_rng(1)
    loans["echo"] = loans.usage + rng.normal(0, 0.1, len(loans))
    loans["leak"] = np.where(rng.random(len(loans)) < 0.95, loans.bad, 1 - loans.bad)
    spec = {"target": "bad", "method": "woe", "interactions": [["noise", "age"]]}
    spec["features"] = {"*": "auto", "age": "linear"}
    spec["screen"] = {"min_iv": 0.03, "max_iv": 2, "max_correlation": 0.7}
    model = oddsmith.fit(loans, spec, db=db)
    alone = {
        name: oddsmith.fit(loans[[name, "bad"]], target="bad", method="woe", db=db)
        for name in ("usage", "echo")
    }
    r = np.corrcoef([per_row(own, name, loans, "woe") for name, own in alone.items()])[0, 1]
    assert (
        reasons(model).items()
        >= {
            "noise": "its IV is below 0.03",
            "leak": "its IV is above 2",
            "echo": f'its correlation with "usage" is {r:.3f}',
            "noise:age": 'its main effect "noise" is left out',
        }.items()
    )
    forced = reasons(oddsmith.fit(loans, spec, db=db, keep=["echo"]))
    assert forced["usage"] == f'its correlation with "echo" is {r:.3f}'


def test_of_two_correlated_numbers_the_weaker_goes(db):
    frame = tangled()[["a", "c", "bad"]]
    frame.insert(0, "blurred", -frame.a - 0.5 * frame.c.to_numpy()[::-1])
    model = oddsmith.fit(frame, PLAIN, db=db, screen={"max_correlation": 0.8, "min_iv": 0.5})
    r = frame.a.corr(frame.blurred)
    assert reasons(model) == {"blurred": f'its correlation with "a" is {r:.3f}'}


def test_cross_validation_matches_separate_fits_with_their_own_bins(db, engine):
    loans = synthetic_loans(1500).rename(columns={"loan_id": "id"})
    spec = {"target": "bad", "id": "id", "method": "woe", "select": "bic"}
    model = oddsmith.fit(loans, spec, db=db, cross_validation={"folds": 3, "seed": 2})
    fold, aucs = folds_of(engine, loans, 3, seed=2), []
    for k in (1, 2, 3):
        oddsmith.fit(loans[fold != k], spec, db=db)
        scores = oddsmith.score(loans[fold == k], db=db)
        aucs.append(roc_auc_score(loans.bad[fold == k], scores.probability))
    assert list(model.table("folds").auc) == approx(aucs, abs=1e-12)
    summary = model.table("cross_validation").set_index("metric").loc["auc"]
    assert summary["mean"] == approx(np.mean(aucs))
    assert summary["std_error"] == approx(np.std(aucs, ddof=1) / math.sqrt(3))


def test_cross_validation_sees_through_bins_fitted_to_noise(db):
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(600, 15))).add_prefix("x")
    noise["bad"] = rng.integers(0, 2, 600)
    spec = {"target": "bad", "method": "woe", "binning": {"trend": "none"}}
    model = oddsmith.fit(noise, spec, db=db, cross_validation=3)
    assert model.fit["auc"] > 0.75
    assert model.table("folds").auc.mean() == approx(0.5, abs=0.06)


def test_folds_ignore_row_order_and_the_test_rows(db):
    frame = tangled(400).assign(part=["train"] * 300 + ["test"] * 100)
    spec = PLAIN | {"split": "part", "cross_validation": 3, "select": "lasso"}
    spec["lasso"] = {"folds": 3, "lambdas": [0.05, 0.01]}
    first = oddsmith.fit(frame, spec, db=db)
    second = oddsmith.fit(frame[:350].sample(frac=1, random_state=0), spec, db=db)
    for table in ("folds", "lasso_path"):
        assert_frame_equal(first.table(table), second.table(table))
    assert first.table("folds").rows.sum() == 300
    assert np.ptp(first.table("folds").events) <= 1


def test_the_default_method_takes_every_option(db):
    keys = {"select": "bic", "diagnostics": ["vif", "deletions"], "cross_validation": 2}
    features = {"*": "auto", "usage": "linear"}
    model = oddsmith.fit(synthetic_loans(), target="bad", features=features, db=db, **keys)
    assert kept(model) == {"income", "age", "usage", "home"}
    assert model.table("vif").vif.between(1, 1.05).all()
    assert (model.table("deletions").chi_square[1:] > 20).all()
    for table in ("coefficients", "deletions"):
        assert model.table(table).p_value.isna().all()
        assert model.table(table).note.notna().all()


def test_deletion_tests_know_the_features_of_a_pair(db):
    loans = synthetic_loans()[["age", "usage", "home", "bad"]].rename(columns={"age": "a:ge"})
    keys = {"interactions": [["a:ge", "home"]], "diagnostics": ["deletions", "vif"]}
    model = oddsmith.fit(loans, target="bad", db=db, **keys)
    assert list(model.table("deletions").feature) == ["(none)", "usage", "a:ge:home"]
    assert (model.table("vif").vif >= 1).all()


def test_a_challenger_is_cross_validated_too(db):
    model = oddsmith.fit(synthetic_loans(), target="bad", method="tree", cross_validation=2, db=db)
    assert model.table("folds").rows.sum() == 3000
    assert model.table("folds").auc.between(0.55, model.fit["auc"]).all()


def test_the_command_line_shows_the_steps_and_the_cross_validated_auc():
    synthetic_loans(1000).to_csv("loans.csv", index=False)
    options = ["--select", "aic", "--stepwise", "forward", "--folds", 2, "--diagnostics", "vif"]
    output = cli("fit", "loans.csv", "--target", "bad", "--method", "woe", *options)
    auc = oddsmith.load().table("folds").auc.mean()
    assert f"AUC {auc:.4f} cross-validated" in output
    assert " add " in output
    assert "vif_logistic" in output


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"select": "aicc"}, "'aic', 'bic' or 'lasso'"),
        ({"stepwise": "forward"}, "Add select: aic"),
        ({"select": "aic", "lasso": "min"}, "need select: lasso"),
        ({"select": "lasso", "lasso": {"lambdas": [0]}}, "greater than 0"),
        ({"select": "aic", "method": "forest"}, "not to forest"),
        ({"select": "aic", "keep": ["proxi"]}, 'Did you mean "proxy"'),
        ({"screen": {"min_iv": 1, "max_iv": 0.5}}, "min_iv is above max_iv"),
        ({"cross_validation": 1}, "greater than or equal to 2"),
        ({"cross_validation": 50}, "needs a bad row.*fewer folds"),
    ],
)
def test_a_mistaken_setting_is_explained(db, keys, message):
    with pytest.raises(OddsmithError, match=message):
        oddsmith.fit(tangled(120), PLAIN | keys, db=db)
