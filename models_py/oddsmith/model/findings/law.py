"""What fair-lending law forbids, as far as names and points can show it."""

import math
import re
from collections.abc import Iterator

from oddsmith.common.column_names import protected_attribute
from oddsmith.model.card import input_name
from oddsmith.model.findings.profiles import Profile, Stop, profiles
from oddsmith.model.findings.subject import Feature, Finding, Subject

# Regulation B, section 1002.6(b)(2)(ii).
ELDERLY = 62
_LAW = f"Regulation B does not allow an age of {ELDERLY} or over to count against an applicant."
# The words that may stand beside "age" in a name for a person's age. "Account age" has another.
_OF_A_PERSON = re.compile(
    "applicant|app|borrower|customer|cust|client|person|holder|main|primary|co|current|s|"
    "years?|yrs?|in|at|of|the|application|origination|band|group|range|log|ln|sqrt|[0-9]+"
)
_BIRTH = re.compile(r"dob|(date|year) (of )?birth|birth ?(date|year|day)")


def protected(subject: Subject) -> Iterator[Finding]:
    declared = {name.lower() for name in subject.spec.get("protected", ())}
    columns: dict[str, list[str]] = {row["feature"]: [] for row in subject.kept}
    columns |= {own.name: [*own.inputs, *map(input_name, own.factors)] for own in subject.features}
    for name, reads in columns.items():
        kinds = (
            "marked protected" if read.lower() in declared else _named_for(read)
            for read in (*reads, name)
        )
        if kind := next(filter(None, kinds), None):
            yield Finding(
                "protected",
                name,
                None,
                f'"{name}" uses a column that is {kind}. A credit decision may not rest on such '
                "an attribute. Leave it out, or record why it is lawful here.",
            )


def _named_for(column: str) -> str | None:
    attribute = protected_attribute(column)
    return f"named for {attribute}" if attribute else None


def age(subject: Subject) -> Iterator[Finding]:
    for feature in subject.features:
        slope = feature.bins[0].per_unit
        if len(feature.factors) == 1 and not feature.inputs[1:] and _runs_against_age(feature):
            text = f'"{feature.name}" takes points away as applicants grow older, {abs(slope):.3g} '
            yield Finding("age", feature.name, None, f"{text}for each unit. {_LAW}")
    for feature in subject.binned:
        if _is_age(feature) or _is_birth(feature):
            found = (_penalised(profile) for profile in profiles(subject, feature))
            if first := next(filter(None, found), None):
                yield first


def _runs_against_age(feature: Feature) -> bool:
    slope = feature.bins[0].per_unit
    return slope < 0 if _is_age(feature) else slope > 0 and _is_birth(feature)


def _names(feature: Feature) -> list[list[str]]:
    """The words in the feature's name, and those in its input's."""
    spaced = (re.sub("(?<=[a-z])(?=[A-Z])", " ", own) for own in (feature.name, *feature.inputs))
    return [re.findall("[a-z]+|[0-9]+", name.lower()) for name in spaced]


def _is_age(feature: Feature) -> bool:
    return any(
        "age" in words and all(word == "age" or _OF_A_PERSON.fullmatch(word) for word in words)
        for words in _names(feature)
    )


def _is_birth(feature: Feature) -> bool:
    return any(re.search(rf"\b({_BIRTH.pattern})\b", " ".join(words)) for words in _names(feature))


def _penalised(profile: Profile) -> Finding | None:
    ages = list(_ages(profile))
    elderly = [stop for stop, _, oldest in ages if oldest >= ELDERLY]
    younger = [stop for stop, youngest, _ in ages if youngest < ELDERLY]
    if not (elderly and younger):
        return None
    worst, best = min(elderly, key=_points), max(younger, key=_points)
    if worst.points >= best.points:
        return None
    return Finding(
        "age",
        *profile.place(worst),
        f'"{profile.feature.name}" gives {worst.points:+} points to older applicants, in {worst}, '
        f"and {best.points:+} to younger ones, in {best}. {_LAW}",
    )


def _points(stop: Stop) -> int:
    return stop.points


def _ages(profile: Profile) -> Iterator[tuple[Stop, float, float]]:
    """Each stop with its youngest and its oldest age, in whole years."""
    if not _is_age(profile.feature):
        # Whatever the day of the decision, the earliest births hold the oldest applicants.
        for place, stop in enumerate(profile.line):
            yield (stop, 0, 0) if place else (stop, math.inf, math.inf)
        return
    below = -math.inf
    for stop in profile.ordinary:
        if stop.kind == "ranges":
            yield stop, below + 1, stop.value
            below = stop.value
        elif years := [float(n) for n in re.findall(r"[0-9]+(?:\.[0-9]+)?", str(stop.value))]:
            is_open = re.search(r"[+>]|over|above|older|plus|inf", str(stop.value).lower())
            is_under = re.search("<|under|below|younger", str(stop.value).lower())
            yield stop, 0 if is_under else min(years), math.inf if is_open else max(years)
