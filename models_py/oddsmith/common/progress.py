"""A status line for long work, shown only when stderr is a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

QUIET_SECONDS = 0.5


@contextmanager
def step(label: str) -> Iterator[None]:
    """Show `label` with its running time while the block lasts."""
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm

    done = threading.Event()

    def tick() -> None:
        with tqdm(desc=label, bar_format="{desc} {elapsed}", leave=False) as line:
            while not done.wait(QUIET_SECONDS):
                line.refresh()

    ticker = threading.Timer(QUIET_SECONDS, tick)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.cancel()
        ticker.join()
