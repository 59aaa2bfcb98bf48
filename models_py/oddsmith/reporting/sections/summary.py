"""The first screen: what the model is, how well it ranks and what needs attention."""

from collections.abc import Iterator

from markupsafe import Markup

from oddsmith.reporting.attention import remarks
from oddsmith.reporting.book import OTHER
from oddsmith.reporting.charts.model import strength
from oddsmith.reporting.content import (
    Block,
    Bullets,
    Chart,
    Figure,
    Figures,
    Part,
    Table,
    Text,
    bold,
    code,
    sentences,
)
from oddsmith.reporting.evidence import Evidence
from oddsmith.reporting.formats import written
from oddsmith.reporting.stored_rows import kept, metrics_by_split, told_apart

METHODS = {
    "smooth": "a scorecard (logistic regression on smoothed bins)",
    "woe": "a scorecard (logistic regression)",
    "tree": "a decision tree",
    "bagging": "a set of bagged trees",
    "forest": "a random forest",
    "boosting": "a set of gradient-boosted trees",
    "knn": "a nearest-neighbour model",
    "network": "a neural network",
}
MOST_STRONGEST = 12


def summary(evidence: Evidence) -> Iterator[Block]:
    lead = sentences(*_purpose(evidence), *_fitted_rows(evidence), _given_rows(evidence))
    yield Text(lead, "lead")
    if evidence.headline[1]:
        yield Figures(_headlines(evidence))
    attention = Part("What needs attention", _attention(evidence), id="attention")
    yield Part("", [attention, Part("The strongest features", _strongest(evidence))], layout="two")
    yield Part("Findings", _findings(evidence), sheet="Findings", only="workbook")


def _purpose(evidence: Evidence) -> Iterator[str]:
    model = evidence.model
    count = len({row["feature"] for row in kept(model)})
    features = f"{count} feature{'s' * (count != 1)}"
    if model.segments:
        yield (
            f"This is {METHODS[model.method]} with a card for each of {len(model.segments)} "
            f"segments, and {features} among them."
        )
    else:
        yield f"This is {METHODS[model.method]} with {features}."
    if model.is_fraction:
        yield "It estimates the mean of " + code(model.fit["target"]) + ", a share from 0 to 1."
        return
    bad = code(f"{model.fit['target']} = {model.fit['event']}")
    if model.is_hazard:
        yield (
            "It estimates the probability that an account goes bad in a given month on book, if it "
            "has not before. A row is one month of one account, and bad means " + bad + "."
        )
        return
    yield "It estimates the probability that a row is bad, meaning " + bad + "."


def _fitted_rows(evidence: Evidence) -> Iterator[str]:
    model, book = evidence.model, evidence.book
    train, test, later = map(metrics_by_split(model).get, ("train", "test", "out_of_time"))
    weight, split = model.fit.get("weight"), model.stated_spec.get("split") or {}
    if train:
        rows = f"{written(train['rows'], 'count')} rows"
        if weight:
            number = f"{book.physical_rows('train'):,} " if book and book.is_of_the_fit else ""
            total = written(train["rows"], "count")
            rows = f"{number}rows whose weights, in " + code(weight) + f", add up to {total}"
        bads = f"{written(train['events'], 'count')} ({train['events'] / train['rows']:.1%})"
        outcome = f", of which {bads} were bad."
        if model.is_fraction:
            outcome = f", where the mean was {written(train['mean_target'], 'percent')}."
        yield "It was fitted on " + rows + outcome
    if test:
        rows = f"Another {written(test['rows'], 'count')}"
        if weight:
            more = f"{book.physical_rows('test'):,} more" if book and "test" in book.parts else ""
            rows = f"{more or 'More'} rows, weighing {written(test['rows'], 'count')},"
        how = "at random" + " within goods and bads" * (not model.is_fraction)
        if split.get("column"):
            how = "as marked in the column " + code(split["column"])
        elif split.get("time") and not later:
            how = "the latest by " + code(split["time"])
        yield f"{rows} were held out, " + how + "."
    if later:
        size = written(later["rows"], "count")
        rows = f"Rows weighing {size}" if weight else f"A further {size}"
        which = ", the latest by " + code(split["time"]) + "," if split.get("time") else ""
        yield rows + which + " were kept as an out-of-time sample."


