"""Reads a policy's rules, and checks them against the rows that they are to judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from oddsmith.common.column_names import protected_attribute
from oddsmith.common.errors import OddsmithError, warn
from oddsmith.engines import Engine
from oddsmith.io import Source
from oddsmith.model.model import Model

PolicyOrFile = Sequence[Mapping[str, Any]] | str | PathLike[str] | None


@dataclass(frozen=True)
class Policy:
    rules: Any = None  # as the macros take them
    columns: tuple[str, ...] = ()  # those that the rules read


def open_policy(engine: Engine, source: Source, given: PolicyOrFile, model: Model | None) -> Policy:
    if given is None:
        return Policy()
    from oddsmith.fitting.sample.conditions import (
        check_condition,
        parse_condition,
        warn_of_spellings,
    )
    from oddsmith.sql.row_expressions import with_nulls

    rules = _read(Path(given)) if isinstance(given, str | PathLike) else given
    parsed, read = [], []
    for rule in engine.macros.policy_rules(rules):
        place = f'The policy rule "{rule["name"]}"'
        tree, columns = parse_condition(engine, source, rule["condition"], place)
        if model:
            _check_against_model(model, columns, place)
        parsed.append((rule, place, tree, columns))
        read += [column for column in columns if column not in read]

    # A column with no value, as one applicant's may be, has no type that a condition could fit.
    filled = engine.query(engine.macros.filled_counts(source.relation, read))[0] if read else {}
    empty = {column for column, count in zip(read, filled.values(), strict=True) if not count}
    usable = []
    for stated, (rule, place, tree, columns) in zip(rules, parsed, strict=True):
        condition = rule["condition"]
        if empty.intersection(columns):
            condition = with_nulls(tree, empty).sql(engine.dialect)
        check_condition(engine, source, condition, columns, place)
        warn_of_spellings(engine, source, condition, place)
        usable.append({**stated, rule["action"]: condition})
    return Policy(usable, tuple(read))


def _read(path: Path) -> Any:
    import yaml

    try:
        text = path.read_bytes()
        # Every value is read as text, so that the code 01 keeps its zero.
        given, tree = yaml.load(text, yaml.BaseLoader), yaml.compose(text, yaml.BaseLoader)
    except (OSError, RecursionError, yaml.YAMLError) as error:
        raise OddsmithError(f"Cannot read the policy {path}: {error}") from error
    if not (tree and isinstance(given, dict) and [*given] == ["policy"] and len(tree.value) == 1):
        raise OddsmithError(f"{path} must hold one key, `policy:`, with the rules listed under it.")
    rules, nodes = given["policy"], tree.value[0][1].value
    # After a forgotten dash, YAML would let one rule overwrite the one before.
    for node, rule in zip(nodes, rules, strict=True) if isinstance(rules, list) else ():
        if isinstance(rule, dict) and len(rule) < len(node.value):
            raise OddsmithError(
                f"The rule at line {node.start_mark.line + 1} of {path} repeats a key. "
                "Start each rule with a dash."
            )
    return rules


def _check_against_model(model: Model, columns: list[str], place: str) -> None:
    protected = {name.casefold() for name in model.stated_spec.get("protected", ())}
    for column in columns:
        if column.casefold() == model.fit["target"].casefold():
            raise OddsmithError(
                f'{place} uses the outcome "{column}", which is not known when deciding. '
                "Take it out of the rule."
            )
        if column.casefold() in protected:
            warn(f'{place} uses "{column}", which is protected. Check that the law allows it.')
        elif named := protected_attribute(column):
            warn(
                f'{place} uses "{column}", which is named for {named}. '
                "Check that the law allows it."
            )
