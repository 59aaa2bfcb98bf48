"""Everything that a report can show. Each aggregate is computed when it is first asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from oddsmith.analysis.book import Scale, read_scale
from oddsmith.analysis.rating import migration
from oddsmith.analysis.rows import own_names
from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import Row
from oddsmith.io import Read
from oddsmith.model.cutoffs import as_score, check_cutoff
from oddsmith.model.model import Model
from oddsmith.model.opening import ModelOrName, connect_for, listed, model_in
from oddsmith.reporting.book import LABELS, Book, Sample
from oddsmith.reporting.description import Description
from oddsmith.reporting.oversight import Oversight
from oddsmith.reporting.performance import Performance
from oddsmith.reporting.privacy import veiled
from oddsmith.reporting.rating import GradeTests
from oddsmith.reporting.stored_rows import metrics_by_split
from oddsmith.scoring.batch import prepare_scoring
from oddsmith.sql.rendering import Macros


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
    grades: Scale
    segment: str | None
    earlier: Any
    id: str | None
    defaulted: str | None
    read: Read
    name: ModelOrName
    version: int | None
    db: Any

    @property
    def asks_for_rating(self) -> bool:
        return any(given is not None for given in (self.grades, self.segment, self.earlier))


@dataclass(frozen=True)
class Evidence:
    """Without data, there are only the stored models, whose rare levels are veiled."""

    macros: Macros
    model: Model
    challengers: list[Model]
    scale: dict[str, float]  # the master scale
    is_scale_given: bool
    book: Book | None = None
    description: Description | None = None
    performance: Performance | None = None
    oversight: Oversight | None = None
    grade_tests: GradeTests | None = None

    @property
    def sample(self) -> Sample | None:
        """The rows that best show performance, if any have both bads and goods."""
        return self.performance.sample if self.performance else None

    @property
    def headline(self) -> tuple[str, Row]:
        """The label and figures of that sample or, without it, of the fit's last. Else empty."""
        if self.sample:
            return self.sample.label, self.sample.performance
        stored = metrics_by_split(self.model)
        last = stored.get("out_of_time") or stored.get("test") or stored.get("train")
        return (LABELS[last["sample"]], last) if last else ("", {})

    @property
    def limits(self) -> dict[str, float]:
        return dict(self.macros.monitoring_limits())


@contextmanager
def open_evidence(request: Request, columns: Sequence[str] = ()) -> Iterator[Evidence]:
    """`columns` are described in place of those that were tried as features."""
    _check(request)
    names = listed(request.challengers)
    with connect_for([request.name, *names], request.db, request.data) as engine:
        engine.macros.mean_cost(request.fn_cost, request.fp_cost)  # refuses bad costs at once
        model = model_in(engine, request.name, request.version, whole=True)
        for purpose in _for_good_and_bad(request):
            engine.macros.needs_loan_risk(model.for_macros, purpose)
        models = [model_in(engine, name, whole=True) for name in names]
        shown, *others = (veiled(engine.macros, each) for each in (model, *models))
        given_scale = read_scale(request.grades)
        scale = engine.macros.master_scale(given_scale)
        stored = Evidence(engine.macros, shown, others, scale, request.grades is not None)
        if others:  # refuses models of another outcome
            engine.macros.compared_models([m.for_macros for m in (model, *models)], None, 1, 1)
        if request.data is None:
            yield stored
            return

        scoring = prepare_scoring(engine, request.data, model, request.read, models)
        source = scoring.source
        protected = filter(None, map(source.find, model.stated_spec.get("protected", ())))
        groups = dict.fromkeys([*protected, *own_names(source, request.groups, "the group")])
        book = Book(scoring, shown, list(groups) if model.is_binary else [])
        cutoff = request.cutoff and as_score(model, request.cutoff)
        performance = Performance(book, cutoff, request.fn_cost, request.fp_cost, scale)
        description = Description(book, own_names(source, columns, "to draw"))
        oversight = Oversight(
            performance, others, request.period, request.every, description.of_few_borrowers
        )
        if request.asks_for_rating:
            moves = None
            if request.earlier is not None:
                following = request.read, request.id, request.defaulted
                moves, _ = migration(scoring, request.earlier, given_scale, *following)
            tests = GradeTests(performance, given_scale, request.segment, moves)
            stored = replace(stored, grade_tests=tests)
        yield replace(
            stored, book=book, description=description, performance=performance, oversight=oversight
        )


def _for_good_and_bad(request: Request) -> list[str]:
    """What was asked for that a fraction or a hazard does not have."""
    asked = {
        "a report with challengers": listed(request.challengers),
        "approval rates by group": request.groups,
        "a cutoff": request.cutoff is not None or (request.fn_cost, request.fp_cost) != (1, 1),
        "risk grades": request.asks_for_rating,
    }
    return [purpose for purpose, is_asked in asked.items() if is_asked]


def _check(request: Request) -> None:
    cutoff = request.cutoff
    check_cutoff(cutoff)
    needs_data = {
        "A period": request.period,
        "A group": request.groups,
        "A cutoff": cutoff is not None,
        "A segment": request.segment,
        "A migration": request.earlier is not None,
    }
    if request.earlier is None and (request.id or request.defaulted):
        raise OddsmithError("--id and --defaulted are for a migration, which needs --earlier.")
    for subject, is_given in needs_data.items():
        if is_given and request.data is None:
            raise OddsmithError(f"{subject} needs rows to measure. Give the data as well.")
