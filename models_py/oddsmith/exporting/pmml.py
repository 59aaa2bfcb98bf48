"""A scorecard as a PMML 4.4 Scorecard: whole points, and reason codes by points below."""

import re
import string
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from oddsmith.common.errors import OddsmithError
from oddsmith.common.release import VERSION
from oddsmith.common.tables import Row
from oddsmith.model.card import rule_inputs
from oddsmith.model.model import Model
from oddsmith.sql.plain_rules import Test, rule_tests
from oddsmith.sql.rendering import Macros

_DATA_TYPES = {
    "integer": "double",
    "number": "double",
    "float": "double",
    "text": "string",
    "boolean": "boolean",
    "date": "integer",  # days since 1970; evaluators disagree on how PMML's own dates are given
}
# Evaluators differ on ties, and on whether no points lost is a reason. Lowering each baseline by
# one more of these steps leaves neither case, and is too little to change any other order.
_TIE_STEP = 1e-7
_TARGET = "oddsmith_score"  # some evaluators want a model of models to name what it predicts
_KEY = "{} (as matched)"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def scorecard_pmml(macros: Macros, model: Model, reasons: int, against: str | float | None) -> str:
    cards, inputs = macros.cards(macros.read_card(model.for_macros, "PMML")), model.inputs
    outputs = ["score", *(f"reason_{place + 1}" for place in range(reasons))]
    if taken := set(outputs) & set(inputs):
        raise OddsmithError(f'The input "{min(taken)}" has the name of a PMML output. Rename it.')

    loose = list(dict.fromkeys(read["column"] for _, read in model.reads if read.get("loose")))
    own = [] if model.segments else loose  # a segment's card sees the fields of the whole
    scorecards = [_scorecard(macros, card, inputs, own, outputs, against) for card in cards]
    limits = {
        factor["column"]: macros.factor_limit(factor)
        for card in cards
        for rows in card["features"].values()
        for factor in rows[0]["rule"].get("times", ())
        if factor["type"] != "date"
    }
    fields = [_field(column, kind, limits.get(column)) for column, kind in inputs.items()]
    if model.segments:
        fields.append(_field(_TARGET, "number", None))
        return _document(model, fields, _segmented(macros, model, cards, scorecards, loose))
    return _document(model, fields, scorecards[0])


def _segmented(
    macros: Macros, model: Model, cards: list[Row], scorecards: list[Element], loose: list[str]
) -> Element:
    """A row that no segment selects gets no score."""
    routes = [card["route"] for card in cards]
    if "sql" in routes[0]:
        tests = rule_tests(routes[0]["sql"], model.inputs)
        own = ([test for name, test in tests if name in route["levels"]] for route in routes)
        predicates = [_joined("or", list(map(_predicate, each))) for each in own]
    else:
        listed = [level for route in routes for level in route.get("levels", ())]
        predicates = [_in_bin(macros, route, listed, has_ranges=False) for route in routes]
    segments = []
    for card, scorecard, predicate in zip(cards, scorecards, predicates, strict=True):
        if "segment" not in model.inputs:
            name = _constant(card["segment"])
            kind = {"feature": "transformedValue", "optype": "categorical", "dataType": "string"}
            scorecard[1].append(_node("OutputField", name, name="segment", **kind))
        segments.append(_node("Segment", predicate, scorecard, id=card["segment"]))
    schema = _schema(model.inputs)
    schema.append(_node("MiningField", name=_TARGET, usageType="target"))
    return _node(
        "MiningModel",
        schema,
        *_key_fields(loose),
        _node("Segmentation", *segments, multipleModelMethod="selectFirst"),
        modelName=model.name,
        functionName="regression",
    )


def _predicate(test: Test) -> Element:
    if test.field is None:
        return _joined(test.operator, [_predicate(part) for part in test.parts])
    return _node("SimplePredicate", field=test.field, operator=test.operator, value=test.value)


