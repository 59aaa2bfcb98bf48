"""Everything that a report can show. Each aggregate is computed when it is first asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from oddsmith.analysis.rows import own_names
from oddsmith.common.errors import OddsmithError
from oddsmith.io import Read
from oddsmith.model.cutoffs import as_score, check_cutoff
from oddsmith.model.opening import ModelOrName, connect_for, listed, model_in
from oddsmith.reporting.book import Book
from oddsmith.reporting.description import Description
from oddsmith.reporting.oversight import Oversight
from oddsmith.reporting.performance import Performance
from oddsmith.reporting.stored import Stored
from oddsmith.scoring.batch import prepare_scoring


@dataclass(frozen=True)
class Request:
    """The arguments of `report` that `chart` takes too."""

    data: Any
    challengers: ModelOrName | Sequence[ModelOrName]
    period: str | None
    every: str
    groups: str | Sequence[str]
    cutoff: float | None
    fn_cost: float
    fp_cost: float
    read: Read
    name: ModelOrName
    version: int | None
    db: Any


@dataclass(frozen=True)
class Evidence:
    """Without data, there are only the stored models."""

    stored: Stored
    challengers: list[Stored]
    book: Book | None = None
    description: Description | None = None
    performance: Performance | None = None
    oversight: Oversight | None = None


@contextmanager
def open_evidence(request: Request, columns: Sequence[str] = ()) -> Iterator[Evidence]:
    """`columns` are described in place of those that were tried as features."""
    _check(request)
    names = listed(request.challengers)
    with connect_for([request.name, *names], request.db, request.data) as engine:
        engine.macros.mean_cost(request.fn_cost, request.fp_cost)  # refuses bad costs at once
        model = model_in(engine, request.name, request.version, whole=True)
        models = [model_in(engine, name, whole=True) for name in names]
        stored, *others = (Stored(engine.macros, each) for each in (model, *models))
        if others:  # refuses models of another outcome
            engine.macros.compared_models([m.for_macros for m in (model, *models)], None, 1, 1)
        if request.data is None:
            yield Evidence(stored, others)
            return

        scoring = prepare_scoring(engine, request.data, model, request.read, models)
        source = scoring.source
        protected = filter(None, map(source.find, stored.spec.get("protected", ())))
        groups = dict.fromkeys([*protected, *own_names(source, request.groups, "the group")])
        book = Book(scoring, stored, list(groups))
        cutoff = request.cutoff and as_score(model, request.cutoff)
        performance = Performance(book, cutoff, request.fn_cost, request.fp_cost)
        oversight = Oversight(performance, others, request.period, request.every)
        description = Description(book, own_names(source, columns, "to draw"))
        yield Evidence(stored, others, book, description, performance, oversight)


def _check(request: Request) -> None:
    cutoff = request.cutoff
    check_cutoff(cutoff)
    needs_data = {
        "A period": request.period,
        "A group": request.groups,
        "A cutoff": cutoff is not None,
    }
    for subject, is_given in needs_data.items():
        if is_given and request.data is None:
            raise OddsmithError(f"{subject} needs rows to measure. Give the data as well.")
