"""What an analyst should know about a fit that nevertheless succeeded."""

from collections.abc import Iterator

from oddsmith.common.errors import counted
from oddsmith.fitting.facts import Facts, number_facts
from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature
from oddsmith.fitting.scorecard.together import together_facts


def scorecard_facts(coded: Coded, kept: list[Feature]) -> Facts:
    sample = coded.observed.sample
    linear = [(f.name, sample.values[f.term.factors[0]]) for f in kept if f.kind == "linear"]
    facts = number_facts(linear, sample.event, sample.weight) if linear else {}
    codes = {own.name: own.codes for own in coded.candidates if own.codes}
    return facts | together_facts(coded) | ({"codes": codes} if codes else {})


def scorecard_notes(coded: Coded, kept: list[Feature]) -> list[str]:
    notes = [f'"{feature.name}" {feature.note}.' for feature in kept if feature.note]
    for feature in kept:
        if feature.kind not in ("interaction", "pair"):
            notes += _unlisted_levels(feature)
        if feature.kind == "linear" and not feature.factors[0]["refuses_infinity"]:
            notes.append(
                f'"{feature.name}" is infinite in some rows. They were fitted as missing, and will '
                "be scored so. To tell them apart, bin it or hold it at a limit."
            )
    sample = coded.observed.sample
    if coded.totals.sum() < len(sample) / (4 if coded.fractions else 2):  # two for each fraction
        notes.append(
            f"The weights add up to only {coded.totals.sum():.3g}. They count rows, so the fit "
            "takes the data for that few. Scale them to a mean of 1."
        )
    return notes if kept else [*notes, "No feature was kept, so every row gets the same score."]


def _unlisted_levels(feature: Feature) -> Iterator[str]:
    for bin_, count in zip(feature.axes[0].bins, feature.counts.sum(axis=0), strict=True):
        if bin_ == {"unseen": True} and count:
            rows_have = counted(round(count), "training row has", "training rows have")
            yield (
                f'{rows_have} a level of "{feature.name}" that its bins do not list, and so the '
                "points of the bin (unseen). Check the spelling of the levels."
            )
