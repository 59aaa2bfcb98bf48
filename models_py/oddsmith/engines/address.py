"""What a `db` names, and how to show it without its secrets."""

import os
import re
from typing import Any, Literal

Kind = Literal["duckdb", "postgres", "spark"]

_POSTGRES = re.compile(r"(?i)\s*postgres(ql)?(\+\w+)?://")
# Another URL, or libpq's `host=... password=...`, which must not become the name of a new file.
_FOREIGN = re.compile(r"(?is)\s*[a-z][\w+:.-]+://.*|(.*[\s;])?(host|dbname|password)\s*=.*")


def kind_of(db: Any) -> Kind | None:
    """The engine for a path, URL or open connection. None if there is no such engine."""
    if isinstance(db, os.PathLike):
        return "duckdb"
    if isinstance(db, str):
        if _POSTGRES.match(db):
            return "postgres"
        if db.startswith("spark:"):
            return "spark"
        return None if _FOREIGN.fullmatch(db) else "duckdb"
    packages = {kind.__module__.partition(".")[0] for kind in type(db).__mro__}
    if "psycopg" in packages:
        return "postgres"
    if "pyspark" in packages:
        return "spark"
    return "duckdb" if hasattr(db, "execute") else None


def shown(db: Any) -> str:
    """`db` for a message: a URL loses its user, its password and its parameters."""
    if not isinstance(db, str | os.PathLike):
        return "the open connection"
    text = os.fspath(db)
    scheme, mark, rest = text.partition("://")
    if not mark:
        return text
    # An unescaped password may hold any character, so where it ends can be in doubt.
    if re.search(r"[?;].*@", rest):
        return f"{scheme}://..."
    return f"{scheme}://{re.split('[?;]', rest.rpartition('@')[2])[0]}"
