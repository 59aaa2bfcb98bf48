"""One reader behind Python, the command line and dbt."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import oddsmith
from oddsmith import OddsmithError
from support import bins_of, cli, counted, synthetic_loans

SPEC = {"target": "bad", "id": "loan_id", "method": "woe"}
EUROPEAN = {"sep": ";", "decimal": ",", "encoding": "cp1252", "na_rep": "?", "index": False}
OPTIONS = {"encoding": "cp1252", "missing": ["?"]}
ODD_NAMES = {"income": 'net "income" {{ x }}', "age": "select", "usage": "a.b's", "home": "größe"}


@pytest.fixture
def loans():
    frame = synthetic_loans(1500)
    frame["branch"] = np.array(["007", "07", "7"])[(frame.loan_id + frame.bad * frame.age) % 3]
    frame["branch"] = frame.branch.mask((frame.bad == 1) & (frame.age > 60), "07")
    return frame.rename(columns=ODD_NAMES)


def test_a_european_file_gives_the_frames_card_and_scores(loans, db):
    expected = oddsmith.fit(loans, SPEC, read={"missing": ["?"]}, db=db)  # a card keeps these
    loans.to_csv("my 'loans'.csv", **EUROPEAN)
    place = ["my 'loans'.csv", "--db", "a 'b'.duckdb"]
    fit = ["--target", "bad", "--id", "loan_id", "--method", "woe"]
    cli("fit", *place, *fit, "--encoding", "cp1252", "--missing", "?")
    cli("score", *place, "--out", "it's [1].parquet", "--delimiter", ";")  # the rest is stored
    assert_frame_equal(oddsmith.load(db="a 'b'.duckdb").card, expected.card, check_exact=True)
    assert_frame_equal(pd.read_parquet("it's [1].parquet"), oddsmith.score(loans, db=db))


def test_codes_are_three_levels_and_a_row_scores_the_same_alone(db):
    frame = counted(("007", 90, 10), ("07", 60, 40), ("7", 20, 80), column="branch")
    frame.to_csv("all.csv", index=False)
    model = oddsmith.fit("all.csv", target="bad", method="woe", db=db)
    assert bins_of(model, "branch").events[["007", "07", "7"]].tolist() == [10, 40, 80]
    for code, rate in (("007", 0.1), ("07", 0.4), ("7", 0.8)):
        Path("one.csv").write_text(f"BRANCH\n{code}\n")
        assert oddsmith.score("one.csv", db=db).probability[0] == pytest.approx(rate, abs=1e-6)
    with pytest.raises(OddsmithError, match="007"):
        oddsmith.score(pd.read_csv("all.csv"), db=db)


def test_a_known_level_is_not_taken_for_missing_and_ids_come_out_as_they_went_in(db):
    frame = counted(("NA", 90, 10), ("1", 50, 50), (None, 20, 80)).assign(key=range(300))
    oddsmith.fit(frame, target="bad", id="key", method="woe", db=db)
    Path("new.csv").write_text("key,x\n1.10,NA\n1e5,NULL\n")
    scores = oddsmith.score("new.csv", db=db)
    assert scores.key.tolist() == ["1.10", "1e5"]
    assert scores.probability.tolist() == pytest.approx([0.1, 0.8], abs=1e-6)
    assert oddsmith.score(pd.DataFrame({"x": [1]}), db=db).probability[0] == pytest.approx(0.5)


@pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")
def test_a_fit_remembers_its_percent_signs(db):
    counted(("5%", 90, 10), ("20%", 40, 60)).to_csv("rates.csv", index=False)
    oddsmith.fit("rates.csv", target="bad", method="woe", db=db)
    assert oddsmith.score("rates.csv", db=db).probability[0] == pytest.approx(0.1, abs=1e-6)


def test_types_can_be_stated_for_a_fit(db):
    counted((1, 90, 10), (2, 40, 60)).to_csv("zones.csv", index=False)
    cli("fit", "zones.csv", "--target", "bad", "--type", "X=text")
    assert oddsmith.load().fit["inputs"] == '{"x": "text"}'
    assert 'no column "y"' in cli(
        "fit", "zones.csv", "--target", "bad", "--type", "y=text", ok=False
    )


def test_dbt_stages_files_with_the_same_reader(loans, dbt, db):
    def data_file(**meta):
        return f"{{{{ config(materialized='data_file', meta={meta!r}) }}}}"

    loans.to_csv(dbt.folder / "loans.csv", **EUROPEAN)
    sevens = loans[loans.branch == "7"].reset_index(drop=True)
    sevens.to_csv(dbt.folder / "new.csv", **EUROPEAN)
    dbt.write("ragged.csv", "id,bad\n1,0\n2,1\n3,0,x\n4,1,x\n5,0,x\n")
    dbt.load(ragged=pd.DataFrame({"old": [1]}))
    dbt.scorecard("card", "{{ ref('loans') }}", **SPEC)
    dbt.models(
        loans=data_file(path="loans.csv", read=OPTIONS),
        new=data_file(path="new.csv", read=OPTIONS, card="card")
        + "-- depends_on: {{ ref('card') }}",
        scores="{{ oddsmith.scores(ref('new'), ref('card'), keep=['loan_id']) }}",
        ragged=data_file(path="ragged.csv"),
    )
    output = dbt.run(ok=False)
    assert "ragged.csv, line 4" in output
    assert "Traceback" not in output
    assert dbt.query("from ragged").old.tolist() == [1]
    assert_frame_equal(
        dbt.query("from card"), oddsmith.fit(loans, SPEC, db=db).card, check_dtype=False
    )
    assert dbt.query("from new").branch[0] == "7"
    assert_frame_equal(dbt.query("from scores"), oddsmith.score(sevens, db=db))

    dbt.run("run", "--empty", "--exclude", "ragged")
    assert list(dbt.query("from loans").columns) == list(loans.columns)
    assert dbt.query("from loans").empty
