"""The HTML report and its charts. Every figure is a stored table or the result of a macro."""