def _scorecard(
    macros: Macros,
    card: Row,
    inputs: Mapping[str, str],
    loose: list[str],
    outputs: list[str],
    against: str | float | None,
) -> Element:
    possible = macros.reason_groups(card, against)
    steps: dict[int, int] = {}
    for place, group in enumerate(possible["groups"], 1):
        steps.setdefault(group["features"][0]["number"], place)
    characteristics = []
    for feature in possible["features"]:
        # Where only some bins have a code, the feature may be all that a row has under it.
        is_split = len({row["code"] for row in feature["bins"]}) > 1
        step = steps.get(feature["number"], feature["number"] if is_split else 0)
        baseline = round(feature["baseline"] - _TIE_STEP * step, 7)
        characteristics.append(_characteristic(macros, feature["bins"], baseline))
    (base,), *_ = card["features"].values()
    return _node(
        "Scorecard",
        _schema(inputs),
        _node("Output", *(_output(output, rank) for rank, output in enumerate(outputs))),
        *_key_fields(loose),
        _node("Characteristics", *(characteristics or [_characteristic_of_nothing()])),
        modelName=card.get("segment", card["name"]),
        functionName="regression",
        initialScore=base["points"],
        useReasonCodes="true" if characteristics else "false",
        reasonCodeAlgorithm="pointsBelow",
        baselineMethod="other",
    )


def _document(model: Model, fields: list[Element], scorecard: Element) -> str:
    document = _node(
        "PMML",
        _node(
            "Header",
            _node("Application", name="oddsmith", version=VERSION),
            modelVersion=model.version,
        ),
        _node("DataDictionary", *fields, numberOfFields=len(fields)),
        scorecard,
        xmlns="http://www.dmg.org/PMML-4_4",
        version="4.4",
    )
    ElementTree.indent(document)
    text = ElementTree.tostring(document, "unicode")
    if found := _NOT_XML.search(text):
        raise OddsmithError(
            f"A name or level holds the character {found[0]!r}, which XML cannot carry. "
            "Clean it in staging, or export SQL."
        )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _node(tag: str, *children: Element, **attributes: Any) -> Element:
    node = Element(tag, {key: str(own) for key, own in attributes.items() if own is not None})
    node.extend(children)
    return node


def _field(column: str, kind: str, limit: float | None) -> Element:
    """A value outside a field's interval is invalid, and the row then gets no score."""
    field = _node("DataField", name=column, optype=_optype(kind), dataType=_DATA_TYPES[kind])
    if limit:
        field.append(
            _node("Interval", closure="closedClosed", leftMargin=-limit, rightMargin=limit)
        )
    if _DATA_TYPES[kind] == "double":
        field.append(_node("Value", value="NaN", property="missing"))
    return field


def _schema(inputs: Iterable[str]) -> Element:
    return _node("MiningSchema", *(_node("MiningField", name=column) for column in inputs))


def _key_fields(loose: list[str]) -> list[Element]:
    return [_node("LocalTransformations", *map(_key_field, loose))] if loose else []


def _key_field(column: str) -> Element:
    """What the macro level_key gives. PMML's lowercase would also change letters beyond Z."""
    key = _node("FieldRef", field=column)
    for pair in ((r"[\t\u00a0]", " "), *((c.upper(), c) for c in string.ascii_lowercase)):
        key = _apply("replace", key, *map(_constant, pair))
    name, trimmed = _KEY.format(column), _apply("trimBlanks", key)
    return _node("DerivedField", trimmed, name=name, optype="categorical", dataType="string")


def _optype(kind: str) -> str:
    return "categorical" if kind in ("text", "boolean") else "continuous"


def _output(name: str, rank: int) -> Element:
    if rank:
        return _node("OutputField", name=name, feature="reasonCode", rank=rank, dataType="string")
    return _node("OutputField", name=name, feature="predictedValue", dataType="double")


def _characteristic_of_nothing() -> Element:
    return _node("Characteristic", _node("Attribute", _node("True"), partialScore=0))


def _characteristic(macros: Macros, rows: list[Row], baseline: float) -> Element:
    rule = rows[0]["rule"]
    if any("sql" in read for read in rule_inputs(rule)):
        raise OddsmithError(
            f'The feature "{rows[0]["feature"]}" is a sql term, which PMML cannot carry. '
            "Compute it in a staging model and fit on that column, or export SQL."
        )
    return _node(
        "Characteristic",
        *(_attribute(macros, row, rows) for row in rows),
        name=rows[0]["feature"],
        reasonCode=rows[0]["code"],
        baselineScore=baseline,
    )


