from typing import Any

from oddsmith.common import defaults
from oddsmith.scoring.applicant.scorer import Scorer


def scorer(
    *,
    reasons: int | None = None,
    against: str | None = None,
    points: bool = False,
    version: int | None = None,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> Scorer:
    """Load a model once, as a function from one applicant to a dict of the columns of `score`.

    It keeps the version that it loaded. After a refit or a new pin, make another.
    """
    return Scorer(name, version, db, {"reasons": reasons, "against": against, "points": points})
