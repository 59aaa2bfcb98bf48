"""Writes the reference pages, and the list of hidden macros: python scripts/reference.py"""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
import jinja2
import yaml
from jinja2 import nodes

from oddsmith.cli import main
from oddsmith.common import defaults

ROOT = Path(__file__).parents[1]
HIDDEN = ROOT / "macros" / "internal" / "_hidden.yml"
NOTICE = "<!-- Written by scripts/reference.py from {}. Edit the source, and run it. -->"

# Each folder's title and guide, in the order in which data flows. Other folders follow.
STAGES = {
    "history": ("History", "history.md"),
    "staging": ("Staging", None),
    "explore": ("Exploring", "explore.md"),
    "binning": ("Bins", "binning.md"),
    "scoring": ("Scoring", "scoring.md"),
    "metrics": ("Metrics", "metrics.md"),
    "challengers": ("Challengers", "challengers.md"),
    "versions": ("Versions", "versions.md"),
    "strategy": ("Strategy", "strategy.md"),
    "lifetime": ("Lifetime risk", "lifetime.md"),
    "loss": ("Expected loss", "expected-loss.md"),
    "rating": ("Rating scale", "rating.md"),
    "inference": ("Reject inference", "reject-inference.md"),
    "fairness": ("Fair lending", "fair-lending.md"),
    "monitoring": ("Monitoring", "monitoring.md"),
    "checks": ("dbt tests", "monitoring.md#dbt-tests"),
    "bi": ("BI", "bi.md"),
    "core": ("Quoting", None),
}

PYTHON_GUIDE = """\
`fit` and `load` return a `Model`, which does the next thing itself. In a notebook it shows its card.

```python
import oddsmith

model = oddsmith.fit("loans.csv", target="bad", split=0.2)
scores = model.score("loans.csv", reasons=2)
figures = model.evaluate("loans.csv", cutoff=550)
model.report("loans.csv", "report.html")
model.export("card.sql")
```

These arguments mean the same in every function.

| Argument | Meaning |
|---|---|
| `data` | A [file](files.md), a data frame, or a table or query in the database |
| `name` | A stored model's name, or a `Model`. A `Model` stays the version that it is, whatever is fitted later |
| `db` | A DuckDB file, a URL or an open connection. By default `oddsmith.duckdb`. A `Model` needs none, and looks for a table in the database that it came from |
| `out` | A file to write. A function that would return a data frame then returns the number of rows |
| `cutoff` | Between 0 and 1, the highest probability that is approved. A whole number is the lowest score that is approved. `report` and `decide` turn a probability into its score |
| `read` | The [reading options](files.md#options), as a dictionary |"""  # noqa: E501

Macro = dict[str, Any]


def described_macros() -> dict[str, list[Macro]]:
    """The public macros of each folder, as its YAML file describes them."""
    found = {
        path.parent.name: yaml.safe_load(path.read_bytes())["macros"]
        for path in sorted((ROOT / "macros").rglob("_*.yml"))
        if path != HIDDEN
    }
    return {folder: found[folder] for folder in dict.fromkeys([*STAGES, *found]) if folder in found}


def hidden_macros() -> str:
    """dbt's docs site shows every macro, unless a YAML entry of its own hides it."""
    source = "".join(path.read_text("utf-8") for path in (ROOT / "macros").rglob("*.sql"))
    first, *others = sorted(re.findall(r"{%-? *macro (_\w+|[a-z]+__\w+)\(", source))
    entries = " ".join(f"{{name:~{name},~config:~*hide}}," for name in others)
    lines = textwrap.wrap(entries, 160, initial_indent="  ", subsequent_indent="  ")
    return (
        "# Written by scripts/reference.py. These helpers may change in any release.\nmacros: [\n"
        f"  {{name: {first}, config: &hide {{docs: {{show: false}}}}}},\n"
        + "\n".join(lines).replace("~", " ")
        + "\n]\n"
    )