def _attribute(macros: Macros, row: Row, rows: list[Row]) -> Element:
    conditions = []
    for axis, condition in enumerate(row["rule"]["when"]):
        peers = [other["rule"]["when"] for other in rows]
        peers = [when for when in peers if when[:axis] == row["rule"]["when"][:axis]]
        listed = dict.fromkeys(level for when in peers for level in when[axis].get("levels", ()))
        has_ranges = any(when[axis].get("ranges") for when in peers)
        conditions.append(_in_bin(macros, condition, list(listed), has_ranges))
    predicate = _joined("and", conditions)
    own_code = None if row["code"] == rows[0]["code"] else row["code"]
    if not row["points_per_unit"]:
        return _node("Attribute", predicate, partialScore=row["points"], reasonCode=own_code)

    product, *others = map(_factor, row["rule"]["times"])
    for factor in others:
        product = _apply("*", product, factor)
    scaled = _apply("*", _constant(row["points_per_unit"]), product)
    rounded = _apply("floor", _apply("+", scaled, _constant(0.5)))
    points = _node("ComplexPartialScore", _apply("+", _constant(row["points"]), rounded))
    return _node("Attribute", predicate, points, reasonCode=own_code)


def _in_bin(macros: Macros, condition: Row, listed: list[Any], has_ranges: bool) -> Element:
    """A bin's predicate, true for no other bin's values. `listed` are the levels of all bins."""

    def test(operator: str, value: Any = None) -> Element:
        is_keyed = value is not None and condition.get("loose")
        field = _KEY.format(condition["column"]) if is_keyed else condition["column"]
        return _node("SimplePredicate", field=field, operator=operator, value=value)

    def keys(levels: list[Any]) -> list[Any]:
        if not condition.get("loose"):
            return levels
        spelled = macros.level_keys(levels, condition.get("accents", {}))
        return list(dict.fromkeys(key for own in spelled for key in own))

    def span(value: float) -> tuple[float, float]:
        is_single = condition["type"] == "float"
        return _single_precision_span(value) if is_single else (value, value)

    def equal(level: Any, wanted: bool) -> Element:
        if condition["type"] != "float":
            return test("equal" if wanted else "notEqual", level)
        lower, upper = span(level)
        if wanted:
            return _joined("and", [test("greaterThan", lower), test("lessOrEqual", upper)])
        return _joined("or", [test("lessOrEqual", lower), test("greaterThan", upper)])

    listed = keys(listed)
    markers = [marker for marker in keys(macros.input_markers(condition)) if marker not in listed]
    own = keys(condition.get("levels", [])) + (markers if condition.get("missing") else [])
    ways, listed = [equal(level, True) for level in own], listed + markers
    ranges = condition.get("ranges", [])
    if condition.get("unseen") and not has_ranges:
        ranges = [[None, None]]
    for lower, upper in ranges:
        parts = [test("isNotMissing")] if lower is None and upper is None else []
        parts += [] if lower is None else [test("greaterThan", span(lower)[1])]
        parts += [] if upper is None else [test("lessOrEqual", span(upper)[1])]
        ways.append(_joined("and", parts + [equal(level, False) for level in listed]))
    if condition.get("missing"):
        ways.append(test("isMissing"))
    return _joined("or", ways)


def _single_precision_span(value: float) -> tuple[float, float]:
    """The doubles in (lower, upper] are those that round to `value` in single precision."""
    single, bounds = np.float32(value), []
    for direction in (-np.inf, np.inf):
        middle = (float(single) + float(np.nextafter(single, np.float32(direction)))) / 2
        rounds_down = float(np.float32(middle)) < middle
        bounds.append(middle if rounds_down else float(np.nextafter(middle, -np.inf)))
    return bounds[0], bounds[1]


def _joined(operator: str, predicates: list[Element]) -> Element:
    if len(predicates) > 1:
        return _node("CompoundPredicate", *predicates, booleanOperator=operator)
    return predicates[0] if predicates else _node("True" if operator == "and" else "False")


def _apply(function: str, *arguments: Element) -> Element:
    return _node("Apply", *arguments, function=function)


def _constant(value: float | str) -> Element:
    constant = _node("Constant", dataType="string" if isinstance(value, str) else "double")
    constant.text = value if isinstance(value, str) else repr(float(value))
    return constant


def _factor(factor: Row) -> Element:
    return _node("FieldRef", field=factor["column"], mapMissingTo=factor["fill"])
