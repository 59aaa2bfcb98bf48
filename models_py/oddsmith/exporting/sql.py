"""The `scores` query as standalone SQL for another engine.

The macros write standard SQL, SQLGlot translates it, and the mends here cover what an engine would
otherwise compute differently: a translation that parses can still put a row in the wrong bin.
"""

import math
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
import sqlglot
from sqlglot import exp

from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.engines import Engine
from oddsmith.model.model import Model
from oddsmith.sql.rendering import Macros

DIALECTS = ("duckdb", "postgres", "spark", "sqlite", "snowflake", "bigquery", "tsql")
_OTHER_NAMES = {"postgresql": "postgres", "sqlserver": "tsql", "mssql": "tsql"}
_TYPE = exp.DataType.Type
# What a sql term may hold and still give the same value everywhere.
_ALIKE: tuple[type, ...] = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Null, exp.Paren, exp.DataType),
    *(exp.Add, exp.Sub, exp.Mul, exp.Neg, exp.Abs, exp.Floor, exp.Ceil, exp.Coalesce, exp.Nullif),
    *(exp.Case, exp.If, exp.And, exp.Or, exp.Not, exp.Is, exp.In, exp.Between),
    *(exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE),
)
_ALIKE_IF_FINITE: tuple[type, ...] = (exp.Div, exp.Ln, exp.Exp, exp.Sqrt, exp.Pow)


def dialect_named(name: str) -> str:
    dialect = _OTHER_NAMES.get(name.lower(), name.lower())
    if dialect not in DIALECTS:
        raise OddsmithError(f'There is no dialect "{name}". {suggestion(name, DIALECTS)}')
    return dialect


def scoring_sql(engine: Engine, model: Model, dialect: str, table: str, **arguments: Any) -> str:
    """`arguments` go to the macro `scores`."""
    macros = Macros("duckdb" if dialect == "duckdb" else "standard", engine.query)
    sql = macros.scores(
        ".".join(macros.identifiers(table.split("."))), model.for_macros, **arguments
    )
    if model.fit.get("holds_rows"):
        if dialect != "duckdb":
            raise OddsmithError("A model that holds rows is exported as SQL for duckdb only.")
        sql = _with_neighbours(engine, model, sql)
    header = f"-- oddsmith model version {model.version}, for {dialect}\n"
    if dialect == "duckdb":
        return f"{header}{sql.strip()}\n"
    try:
        _check_terms(model, dialect)
        return f"{header}{translate(sql, dialect, pretty=True)}\n"
    except (sqlglot.errors.SqlglotError, RecursionError) as error:
        raise OddsmithError(
            f"The model cannot be written for {dialect}: {str(error)[:300]}\n"
            "Compute its sql terms in a staging model instead, or export it for duckdb."
        ) from error


def _check_terms(model: Model, dialect: str) -> None:
    inputs = model.inputs
    # SQLite would subtract the years of two dates, and Spark would give an interval.
    dates = {name.casefold() for name in inputs if inputs[name] == "date" and dialect != "postgres"}
    for name, read in model.reads:
        if not read.get("sql"):
            continue
        # A plain number takes an infinity and a NULL alike, but bins tell them apart.
        allowed = _ALIKE + _ALIKE_IF_FINITE if read.get("finite") else _ALIKE
        for node in sqlglot.parse_one(read["sql"], "duckdb").walk():
            is_alike = isinstance(node, allowed) or _is_cast(node, _TYPE.DOUBLE)
            if isinstance(node, exp.Add | exp.Sub):
                is_alike = dates.isdisjoint(c.name.casefold() for c in node.find_all(exp.Column))
            if not is_alike:
                raise sqlglot.errors.UnsupportedError(
                    f'in "{name}", {node.sql("duckdb")} may mean something else there.'
                )


def _with_neighbours(engine: Engine, model: Model, sql: str) -> str:
    table = engine.macros.table_name(model.for_macros["relation"], "neighbours")
    rows = engine.query(engine.macros.select_all(table))
    return sql.replace(f"from {table}", f"from {engine.macros.inline_rows(rows)}")


