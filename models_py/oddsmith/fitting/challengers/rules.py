"""A tree's leaves as readable rules."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from oddsmith.common.tables import count_type, make_table
from oddsmith.fitting.challengers.encoding import Part
from oddsmith.fitting.challengers.sample import Sample
from oddsmith.numerics.rows import Array
from oddsmith.sql.rendering import Macros

# A split on the way to a leaf, and whether the way goes left.
Step = tuple[dict[str, Any], bool]


def rule_table(macros: Macros, nodes: pa.Table, inputs: list[Part], sample: Sample) -> pa.Table:
    listed = nodes.to_pylist()

    def leaves(number: int, path: list[Step], rows: Array) -> Iterator[dict[str, Any]]:
        node = listed[number - 1]
        if node["input"] is None:
            yield {
                "node": number,
                "rule": _rule(macros, path, inputs),
                "rows": sample.weight[rows].sum(),
                "events": (sample.weight[rows] * sample.event[rows]).sum(),
                "probability": node["value"],
            }
            return
        values = sample.x[rows, node["input"] - 1]
        left = np.where(np.isnan(values), node["missing_left"], values <= node["threshold"])
        yield from leaves(node["left_node"], [*path, (node, True)], rows[left])
        yield from leaves(node["right_node"], [*path, (node, False)], rows[~left])

    found = list(leaves(1, [], np.arange(len(sample))))
    count = count_type(sample.weight)
    types = {"node": int, "rule": str, "rows": count, "events": count, "probability": float}
    return make_table(found, types)


def _rule(macros: Macros, path: list[Step], inputs: list[Part]) -> str:
    by_input: dict[int, list[Step]] = {}
    for step in path:
        by_input.setdefault(step[0]["input"], []).append(step)
    conditions = [_condition(macros, inputs[n - 1], steps) for n, steps in by_input.items()]
    return " and ".join(conditions) or "all rows"


def _condition(macros: Macros, part: Part, steps: list[Step]) -> str:
    name, kind = part.feature, part.input["type"]
    if part.bin is not None:
        verb = "is not" if steps[0][1] else "is"
        levels = [
            macros.text(level) if kind == "text" else macros.value_label(level, kind)
            for level in part.bin.get("levels", [])
        ]
        if len(levels) > 1:
            return f"{name} {verb} one of ({', '.join(levels)})"
        return f"{name} {verb} {levels[0] if levels else 'missing'}"

    def limit(threshold: float) -> str:
        return str(macros.value_label(float(str(np.float32(threshold))), kind))

    lower = max((node["threshold"] for node, left in steps if not left), default=-np.inf)
    upper = min((node["threshold"] for node, left in steps if left), default=np.inf)
    missing = "missing or special" if (part.value or {}).get("special") else "missing"
    if lower == np.inf:
        return f"{name} is {missing}"
    if lower == -np.inf:
        text = f"{name} is not {missing}" if upper == np.inf else f"{name} <= {limit(upper)}"
    elif upper == np.inf:
        text = f"{name} > {limit(lower)}"
    else:
        text = f"{limit(lower)} < {name} <= {limit(upper)}"
    takes_missing = all(node["missing_left"] == left for node, left in steps)
    return f"({text} or {missing})" if takes_missing else text
