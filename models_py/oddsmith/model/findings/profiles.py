"""The points that an applicant gets as one input varies and the others stay as they are."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from oddsmith.model.findings.subject import Bin, Condition, Feature, Subject, spelled


@dataclass(frozen=True)
class Stop:
    """Values that all get the same points: a stretch of numbers, a level, missing or unseen."""

    kind: str  # a key of a bin's condition: ranges, levels, missing or unseen
    value: Any  # the level, or the upper end of the stretch
    bin: Bin
    cell: Bin | None = None  # of a pair

    @property
    def points(self) -> int:
        return self.bin.points + (self.cell.points if self.cell else 0)

    def __str__(self) -> str:
        """As a message names it."""
        cell = f" with the pair's cell {self.cell.label}" if self.cell else ""
        return f"{self.bin.label}{cell}"


@dataclass(frozen=True)
class Profile:
    feature: Feature
    pair: Feature | None
    stops: list[Stop]

    @property
    def line(self) -> list[Stop]:
        """The ordinary stops from the lowest values to the highest; none if they have no order."""
        if stretches := [stop for stop in self.stops if stop.kind == "ranges"]:
            return stretches
        levels = {spelled(stop.value): stop for stop in self.ordinary if stop.kind == "levels"}
        return [levels[level] for level in self.feature.order if level in levels]

    @property
    def ordinary(self) -> list[Stop]:
        known = (stop for stop in self.stops if stop.kind in ("ranges", "levels"))
        return [stop for stop in known if self.feature.is_ordinary(stop.bin.condition)]

    def place(self, stop: Stop) -> tuple[str, str]:
        """The feature and the bin of the card's row at which a finding about a stop is marked."""
        return (self.pair or self.feature).name, (stop.cell or stop.bin).label


def profiles(subject: Subject, feature: Feature) -> Iterator[Profile]:
    """The feature alone, and then with each of its pairs, for each bin of the other input."""
    yield Profile(feature, None, list(_stops(feature, [], 0)))
    for pair, side in subject.pairs_of(feature):
        rows: dict[str, list[Bin]] = {}
        for cell in pair.bins:
            rows.setdefault(json.dumps(cell.when[1 - side], sort_keys=True), []).append(cell)
        for cells in rows.values():
            yield Profile(feature, pair, list(_stops(feature, cells, side)))


def _stops(feature: Feature, cells: list[Bin], side: int) -> Iterator[Stop]:
    # A pair may cut the input elsewhere than the feature does, so both have their say.
    conditions = [own.condition for own in feature.bins] + [cell.when[side] for cell in cells]
    tops = sorted({_top(ends) for own in conditions for ends in own.get("ranges", ())})
    levels = dict.fromkeys(level for own in conditions for level in own.get("levels", ()))
    values = [*(("ranges", top) for top in tops), *(("levels", level) for level in levels)]
    mains, paired = _Holders(feature.bins, 0), _Holders(cells, side)
    for kind, value in (*values, ("missing", None), ("unseen", None)):
        if main := mains.find(kind, value):
            yield Stop(kind, value, main, paired.find(kind, value))


def holder(feature: Feature, value: Any) -> Bin | None:
    return _Holders(feature.bins, 0).find("levels", value)


class _Holders:
    def __init__(self, bins: list[Bin], side: int) -> None:
        self._bins = [(own.when[side], own) for own in bins]
        self._levels = {level: own for when, own in self._bins for level in when.get("levels", ())}

    def find(self, kind: str, value: Any) -> Bin | None:
        if kind == "levels":
            in_range = None if isinstance(value, str) else self.find("ranges", value)
            return self._levels.get(value) or in_range or self.find("unseen", None)
        return next((own for when, own in self._bins if _holds(when, kind, value)), None)


def _holds(condition: Condition, kind: str, value: Any) -> bool:
    if kind != "ranges":
        return bool(condition.get(kind))
    ranges = condition.get("ranges", ())
    return any((ends[0] is None or ends[0] < value) and value <= _top(ends) for ends in ranges)


def _top(ends: list[float | None]) -> float:
    return math.inf if ends[1] is None else ends[1]
