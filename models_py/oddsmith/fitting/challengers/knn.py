"""Nearest neighbours: the reference rows, and the choice of k."""

import numpy as np
import pyarrow as pa
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import NearestNeighbors

from oddsmith.common.errors import OddsmithError
from oddsmith.fitting.challengers.sample import Sample
from oddsmith.fitting.challengers.trained import Trained
from oddsmith.numerics.rows import Array
from oddsmith.spec.challengers import KnnSpec

CHOICES = (5, 9, 15, 25, 41, 65, 101)


def train_knn(sample: Sample, spec: KnnSpec) -> Trained:
    k = _choose_k(sample) if spec.k == "auto" else spec.k
    if spec.k != "auto" and k > sample.weight.sum():
        raise OddsmithError(f"k is {k}, but there are only {sample.weight.sum():g} rows. Lower it.")
    points, counts = _distinct(sample)
    table = {"position": np.arange(1, len(points) + 1), "goods": counts[0], "bads": counts[1]}
    table |= {f"input_{index}": values for index, values in enumerate(points.T, 1)}

    def predict(x: Array) -> Array:
        return _vote(_nearest(points, counts, x, k), k, sample.event_weight)

    scoring = {"k": k, "event_weight": float(sample.event_weight)}
    return Trained({"neighbours": pa.table(table)}, predict, scoring)


def _distinct(sample: Sample) -> tuple[Array, Array]:
    """Equal rows as one point, with its goods and bads. Points keep the sample's random order."""
    points, first, place = np.unique(sample.x, axis=0, return_index=True, return_inverse=True)
    counts = [np.bincount(place.ravel(), sample.weight * (sample.event == y)) for y in (0, 1)]
    order = np.argsort(first)
    return points[order], np.stack(counts)[:, order]


def _nearest(points: Array, counts: Array, x: Array, k: int) -> Array:
    search = NearestNeighbors(n_neighbors=min(k, len(points)), algorithm="brute").fit(points)
    return counts[:, search.kneighbors(x, return_distance=False)]


def _vote(nearest: Array, k: int, event_weight: float) -> Array:
    """The share of bads among k rows. The point that fills the last places counts in part."""
    rows = nearest[:, :, :k].sum(axis=0)
    taken = np.clip((k - (rows.cumsum(axis=1) - rows)) / rows, 0, 1)
    goods, bads = (nearest[:, :, :k] * taken).sum(axis=2)
    return np.asarray(event_weight * bads / (event_weight * bads + goods))


def _choose_k(sample: Sample) -> int:
    """The choice with the best AUC in five-fold cross-validation."""
    choices = [k for k in CHOICES if k <= sample.weight.sum() / 2] or [1]
    folds = sample.folds(5)
    nearest = [_nearest(*_distinct(rows), held.x, choices[-1]) for rows, held in folds]
    event = np.concatenate([held.event for _, held in folds])
    weight = np.concatenate([held.weight for _, held in folds])

    def auc(k: int) -> float:
        votes = np.concatenate([_vote(found, k, 1) for found in nearest])
        return float(roc_auc_score(event, votes, sample_weight=weight))

    return max(choices, key=auc)
