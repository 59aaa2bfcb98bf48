"""Bytes to text."""

import codecs
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import webencodings

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.scratch import path_of
from oddsmith.io.files.finding import COMPRESSIONS

_BLOCK_BYTES = 1 << 20


@contextmanager
def as_utf8(path: Path, encoding: str | None, *, always_copy: bool = False) -> Iterator[Path]:
    """The file itself if it is plain UTF-8, or else a nameless copy that is."""
    name, compression = encoding or "utf-8", COMPRESSIONS.get(path.suffix.lower())
    with path.open("rb") as file, tempfile.TemporaryFile("w", encoding="utf-8", newline="") as copy:
        stream = pa.CompressedInputStream(file, compression) if compression else file
        blocks = iter(lambda: stream.read(_BLOCK_BYTES), b"")
        stated = webencodings.Encoding(name, codecs.lookup(name))
        with decoding_errors(path, name):
            text, used = webencodings.iter_decode(blocks, stated, errors="strict")
            is_plain = used.name == "utf-8" and not compression and path.is_file()
            if always_copy or not is_plain:
                copy.writelines(text)
        yield path if is_plain and not always_copy else path_of(copy)


@contextmanager
def decoding_errors(path: Path | str, encoding: str = "utf-8") -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        near = ""
        if isinstance(error, UnicodeDecodeError):
            around = error.object[max(error.start - 20, 0) : error.end + 20]
            near = f", near {around.decode('ascii', 'replace')!r}"
        raise OddsmithError(
            f"{path} is not {encoding.upper()} text{near}. Name its encoding, such as "
            "--encoding cp1252 for Western Windows, or save it as UTF-8."
        ) from error
