"""Small inputs that scorecard tools get wrong, each through Python, the command line and dbt."""

import json
import math
import re
import warnings
from dataclasses import dataclass, field, replace

import duckdb
import pandas as pd
import pytest
import yaml

import oddsmith
from support import DbtProject, cli, counted

INF, NAN = math.inf, math.nan
AWKWARD = ["new car", "new_car", "owner's draw", "a,b", "100%", "back\\slash", "{{ x }}", "<b>"]
AWKWARD += ["=1+1", "missing"]
ODD_NAME = 'select "a.b" {x} né 年'


@dataclass
class Case:
    rows: pd.DataFrame
    x: object = "auto"
    bins: dict | None = None  # label: (rows, events)
    probabilities: list | None = None  # of the rows, or of `fresh`
    fresh: pd.DataFrame | None = None
    error: str | None = None
    extra: dict = field(default_factory=dict)

    @property
    def spec(self):
        return {
            "target": "bad",
            "method": "woe",
            "features": {self.rows.columns[0]: self.x},
        } | self.extra

    @property
    def scored(self):
        return self.rows if self.fresh is None else self.fresh


def values(*x):
    return pd.DataFrame({"x": list(x)})


def labelled(*labels):
    return pd.DataFrame({"x": [1, 1, 2, 2, 1, 2][: len(labels)], "bad": labels})


CASES = {
    "on_the_cut": Case(
        counted((0.719, 1, 0), (0.72, 1, 1), (0.721, 1, 1)),
        {"cuts": [0.72]},
        {"(-inf, 0.72]": (3, 1), "(0.72, inf)": (2, 1)},
        [1 / 3] * 3 + [1 / 2] * 2,
    ),
    "single_precision": Case(
        counted((0.6, 2, 1), (0.7, 2, 1), (0.8, 1, 1)).astype({"x": "float32"}),
        {"cuts": [0.7]},
        {"(-inf, 0.7]": (6, 2), "(0.7, inf)": (2, 1)},
        [1 / 3] * 6 + [1 / 2] * 2,
    ),
    "ties_in_ranks": Case(
        counted((0, 9, 1), (1, 7, 3), (2, 4, 6)),
        {"ranks": 3},
        {"(-inf, 0]": (10, 1), "(0, 1]": (10, 3), "(1, inf)": (10, 6)},
        [0.1, 0.6],
        values(-1000, 1e9),
    ),
    "missing": Case(
        counted((None, 10, 30), (1, 90, 20)).astype({"x": float}),
        bins={"(-inf, inf)": (110, 20), "(missing)": (40, 30)},
        probabilities=[0.75, 2 / 11],
        fresh=values(None, 1.0),
    ),
    "no_fill_value": Case(
        counted((None, 1, 1), (-1, 2, 1), (-50, 1, 0), (10, 1, 2)).astype({"x": float}),
        {"cuts": [0]},
        {"(-inf, 0]": (4, 1), "(0, inf)": (3, 2), "(missing)": (2, 1)},
    ),
    "not_finite": Case(
        counted((0.2, 2, 0), (-INF, 1, 1), (0.9, 0, 2), (INF, 1, 1), (NAN, 1, 1)),
        {"cuts": [0.5]},
        {"(-inf, 0.5]": (4, 1), "(0.5, inf)": (4, 3), "(missing)": (2, 1)},
        [0.25] * 4 + [0.75] * 4 + [0.5] * 2,
    ),
    "one_class": Case(
        counted((None, 0, 4), (1, 20, 6)).astype({"x": float}),
        bins={"(-inf, inf)": (26, 6), "(missing)": (4, 4)},
    ),
    "rare_and_strong": Case(
        counted(("no", 882, 98), ("yes", 2, 18)), bins={"no": (980, 98), "yes": (20, 18)}
    ),
    "unseen": Case(
        counted(("own", 9, 1), ("rent", 6, 4), (None, 3, 7)),
        probabilities=[0.4, 0.7],
        fresh=values("boat", None),
    ),
    "codes": Case(
        counted(("007", 9, 1), ("07", 6, 4), ("7", 3, 7)),
        bins={"007": (10, 1), "07": (10, 4), "7": (10, 7)},
        probabilities=[0.7],
        fresh=values("7"),
    ),
    "text": Case(
        counted(*((level, 10, bads) for bads, level in enumerate(AWKWARD, 1))),
        bins={level: (10 + bads, bads) for bads, level in enumerate(AWKWARD, 1)},
        probabilities=[bads / (10 + bads) for bads in range(1, 11)],
        fresh=values(*AWKWARD),
    ),
    "odd_name": Case(
        counted((0, 4, 1), (1, 2, 3), column=ODD_NAME), probabilities=[0.2] * 5 + [0.6] * 5
    ),
    "unknown_outcome": Case(
        labelled(0, 0, 0, 1, None, None), {"cuts": [5]}, probabilities=[0.25] * 6
    ),
    "words": Case(
        labelled("bad", "not bad", "not bad", "not bad"),
        {"cuts": [5]},
        probabilities=[0.25] * 4,
        extra={"event": "bad"},
    ),
    "one_and_two": Case(
        labelled(2, 1, 1, 1), {"cuts": [5]}, probabilities=[0.25] * 4, extra={"event": 2}
    ),
    "converged": Case(
        counted((0, 4, 1), (1, 2, 3)),
        "linear",
        probabilities=[0.2, 0.6, 0.9],
        fresh=values(0, 1, 2),
    ),
    "no_event": Case(labelled(2, 1, 1, 1), error="holds 1 (3 rows) and 2 (1 row)"),
    "third_label": Case(labelled(0, 1, 1, 2), error="0 (1 row), 1 (2 rows) and 2 (1 row)"),
    "separated": Case(counted((0, 5, 0), (1, 0, 5)), "linear", error="no finite solution: x"),
}

