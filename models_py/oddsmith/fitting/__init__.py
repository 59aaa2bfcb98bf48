"""From rows in the database to the tables of a model."""
