"""Runs whole processes for the benchmarks, and prints Markdown tables."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
MEMORY_CAP = 16 * 2**30
ODDSMITH = [sys.executable, "-m", "oddsmith"]


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float  # the peak resident memory of the process and its children
    output: str
    finished: bool

    def __add__(self, later: "Run") -> "Run":
        peak, output = max(self.gigabytes, later.gigabytes), self.output + later.output
        return Run(self.seconds + later.seconds, peak, output, self.finished and later.finished)


def precompile() -> None:
    compileall.compile_dir(HERE.parent / "models_py", quiet=1)


def _resident_bytes(pid: int) -> int:
    """Of a process and its children. Linux only."""
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        own = sum(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) * 1024
        children = [
            c for f in Path(f"/proc/{pid}/task").glob("*/children") for c in f.read_text().split()
        ]
    except OSError:
        return 0
    return own + sum(_resident_bytes(int(child)) for child in children)


def run(command: Sequence[object], cwd: Path, **environment: str) -> Run:
    """Time a process, and stop it if it passes the memory cap."""
    # A pinned BLAS kernel would slow numpy, for the peers too.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}
    with tempfile.TemporaryFile("w+") as log:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(
            list(map(str, command)), cwd=cwd, env=inherited | environment, stdout=log,
            stderr=subprocess.STDOUT, start_new_session=True,
        )  # fmt: skip
        while (done := os.wait4(process.pid, os.WNOHANG))[0] == 0:
            peak = max(peak, _resident_bytes(process.pid))
            if peak > MEMORY_CAP:
                os.killpg(process.pid, 9)
            time.sleep(0.01)
        seconds, process.returncode = time.perf_counter() - start, done[1]
        log.seek(0)
        output = log.read()
    if done[1] and peak <= MEMORY_CAP:
        raise SystemExit(f"{command} failed:\n{output}")
    return Run(seconds, peak / 1e9, output, finished=not done[1])


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Rows are printed as they come."""
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
