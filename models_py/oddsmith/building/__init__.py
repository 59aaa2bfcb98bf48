"""The steps that every method shares, from opened rows to a stored version."""
