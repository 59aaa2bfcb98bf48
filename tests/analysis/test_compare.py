import json

import duckdb
import numpy as np
import pytest
from scipy.stats import ks_2samp, norm
from sklearn import metrics

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from support import cli, synthetic_loans

LOANS = synthetic_loans(900).assign(split=["train", "train", "test"] * 300)


@pytest.fixture(scope="module")
def book():
    with duckdb.connect() as db:
        for name, spec in {"card": {}, "tree": {"method": "tree", "event_weight": 5}}.items():
            oddsmith.fit(LOANS, spec, target="bad", split="split", name=name, db=db)
        yield db


def delong(bad, challenger, champion):
    """The paired test from its definition, over every pair of a bad and a good row."""
    wins = [(np.sign(p[bad][:, None] - p[~bad]) + 1) / 2 for p in (challenger, champion)]
    gain = wins[0] - wins[1]
    variance = sum(gain.mean(axis).var(ddof=1) / gain.shape[1 - axis] for axis in (0, 1))
    z = gain.mean() / np.sqrt(variance)
    return {"auc_difference": gain.mean(), "z": z, "p_value": 2 * norm.sf(abs(z))}


def test_every_figure_matches_an_outside_one(book):
    found = oddsmith.compare(LOANS, ["card", "tree"], fn_cost=5, db=book).set_index(
        ["split", "model"]
    )
    for split, sample in (("train", "in-sample"), ("test", "held-out")):
        rows = LOANS[LOANS.split == split]
        bad = rows.bad.to_numpy() == 1
        scored = {
            n: oddsmith.score(rows, name=n, db=book).probability.to_numpy()
            for n in ("card", "tree")
        }
        for name, cutoff in (("card", 1 / 6), ("tree", 0.5)):
            p = scored[name]
            flagged = p > cutoff
            expected = {
                "sample": sample,
                "cutoff": cutoff,
                "accuracy": metrics.accuracy_score(bad, flagged),
                "precision": metrics.precision_score(bad, flagged),
                "recall": metrics.recall_score(bad, flagged),
                "f1": metrics.f1_score(bad, flagged),
                "auc": metrics.roc_auc_score(bad, p),
                "ks": ks_2samp(p[bad], p[~bad]).statistic,
                "cost": np.mean(5 * (bad & ~flagged) + (~bad & flagged)),
            } | (delong(bad, p, scored["card"]) if name == "tree" else {})
            assert found.loc[(split, name), list(expected)].to_dict() == pytest.approx(expected)
        baseline = found.loc[(split, "(majority class)")]
        assert [baseline.accuracy, baseline.auc] == pytest.approx([1 - bad.mean(), 0.5])


def test_trees_on_different_columns_each_read_their_own(db):
    names = ["usage", "income", "age"]
    for name in names:
        oddsmith.fit(
            LOANS, target="bad", method="boosting", features={name: "auto"}, name=name, db=db
        )
    risks = [oddsmith.score(LOANS, name=name, db=db).probability for name in names]
    expected = [metrics.roc_auc_score(LOANS.bad, risk) for risk in risks]
    assert oddsmith.compare(LOANS, names, db=db).auc.tolist() == pytest.approx([*expected, 0.5])
    assert len(set(expected)) == len(names)


def test_weights_are_repeated_rows(db):
    loans = LOANS.assign(n=np.arange(900) % 4)
    for method in ("woe", "tree"):
        oddsmith.fit(loans, target="bad", weight="n", method=method, name=method, db=db)
    repeated = loans.loc[loans.index.repeat(loans.n)].drop(columns="n")
    first, second = (oddsmith.compare(rows, ["woe", "tree"], db=db) for rows in (loans, repeated))
    np.testing.assert_allclose(first.select_dtypes("number"), second.select_dtypes("number"))


def test_new_rows_are_measured_whole_and_never_called_held_out(book):
    rows = synthetic_loans(400, seed=9)
    found = oddsmith.compare(rows, ["card", "tree"], cutoff={"tree": 0.3}, db=book)
    assert found.split.tolist() == ["all"] * 3
    assert found["sample"][:2].tolist() == ["other rows"] * 2
    assert found.cutoff.tolist() == [0.5, 0.3, 0.5]


