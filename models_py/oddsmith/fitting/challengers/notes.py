"""What a challenger's fit tells its user."""

from oddsmith.fitting.challengers.encoding import TRENDS, Part
from oddsmith.fitting.challengers.sample import Sample, StagedRows
from oddsmith.fitting.facts import Facts, number_facts
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.together import joint_facts


def input_facts(inputs: list[Part], sample: Sample) -> Facts:
    numbers = [(part.feature, values) for part, values in zip(inputs, sample.x.T, strict=True)]
    amounts = [own for own, part in zip(numbers, inputs, strict=True) if part.bin is None]
    alone = number_facts(numbers, sample.event, sample.weight)["auc"]
    return {"auc": alone} | joint_facts(amounts, sample.event)


def fit_notes(training: Training, columns: list[Column], rows: StagedRows) -> list[str]:
    spec, notes = training.spec, []
    if rows.sampled:
        notes.append(
            f"Trained on a repeatable sample of {rows.limit:,} of the {rows.available:,} rows. "
            f"Set {spec.method}.max_rows to change that."
        )
    ignored = [f'the bins of "{c.name}"' for c in columns if c.has_given_bins or c.spec.order]
    kept_trends = (None, "auto", "none", *(TRENDS if spec.method == "boosting" else ()))
    ignored += [f'the trend of "{c.name}"' for c in columns if c.spec.trend not in kept_trends]
    ignored += ["interactions"] if spec.interactions else []
    if ignored:
        notes.append(f"The method {spec.method} does not use {', '.join(ignored)}.")
    return notes
