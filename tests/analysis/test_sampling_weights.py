"""A model fitted with sampling weights reports the book's rates, with the sample's evidence."""

import duckdb
import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import oddsmith
from support import synthetic_loans

GOOD, BAD = 20, 2


def sampled(loans):
    return loans.assign(w=np.where(loans.bad, BAD, GOOD))


FITTED, LATER = (sampled(half) for _, half in synthetic_loans(3000).groupby(lambda at: at % 2))


@pytest.fixture(scope="module")
def models():
    spec = {"target": "bad", "id": "loan_id", "weight": "w", "weight_type": "sampling"}
    with duckdb.connect() as db:
        yield {
            "card": oddsmith.fit(FITTED, spec, name="card", db=db),
            "tree": oddsmith.fit(
                FITTED, spec, method="tree", tree={"prune": 0}, name="tree", db=db
            ),
        }


@pytest.fixture(scope="module", params=["card", "tree"])
def scored(request, models):
    model = models[request.param]
    return model, LATER.merge(model.score(LATER))


def placements(rows):
    bads, goods = (rows.probability[rows.bad == label].to_numpy() for label in (1, 0))
    wins = (np.sign(bads[:, None] - goods) + 1) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


def delong_error(of_bads, of_goods):
    return np.hypot(stats.sem(of_bads), stats.sem(of_goods))


def jeffreys(rows):
    """Weighted counts, less the design effect of a sample that is stratified by outcome."""
    rate = np.average(rows.probability, weights=rows.w)
    effect = BAD * (1 - rate) + GOOD * rate
    goods, bads = np.bincount(rows.bad, rows.w, 2) / effect
    return stats.beta.cdf(rate, bads + 0.5, goods + 0.5)


def test_evaluate_counts_the_book_and_has_the_interval_of_the_sample(scored):
    model, rows = scored
    found = model.evaluate(LATER)
    assert (found["rows"], found["events"]) == (rows.w.sum(), BAD * rows.bad.sum())
    assert found["auc"] == pytest.approx(roc_auc_score(rows.bad, rows.probability))
    interval = model.evaluate(LATER, "auc_interval").iloc[0]
    assert interval.auc_std_error == pytest.approx(delong_error(*placements(rows)))


@pytest.mark.filterwarnings("ignore:.*is a challenger")
def test_calibration_and_monitoring_test_the_books_rate_on_the_samples_evidence(scored):
    model, rows = scored
    graded = oddsmith.calibration(LATER, grades={"all": 1}, name=model).iloc[0]
    monitored = oddsmith.monitor(LATER, name=model).scores.iloc[0]
    for found in (graded, monitored):
        assert found.bad_rate == pytest.approx(np.average(rows.bad, weights=rows.w))
        assert found.jeffreys_p == pytest.approx(jeffreys(rows))


@pytest.mark.parametrize("names", [("card", "tree"), ("tree", "card")])
def test_compare_has_the_paired_test_of_the_sample(models, names):
    both = [models[name] for name in names]
    old, new = (placements(LATER.merge(model.score(LATER))) for model in both)
    of_bads, of_goods = new[0] - old[0], new[1] - old[1]
    found = oddsmith.compare(LATER, both).iloc[1]
    assert found.z == pytest.approx(of_bads.mean() / delong_error(of_bads, of_goods))
