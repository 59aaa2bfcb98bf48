"""What a cutoff means: between 0 and 1 it is a probability, and otherwise a score."""

import math

from oddsmith.common.errors import OddsmithError
from oddsmith.model.model import Model


def is_probability(cutoff: float) -> bool:
    return 0 < cutoff < 1


def check_cutoff(cutoff: float | None) -> None:
    if cutoff is not None and not (is_probability(cutoff) or cutoff % 1 == 0):
        raise OddsmithError(
            "A cutoff is a probability between 0 and 1, such as 0.2, or a whole score, such as "
            f"540, not {cutoff:g}."
        )


def as_score(model: Model, cutoff: float) -> float:
    """For a probability, the lowest score that stands for no more than it on the model's scale."""
    if not is_probability(cutoff):
        return cutoff
    exact = model.fit["scale_offset"] - model.fit["scale_factor"] * math.log(cutoff / (1 - cutoff))
    return math.ceil(round(exact, 9))
