"""The settings of the challenger methods."""

from oddsmith.spec.base import Section


class ChallengerSpec(Section):
    pass
