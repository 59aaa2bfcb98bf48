"""Which rows are bad, which are good, and which have no outcome yet."""

import json
from dataclasses import dataclass
from typing import Any

from oddsmith.common.errors import OddsmithError, warn
from oddsmith.engines import Engine
from oddsmith.io import Source
from oddsmith.spec import Spec

Label = float | str

_LIST_THEM = (
    "In the spec, list the bad labels under `event` and the good ones under `non_event`. "
    "All others are then unknown."
)


@dataclass(frozen=True)
class Outcome:
    column: str
    # With lists, every other label is unknown.
    event: Label | list[Label]
    non_event: Label | list[Label]
    unknown_rows: int
    has_gaps: bool  # whether any row lacks an outcome or a weight
    absent: tuple[str, ...] = ()  # listed labels that no row has
    known_rows: int = 0  # the rows with any label
    mean: float | None = None  # only of a fraction, which is that much of a bad

    @property
    def is_fraction(self) -> bool:
        return self.mean is not None

    @property
    def keywords(self) -> dict[str, Any]:
        """For the macros that take either kind of target, and learn which from the model."""
        return {"target": self.column} if self.is_fraction else self.arguments

    @property
    def arguments(self) -> dict[str, Any]:
        """The keywords by which the macros for good and bad take an outcome."""
        if self.is_fraction:
            raise OddsmithError(
                f'This needs loans that are good or bad, and the target "{self.column}" is a '
                "fraction. Use a model of good and bad."
            )
        return {"target": self.column, "event": self.event, "non_event": self.non_event}

    def sql(self, engine: Engine) -> str:
        if self.is_fraction:
            return str(engine.macros.fraction(self.column))
        return str(engine.macros.outcome(self.column, self.event, self.non_event))

    def known_sql(self, engine: Engine) -> str:
        """The same for rows whose labels were all counted and are known, with less to plan."""
        if self.is_fraction or not all(
            isinstance(own, float) for own in (self.event, self.non_event)
        ):
            return self.sql(engine)
        return str(engine.macros.has_label(self.column, self.event))

    def classes(self, engine: Engine) -> str:
        """SQL for 1 or 0: bad or good or, for a fraction, whether it is above its mean."""
        if self.is_fraction:
            return str(engine.macros.fraction_class(self.column, self.mean))
        return self.sql(engine)


def label_text(label: Any) -> str:
    """One spelling for 1, 1.0 and true, and for `Bad` and ` bad`. Empty if unknown."""
    if isinstance(label, list):
        return json.dumps(label, ensure_ascii=False, default=str)
    text = "" if label is None else str(label).strip().lower()
    try:
        number = float({"true": "1", "false": "0"}.get(text, text))
    except ValueError:
        return text
    return "" if number != number else repr(number + 0.0).removesuffix(".0")


def find_outcome(
    engine: Engine,
    source: Source,
    target: str,
    event: Any = None,
    non_event: Any = None,
    weight: str | None = None,
) -> Outcome:
    """Check the target's labels. With both labels given, either may be absent from the rows.

    With a list for either, the labels that are not listed are unknown.
    """
    column = source.column(target, "the target")
    groups = engine.query(engine.macros.label_counts(source.relation, column, weight))
    rows: dict[str, int] = {}
    spelling: dict[str, Any] = {}
    for group in groups:
        text = label_text(group["label"])
        rows[text] = rows.get(text, 0) + group["row_count"]
        spelling.setdefault(text, group["label"])
    unknown = rows.pop("", 0)

    listed = [f"{text} ({count:,} row{'s' * (count != 1)})" for text, count in sorted(rows.items())]
    listed = [*listed[:8], "more"] if len(listed) > 9 else listed
    holds = f'Target "{column}" holds {_and(listed) or "no values"}.'
    is_weightless = any(group["weightless"] for group in groups)

    def typed(text: str) -> Label:
        if source.columns[column] in ("text", "date") or text.strip("-+.0123456789e"):
            return str(spelling.get(text, text)).strip()
        return float(text)

    if all(isinstance(side, str) and side[:1] + side[-1:] == "[]" for side in (event, non_event)):
        event, non_event = json.loads(event), json.loads(non_event)  # as a model stores lists
    if isinstance(event, list) or isinstance(non_event, list):
        bads, goods = _listed_labels(rows, event, non_event, holds)
        unknown += sum(count for text, count in rows.items() if text not in (*bads, *goods))
        absent = tuple(text for text in (*bads, *goods) if text not in rows)
        labels = [*map(typed, bads)], [*map(typed, goods)]
        return Outcome(column, *labels, unknown, True, absent, sum(rows.values()))
    if non_event is None:
        bad, good = _both_labels(rows, event, holds)
    else:
        bad, good = label_text(event), label_text(non_event)
        if rows.keys() - {bad, good}:
            raise OddsmithError(
                f"{holds} The model knows {bad} (bad) and {good} (good). Recode it."
            )
    has_gaps = unknown > 0 or is_weightless
    return Outcome(column, typed(bad), typed(good), unknown, has_gaps, (), sum(rows.values()))


