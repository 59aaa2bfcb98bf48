"""The aggregates of the report's performance section."""

from functools import cached_property
from typing import Any

from oddsmith.analysis.book import SCORED
from oddsmith.common.tables import Row
from oddsmith.reporting.book import Book, Sample
from oddsmith.reporting.charts.lifetime import LEAST_AT_RISK

CURVE_POINTS = 200
MOST_CUTOFFS = 2_000
# Without a cutoff from the user, the report illustrates the one that approves this share.
APPROVAL_RATE = 0.8

_BY_SCORE = {"target": "outcome", "weight": "members"}


class Performance:
    def __init__(
        self,
        book: Book,
        cutoff: float | None,
        fn_cost: float,
        fp_cost: float,
        scale: dict[str, float],
    ) -> None:
        self.book, self.engine, self.macros = book, book.engine, book.macros
        self.given_cutoff, self.scale = cutoff, scale
        self.costs = {"fn_cost": fn_cost, "fp_cost": fp_cost}

    @cached_property
    def sample(self) -> Sample | None:
        """The held-out rows if there are any. None unless it has both bads and goods.

        A fraction must vary.
        """
        key = "capture_ratio" if self.book.model.is_fraction else "auc"
        ranked = [s for s in self.book.samples if s.performance[key] is not None]
        return ranked[-1] if ranked else None

    def _measure(self, macro: str, **options: Any) -> list[Row]:
        return self.book.measure(macro, self.sample.part, **options) if self.sample else []

    @cached_property
    def counts(self) -> str:
        """The sample's rows counted by score or, with no sample, all rows."""
        if self.sample is None:
            return self.book.counts
        return str(self.macros.rows_of_part(self.book.counts, self.sample.part))

    @cached_property
    def interval(self) -> Row:
        return next(iter(self._measure("auc_interval", sampling=self.book.sampling)), {})

    @cached_property
    def roc(self) -> list[Row]:
        return self._measure("roc_curve", points=CURVE_POINTS)

    @cached_property
    def training_roc(self) -> list[Row]:
        if self.sample is None or self.sample is self.book.samples[0]:
            return []
        return self.book.measure("roc_curve", self.book.samples[0].part, points=80)

    @cached_property
    def gains(self) -> list[Row]:
        return self._measure("fraction_bands" if self.book.model.is_fraction else "gains")

    @cached_property
    def calibration(self) -> list[Row]:
        return self.gains if self.book.model.is_fraction else self._measure("calibration_table")

    @cached_property
    def grades(self) -> list[Row]:
        graded = {"scale": self.scale, "card": self.book.model.for_macros, "score": SCORED["score"]}
        return self._measure("calibration_tests", **graded, sampling=self.book.sampling)

    @cached_property
    def curves(self) -> list[Row]:
        """A hazard model's beside Kaplan-Meier's, for as long as enough accounts are left."""
        book = self.book
        if not (self.sample and book.model.is_hazard and book.scoring.id):
            return []
        rows, card = book.parts[self.sample.part], book.scoring.model.for_macros
        sql = self.macros.lifetime_check(rows, card, scale=self.scale, weighted=bool(book.weight))
        return [row for row in self.engine.query(sql) if row["at_risk"] >= LEAST_AT_RISK]

    @cached_property
    def overall(self) -> Row:
        """The calibration of the whole sample."""
        if self.sample is None:
            return {}
        sql = self.macros.calibration_tests(self.counts, sampling=self.book.sampling, **_BY_SCORE)
        return self.engine.query(sql)[0]

    @cached_property
    def scores(self) -> list[Row]:
        sql = self.macros.histograms(self.counts, "score", bins=40, tail=0.002, **_BY_SCORE)
        return self.engine.query(sql)

    @cached_property
    def cutoff(self) -> float:
        if self.given_cutoff is not None:
            return self.given_cutoff
        strategy = self.macros.cutoff_strategy(self.counts, **_BY_SCORE)
        sql = self.macros.solve_cutoff(f"({strategy})", approval_rate=APPROVAL_RATE)
        return float(self.engine.query(sql)[0]["cutoff"])

    def _at_cutoffs(self, macro: str, **options: Any) -> list[Row]:
        options |= _BY_SCORE | self.costs | {"prediction": "score", "higher_is": "good"}
        return self.engine.query(getattr(self.macros, macro)(self.counts, **options))

    @cached_property
    def cheapest(self) -> Row:
        return self._at_cutoffs("cheapest_cutoff")[0]

    @cached_property
    def sweep(self) -> list[Row]:
        """What the slider looks up: `cutoff_sweep` by score, with the rates of the approved."""
        if self.sample is None or not self.book.model.is_binary:
            return []
        rows = self._at_cutoffs("cutoff_sweep")
        if len(rows) > MOST_CUTOFFS:
            rows = self._at_cutoffs("cutoff_sweep", points=MOST_CUTOFFS)
        # The chosen cutoff may fall between scores, or be thinned away.
        rows += [self.cheapest, self._at_cutoffs("confusion_matrix", cutoff=self.cutoff)[0]]
        rows[-1]["cutoff"] = self.cutoff

        for row in rows:
            approved = row["tn"] + row["fn"]
            row["approval_rate"] = approved / (approved + row["fp"] + row["tp"])
            row["bad_rate"] = row["fn"] / approved if approved else None
        return [row for _, row in sorted({row["cutoff"]: row for row in rows}.items())]
