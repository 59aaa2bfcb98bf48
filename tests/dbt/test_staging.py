import hashlib

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith import OddsmithError
from oddsmith.engines import connect

AWKWARD = ["owner's draw", "back\\slash", "{{ x }}", "100%"]


@pytest.fixture
def apply(engine):
    def values(expression, *given):
        rows = " union all ".join(
            f'select {place} as place, {engine.macros.literal(value)} as "a ""b"'
            for place, value in enumerate(given)
        )
        sql = f"select {expression} as result from ({rows}) order by place"
        return [row["result"] for row in engine.query(sql)]

    return values


COLUMN = 'a "b'


def test_rename(engine):
    names = engine.macros.rename({"old name": "select", "x": 'y"'})
    assert engine.query(f'select {names} from (select 1 "old name", 2 x)') == [
        {"select": 1, 'y"': 2}
    ]


def test_recode(engine, apply):
    recode, codes = engine.macros.recode, {-1: "low", 2: "high"}
    assert apply(recode(COLUMN, codes), -1, 2, None) == ["low", "high", None]
    assert apply(recode(COLUMN, codes | {None: "none"}, "other"), 3, None) == ["other", "none"]
    assert apply(recode(COLUMN, {1: 10}, "keep"), 1, 2) == [10, 2]
    assert apply(recode(COLUMN, {1: 10}, None), 1, 2) == [10, None]
    reverse = dict(zip(AWKWARD, AWKWARD[::-1], strict=True))
    assert apply(recode(COLUMN, reverse), *AWKWARD) == AWKWARD[::-1]
    with pytest.raises(OddsmithError, match="unlisted code 3"):
        apply(recode(COLUMN, codes), 2, 3)


def test_null_if_in(engine, apply):
    null_if_in = engine.macros.null_if_in
    assert apply(null_if_in(COLUMN, [-1, 999]), -1, 0, 999, None) == [None, 0, None, None]
    assert apply(null_if_in(COLUMN, ["n/a"]), "n/a", "na") == [None, "na"]
    assert apply(null_if_in(COLUMN, []), 1) == [1]


def test_outcome(engine, apply):
    outcome = engine.macros.outcome
    assert apply(outcome(COLUMN, 2, 1), 1.0, 2.0, float("nan"), None) == [0, 1, None, None]
    assert apply(outcome(COLUMN), True, False) == [1, 0]
    assert apply(outcome(COLUMN, "bad", "not bad"), " BAD", "not bad", " ") == [1, 0, None]
    with pytest.raises(OddsmithError, match="holds 3, but only 2"):
        apply(outcome(COLUMN, 2, 1), 1, 3)


def test_a_weight_must_be_a_count(engine, apply):
    weight = engine.macros.row_weight(COLUMN)
    assert apply(weight, 0.0, 2.5) == [0, 2.5]
    for wrong in (-1, None, float("nan"), float("inf")):
        with pytest.raises(OddsmithError, match="finite weight of zero or more"):
            apply(weight, 1.0, wrong)


def test_a_dropped_row_counts_under_its_first_rule(engine):
    rows = "(values (1), (2), (3), (4), (null))"
    rules = {"it's small": "col0 < 3", "even": "col0 % 2 = 0", "never": "col0 > 9"}
    assert [row["col0"] for row in engine.query(engine.macros.drop_rows(rows, rules))] == [3, None]
    counts = [tuple(row.values()) for row in engine.query(engine.macros.drop_counts(rows, rules))]
    assert counts == [(1, "it's small", 2, 3), (2, "even", 1, 2), (3, "never", 0, 2)]
    assert len(engine.query(engine.macros.drop_rows(rows, {}))) == 5
    assert engine.query(engine.macros.drop_counts(rows, {})) == []


def test_a_draw_is_the_start_of_an_md5(engine):
    (row,) = engine.query(f"select {engine.macros.draw(repr('é'), 7)} as drawn")
    assert row["drawn"] == int(hashlib.md5("7:é".encode()).hexdigest()[:13], 16)


@given(st.integers(1, 60), st.integers(1, 60), st.sampled_from([0.1, 0.25, 0.5]), st.integers(2, 6))
def test_splits_and_folds_are_even_and_ignore_row_order(goods, bads, share, count):
    frame = pd.DataFrame({"bad": pd.array([0] * goods + [1] * bads + [None])})
    frame["id"] = frame.index
    with connect(":memory:", create=True) as engine:
        macros, results = engine.macros, []
        for rows in (engine.register(frame), engine.register(frame[::-1])):
            split = f"({macros.stratified_split(rows, 'bad', 'id', share)})"
            sql = macros.with_folds(split, "bad", macros.draw(macros.id_key("id")), count, "fold")
            results.append(engine.arrow(f"from ({sql}) order by id").to_pandas())
    assert results[0].equals(results[1])
    assert results[0].iloc[-1][["split", "fold"]].isna().all()
    for _, own in results[0].groupby("bad"):
        assert (own.split == "test").sum() == int(len(own) * share + 0.5)
        sizes = [(own.fold == fold + 1).sum() for fold in range(count)]
        assert sum(sizes) == len(own)
        assert max(sizes) - min(sizes) <= 1


def test_a_split_depends_on_its_seed_and_needs_ids(engine):
    split = engine.macros.stratified_split
    rows = "(select range // 10 as a, range % 10 as b, 0 as bad from range(100))"
    first, second = (
        engine.query(
            f"from ({split(rows, 'bad', ['a', 'b'], seed=seed)}) where split = 'test' order by all"
        )
        for seed in (0, 1)
    )
    assert len(first) == len(second) == 20
    assert first != second
    with pytest.raises(OddsmithError, match="Give every row an id"):
        engine.query(split("(select null::int as id, 1 as bad)", "bad", "id"))
    with pytest.raises(OddsmithError, match="between 0 and 1"):
        split(rows, "bad", "a", test=20)
