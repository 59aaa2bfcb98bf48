"""Each segment's card is that of a separate fit, and no row meets another segment's card."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logit
from scipy.stats import chi2
from sklearn.metrics import r2_score, roc_auc_score
from statsmodels.genmod.families import Binomial

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.engines import connect
from oddsmith.model.model import staged
from support import cli
from support.losses import synthetic_losses
from support.segments import RULES, SPEC, two_files

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

LOANS = two_files()
SINGLE = {key: value for key, value in SPEC.items() if key != "segments"}
CODES = {"income": "I1", "months": {"code": "M1", "bins": {0: "New"}}, "home": "I1"}
SHARED = {"features": {"*": "auto", "accounts": "linear"}, "exclude": ["file"]}
SHARED["reasons"] = {"cutoff": 530, "codes": CODES}


@pytest.fixture(scope="module")
def home():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture(scope="module")
def model(home):
    return oddsmith.fit(LOANS, SPEC | SHARED, name="both", db=home)


@pytest.fixture(scope="module")
def ruled(home):
    return oddsmith.fit(LOANS, SPEC | SHARED, segments={"rules": RULES}, name="ruled", db=home)


@pytest.fixture(scope="module")
def apart(home):
    return {
        name: oddsmith.fit(rows, SINGLE | SHARED, name=name, db=home)
        for name, rows in LOANS.groupby("file")
    }


def fitted(rows=LOANS, **keys):
    return oddsmith.fit(rows, SPEC | keys, db=duckdb.connect())


def assert_equal(ours, theirs):
    frames = (frame.reset_index(drop=True) for frame in (ours, theirs))
    pd.testing.assert_frame_equal(*frames, check_dtype=False, rtol=1e-9)


def test_each_card_is_that_of_a_separate_fit(model, ruled, apart):
    assert (list(model.segments), list(ruled.segments)) == (["thick", "thin"], ["thin", "thick"])
    for name, separate in apart.items():
        for suffix in ("", "features", "coefficients", "metrics", "baseline"):
            for whole in (model, ruled):
                assert_equal(whole.segments[name].table(suffix), separate.table(suffix))
    assert "usage" in apart["thick"].bins and "usage" not in apart["thin"].bins
    assert model.card.position.tolist() == list(range(len(model.card)))
    with pytest.raises(OddsmithError, match=r"model.segments\['thick'\].bins"):
        _ = model.bins


@pytest.mark.parametrize("against", ["average", "cutoff", "best"])
def test_scores_reasons_and_points_are_those_of_the_rows_own_card(model, ruled, apart, against):
    rows = two_files(600, seed=1)
    rows.loc[:9, "home"] = "boat"
    options = {"reasons": 3, "points": True, "against": against}
    scores = model.score(rows, **options)
    assert scores.segment.tolist() == rows.file.tolist()
    assert scores.filter(regex="points").sum(axis=1).tolist() == scores.score.tolist()
    for name, separate in apart.items():
        theirs = separate.score(rows[rows.file == name], **options).drop(columns="card_hash")
        assert_equal(scores.loc[theirs.index, theirs.columns], theirs)
    by_rules = ruled.score(rows, **options)[scores.columns]
    assert_equal(by_rules.drop(columns="card_hash"), scores.drop(columns="card_hash"))


def test_the_expressions_and_the_scorer_agree_with_a_batch(model, ruled, home):
    rows = two_files(40, seed=2)
    for whole in (model, ruled):
        scores = whole.score(rows, reasons=2, points=True)
        scorer = oddsmith.scorer(name=whole, reasons=2, points=True)
        singly = pd.DataFrame(map(scorer, rows.to_dict("records")))
        assert_equal(singly.fillna(""), scores[singly.columns].fillna(""))
        with connect(home) as engine:
            card, macros = staged(engine, whole).for_macros, engine.macros
            names = ("probability", "score", "segment", "unseen_inputs")
            terms = {name: getattr(macros, name)(card) for name in names}
            terms["points_usage"] = macros.points(card, "USAGE")
            sql = macros.select_all(macros.select_terms(engine.register(rows), terms))
            assert_equal(engine.arrow(sql).to_pandas(), scores[list(terms)])


@pytest.mark.parametrize("value", ["medium", None, "", "NA"])
def test_a_row_of_no_segment_is_never_scored(model, value):
    rows = two_files(30, seed=3)
    rows.loc[4, "file"] = value
    for verb in (model.score, model.evaluate):
        with pytest.raises(OddsmithError, match=r"in no segment.*The segments are: thick, thin"):
            verb(rows)
    with pytest.raises(OddsmithError, match="in no segment"):
        oddsmith.scorer(name=model)(rows.iloc[4])
    with pytest.warns(OddsmithWarning, match="1 row is in no segment"):
        scores = model.score(rows, reasons=2, points=True, allow_broken=True)
    assert scores.drop(columns=["loan_id", "model_version", "card_hash"]).iloc[4].isna().all()
    assert scores.score.drop(4).tolist() == model.score(rows.drop(4)).score.tolist()


def test_a_segment_is_found_in_any_letter_case(model):
    rows = two_files(30, seed=3)
    assert_equal(model.score(rows.assign(file=" " + rows.file.str.upper())), model.score(rows))


@pytest.fixture(scope="module")
def three_rules():
    rules = [{"name": "few", "when": "accounts < 3"}, {"name": "new", "when": "months <= 40"}]
    rows = LOANS.dropna(subset="accounts")
    model = fitted(rows, segments={"rules": [*rules, {"name": "it's"}]}, features={"income": None})
    return oddsmith.scorer(name=model)


@given(*[st.sampled_from([None, np.nan, -1, 2.5, 3, 40, 40.5])] * 2)
def test_rules_are_met_in_order_and_one_that_cannot_be_told_stops(three_rules, accounts, months):
    applicant = {"accounts": accounts, "months": months, "income": 20_000}
    if pd.isna(accounts) or (accounts >= 3 and pd.isna(months)):
        with pytest.raises(OddsmithError, match="in no segment"):
            three_rules(applicant)
    else:
        expected = "few" if accounts < 3 else "new" if months <= 40 else "it's"
        assert three_rules(applicant)["segment"] == expected


def test_nan_is_missing_to_a_rule(ruled, home):
    home.register("rows", two_files(1))
    query = "select * replace ('nan'::double as accounts) from rows"
    assert ruled.score(query).segment.tolist() == ["thin"]


def test_the_odds_test_is_a_likelihood_ratio_test_on_held_out_rows():
    rows = LOANS.assign(file=LOANS.file.where(LOANS.months % 3 > 0, "other"), n=1 + LOANS.index % 2)
    model = fitted(rows, weight="n")
    held = rows[rows.part == "test"]
    held = held.assign(score=model.score(held).score - 550)

    def glm(formula, data, **options):
        return smf.glm(formula, data, family=Binomial(), freq_weights=data.n, **options).fit()

    pooled = glm("bad ~ score", held)
    for row in model.rows("segments"):
        own = held[held.file == row["segment"]] if row["segment"] else held
        held["side"] = held.file == row["segment"] if row["segment"] else held.file
        lines = glm("bad ~ score * C(side)", held)
        statistic, df = pooled.deviance - lines.deviance, lines.df_model - 1
        assert (row["odds_chi_square"], row["odds_df"]) == (pytest.approx(statistic), df)
        assert row["odds_p_value"] == pytest.approx(chi2.sf(statistic, df))
        assert row["pdo"] == pytest.approx(-np.log(2) / glm("bad ~ score", own).params.score)
        log_odds = -np.log(50) - (own.score - 50) * np.log(2) / 20
        gap = glm("bad ~ 1", own, offset=log_odds).params.Intercept
        assert row["points_gap"] == pytest.approx(-gap * 20 / np.log(2))


def test_it_says_whether_segmenting_beat_a_single_card(model, home):
    single = oddsmith.fit(LOANS, SINGLE | SHARED, name="single", db=home)
    held = LOANS[LOANS.part == "test"]
    for row in model.rows("segments"):
        own = held[held.file == row["segment"]] if row["segment"] else held
        for key, each in (("auc", model), ("single_auc", single)):
            assert row[key] == pytest.approx(roc_auc_score(own.bad, each.score(own).probability))
    compared = oddsmith.compare(held, [single, model]).iloc[1]
    assert row["auc_p_value"] == pytest.approx(compared.p_value)
    assert model.notes[0].startswith("Segmenting beat a single card on held-out rows")

    arbitrary = fitted(LOANS.assign(file=LOANS.months % 2), features={"usage": None})
    assert "did not clearly beat" in arbitrary.notes[0] and list(arbitrary.segments) == ["0", "1"]
    assert "not known whether segmenting beats" in fitted(split=None, exclude=["part"]).notes[0]


def test_a_card_has_keys_of_its_own_and_missing_values_can_be_a_segment():
    rows = LOANS.assign(file=LOANS.file.where(LOANS.accounts.notna()))
    cards = {"thin": {"features": {"months": "linear"}}, "thick": {"exclude": ["usage"]}}
    model = fitted(rows, segments={"by": "FILE", "cards": cards}, cross_validation=2)
    assert list(model.segments) == ["thick", "thin", "(missing)"]
    assert list(model.segments["thin"].bins) == ["(Intercept)", "months"]
    assert "usage" not in model.inputs and len(model.table("folds")) == 2
    assert model.score(rows).segment.tolist() == rows.file.fillna("(missing)").tolist()


def test_a_fraction_is_segmented_and_an_override_stays_on_its_card(db):
    losses = synthetic_losses(900).assign(part=np.resize(["train", "train", "test"], 900))
    cap = {"feature": "ltv", "max_range": 10, "note": "Valuations of cars are unreliable."}
    segments = {"by": "security", "cards": {"car": {"overrides": [cap]}}}
    spec = {"target": "lgd", "target_type": "fraction", "split": "part", "features": {"ltv": None}}
    model = oddsmith.fit(losses, spec, segments=segments, db=db)
    ranges = model.card.query("feature == 'ltv'").groupby("segment").points.agg(np.ptp)
    assert ranges["car"] <= 10 < min(ranges["house"], ranges["none"])
    held = losses[losses.part == "test"]
    held = held.assign(predicted=model.score(held).probability)
    for row in model.rows("segments"):
        own = held[held.security == row["segment"]] if row["segment"] else held
        assert row["r_squared"] == pytest.approx(r2_score(own.lgd, own.predicted))


def test_a_code_may_name_a_sql_feature_of_one_card_alone():
    cards = {"thin": {"features": {"years": {"sql": "months / 12"}}}}
    keys = {"features": {"usage": None, "income": None}, "reasons": {"codes": {"years": "Y1"}}}
    model = fitted(segments={"by": "file", "cards": cards}, **keys)
    assert model.notes[0].startswith("Segmenting beat")
    scores = model.score(LOANS[:200], reasons=1)
    assert set(scores.query("segment == 'thin'").reason_1_code.dropna()) == {"Y1"}


def test_reasons_against_a_cutoff_that_nobody_in_a_segment_reached(model):
    train = LOANS[LOANS.part == "train"]
    best = model.score(train).groupby("segment").score.max()
    rows = train[train.file == best.idxmin()]
    options = {"reasons": 1, "points": True, "against": int(best.min()) + 1}
    scores = model.score(rows, **options)
    points = scores.filter(regex="^points_")
    lost = points[scores.score >= scores.score.quantile(0.95, "lower")].mean() - points
    lead = lost.points_months - (lost.points_income + lost.points_home)
    assert set(scores.reason_1_code[lead > 10]) == {"M1"}
    assert set(scores.reason_1_code[lead < -10]) == {"I1"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"segments": "bad"}, "is the target, so it cannot also choose"),
        ({"protected": ["file"]}, "is protected, so it cannot also choose"),
        ({"segments": "income"}, "more than 60 values"),
        ({"segments": "fiel"}, 'Did you mean "file"'),
        ({"method": "tree"}, "segments apply to scorecards"),
        ({"segments": {"by": "file", "cards": {"fat": {}}}}, '"fat", which is not a segment'),
        ({"segments": {"by": "file", "cards": {"thin": {"scale": {}}}}}, "cannot have the key"),
        ({"segments": {"by": "file", "cards": {"thin": {"keep": 3}}}}, 'the card "thin"'),
        ({"segments": RULES[::-1]}, "Only the last may lack it"),
        ({"segments": [{"name": "a", "when": "accounts < 3"}, RULES[1]]}, "are in no segment"),
        ({"segments": [{"name": "a", "when": "bad = 1"}, RULES[1]]}, "which is the target"),
        ({"segments": [{"name": "a", "when": "months"}, RULES[1]]}, "must be true or false"),
        ({"segments": [{"name": "a", "when": "months < 0"}, RULES[1]]}, "No training row is in"),
        ({"segments": [{"name": "a", "when": "income < 5500"}, RULES[1]]}, "A card needs 30 rows"),
    ],
)
def test_faults_in_the_spec(keys, message):
    with pytest.raises(OddsmithError, match=message):
        fitted(**keys)


def test_a_rare_segment_is_refused_and_not_named():
    rows = LOANS.assign(file=LOANS.file.mask(LOANS.index < 60, "Secret"))
    rows["customer_id"] = np.where(rows.index < 60, rows.index % 4, rows.index // 2)
    for few in (rows, rows[55:].drop(columns="customer_id")):
        with pytest.raises(OddsmithError, match="Fewer than 10 borrowers") as caught:
            fitted(few)
        assert "Secret" not in str(caught.value)


def test_a_level_is_named_only_on_a_card_where_it_is_common():
    is_rare = (LOANS.file == "thick") & (LOANS.home == "other") & (LOANS.index > 25)
    model = fitted(LOANS[~is_rare], keep=["home"])
    named = {name: " ".join(own.card.rule) for name, own in model.segments.items()}
    assert '"other"' in named["thin"] and '"other"' not in named["thick"]


def test_findings_name_their_segment_and_a_protected_route():
    rows = LOANS.rename(columns={"file": "gender"})
    cards = {"thin": {"features": {"months": {"cuts": [0, 60]}}}}
    found = fitted(rows, segments={"by": "gender", "cards": cards}).findings
    assert found.iloc[0][["rule", "feature"]].tolist() == ["protected", "gender"]
    evidence = found[found.rule == "evidence"].iloc[0]
    assert evidence.segment == "thin" and evidence.message.startswith('In the segment "thin"')


def test_a_batch_is_judged_segment_by_segment(model):
    rows = two_files(1000, seed=4)
    assert len(model.score(rows[rows.file == "thin"])) > 300  # with no usage at all
    rows.loc[rows.file == "thin", "income"] *= 12
    with pytest.raises(OddsmithError, match=r'^In the segment "thin": The input "income" is in an'):
        model.score(rows)


def test_monitoring_is_by_card_and_watches_the_mix(model, apart):
    rows = two_files(1500, seed=5)
    rows = rows[(rows.file == "thin") | (rows.index % 2 == 0)].assign(half=lambda f: f.months % 2)
    ours = oddsmith.monitor(rows, name=model, by="half", bins=True, max_csi=0.1)
    for name, separate in apart.items():
        theirs = oddsmith.monitor(rows[rows.file == name], name=separate, by="half", bins=True)
        for key in ("features", "bins"):
            table = ours.tables[key].query("segment == @name").drop(columns="segment")
            expected = theirs.tables[key].drop(columns="position", errors="ignore")
            assert_equal(table[expected.columns], expected)
    old = LOANS[LOANS.part == "train"].file.value_counts(normalize=True)
    new = rows[rows.half == 0].file.value_counts(normalize=True)
    mix = ours.features.query("feature == '(segment)' and half == 0")
    assert mix.csi.item() == pytest.approx(((new - old) * np.log(new / old)).sum())
    assert any("(segment)" in breach for breach in ours.breaches)


def test_a_segments_scores_are_monitored_against_its_own(model, ruled, apart):
    rows = two_files(1500, seed=5)
    limits = {"max_psi": 0.1, "max_csi": 0.1}
    by_rules = oddsmith.monitor(rows, name=ruled, by="segment", **limits)
    by_column = oddsmith.monitor(rows, name=model, by="file", **limits)
    assert by_rules.breaches == by_column.breaches == []
    theirs = [oddsmith.monitor(own, name=apart[name]).scores for name, own in rows.groupby("file")]
    assert_equal(by_rules.scores.drop(columns="segment"), pd.concat(theirs))
    assert_equal(by_column.scores.drop(columns="file"), pd.concat(theirs))
    with pytest.raises(OddsmithError, match="in no segment"):
        oddsmith.monitor(rows.assign(file=rows.file.mask(rows.index == 3)), name=model, by="file")


def test_every_measure_can_be_grouped_by_segment(ruled, apart):
    policy = [{"name": "new", "decline": "months < 5"}]
    calls = [
        lambda rows: ruled.evaluate(rows, group_by="Segment"),
        lambda rows: oddsmith.calibration(rows, by="segment", name=ruled),
        lambda rows: oddsmith.policy_counts(
            rows, policy=policy, accept=540, by="segment", name=ruled
        ),
        lambda rows: oddsmith.swap(
            rows, cutoff=540, name=apart["thin"], challenger=ruled, by="segment"
        ),
    ]
    for call, rows in zip(calls, [LOANS, *[two_files(300, seed=6)] * 3], strict=True):
        assert_equal(call(rows), call(rows.assign(segment=rows.file)))


def test_recalibration_moves_each_card_to_its_own_segment_or_all_alike(home):
    spec = SPEC | {"segments": {"rules": RULES, "compare": False}, "exclude": ["file"]}
    first, stored = oddsmith.fit(LOANS, spec, name="moved", db=home), {"name": "moved", "db": home}
    later = two_files(1500, seed=7)
    later = later[(later.file == "thin") | (later.bad == 1) | (later.index % 2 == 0)]

    alike = oddsmith.recalibrate(later, bad_rate=0.05, **stored)
    assert alike.score(later).probability.mean() == pytest.approx(0.05)
    assert alike.fit["test_auc"] == first.fit["test_auc"]
    assert alike.table("segments").odds_p_value.equals(first.table("segments").odds_p_value)
    assert alike.table("segments").predicted_rate.isna().all()

    each = oddsmith.recalibrate(later, **stored)
    means = each.score(later).groupby("segment").probability.mean()
    assert means.tolist() == pytest.approx(later.groupby("file").bad.mean().tolist())
    assert each.fit["test_auc"] is None and "segments" not in each.tables
    assert "Recalibration has added" in each.report(LOANS).read_text("utf-8")
    moved = oddsmith.compare_versions(1, 3, **stored).query("change != 'same'")
    assert moved.bin.tolist() == ["rule 2: all other rows", f"rule 1: {RULES[0]['when']}"]

    corrected = oddsmith.recalibrate(bad_rate=0.03, **stored)
    shift = logit(0.03) - logit(LOANS[LOANS.part == "train"].bad.mean())
    ours, before = (logit(own.score(later).probability) for own in (corrected, first))
    assert (ours - before).tolist() == pytest.approx([shift] * len(later))
    with pytest.raises(OddsmithError, match=r'In the segment "thick".*--bad-rate'):
        oddsmith.recalibrate(later[later.file == "thin"], **stored)


def test_bins_go_out_and_come_back_by_segment(home):
    model = oddsmith.fit(LOANS, SPEC, name="binned", db=home)
    oddsmith.bins("bins.csv", name=model)
    again = fitted(bins="bins.csv")
    assert_equal(
        again.card[["segment", "feature", "bin"]], model.card[["segment", "feature", "bin"]]
    )
    assert again.notes[0].startswith("Segmenting beat")


def test_the_command_line_and_the_report():
    LOANS.rename(columns={"file": "segment"}).to_csv("loans.csv", index=False)
    fit = cli("fit", "loans.csv", "--target", "bad", "--test", 0.3, "--segment-by", "segment")
    assert "Segment thin" in fit and "Segmenting beat" in fit
    cli("score", "loans.csv", "--keep", "segment", "--out", "scores.csv")
    assert pd.read_csv("scores.csv").segment.tolist() == LOANS.file.tolist()
    stored, measured = (
        json.loads(cli("segments", *data, "--json")) for data in ([], ["loans.csv"])
    )
    assert [row["odds_p_value"] for row in stored] == [row["odds_p_value"] for row in measured]
    cli("report", "loans.csv", "--out", "report.html")
    page = Path("report.html").read_text("utf-8")
    assert "The card for thin" in page and "Against a single card" in page


def test_bin_rates_by_segment_have_one_column_of_that_name(model):
    plain = oddsmith.bin_rates(LOANS, name=model)
    assert oddsmith.bin_rates(LOANS, by="segment", name=model).equals(plain)
    with pytest.raises(OddsmithError, match='own column "segment"'):
        oddsmith.bin_rates(LOANS.assign(segment="retail"), by="segment", name=model)


def test_a_rule_that_misses_another_spelling_is_pointed_out():
    rules = [{"name": "thin", "when": "file = 'Thin'"}, {"name": "thick"}]
    with (
        pytest.warns(OddsmithWarning, match='does not match "thin" in "file"'),
        pytest.raises(OddsmithError, match="No training row"),
    ):
        fitted(segments={"rules": rules})
