"""Fitted trees as the table `<name>_nodes`."""

from typing import Any

import numpy as np
import pyarrow as pa

from oddsmith.numerics.rows import Array

_SPLIT_COLUMNS = ("input", "threshold", "missing_left", "left_node", "right_node")


def double_threshold(threshold: Array) -> Array:
    """The greatest double that, rounded to single precision, is at most `threshold`.

    scikit-learn's trees round their input first. With this limit SQL need not.
    """
    below = threshold.astype(np.float32)
    below = np.where(below > threshold, np.nextafter(below, np.float32(-np.inf)), below)
    middle = (below.astype(float) + np.nextafter(below, np.float32(np.inf))) / 2
    return np.where(middle.astype(np.float32) == below, middle, np.nextafter(middle, -np.inf))


def cart_nodes(estimator: Any) -> dict[str, Array]:
    tree = estimator.tree_
    return {
        "leaf": tree.children_left < 0,
        "depth": tree.compute_node_depths() - 1,
        "input": tree.feature + 1,
        "threshold": double_threshold(tree.threshold),
        "missing_left": tree.missing_go_to_left.astype(bool),
        "left_node": tree.children_left + 1,
        "right_node": tree.children_right + 1,
        "value": tree.value[:, 0, 1],
    }


def boosted_nodes(nodes: Array) -> dict[str, Array]:
    return {
        "leaf": nodes["is_leaf"].astype(bool),
        "depth": nodes["depth"].astype(int),
        "input": nodes["feature_idx"] + 1,
        "threshold": nodes["num_threshold"],
        "missing_left": nodes["missing_go_to_left"].astype(bool),
        "left_node": nodes["left"].astype(int) + 1,
        "right_node": nodes["right"].astype(int) + 1,
        "value": nodes["value"],
    }


def node_table(trees: list[dict[str, Array]]) -> pa.Table:
    """Trees, nodes and inputs count from 1, and a child comes after its parent."""
    joined = {key: np.concatenate([tree[key] for tree in trees]) for key in trees[0]}
    sizes = [len(tree["leaf"]) for tree in trees]
    return pa.table(
        {
            "tree": np.repeat(np.arange(1, len(trees) + 1), sizes),
            "node": np.concatenate([np.arange(1, size + 1) for size in sizes]),
            "depth": joined["depth"],
            **{key: pa.array(joined[key], mask=joined["leaf"]) for key in _SPLIT_COLUMNS},
            "value": pa.array(joined["value"], mask=~joined["leaf"]),
        }
    )
