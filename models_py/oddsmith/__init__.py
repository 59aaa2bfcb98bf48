"""SQL-first credit scorecards.

Each verb is loaded on first use, so that importing oddsmith imports no numerical library.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from oddsmith import api
from oddsmith.common.errors import OddsmithError, OddsmithWarning

_VERBS = [module.name for module in iter_modules(api.__path__)]
__all__ = ["OddsmithError", "OddsmithWarning"]
__all__ += _VERBS


def __getattr__(name: str) -> Any:
    if name not in _VERBS:
        raise AttributeError(f"module 'oddsmith' has no attribute {name!r}")
    return getattr(import_module(f"oddsmith.api.{name}"), name)


def __dir__() -> list[str]:
    return __all__
