"""Runs the example dbt project that ships with the package."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from oddsmith import progress
from oddsmith.engines import TableName, connect
from oddsmith.errors import OddsmithError
from oddsmith.paths import EXAMPLE_PROJECT
from oddsmith.tables import make_table

# Marks a database as the example's, whose tables dbt may replace.
MARKER = TableName("oddsmith_example")


def run_example(db: Path, *arguments: str, variables: Mapping[str, Any]) -> None:
    """Run one dbt command against `db`, leaving no other file behind."""
    _claim(db)
    with tempfile.TemporaryDirectory() as scratch, progress.step("Running dbt"):
        settings = {
            "ODDSMITH_DB": str(db.resolve()),
            "DBT_PROJECT_DIR": str(EXAMPLE_PROJECT),
            "DBT_PROFILES_DIR": str(EXAMPLE_PROJECT),
            "DBT_TARGET_PATH": scratch,
            "DBT_LOG_PATH": scratch,
        }
        # The user's own dbt settings, such as DBT_TARGET, are meant for another project.
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("DBT_")}
        command = [sys.executable, "-W", "ignore", "-m", "dbt.cli.main", *arguments]
        command += ["--quiet", "--no-use-colors", "--vars", json.dumps(dict(variables))]
        done = subprocess.run(
            command, env=inherited | settings, cwd=scratch, capture_output=True, text=True
        )
    if done.returncode:
        raise OddsmithError(f"dbt failed on the example project:\n{done.stdout}{done.stderr}")


def _claim(db: Path) -> None:
    is_new = not db.exists()
    with connect(db, create=True) as engine:
        if is_new:
            engine.write(
                {
                    MARKER: make_table(
                        [{"note": "Built by oddsmith's example project."}], {"note": str}
                    )
                }
            )
        elif not engine.exists(MARKER):
            raise OddsmithError(
                f"{db} was not made by the example project, which would replace tables in it. "
                "Name a new file with --db."
            )
