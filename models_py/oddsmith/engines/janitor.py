"""Removes a process's temporary files once it has ended, even by `kill -9`.

This file is also the program of the small second process that does so. It reads paths from a pipe,
which the system closes when the first process ends, however that happens.
"""

import json
import os
import shutil
import sys
from contextlib import suppress


def remove(path: str) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        os.unlink(path)  # noqa: PTH108


if __name__ == "__main__":
    for line in sys.stdin.readlines():
        remove(json.loads(line))
