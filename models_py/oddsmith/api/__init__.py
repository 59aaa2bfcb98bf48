"""The Python API, one module for each job. `oddsmith/__init__.pyi` lists what is public."""
