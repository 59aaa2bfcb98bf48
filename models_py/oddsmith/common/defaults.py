"""Defaults shared by the Python verbs and the command line."""

DB = "oddsmith.duckdb"
NAME = "scorecard"
CUTOFF = 0.5
DEMO_DB = "oddsmith_demo.duckdb"
DEMO_ROWS = 50_000

# The methods that give bins and points. The others are challengers.
SCORECARDS = ("smooth", "woe")

# A level that fewer borrowers hold is named in nothing that is handed out.
LEAST_BORROWERS = 10
