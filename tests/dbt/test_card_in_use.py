"""When the job of the `scorecard` materialization fits, and when it must not. No dbt runs here."""

import gzip
import json

import duckdb
import pytest
import yaml

import oddsmith
from oddsmith.common.release import VERSION
from oddsmith.dbt_job import outcome_of
from oddsmith.engines import connect
from support import ROOT, cli, synthetic_loans

LOANS = synthetic_loans(1200)
SPEC = {"target": "bad", "id": "loan_id", "method": "woe", "split": {"test": 0.3}}
CORRUPTED = LOANS.assign(bad=LOANS.bad.sample(frac=1, random_state=0).to_numpy())


class Card:
    def __init__(self, db, name="card", schema="main"):
        self.db, self.name, self.schema = db, name, schema
        self.load(LOANS.head(1000))

    def load(self, rows):
        self.db.execute("create or replace table loans as from rows")

    def run(self, spec=SPEC, release=VERSION, **request):
        """dbt's log, and then any error."""
        exists = self.db.execute(
            "from duckdb_tables() where table_name = ? and schema_name = ?",
            [self.name, self.schema],
        ).fetchall()
        usual = {"card": [self.name, self.schema, None], "sql": "select * from loans", "spec": spec}
        usual |= {"replaces": "table" if exists else None, "full_refresh": False, "empty": False}
        module = "oddsmith.building.dbt_fit" if release == "0.1.0" else "oddsmith.dbt.scorecard"
        job = {"module": module, "package_version": release}
        with connect(self.db) as engine:
            outcome = outcome_of(engine, yaml.safe_dump(job | {"request": usual | request}))
        error = [f"ERROR {outcome['error']}"] if "error" in outcome else []
        return "\n".join([*outcome["notes"], *error])

    @property
    def model(self):
        return oddsmith.load(f"{self.schema}.{self.name}", db=self.db)


@pytest.fixture
def card(db):
    card = Card(db)
    assert "Stored version 1, because it is the first fit" in card.run()
    return card


def test_new_data_and_a_sample_leave_the_card_and_the_log_says_how_to_refit(card):
    first = card.model
    assert card.run() == "Version 1 stands."
    card.load(LOANS)
    assert "The data has changed" in (log := card.run())
    assert "dbt run --full-refresh --select card" in log
    assert "does not refit" in card.run(SPEC | {"exclude": ["age"]}, sample=True, full_refresh=True)
    assert card.model == first

    log, second = card.run(full_refresh=True), card.model
    assert (
        f"Switched from version 1 ({first.card_hash}) to version 2 ({second.card_hash}), "
        "because of --full-refresh."
    ) in log
    oddsmith.restore(1, name="card", db=card.db)
    card.load(LOANS.head(1100))
    assert "Version 1 stands" in card.run()
    switches = oddsmith.switches("card", db=card.db)
    assert switches.to_version.tolist() == [1, 2, 1]
    assert switches.from_version.tolist()[1:] == [1, 2]
    assert switches.cause[2] == "it was restored"


def test_a_changed_spec_refits_once_and_a_rollback_of_both_card_and_spec_stands(card):
    changed = SPEC | {"exclude": ["age"]}
    assert "because the spec changed in exclude" in card.run(changed)
    oddsmith.restore(1, name="card", db=card.db)
    assert "its spec differs from this one in exclude" in card.run(changed)
    assert card.run() == "Version 1 stands."
    assert "Stored version 3" in card.run(changed)
    same = changed | {"split": 0.3, "limits": {"min_auc": 0.6}}
    assert card.run(same) == "Version 3 stands."


def test_a_first_fit_on_a_sample_gives_way_to_one_on_all_rows(db):
    card = Card(db)
    card.run(SPEC | {"pin": True}, sample=True)
    card.load(LOANS)
    assert "version 1 was fitted on a sample" in card.run(SPEC | {"pin": True})
    assert "Version 2 is pinned" in card.run(SPEC | {"pin": True})


def test_an_imported_card_stands_until_the_spec_changes(card):
    card.model.export("approved.json")
    oddsmith.import_model("approved.json", name="prod.card", db=card.db)
    assert card.db.sql("select version from prod.card_fit").fetchall() == [(1,)]
    prod, other = Card(card.db, schema="prod"), SPEC | {"exclude": ["age"]}
    assert "differs from this one in exclude" in prod.run(other)
    assert prod.model.card_hash == card.model.card_hash
    assert "Stored version 2" in prod.run(SPEC | {"exclude": ["income"]})


def test_a_fit_on_corrupted_labels_never_becomes_current(card):
    spec = SPEC | {"refit_on_new_data": True, "limits": {"min_auc": 0.62}}
    assert card.run(spec) == "Version 1 stands."
    card.load(CORRUPTED)
    log = card.run(spec)
    assert "ERROR Version 2 does not pass its limits, so version 1 stays in use" in log
    assert "below min_auc: 0.62" in log
    assert "Version 2 was held back" in (log := card.run(spec))
    assert "ERROR" not in log
    assert card.model.version == 1
    card.load(LOANS)
    assert "the data changed, and the spec says refit_on_new_data" in card.run(spec)
    assert card.model.version == 3


