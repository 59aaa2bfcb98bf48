"""The case studies, built by dbt, against R's tables."""

import hashlib
import re
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pooch
import pytest
from numpy.testing import assert_allclose

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.dbt.studies import STUDIES, data_folder
from support import ROOT, cli
from warm_dbt import warm_example

COUNTS = ["tn", "fp", "fn", "tp"]


def reference(name, **equal):
    table = pd.read_csv(ROOT / "tests" / "reference" / f"{name}.csv")
    for column, value in equal.items():
        table = table[table[column] == value]
    assert len(table)
    return table


def agree(ours, theirs, columns, rtol=1e-6, **renamed):
    for own, other in (dict(zip(columns, columns, strict=True)) | renamed).items():
        assert_allclose(np.asarray(ours[own], float), theirs[other], rtol=rtol, err_msg=own)


def by_r_term(table, terms):
    assert len(table) == len(terms)
    return table.set_index(table.term.str.replace(r"[\[\]]", "", regex=True)).loc[terms]


def agree_on_coefficients(ours, theirs):
    ours = by_r_term(ours, theirs.term)
    agree(ours, theirs, ["estimate", "std_error", "z"])
    assert_allclose(ours.p_value, theirs.p, rtol=1e-4, atol=1e-300)


@pytest.fixture(scope="module")
def built(data_file, tmp_path_factory):
    """Gives a function that queries a study's database, building it on first use."""
    folder = tmp_path_factory.mktemp("studies")

    def query(study, sql):
        if not (db := folder / f"oddsmith_{study}.duckdb").exists():
            data = data_file(STUDIES[study].file).parent
            with warm_example():
                assert "in-sample" in cli("study", study, "--data", data, "--db", db)
        with duckdb.connect(db, read_only=True) as connection:
            return connection.sql(sql).df()

    return query


@pytest.fixture
def german(built):
    return partial(built, "german")


@pytest.fixture
def hmeq(built):
    return partial(built, "hmeq")


@pytest.fixture
def taiwan(built):
    return partial(built, "taiwan")


@pytest.mark.parametrize("model", ["full", "aic", "bic", "final"])
def test_german_models(german, model):
    theirs = reference("german_coefficients", model=model)
    agree_on_coefficients(german(f"from german_{model}_coefficients"), theirs)
    columns = ["parameters", "deviance", "null_deviance", "aic", "bic"]
    fit = german(f"from german_{model}_fit")
    agree(fit, reference("german_fit", model=model), columns, 1e-9, rows="n")


@pytest.mark.parametrize("criterion", ["aic", "bic"])
def test_german_paths(german, criterion):
    ours = german(f"select *, 800 - parameters as df_residual from german_{criterion}_steps")
    theirs = reference("german_step_path", criterion=criterion)
    assert list(ours.feature[1:]) == list(theirs.dropped_variable[1:])
    agree(ours, theirs, ["step", "value", "deviance", "df_residual"], 1e-9)


def test_german_deletions(german):
    ours, theirs = german("from german_full_deletions"), reference("german_drop1")
    assert list(ours.feature[1:]) == list(theirs.variable[1:])
    agree(ours, theirs, ["df", "deviance", "aic"], chi_square="lrt", p_value="p")


def agree_on_lasso(ours, design):
    for penalty, theirs in reference("german_lasso", design=design).groupby("lambda"):
        own = by_r_term(ours[ours.penalty == penalty], theirs.term)
        assert_allclose(own.estimate, theirs.estimate, atol=1e-4, rtol=0)
        assert list(own.estimate == 0) == list(theirs.estimate == 0)
        assert_allclose(own.estimate["amount"], theirs.estimate[theirs.term == "amount"], 1e-3)


def test_german_lasso(german):
    agree_on_lasso(german("from german_lasso_lasso"), "dummies")


@pytest.mark.parametrize("design", ["integer_codes", "article"])
def test_german_lasso_on_numbered_categories(german, db, design):
    train = german("select * exclude (loan_id, split) from stg_german where split = 'train'")
    for name, column in train.drop(columns="bad").items():
        if not pd.api.types.is_numeric_dtype(column):
            train[name] = pd.factorize(column, sort=True)[0] + 1
        elif design == "article":
            train[name] = (column - column.mean()) / column.std()
    features = dict.fromkeys(train.columns.drop("bad"), "linear")
    fit = partial(oddsmith.fit, train, target="bad", features=features, select="lasso", db=db)
    penalties = list(reference("german_lasso")["lambda"].unique())
    agree_on_lasso(fit(lasso={"lambdas": penalties, "choose": 0.1}).table("lasso"), design)
    # The article's lambda is the 18th of glmnet's own path.
    path = fit(lasso={"folds": 2}).table("lasso_path")
    assert path.penalty[17] == pytest.approx(0.03344369908, abs=1e-10)
    assert (path.nonzero[0], path.nonzero[17]) == (0, 8)


