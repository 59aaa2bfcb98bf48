"""A monthly history or a table of records, as the history macros take it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from oddsmith.analysis.rows import open_rows
from oddsmith.common import progress
from oddsmith.common.errors import OddsmithError, warn
from oddsmith.engines import Engine
from oddsmith.io import Read, Source, open_source

# A column of true and false, or the labels that mark a row in each of some columns.
Mark = str | Mapping[str, Any] | None
Features = Mapping[str, Mapping[str, Any]] | Sequence[str] | Path

_COLUMNS = ("id", "period", "dpd", "balance", "amount")
_DATES = ("opened", "observed")
_MARKS = ("closed", "written_off")


@contextmanager
def open_history(
    data: Any, db: Any, read: Read, macro: str, **given: Any
) -> Iterator[tuple[Engine, str]]:
    with open_rows(data, db, read, given["id"]) as (engine, source):
        sql = history_sql(engine, source, macro, given)
        with progress.step("Following the accounts"):
            yield engine, sql


def history_sql(engine: Engine, source: Source, macro: str, given: Mapping[str, Any]) -> str:
    """The macro's SQL, with the columns as the history spells them."""
    arguments = dict(given)
    for role, value in given.items():
        if value is None:
            continue
        if role in _COLUMNS:
            arguments[role] = source.column(value, f"given as {role}")
        elif role in _DATES:
            arguments[role] = column_or_date(engine, source, value, role)
        elif role in _MARKS:
            arguments[role] = _mark(engine, source, value, role)
    return str(getattr(engine.macros, macro)(source.relation, **arguments))


def column_or_date(engine: Engine, source: Source, given: Any, role: str) -> str:
    if engine.macros.is_fixed_date(given):
        return str(given)
    return source.column(str(given), f"given as {role}; a date is written 2025-01-31")


def _mark(engine: Engine, source: Source, given: Mark, role: str) -> Mark:
    """A misspelt label would mark nothing, and write-offs would pass for good."""
    if not isinstance(given, Mapping):
        return source.column(str(given), f"given as {role}")
    own = {source.column(name, f"given as {role}"): labels for name, labels in given.items()}
    for column, labels in own.items():
        for label in labels if isinstance(labels, list | tuple) else [labels]:
            marked = engine.macros.marked({column: label})
            if not engine.query(engine.macros.any_row(source.relation, marked)):
                warn(f'No row has "{label}" in "{column}". Check its spelling.')
    return own


def open_pair(engine: Engine, data: Any, records: Any, id: str, read: Read) -> list[Source]:
    """The decisions and their records. If either holds the id as text, both do."""

    def opened(own: Any, types: dict[str, str]) -> Source:
        return open_source(engine, own, types, read, id=id)

    sources = [opened(own, {}) for own in (data, records)]
    are_text = [own.columns[own.column(id, "given as id")] == "text" for own in sources]
    if any(are_text) and not all(are_text):
        place = are_text.index(False)
        own, macros = sources[place], engine.macros
        _check_ids_can_match(engine, own, sources[1 - place], id)
        terms = {name: macros.identifier(name) for name in own.columns}
        terms[own.column(id, "")] = macros.as_text(terms[own.column(id, "")])
        sources[place] = replace(own, relation=macros.select_terms(own.relation, terms))
    return sources


def _check_ids_can_match(engine: Engine, numbers: Source, texts: Source, id: str) -> None:
    """As text, 7 is neither 007 nor 7.0, and those accounts would seem to have no history."""
    fault = f'The id "{id}" is text in {texts.label} and a number in {numbers.label}'
    if numbers.columns[numbers.column(id, "")] != "integer":
        raise OddsmithError(f"{fault}, where it has decimals. Write it in the same way in both.")
    if padded := engine.query(engine.macros.padded_id(texts.relation, texts.column(id, ""))):
        raise OddsmithError(
            f"{fault}, so {padded[0]['value']} would match nothing. Write it in the same way in "
            "both, with its leading zeros or without."
        )


def spelled_as(engine: Engine, source: Source, roles: Mapping[str, str]) -> Source:
    """PostgreSQL tells `ID` from `id`, so each of these columns is given the spelling asked for."""
    if engine.dialect != "postgres":
        for name, role in roles.items():
            source.column(name, role)
        return source
    owners = {name: source.column(name, role) for name, role in roles.items()}
    terms = {
        name: engine.macros.identifier(owners.get(name, name)) for name in source.columns | owners
    }
    return replace(source, relation=engine.macros.select_terms(source.relation, terms))
