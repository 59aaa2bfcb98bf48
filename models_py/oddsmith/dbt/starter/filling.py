"""Fills in the templates. Their own marks are << >> and <% %>, since the result is Jinja too."""

import json
from pathlib import Path
from typing import Any

import jinja2

from oddsmith.common import defaults
from oddsmith.dbt.starter.package import VENDORED
from oddsmith.dbt.starter.trial import Trial

TEMPLATES = Path(__file__).parent / "template"


def project_files(path: str, trial: Trial) -> dict[Path, str]:
    """The text of each file, for the data at `path`."""
    environment = jinja2.Environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["literal"] = literal
    values = {
        "path": path,
        "spec": trial.spec,
        "id": trial.id,
        "target": trial.outcome.column,
        "labels": f"event={literal(trial.outcome.event)}, "
        f"non_event={literal(trial.outcome.non_event)}",
        "db": defaults.DB,
        "package": VENDORED.as_posix(),
    }
    return {
        file.relative_to(TEMPLATES).with_suffix(""): environment.from_string(
            file.read_text(encoding="utf-8")
        ).render(values)
        for file in sorted(TEMPLATES.rglob("*.template"))
    }


def literal(value: Any) -> str:
    """A value as Jinja, whose literals are JSON's.

    Templates assign it with `set` or pass it to a macro. dbt reads a file that has only `config`
    and `ref` without Jinja, and would then leave the backslashes in.
    """
    is_whole = isinstance(value, float) and value.is_integer()
    return json.dumps(int(value) if is_whole else value, ensure_ascii=False)
