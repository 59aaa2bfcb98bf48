"""A model's scoring SQL as prepared statements.

DuckDB takes milliseconds to plan a card, and most of another to run the plan. SQLite takes
microseconds, and a scorecard's SQL gives the same bits there. A sql term or a challenger might
not, so those stay on DuckDB.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from sqlglot.errors import SqlglotError

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import Engine
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.engines.duckdb.statements import DuckDBStatements
from oddsmith.engines.sqlite import SQLiteStatements
from oddsmith.exporting.sql import translate
from oddsmith.model.model import Model
from oddsmith.scoring.applicant import NotPlain
from oddsmith.scoring.applicant.values import PlainInputs
from oddsmith.scoring.batch import UNTRAINED, Untrained
from oddsmith.sql.rendering import Macros

_APPLICANT = "oddsmith_applicant"  # as in the macro with_applicant


class Prepared:
    """`options` are those of the macro `scores`."""

    def __init__(self, inputs: PlainInputs, statements: SQLiteStatements | DuckDBStatements):
        self.inputs, self._statements = inputs, statements
        self.columns = statements.columns

    @classmethod
    def on_sqlite(cls, engine: Engine, model: Model, options: Mapping[str, Any]) -> Self | None:
        inputs = PlainInputs(model)
        if inputs.terms or inputs.verbatim or not model.is_scorecard:
            return None
        macros = Macros("standard", engine.query)
        queries = _queries(macros, model, options)
        with suppress(OddsmithError, SqlglotError, RecursionError):
            translated = [translate(sql, "sqlite") for sql in queries]
            return cls(inputs, SQLiteStatements(macros, translated, inputs.kinds))
        return None

    @classmethod
    def on_duckdb(
        cls, engine: DuckDBEngine, model: Model, options: Mapping[str, Any]
    ) -> Self | None:
        inputs, queries = PlainInputs(model), _queries(engine.macros, model, options)
        with suppress(OddsmithError):
            return cls(inputs, DuckDBStatements(engine, queries, inputs.kinds))
        return None

    def score(self, rows: Sequence[Sequence[Any]]) -> tuple[list[tuple[Any, ...]], Untrained]:
        """The `columns` for each row of values from `inputs`."""
        scores, untrained = [], Untrained()
        for values in rows:
            try:
                (scored,), *counted = self._statements.run(values)
            except OddsmithError:
                raise NotPlain from None  # batch scoring puts the error in the user's terms
            scores.append(scored)
            for kind, counts in zip(UNTRAINED, counted, strict=True):
                untrained.update((kind, feature) for feature, count in counts if count)
        return scores, untrained


def _queries(macros: Macros, model: Model, options: Mapping[str, Any]) -> list[str]:
    counts = [getattr(macros, f"{kind}_counts")(_APPLICANT, model.for_macros) for kind in UNTRAINED]
    return [macros.scores(_APPLICANT, model.for_macros, **options), *counts]