def test_a_model_that_trained_on_the_test_rows_is_pointed_out(book):
    oddsmith.fit(LOANS, target="bad", method="tree", exclude=["split"], name="leaky", db=book)
    with pytest.warns(OddsmithWarning, match='"leaky" was not fitted with this split'):
        oddsmith.compare(LOANS, ["card", "leaky"], db=book)


def test_mistakes_are_explained(book):
    oddsmith.fit(LOANS, target="bad", event=0, name="opposite", db=book)
    for models, options, message in (
        (["card", "opposite"], {}, "Compare models of one outcome"),
        (["card", "absent"], {}, "no fitted model"),
        (["card"], {"cutoff": {"crad": 0.2}}, "not among the models"),
        (["card"], {"fn_cost": -1}, "zero or more"),
        ([], {}, "Name the models"),
    ):
        with pytest.raises(OddsmithError, match=message):
            oddsmith.compare(LOANS, models, db=book, **options)


SMALL = {
    "smooth": None,
    "tree": {},
    "bagging": {"trees": 5},
    "forest": {"trees": 20},
    "boosting": {"trees": 15},
    "knn": {"k": 9, "max_rows": 1000},
    "network": {"layers": [8], "epochs": 15},
}


def test_every_method_fits_raw_hmeq_alike_through_dbt_and_the_command_line(
    dbt, data_file, tmp_path
):
    path, refs = data_file("hmeq.csv"), ", ".join(f"ref('{method}')" for method in SMALL)
    table = "{{ config(materialized='table') }}"
    split = "if(row_number() over () % 4 = 0, 'test', 'train')"
    dbt.models(
        loans=f"{table} select *, {split} as split from '{path}'",
        comparison=f"{table} {{{{ oddsmith.compare(ref('loans'), [{refs}], split='split') }}}}",
        neighbours_view="{{ oddsmith.scores(ref('loans'), ref('knn')) }}",
        forest_view="select {{ oddsmith.score(ref('forest')) }} as score from {{ ref('loans') }}",
    )
    specs = {
        method: {"target": "BAD", "method": method, "split": "split"}
        | ({method: own} if own else {})
        for method, own in SMALL.items()
    }
    for method, spec in specs.items():
        dbt.scorecard(method, "{{ ref('loans') }}", **spec)
    dbt.run("run", "--empty")
    dbt.run()

    dbt.query("from loans").to_csv("loans.csv", index=False)
    for method, spec in specs.items():
        (tmp_path / "spec.yml").write_text(json.dumps(spec))
        summary = cli("fit", "loans.csv", "--spec", "spec.yml", "--name", method)
        assert ("Out-of-bag error" in summary) == (method in ("bagging", "forest"))
        assert ("probability  rule" in summary) == (method == "tree")
    printed = json.loads(cli("compare", "loans.csv", *SMALL, "--json"))
    built = dbt.query("from comparison")
    assert built.auc.tolist() == pytest.approx([row["auc"] for row in printed], abs=1e-12)
    held_out = built[built["sample"] == "held-out"]
    assert held_out.model.tolist() == list(SMALL)
    assert held_out.auc.min() > 0.8
    assert "(majority class)" in cli("compare", "loans.csv", "smooth", "tree")
    for view, name in (("neighbours_view", "knn"), ("forest_view", "forest")):
        assert dbt.query(f"from {view}").score.equals(oddsmith.score("loans.csv", name=name).score)


def test_a_file_is_read_as_score_reads_it(tmp_path):
    """NA is a region that the model knows, and not a missing value."""
    rng = np.random.default_rng(0)
    region = rng.choice(["NA", "EU", None], 900)
    rows = LOANS[["age"]].assign(region=region, bad=rng.random(900) < 0.1 + 0.6 * (region == "NA"))
    rows.to_csv(path := tmp_path / "rows.csv", index=False)
    with duckdb.connect() as db:
        oddsmith.fit(rows, target="bad", db=db)
        expected = metrics.roc_auc_score(rows.bad, oddsmith.score(rows, db=db).probability)
        assert oddsmith.compare(path, ["scorecard"], db=db).auc[0] == pytest.approx(expected)
