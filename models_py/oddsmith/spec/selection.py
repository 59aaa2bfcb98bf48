"""The keys that choose among variables and validate the choice."""

from oddsmith.spec.base import Section


class SelectionSpec(Section):
    pass
