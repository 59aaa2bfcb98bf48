"""The commands, one module for each job. Its docstring is their heading in --help."""
