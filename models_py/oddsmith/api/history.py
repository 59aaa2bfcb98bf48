"""From a lender's raw tables to outcomes and features."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from oddsmith.analysis.history import (
    Features,
    Mark,
    column_or_date,
    open_history,
    open_pair,
    spelled_as,
)
from oddsmith.analysis.rows import engine_for, read_yaml, result_table
from oddsmith.api.results import table_of_rows
from oddsmith.common import progress
from oddsmith.common.errors import OddsmithError, warn
from oddsmith.common.types import Data, Database
from oddsmith.io import Read
from oddsmith.io.output import PICTURES, Destination, check_destination

_BADS = {"outcome": ["bad", "written off", "immature but bad", "already bad"]}


@table_of_rows
def outcomes(
    data: Data,
    out: Destination | None = None,
    *,
    id: str,
    period: str,
    dpd: str,
    bad_dpd: int = 90,
    window: int = 12,
    at_end: bool = False,
    indeterminate_dpd: int | None = None,
    opened: Any = None,
    observed: Any = None,
    closed: Mark = None,
    written_off: Mark = None,
    mature_only: bool = False,
    read: Read = None,
    db: Database = None,
) -> Any:
    """One row for each account of a monthly history: the id, `bad`, and the `outcome` behind it.

    `bad` is 1 if the days past due reach `bad_dpd` within the first `window` months, 0 if those
    months are complete without that, and otherwise missing. With `observed`, a column or a date,
    the window follows that month. `closed` and `written_off` are each a column of true and false,
    or labels such as `{"status": ["repaid"]}`.
    """
    rule = {"bad_dpd": bad_dpd, "window": window, "at_end": at_end, "mature_only": mature_only}
    columns = {"id": id, "period": period, "dpd": dpd, "opened": opened, "observed": observed}
    more = {"indeterminate_dpd": indeterminate_dpd, "closed": closed, "written_off": written_off}
    with open_history(data, db, read, "outcomes", **rule, **columns, **more) as (engine, sql):
        judged = engine.stage(sql)
        young = engine.macros.marked({"outcome": "immature but bad"})
        if not mature_only and engine.query(engine.macros.any_row(judged, young)):
            warn(
                "Some accounts went bad before their window could end. They have bad = 1, while "
                "the good ones of their age have no outcome yet, which raises the bad rate. "
                "For a sample to fit on, use --mature-only."
            )
        if not engine.query(engine.macros.any_row(judged, engine.macros.marked(_BADS))):
            warn(
                f'No account is bad: none reaches {bad_dpd} in "{dpd}" within its window. If that '
                "column counts missed payments and not days, give a limit such as --bad-dpd 3."
            )
        *keys, _bad, _outcome = engine.columns(judged)
        ordered = engine.macros.in_order(engine.macros.select_all(judged), keys)
        return result_table(engine, ordered, out, [data, db])


@table_of_rows
def vintages(
    data: Data,
    out: Destination | None = None,
    *,
    id: str,
    period: str,
    dpd: str,
    bad_dpd: int = 90,
    window: int | None = None,
    every: str = "quarter",
    balance: str | None = None,
    amount: str | None = None,
    opened: Any = None,
    closed: Mark = None,
    written_off: Mark = None,
    chart: Destination | None = None,
    read: Read = None,
    db: Database = None,
) -> Any:
    """The share of each cohort that has gone bad, by months on book.

    A cohort is the accounts opened in one month, quarter or year. Its curve ends at the age of its
    youngest accounts, or at `window`. `chart` is a file to draw the curves in.
    """
    given = {"id": id, "period": period, "dpd": dpd, "bad_dpd": bad_dpd, "window": window}
    given |= {"every": every, "balance": balance, "amount": amount, "opened": opened}
    marks = {"closed": closed, "written_off": written_off}
    return _drawn("vintages", data, out, chart, read, db, given | marks)


@table_of_rows
def roll_rates(
    data: Data,
    out: Destination | None = None,
    *,
    id: str,
    period: str,
    dpd: str,
    bad_dpd: int = 90,
    window: int | None = None,
    months: int = 1,
    states: Sequence[int] | None = None,
    balance: str | None = None,
    opened: Any = None,
    closed: Mark = None,
    written_off: Mark = None,
    chart: Destination | None = None,
    read: Read = None,
    db: Database = None,
) -> Any:
    """Where the accounts in each state of arrears are `months` later.

    The states start at 1 day past due and every 30 up to `bad_dpd`, or at `states`. `window` keeps
    to each account's first months. `chart` is a file to draw the moves in.
    """
    given = {"id": id, "period": period, "dpd": dpd, "bad_dpd": bad_dpd, "window": window}
    given |= {"months": months, "states": states, "balance": balance, "opened": opened}
    marks = {"closed": closed, "written_off": written_off}
    return _drawn("roll_rates", data, out, chart, read, db, given | marks)


def _drawn(
    kind: str,
    data: Data,
    out: Destination | None,
    chart: Destination | None,
    read: Read,
    db: Database,
    given: dict[str, Any],
) -> Any:
    picture = check_destination(chart, [data, db], PICTURES) if chart else None
    with open_history(data, db, read, kind, **given) as (engine, sql):
        table = engine.arrow(sql)
        rows = table.to_pylist()
        if given["closed"] is None and any(row["unseen"] for row in rows):
            warn(
                "Some accounts lack months, which the column unseen counts. They are taken to have "
                "fared like the rest. If they were repaid, say how that is marked, with --closed."
            )
        if picture:
            from oddsmith.reporting.chart_file import write_charts
            from oddsmith.reporting.charts import history

            write_charts(picture, history.CHARTS[kind](rows))
        held = engine.macros.select_all(engine.register(table))
        return result_table(engine, held, out, [data, db])


@table_of_rows
def features(
    data: Data,
    out: Destination | None = None,
    *,
    records: Data,
    id: str,
    as_of: Any,
    date: str,
    features: Features | str,
    months: Sequence[int | str] = (3, 6, 12),
    monthly: bool | None = None,
    same_day: bool = False,
    lag_days: int = 0,
    read: Read = None,
    db: Database = None,
) -> Any:
    """The rows of `data`, in order of id and date, with features of their earlier `records`.

    Both have the column `id`. `as_of` is the decision's date, as a column of `data` or a date, and
    `date` is the column that dates a record. `features` is a list such as `["count", "max:dpd"]`,
    a mapping of names to definitions, or a YAML file of one.
    """
    is_file = isinstance(features, str | Path) and Path(features).suffix in (".yml", ".yaml")
    wanted = read_yaml(str(features), "the features") if is_file else features
    with engine_for(db, data, records) as engine:
        macros = engine.macros
        listed = macros.feature_list(wanted, months)
        with progress.step("Reading"):
            rows, earlier = open_pair(engine, data, records, id, read)
        key, dated = rows.column(id, "given as id"), earlier.column(date, "given as date")
        as_of = column_or_date(engine, rows, as_of, "as_of")
        for own in listed:
            if rows.find(own["name"]):
                raise OddsmithError(f'{rows.label} has a column "{own["name"]}". Rename one.')
        numbers = {own["of"]: f"for {own['name']}" for own in listed if own["of"]}
        earlier = spelled_as(engine, earlier, {key: "given as id", **numbers})
        if engine.query(macros.any_row(earlier.relation, f"{macros.identifier(dated)} is null")):
            warn(f'Some records have no "{dated}". They are left out, since they could be later.')
        timing = {"monthly": monthly, "same_day": same_day, "lag_days": lag_days}
        (first,) = engine.query(macros.first_repeats(earlier.relation, key))
        tables = rows.relation, earlier.relation
        sql = macros.features_as_of(
            *tables, key, as_of, dated, wanted, months, **timing, grouped=first["mostly_repeat"]
        )
        order = [key] if macros.is_fixed_date(as_of) else [key, as_of]
        with progress.step("Summing up the records"):
            return result_table(engine, macros.in_order(sql, order), out, [data, records, db])
