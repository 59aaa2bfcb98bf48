"""The renderer, and the templates that only Python uses."""
