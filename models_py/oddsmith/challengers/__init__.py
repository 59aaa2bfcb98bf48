"""Machine-learning models, stored as tables and scored in SQL."""

from oddsmith.errors import OddsmithError
from oddsmith.fitting.fitted import Fitted
from oddsmith.fitting.training import Training


def fit_challenger(training: Training) -> Fitted:
    raise OddsmithError(f"The method {training.spec.method} is not available. Use smooth or woe.")