def test_german_predictions_and_performance(german):
    split = german("from stg_german order by loan_id").split
    assert list(split) == list(reference("german_split").split)
    scores = german("from german_scores where model = 'final' order by loan_id")
    agree(scores, reference("german_predictions"), ["probability"])
    ours = german("from german_results where model = 'final' order by sample desc")
    columns = ["auc", "auc_lower", "auc_upper", "ks", "cost", *COUNTS]
    agree(ours, reference("german_performance"), columns, error_rate="misclassification")


def test_hmeq_groups(hmeq):
    ours = hmeq("from hmeq_group_counts where rows > 0 order by feature, rows")
    theirs = reference("hmeq_bins").sort_values(["variable", "count"])
    assert list(ours.feature) == list(theirs.variable)
    agree(ours, theirs, ["events", "log_odds"], 1e-12, rows="count")


def test_hmeq_rank_bins(hmeq):
    ours, loans = hmeq("from hmeq_rank_counts order by bin_number"), hmeq("from stg_hmeq")
    assert ours.feature.nunique() == 10
    for name, own in ours.groupby("feature"):
        values = loans[name].dropna().astype(float)
        tiles = (values.rank() - 0.5) * 12 // len(values) if values.nunique() > 12 else values
        assert list(own.rows) == [*tiles.value_counts().sort_index(), loans[name].isna().sum()]


def agree_on_hmeq(table, model):
    theirs = reference("hmeq_coefficients", model=model)
    agree_on_coefficients(table("coefficients"), theirs)
    agree(by_r_term(table("coefficients"), theirs.term), theirs, ["wald_chi_square"])
    vif = reference("hmeq_vif", model=model)
    agree(table("vif").set_index("feature").loc[vif.variable], vif, ["vif", "vif_logistic"])
    columns = ["deviance", "null_deviance", "aic", "bic"]
    agree(table("fit"), reference("hmeq_fit", model=model), columns, 1e-9, auc="c")


def test_hmeq_recomputed(hmeq):
    agree_on_hmeq(lambda suffix: hmeq(f"from hmeq_card_{suffix}"), "recomputed")
    columns = ["accuracy", "c", "somers_d", "gamma", "tau_a", "ks", *COUNTS]
    agree(hmeq("from hmeq_results"), reference("hmeq_fit", model="recomputed"), columns, 1e-12)


def test_hmeq_with_the_published_constants(db, data_file):
    bins = reference("hmeq_bins", in_model=1)
    branches = " when " + bins.rule + " then " + bins.published_log_odds.astype(str)
    features = {
        name: {"sql": f"case {own.sum()} end"} for name, own in branches.groupby(bins.variable)
    }
    age = "coalesce(CLAGE / 1000, 0.14)"
    features["CLAGE"] = {"sql": f"15.49 * {age} * {age} - 12.06 * {age} + 0.0789"}
    spec = {"target": "BAD", "features": features, "diagnostics": ["vif"]}
    agree_on_hmeq(oddsmith.fit(data_file("hmeq.csv"), spec, db=db).table, "published")


@pytest.mark.parametrize("model", ["plain", "weighted"])
def test_taiwan_models(taiwan, model):
    theirs, own = reference("taiwan_fit", model=model), f"where model = '{model}'"
    coefficients = reference("taiwan_coefficients", model=model)
    agree_on_coefficients(taiwan(f"from taiwan_{model}_coefficients"), coefficients)
    columns = ["parameters", "deviance", "null_deviance", "aic"]
    agree(taiwan(f"from taiwan_{model}_fit"), theirs, columns, 1e-9)
    columns = ["auc", "auc_lower", "auc_upper", "ks", "brier", *COUNTS]
    agree(taiwan(f"from taiwan_results {own}"), theirs, columns)
    agree(
        taiwan(f"from taiwan_hosmer_lemeshow {own}"),
        theirs,
        [],
        chi_square="hl_chi_square",
        df="hl_df",
    )
    bands = taiwan(f"from taiwan_calibration {own} order by band")
    groups = reference("taiwan_hosmer_lemeshow", model=model)
    agree(bands, groups, ["expected_events", "chi_square"], rows="weight", events="observed_events")


def test_taiwan_staging(taiwan, data_file):
    raw = pd.read_csv(data_file("UCI_Credit_Card.csv")).query("MARRIAGE in (1, 2)")
    staged = taiwan("from stg_taiwan order by id")
    assert len(staged) == 29_623
    assert list(taiwan("from taiwan_exclusions order by step").dropped) == [54, 323]
    assert list(staged.male) == list(raw.SEX == 1)
    assert list(staged.married) == list(raw.MARRIAGE == 1)
    labels = np.array(["not late", "1 month late", "2 months late", "3+ months late"])
    assert list(staged.status_1) == list(labels[raw.PAY_0.clip(0, 3)])
    assert_allclose(staged.log_bill_2, np.sign(raw.BILL_AMT2) * np.log1p(raw.BILL_AMT2.abs()))


