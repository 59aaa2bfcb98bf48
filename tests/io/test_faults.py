"""Real processes that are killed, interrupted, short of disk or run at once."""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

import oddsmith
from oddsmith import OddsmithError
from support import cli, synthetic_loans

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")

FIT = ["fit", "loans.csv", "--target", "bad", "--id", "loan_id", "--method", "woe"]
OPEN = (
    "from pathlib import Path; from oddsmith.engines import connect\n"
    "engine = connect('oddsmith.duckdb', create=True)\n"
)


@pytest.fixture
def start(temporary_folder):
    started = []

    def run(*arguments, limit=None, **variables):
        def cap_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        environment = temporary_folder[1] | variables
        if limit:
            environment.pop("COVERAGE_PROCESS_CONFIG", None)  # its file would not fit either
        process = subprocess.Popen(
            [sys.executable, *([] if arguments[0] == "-c" else ["-m", "oddsmith"]), *arguments],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=cap_files if limit else None,
        )
        started.append(process)
        return process

    synthetic_loans().to_csv("loans.csv", index=False)
    yield run
    for process in started:
        process.kill()
        process.wait()
        process.stdout.close()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def is_writing(process):
    """Whether it has put bytes into a file that is in no folder."""
    try:
        handles = Path(f"/proc/{process.pid}/fd").iterdir()
        return any("(deleted)" in str(fd.readlink()) and fd.stat().st_size for fd in handles)
    except FileNotFoundError:
        return False


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_stopped_export_leaves_the_old_file_and_nothing_else(start, how):
    Path("out.csv").write_text("old")
    process = start("-c", OPEN + "engine.export('from range(10000000000)', Path('out.csv'))")
    wait_for(lambda: is_writing(process))
    process.send_signal(how)
    assert process.wait(60) == -how
    assert Path("out.csv").read_text() == "old"
    assert files() == ["loans.csv", "oddsmith.duckdb", "out.csv"]


def test_ctrl_c_as_a_query_is_handed_over_still_stops_it(start):
    script = """
submit = engine._worker.submit
def submit_and_stop(work):
    engine._worker.submit = submit
    submit(work)
    raise KeyboardInterrupt
engine._worker.submit = submit_and_stop
engine.query('select sum(hash(range)) from range(1000000000000)')
"""
    assert start("-c", OPEN + script).wait(60) == -signal.SIGINT


def test_rows_that_spilled_to_disk_go_with_a_killed_process(start, temporary_folder):
    script = OPEN + "engine.stage('select md5(range::varchar) from range(10000000000)')"
    process = start("-c", script, ODDSMITH_MEMORY_LIMIT="50MB")
    wait_for(lambda: any(temporary_folder[0].glob("*/*storage*")))
    os.killpg(process.pid, signal.SIGKILL)
    wait_for(lambda: not any(temporary_folder[0].iterdir()))
    assert files() == ["loans.csv", "oddsmith.duckdb"]


def test_the_next_run_clears_what_a_power_cut_left_but_not_a_live_runs_rows(start):
    live = start("-c", OPEN + "import time; print(flush=True); time.sleep(99)")
    live.stdout.readline()
    (in_use,) = Path("tmp").iterdir()
    Path("tmp/oddsmith-spill-dead").mkdir()
    for folder in Path("tmp").iterdir():
        (folder / "rows").touch()
    assert start("-c", OPEN.replace("oddsmith.duckdb", "other.duckdb")).wait() == 0
    assert list(Path("tmp").glob("*/*")) == [in_use / "rows"]


def test_ctrl_c_in_a_query_ends_without_a_traceback_or_a_new_database(start):
    query = "select md5(range::varchar) as x, count(*) as bad from range(10000000000) group by 1"
    process = start("fit", query, "--target", "bad", ODDSMITH_MEMORY_LIMIT="150MB")
    wait_for(lambda: any(Path("tmp").glob("*/*")))
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[0].strip() == "Aborted!"
    assert files() == ["loans.csv"]


def test_a_fit_killed_while_it_writes_leaves_a_whole_model(start):
    cli(*FIT)
    card = oddsmith.load().card
    for delay in (0, 0.01):
        process = start(*FIT, "--exclude", "home")
        wait_for(lambda p=process: Path("oddsmith.duckdb.wal").exists() or p.poll() is not None)
        time.sleep(delay)
        process.kill()
        process.wait()
        model = oddsmith.load()
        has_home = "home" in set(model.card.feature)
        assert has_home == ("home" in model.fit["inputs"]) == model.card.equals(card)
        assert len(oddsmith.score("loans.csv")) == 3000
        cli(*FIT)


def test_a_full_disk_loses_nothing(start):
    def fails_cleanly(*arguments):
        output = start(*arguments, limit=4096).communicate()[0]
        return "Error: " in output and "Traceback" not in output and "too large" in output

    assert fails_cleanly(*FIT)
    assert files() == ["loans.csv"]
    cli(*FIT)
    cli("score", "loans.csv", "--out", "out.csv")
    card, scores = oddsmith.load().card, Path("out.csv").read_bytes()
    assert fails_cleanly("score", "loans.csv", "--out", "out.csv")
    assert fails_cleanly(*FIT, "--exclude", "home")
    assert oddsmith.load().card.equals(card)
    assert Path("out.csv").read_bytes() == scores
    cli(*FIT, "--exclude", "home")
    assert files() == ["loans.csv", "oddsmith.duckdb", "out.csv"]


def test_two_first_fits_at_once_take_turns(start):
    both = [start(*FIT, "--name", name, ODDSMITH_LOCK_SECONDS="60") for name in "ab"]
    assert [process.wait() for process in both] == [0, 0]
    assert oddsmith.load("a").card.equals(oddsmith.load("b").card)


def test_a_database_that_stays_locked_is_named(start):
    with duckdb.connect("oddsmith.duckdb"):
        output = start(*FIT, ODDSMITH_LOCK_SECONDS="0.2").communicate()[0]
    assert "oddsmith.duckdb is open in another program" in output


def test_a_failed_fit_removes_only_a_database_of_its_own_making(start):
    duckdb.connect("mine.duckdb").close()
    for db in ("new.duckdb", "mine.duckdb"):
        with pytest.raises(OddsmithError, match="no column"):
            oddsmith.fit("loans.csv", target="missing", db=db)
    assert files() == ["loans.csv", "mine.duckdb"]


def test_a_data_file_is_not_taken_for_the_database(start):
    before = Path("loans.csv").read_bytes()
    assert "not a database" in cli(*FIT, "--db", "loans.csv", ok=False)
    assert Path("loans.csv").read_bytes() == before
