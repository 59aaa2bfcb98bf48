"""The look that the charts share, and the pieces that they are built from."""

import math
from collections.abc import Iterable
from typing import Any

from oddsmith.common.tables import Row

Spec = dict[str, Any]

# Blue and orange stay apart in grey print and for colour-blind readers.
BLUE, ORANGE, GREY, PALE, INK = "#2b5d8c", "#c8601a", "#8b949e", "#cdd8e3", "#1f2933"
CLASSES = {"good": BLUE, "bad": ORANGE}
RISK = {"range": [BLUE, "#cfc8b8", ORANGE], "interpolate": "rgb"}
FONT = 'system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif'
# Label by label, since an axis's own format would write 0k and 0.2k.
THOUSANDS = {"labelExpr": "format(datum.value, abs(datum.value) < 1000 ? '~f' : '~s')"}

CONFIG = {
    "font": FONT,
    "aria": False,
    "background": "white",
    "padding": 4,
    "view": {"stroke": None},
    "axis": {
        **dict.fromkeys(("labelColor", "titleColor"), "#52606d"),
        **dict.fromkeys(("domainColor", "tickColor"), "#b8c2cc"),
        **{"gridColor": "#edf0f3", "labelFontSize": 11, "titleFontSize": 11},
        **{"titleFontWeight": "normal", "labelLimit": 150, "titleLimit": 300},
    },
    "axisQuantitative": {"tickCount": 5},
    "legend": {
        **dict.fromkeys(("labelColor", "titleColor"), "#52606d"),
        **{"orient": "bottom", "labelFontSize": 11, "titleFontSize": 11, "offset": 12},
        **{"titleFontWeight": "normal", "gradientLength": 130, "gradientThickness": 8},
    },
    "mark": {"color": BLUE},
    "text": {"color": INK, "fontSize": 11},
    "line": {"strokeWidth": 1.8},
}


def chart(*layers: Spec, height: int = 260, **more: Any) -> Spec:
    return {"height": height, "layer": [each for each in layers if each], **more}


def layer(rows: Iterable[Row], mark: str | Spec, **encoding: Any) -> Spec:
    """Only the columns that are drawn go into the file. Nothing if there are no rows."""
    channels = [c for v in encoding.values() for c in (v if isinstance(v, list) else [v])]
    fields = dict.fromkeys(c["field"] for c in channels if c and "field" in c)
    values = [{name: _plain(row[name]) for name in fields} for row in rows]
    drawn = {name: channel for name, channel in encoding.items() if channel}
    return {"data": {"values": values}, "mark": mark, "encoding": drawn} if values else {}


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        # Vega keys plain objects by value, so "constructor" would meet a property of its own.
        return f"{value}\u200b" if value in _OBJECT_PROPERTIES or value.startswith("__") else value
    if not isinstance(value, float):
        return value
    return float(f"{value:.{12 if abs(value) >= 1000 else 6}g}") if math.isfinite(value) else None


_OBJECT_PROPERTIES = {
    *("constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"),
    *("toLocaleString", "toString", "valueOf"),
}


def stacked(rows: list[Row], names: dict[str, str]) -> list[Row]:
    """A row for each known value of the columns in `names`, as `value` and its `series`."""
    return [
        row | {"series": series, "value": row[key]}
        for row in rows
        for key, series in names.items()
        if row[key] is not None
    ]


def number(field: str, title: str | None = None, format: str | None = None, **more: Any) -> Spec:
    axis = {"axis": THOUSANDS if format == "~s" else {"format": format}} if format else {}
    return {"field": field, "type": "quantitative", "title": title, **axis, **more}


def share(field: str, title: str | None = None, **more: Any) -> Spec:
    return number(field, title, ".1~%", **more)


def named(field: str, title: str | None = None, **more: Any) -> Spec:
    """Text, in the order of the rows."""
    return {"field": field, "type": "nominal", "title": title, "sort": None, **more}


def tips(**columns: tuple[str, str | None]) -> list[Spec]:
    """A tooltip from column=(title, format). Text has no format."""
    return [
        {"field": name, "title": title}
        | ({"type": "quantitative", "format": form} if form else {"type": "nominal"})
        for name, (title, form) in columns.items()
    ]


def colours(field: str, palette: dict[str, str]) -> Spec:
    scale = {"domain": list(palette), "range": list(palette.values())}
    return named(field, scale=scale, legend={"symbolOpacity": 1})


def guide(channel: str, value: float) -> Spec:
    """A dashed line across the chart."""
    mark = {"type": "rule", "color": INK, "strokeDash": [3, 3], "opacity": 0.6}
    return layer([{"at": value}], mark, **{channel: {"field": "at", "type": "quantitative"}})


def diagonal(end: float = 1) -> Spec:
    mark = {"type": "line", "color": GREY, "strokeDash": [3, 3], "strokeWidth": 1}
    along = {"field": "at", "type": "quantitative"}
    return layer([{"at": 0}, {"at": end}], mark, x=along, y=along)
