from contextlib import contextmanager

import duckdb


@contextmanager
def database(request):
    with duckdb.connect() as connection:
        yield connection
