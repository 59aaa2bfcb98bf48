"""Temporary files, none of which outlives the process, and files that are replaced whole."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from oddsmith.common.errors import OddsmithError

SPILL_PREFIX = "oddsmith-spill-"
# Reads folders from a pipe, which the system closes when we end, even by `kill -9`.
_JANITOR = r"""import shutil, sys
for folder in sys.stdin.buffer.read().split(b"\0")[:-1]: shutil.rmtree(folder, True)"""


def path_of(file: IO[bytes] | IO[str]) -> Path:
    """A path by which a library can open a `tempfile.TemporaryFile`, which is in no folder."""
    file.flush()
    file.seek(0)
    return Path(file.name if isinstance(file.name, str) else f"/dev/fd/{file.fileno()}")


@cache
def _janitor() -> subprocess.Popen[bytes]:
    # In a session of its own, it is spared by Ctrl-C and by a signal to our process group.
    return subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _JANITOR],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,
    )


def _remove_at_the_end(folder: str) -> Path:
    pipe, path = _janitor().stdin, Path(folder).absolute()
    assert pipe
    with suppress(BrokenPipeError):
        pipe.write(bytes(path) + b"\0")
    return path


@cache
def spill_folder() -> Path:
    """This process's private folder for the rows that do not fit in memory."""
    folder, owner = _remove_at_the_end(tempfile.mkdtemp(prefix=SPILL_PREFIX)), os.getpid()
    # A forked child runs this too, and must leave its parent's folder alone.
    atexit.register(lambda: shutil.rmtree(folder, True) if os.getpid() == owner else None)
    if sys.platform != "win32":
        _sweep(folder)
    return folder


def _sweep(own: Path) -> None:
    """Lock our folder, and remove the rows of runs that lost their janitor, as in a power cut."""
    import fcntl

    fcntl.flock(os.open(own, os.O_RDONLY), fcntl.LOCK_EX)
    for folder in own.parent.glob(f"{SPILL_PREFIX}*"):
        with suppress(OSError), ExitStack() as stack:
            if any(folder.iterdir()):  # an empty one may be just about to be locked
                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An unused name on the file system of `path`. Whatever bears it at the end is removed."""
    with tempfile.TemporaryDirectory(prefix=".oddsmith-", dir=path.parent) as folder:
        yield _remove_at_the_end(folder) / "draft.partial"


@contextmanager
def replacing(path: Path, *, named: bool = False) -> Iterator[Path]:
    """A path to write, whose file then takes the place of `path`, whole or not at all.

    Where the system allows, the file has no name until it is complete. With `named` it is instead
    the name of no file yet, as a new database needs.
    """
    target = path.resolve()
    try:
        with draft_beside(target) as draft, ExitStack() as stack:
            handle = None if named else _nameless(target.parent)
            if handle is None:
                yield draft
                stack.callback(os.close, handle := os.open(draft, os.O_RDWR))
            else:
                stack.callback(os.close, handle)
                yield (written := Path(f"/proc/self/fd/{handle}"))
                # Only with a folder's handle, unused here, does Python follow the link in /proc.
                os.link(written, draft, src_dir_fd=handle)
            os.fsync(handle)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OddsmithError(f"Cannot write {path}: {error.strerror or error}.") from error


def _nameless(folder: Path) -> int | None:
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # not every file system can
            return os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666)
    return None
