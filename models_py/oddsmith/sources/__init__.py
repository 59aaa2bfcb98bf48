"""Files, tables, queries and data frames, each as a relation that the engine can read."""

from oddsmith.sources.source import Read, Source, open_source

__all__ = ["Read", "Source", "open_source"]
