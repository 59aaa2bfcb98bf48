"""Cutoffs, and the decisions that follow from them."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from oddsmith.analysis.book import (
    SCORED,
    Scale,
    deliver_scored,
    named_columns,
    numbers_or_columns,
    open_together,
    outcome_arguments,
    read_scale,
    scored_book,
)
from oddsmith.analysis.incumbent import incumbent_column
from oddsmith.analysis.policy import PolicyOrFile, open_policy
from oddsmith.analysis.rows import (
    open_rows,
    own_names,
    result_table,
    target_arguments,
)
from oddsmith.analysis.samples import (
    Sample,
    by_sample,
    fitted_parts,
    warn_if_split_otherwise,
    without_training_outcomes,
)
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
_ADDED_BY_POLICY = ("decided_by", "rule_code")


@table_of_rows
def strategy(
    data: Data,
    out: Destination | None = None,
    *,
    exposure: str | float = 1,
    loss_rate: str | float | None = None,
    loss_model: ModelOrName | None = None,
    margin: str | float | None = None,
    approval_rate: float | None = None,
    bad_rate: float | None = None,
    expected_bad_rate: float | None = None,
    most_profit: bool = False,
    break_even: bool = False,
    cost_rate: str | float | None = None,
    grades: Scale = None,
    policy: PolicyOrFile = None,
    incumbent: str | None = None,
    higher_is: str | None = None,
    target: str | None = None,
    event: Any = None,
    non_event: Any = None,
    weight: str | None = None,
    by: Columns = (),
    sample: Sample = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Approvals, bad rate, loss and profit at every cutoff, or at the one that meets a goal.

    `exposure`, `loss_rate` and `margin` are each a number or a column. The goal is one or more
    of the three rates, or else `most_profit`. No cutoff approves a row that `policy` declines.

    The loss rate is 1 unless it is given, or `loss_model` names a model of fractions that predicts
    it. With `break_even`, the table has a row for each of the `grades`, with the interest rate that
    just covers its expected loss and `cost_rate`.

    With `incumbent`, the cutoffs are those of that column of scores. The model then still gives
    the outcome and the expected figures, unless `target` is given: then no model is read.
    """
    rates = (approval_rate, bad_rate, expected_bad_rate)
    has_goal = most_profit or rates != (None, None, None)
    if most_profit and (rates != (None, None, None) or margin is None):
        raise OddsmithError("To find the most profit, give a margin and no target rate.")
    if loss_model is not None and loss_rate is not None:
        raise OddsmithError("Give a loss rate or a loss model, not both.")
    if break_even and (has_goal or incumbent or margin is not None):
        raise OddsmithError(
            "Break-even rates are by the model's grades. Give no goal, margin or incumbent."
        )
    if not break_even and (grades, cost_rate) != (None, None):
        raise OddsmithError("Grades and a cost rate go with --break-even.")
    _check_incumbent(incumbent, higher_is=higher_is, target=target)
    if target is None and (event, non_event, weight) != (None, None, None):
        raise OddsmithError("A model knows its own labels and weight. These go with --target.")
    if target and (sample or most_profit or loss_model or expected_bad_rate is not None):
        raise OddsmithError(
            "With --target no model is read, so there are no samples and no expected figures. "
            "Leave it out, and name a model with --name."
        )
    given: dict[str, Any] = {"cost_rate": cost_rate or 0} if break_even else {"margin": margin}
    given |= {"exposure": exposure, "loss_rate": 1 if loss_rate is None else loss_rate}
    shares = named_columns(loss_rate, margin, cost_rate)
    with ExitStack() as stack, progress.step("Scoring"):
        scorings = []
        if target:
            engine, source = stack.enter_context(open_rows(data, db, read, shares=shares))
        else:
            models = [(name, version), *([(loss_model, None)] if loss_model else [])]
            scorings = stack.enter_context(open_together(data, models, db, read, shares=shares))
            engine, source = scorings[0].engine, scorings[0].source
        macros = engine.macros
        groups = scorings[0].groups(by) if scorings else own_names(source, by, "to group by")
        rules = open_policy(engine, source, policy, scorings[0].model if scorings else None)
        options = numbers_or_columns(source, given)
        ranking = {}
        if incumbent:
            incumbent, higher_is = incumbent_column(engine, source, incumbent, higher_is)
            ranking = {"score": incumbent, "higher_is": higher_is}
        if target:
            book, weight = source.relation, weight and source.column(weight, "the weight")
            outcome = target_arguments(engine, source, target, event, non_event)
            options |= {"probability": None, "weight": weight}
        else:
            scoring, *losses = scorings
            outcome = outcome_arguments(scoring)
            parted, samples = by_sample(scoring, sample, groups)
            groups, needed = [*samples, *groups], [*options.values(), *rules.columns, incumbent]
            for each in losses:
                options["loss_rate"] = each.model.for_macros
                needed += map(source.find, each.model.inputs)
            book = scored_book(parted, [*groups, *needed])
            options |= SCORED | {"weight": outcome.pop("weight")}
            if bad_rate is not None and not outcome:
                raise OddsmithError(
                    f'These rows have no outcome "{scoring.model.fit["target"]}", so no bad rate. '
                    "Aim for an expected bad rate."
                )
        options |= ranking | {"group_by": groups, "policy": rules.rules}
        if break_even:
            card, scale = scorings[0].model.for_macros, read_scale(grades)
            sql = macros.break_even_rates(book, card=card, scale=scale, **options)
        else:
            sql = macros.cutoff_strategy(book, **options, **outcome)
        if has_goal:
            sql = macros.solve_cutoff(f"({sql})", *rates, groups)
        for each in scorings:
            each.check_inputs(allow_broken=True)
        result = result_table(engine, sql, out, [data, db, policy])
    if has_goal and not (result if out else len(result)):
        warn("No cutoff meets the goal.")
    return result


