"""Tables about rows, scored or not."""
