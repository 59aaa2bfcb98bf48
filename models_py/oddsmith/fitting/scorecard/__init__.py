"""The methods `smooth` and `woe`: from fine bins to a card."""