def _check_incumbent(incumbent: str | None, **options: Any) -> None:
    for option, value in options.items():
        if value is not None and not incumbent:
            raise OddsmithError(
                f"--{option.replace('_', '-')} describes a column of scores. Name that with "
                "--incumbent, or leave it out: a model knows its own."
            )


def _ranking(cutoff: float | None) -> tuple[str, str]:
    """Which of a model's two figures a cutoff applies to, and which way that runs."""
    return ("probability", "bad") if cutoff and is_probability(cutoff) else ("score", "good")


@table_of_rows
def swap(
    data: Data,
    out: Destination | None = None,
    *,
    cutoff: float,
    challenger: ModelOrName | None = None,
    challenger_version: int | None = None,
    challenger_cutoff: float | None = None,
    incumbent: str | None = None,
    higher_is: str | None = None,
    policy: PolicyOrFile = None,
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

    With `incumbent`, `cutoff` applies to that column of scores, and the model would replace it.
    Both sides decline a row that `policy` declines.
    """
    _check_incumbent(incumbent, higher_is=higher_is)
    if not incumbent and challenger is None and version is None and challenger_version is None:
        raise OddsmithError(
            "Say what to compare: a challenger, a version of this model, or an incumbent's score."
        )
    kind, rival_is = _ranking(challenger_cutoff if incumbent else cutoff)
    if challenger_cutoff is not None and _ranking(challenger_cutoff)[0] != kind:
        raise OddsmithError("Give both cutoffs as scores, or both as probabilities.")
    if incumbent:
        name, version = challenger or name, challenger_version or version
    challenger = challenger or name
    with connect_for([name, challenger], db, data) as engine, progress.step("Scoring"):
        macros, old = engine.macros, model_in(engine, name, version)
        new = old if incumbent else model_in(engine, challenger, challenger_version)
        macros.needs_loan_risk(new.for_macros, "approvals")
        source = open_for_model(engine, data, old, read, [new])
        scoring, rival = Scoring(engine, old, source), Scoring(engine, new, source)
        segmented = rival if new.segments else scoring
        groups = segmented.groups(by)
        rules = open_policy(engine, source, policy, new)
        rival_parts = {} if incumbent else fitted_parts(rival)
        fitted_here, other = (rival, scoring) if rival_parts else (scoring, rival)
        parted, samples = by_sample(fitted_here, sample, groups)
        if samples and not incumbent:
            warn_if_split_otherwise(other, rival_parts or fitted_parts(scoring))
        parted = Scoring(engine, segmented.model, parted.source).with_segment(groups)

        rows = parted.source.relation
        columns = {column: macros.identifier(column) for column in parted.source.columns}
        if incumbent:
            champion, higher_is = incumbent_column(engine, source, incumbent, higher_is)
        else:
            rows = macros.with_scores(rows, old.for_macros, columns)
            champion, higher_is = SCORED[kind], rival_is
            columns[champion] = champion
        sql = macros.swap_sets(
            macros.with_scores(rows, new.for_macros, columns, "oddsmith_rival"),
            champion,
            f"oddsmith_rival_{kind}",
            cutoff,
            challenger_cutoff,
            higher_is=higher_is,
            challenger_higher_is=rival_is,
            policy=rules.rules,
            group_by=[*samples, *groups],
            **outcome_arguments(scoring),
        )
        result = result_table(engine, sql, out, [data, db, policy])
        for each in (scoring,) if incumbent else (scoring, rival):
            each.check_inputs(allow_broken=True)
        return result


@table_of_rows
def decide(
    data: Data,
    out: Destination | None = None,
    *,
    accept: float,
    refer: float | None = None,
    policy: PolicyOrFile = None,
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

    `policy` is a list of rules that decline or refer whatever the score, or a YAML file of one.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        kept = list(
            dict.fromkeys(filter(None, [scoring.id, *own_names(scoring.source, keep, "to keep")]))
        )
        for column in kept:
            if column.lower() in _ADDED + (() if policy is None else _ADDED_BY_POLICY):
                raise OddsmithError(f'The result has its own "{column}". Rename yours to keep it.')
        sql = scoring.sql(
            "decisions",
            **_cutoffs(scoring, accept, refer),
            policy=open_policy(scoring.engine, scoring.source, policy, scoring.model).rules,
            scale=read_scale(grades),
            keep=kept,
            reasons=reasons,
            against=against,
        )
        decided = deliver_scored(scoring, sql, out, [data, db, policy], allow_broken)
        return with_index_of(data, decided)


def _cutoffs(scoring: Scoring, accept: float, refer: float | None) -> dict[str, float | None]:
    model = scoring.model
    return {"accept": as_score(model, accept), "refer": refer and as_score(model, refer)}


@table_of_rows
def policy_counts(
    data: Data,
    out: Destination | None = None,
    *,
    policy: PolicyOrFile,
    accept: float,
    refer: float | None = None,
    by: Columns = (),
    sample: Sample = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """How many applicants each policy rule and cutoff applies to, decides, and alone stops.

    The arguments are those of `decide`. Where outcomes are known, each row also has the bad
    rate of those whom it alone stops.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        macros, source = scoring.engine.macros, scoring.source
        groups = scoring.groups(by)
        rules = open_policy(scoring.engine, source, policy, scoring.model)
        rows = without_training_outcomes(scoring, sample)
        book = scored_book(rows, [*groups, *rules.columns], unseen=True)
        sql = macros.policy_counts(
            book,
            rules.rules,
            **_cutoffs(scoring, accept, refer),
            score=SCORED["score"],
            unseen="oddsmith_unseen_inputs",
            group_by=groups,
            **outcome_arguments(scoring),
        )
        return deliver_scored(scoring, sql, out, [data, db, policy])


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
