"""What every layer may use: errors, defaults, limits and paths."""
