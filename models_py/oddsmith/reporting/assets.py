"""The page's templates and chart library, kept between runs as Python keeps its bytecode."""

from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jinja2

from oddsmith.common.errors import OddsmithError
from oddsmith.io.output import write_text
from oddsmith.reporting.formats import FORMATS
from oddsmith.sql.rendering import BytecodeCache

_KEPT = Path(__file__).with_name("__pycache__")


@cache
def templates() -> jinja2.Environment:
    pattern = f"page.%s.oddsmith-{version('oddsmith')}.jinja-{jinja2.__version__}"
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        bytecode_cache=BytecodeCache(str(_KEPT), pattern),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )
    environment.filters |= {f"as_{name}": write for name, write in FORMATS.items()}
    environment.globals |= {"formats": FORMATS}
    # Vega-Lite reads some mappings in order, and the charts are most of the file.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


@cache
def chart_library() -> str:
    """Vega as one script, which takes longer to bundle than a small report takes to measure."""
    kept = _KEPT / f"vega.vl-convert-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    script = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
    with suppress(OSError, OddsmithError):
        _KEPT.mkdir(exist_ok=True)
        write_text(kept, script)
    return script
