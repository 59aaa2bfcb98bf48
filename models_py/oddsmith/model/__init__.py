"""A model, and the store that keeps its versions."""
