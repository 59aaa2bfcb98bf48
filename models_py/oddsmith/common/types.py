"""The kinds of argument that the public functions share."""

import os
from collections.abc import Sequence
from typing import Any, TypeAlias

# A file, folder or pattern, a table or query in the database, or a data frame of any library.
Data: TypeAlias = Any
# A DuckDB file, a postgresql:// or spark: URL, or an open connection. None is the usual one.
Database: TypeAlias = Any
Destination: TypeAlias = str | os.PathLike[str]
Columns: TypeAlias = str | Sequence[str]
