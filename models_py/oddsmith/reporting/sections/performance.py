"""The section on ranking, calibration and cutoffs."""

from collections.abc import Iterator, Sequence

from oddsmith.common.tables import Row
from oddsmith.reporting.book import LABELS, Sample
from oddsmith.reporting.content import Block, Chart, Part, Slider, Table, Text, sentences
from oddsmith.reporting.evidence import Evidence
from oddsmith.reporting.figures import figure
from oddsmith.reporting.formats import written
from oddsmith.reporting.performance import APPROVAL_RATE, Performance

# The workbook lists the cutoff for each twentieth of approvals.
APPROVAL_STEPS = 20

RANKING = [("auc", "AUC", "fixed"), ("gini", "Gini", "fixed"), ("ks", "KS", "fixed")]
_SAMPLES = [("label", "Rows", "text"), ("rows", "Number", "count")]
_EXPLAINED = (
    "AUC is the chance that a random bad is ranked as riskier than a random good: 0.5 is a coin "
    "toss and 1 is perfect. Gini is twice the AUC, less 1. KS is the widest gap between the shares "
    "of bads and of goods that one cutoff declines."
)
_FOLDS = [
    ("metric", "Metric", "text"),
    ("folds", "Folds", "count"),
    ("mean", "Mean", "fixed"),
    ("std_dev", "Std dev", "fixed"),
    ("std_error", "Std error", "fixed"),
]
_BANDS = [
    ("band", "Band", "whole"),
    ("min_prediction", "Probability from", "rate"),
    ("max_prediction", "to", "rate"),
    ("rows", "Rows", "count"),
    ("events", "Bads", "count"),
    ("event_rate", "Bad rate", "rate"),
    ("lift", "Lift", "short"),
    ("gain", "Bads so far", "percent"),
]
_GRADES = [
    ("grade", "Grade", "text"),
    ("outcomes", "Rows", "count"),
    ("events", "Bads", "count"),
    ("predicted_rate", "Predicted", "rate"),
    ("bad_rate", "Observed", "rate"),
    ("binomial_p", "Binomial p", "p"),
    ("jeffreys_p", "Jeffreys p", "p"),
    ("limit", "Highest probability", "rate"),
]
_CUTOFFS = [
    ("cutoff", "Lowest score approved", "whole"),
    ("approval_rate", "Approval rate", "rate_down"),
    ("bad_rate", "Bad rate of approved", "rate_up"),
    ("tn", "Goods approved", "count"),
    ("fn", "Bads approved", "count"),
    ("fp", "Goods declined", "count"),
    ("tp", "Bads declined", "count"),
    ("cost", "Cost per row", "amount"),
    ("remark", "", "text"),
]


def overview(
    evidence: Evidence,
    explained: str = _EXPLAINED,
    outcomes: Sequence[tuple[str, str, str]] = (("events", "Bads", "count"),),
    metrics: Sequence[tuple[str, str, str]] = RANKING,
) -> Iterator[Block]:
    """The figures that the fit stored, and those of any other rows that were given."""
    model, book = evidence.model, evidence.book
    rows = [row | {"label": LABELS[row["sample"]]} for row in model.rows("metrics")]
    if book:
        new = (sample for sample in book.samples if not sample.is_stored)
        rows += [own.performance | {"label": f"{own.label} ({book.label})"} for own in new]
    if rows:
        yield Text(f"{explained} Training rows flatter a model, because it has seen them.")
        yield Table(rows, [*_SAMPLES, *outcomes, *metrics])
    else:
        yield Text("This model has not been measured. Give the report rows with outcomes.")
    headings = {key: heading for key, heading, _ in metrics}
    folds = [row for row in model.rows("cross_validation") if row["metric"] in headings]
    yield Part(
        "Cross-validation",
        [Table([row | {"metric": headings[row["metric"]]} for row in folds], _FOLDS)],
        "The whole fit was repeated without each fold of the training rows, and measured on that "
        "fold.",
    )


def performance(evidence: Evidence) -> Iterator[Block]:
    yield from overview(evidence)
    measured, sample = evidence.performance, evidence.sample
    if measured and sample:
        yield from _ranking(evidence, measured, sample)
        yield _grades(evidence, measured, sample)
        yield _cutoffs(evidence, measured, sample)
        return
    if measured:
        yield Text(
            f"Ranking and calibration cannot be measured on {measured.book.label}, which would "
            "need both bads and goods."
        )
        caption = f"The dashed line is a cutoff of {written(measured.cutoff, 'whole')}."
        yield Chart(figure(evidence, "scores"), "Score distribution", caption)
    absent = Text("Cutoffs were not measured. Give the report rows with outcomes.")
    yield Part("", [absent], sheet="Cutoffs", only="workbook")


