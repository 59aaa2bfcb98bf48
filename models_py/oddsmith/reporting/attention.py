"""What needs attention: the model's findings, and figures past the limits in docs/report.md."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from oddsmith.analysis.samples import HELD_OUT, LATER
from oddsmith.common.errors import counted
from oddsmith.common.tables import Row
from oddsmith.model.model import Model
from oddsmith.model.segments import in_segment
from oddsmith.reporting.book import OTHER, Sample
from oddsmith.reporting.description import Description
from oddsmith.reporting.evidence import Evidence
from oddsmith.reporting.oversight import Oversight
from oddsmith.reporting.performance import Performance
from oddsmith.reporting.rating import GradeTests
from oddsmith.reporting.stored_rows import kept, metrics_by_split, told_apart

FEW_BADS = 100
HIGH_CORRELATION = 0.8
HIGH_VIF = 5
LOW_IMPACT_RATIO = 0.8
LEVEL = 0.01
STANDARD_ERRORS = 2.576  # the same level, for a mean
CAPTURE_DROP = 0.1
# Two samples, and what it means if a model ranks worse on the second.
_FALLS = (
    ("training", "held-out", "be overfitted"),
    ("held-out", "out-of-time", "not stand up to time"),
)


@dataclass(frozen=True)
class Remark:
    section: str
    text: str


def remarks(evidence: Evidence) -> list[Remark]:
    model, limits = evidence.model, evidence.limits
    found = [Remark("model", own.message) for own in model.checked.findings]
    found += _of_the_model(model, limits)
    if evidence.performance and evidence.oversight:
        found += [
            *_of_the_rows(evidence.performance, limits),
            *_of_oversight(evidence.oversight, limits),
        ]
    if evidence.grade_tests:
        found += (Remark("rating", text) for text in _of_the_scale(evidence.grade_tests))
    if overridden := [row["feature"] for row in told_apart(model.rows("overrides"))]:
        text = f"Points of {_listed(overridden)} were set by judgement, and not by the fit."
        found.append(Remark("overrides", text))
    if evidence.description:
        found += _of_the_data(evidence.description)
    return found + [Remark("model", note) for note in model.notes]


def _listed(names: Iterable[str], most: int = 5) -> str:
    unique = list(dict.fromkeys(names))
    more = f" and {len(unique) - most} more" if len(unique) > most else ""
    return ", ".join(unique[:most]) + more


def _ranking(model: Model, limits: dict[str, float]) -> tuple[str, str, float]:
    """The figure of how well the model ranks, its name, and how far it may fall."""
    if model.is_fraction:
        return "capture_ratio", "The capture ratio", CAPTURE_DROP
    return "auc", "AUC", limits["auc_drop"]


def _of_the_model(model: Model, limits: dict[str, float]) -> Iterator[Remark]:
    train, test, later = map(metrics_by_split(model).get, ("train", "test", "out_of_time"))
    if model.entry and not model.entry["is_current"]:
        yield Remark("versions", f"Version {model.fit['version']} is not the one in use.")
    if train and not test and not model.rows("cross_validation"):
        text = "The fit held no rows out, so its own figures flatter the model. Give it a split."
        yield Remark("performance", text)
    samples = {"training": train, "held-out": test, "out-of-time": later}
    for label, row in samples.items():
        if row and row["events"] < FEW_BADS and not model.is_fraction:
            text = (
                f"The {label} rows hold only {row['events']:,.0f} bads, so figures are uncertain."
            )
            yield Remark("performance", text)
    last = test or train
    if last and last.get("auc") is not None and last["auc"] < limits["weak_auc"]:
        yield Remark("performance", f"The model ranks weakly: its AUC is {last['auc']:.3f}.")
    key, name, most = _ranking(model, limits)
    figures = {label: row.get(key) for label, row in samples.items() if row}
    for first, second, doubt in _FALLS:
        before, after = figures.get(first), figures.get(second)
        if before is not None and after is not None and before - after > most:
            yield Remark(
                "performance",
                f"{name} falls from {before:.3f} on {first} rows to {after:.3f} on {second} rows. "
                f"The model may {doubt}.",
            )
    inflated = [
        row["feature"]
        for row in told_apart(model.rows("vif"))
        if (row["vif"] or 0) > HIGH_VIF ** row["df"]
    ]
    if inflated:
        yield Remark("model", f"Variance inflation is above {HIGH_VIF} for {_listed(inflated)}.")


def _of_the_data(described: Description) -> Iterator[Remark]:
    used = {described.book.source.find(row["feature"]) for row in kept(described.book.model)}
    pairs = [
        f"{row['x_column']} with {row['y_column']} ({row['correlation']:.2f})"
        for row in described.correlations
        if row["x_column"] < row["y_column"]
        and {row["x_column"], row["y_column"]} <= used
        and abs(row["correlation"] or 0) > HIGH_CORRELATION
    ]
    if pairs:
        yield Remark("data", f"Some features are strongly correlated: {_listed(pairs, 3)}.")


def _of_the_rows(measured: Performance, limits: dict[str, float]) -> Iterator[Remark]:
    book, sample = measured.book, measured.sample
    if sample and sample.label == OTHER and (stored := book.model.rows("metrics")):
        key, name, most = _ranking(book.model, limits)
        before, after = stored[-1][key], sample.performance[key]
        if before and before - after > most:
            text = f"{name} is {after:.3f} on these rows, against {before:.3f} at the fit."
            yield Remark("performance", text)
    if sample:
        yield from _of_the_level(measured, sample)
    if not book.is_of_the_fit:
        for row in book.engine.query(book.scoring.sql("unseen_counts")):
            if row["unseen"]:
                rows_have = counted(row["unseen"], "row has", "rows have")
                text = f'{rows_have} a level of "{row["feature"]}" that is new.'
                yield Remark("data", in_segment(row.get("segment"), text))


def _of_the_level(measured: Performance, sample: Sample) -> Iterator[Remark]:
    model, excuse = measured.book.model, ""
    if model.is_fraction:
        own, subject = sample.performance, "The target"
        predicted, observed = own["mean_prediction"], own["mean_target"]
        is_off = abs(predicted - observed) > STANDARD_ERRORS * (own["std_error"] or 1)
    else:
        own, subject = measured.overall, "Risk"
        predicted, observed = own["predicted_rate"], own["bad_rate"]
        is_off = not LEVEL / 2 < own["jeffreys_p"] < 1 - LEVEL / 2
        cards = model.segments.values() or [model]
        if any(card.fit.get("log_odds_shift") for card in cards) or model.spec.event_weight != 1:
            excuse = " The model was recalibrated or weighted, so this may be meant."
    if is_off:
        yield Remark(
            "performance",
            f"{subject} is {'under' if predicted < observed else 'over'}stated on the "
            f"{sample.rows}: {predicted:.2%} predicted, {observed:.2%} observed.{excuse}",
        )


def _of_oversight(oversight: Oversight, limits: dict[str, float]) -> Iterator[Remark]:
    least, most = (limits[key] for key in ("least_rows", "shift"))
    shifted = [r for r in oversight.stability if r["rows"] >= least and (r["psi"] or 0) > most]
    if shifted:
        worst = max(shifted, key=lambda row: row["psi"])
        where = f" in {_listed(row['period'] for row in shifted)}" if oversight.has_periods else ""
        text = f"Scores have shifted from those of training{where}: PSI reaches {worst['psi']:.2f}."
        yield Remark("stability", text)
    drifted = [r for r in oversight.drift if r["rows"] >= least and r["csi"] > most]
    if drifted:
        drifted.sort(key=lambda row: -row["csi"])
        names = _listed(row["feature"] for row in drifted)
        text = f"The distribution of {names} has shifted: CSI reaches {drifted[0]['csi']:.2f}."
        yield Remark("stability", text)

    for column, rows in oversight.fairness.items():
        for row in rows:
            ratio, cutoff = row["adverse_impact_ratio"], oversight.performance.cutoff
            if ratio is not None and ratio < LOW_IMPACT_RATIO:
                yield Remark(
                    "fairness",
                    f'At a cutoff of {cutoff:.0f}, the group "{row["group"]}" '
                    f"of {column} ({row['rows']:,.0f} rows) has an adverse impact ratio of "
                    f"{ratio:.2f}.",
                )

    for row in oversight.comparison[1:-1]:
        if row["sample"] == "other rows" and oversight.comparison[0]["sample"] in (HELD_OUT, LATER):
            text = f'"{row["model"]}" was split otherwise, so it may have seen these rows.'
            yield Remark("challengers", text)
        elif (
            row["sample"] != "in-sample" and row["auc_difference"] > 0 and _is_small(row["p_value"])
        ):
            lead = row["auc_difference"]
            text = f'The challenger "{row["model"]}" ranks better, by {lead:.3f} of AUC.'
            yield Remark("challengers", text)


def _of_the_scale(tests: GradeTests) -> Iterator[str]:
    def marked(rows: Iterable[Row], words: str) -> str:
        return _listed(words.format_map(row) for row in rows if row["is_marked"])

    if pairs := marked(tests.steps, "{previous_grade} to {grade}"):
        yield f"The bad rate is not shown to rise from grade {pairs}."
    if crowded := marked([tests.concentration], "{largest_grade} holds {largest_share:.1%}"):
        yield f"Grade {crowded} of the rows."
    if cells := marked(tests.segments, "{label} in {grade}"):
        yield f"A segment's bad rate is not that of the rest of its grade: {cells}."
    if fall := marked(filter(None, [tests.auc]), "{development_auc:.3f} to {auc:.3f}"):
        yield f"The AUC's fall from {fall} is unlikely to be chance."
    if moves := marked(tests.moves, "{from_grade} to {to_grade}"):
        yield f"Some moves between grades are commoner than shorter ones: {moves}."


def _is_small(p_value: float | None) -> bool:
    return p_value is not None and p_value < LEVEL
