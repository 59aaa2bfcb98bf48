"""Stepwise selection by a penalised deviance. It takes the path of R's `step`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from oddsmith.numerics.submodels import Names, Submodel, Submodels

# A step must gain more than this. Of two that are as good, the one listed first is taken.
TIE = 1e-7
# Covers what a floor inherits from the tolerance of the fit that it starts from.
FLOOR_MARGIN = 0.01


@dataclass(frozen=True)
class Scope:
    """The moves that a search may make."""

    names: Sequence[str]
    parents: Mapping[str, Collection[str]]  # the main effects of each interaction
    kept: Collection[str] = ()
    drops: bool = True
    adds: bool = False

    def droppable(self, model: Names) -> list[str]:
        needed = {parent for name in model for parent in self.parents.get(name, ())}
        allowed = model - needed - {*self.kept} if self.drops else frozenset()
        return [name for name in self.names if name in allowed]

    def addable(self, model: Names) -> list[str]:
        absent = [name for name in self.names if self.adds and name not in model]
        return [name for name in absent if model.issuperset(self.parents.get(name, ()))]


def stepwise(models: Submodels, start: Names, scope: Scope, penalty: float) -> Iterator[Submodel]:
    """Every model on the path. `penalty` is the price of a parameter, in deviance."""
    model: Submodel | None = models.fit(start)
    while model is not None:
        yield model
        model = _next(models, model, scope, penalty)


def _next(models: Submodels, model: Submodel, scope: Scope, penalty: float) -> Submodel | None:
    changes = scope.droppable(model.names) + scope.addable(model.names)
    if not changes:
        return None
    trials = models.trials(model, [model.names ^ {name} for name in changes])
    idle = [t for t in trials if t.parameters == model.parameters and t.names < model.names]
    if idle:
        return models.fit(idle[-1].names, idle[-1].start)

    floors = {
        place: trial.floor + penalty * trial.parameters - FLOOR_MARGIN
        for place, trial in enumerate(trials)
        if trial.parameters != model.parameters
    }
    best, best_place, lowest = None, -1, model.deviance + penalty * model.parameters
    for place in sorted(floors, key=floors.__getitem__):
        if floors[place] > lowest:
            break
        fitted = models.fit(trials[place].names, trials[place].start)
        value = fitted.deviance + penalty * fitted.parameters
        if value < lowest + (TIE if place < best_place else -TIE):
            best, best_place, lowest = fitted, place, value
    return best
