from contextlib import contextmanager


@contextmanager
def database(request):
    yield request.getfixturevalue("postgres_url")
