"""The keys of a model in production."""

from oddsmith.spec.base import Section


class LifecycleSpec(Section):
    pass
