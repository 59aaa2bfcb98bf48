"""How a file is read, under the key `read`."""

from oddsmith.spec.base import Section


class ReadSpec(Section):
    pass
