"""Runs the dbt package's macros with plain jinja2, so that no SQL is written twice.

Only the part of dbt's context that the macros use is provided. A macro lives in the file of its
name, with its `default__` variant, and is compiled on first use. An `<adapter>__` variant is in
that file or in one of its own name. Python may call a private macro without its underscore.
Unlike in dbt, an undefined name or key is an error, so read an optional key with `get`.
"""

import datetime
import hashlib
import itertools
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any, NoReturn

import jinja2
from jinja2.bccache import Bucket

from oddsmith.common.errors import OddsmithError, warn
from oddsmith.common.paths import MACROS, TEMPLATES

Query = Callable[[str], list[dict[str, Any]]]

# As in dbt, these adapters take their parent's variant where they have none.
_PARENTS = {"databricks": "spark", "redshift": "postgres"}
# These make a text of their arguments alone, and a wide card calls them many thousand times.
_PURE = {"number", "text", "identifier", "type_name", "as_number", "infinity", "label_number"}


class BytecodeCache(jinja2.FileSystemBytecodeCache):
    """As for Python's own bytecode, a read-only folder is only slower."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


_JINJA = jinja2.Environment(
    extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"], undefined=jinja2.StrictUndefined
)
_BYTECODE = BytecodeCache(
    str(Path(__file__).with_name("__pycache__")), f"macro.%s.jinja-{jinja2.__version__}"
)


class _Return(Exception):
    """Carries the value of dbt's `return()` out of a macro."""


def _return(value: Any) -> NoReturn:
    raise _Return(value)


def _fail(message: str) -> NoReturn:
    raise OddsmithError(message)


def _warn(message: str) -> str:
    warn(message)
    return ""


def _md5(text: str) -> str:
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()


def _returning(macro: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return macro(*args, **kwargs)
        except _Return as returned:
            return returned.args[0]

    return call


def _remembering(macro: Callable[..., str]) -> Callable[..., str]:
    remembered = lru_cache(4096, typed=True)(macro)

    def call(*args: Any, **kwargs: Any) -> str:
        # Zero is left out, since 0.0 and -0.0 are equal as keys.
        is_plain = not kwargs and all(type(arg) in (str, int, float) and arg for arg in args)
        return remembered(*args) if is_plain else macro(*args, **kwargs)

    return call


@cache
def _macro_files() -> dict[str, Path]:
    paths = (path for folder in (MACROS, TEMPLATES) for path in folder.rglob("*.sql"))
    return {path.stem.removeprefix("_"): path for path in paths}


@cache
def _compiled(name: str) -> CodeType:
    path = _macro_files()[name]
    source = path.read_text(encoding="utf-8")
    bucket = _BYTECODE.get_bucket(_JINJA, name, str(path), source)
    if bucket.code is None:
        bucket.code = _JINJA.compile(source, name, str(path))
        _BYTECODE.set_bucket(bucket)
    return bucket.code


class Macros:
    """The `oddsmith` namespace of dbt: `macros.performance(...)` calls that macro."""

    def __init__(self, dialect: str, query: Query, check_types: bool = False) -> None:
        """`check_types` is for SQL that will meet tables unseen here: see checked_input."""
        self._dialect = dialect
        self._query = query
        self._modules: dict[str, Any] = {}
        self._context = {
            "oddsmith": self,
            "execute": True,
            **({} if check_types else {"types_are_checked": True}),
            "return": _return,
            "run_query": self._run_query,
            "adapter": SimpleNamespace(dispatch=cache(self._dispatch)),
            "exceptions": SimpleNamespace(raise_compiler_error=_fail, warn=_warn),
            "modules": SimpleNamespace(re=re, datetime=datetime, itertools=itertools),
            "target": SimpleNamespace(type=dialect),
            "flags": SimpleNamespace(WHICH="run", EMPTY=False),
            "config": {},
            "fromjson": json.loads,
            "tojson": json.dumps,
            "local_md5": _md5,
            "zip": zip,
        }

    def stage_reused_with(self, stage: Callable[[str], str]) -> None:
        """`stage` turns a query into a temporary relation: see the macro `_reused`."""
        self._context["stage_for_reuse"] = stage

    def __getattr__(self, name: str) -> Callable[..., Any]:
        plain = name.removeprefix("_")
        if plain not in _macro_files():
            raise AttributeError(f"There is no macro named {name}")
        macro = _returning(self._module(plain)[_macro_files()[plain].stem])
        macro = _remembering(macro) if plain in _PURE else macro
        setattr(self, name, macro)
        return macro

    def _module(self, name: str) -> Any:
        if name not in self._modules:
            template = jinja2.Template.from_code(
                _JINJA, _compiled(name), _JINJA.make_globals(self._context)
            )
            context = template.new_context()
            list(template.root_render_func(context))
            self._modules[name] = context.vars  # a module would hide the private names
        return self._modules[name]

    def _dispatch(self, name: str, package: str) -> Callable[..., Any]:
        for dialect in (self._dialect, _PARENTS.get(self._dialect)):
            variant = f"{dialect}__{name}"
            if found := self._module(variant if variant in _macro_files() else name).get(variant):
                return _returning(found)
        return _returning(self._module(name)[f"default__{name}"])

    def _run_query(self, sql: str) -> SimpleNamespace:
        rows = self._query(sql)
        return SimpleNamespace(
            column_names=list(rows[0]) if rows else [], rows=[tuple(row.values()) for row in rows]
        )