# These have too few rows for the rules of a card.
SMALL = ("ties_in_ranks", "rare_and_strong", "unseen", "codes", "text", "odd_name")
CASES |= {name: replace(CASES[name], extra={"rules": False}) for name in SMALL}


def through_python(case, request):
    with duckdb.connect() as db, warnings.catch_warnings():
        warnings.simplefilter("ignore", oddsmith.OddsmithWarning)
        try:
            card = oddsmith.fit(case.rows, case.spec, db=db).card
        except oddsmith.OddsmithError as error:
            return str(error)
        return card, oddsmith.score(case.scored, db=db)


def through_the_command_line(case, request):
    # A second column keeps a row whose only value is missing from being a blank line.
    case.rows.to_csv("rows.csv", index=False)
    case.scored.assign(note="-").to_csv("fresh.csv", index=False)
    with open("spec.yml", "w", encoding="utf-8") as file:  # noqa: PTH123
        yaml.safe_dump(case.spec, file, allow_unicode=True)
    output = cli("fit", "rows.csv", "--spec", "spec.yml", ok=not case.error)
    if case.error:
        return output
    cli("score", "fresh.csv", "--out", "scores.csv")
    return oddsmith.load().card, pd.read_csv("scores.csv")


@pytest.fixture(scope="module")
def dbt_run(tmp_path_factory):
    project = DbtProject(tmp_path_factory.mktemp("cases"))
    for name, case in CASES.items():
        project.load(**{f"{name}_rows": case.rows, f"{name}_fresh": case.scored})
        project.scorecard(name, f"{name}_rows", **case.spec)
        scores = f"{{{{ oddsmith.scores('{name}_fresh', ref('{name}')) }}}}"
        project.models(**{f"{name}_scored": scores})
    assert "Traceback" not in project.run(ok=False)
    results = json.loads((project.folder / "target" / "run_results.json").read_text())["results"]
    return project, {result["unique_id"].split(".")[-1]: result["message"] for result in results}


def through_dbt(case, request):
    project, messages = request.getfixturevalue("dbt_run")
    name = next(name for name, own in CASES.items() if own is case)
    if messages[name] != "OK":
        return messages[name]
    return project.query(f'from "{name}"'), project.query(f"from {name}_scored")


@pytest.mark.parametrize("interface", [through_python, through_the_command_line, through_dbt])
@pytest.mark.parametrize("name", CASES)
def test_case(name, interface, request):
    check(CASES[name], interface(CASES[name], request))


@pytest.mark.parametrize("name", SMALL)
def test_ten_times_the_rows_give_the_same_rates_under_the_rules(name, request):
    small = CASES[name]
    bins = {label: (10 * rows, 10 * bads) for label, (rows, bads) in (small.bins or {}).items()}
    rows = pd.concat([small.rows] * 10, ignore_index=True)
    case = replace(small, rows=rows, bins=bins, fresh=small.scored, extra={})
    check(case, through_python(case, request))


def check(case, result):
    if case.error:
        assert case.error in re.sub(r"\s+", " ", result)
        return
    assert not isinstance(result, str), result
    card, scores = result
    assert scores.score.count() == len(case.scored)
    assert card.woe.map(math.isfinite).all()
    if case.bins:
        filled = card[1:].query("rows > 0").set_index("bin")
        assert {label: (row["rows"], row.events) for label, row in filled.iterrows()} == case.bins
    if case.probabilities:
        assert scores.probability.tolist() == pytest.approx(case.probabilities, abs=1e-9)