def test_each_limit_holds_a_fit_back_on_the_command_line_too(db):
    first = oddsmith.fit(LOANS.head(800), SPEC)
    shift = (oddsmith.fit(LOANS, SPEC, db=db).score(LOANS).score - first.score(LOANS).score).abs()
    with pytest.raises(oddsmith.OddsmithError, match=f"by {shift.mean():.1f} points on average"):
        oddsmith.fit(LOANS, SPEC, limits={"max_shift": shift.mean() - 0.01})
    with pytest.raises(oddsmith.OddsmithError, match="over max_findings: 0"):
        leaky = LOANS.assign(leak=LOANS.bad * 3 + LOANS.loan_id % 2)
        oddsmith.fit(leaky, SPEC, features={"leak": "auto"}, limits={"max_findings": 0})
    with pytest.raises(oddsmith.OddsmithError, match=r"was not stored.*no held-out AUC"):
        oddsmith.fit(LOANS, target="bad", method="woe", limits={"min_auc": 0.5}, name="other")
    assert cli("versions").count("held back") == 2
    assert oddsmith.load() == first
    oddsmith.fit(LOANS, SPEC, limits={"max_shift": shift.mean() + 0.01})
    assert [row["to_version"] for row in json.loads(cli("versions", "--switches", "--json"))] == [
        1,
        4,
    ]


def test_a_pin_names_a_card_that_no_fit_can_stand_in_for(card):
    ci = Card(card.db, schema="ci")
    ci.load(LOANS)
    assert "A new fit would be another card" in ci.run(SPEC | {"pin": 1})
    pinned = SPEC | {"pin": card.model.card_hash}
    assert "Copied version 1" in ci.run(pinned, origin=["card", "main", None])
    assert ci.model.tables == card.model.tables

    dev = Card(card.db, schema="dev")
    dev.load(LOANS)
    dev.run()
    assert "ERROR The spec says pin" in dev.run(pinned)


def test_a_pinned_card_that_scores_by_a_protected_column_is_reported(card):
    log = card.run(SPEC | {"pin": True, "protected": ["Age"]})
    assert "differs from this one in protected" in log
    assert 'Warning: "age" is protected, but version 1 scores by it' in log


@pytest.mark.parametrize("also", [[], ["card"], ["main_oddsmith_versions.card_versions"]])
def test_dropped_tables_are_put_back_from_the_archive(card, also):
    card.load(LOANS)
    card.run(full_refresh=True)
    kept = oddsmith.restore(1, name="card", db=card.db)
    for table in [*also, *(f"card_{suffix}" for suffix in [*kept.tables, "versions"] if suffix)]:
        card.db.execute(f"drop table {table}")
    assert "Version 1 was put back" in card.run(SPEC | {"pin": True})
    assert card.model.tables == kept.tables
    assert oddsmith.versions("card", db=card.db).version.tolist() == [1, 2]


def test_a_release_refits_nothing_and_a_mismatch_stops_only_a_fit(card):
    recalibrated = oddsmith.recalibrate(bad_rate=0.02, name="card", db=card.db)
    log = card.run(release="0.1.0")
    assert "Version 2 stands" in log
    assert "ERROR" not in log
    log = card.run(SPEC | {"exclude": ["age"]}, release="9.0.0")
    assert "ERROR A fit is due, because the spec changed in exclude. The dbt package is" in log
    assert card.model.tables == recalibrated.tables


def test_no_model_that_the_first_release_stored_is_refitted(tmp_path):
    path = tmp_path / "stored.duckdb"
    path.write_bytes(gzip.decompress((ROOT / "tests/model/stored/format_1.duckdb.gz").read_bytes()))
    with duckdb.connect(path) as db:
        fits = db.sql(
            "select table_name from duckdb_tables() where schema_name = 'main'"
        ).fetchall()
        names = [name[:-4] for (name,) in fits if name.endswith("_fit")]
        assert names
        for name in names:
            card = Card(db, name)
            before = card.model
            db.execute(
                f"update {name}_versions set fit_key = 'mixed with 0.1.0' where origin = 'fit'"
            )
            last = db.sql(
                f"select spec from {name}_versions where origin = 'fit' order by -version"
            )
            log = card.run(json.loads(last.fetchall()[0][0]))
            assert "ERROR" not in log
            assert (card.model.version, card.model.card_hash) == (before.version, before.card_hash)


def test_a_key_that_is_not_ours_points_to_meta_oddsmith(card):
    assert "meta.oddsmith" in card.run(SPEC | {"owner": "risk"})


@pytest.mark.parametrize(
    ("given", "differs"),
    [
        ({"target": "bad", "split": 0.2}, False),
        ({"split": {"test": 0.2}, "target": "bad"}, False),
        ({"target": "bad", "split": 0.3}, True),
        ({"target": "bad"}, True),
        ({"target": "bad", "split": 0.2, "exclude": ["age"]}, True),
    ],
)
def test_the_macros_can_tell_a_changed_spec_without_python(engine, given, differs):
    assert engine.macros.spec_differs(given, {"target": "bad", "split": {"test": 0.2}}) == differs
