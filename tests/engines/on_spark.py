from contextlib import contextmanager

from spark_cluster import cluster


@contextmanager
def database(request):
    yield cluster()
