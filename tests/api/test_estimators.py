import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import oddsmith
from oddsmith.estimators import ScorecardClassifier, WoeTransformer
from support import per_row, synthetic_loans

LOANS = synthetic_loans().drop(columns="loan_id")
X, Y = LOANS.drop(columns="bad"), LOANS.bad


def test_the_classifier_scores_as_the_stored_model_does(db):
    oddsmith.fit(LOANS, target="bad", db=db)
    expected = oddsmith.score(LOANS, db=db)
    labels = Y.map({0: "paid", 1: "written off"})
    classifier = pickle.loads(pickle.dumps(ScorecardClassifier().fit(X, labels)))
    assert classifier.predict_proba(X)[:, 1].tolist() == expected.probability.tolist()
    assert classifier.predict_points(X).tolist() == expected.score.tolist()
    assert ((classifier.predict(X) == "written off") == (expected.probability > 0.5)).all()


def test_clone_cross_validation_and_arrays():
    classifier = ScorecardClassifier(method="woe", binning={"max_bins": 4})
    assert clone(classifier).get_params() == classifier.get_params()
    with pytest.raises(NotFittedError):
        classifier.predict(X)
    for rows in (X, X.drop(columns="home").to_numpy()):
        assert cross_val_score(classifier, rows, Y, cv=2, scoring="roc_auc").mean() > 0.65


def test_sample_weights_are_repeats():
    times = np.arange(len(X)) % 3
    weighted = ScorecardClassifier().fit(X, Y, sample_weight=times)
    repeated = ScorecardClassifier().fit(X.loc[X.index.repeat(times)], Y.repeat(times))
    assert weighted.model_.card.equals(repeated.model_.card)


def test_the_transformer_gives_each_rows_woe_in_a_pipeline():
    transformer = WoeTransformer(method="woe").set_output(transform="pandas")
    pipeline = make_pipeline(transformer, LogisticRegression(C=1e12, tol=1e-10)).fit(X, Y)
    model, encoded = transformer.model_, transformer.transform(X)
    assert list(encoded) == model.features.query("kept").feature.tolist()
    for name in encoded:
        assert encoded[name].tolist() == per_row(model, name, X, "woe").tolist()
    assert pipeline[-1].coef_[0] == pytest.approx(model.coefficients.estimate[1:], rel=1e-4)
