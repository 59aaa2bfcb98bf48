"""An additive logistic model with a penalised effect for every bin.

One pass over the rows gives each bin's gradient and curvature. The features then take turns at
that quadratic approximation in memory, where the sample tells each how the others' moves have
changed its gradient. The sample sets the speed of convergence; the gradient is of all rows.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial, reduce

import numpy as np

from oddsmith.common.errors import OddsmithError
from oddsmith.numerics.cells import Cells
from oddsmith.numerics.design import Design, Term
from oddsmith.numerics.likelihood import Working, working_values
from oddsmith.numerics.priors import FIRST_BELIEF, Prior, Smoother, learnt_belief
from oddsmith.numerics.rows import Array, Batch, Data, add
from oddsmith.numerics.tally import Tally

# Newton's step overshoots for a bin that is far from its optimum.
LONGEST_STEP = 1.5
# A free bin that moved this far may have further to go, however little the mean moved.
UNFINISHED_STEP = 0.6
MAX_PASSES = 12
SWEEPS_PER_PASS = 3
# A step that moves the log-odds this far, as an RMS, may have left the approximation behind.
LONG_MOVE = 0.3
# Among many rows, a bin with less curvature and fewer unexplained bads is not waited for.
LEAST_SIZE = 3
# Among many features, each keeps its smoother while its curvature moves by less than this share.
MANY_SHAPES, SAME_CURVATURE = 50, 0.05
CHUNK_ROWS = 32_768
THREADS = 2


@dataclass(eq=False)
class Shape:
    """One feature's effects on the log-odds, by cell."""

    cells: Cells
    prior: Prior
    effects: Array = field(init=False)
    curvature: Array = field(init=False)
    smooth: Smoother | None = None  # the prior's, at that curvature
    evidence: float = 0.0
    gain: float = 0.0  # the deviance that the effects save, given the other shapes
    # Turns the posterior mean and the curvature into effects that the card may hold.
    constrain: Callable[[Array, Array], Array] | None = None
    reach: Array | float = LONGEST_STEP  # how far each cell may move in one pass
    last_move: Array | float = 0

    def __post_init__(self) -> None:
        self.effects = np.zeros(self.cells.size)


@dataclass(frozen=True)
class _Local:
    """A shape's part of the quadratic approximation."""

    shape: Shape
    start: Array
    gradient: Array
    index: Array  # the cell of each row of the sample
    scale: Array  # matches the sample's curvature in each cell to that of all rows
    smooth: Smoother


def _mean(values: Array, weight: Array) -> float:
    return float(values @ weight / weight.sum())


def _sums(index: Array, values: Array, size: int) -> Array:
    """As `np.bincount`, which takes half as long again."""
    sums = np.zeros(size)
    np.add.at(sums, index, values)
    return sums


def _plain_columns(design: Design, centre: Array, batch: Batch) -> Array:
    return design.matrix(batch) - centre[:, None]


def _derivatives(
    tally: Tally, tables: list[Array], plain: Callable[[Batch], Array], beta: Array, batch: Batch
) -> tuple[Array, Array, Array]:
    def of_chunk(chunk: Batch) -> tuple[Array, Array, Array]:
        indexes, columns = tally.indexes(chunk), plain(chunk)
        working = working_values(tally.total(tables, indexes, beta @ columns), chunk)
        return (
            tally.sums(indexes, working.residual, working.curvature),
            columns @ working.residual,
            columns * working.curvature @ columns.T,
        )

    return reduce(add, map(of_chunk, batch.chunks(CHUNK_ROWS)))


