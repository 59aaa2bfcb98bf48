"""The tables that every challenger has: `<name>` and `<name>_features`."""

import json
from typing import Any

import pyarrow as pa

from oddsmith.common.tables import make_table
from oddsmith.fitting.challengers.encoding import Part
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.fit import FEATURE_TYPES


def input_table(training: Training, parts: list[Part]) -> pa.Table:
    label, rows, count = training.engine.macros.bin_label, [], 0
    for position, part in enumerate(parts):
        count += part.used
        rows.append(
            {
                "feature": part.feature,
                "bin": "(value)" if part.bin is None else label(part.bin, part.input["type"]),
                "input": count if part.used else None,
                "position": position,
                "rule": json.dumps(part.rule, ensure_ascii=False),
            }
        )
    types = {"feature": str, "bin": str, "input": int, "position": int, "rule": str}
    return make_table(rows, types)


def feature_table(
    columns: list[Column],
    ivs: dict[str, float],
    importance: dict[str, float],
    left_out: dict[str, str],
) -> pa.Table:
    rows: list[dict[str, Any]] = [
        {
            "feature": column.name,
            "kept": True,
            "iv": ivs[column.name],
            "kind": "category" if column.is_category else "number",
            "importance": importance[column.name],
        }
        for column in columns
    ]
    rows += [{"feature": name, "kept": False, "reason": why} for name, why in left_out.items()]
    return make_table(rows, FEATURE_TYPES | {"importance": float})
