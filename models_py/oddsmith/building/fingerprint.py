"""Digests that tell whether a fit would come out as it did before."""

import hashlib
import json
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from oddsmith.engines import Engine
from oddsmith.sources import Source, open_source
from oddsmith.spec import Spec


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:16]


def data_fingerprint(engine: Engine, source: Source, spec: Spec) -> str:
    """Leaves out excluded columns that the fit cannot read, such as the time of loading."""
    # Without an id, a row is known by all of its values.
    excluded = {source.find(name) for name in spec.exclude} if spec.id else set()
    rest = spec.model_dump_json(exclude_unset=True, exclude={"exclude"}).casefold()
    columns = [
        name
        for name in source.columns
        if name not in excluded or json.dumps(name, ensure_ascii=False)[1:-1].casefold() in rest
    ]
    return _fingerprint(engine, source, columns)


def fit_key(engine: Engine, spec: Spec, fingerprint: str) -> str:
    """All that a fit depends on: the data, the spec, the bins table and this release."""
    bins = open_source(engine, spec.bins) if spec.bins else None
    return digest(
        [
            fingerprint,
            spec.model_dump_json(exclude_unset=True, exclude={"pin"}),
            bins and _fingerprint(engine, bins, bins.columns),
            version("oddsmith"),
        ]
    )


def _fingerprint(engine: Engine, source: Source, columns: Iterable[str]) -> str:
    types = {name: source.columns[name] for name in columns}
    return digest([types, engine.query(engine.macros.fingerprint(source.relation, list(types)))])
