from typing import Any

from oddsmith.analysis.book import SCORED, Columns, deliver_scored, outcome_arguments, scored_book
from oddsmith.analysis.rows import own_names
from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError, warn
from oddsmith.io import Read
from oddsmith.io.output import Destination
from oddsmith.scoring.batch import open_scoring


def strategy(
    data: Any,
    out: Destination | None = None,
    *,
    exposure: str | float = 1,
    loss_rate: str | float = 1,
    margin: str | float | None = None,
    approval_rate: float | None = None,
    bad_rate: float | None = None,
    expected_bad_rate: float | None = None,
    most_profit: bool = False,
    by: Columns = (),
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Any:
    """Approvals, bad rate, loss and profit at every cutoff, or at the one that meets a goal.

    `exposure`, `loss_rate` and `margin` are each a number or a column. The goal is one or more
    of the three rates, or else `most_profit`.
    """
    rates = (approval_rate, bad_rate, expected_bad_rate)
    has_rate = any(rate is not None for rate in rates)
    if most_profit and (has_rate or margin is None):
        raise OddsmithError("To find the most profit, give a margin and no target rate.")
    with open_scoring(data, name, db, read, version) as scoring:
        macros, groups = scoring.engine.macros, own_names(scoring.source, by, "to group by")
        given = {"exposure": exposure, "loss_rate": loss_rate, "margin": margin}
        money = {
            role: scoring.source.column(value, f"the {role}") if isinstance(value, str) else value
            for role, value in given.items()
        }
        arguments = outcome_arguments(scoring)
        if bad_rate is not None and "target" not in arguments:
            raise OddsmithError(
                f'These rows have no outcome "{scoring.fit["target"]}", so no bad rate. '
                "Aim for an expected bad rate."
            )
        book = scored_book(scoring, [*groups, *money.values()])
        sql = macros.cutoff_strategy(book, group_by=groups, **SCORED, **money, **arguments)
        if has_rate or most_profit:
            sql = macros.solve_cutoff(f"({sql})", *rates, groups)
        result = deliver_scored(scoring, sql, out, [data, db])
        if (has_rate or most_profit) and not (result if out else len(result)):
            warn("No cutoff meets the goal.")
        return result
