"""A book of applications under a stored model, as the lending macros take it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from oddsmith.analysis.rows import read_yaml, result_table
from oddsmith.common import progress
from oddsmith.common.types import Data, Database
from oddsmith.io import Read, Source, open_for_model
from oddsmith.io.output import Destination
from oddsmith.model.opening import ModelOrName, connect_for, model_in
from oddsmith.scoring.batch import Scoring

if TYPE_CHECKING:
    from pandas import DataFrame

Scale = Union[Mapping[str, float | Mapping[str, float]], "DataFrame", str, Path, None]

# The columns that `scored_book` adds.
SCORED = {"score": "oddsmith_score", "probability": "oddsmith_probability"}


@contextmanager
def open_together(
    data: Data,
    models: Sequence[tuple[ModelOrName, int | None]],
    db: Database,
    read: Read,
    shares: Sequence[str] = (),
) -> Iterator[list[Scoring]]:
    """The same rows under each of several models, which are given with their versions."""
    with connect_for([name for name, _ in models], db, data) as engine:
        first, *others = (model_in(engine, name, version) for name, version in models)
        with progress.step("Reading"):
            source = open_for_model(engine, data, first, read, others, shares=shares)
        yield [Scoring(engine, model, source) for model in (first, *others)]


def named_columns(*given: Any) -> list[str]:
    return [value for value in given if isinstance(value, str)]


def numbers_or_columns(source: Source, given: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments that are each a number or a column, the latter in the data's own spelling."""
    return {
        role: source.column(value, f"the {role.replace('_', ' ')}")
        if isinstance(value, str)
        else value
        for role, value in given.items()
    }


def outcome_arguments(scoring: Scoring) -> dict[str, Any]:
    """`monitored_arguments`, for the macros that need goods and bads."""
    purpose = "cutoffs, approvals or tests of bad rates"
    scoring.engine.macros.needs_loan_risk(scoring.model.for_macros, purpose)
    return monitored_arguments(scoring)


def monitored_arguments(scoring: Scoring) -> dict[str, Any]:
    """The weight and, if these rows have the target, the keywords that name it."""
    if scoring.source.find(scoring.model.fit["target"]) is None:
        return {"weight": scoring.weight}
    return {"weight": scoring.weight, **scoring.outcome().keywords}


def sampling_of(scoring: Scoring) -> list[float] | None:
    """The macros' keyword `sampling`, by which sampling weights add no evidence to a test."""
    found: list[float] | None = scoring.engine.macros.sampling_of(scoring.model.fit, scoring.weight)
    return found


def scored_book(scoring: Scoring, columns: Iterable[Any], unseen: bool = False) -> str:
    """A relation of the `SCORED` columns, the target, the weight and those named in `columns`."""
    wanted = (scoring.source.find(scoring.model.fit["target"]), scoring.weight, *columns)
    macros, source = scoring.engine.macros, scoring.with_segment(wanted).source
    kept = {name: macros.identifier(name) for name in wanted if isinstance(name, str)}
    return str(macros.with_scores(source.relation, scoring.model.for_macros, kept, unseen=unseen))


def deliver_scored(
    scoring: Scoring,
    sql: str,
    out: Destination | None,
    inputs: list[Any],
    allow_broken: bool = True,
) -> Any:
    """Run a query that scores the rows, once their inputs have been checked."""
    with progress.step("Scoring"):
        scoring.check_inputs(allow_broken)
        return result_table(scoring.engine, sql, out, inputs)


def read_scale(scale: Scale) -> Any:
    """A master scale that is given as a mapping, a YAML file or the result of `master_scale`."""
    if {"grade", "up_to", "probability"} <= set(getattr(scale, "columns", ())):
        frame: Any = scale
        return frame.set_index("grade")[["up_to", "probability"]].to_dict("index")
    if not isinstance(scale, str | Path):
        return scale
    return read_yaml(scale, "the master scale", as_text=True) or {}
