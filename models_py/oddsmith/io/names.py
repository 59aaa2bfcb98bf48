"""Column names."""

from collections.abc import Iterable

from oddsmith.common.errors import OddsmithError


def check_distinct(names: Iterable[str], label: str) -> None:
    """DuckDB would rename the second of two, and a model could then read the wrong one."""
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise OddsmithError(f'{label} has two columns named "{name}". Rename one.')
        seen.add(name.casefold())
