"""The metric macros against R, on predictions made from R's own coefficients."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from support import ROOT


def reference(name, **only):
    table = pd.read_csv(ROOT / "tests" / "reference" / f"{name}.csv")
    for column, value in only.items():
        table = table[table[column] == value]
    return table.reset_index(drop=True)


@pytest.fixture
def check(engine):
    def compare(macro, frame, expected, columns, renamed=None, **options):
        sql = getattr(engine.macros, macro)(engine.register(frame), "bad", "probability", **options)
        actual = engine.arrow(sql).to_pandas()
        for ours, theirs in ({name: name for name in columns.split()} | (renamed or {})).items():
            tolerance = 0 if actual[ours].dtype.kind == "i" else 1e-8
            assert list(actual[ours]) == pytest.approx(list(expected[theirs]), tolerance, 0), ours

    return compare


def test_german_credit(check, data_file):
    outcomes = pd.read_csv(data_file("german.data"), sep=" ", header=None)[20]
    loans = reference("german_predictions").assign(bad=outcomes)
    expected = reference("german_performance").sort_values("split")
    options = {"group_by": "split", "event": 2, "non_event": 1}
    renamed = {"rows": "n", "error_rate": "misclassification"}
    costs = {"cutoff": 0.1667, "fn_cost": 5}
    check("performance", loans, expected, "auc ks tn fp fn tp cost", renamed, **costs, **options)
    check("auc_interval", loans, expected, "auc auc_lower auc_upper auc_std_error", **options)


@pytest.mark.parametrize(
    ("model", "values"), [("published", "published_log_odds"), ("recomputed", "log_odds")]
)
def test_hmeq(check, db, data_file, model, values):
    loans = pd.read_csv(data_file("hmeq.csv"))
    db.register("loans", loans)
    estimates = reference("hmeq_coefficients", model=model).set_index("term").estimate
    age = (loans.CLAGE / 1000).fillna(0.14)
    quadratic = 15.49 * age**2 - 12.06 * age + 0.0789
    log_odds = estimates["(Intercept)"] + estimates["CLAGE"] * quadratic
    for _, row in reference("hmeq_bins", in_model=1).iterrows():
        inside = db.sql(f"select coalesce({row.rule}, false) as inside from loans").df().inside
        log_odds += inside * estimates[row.variable] * row[values]
    scored = pd.DataFrame({"bad": loans.BAD, "probability": expit(log_odds)})
    expected = reference("hmeq_fit", model=model)
    check("performance", scored, expected, "events ks tn fp fn tp accuracy")
    check(
        "pair_counts", scored, expected, "pairs concordant discordant tied somers_d gamma tau_a c"
    )


@pytest.mark.parametrize(("model", "event_weight"), [("plain", 1), ("weighted", 3)])
def test_taiwan_cards(check, data_file, model, event_weight):
    cards = pd.read_csv(data_file("UCI_Credit_Card.csv"))
    cards = cards.assign(**{"(Intercept)": 1, "LIMIT_BAL:PAY_0": cards.LIMIT_BAL * cards.PAY_0})
    log_odds = sum(
        term.estimate
        * (cards[term.variable] if pd.isna(term.level) else cards[term.variable] == term.level)
        for term in reference("taiwan_coefficients", model=model).itertuples()
    )
    bad = cards["default.payment.next.month"]
    weights = np.where(bad, event_weight, 1)
    scored = pd.DataFrame({"bad": bad, "probability": expit(log_odds), "n": weights})

    fit = reference("taiwan_fit", model=model)
    fit["log_loss"] = fit.deviance / (2 * fit.weight)
    check("performance", scored, fit, "auc ks tn fp fn tp")
    check("auc_interval", scored, fit, "auc_lower auc_upper auc_std_error")
    check("probability_losses", scored, fit, "brier")
    check("probability_losses", scored, fit, "log_loss", {"brier": "brier_weighted"}, weight="n")

    options = {"weight": "n", "weighted_bands": False}
    renamed = {"chi_square": "hl_chi_square", "df": "hl_df", "p_value": "hl_p"}
    check("hosmer_lemeshow", scored, fit, "", renamed, **options)
    renamed = {
        "band": "group",
        "rows": "weight",
        "events": "observed_events",
        "min_prediction": "min_probability",
        "max_prediction": "max_probability",
    }
    bands = reference("taiwan_hosmer_lemeshow", model=model)
    check("calibration_table", scored, bands, "expected_events chi_square", renamed, **options)
