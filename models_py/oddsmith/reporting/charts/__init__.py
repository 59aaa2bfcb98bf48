"""Charts as Vega-Lite specifications. Users' text goes only into values and titles."""
