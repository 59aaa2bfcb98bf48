"""An approved card and the macros that take it, without dbt."""

import jinja2
import pytest

from oddsmith.sql.rendering import Macros


def called(text):
    """What the one macro in this text returns."""
    returned = []
    module = jinja2.Template(text).make_module({"return": returned.append})
    (name,) = [name for name in vars(module) if not name.startswith("_")]
    getattr(module, name)()
    return returned[0]


def without_queries(dialect):
    """The macros as dbt renders them for this adapter, with no database to ask."""
    return Macros(dialect, lambda sql: pytest.fail(f"Compiling ran: {sql}"), check_types=True)