def parameters(name: str) -> dict[str, str | None]:
    """A macro's parameters as its source declares them, each with its default if it has one."""
    is_test = name.startswith("test_")
    own = name.removeprefix("test_")
    (path,) = (ROOT / "macros").rglob(f"{own}.sql")
    opening = rf"(?s){{%-? *{'test' if is_test else 'macro'} {own}(\(.*?\))\s*-?%}}"
    declared = re.search(opening, path.read_text(encoding="utf-8"))
    assert declared, f"{path} does not define {name}"
    source = "{% macro _" + declared[1] + " %}{% endmacro %}"
    (macro,) = jinja2.Environment().parse(source).find_all(nodes.Macro)
    names, values = [argument.name for argument in macro.args], map(_default, macro.defaults)
    optional = names[len(names) - len(macro.defaults) :]
    return dict.fromkeys(names) | dict(zip(optional, values, strict=True))


def _default(node: nodes.Expr) -> str:
    value = node.as_const(nodes.EvalContext(jinja2.Environment()))
    return str(value).lower() if value is None or isinstance(value, bool) else repr(value)


def macros_page() -> str:
    stages = described_macros()
    titles = {folder: STAGES.get(folder, (folder.title(), None)) for folder in stages}
    index = [
        (f"[{title}]({guide})" if guide else title, _links(map(_macro_name, stages[folder])))
        for folder, (title, guide) in titles.items()
    ]
    parts = [
        "# Macros",
        NOTICE.format("macros/**/_*.yml"),
        "Call each as `oddsmith.<name>`. Those that are not listed here are internal. The "
        "materializations are [`scorecard`](spec.md), [`data_file`](files.md#in-dbt) and "
        "[`sql_macros`](bi.md#in-the-working-database).",
        _table(["Guide", "Macros"], index),
    ]
    for folder, macros in stages.items():
        parts += [f"## {titles[folder][0]} macros".replace("tests macros", "tests")]
        seen: set[tuple[str, str]] = set()
        for macro in macros:
            parts += _macro_section(macro, seen)
    return _page(parts)


def _macro_name(macro: Macro) -> str:
    return str(macro["name"]).removeprefix("test_")


def _macro_section(macro: Macro, seen: set[tuple[str, str]]) -> list[str]:
    """An argument is explained once in a stage. `seen` holds those that have been."""
    supplied = ("model", "column_name") if macro["name"].startswith("test_") else ()
    declared = [
        name if default is None else f"{name}={default}"
        for name, default in parameters(macro["name"]).items()
        if name not in supplied
    ]
    explained = [(own["name"], own["description"]) for own in macro.get("arguments", ())]
    new = [pair for pair in explained if pair not in seen and pair[0] not in supplied]
    repeated = [f"`{pair[0]}`" for pair in explained if pair in seen and pair[0] not in supplied]
    # A name that changes its meaning must be explained again when it changes back.
    seen -= {pair for pair in seen if pair[0] in dict(new)}
    seen |= set(new)
    return [
        f"### {_macro_name(macro)}",
        f"`{_macro_name(macro)}({', '.join(declared)})`",
        _prose(macro["description"]),
        _table(["Argument", "Meaning"], [(f"`{name}`", _prose(text)) for name, text in new]),
        f"As above: {', '.join(repeated)}." if repeated else "",
    ]


