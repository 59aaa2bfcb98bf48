"""The sections of a segmented model: the segments side by side, and then each one's card."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from oddsmith.model.model import Model
from oddsmith.model.segments import definitions
from oddsmith.reporting.content import Block, Part, Table, Text
from oddsmith.reporting.evidence import Evidence
from oddsmith.reporting.sections.card import card
from oddsmith.reporting.stored_rows import kept

_SEGMENT = ("segment", "Segment", "text")
_CARDS = [
    _SEGMENT,
    ("definition", "Holds the rows where", "text"),
    ("rows", "Rows", "count"),
    ("bad_rate", "Bad rate", "rate"),
    ("features", "Features", "count"),
    ("points", "Base points", "whole"),
]
_ODDS = [
    _SEGMENT,
    ("rows", "Rows", "count"),
    ("predicted_rate", "Predicted", "rate"),
    ("bad_rate", "Observed", "rate"),
    ("points_gap", "Gap in points", "signed"),
    ("pdo", "Points to double the odds", "amount"),
    ("odds_chi_square", "Chi-square", "short"),
    ("odds_p_value", "p", "p"),
]
_AGAINST_ONE = [
    _SEGMENT,
    ("auc", "AUC", "fixed"),
    ("single_auc", "AUC of a single card", "fixed"),
    ("auc_difference", "Difference", "fixed"),
    ("auc_p_value", "p", "p"),
    ("mean_prediction", "Predicted", "rate"),
    ("mean_target", "Observed", "rate"),
    ("r_squared", "R squared", "fixed"),
    ("single_r_squared", "R squared of a single card", "fixed"),
]


def sections(evidence: Evidence) -> Iterator[Part]:
    yield Part("Segments", _side_by_side(evidence.model), id="model", sheet="Segments")
    for place, (name, own) in enumerate(evidence.model.segments.items(), 1):
        blocks = _on_own_sheets(card(replace(evidence, model=own)), name)
        yield Part(f"The card for {name}", blocks, id=f"card-{place}", sheet=f"Card, {name}")


def _on_own_sheets(blocks: Iterable[Block], segment: str) -> Iterator[Block]:
    """A sheet that the cards shared would not say whose each table is."""
    for block in blocks:
        if isinstance(block, Part) and block.sheet:
            block = replace(block, sheet=f"{block.sheet}, {segment}")
        yield block


def _side_by_side(model: Model) -> Iterator[Block]:
    is_by_rule = model.spec.segments and model.spec.segments.rules
    yield Text(
        "Each applicant is scored by the card of one segment"
        + (", the first whose rule they meet. " if is_by_rule else ". ")
        + "All the cards are on one scale, and an applicant who is in no segment gets no score."
    )
    defined = definitions(model.tables)
    cards = [
        own.rows("")[0] | {"segment": name, "definition": defined[name], "features": len(kept(own))}
        for name, own in model.segments.items()
    ]
    yield Table(cards, _CARDS)
    rows = [row | {"segment": row["segment"] or "All rows"} for row in model.rows("segments")]
    rows.sort(key=lambda row: [*defined, "All rows"].index(row["segment"]))
    if not rows:
        return
    sample = "held-out" if rows[0]["sample"] == "held-out" else "training"
    caption = (
        f"On the {sample} rows. The gap is how far scores would have to move for the predicted bad "
        "rate to be the observed one. A segment is tested against all the others, and the last "
        "row tests them all: a small p says that the same score carries different odds."
    )
    if not model.is_fraction:
        yield Part("Does a score mean the same odds in each?", [Table(rows, _ODDS)], caption)
    caption = f"On the {sample} rows. The single card was fitted on the same training rows."
    is_compared = rows[-1].get("single_auc") or rows[-1].get("single_r_squared")
    title = "Against a single card" if is_compared else "How well each card ranks"
    yield Part(title, [Table(rows, _AGAINST_ONE)], caption if is_compared else "")
