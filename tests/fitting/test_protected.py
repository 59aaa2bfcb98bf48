"""A protected column decides the outcome here, so any leak would show."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import oddsmith
from oddsmith import OddsmithError
from support import synthetic_loans


@pytest.fixture
def fit(db):
    loans = synthetic_loans(600)[["loan_id", "usage", "age", "bad"]]
    loans.insert(0, "sex", (loans.bad + (loans.loan_id % 7 == 0)) % 2)
    db.register("frame", loans)
    db.execute("create table loans as from frame")

    def fit(data="loans", **spec):
        spec = {"target": "bad", "id": "loan_id", "protected": ["SEX"], "method": "woe"} | spec
        return oddsmith.fit(data, spec, db=db)

    return fit


@pytest.mark.parametrize(
    "spec",
    [
        {},
        {"features": {"*": "auto"}},
        {"features": {"*": "linear"}},
        {"exclude": ["sex"]},
        {"method": "smooth", "interactions": "auto"},
        {"method": "tree"},
    ],
)
def test_a_sweep_of_the_columns_leaves_it_out(fit, db, spec):
    model = fit(**spec)
    assert model.features.set_index("feature").reason["sex"] == "protected"
    without = oddsmith.score("select * exclude (sex) from loans", db=db)
    flipped = oddsmith.score("select * replace (1 - sex as sex) from loans", db=db)
    assert_frame_equal(without, flipped)


@pytest.mark.parametrize(
    "spec",
    [
        {"features": {"Sex": "auto"}},
        {"bins": "bins.csv"},
        {"interactions": [["usage", "sex"]]},
        {"method": "smooth", "interactions": [["sex", "age"]]},
        {"weight": "sex"},
    ],
)
def test_naming_it_is_an_error(fit, spec):
    pieces = {"feature": "sex", "bin": [1, 2], "kind": "level", "level": [0, 1]}
    pd.DataFrame(pieces).to_csv("bins.csv", index=False)
    with pytest.raises(OddsmithError, match="protected"):
        fit(**spec)


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("sex", "which is protected"),
        ('usage + "SEX"', "which is protected"),
        ("source.sex", "which is protected"),
        ("(sex).abs()", "which is protected"),
        ("list_transform([1], lambda x: x * sex)[1]", "which is protected"),
        ("bad", "which is the target"),
        ("(select max(sex) from loans as l where l.usage = source.usage)", "subquery"),
        ("usage in (from loans select usage where sex = 1)", "subquery|one SQL expression"),
        ("exists (select 1 from 'loans.csv')", "subquery"),
        ("greatest(*columns(*))", "COLUMNS"),
        ("columns('^s')", "COLUMNS"),
        ("columns(lambda c: c like 's%')", "COLUMNS"),
        ("hash(source)", "not a column"),
        ("source['s' || 'ex']", "not a column"),
        ("cast(source as varchar)", "not a column"),
        ("[hash(source) for source in [source]][1]", "not a column"),
        ("#1", "position"),
        ("avg(usage) over (partition by age)", "other rows"),
        ("usage) + (#1", "one SQL expression"),
        ("usage; select 1", "one SQL expression"),
    ],
)
def test_a_sql_term_cannot_reach_it(fit, sql, message):
    with pytest.raises(OddsmithError, match=message):
        fit(features={"term": {"sql": sql}})


@pytest.mark.parametrize("name", ["current_date", "source", "user"])
def test_nor_under_a_name_that_means_something_else_without_the_column(fit, name):
    with pytest.raises(OddsmithError, match="which is protected"):
        fit(
            f'select * rename (sex as "{name}") from loans',
            protected=[name],
            features={"term": {"sql": f"hash({name}) % 7"}},
        )


@pytest.mark.parametrize(
    "sql",
    [
        "ln(age) -- sex is not used",
        "case when 'sex' = 'x' or age in (20, 21) then 0 else greatest(usage, 0.1) * 2 end",
        "list_sum([x * 2 for x in [usage, age]])",
        "list_transform([usage], lambda x: x + 1)[1]",
    ],
)
def test_ordinary_terms_are_allowed(fit, sql):
    assert "term" in set(fit(exclude=["age"], features={"term": {"sql": sql}}).card.feature)
