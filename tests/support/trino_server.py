"""A throwaway Trino server on a free local port, whose tables are kept in memory."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from support.postgres_server import free_port, require

HOME = Path(os.environ.get("ODDSMITH_TRINO", Path.home() / ".cache" / "oddsmith" / "trino"))
SERVER = HOME / "opt" / "trino-server"
# The server sees little data, so compiling its code well would cost more than it saves.
JAVA = [HOME / "bin" / "java", "-Xmx1G", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
JAVA += ["-XX:ReservedCodeCacheSize=256m", "-Djdk.attach.allowAttachSelf=true"]
CONFIG = """
node.environment=test
node.bind-ip=127.0.0.1
node.internal-address=127.0.0.1
http-server.http.port={port}
http-server.log.enabled=false
discovery.uri=http://127.0.0.1:{port}
web-ui.enabled=false
"""


def _can_read(port):
    """The server starts some seconds before it finds the worker that holds a table: itself."""
    from trino.dbapi import connect
    from trino.exceptions import TrinoQueryError

    try:
        with connect("127.0.0.1", port, "oddsmith", catalog="memory", schema="default") as own:
            for sql in ("create table if not exists ready as select 1 as x", "select x from ready"):
                own.cursor().execute(sql).fetchall()
    except TrinoQueryError as error:
        if error.error_name != "NO_NODES_AVAILABLE":
            raise
        return False
    return True


@contextmanager
def running_trino():
    """Yields the keys of a dbt profile for the server, which is stopped afterwards."""
    require(find_spec("trino"), "dbt-trino is not installed: uv sync")
    install = f"micromamba create -y -p {HOME} -c conda-forge trino-server"
    require(SERVER.is_dir(), f"Trino is not installed. Set ODDSMITH_TRINO, or run: {install}")
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="oddsmith_trino_") as name:
        folder, log = Path(name), Path(name, "log")
        (folder / "etc" / "catalog").mkdir(parents=True)
        (folder / "etc" / "config.properties").write_text(CONFIG.format(port=port))
        (folder / "etc" / "catalog" / "memory.properties").write_text("connector.name=memory")
        (folder / "plugin").mkdir()
        (folder / "plugin" / "memory").symlink_to(SERVER / "plugin" / "memory")
        command = [*JAVA, "-cp", SERVER / "lib" / "*", "-Dconfig=etc/config.properties"]
        with log.open("w") as output:
            server = subprocess.Popen(
                [*command, "io.trino.server.TrinoServer"], cwd=folder, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + 300
            while "SERVER STARTED" not in log.read_text() or not _can_read(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield {"host": "127.0.0.1", "port": port, "user": "oddsmith", "database": "memory"}
        finally:
            server.kill()
            server.wait()
