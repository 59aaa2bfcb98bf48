"""The Python API: each module holds the function of its name."""
