"""PostgreSQL cuts every name to 63 bytes, without an error."""

import re

from oddsmith.common.errors import OddsmithError

NAME_BYTES = 63

_QUOTED = re.compile(r"""'[^']*'|--[^\n]*|"((?:[^"]|"")*)\"""")


def cut(name: str) -> str:
    return name.encode()[:NAME_BYTES].decode(errors="ignore")


class LongNames:
    """Remembers the long names in the SQL that was sent, so that results get them back whole."""

    def __init__(self) -> None:
        self._whole: dict[str, str] = {}

    def note(self, sql: str) -> None:
        for quoted in set(_QUOTED.findall(sql)):
            name = quoted.replace('""', '"')
            if cut(name) != name and (other := self._whole.setdefault(cut(name), name)) != name:
                raise OddsmithError(
                    f"PostgreSQL keeps only {NAME_BYTES} bytes of a name, so it cannot tell "
                    f'"{name}" from "{other}". Shorten one of them.'
                )

    def whole(self, name: str) -> str:
        return self._whole.get(name, name)
