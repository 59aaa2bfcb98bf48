"""Looks at a batch's inputs before it is scored: for unseen values, and for a broken column."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from oddsmith.common.errors import OddsmithError, counted, warn
from oddsmith.engines import Engine
from oddsmith.model.segments import in_segment
from oddsmith.scoring.screen import doubts

Watched = Sequence[Mapping[str, Any]]  # from the macro watched_inputs

# By the flag that has an input counted, in the order of the macro untrained_counts.
_UNTRAINED = {
    "counts_unseen": '{rows_have} a value of "{name}" that the model has not seen. '
    "No training row stands behind the points for it.",
    "counts_missing": '{rows_have} no usable value of "{name}", which every training row '
    "had. No training row stands behind the points for it.",
}
_SCREENED_ROWS = 1_000
# The macro broken_inputs never finds fault with fewer rows.
_LEAST_ROWS = 20


def refuse_broken(
    engine: Engine, relation: str, card: Any, watched: Callable[[], Watched], allow: bool
) -> None:
    """Refuse an input that has plainly broken or, if that is allowed, warn of it."""
    if card.get("segments"):
        broken = list(_broken_by_segment(engine, relation, card))
    else:
        rows = untrained_counts(engine, relation, [])[0]
        broken = _broken_inputs(engine, relation, card, watched, rows)
    if broken and not allow:
        raise OddsmithError(
            " ".join(broken) + " Nothing was written. Correct the data or, if it is right, "
            "add --allow-broken (allow_broken=True in Python)."
        )
    for message in broken:
        warn(message)


def rows_by_segment(engine: Engine, relation: str, model: Any) -> dict[int | None, int]:
    """By each segment's number, and under None the rows of no segment."""
    counts = engine.query(engine.macros.segment_counts(relation, model))
    return {row["place"]: row["row_count"] for row in counts}


def _broken_by_segment(engine: Engine, relation: str, model: Any) -> Iterator[str]:
    """An input that is usual for one segment, such as an empty one, may be broken for another."""
    macros, counts = engine.macros, rows_by_segment(engine, relation, model)
    for card in macros.watched_cards(model):
        rows = counts.get(card["number"], 0) if "number" in card else sum(counts.values())
        own = macros.segment_rows(relation, model, card)
        watched = partial(macros.watched_inputs, card)
        for message in _broken_inputs(engine, own, card, watched, rows):
            yield in_segment(card.get("segment"), message)


def untrained_counts(engine: Engine, relation: str, watched: Watched) -> list[int]:
    return list(engine.query(engine.macros.untrained_counts(relation, watched))[0].values())


def warn_of_untrained(watched: Watched, counts: Sequence[int]) -> None:
    """`counts` is the row of the macro untrained_counts."""
    if not any(counts[1:]):
        return
    flags = [(each, flag) for each in watched for flag in _UNTRAINED if each[flag]]
    for (each, flag), rows in zip(flags, counts[1:], strict=True):
        if rows:
            rows_have = counted(rows, "row has", "rows have")
            message = _UNTRAINED[flag].format(name=each["name"], rows_have=rows_have)
            warn(in_segment(each.get("segment"), message))


def _broken_inputs(
    engine: Engine, relation: str, card: Any, find_watched: Callable[[], Watched], rows: int
) -> list[str]:
    """Every row is judged, but only on the inputs that a cheap screen has found suspect."""
    if rows < _LEAST_ROWS or not (watched := find_watched()):
        return []
    screened = engine.query(engine.macros.screened_inputs(relation, watched, _SCREENED_ROWS, rows))
    columns = zip(*(row.values() for row in screened), strict=True)
    found = {
        each["name"]: kinds
        for each, column in zip(watched, columns, strict=True)
        if (kinds := doubts(engine.macros, each, column))
    }
    if not found:
        return []
    # Only the other inputs can tell whether an empty one belongs to an honest slice.
    only = None if any("empty" in kinds for kinds in found.values()) else list(found)
    faults = engine.query(engine.macros.broken_inputs(relation, card, only))
    return [
        f'The input "{fault["input"]}" {fault["problem"]} '
        f"({fault['rows_affected']:,} of {rows:,} rows)."
        for fault in sorted(faults, key=lambda fault: fault["input"])
    ]