def _ranking(evidence: Evidence, measured: Performance, sample: Sample) -> Iterator[Part]:
    first = measured.gains[0]
    charts = {
        "roc": (
            "ROC curve",
            "The nearer the top left corner, the better."
            + " The thin grey line is for training rows." * bool(measured.training_roc),
        ),
        "ks": (
            f"KS {written(sample.performance['ks'], 'fixed')}",
            "The share of each class above a cutoff. The dashed line marks the widest gap.",
        ),
        "gains": (
            "Gains",
            f"The riskiest {first['cumulative_share']:.1%} of rows hold {first['gain']:.1%} of "
            "the bads. The diagonal is chance.",
        ),
        "calibration": ("Calibration", "Bands of risk. Above the diagonal, risk is understated."),
    }
    drawn = [Chart(figure(evidence, kind), *words) for kind, words in charts.items()]
    yield Part(f"Ranking and calibration, on {sample.rows}", drawn, layout="two")
    yield Part(
        f"Bands of risk, on {sample.rows}",
        [Table(measured.gains, _BANDS)],
        "Tenths of the rows, the riskiest first. Equal predictions stay together. Lift is a "
        "band's bad rate over the average.",
    )


def _grades(evidence: Evidence, measured: Performance, sample: Sample) -> Part:
    rows = [row | {"limit": evidence.scale[row["grade"]]} for row in measured.grades]
    return Part(
        f"Calibration by grade, on {sample.rows}",
        [Table([*rows, measured.overall | {"grade": "All"}], _GRADES)],
        f"Grades are those of the {'given' if evidence.is_scale_given else 'default'} master "
        "scale. A p-value near 0 means that risk is understated, and a Jeffreys p near 1 that it "
        "is overstated. The tests assume independent defaults.",
    )


def _cutoffs(evidence: Evidence, measured: Performance, sample: Sample) -> Part:
    cutoff = written(measured.cutoff, "whole")
    missed, refused = (written(measured.costs[key], "amount") for key in ("fn_cost", "fp_cost"))
    caption = sentences(
        "A score from the cutoff up is approved.",
        f"No cutoff was given, so for illustration the report uses {cutoff}, the strictest that "
        f"approves {APPROVAL_RATE:.0%}."
        if measured.given_cutoff is None
        else f"The report was asked for a cutoff of {cutoff}.",
        f"Approving a bad costs {missed} and declining a good costs {refused}, so the cheapest "
        f"cutoff on these rows is {written(measured.cheapest['cutoff'], 'whole')}.",
    )
    charts = [
        Chart(figure(evidence, kind), title, words, "follows-slider")
        for kind, title, words in (
            ("cutoffs", "Every cutoff", "A stricter cutoff approves fewer and safer rows."),
            ("scores", "Score distribution", "By class, without the extreme 0.2% at each end."),
        )
    ]
    blocks = [
        Part("", [Slider(measured.sweep, measured.cutoff)], only="page"),
        Part("", [Table(_listed_cutoffs(measured), _CUTOFFS)], only="workbook"),
        Part("", charts, layout="two"),
    ]
    title = f"Choosing a cutoff, on {sample.rows}"
    return Part(title, blocks, caption, id="cutoff", sheet="Cutoffs")


def _listed_cutoffs(measured: Performance) -> list[Row]:
    """The strictest cutoff for each step of approvals, with the report's own and the cheapest."""
    sweep = measured.sweep
    named = {"this report's": measured.cutoff, "cheapest": measured.cheapest["cutoff"]}
    listed = set(named.values())
    for step in range(1, APPROVAL_STEPS + 1):
        enough = [r["cutoff"] for r in sweep if r["approval_rate"] >= step / APPROVAL_STEPS - 1e-12]
        listed.update(enough[-1:])
    return [
        row
        | {"remark": ", ".join(name for name, own in named.items() if own == row["cutoff"])}
        | {"is_marked": row["cutoff"] == measured.cutoff}
        for row in sweep
        if row["cutoff"] in listed
    ]
