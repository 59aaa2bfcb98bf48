"""Spark's failures as messages for the user."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from py4j.protocol import Py4JError, Py4JNetworkError
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger

from oddsmith.common.errors import OddsmithError

# Spark wraps the cause in the failures of its task, stage and job, and follows it with our SQL.
_CAUSE = re.compile(r"(?s)\[([A-Z_.]{8,})\] ((?:(?!\[[A-Z_.]{8,}\] ).)*?) SQLSTATE: \w{5}")
_STACK = re.compile(r"(?s)\n(\tat |JVM stacktrace|== SQL).*")
_STOPPED = (
    "Spark has stopped, which usually means that it ran out of memory. "
    "Raise SPARK_DRIVER_MEMORY and start again."
)
_ADVICE = {
    "No module named 'oddsmith'": (
        "The executors' Python lacks oddsmith. Install it there, or name a Python that has it "
        "in PYSPARK_PYTHON."
    ),
    "Another instance of Derby": (
        "The folder metastore_db is open in another program. Close it there and try again."
    ),
    "OutOfMemoryError": (
        "Spark ran out of memory. Raise spark.executor.memory or, on one machine, "
        "SPARK_DRIVER_MEMORY."
    ),
}


@contextmanager
def plain_errors() -> Iterator[None]:
    # PySpark would also print each failure, as JSON with the JVM's stack.
    logger = PySparkLogger.getLogger("SQLQueryContextLogger")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        with warnings.catch_warnings():
            # Rows travel as Arrow, so the version of pandas does not matter.
            warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
            yield
    except (ConnectionRefusedError, ConnectionResetError, EOFError, Py4JNetworkError) as error:
        raise OddsmithError(_STOPPED) from error
    except (PySparkException, Py4JError) as error:
        raise OddsmithError(_message(error)) from error
    finally:
        logger.disabled = was_disabled


def _message(error: Exception) -> str:
    if type(error) is Py4JError:
        return _STOPPED  # the call got no answer
    text = str(error)
    whole = text + str(getattr(error, "_stackTrace", ""))
    for words, advice in _ADVICE.items():
        if words in whole:
            return advice
    causes = dict(_CAUSE.findall(whole))
    if ours := causes.get("USER_RAISED_EXCEPTION"):
        return str(ours)
    if causes:
        return f"Spark: {list(causes.values())[-1]}"
    return f"Spark: {_STACK.sub('', text).strip()}"
