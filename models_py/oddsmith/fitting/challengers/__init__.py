"""Machine-learning models, stored as tables and scored in SQL."""

from oddsmith.fitting.challengers.fit import fit_challenger

__all__ = ["fit_challenger"]
