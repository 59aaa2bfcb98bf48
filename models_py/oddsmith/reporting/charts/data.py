"""Charts of the data."""

from typing import Any

from oddsmith.common.tables import Row
from oddsmith.reporting.charts.parts import (
    BLUE,
    CLASSES,
    GREY,
    ORANGE,
    RISK,
    THOUSANDS,
    Spec,
    chart,
    colours,
    layer,
    named,
    number,
    share,
    tips,
)

_PALETTE = CLASSES | {"all": GREY}
_BOX_TOP, _BOX_STEP, _BOX_SIZE = -26, 11, 7  # pixels, above the plot


def _by_class(rows: list[Row]) -> list[Row]:
    """The bads and the goods or, where no outcome is known, all rows."""
    return [r for r in rows if r["class"] in CLASSES] or [r for r in rows if r["class"] == "all"]


def distribution(
    histogram: list[Row],
    density: list[Row],
    boxes: list[Row],
    title: str | None = None,
    *,
    is_whole: bool = False,
    height: int = 170,
) -> Spec:
    """A histogram for each class, with its density on the same scale and its box plot above."""
    bins = [row for row in _by_class(histogram) if row["density"] is not None]
    if not bins:
        return {}
    width = bins[0]["upper_edge"] - bins[0]["lower_edge"]
    # The bin (2, 3] of whole numbers holds only 3, so it is centred there.
    shift = 0.5 if is_whole else 0
    bars = [r | {"from": r["lower_edge"] + shift, "to": r["upper_edge"] + shift} for r in bins]
    low, high = min(row["from"] for row in bars), max(row["to"] for row in bars)
    palette = {name: _PALETTE[name] for name in _PALETTE if any(r["class"] == name for r in bins)}
    colour = colours("class", palette)
    scale = {"domain": [low, high], "nice": False, "zero": False}
    axis: Spec = {"grid": False, "tickMinStep": 1 if is_whole else 0}
    if max(abs(low), abs(high)) >= 10_000 and high - low > abs(high) / 10:
        axis |= THOUSANDS
    curve = [row | {"share": row["density"] * width} for row in _by_class(density)]
    return chart(
        layer(
            bars,
            {"type": "rect", "opacity": 0.3 if curve else 0.5},
            x=number("from", title, scale=scale, axis=axis),
            x2={"field": "to"},
            y=share("share", "Share of class"),
            y2={"datum": 0},
            color=colour,
            tooltip=tips(
                lower_edge=("Above", ",~f"), upper_edge=("Up to", ",~f"), share=("Share", ".2%")
            ),
        ),
        layer(
            curve,
            {"type": "line", "clip": True, "strokeWidth": 1.5},
            x=number("x", title),
            y=share("share", "Share of class"),
            color=colour,
        ),
        *_boxes(_by_class(boxes), low, high, colour, title),
        height=height,
    )


def _boxes(rows: list[Row], low: float, high: float, colour: Spec, title: str | None) -> list[Spec]:
    figures = ("lower_whisker", "q1", "median", "q3", "upper_whisker")
    placed = [
        {name: min(max(row[name], low), high) for name in figures}
        | {"class": row["class"], "y": _BOX_TOP + _BOX_STEP * place}
        for place, row in enumerate(rows)
    ]
    y = {"field": "y", "type": "quantitative", "scale": None}

    def span(start: str, end: str, **mark: Any) -> Spec:
        x = number(start, title)
        return layer(placed, {"type": "rule", **mark}, x=x, x2={"field": end}, y=y, color=colour)

    median = {"type": "point", "shape": "stroke", "angle": 90, "size": 110, "opacity": 1}
    return [
        span("lower_whisker", "upper_whisker"),
        span("q1", "q3", strokeWidth=_BOX_SIZE, opacity=0.45),
        layer(placed, median, x=number("median", title), y=y, color=colour),
    ]