def test_the_docs_quote_both_sides_truly(built):
    """Each figure in the table that puts ours beside R's, to the digits that it shows."""
    page = (ROOT / "docs" / "studies" / "README.md").read_text()
    shown = {
        label: pair
        for label, *pair in re.findall(r"\| ([^|]+) \| ([-\d.e]+) \| ([-\d.e]+) \|", page)
    }
    final = reference("german_performance", split="test")
    figures = {
        "German `full`, deviance": (
            "deviance from german_full_fit",
            reference("german_fit", model="full").deviance,
        ),
        "German `aic`, AIC": ("aic from german_aic_fit", reference("german_fit", model="aic").aic),
        "German `bic`, BIC": ("bic from german_bic_fit", reference("german_fit", model="bic").bic),
        "German deletion of `chk_acct`, chi-square": (
            "chi_square from german_full_deletions where feature = 'chk_acct'",
            reference("german_drop1", variable="chk_acct").lrt,
        ),
        "German lasso at 0.01, `duration`": (
            "estimate from german_lasso_lasso where penalty = 0.01 and term = 'duration'",
            reference(
                "german_lasso", design="dummies", term="duration", **{"lambda": 0.01}
            ).estimate,
        ),
        "German `final`, held-out AUC": (
            "auc from german_results where model = 'final' and sample = 'held-out'",
            final.auc,
        ),
        "German `final`, held-out cost": (
            "cost from german_results where model = 'final' and sample = 'held-out'",
            final.cost,
        ),
        "HMEQ accuracy": (
            "accuracy from hmeq_results",
            reference("hmeq_fit", model="recomputed").accuracy,
        ),
        "HMEQ c": ("c from hmeq_results", reference("hmeq_fit", model="recomputed").c),
        "HMEQ VIF of `DELINQ`": (
            "vif from hmeq_card_vif where feature = 'DELINQ'",
            reference("hmeq_vif", model="recomputed", variable="DELINQ").vif,
        ),
        "Taiwan `plain`, slope of `PAY_0`": (
            "estimate from taiwan_plain_coefficients where term = 'PAY_0'",
            reference("taiwan_coefficients", model="plain", term="PAY_0").estimate,
        ),
        "Taiwan `weighted`, its standard error": (
            "std_error from taiwan_weighted_coefficients where term = 'PAY_0'",
            reference("taiwan_coefficients", model="weighted", term="PAY_0").std_error,
        ),
        "Taiwan `plain`, Hosmer-Lemeshow": (
            "chi_square from taiwan_hosmer_lemeshow where model = 'plain'",
            reference("taiwan_fit", model="plain").hl_chi_square,
        ),
    }
    actual = {
        label: [
            f"{built(label.split()[0].lower(), f'select {sql}').iloc[0, 0]:.7f}",
            f"{theirs.item():.7f}",
        ]
        for label, (sql, theirs) in figures.items()
    }
    assert shown == actual


@pytest.fixture
def published(tmp_path, monkeypatch):
    """A study whose publisher is a local server."""
    (site := tmp_path / "site").mkdir()
    (site / "loans.csv").write_bytes(b"x,bad\n")
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield replace(
            STUDIES["hmeq"],
            file="loans.csv",
            sha256=hashlib.sha256(b"x,bad\n").hexdigest(),
            address=f"http://127.0.0.1:{server.server_port}/loans.csv",
        )
        server.shutdown()


def test_a_file_is_downloaded_once(published):
    assert (data_folder(published, None) / "loans.csv").read_bytes() == b"x,bad\n"
    Path("site/loans.csv").unlink()
    assert (data_folder(published, None) / "loans.csv").read_bytes() == b"x,bad\n"


def test_a_changed_or_lost_download_is_refused(published):
    Path("site/loans.csv").write_text("changed")
    with pytest.raises(OddsmithError, match="wrong checksum"):
        data_folder(published, None)
    assert not list(Path("cache").iterdir())
    Path("site/loans.csv").unlink()
    with pytest.raises(OddsmithError, match=r"Cannot download.*--data"):
        data_folder(published, None)


def test_a_given_folder_is_checked():
    assert "There is no german.data in ." in cli("study", "german", "--data", ".", ok=False)
    assert "kaggle.com" in cli("study", "taiwan", ok=False)
    assert "no challengers" in cli("study", "hmeq", "--challengers", ok=False)
    assert not list(Path().iterdir())
    Path("hmeq.csv").write_text("BAD\n")
    with pytest.warns(OddsmithWarning, match="not the published file"):
        data_folder(STUDIES["hmeq"], Path())
