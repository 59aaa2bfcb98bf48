"""Files, tables, queries and data frames, each as a relation that the engine can read."""

from oddsmith.io.models import open_for_fit, open_for_model
from oddsmith.io.source import Read, Source, open_query, open_source

__all__ = ["Read", "Source", "open_for_fit", "open_for_model", "open_query", "open_source"]
