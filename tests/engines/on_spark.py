from contextlib import contextmanager

from support.spark_cluster import cluster


@contextmanager
def database(request):
    yield cluster()