class Backfit:
    """The intercept and the `plain` terms are fitted alongside the shapes, with no penalty."""

    def __init__(
        self, sample: Batch, shapes: list[Shape], plain: Sequence[Term], start: Array | None = None
    ) -> None:
        self.shapes = shapes
        self._belief, self._precision, self._least_size = FIRST_BELIEF, 0.0, 0
        self._locals: list[_Local] = []
        self._change: Array = np.zeros(len(sample))
        self._design = design = Design(plain)
        self._centre = design.centre(sample)
        self._plain = partial(_plain_columns, design, self._centre)
        self._columns = self._plain(sample)
        goods, bads = np.bincount(sample.event, sample.weight, 2)
        self._beta = np.append(np.log(bads / goods), np.zeros(design.width - 1))
        if start is not None:
            self._beta = np.append(start[0] + self._centre @ start, start[1:])

    def working(self, sample: Batch) -> Working:
        return working_values(self._log_odds(sample), sample)

    def coefficients(self, term: Term) -> Array:
        return self._beta[self._design.slices[term.name]]

    def residuals(self, shape: Shape) -> Array:
        """The bads in each cell less those expected, by the last pass's approximation."""
        local = next(local for local in self._locals if local.shape is shape)
        return self._pull(local) - shape.curvature * shape.effects

    def remove(self, shapes: Sequence[Shape]) -> None:
        """Set these shapes' effects to zero for good. The intercept takes their mean."""
        for local in (local for local in self._locals if local.shape in shapes):
            mean = np.average(local.shape.effects, weights=local.shape.curvature)
            self._set(local, np.full(len(local.start), mean))
            self._beta[0] += mean
            local.shape.effects = np.zeros(len(local.start))
        self.shapes = [shape for shape in self.shapes if shape not in shapes]
        self._locals = [local for local in self._locals if local.shape not in shapes]

    def plain_estimate(self, sample: Batch, offset: Array) -> Array:
        """The plain coefficients that go with `offset`, the shapes' total up to a constant."""
        estimate, effects = self._beta.copy(), self._effects(sample)
        log_odds = effects + self._beta @ self._columns
        estimate[0] += np.mean(effects - offset) - self._centre @ self._beta
        # The sample tells how far the quadratic approximation is off, which saves a pass.
        before, after = working_values(self._start, sample), working_values(log_odds, sample)
        expected = before.residual - before.curvature * (log_odds - self._start)
        estimate[0] += np.sum(after.residual - expected) / np.sum(after.curvature)
        return estimate

    def converge(self, data: Data, tolerance: float, max_passes: int = MAX_PASSES) -> None:
        """Make passes until one changes the log-odds by less than `tolerance`, as an RMS."""
        self._precision = tolerance / 5
        self._least_size = 0 if data.in_memory else LEAST_SIZE
        for _ in range(max_passes):
            self.linearise(data)
            beta, moved = self._beta, self.settle()
            is_free = not any(shape.constrain for shape in self.shapes)
            if moved < tolerance and not (is_free and self._longest_move() > UNFINISHED_STEP):
                return
            if not data.in_memory:
                self._damp_swings()
            elif moved > LONG_MOVE and is_free:
                self._shorten(data.sample, beta)
        if max_passes == MAX_PASSES and self._spread(self._change) > LONG_MOVE:
            raise OddsmithError(
                "The fit does not settle, so nothing was stored. Leave out features that nearly "
                "repeat each other, or use method: woe."
            )

    def settle(self) -> float:
        """Take turns without a new pass. Returns how far the log-odds are from that pass's."""
        for _ in range(SWEEPS_PER_PASS):
            before = [local.shape.effects for local in self._locals]
            self._move_plain()
            self._belief = learnt_belief([self._move(local) for local in self._locals])
            if self._swept(before) < self._precision:
                break
        # A large move in a small bin hardly shows in the mean, but its own step is unfinished.
        return max(self._spread(self._change), self._longest_move() / 20)

    def _longest_move(self) -> float:
        moves = (
            np.abs(own.shape.effects - own.start)[
                own.shape.curvature + np.abs(own.gradient) >= self._least_size
            ]
            for own in self._locals
        )
        return max((move.max(initial=0) for move in moves), default=0)

    def _swept(self, before: list[Array]) -> float:
        """How far a sweep has moved the shapes: each one's RMS, added as if they were unrelated."""
        squares = (
            _mean((local.shape.effects - earlier) ** 2, local.shape.curvature)
            for local, earlier in zip(self._locals, before, strict=True)
        )
        return float(np.sqrt(sum(squares)))

    def _shorten(self, sample: Batch, beta: Array) -> None:
        """Go only as far along the last step as the deviance falls."""
        shares = (1, 0.8, 0.6, 0.4)
        share = min(
            shares, key=lambda s: working_values(self._start + s * self._change, sample).deviance
        )
        self._beta, self._change = beta + share * (self._beta - beta), share * self._change
        for local in self._locals:
            local.shape.effects = local.start + share * (local.shape.effects - local.start)

    def _damp_swings(self) -> None:
        """Features overshoot together on rows that the sample lacks. Each swing halves the next."""
        for local in self._locals:
            shape, move = local.shape, local.shape.effects - local.start
            swings = (move * shape.last_move < 0) & (np.abs(move) > np.abs(shape.last_move) / 2)
            move = np.where(swings, -shape.last_move / 2, move)
            shape.reach = np.where(swings, np.abs(move) + 1e-3, 2 * shape.reach).clip(
                0, LONGEST_STEP
            )
            shape.last_move = move
            if not shape.constrain:
                self._set(local, local.start + move)

    def _log_odds(self, sample: Batch) -> Array:
        return self._effects(sample) + self._beta @ self._columns

    def _effects(self, sample: Batch) -> Array:
        effects = (shape.cells.look_up(shape.effects, sample) for shape in self.shapes)
        return sum(effects, np.zeros(len(sample)))

    def linearise(self, data: Data) -> None:
        """One pass over the rows."""
        tally = Tally([shape.cells for shape in self.shapes])
        tables = tally.joint_tables([shape.effects for shape in self.shapes])
        derivatives = partial(_derivatives, tally, tables, self._plain, self._beta)
        sums, self._gradient, self._information = data.rows.fold(derivatives)
        self._start = self._log_odds(data.sample)
        self._weight = working_values(self._start, data.sample).curvature
        self._change = np.zeros(len(data.sample))
        with ThreadPoolExecutor(THREADS) as pool:  # a smoother's eigenvectors take long
            each = partial(self._local, data.sample)
            self._locals = list(pool.map(each, self.shapes, tally.by_feature(sums)))

    def _local(self, sample: Batch, shape: Shape, sums: Array) -> _Local:
        gradient, curvature = sums
        if (
            shape.smooth is None
            or len(self.shapes) <= MANY_SHAPES
            or not np.allclose(curvature, shape.curvature, SAME_CURVATURE, 0)
        ):
            shape.smooth, shape.curvature = shape.prior.smoother(curvature), curvature
        index = shape.cells.index(sample).astype(np.intp)
        sampled = _sums(index, self._weight, len(gradient))
        ratio = np.divide(shape.curvature, sampled, np.zeros(len(sampled)), where=sampled > 0)
        return _Local(shape, shape.effects, gradient, index, ratio**0.5, shape.smooth)

    def _spread(self, change: Array) -> float:
        return float(np.sqrt(_mean(change**2, self._weight)))

    def _move_plain(self) -> None:
        gradient = self._gradient - self._columns @ (self._weight * self._change)
        # The ridge lets aliased terms through; the final regression names them.
        ridge = np.diag(1e-9 * np.diag(self._information) + 1e-12)
        step = np.linalg.solve(self._information + ridge, gradient)
        step /= max(1, self._spread(step @ self._columns) / LONGEST_STEP)
        self._beta = self._beta + step
        self._change += step @ self._columns

    def _pull(self, local: _Local) -> Array:
        shape, curvature, start = local.shape, local.shape.curvature, local.start
        pushed = local.scale * _sums(local.index, self._weight * self._change, len(start))
        return local.gradient - pushed + curvature * np.where(local.scale > 0, shape.effects, start)

    def _move(self, local: _Local) -> Array:
        shape, curvature, start = local.shape, local.shape.curvature, local.start
        pull = self._pull(local)
        target, shape.evidence, sizes = local.smooth(pull, self._belief)
        target = target - _mean(target - start, curvature)
        target = np.minimum(np.maximum(target, start - shape.reach), start + shape.reach)
        if shape.constrain:
            target = shape.constrain(target, curvature)
        centred = target - _mean(target, curvature)
        shape.gain = float(centred @ (2 * pull - curvature * centred))
        self._set(local, target)
        return sizes

    def _set(self, local: _Local, effects: Array) -> None:
        moved = local.scale * (effects - local.shape.effects)
        self._change += moved.take(local.index, mode="clip")
        local.shape.effects = effects
