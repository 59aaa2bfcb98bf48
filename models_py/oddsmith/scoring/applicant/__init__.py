"""Scores applicants one at a time, by the macros' SQL in statements that are planned only once."""
