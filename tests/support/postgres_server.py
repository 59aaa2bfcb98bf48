"""A throwaway PostgreSQL server on a free local port, and a check for other outside programs."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

# The owner is trusted, and any user that a test creates needs its password.
_LOGINS = "host all oddsmith 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"


def require(present, reason):
    """Skip a test whose program is absent, except under CI, where that would hide it for good."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def _binaries():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    require(found, "PostgreSQL is not installed: initdb is not on PATH or in /usr/lib/postgresql")
    return found[-1].resolve().parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_postgres():
    """Yields the server's URL. It is stopped, and its files removed, afterwards."""
    require(find_spec("psycopg"), "psycopg is not installed: uv sync --extra postgres")
    binaries, port = _binaries(), free_port()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root

    # Not under pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="oddsmith_postgres_") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [binaries / program, "--pgdata", "data", *arguments]
            done = subprocess.run(command, cwd=folder, user=user, capture_output=True, text=True)
            log = Path(folder, "log")
            assert done.returncode == 0, done.stderr + (log.read_text() if log.exists() else "")

        run("initdb", "--username=oddsmith", "--auth=trust", "-E", "UTF8", "--no-locale", "-N")
        Path(folder, "data", "pg_hba.conf").write_text(_LOGINS)
        options = f"-h 127.0.0.1 -p {port} -k '' -F"
        run("pg_ctl", "start", "--wait", "--log", "log", "--options", options)
        try:
            yield f"postgresql://oddsmith@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--wait", "--mode", "immediate")
