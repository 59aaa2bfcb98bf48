"""Which rows are bad, which are good, and which have no outcome yet."""

from dataclasses import dataclass
from typing import Any

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import Engine
from oddsmith.io import Source

Label = float | str


@dataclass(frozen=True)
class Outcome:
    column: str
    event: Label
    non_event: Label
    unknown_rows: int
    has_gaps: bool  # whether any row lacks an outcome or a weight

    @property
    def arguments(self) -> dict[str, Any]:
        """The keywords by which the metric macros take an outcome."""
        return {"target": self.column, "event": self.event, "non_event": self.non_event}

    def sql(self, engine: Engine) -> str:
        return str(engine.macros.outcome(self.column, self.event, self.non_event))


def label_text(label: Any) -> str:
    """One spelling for 1, 1.0 and true, and for `Bad` and ` bad`. Empty if unknown."""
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
    """Check the target's labels. With both labels given, either may be absent from the rows."""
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
    if non_event is None:
        bad, good = _both_labels(rows, event, holds)
    else:
        bad, good = label_text(event), label_text(non_event)
        if rows.keys() - {bad, good}:
            raise OddsmithError(
                f"{holds} The model knows {bad} (bad) and {good} (good). Recode it."
            )

    def typed(text: str) -> Label:
        if source.columns[column] in ("text", "date") or text.strip("-+.0123456789e"):
            return str(spelling.get(text, text)).strip()
        return float(text)

    gaps = unknown > 0 or any(group["weightless"] for group in groups)
    return Outcome(column, typed(bad), typed(good), unknown, gaps)


def _both_labels(rows: dict[str, int], event: Any, holds: str) -> tuple[str, str]:
    if len(rows) != 2:
        advice = "Recode it, with NULL for unknown." if len(rows) > 2 else "Check the data."
        raise OddsmithError(f"{holds} A fit needs exactly two values, bad and good. {advice}")
    if event is None and rows.keys() != {"0", "1"}:
        rarer = min(sorted(rows), key=rows.__getitem__)
        shown = f'"{rarer}"' if " " in rarer else rarer
        raise OddsmithError(f"{holds} Say which one means bad: --event {shown}, or `event:`.")
    bad = label_text(1 if event is None else event)
    if isinstance(event, bool) and bad not in rows:  # YAML reads yes and no as booleans
        bad = "yes" if event else "no"
    if bad not in rows:
        raise OddsmithError(f'{holds} The event "{event}" is not among them. Name one of the two.')
    return bad, next(text for text in rows if text != bad)


def _and(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