def _given_rows(evidence: Evidence) -> str:
    book, sample = evidence.book, evidence.sample
    if book is None:
        return "This report was made from the stored model alone."
    same = f"The rows of {book.label} reproduce the fit\N{RIGHT SINGLE QUOTATION MARK}s counts"
    ranking = " and capture ratio" if evidence.model.is_fraction else " and AUC"
    if book.is_of_the_fit:
        return f"{same}{ranking * bool(evidence.model.rows('metrics'))} on the training rows."
    if sample and sample.label != OTHER:
        return f"{same}{ranking} on those {sample.rows}."
    return sentences(
        f"The rows of {book.label} " + bold("are not those of the fit") + ".",
        "They are called other rows, since some may have been used in training."
        if sample
        else "Their outcomes are unknown or all the same, so the figures below are those that the "
        "fit stored.",
    )


def _headlines(evidence: Evidence) -> list[Figure]:
    label, best = evidence.headline
    train = {} if label == "Training" else metrics_by_split(evidence.model).get("train", {})

    def beside_training(key: str, title: str) -> Figure:
        note = "" if train.get(key) is None else f"{written(train[key], 'fixed')} in training"
        return Figure(title, best[key], "fixed", note)

    if evidence.model.is_fraction:
        predicted = best["mean_prediction"]
        note = "" if predicted is None else f"{written(predicted, 'rate')} predicted"
        return [
            beside_training("r_squared", f"R squared, {label.lower()} rows"),
            beside_training("rmse", "RMSE"),
            beside_training("capture_ratio", "Capture ratio"),
            Figure("Mean target", best["mean_target"], "rate", note),
        ]
    limits, note = "", f"{written(best['events'], 'count')} of {written(best['rows'], 'count')}"
    if evidence.sample and (measured := evidence.performance):
        note = f"{written(measured.overall['predicted_rate'], 'rate')} predicted"
        if measured.interval["auc_lower"] is not None:
            limits = "95% limits {auc_lower:.3f} to {auc_upper:.3f}".format_map(measured.interval)
    return [
        Figure(f"AUC, {label.lower()} rows", best["auc"], "fixed", limits),
        beside_training("gini", "Gini"),
        beside_training("ks", "KS"),
        Figure("Bad rate", best["events"] / best["rows"] if best["rows"] else None, "rate", note),
    ]


def _attention(evidence: Evidence) -> Iterator[Block]:
    if found := remarks(evidence):
        yield Bullets([own.text for own in found], "findings", [own.section for own in found])
    else:
        yield Text(
            "None of the automatic checks found anything. They do not replace a review: see "
            + Markup('<a href="#scope">what this report leaves out</a>.')
        )
    yield from _not_checked(evidence)


def _not_checked(evidence: Evidence) -> Iterator[Text]:
    for line in evidence.model.checked.not_made:
        yield Text(sentences(bold("Not checked."), line), "note")


def _strongest(evidence: Evidence) -> Iterator[Block]:
    features = told_apart(kept(evidence.model))
    if spec := strength(features, MOST_STRONGEST):
        yield Chart(spec, "The strongest features", style="bare")
        if evidence.model.is_scorecard and any(row["iv"] is None for row in features):
            yield Text("Linear terms have no information value, so are not shown.", "note")


def _findings(evidence: Evidence) -> Iterator[Block]:
    found = evidence.model.checked.table().to_pylist()
    yield Text(
        "Each is an objection to the model itself, as oddsmith check lists them."
        if found
        else "The automatic checks of the model found nothing. They do not replace a review."
    )
    columns = [(key, key.title(), "text") for key in ("rule", "feature", "bin", "message")]
    yield Table(found, columns)
    yield from _not_checked(evidence)
