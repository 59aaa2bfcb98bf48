"""Numerical code. It takes arrays and knows nothing of SQL."""
