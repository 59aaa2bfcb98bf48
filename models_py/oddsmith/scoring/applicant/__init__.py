"""Scores applicants one at a time, by the macros' SQL in statements that are planned only once."""


class NotPlain(Exception):
    """The rows need more than a prepared statement can do. Batch scoring takes them over."""
