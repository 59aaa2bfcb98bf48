"""What a published copy leaves behind, and how a stored model is rid of it."""

import duckdb
import pandas as pd
import pytest

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from support import cli
from support.bi import query
from support.privacy import BOOK, everything_in

pytestmark = pytest.mark.filterwarnings("ignore:There are no scores")
WORK = "work.duckdb"


def fit(**spec):
    return oddsmith.fit(BOOK, target="bad", method="woe", db=WORK, **spec)


def text_of(path):
    with duckdb.connect(path) as connection:
        tables = connection.sql("select schema_name, table_name from duckdb_tables()").fetchall()
        return repr([connection.sql(f"from {a}.{b}").fetchall() for a, b in tables])


def test_old_cards_are_published_by_choice_and_can_be_deleted():
    fit(features={"employer": "dummies"})
    fit(protected=["employer"])
    oddsmith.publish(BOOK, db=WORK, out="bi.duckdb")
    assert "firm" not in text_of("bi.duckdb")
    oddsmith.publish(db=WORK, out="bi.duckdb", old_versions=True)
    assert "tiny firm" in text_of("bi.duckdb")

    with pytest.raises(OddsmithError, match=r"Version 2 .* is in use"):
        oddsmith.delete_version(2, db=WORK)
    cli("delete-version", 1, "--db", WORK)
    assert "firm" not in text_of(WORK)
    with pytest.raises(OddsmithError, match="Its versions are: 2"):
        oddsmith.restore(1, db=WORK)


def test_a_deleted_number_is_not_given_out_again():
    fit(), fit()
    oddsmith.restore(1, db=WORK)
    oddsmith.delete_version(2, db=WORK)
    assert fit().version == 3


def test_a_guessed_id_is_not_published():
    for spec, ids in (({}, 0), ({"id": "loan_id"}, len(BOOK))):
        assert fit(**spec).fit["id"] == "loan_id"
        oddsmith.publish(BOOK, db=WORK, out="bi.duckdb")
        assert query("bi.duckdb", "from bi_scores").id.count() == ids


def test_one_schema_is_published_unless_more_are_named():
    with duckdb.connect(WORK) as connection:
        for schema in ("dev", "prod"):
            connection.execute(f"create schema {schema}; use {schema}")
            oddsmith.fit(BOOK, target="bad", method="woe", name=f"{schema}_card", db=connection)
        connection.execute("use main")
        oddsmith.bi(BOOK, name="dev.dev_card", db=connection)
    with pytest.raises(OddsmithError, match="which of these to publish: dev, prod"):
        oddsmith.publish(db=WORK, out="bi.duckdb")
    cli("publish", "--schema", "prod", "--db", WORK, "--out", "bi.duckdb")
    assert "dev_card" not in text_of("bi.duckdb")
    assert len(oddsmith.publish(db=WORK, out="bi.duckdb", schemas=["dev", "prod"])) == 2
    fit()
    with pytest.warns(OddsmithWarning, match='Only the schema "main"'):
        assert oddsmith.publish(db=WORK, out="bi.duckdb") == ["scorecard"]


@pytest.mark.parametrize("interactions", [[], [["employer", "usage"]]])
def test_redacting_removes_rare_names_and_keeps_other_scores(interactions):
    # Without the addresses, nothing shows that a tiny firm's 12 loans are 4 people's.
    spec = {"target": "bad", "exclude": ["email"], "interactions": interactions}
    before = oddsmith.fit(BOOK.assign(email=""), db=WORK, **spec)
    assert "tiny firm" in everything_in(before)
    after = oddsmith.redact(BOOK, db=WORK)
    assert "tiny firm" not in everything_in(after)
    assert set(after.card.groupby("feature")["rows"].sum()) == {len(BOOK)}

    is_rare = BOOK.employer.str.startswith("tiny")
    as_new = BOOK.assign(employer=BOOK.employer.mask(is_rare, "new"))
    with pytest.warns(OddsmithWarning):
        expected = before.score(as_new).score
    pd.testing.assert_series_equal(after.score(BOOK).score, expected)
    with pytest.raises(OddsmithError, match="names no level"):
        oddsmith.redact(BOOK, db=WORK)
