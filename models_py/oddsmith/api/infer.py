from typing import Any, Literal

from oddsmith.analysis.book import deliver_scored
from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.io import Read
from oddsmith.io.output import Destination
from oddsmith.scoring.batch import open_scoring


def infer(
    data: Any,
    out: Destination | None = None,
    *,
    rejected: str,
    method: Literal["fuzzy", "parcelling"] = "fuzzy",
    odds_factor: float = 1,
    reject_weight: float = 1,
    bands: int = 10,
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Any:
    """Accepts and rejects as rows to refit on, with a 0/1 target and `inferred_weight`.

    The stored model is one fitted on the accepts. `rejected` is a boolean column, and
    `odds_factor` says how many times worse a reject's odds are than a like accept's.
    """
    if method not in ("fuzzy", "parcelling"):
        raise OddsmithError(f'There is no method "{method}". Use fuzzy or parcelling.')
    with open_scoring(data, name, db, read, version) as scoring:
        macros = scoring.engine.macros
        arguments = {
            "rejected": scoring.source.column(rejected, "the flag of rejects"),
            "odds_factor": odds_factor,
            "reject_weight": reject_weight,
            "weight": scoring.weight,
            **scoring.outcome().arguments,
        }
        if method == "fuzzy":
            sql = macros.fuzzy_augmentation(scoring.source.relation, scoring.model, **arguments)
        else:
            sql = macros.parcelling(
                scoring.source.relation, scoring.model, bands=bands, **arguments
            )
        return deliver_scored(scoring, sql, out, [data, db])