def find_fraction(
    engine: Engine, source: Source, target: str, weight: str | None = None
) -> Outcome:
    """Check that the target lies from 0 to 1 wherever it is known."""
    column = source.column(target, "the target")
    if source.columns[column] in ("text", "date", "other"):
        labels = engine.query(engine.macros.label_counts(source.relation, column))
        if any(row["label"] is not None for row in labels):  # an empty column has any type
            raise OddsmithError(
                f'Target "{column}" is a fraction, but does not hold numbers. Convert it first.'
            )
    found = engine.query(engine.macros.fraction_summary(source.relation, column, weight))[0]
    if outside := found["outside"]:
        raise OddsmithError(
            f'Target "{column}" runs from {found["lowest"]:.10g} to {found["highest"]:.10g}, but a '
            f"fraction lies from 0 to 1 ({outside:,} row{' is' if outside == 1 else 's are'} "
            f"outside). {engine.macros.how_to_cap(column)}"
        )
    unknown = found["unknown_rows"]
    has_gaps = bool(unknown or found["weightless"])
    known, mean = found["known_rows"], found["mean_share"] or 0
    return Outcome(column, 1, 0, unknown, has_gaps, known_rows=known, mean=mean)


def outcome_to_fit(engine: Engine, source: Source, spec: Spec, weight: str | None) -> Outcome:
    """A spec that names the good labels too makes every other label unknown."""
    if spec.target_type == "fraction":
        return find_fraction(engine, source, spec.target, weight)
    goods = None if spec.non_event is None else as_list(spec.non_event)
    outcome = find_outcome(engine, source, spec.target, spec.event, goods, weight)
    if outcome.absent:
        label = outcome.absent[0]
        warn(f'No row has the outcome "{label}", which the spec lists. Check its spelling.')
    return outcome


def as_list(labels: Any) -> list[Any]:
    return labels if isinstance(labels, list) else [labels]


def _spelled(label: Any, rows: dict[str, int]) -> str:
    text = label_text(1 if label is None else label)
    if isinstance(label, bool) and text not in rows:  # YAML reads yes and no as booleans
        return "yes" if label else "no"
    return text


def _listed_labels(
    rows: dict[str, int], event: Any, non_event: Any, holds: str
) -> tuple[list[str], list[str]]:
    if event is None or non_event is None:
        raise OddsmithError(f"{holds} {_LIST_THEM}")
    bads, goods = ([_spelled(one, rows) for one in as_list(side)] for side in (event, non_event))
    if both := sorted({*bads} & {*goods}):
        raise OddsmithError(f'The label "{both[0]}" is listed as bad and as good. Keep one.')
    return bads, goods


def _both_labels(rows: dict[str, int], event: Any, holds: str) -> tuple[str, str]:
    if len(rows) != 2:
        advice = _LIST_THEM if len(rows) > 2 else "Check the data."
        if len(rows) > 2 and any(text.startswith("0.") for text in rows):
            advice = (
                "A share from 0 to 1 has no such classes. Fit it with `oddsmith fit --target-type "
                "fraction`, or measure predictions of it with `--table fraction_performance`."
            )
        raise OddsmithError(f"{holds} A fit needs exactly two values, bad and good. {advice}")
    if event is None and rows.keys() != {"0", "1"}:
        rarer = min(sorted(rows), key=rows.__getitem__)
        shown = f'"{rarer}"' if " " in rarer else rarer
        raise OddsmithError(f"{holds} Say which one means bad: --event {shown}, or `event:`.")
    bad = _spelled(event, rows)
    if bad not in rows:
        raise OddsmithError(f'{holds} The event "{event}" is not among them. Name one of the two.')
    return bad, next(text for text in rows if text != bad)


def _and(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
