"""Chooses a tree's cost-complexity penalty by cross-validation (Breiman and others, 1984)."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.metrics import roc_auc_score
from sklearn.utils.parallel import Parallel, delayed

from oddsmith.fitting.challengers.sample import Sample
from oddsmith.numerics.rows import Array

FOLDS = 5
MOST_PENALTIES = 60


def choose_penalty(tree: Any, sample: Sample, measure: str) -> float:
    """The penalty with the best held-out `measure`; of equals, the one that prunes most."""
    path = tree.cost_complexity_pruning_path(sample.x, sample.event, sample.cost)
    steps = np.unique(np.maximum(path.ccp_alphas, 0))
    # Between two steps the tree stays the same, so rounding cannot tip it.
    penalties = np.append(np.sqrt(steps[:-1] * steps[1:]), 2 * steps[-1])[::-1]
    tried = np.geomspace(1, len(penalties), MOST_PENALTIES).round().astype(int) - 1
    penalties = penalties[np.unique(tried)]

    def fold_losses(rows: Sample, held: Sample) -> list[float]:
        grown = clone(tree).fit(rows.x, rows.event, rows.cost)
        return pruned_losses(grown, held, penalties, measure)

    losses = Parallel(n_jobs=-1, prefer="threads", pre_dispatch="n_jobs")(
        delayed(fold_losses)(rows, held)
        for rows, held in sample.folds(FOLDS)
        if np.ptp(rows.event) and np.ptp(held.event)
    )
    return float(penalties[np.argmin(np.sum(losses, axis=0))]) if losses else 0.0


def pruned_losses(grown: Any, held: Sample, penalties: Array, measure: str) -> list[float]:
    """1 - AUC, or the cost of the errors, on `held` of the tree pruned at each penalty."""
    reaches = grown.decision_path(held.x).T
    costs = np.stack([reaches @ (held.cost * (held.event == label)) for label in (0, 1)])
    losses = []
    for is_leaf in _pruned_leaves(grown.tree_, penalties).T:
        chances, own = grown.tree_.value[is_leaf, 0, 1], costs[:, is_leaf]
        if measure == "cost":
            losses.append(np.where(chances > 0.5, *own).sum())
        else:
            labels = np.repeat([0, 1], len(chances))
            losses.append(1 - roc_auc_score(labels, np.tile(chances, 2), sample_weight=own.ravel()))
    return losses


def _pruned_leaves(tree: Any, penalties: Array) -> Array:
    """Whether each node (row) is a leaf of the best subtree at each penalty (column)."""
    impurity = tree.impurity * tree.weighted_n_node_samples / tree.weighted_n_node_samples[0]
    cost = impurity[:, None] + penalties
    stops, reached = np.ones((2, *cost.shape), bool)
    children = np.column_stack([tree.children_left, tree.children_right])
    parents = np.flatnonzero(tree.children_left >= 0)
    for node in parents[::-1]:
        split = cost[children[node]].sum(axis=0)
        stops[node], cost[node] = cost[node] <= split, np.minimum(cost[node], split)
    for node in parents:
        reached[children[node]] = reached[node] & ~stops[node]
    return np.asarray(reached & stops)