def translate(sql: str, dialect: str, pretty: bool = False) -> str:
    """The macros' standard SQL, to give the same values in `dialect`."""
    query = sqlglot.parse_one(sql, "duckdb")
    for mend, dialects in _MENDS:
        if dialect in dialects:
            for node in reversed(list(query.walk())):  # children before their parents
                if (mended := mend(node, dialect)) is not None:
                    node.replace(mended)
    return query.sql(dialect, pretty=pretty, unsupported_level=sqlglot.ErrorLevel.RAISE, copy=False)


def single_precision_span(value: float) -> tuple[float, float]:
    """The doubles in (lower, upper] are those that round to `value` in single precision."""
    single = np.float32(value)
    # Engines round the cut's decimal text, which is seldom quite halfway when its double is.
    other = np.nextafter(single, np.float32(np.copysign(np.inf, value - float(single))))
    if value == (float(single) + float(other)) / 2 and Decimal(repr(value)) != Decimal(value):
        single = max(single, other) if Decimal(repr(value)) > Decimal(value) else min(single, other)
    bounds = []
    for direction in (-np.inf, np.inf):
        middle = (float(single) + float(np.nextafter(single, np.float32(direction)))) / 2
        rounds_down = float(np.float32(middle)) < middle
        bounds.append(middle if rounds_down else float(np.nextafter(middle, -np.inf)))
    return bounds[0], bounds[1]


def _is_cast(node: Any, kind: Any) -> bool:
    return isinstance(node, exp.Cast) and node.to.this == kind


def _constant(node: Any) -> float | None:
    """The value of a number as the macros write one."""
    is_number = _is_cast(node, _TYPE.DOUBLE) or _is_cast(node, _TYPE.FLOAT)
    return float(node.this.name) if is_number and node.this.is_string else None


def _number(value: float) -> exp.Expression:
    return exp.cast(exp.Literal.string(repr(value)), "double")


def _single_precision(node: Any, dialect: str) -> Any:
    """Without single precision, a cut moves to where rounding to it would have changed the bin."""
    if _is_cast(node, _TYPE.FLOAT) and not isinstance(node.parent, exp.LTE | exp.EQ):
        return exp.cast(node.this, "double")
    if not (isinstance(node, exp.LTE | exp.EQ) and _is_cast(node.expression, _TYPE.FLOAT)):
        return None
    if (limit := _constant(node.expression)) is None:
        return None
    value = exp.cast(node.this.this, "double") if _is_cast(node.this, _TYPE.FLOAT) else node.this
    lower, upper = (limit, limit) if np.isinf(limit) else single_precision_span(limit)
    below = exp.LTE(this=value, expression=_number(upper))
    return below if isinstance(node, exp.LTE) else exp.and_(value > _number(lower), below)


def _infinity(node: Any, dialect: str) -> Any:
    """SQLite reads the text 'inf' as 0, and SQL Server has no infinity."""
    value = _constant(node)
    if value is None or not np.isinf(value):
        return None
    limit = "9e999" if dialect == "sqlite" else repr(sys.float_info.max)
    return exp.Literal.number(limit) if value > 0 else exp.Neg(this=exp.Literal.number(limit))


def _exact_number(node: Any, dialect: str) -> Any:
    """SQLite reads some decimals, such as 0.002877, as the double next to the nearest one.

    It reads whole numbers exactly, and rounds their quotient correctly.
    """
    value = _constant(node)
    if value is None or (value.is_integer() and abs(value) < 2**53):
        return None
    whole = exp.Literal.number
    digits, scale = Decimal(repr(value)).as_integer_ratio()
    if max(abs(digits), scale) < 2**53:
        exact: Any = exp.Div(this=whole(digits), expression=whole(scale))
    else:
        fraction, exponent = math.frexp(value)
        shift = min(53, exponent + 1074)  # no power of two is smaller than 2 ** -1074
        power = exp.Pow(this=whole(2), expression=whole(exponent - shift))
        exact = exp.Mul(this=whole(int(fraction * 2**shift)), expression=power)
    exact = exp.Paren(this=exact)
    exact.add_comments([repr(value)])
    return exact