def commands_page() -> str:
    context = click.Context(main, info_name="oddsmith")
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    options = {name: _options(command, context) for name, command in commands.items()}
    reading = [row for row, name in options["fit"].items() if name.startswith("read_")]
    shared = [row for row, name in options["fit"].items() if name in ("name", "db")]
    parts = [
        "# Commands",
        NOTICE.format("the command line's own help"),
        "DATA is a [file](files.md), or a table or query in the database. Each command is also a "
        "Python function, such as `oddsmith.fit`, which takes data frames too; `import` is "
        "`import_model` there.",
        _table(
            ["Command", "Does"],
            [(_links([name]), own.get_short_help_str(200)) for name, own in commands.items()],
        ),
        "Most take these two:",
        _table(["Option", "Meaning"], shared),
    ]
    for name, command in commands.items():
        usage = " ".join(["oddsmith", name, *command.collect_usage_pieces(context)])
        reads = all(row in options[name] for row in reading)
        stored = all(row in options[name] for row in shared)
        apart = (reading if reads else []) + (shared if stored else [])
        own = [row for row in options[name] if row not in apart]
        parts += [f"## {name}", f"`{usage}`"]
        parts += map(_prose, inspect.cleandoc(command.help or "").split("\n\n"))
        parts += [_table(["Option", "Meaning"], own)]
        more = ["`--name`, `--db`"] * stored + ["the [reading options](files.md#options)"] * reads
        parts += [f"Also: {', '.join(more)}." if more else ""]
    return _page(parts)


def _options(command: click.Command, context: click.Context) -> dict[tuple[str, str], str]:
    """Each option's flag and help, with the name that it has in Python."""
    options = [option for option in command.params if isinstance(option, click.Option)]
    records = [(option.get_help_record(context), option.name) for option in options]
    return {(f"`{own[0]}`", _prose(own[1])): str(name) for own, name in records if own}


def python_page() -> str:
    """Read from the source as text, so that each signature is shown as it is written."""
    package = ROOT / "models_py" / "oddsmith"
    parts = ["# Python", NOTICE.format("the docstrings"), PYTHON_GUIDE]
    imports = ast.parse((package / "__init__.pyi").read_bytes()).body
    imports = [line for line in imports if isinstance(line, ast.ImportFrom)]
    for line in sorted(imports, key=lambda line: line.module != "model.model"):
        module = ast.parse((package / f"{line.module.replace('.', '/')}.py").read_bytes())
        public = {alias.name for alias in line.names}
        parts += [f"## {line.module.rpartition('.')[2].title()}"]
        if line.module.startswith("api."):
            parts += [_prose(ast.get_docstring(module))]
        for node in module.body:
            if getattr(node, "name", None) in public:
                parts += _python_section(node)
    return _page(parts)


def _python_section(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    prose = [_prose(text) for text in (ast.get_docstring(node) or "").split("\n\n")]
    if isinstance(node, ast.FunctionDef):
        return [f"### oddsmith.{node.name}", f"`{_signature(node)}`", *prose]
    members = [
        (f"`{own.name if own.decorator_list else _signature(own)}`", _prose(text))
        for own in node.body
        if isinstance(own, ast.FunctionDef)
        and own.name[0] != "_"
        and (text := ast.get_docstring(own))
    ]
    return [f"### oddsmith.{node.name}", *prose, _table(["Member", "Meaning"], members)]


def _signature(function: ast.FunctionDef) -> str:
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    arguments = ast.unparse(function.args).removeprefix("self, ")
    arguments = re.sub(r"defaults\.(\w+)", lambda name: repr(getattr(defaults, name[1])), arguments)
    return f"{function.name}({arguments})"


def _links(names: Iterable[str]) -> str:
    return ", ".join(f"[`{name}`](#{name})" for name in names)


def _prose(text: str) -> str:
    """On one line, and with no `<name>` outside code for Markdown to take as HTML."""
    pieces = " ".join(text.split()).split("`")
    pieces[::2] = [piece.replace("<", "&lt;") for piece in pieces[::2]]
    return "`".join(pieces)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    cells = [[cell.replace("|", "\\|") for cell in row] for row in (header, *rows)]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]]) if rows else ""


def _page(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


PAGES = {"macros.md": macros_page, "commands.md": commands_page, "python.md": python_page}

if __name__ == "__main__":
    HIDDEN.write_text(hidden_macros(), encoding="utf-8")
    for page, write in PAGES.items():
        (ROOT / "docs" / page).write_text(write(), encoding="utf-8")
