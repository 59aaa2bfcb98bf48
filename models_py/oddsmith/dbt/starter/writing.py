"""Writes a set of new files: all of them or none, and over nothing that exists."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from oddsmith.common.errors import OddsmithError


def check_free(folder: Path, names: Iterable[Path]) -> None:
    if taken := [str(name) for name in names if os.path.lexists(folder / name)]:
        more = f" and {len(taken) - 3:,} more" if len(taken) > 3 else ""
        raise OddsmithError(
            f"{folder} already holds {', '.join(taken[:3])}{more}. Nothing was written. "
            "Name another folder with --dir."
        )


def write_new(folder: Path, files: Mapping[Path, str]) -> None:
    check_free(folder, files)
    try:
        with ExitStack() as undo:
            for name, text in files.items():
                path = folder / name
                for parent in reversed(path.parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with path.open("x", encoding="utf-8") as file:
                    undo.callback(path.unlink)
                    file.write(text)
            undo.pop_all()
    except OSError as error:
        raise OddsmithError(
            f"Cannot write the project in {folder}: {error}. Name another folder with --dir."
        ) from error
