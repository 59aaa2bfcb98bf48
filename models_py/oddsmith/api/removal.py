"""Taking applicants' details out of stored models."""

from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError
from oddsmith.common.types import Data, Database
from oddsmith.fitting.redaction import redacted
from oddsmith.fitting.sample.training import prepare_training
from oddsmith.io import Read
from oddsmith.model.model import Model
from oddsmith.model.opening import ModelOrName, open_store
from oddsmith.scoring.batch import prepare_scoring


def redact(
    data: Data, *, read: Read = None, name: ModelOrName = defaults.NAME, db: Database = None
) -> Model:
    """Store a version of the current card that names no level of fewer than 10 borrowers.

    `data` holds the rows that it was fitted on. Those levels then score as unseen ones do, and all
    other points stay. Earlier versions keep the names until `delete_version` removes them.
    """
    with open_store(name, db) as store, progress.step("Counting values"):
        parent = store.read(whole=True)
        if not parent.is_scorecard:
            raise OddsmithError(
                f"Only a scorecard can be redacted, not a {parent.method} model. "
                "Fit it again, and delete the earlier versions."
            )
        source = prepare_scoring(store.engine, data, parent, read).source
        model = redacted(prepare_training(store.engine, source, parent.spec), parent)
        fingerprint = parent.entry.get("data_fingerprint")
        model = store.save(
            model, origin="redact", parent_version=parent.version, data_fingerprint=fingerprint
        )
        store.warn_unless_current(model.version)
        return model


def delete_version(version: int, *, name: ModelOrName = defaults.NAME, db: Database = None) -> None:
    """Drop the tables of a version that is not in use. Its number is never given out again."""
    with open_store(name, db) as store:
        store.delete(version)
