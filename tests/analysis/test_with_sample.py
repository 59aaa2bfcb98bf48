"""SQL finds a fit's held-out rows again, or says that it cannot."""

import pytest
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith.model.model import staged
from support import synthetic_loans

LOANS = synthetic_loans(600)


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        (LOANS, {"id": "loan_id"}),
        (LOANS.drop(columns="loan_id"), {}),
        (LOANS.assign(loan_id=LOANS.loan_id * 2 // 3), {}),
    ],
    ids=["a named id", "no id", "an id that repeats"],
)
def test_the_split_is_found_until_the_rows_change(db, engine, rows, keys):
    db.from_df(rows).create("loans")
    split = {"test": 0.3, "seed": 4}
    model = oddsmith.fit("loans", target="bad", method="woe", split=split, db=db, **keys)

    def labelled():
        return db.sql(engine.macros.with_sample("loans", staged(engine, model).for_macros)).df()

    held_out = labelled().query("sample == 'held-out'")
    assert len(held_out) == pytest.approx(0.3 * len(rows), rel=0.1)
    found = roc_auc_score(held_out.bad, model.score(held_out).probability)
    assert found == pytest.approx(model.fit["test_auc"], abs=1e-12)
    db.execute("delete from loans where age > 60")
    assert set(labelled()["sample"]) == {"unknown"}