def levels(rows: list[Row]) -> Spec:
    """Each level's share of the rows, labelled with its bad rate."""
    names = {"missing": "(missing)", "other": "({levels:,} other)"}
    bars, labels = [], []
    for row in rows:
        name = row["level"] if row["kind"] == "level" else names[row["kind"]].format(**row)
        name += "\u200b" * (row["kind"] != "level")  # apart from a level that is spelt the same
        rate = row.get("event_rate")
        parts = {"all": 1} if rate is None else {"bad": rate, "good": 1 - rate}
        start = 0
        for kind, part in parts.items():
            end = start + part * row["share"]
            bars.append(row | {"name": name, "class": kind, "from": start, "to": end})
            start = end
        text = "" if rate is None else f"{rate:.1%} bad"
        labels.append({"name": name, "to": row["share"], "text": text})
    palette = {name: _PALETTE[name] for name in _PALETTE if any(b["class"] == name for b in bars)}
    y = named("name", axis={"ticks": False, "labelPadding": 5, "labelLimit": 90})
    scale = {"domain": [0, 1.4 * max(row["share"] for row in rows)], "nice": False}
    return chart(
        layer(
            bars,
            {"type": "bar", "opacity": 0.85, "height": {"band": 0.8}},
            x=share("from", "Share of rows", scale=scale),
            x2={"field": "to"},
            y=y,
            color=colours("class", palette),
            tooltip=tips(name=("Level", None), rows=("Rows", ",.0f")),
        ),
        layer(
            labels,
            {"type": "text", "align": "left", "dx": 4, "fontSize": 10},
            x=share("to", "Share of rows"),
            y=y,
            text={"field": "text"},
        ),
        height=20 * len(rows),
    )


def pair(cells: list[Row], whole: list[str], highest_rate: float) -> Spec:
    """`whole` names the columns of whole numbers. Pairs share a scale up to `highest_rate`."""

    def centre(row: Row, axis: str) -> float:
        edges = row[f"{axis}_lower_edge"] + row[f"{axis}_upper_edge"]
        return float(edges + (row[f"{axis}_column"] in whole)) / 2

    points = [row | {axis: centre(row, axis) for axis in "xy"} for row in cells]
    has_rates = any(row.get("event_rate") is not None for row in cells)
    rate = {"event_rate": ("Bad rate", ".1%")} if has_rates else {}

    def along(axis: str) -> Spec:
        values = [abs(point[axis]) for point in points]
        form = "~s" if max(values) >= 10_000 and min(values) < max(values) / 2 else None
        scale = {"zero": False, "nice": False, "padding": 10}
        drawn = number(axis, cells[0][f"{axis}_column"], form, scale=scale)
        return {"axis": {"tickMinStep": int(drawn["title"] in whole)}} | drawn

    return chart(
        layer(
            points,
            {"type": "circle", "opacity": 0.95},
            x=along("x"),
            y=along("y"),
            size=number("rows", scale={"range": [22, 260]}, legend=None),
            color=has_rates
            and number(
                "event_rate",
                "Bad rate",
                scale=RISK | {"domainMin": 0, "domainMax": highest_rate},
                legend={"format": ".0%", "titleOrient": "left", "tickCount": 3},
            ),
            tooltip=tips(rows=("Rows", ",.0f"), **rate),
        ),
        height=190,
    )


def correlations(rows: list[Row]) -> Spec:
    count = len({row["x_column"] for row in rows})
    known = [row for row in rows if row["correlation"] is not None]
    bare = {"ticks": False, "domain": False, "labelLimit": 110, "labelPadding": 4}
    x, y = named("x_column", axis=bare | {"labelAngle": -45}), named("y_column", axis=bare)
    scale = {"domain": [-1, 0, 1], "range": [ORANGE, "#f7f7f5", BLUE], "interpolate": "rgb"}
    shown = [r for r in known if r["x_column"] != r["y_column"] and abs(r["correlation"]) >= 0.1]
    size = {"expr": f"min(11, width / {count} / 3)"}
    return chart(
        layer(
            known,
            {"type": "rect", "stroke": "white"},
            x=x,
            y=y,
            color=number("correlation", "Correlation", scale=scale, legend={"titleOrient": "left"}),
            tooltip=tips(x_column=("Of", None), y_column=("With", None), correlation=("r", ".3f")),
        ),
        layer(
            shown,
            {"type": "text", "fontSize": size},
            x=x,
            y=y,
            text={"field": "correlation", "format": ".2f"},
            color={
                "condition": {"test": "abs(datum.correlation) > 0.7", "value": "white"},
                "value": "black",
            },
        ),
        height=count * (26 if count <= 15 else 20),
    )