def _boolean_text(node: Any, dialect: str) -> Any:
    """Where a boolean is a 1 or a 0, its text is not 'true' or 'false'."""
    if not (_is_cast(node, _TYPE.TEXT) and _is_cast(node.this, _TYPE.BOOLEAN)):
        return None
    text = exp.func("lower", exp.cast(node.this.this, "text"))
    spellings = exp.Case(this=text)
    return spellings.when("'1'", "'true'").when("'0'", "'false'").else_(text.copy())


def _epoch_days(node: Any, dialect: str) -> Any:
    if isinstance(node, exp.Sub) and all(
        _is_cast(side, _TYPE.DATE) for side in node.iter_expressions()
    ):
        return exp.DateDiff(this=node.this, expression=node.expression, unit=exp.var("DAY"))
    return None


def _bounded_exp(node: Any, dialect: str) -> Any:
    """These engines stop at an overflow or underflow. The probability moves by under 1e-300."""
    if not isinstance(node, exp.Exp):
        return None
    bounded = exp.Least(this=node.this, expressions=[_number(700.0)], ignore_nulls=False)
    return exp.Exp(
        this=exp.Greatest(this=bounded, expressions=[_number(-700.0)], ignore_nulls=False)
    )


def _plain_extremes(node: Any, dialect: str) -> None:
    """No argument is ever NULL, so DuckDB's way with NULL needs no imitating."""
    if isinstance(node, exp.Greatest | exp.Least):
        node.set("ignore_nulls", False)


def _fence(node: Any, dialect: str) -> None:
    """These planners would paste each step into every use of it, which grows exponentially."""
    if isinstance(node, exp.Subquery) and node.alias and isinstance(node.this, exp.Select):
        node.this.offset(0, copy=False)
        if dialect == "sqlite" and not node.this.args.get("limit"):
            node.this.limit(-1, copy=False)


def _sqlite_column(node: Any, dialect: str) -> Any:
    """SQLite takes an unknown "name" for a string, unless it is qualified, and '' for a 0."""
    if not (isinstance(node, exp.Column) and node.this.args.get("quoted") and not node.table):
        return None
    own = node.parent_select and node.parent_select.args.get("from_")
    node.set("table", exp.to_identifier(own.this.alias if own else "source"))
    if _is_cast(node.parent, _TYPE.DOUBLE):
        return exp.Nullif(this=node.copy(), expression=exp.Literal.string(""))
    return None


def _exact_text(node: Any, dialect: str) -> Any:
    """SQL Server ignores letter case by default, and narrows text to one code page."""
    if isinstance(node, exp.Literal) and node.is_string and not isinstance(node.parent, exp.Cast):
        return exp.National(this=node.name)
    if _is_cast(node, _TYPE.TEXT):
        wide = exp.Cast(this=node.this, to=exp.DataType.build("nvarchar(max)", dialect=dialect))
        return exp.Collate(this=wide, expression=exp.var("Latin1_General_100_BIN2"))
    return None


def _upper_case(node: Any, dialect: str) -> None:
    """Snowflake stores a name that needed no quotes in upper case."""
    if isinstance(node, exp.Identifier) and re.fullmatch("[a-z_][a-z0-9_]*", node.name):
        node.set("this", node.name.upper())


_MENDS: list[tuple[Callable[[Any, str], Any], tuple[str, ...]]] = [
    (_single_precision, ("sqlite", "snowflake", "bigquery")),
    (_infinity, ("sqlite", "tsql")),
    (_exact_number, ("sqlite",)),
    (_boolean_text, ("sqlite", "tsql")),
    (_epoch_days, ("sqlite", "spark", "snowflake", "bigquery", "tsql")),
    (_bounded_exp, ("postgres", "snowflake", "bigquery", "tsql")),
    (_plain_extremes, DIALECTS),
    (_fence, ("postgres", "sqlite")),
    (_sqlite_column, ("sqlite",)),
    (_exact_text, ("tsql",)),
    (_upper_case, ("snowflake",)),
]
