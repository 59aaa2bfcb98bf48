"""Puts Vega, which draws the report's charts, into the package as one script.

vl-convert makes that script. It takes 88 MB, so only the build needs it.
"""

import tempfile
from pathlib import Path
from typing import Any

import vl_convert
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SCRIPT = "oddsmith/reporting/vega.js"


class BundleVega(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            path = Path(self.root, "models_py", SCRIPT)
        else:
            self.scratch = tempfile.TemporaryDirectory()
            path = Path(self.scratch.name, "vega.js")
            build_data["force_include"][str(path)] = SCRIPT
        path.write_text(
            vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;"), encoding="utf-8"
        )
