"""`score` for a small pandas frame on an open DuckDB connection, with the result of a batch."""

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from oddsmith.engines import TableName, connect
from oddsmith.engines.duckdb.statements import model_stamp
from oddsmith.io.request import by_name
from oddsmith.scoring.applicant import NotPlain
from oddsmith.scoring.batch import Untrained
from oddsmith.scoring.compiled import compiled_model, remember

if TYPE_CHECKING:
    from oddsmith.scoring.applicant.prepared import Prepared

FEW_ROWS = 100
_MODELS = 64

_TYPES = {"probability": pa.float64(), "model_version": pa.int32()}
_NUMERIC = (None, "number", "integer", "float")
# The kinds as which a model may read a kept column of each type without its being converted.
_UNCONVERTED = dict.fromkeys((pa.string(), pa.large_string()), (None, "text")) | {
    pa.bool_(): (None, "boolean"),
    **dict.fromkeys((pa.int8(), pa.int16(), pa.int32(), pa.int64(), pa.float64()), _NUMERIC),
}

# By model and options: the statements, if it can have any, and the name of its id.
_ready: dict[tuple[Any, ...], tuple["Prepared | None", str | None]] = {}
_asked: dict[tuple[Any, ...], None] = {}


def score_few_rows(
    data: Any, name: str, db: Any, keep: Sequence[str], options: Mapping[str, Any]
) -> tuple[Any, Untrained]:
    """The frame of scores. Raises NotPlain where it is batch scoring's job."""
    pandas = sys.modules.get("pandas")
    if not (pandas and isinstance(data, pandas.DataFrame) and 0 < len(data) <= FEW_ROWS):
        raise NotPlain
    prepared, identifier = _prepared(name, db, options, is_urgent=len(data) == 1)
    if prepared is None:
        raise NotPlain
    frame, places = prepared.inputs.flat(data)
    wanted = [identifier, *keep] if identifier and identifier.casefold() in places else keep
    columns = dict(_kept(frame, places.get(column.casefold()), prepared) for column in wanted)

    scores, untrained = prepared.score(prepared.inputs.of_frame(frame))
    for column, values in zip(prepared.columns, zip(*scores, strict=True), strict=True):
        kind = pa.string() if column.startswith("reason_") else _TYPES.get(column, pa.int64())
        columns[column] = pa.array(values, kind)
    return pa.table(columns).to_pandas(use_threads=False), untrained


def _prepared(
    name: str, db: Any, options: Mapping[str, Any], is_urgent: bool
) -> tuple["Prepared | None", str | None]:
    """Preparing costs as much as ten small batches, so it waits for a sign of more to come."""
    if (stamp := model_stamp(db, name)) is None:
        raise NotPlain
    key = (name, stamp, repr(options))
    if known := _ready.get(key):
        return known
    if not is_urgent and key not in _asked:
        remember(_asked, key, None, _MODELS)
        raise NotPlain

    from oddsmith.scoring.applicant.prepared import Prepared

    with connect(db, read_only=True) as engine:
        model = compiled_model(engine, name).model
        if model["relation"] != TableName.parse(name) or model_stamp(db, name) != stamp:
            raise NotPlain  # the stamp is not that of the model that was read
        known = Prepared.on_sqlite(engine, model, options), model["fit"]["id"]
    remember(_ready, key, known, _MODELS)
    return known


def _kept(frame: Any, place: int | None, prepared: "Prepared") -> tuple[str, Any]:
    """A column that would come back from the database as it went in."""
    if place is None:
        raise NotPlain
    name, inputs = str(frame.columns[place]), prepared.inputs
    try:
        values = pa.array(frame[frame.columns[place]].array, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):
        raise NotPlain from None
    kind = by_name(inputs.kinds, name) or by_name(inputs.read.get("types", {}), name)
    is_taken = (
        name.casefold().startswith(("reason_", "points_")) or name.lower() in prepared.columns
    )
    if is_taken or kind not in _UNCONVERTED.get(values.type, ()):
        raise NotPlain
    return name, values
