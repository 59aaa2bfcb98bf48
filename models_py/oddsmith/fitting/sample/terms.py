"""Checks that a feature's `sql` reads nothing but permitted columns of its own row, by name.

A term is run against rows that still hold the target and the protected columns, in the fit and
in scoring. So whatever could reach a column without naming it is refused, as is SQL that cannot
be parsed.
"""

from collections.abc import Iterator

import sqlglot
from sqlglot import exp

from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.fitting.sample.training import Training
from oddsmith.sql.terms import keep_infinities

_EXCLUDED = "excluded by the spec"  # not a feature itself, but a term may use it
_REFUSED: dict[str, tuple[type, ...]] = {
    "a subquery": (exp.Query, exp.Table),
    "an aggregate or window, which reads other rows": (exp.Window, exp.AggFunc),
    "* or COLUMNS": (exp.Star, exp.Columns),
    "a column's position": (exp.PositionalColumn,),
    "a parameter": (exp.Placeholder, exp.Parameter),
}


def check_term(training: Training, name: str, sql: str) -> None:
    place = f'The sql of feature "{name}"'
    tree = _parse(sql, training.engine.dialect, place)
    for what, kinds in _REFUSED.items():
        if any(isinstance(node, kinds) for node in tree.walk()):
            raise OddsmithError(
                f"{place} uses {what}. A term may only name columns of its own row; "
                "compute anything else before the fit."
            )

    closed = {c.casefold(): (c, why) for c, why in training.reserved.items() if why != _EXCLUDED}
    for word in _words(tree):
        if word.casefold() in closed:
            column, why = closed[word.casefold()]
            raise OddsmithError(
                f'{place} uses "{column}", which is {why}. Take it out of the term.'
            )

    if tree.find(exp.Rand, exp.Uuid, exp.CurrentDate, exp.CurrentTime, exp.CurrentTimestamp):
        raise OddsmithError(
            f"{place} uses chance or the clock, so a row could score differently tomorrow. "
            "Use a column, such as the application date."
        )

    for reference in tree.find_all(exp.Column):
        first = reference.parts[0].name
        if training.source.find(first) is None and not _is_variable(reference):
            open_columns = (c for c in training.source.columns if c.casefold() not in closed)
            raise OddsmithError(
                f'{place} uses "{first}", which is not a column. {suggestion(first, open_columns)}'
            )


def with_whole_numbers(training: Training, sql: str) -> str:
    """A term that floors or spells whole numbers casts them, as they may come back as floats."""
    dialect = training.engine.dialect
    tree, source = sqlglot.parse_one(sql, read=dialect), training.source
    whole = [
        c
        for c in tree.find_all(exp.Column)
        if source.columns.get(source.find(c.name) or "") == "integer"
    ]
    if not whole or not tree.find(exp.IntDiv, exp.Cast, exp.DPipe, exp.Concat):
        return sql
    for column in whole:
        column.replace(exp.cast(column.copy(), "bigint"))
    return tree.sql(dialect)


def for_spark(training: Training, sql: str) -> dict[str, dict[str, str]]:
    """The key `spark_sql` of a term's input, if it needs one. It lapses when the term is edited."""
    tree = sqlglot.parse_one(sql, read=training.engine.dialect)
    if not tree.find(exp.Ln, exp.Log):
        return {}
    respelled = keep_infinities(tree, "double('inf')")
    return {"spark_sql": {sql: respelled.sql("spark", unsupported_level=sqlglot.ErrorLevel.IGNORE)}}


def _parse(sql: str, dialect: str, place: str) -> exp.Expression:
    try:
        parsed = sqlglot.parse(sql, read=dialect)
    except (sqlglot.errors.SqlglotError, RecursionError) as error:
        reason = str(error).splitlines()[0]
        raise OddsmithError(f"{place} fails: {reason} Write one SQL expression.") from error
    if (
        len(parsed) != 1
        or not isinstance(parsed[0], exp.Expression)
        or isinstance(parsed[0], exp.Command)
    ):
        raise OddsmithError(f"{place} must be one SQL expression.")
    return parsed[0]


def _words(tree: exp.Expression) -> Iterator[str]:
    """Every word that the engine might take for a column, such as `current_date`."""
    for node in tree.walk():
        if isinstance(node, exp.Identifier):
            yield node.name
        elif isinstance(node, exp.Func) and not any(node.args.values()):
            yield node.sql_name()


def _is_variable(reference: exp.Column) -> bool:
    """Whether it is the variable of a list comprehension, outside the list that is looped over."""
    node: exp.Expr = reference
    while isinstance(parent := node.parent, exp.Expression):
        inside = isinstance(parent, exp.Comprehension) and node.arg_key != "iterator"
        if inside and parent.expression.name.casefold() == reference.parts[0].name.casefold():
            return True
        node = parent
    return False
