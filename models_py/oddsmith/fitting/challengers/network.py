"""Trains a feed-forward network, an epoch at a time, and keeps its best epoch."""

from itertools import pairwise
from typing import Protocol

import numpy as np
import pyarrow as pa
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from oddsmith.common.errors import OddsmithError
from oddsmith.fitting.challengers.sample import Sample
from oddsmith.fitting.challengers.trained import Trained
from oddsmith.numerics.rows import Array
from oddsmith.spec.challengers import NetworkSpec

MOST_WEIGHTS = 1_000_000


class Learner(Protocol):
    def train_epoch(self, sample: Sample) -> None: ...

    def predict(self, x: Array) -> Array: ...

    def get_weights(self) -> list[Array]:
        """A copy of each layer's matrix and then its biases."""
        ...

    def set_weights(self, weights: list[Array]) -> None: ...


class PlainLearner:
    def __init__(self, spec: NetworkSpec, rows: int) -> None:
        self.network = MLPClassifier(
            spec.layers,
            "identity" if spec.activation == "linear" else "relu",
            alpha=spec.l2,
            batch_size=min(spec.batch_size, rows),
            learning_rate_init=spec.learning_rate,
            shuffle=False,
            random_state=spec.seed,
        )

    def train_epoch(self, sample: Sample) -> None:
        self.network.partial_fit(sample.x, sample.event, sample_weight=sample.cost, classes=[0, 1])

    def predict(self, x: Array) -> Array:
        return np.asarray(self.network.predict_proba(x)[:, 1])

    def get_weights(self) -> list[Array]:
        layers = zip(self.network.coefs_, self.network.intercepts_, strict=True)
        return [array.copy() for layer in layers for array in layer]

    def set_weights(self, weights: list[Array]) -> None:
        self.network.coefs_, self.network.intercepts_ = weights[::2], weights[1::2]


def train_network(sample: Sample, spec: NetworkSpec) -> Trained:
    count = sum((a + 1) * b for a, b in pairwise([sample.x.shape[1], *spec.layers, 1]))
    if count > MOST_WEIGHTS:
        raise OddsmithError(
            f"This network has {count:,} weights, and the limit is {MOST_WEIGHTS:,}. "
            "Use smaller layers."
        )
    rows, held = sample.hold_out(spec.validation) if spec.validation else (sample, None)
    learner = _learner(spec, rows)
    shuffler = np.random.default_rng(spec.seed)
    best_loss, best_epoch, best = np.inf, 0, []
    for epoch in range(1, spec.epochs + 1):
        learner.train_epoch(rows.take(shuffler.permutation(len(rows))))
        weights, loss = learner.get_weights(), np.nan
        if not all(np.isfinite(array).all() for array in weights):
            raise OddsmithError("The network's weights overflowed. Lower its learning_rate.")
        if held:
            loss = log_loss(held.event, learner.predict(held.x), sample_weight=held.cost)
        if not held or loss < best_loss:
            best_loss, best_epoch, best = loss, epoch, weights
        elif epoch - best_epoch >= spec.patience:
            break
    learner.set_weights(best)

    converged = epoch - best_epoch >= spec.patience
    statistics = {"epochs": best_epoch, "validation_loss": float(best_loss)}
    statistics |= {"parameters": float(count), "converged": converged}
    notes = [f"The network had not settled after {epoch} epochs. Raise epochs."]
    return Trained(
        {"weights": _weight_table(best)},
        learner.predict,
        {"activation": spec.activation},
        statistics,
        notes=notes if held and not converged else [],
    )


def _learner(spec: NetworkSpec, rows: Sample) -> Learner:
    if not spec.dropout:
        return PlainLearner(spec, len(rows))
    try:
        from oddsmith.fitting.challengers.dropout import DropoutLearner
    except ImportError as error:
        raise OddsmithError(
            f"Dropout needs Keras and JAX ({error}). "
            "Install oddsmith with its extra `dropout`, or set dropout: 0."
        ) from error
    return DropoutLearner(spec, rows.x.shape[1])


def _weight_table(weights: list[Array]) -> pa.Table:
    """Layers, units and inputs count from 1. Input 0 is the unit's bias."""
    tables = []
    for layer, (matrix, bias) in enumerate(zip(weights[::2], weights[1::2], strict=True), 1):
        by_unit = np.vstack([bias, matrix]).T.astype(float)
        unit, source = np.indices(by_unit.shape).reshape(2, -1)
        columns = {"layer": np.full(len(unit), layer), "unit": unit + 1, "input": source}
        tables.append(pa.table(columns | {"weight": by_unit.ravel()}))
    return pa.concat_tables(tables)
