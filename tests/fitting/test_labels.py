"""A target with several labels for bad and for good. All data is synthetic."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from support import synthetic_loans

LOANS = synthetic_loans(900).drop(columns=["noise", "income"])
PLACE = LOANS.loan_id % 3
RECODED = LOANS.assign(bad=LOANS.bad.where(PLACE > 0))
CODES = np.select([PLACE == 0, LOANS.bad == 0], [0, 3], PLACE)
WORDS = np.array(["current", "Late", "charged off", "paid"])[CODES]


@pytest.mark.parametrize(
    ("labels", "event", "non_event"),
    [(WORDS, ["late", "charged off"], "paid"), (CODES * 1.0, [1, 2], [3])],
)
def test_listed_labels_equal_a_recoded_target_on_every_route(db, labels, event, non_event):
    loans, spec = LOANS.assign(bad=labels), {"target": "bad", "method": "woe", "db": db}
    model = oddsmith.fit(loans, event=event, non_event=non_event, **spec)
    assert model.card.equals(oddsmith.fit(RECODED, name="recoded", **spec).card)
    assert model.fit["unknown_outcomes"] == 300

    known = PLACE > 0
    auc = roc_auc_score(LOANS.bad[known], model.score(loans).probability[known])
    model.export("card.json")
    copy = oddsmith.import_model("card.json", name="copy", db=db)
    assert copy.evaluate(loans)["auc"] == pytest.approx(auc)
    compared = oddsmith.compare(loans, ["scorecard", "copy"], db=db)
    assert compared.auc[:2].tolist() == pytest.approx([auc] * 2)


def test_labels_that_cannot_be_right_are_pointed_out(db):
    def fit(**labels):
        oddsmith.fit(LOANS.assign(bad=WORDS), target="bad", method="woe", db=db, **labels)

    for labels in ({}, {"event": ["late"]}):
        with pytest.raises(OddsmithError, match="good ones under `non_event`"):
            fit(**labels)
    with pytest.raises(OddsmithError, match="listed as bad and as good"):
        fit(event="late", non_event=["paid", "Late"])
    with pytest.warns(OddsmithWarning, match='No row has the outcome "charge off"'):
        fit(event=["late", "charge off"], non_event="paid")
