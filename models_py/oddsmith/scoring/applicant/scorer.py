"""One version of a model, held in memory to score applicants as they come."""

import threading
from collections.abc import Mapping
from typing import Any

import pandas as pd

from oddsmith.common.errors import OddsmithError
from oddsmith.common.types import Database
from oddsmith.engines import TableName, connect
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.engines.duckdb.statements import private_database
from oddsmith.io import open_for_model
from oddsmith.io.frames import LABEL
from oddsmith.model.model import staged
from oddsmith.model.opening import (
    ModelOrName,
    connect_for,
    database_of,
    model_in,
    name_of,
)
from oddsmith.model.store import ModelStore
from oddsmith.scoring.applicant import NotPlain
from oddsmith.scoring.applicant.prepared import Prepared
from oddsmith.scoring.applicant.values import PlainInputs
from oddsmith.scoring.batch import Scoring, Untrained, warn_of_untrained


class Scorer:
    """Call it with one applicant, from any thread. `inputs` gives each column's type."""

    def __init__(
        self, name: ModelOrName, version: int | None, db: Database, options: Mapping[str, Any]
    ) -> None:
        self.name, self._options, self._lock = name_of(name), options, threading.Lock()
        self._db, table = private_database(), TableName.parse(self.name)
        with connect_for([name], db) as home, DuckDBEngine(self._db) as own:
            loaded = model_in(home, name, version, whole=True)
            own.write({table.side(suffix): rows for suffix, rows in loaded.tables.items()})
            model = self._model = ModelStore(own, table).read()
            inputs = PlainInputs(model)
            self.version, self.inputs, self._prepared = model.version, dict(inputs.kinds), None

            # A sql term is in its own engine's dialect, and may call that database's functions.
            if home.dialect == "duckdb" or not inputs.terms:
                self._prepared = Prepared.on_sqlite(own, model, options)
                self._prepared = self._prepared or Prepared.on_duckdb(own, model, options)
            if inputs.terms and not self._prepared:
                self._db, self._model = database_of(name, db), loaded
                home.macros.scores("checked", loaded.for_macros, **options)  # refuses bad options

    def __repr__(self) -> str:
        return f"Scorer(name={self.name!r}, version={self.version})"

    def __call__(self, applicant: Any) -> dict[str, Any]:
        """The columns of `oddsmith.score`, for a mapping, a pandas row or a frame of one row."""
        if isinstance(applicant, Mapping | pd.Series):
            applicant = _as_dict(applicant)
        elif (shape := getattr(applicant, "shape", ()))[:1] != (1,):
            given = f"{shape[0]:,} rows" if shape else f"a {type(applicant).__name__}"
            raise OddsmithError(
                f"A scorer takes one applicant, as a mapping or a frame of one row, not {given}. "
                "Score many with oddsmith.score."
            )
        try:
            scores, untrained = self._by_statements(applicant)
        except NotPlain:
            scores = None
        if scores is None:
            scores, untrained = self._as_batch(applicant)
        warn_of_untrained(untrained)
        return scores

    def _by_statements(self, applicant: Any) -> tuple[dict[str, Any], Untrained]:
        if not (prepared := self._prepared):
            raise NotPlain
        if isinstance(applicant, dict):
            rows = [prepared.inputs.of_mapping(applicant)]
        elif isinstance(applicant, pd.DataFrame):
            rows = prepared.inputs.of_frame(prepared.inputs.flat(applicant)[0])
        else:
            raise NotPlain
        (scores,), untrained = prepared.score(rows)
        return dict(zip(prepared.columns, scores, strict=True)), untrained

    def _as_batch(self, applicant: Any) -> tuple[dict[str, Any], Untrained]:
        try:
            if isinstance(applicant, dict):
                applicant = pd.DataFrame([applicant or {"nothing": None}])  # else it has no row
            with self._lock, connect(self._db, read_only=True) as engine:
                model = staged(engine, self._model)
                source = open_for_model(engine, applicant, model)
                scoring = Scoring(engine, model, source)
                (scores,) = engine.query(scoring.sql("scores", **self._options))
                return scores, scoring.untrained()
        except OddsmithError as error:
            message = str(error).replace(f"{LABEL}, row 1", LABEL).replace(LABEL, "The applicant")
            raise OddsmithError(message) from None
        except (UnicodeError, OverflowError) as error:
            raise OddsmithError(f"The applicant has a value that cannot be read: {error}") from None


def _as_dict(applicant: Any) -> dict[Any, Any]:
    values = (
        dict(zip(applicant.index, applicant.array, strict=True))
        if isinstance(applicant, pd.Series)
        else dict(applicant)
    )
    if len(values) < len(applicant):
        raise OddsmithError("The applicant has two values of the same name. Rename one.")
    return values
