"""Broken batches, and the reasons of declines, on every engine."""

import pytest

import oddsmith
from oddsmith import OddsmithError
from support import synthetic_loans

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")


def test_a_broken_batch_is_refused_and_a_slice_is_decided(db):
    loans, options = synthetic_loans(1000), {"name": "batches", "db": db}
    wording = {"income": {"bins": {"(missing)": {"code": "M", "text": "No income"}}}}
    oddsmith.fit(loans, target="bad", reasons={"cutoff": 530, "codes": wording}, **options)
    broken = loans.assign(usage=loans.usage * 100, home="boat", income=float("nan"))
    faults = r'"home" often holds.*"income" is empty.*"usage" is in another unit'
    with pytest.raises(OddsmithError, match=faults):
        oddsmith.score(broken, **options)
    heavy = loans[loans.usage > 0.7]
    decided = oddsmith.decide(heavy, accept=530, reasons=2, against="cutoff", **options)
    declined = decided.decision == "decline"
    assert declined.any() and decided.reason_1[declined].notna().all()
    assert set(heavy.income[decided.reason_1_code == "M"].isna()) <= {True}
