"""Cutoffs, and the decisions that follow from them."""

from typing import TYPE_CHECKING, Any

from oddsmith.analysis.book import (
    SCORED,
    Scale,
    deliver_scored,
    outcome_arguments,
    read_scale,
    scored_book,
)
from oddsmith.analysis.rows import open_rows, own_names, result_table
from oddsmith.analysis.samples import Sample, by_sample, fitted_parts
from oddsmith.api.results import table_of_rows
from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError, warn
from oddsmith.common.types import Columns, Data, Database
from oddsmith.io import Read, open_for_model
from oddsmith.io.output import Destination
from oddsmith.model.cutoffs import as_score, is_probability
from oddsmith.model.opening import ModelOrName, connect_for, model_in
from oddsmith.scoring.batch import Scoring, open_scoring, with_index_of

if TYPE_CHECKING:
    import pandas as pd

_ADDED = ("grade", "decision")


@table_of_rows
def strategy(
    data: Data,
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
    sample: Sample = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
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
                f'These rows have no outcome "{scoring.model.fit["target"]}", so no bad rate. '
                "Aim for an expected bad rate."
            )
        parted, samples = by_sample(scoring, sample, groups)
        groups = [*samples, *groups]
        book = scored_book(parted, [*groups, *money.values()])
        sql = macros.cutoff_strategy(book, group_by=groups, **SCORED, **money, **arguments)
        if has_rate or most_profit:
            sql = macros.solve_cutoff(f"({sql})", *rates, groups)
        result = deliver_scored(scoring, sql, out, [data, db])
        if (has_rate or most_profit) and not (result if out else len(result)):
            warn("No cutoff meets the goal.")
        return result


@table_of_rows
def swap(
    data: Data,
    out: Destination | None = None,
    *,
    cutoff: float,
    challenger: ModelOrName | None = None,
    challenger_version: int | None = None,
    challenger_cutoff: float | None = None,
    by: Columns = (),
    sample: Sample = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Whom the model `challenger` would approve or decline differently from the model `name`.

    Either may be an earlier version, and `challenger` defaults to `name`. Without
    `challenger_cutoff`, it takes the strictest one that approves as many.
    """
    if challenger is None and version is None and challenger_version is None:
        raise OddsmithError("Say what to compare: a challenger, or a version of this model.")
    kind, higher_is = ("probability", "bad") if is_probability(cutoff) else ("score", "good")
    if challenger_cutoff is not None and is_probability(challenger_cutoff) != is_probability(
        cutoff
    ):
        raise OddsmithError("Give both cutoffs as scores, or both as probabilities.")
    challenger = challenger or name
    with connect_for([name, challenger], db, data) as engine, progress.step("Scoring"):
        macros = engine.macros
        old, new = model_in(engine, name, version), model_in(engine, challenger, challenger_version)
        source = open_for_model(engine, data, old, read, [new])
        scoring, rival = Scoring(engine, old, source), Scoring(engine, new, source)
        groups = own_names(source, by, "to group by")
        parted, samples = by_sample(rival if fitted_parts(rival) else scoring, sample, groups)

        columns = {column: macros.identifier(column) for column in parted.source.columns}
        once = macros.with_scores(parted.source.relation, old.for_macros, columns)
        columns[SCORED[kind]] = SCORED[kind]
        sql = macros.swap_sets(
            macros.with_scores(once, new.for_macros, columns, "oddsmith_rival"),
            SCORED[kind],
            f"oddsmith_rival_{kind}",
            cutoff,
            challenger_cutoff,
            higher_is=higher_is,
            group_by=[*samples, *groups],
            **outcome_arguments(scoring),
        )
        result = result_table(engine, sql, out, [data, db])
        for model in (old, new):
            Scoring(engine, model, source).check_inputs(allow_broken=True)
        return result


@table_of_rows
def decide(
    data: Data,
    out: Destination | None = None,
    *,
    accept: float,
    refer: float | None = None,
    grades: Scale = None,
    keep: Columns = (),
    reasons: int | None = None,
    against: str | float | None = None,
    allow_broken: bool = False,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Each row's score, risk grade and decision, in input order.

    A score from `accept` up is accepted, one from `refer` up is referred, and the rest declined.
    A row with a value that the model has never seen is referred instead of accepted.
    `reasons`, `against` and `allow_broken` are those of `score`, with `accept` as the cutoff.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        kept = list(
            dict.fromkeys(filter(None, [scoring.id, *own_names(scoring.source, keep, "to keep")]))
        )
        for column in kept:
            if column.lower() in _ADDED:
                raise OddsmithError(f'The result has its own "{column}". Rename yours to keep it.')
        accept, refer = as_score(scoring.model, accept), refer and as_score(scoring.model, refer)
        policy = {"accept": accept, "refer": refer, "scale": read_scale(grades)}
        sql = scoring.sql("decisions", **policy, keep=kept, reasons=reasons, against=against)
        return with_index_of(data, deliver_scored(scoring, sql, out, [data, db], allow_broken))


def decline_reasons(
    decisions: Any, *, weight: str | None = None, read: Read = None, db: Database = None
) -> "pd.DataFrame":
    """How often each reason is given to declines, and how often it comes first.

    `decisions` is what `decide` gave with `reasons`: its data frame, its file or a table of it.
    """
    with open_rows(decisions, db, read) as (engine, source):
        source.column("decision", "the decision")
        count = sum(source.find(f"reason_{place}") is not None for place in range(1, 21))
        if not count:
            raise OddsmithError("These decisions have no reasons. Decide again with --reasons 4.")
        sql = engine.macros.decline_reasons(
            source.relation,
            count,
            worded=source.find("reason_1_code") is not None,
            weight=source.column(weight, "the weight") if weight else None,
        )
        table = result_table(engine, sql, None, [])
    if unexplained := table.declines[table.reason.isna()].sum():
        warn(
            f"{unexplained:,.0f} declines have no reason, since they are below the baseline on "
            "no feature. For a cutoff above the average score, use --against cutoff or best."
        )
    return table
