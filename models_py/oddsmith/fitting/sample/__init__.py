"""Which rows and columns a model is fitted on."""
