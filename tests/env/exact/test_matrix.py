import dataclasses
import itertools
import json
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numba
import numpy as np
import pytest
from scipy.optimize import linprog

from flyer_env.errors import InputError
from flyer_env.exact.matrix.small_tables import solve_small
from flyer_env.exact.matrix.solve import solve_matrices, solve_matrix

GAMES = json.loads((Path(__file__).parents[2] / "data" / "matrix-games.json").read_text())
TIED = np.array(list(itertools.product([-1.0, 0.0, 1.0], repeat=9))).reshape(-1, 3, 3)
SMALL_SHAPES = list(itertools.product([1, 2, 3], repeat=2))
NOISES = [0, *(10.0**power for power in range(-13, -4))]
ROCK_PAPER_SCISSORS = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game["name"])
small_and_large = pytest.mark.parametrize("extra", [0, 3], ids=["small", "large"])


def check_optimal(tables, solved):
    """Both are mixes, and no best response gains 1e-9 of the payoff range."""
    for mix in solved.row, solved.column:
        assert mix.min() >= 0
        assert np.abs(mix.sum(axis=-1) - 1).max() < 1e-12
    tables = tables - tables.min(axis=(-2, -1), keepdims=True)
    ceiling = np.einsum("...ij,...j->...i", tables, solved.column).max(axis=-1)
    floor = np.einsum("...ij,...i->...j", tables, solved.row).min(axis=-1)
    assert np.all(ceiling - floor <= 1e-9 * tables.max(axis=(-2, -1)))


def highs_value(table):
    rows, columns = table.shape
    walls = np.hstack([-table.T, np.ones((columns, 1))])
    bounds = [(0, None)] * rows + [(None, None)]
    return -linprog([0] * rows + [-1], walls, np.zeros(columns), [[1] * rows + [0]], [1], bounds).fun


def furthest_optimal(table, value, direction):
    """By HiGHS, the row player's optimal mix that lies furthest in a direction."""
    rows, columns = table.shape
    return linprog(-direction, -table.T, np.full(columns, -value), np.ones((1, rows)), [1]).x


def check_against_highs(table, rng):
    solved, value = solve_matrix(table), highs_value(table)
    check_optimal(table, solved)
    assert solved.value == pytest.approx(value, abs=1e-9)
    widths = []
    for payoffs, worth, mix in (table, value, solved.row), (-table.T, -value, solved.column):
        # Entropy is concave, so it peaks where no optimal mix lies uphill.
        uphill = -np.log(mix + 1e-300)
        assert (furthest_optimal(payoffs, worth, uphill) - mix) @ uphill < 1e-8
        across = rng.normal(size=len(mix))
        widths.append((furthest_optimal(payoffs, worth, across) - furthest_optimal(payoffs, worth, -across)) @ across)
    assert solved.unique == (max(widths) < 1e-8)


def degenerate(rng):
    """A table beyond 3 × 3 that is full of ties: some rows and columns are repeated, or its rank is low."""
    rows, columns = rng.permutation([rng.integers(4, 10), rng.integers(1, 10)])
    table = rng.integers(-1, 2, (rows, columns))
    repeated = table[rng.integers(rows, size=rows)][:, rng.integers(columns, size=columns)]
    low_rank = rng.integers(-1, 2, (rows, 2)) @ rng.integers(-1, 2, (2, columns))
    return [table, repeated, low_rank][rng.integers(3)].astype(float)


def with_bad_rows(table, extra):
    table = np.array(table, dtype=float)
    return np.vstack([table, np.full((extra, table.shape[1]), table.min() - 1)])


@each_game
def test_known_games(game):
    solved = solve_matrix(game["matrix"])
    check_optimal(np.array(game["matrix"]), solved)
    assert solved.value == pytest.approx(game["value"], abs=1e-12)
    assert solved.unique is (game["row_unique"] and game["column_unique"])


@each_game
@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e6), (1e-300, 0), (1e300, 0)])
def test_the_answer_follows_scaling_and_shifting(game, scale, offset):
    table = np.array(game["matrix"])
    plain, moved = solve_matrix(table), solve_matrix(table * scale + offset)
    check_optimal(table, moved)
    assert (moved.value - offset) / scale == pytest.approx(game["value"], abs=1e-9)
    assert moved.row == pytest.approx(plain.row, abs=1e-9)
    assert moved.column == pytest.approx(plain.column, abs=1e-9)
    assert moved.unique == plain.unique


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e6)])
def test_every_tied_table(noise, scale, offset):
    tables = (TIED + noise * np.random.default_rng(0).uniform(-1, 1, TIED.shape)) * scale + offset
    check_optimal(tables, solve_matrices(tables))


def test_noise_within_the_tolerance_changes_nothing():
    tables = TIED[np.ptp(TIED, axis=(1, 2)) > 0]
    clean = solve_matrices(tables)
    noisy = solve_matrices(tables + np.random.default_rng(0).uniform(-1e-13, 1e-13, tables.shape))
    assert np.abs(clean.row - noisy.row).max() < 1e-9
    assert np.abs(clean.column - noisy.column).max() < 1e-9
    assert np.array_equal(clean.unique, noisy.unique)


@pytest.mark.parametrize("shape", SMALL_SHAPES)
def test_small_tables_agree_with_highs(shape):
    rng = np.random.default_rng(shape)
    for table in [*rng.normal(size=(2, *shape)), *rng.integers(-2, 3, (6, *shape))]:
        check_against_highs(table, rng)
    tables = rng.normal(size=(5000, *shape))
    solved = solve_matrices(tables)
    check_optimal(tables, solved)
    assert solved.unique.all()


def test_large_tables_agree_with_highs():
    rng = np.random.default_rng(0)
    for table in [*rng.normal(size=(3, 7, 5)), *(degenerate(rng) for _ in range(25))]:
        check_against_highs(table, rng)


def test_the_closed_form_and_the_central_path_find_the_same_peak():
    for table in TIED[::397]:
        small, large = solve_matrix(table), solve_matrix(with_bad_rows(table, 1))
        assert large.row == pytest.approx([*small.row, 0], abs=1e-9)
        assert large.column == pytest.approx(small.column, abs=1e-9)
        assert large.unique == small.unique


@pytest.mark.parametrize("noise", NOISES)
def test_large_tables_that_are_nearly_tied(noise):
    rng = np.random.default_rng(NOISES.index(noise))
    for _ in range(6):
        table = degenerate(rng)
        table += noise * rng.uniform(-1, 1, table.shape)
        check_optimal(table, solve_matrix(table))


def test_copies_of_a_row_share_its_chance():
    table = np.random.default_rng(0).normal(size=(30, 40))
    single, double = solve_matrix(table), solve_matrix(np.tile(table, (2, 1)))
    assert (single.unique, double.unique) == (True, False)
    assert double.row == pytest.approx(np.tile(single.row, 2) / 2, abs=1e-9)
    assert np.array_equal(double.row == 0, np.tile(single.row == 0, 2))


@pytest.mark.parametrize("shape", [(100, 100), (2000, 2), (2, 2000)])
def test_big_tables(shape):
    table = np.random.default_rng(0).integers(-1, 2, shape)
    check_optimal(table, solve_matrix(table))


@small_and_large
def test_a_peak_of_entropy_inside_an_edge(extra):
    # The optimal mixes are (t, 1 - 3t, 2t), and entropy is level where (1 - 3t)³ = 4t³.
    t = 1 / (3 + 4 ** (1 / 3))
    solved = solve_matrix(with_bad_rows([[2, -2], [0, 0], [-1, 1]], extra))
    assert solved.row[:3] == pytest.approx([t, 1 - 3 * t, 2 * t], abs=1e-9)
    assert not solved.unique


@small_and_large
@pytest.mark.parametrize(
    ("lead", "tolerance", "tied"), [(1e-13, None, True), (1e-9, None, False), (1e-4, 1e-3, True), (1e-2, 1e-3, False)]
)
def test_the_tolerance_decides_what_is_tied(extra, lead, tolerance, tied):
    solved = solve_matrix(with_bad_rows([[1 + lead, 2], [1, 2], [0, 0]], extra), tolerance)
    assert solved.row[:2] == pytest.approx([0.5, 0.5] if tied else [1, 0], abs=1e-9)
    assert solved.unique is not tied


@pytest.mark.parametrize("shape", [*SMALL_SHAPES, (4, 6)])
def test_a_flat_table_is_played_at_random(shape):
    solved = solve_matrix(np.full(shape, 0.1))
    assert solved.value == 0.1
    assert solved.row == pytest.approx(np.full(shape[0], 1 / shape[0]))
    assert solved.column == pytest.approx(np.full(shape[1], 1 / shape[1]))
    assert solved.unique is (shape == (1, 1))


@pytest.mark.parametrize("size", [2, 3, 5])
@pytest.mark.parametrize("scale", [sys.float_info.max, 5e-324])
def test_the_largest_and_smallest_floats(size, scale):
    solved = solve_matrix((2 * np.eye(size) - 1) * scale)
    assert solved.row == pytest.approx(np.full(size, 1 / size))
    assert solved.value == pytest.approx((2 / size - 1) * scale, abs=max(1e-12 * scale, 5e-324))


def test_the_kernel_takes_a_view_and_writes_only_its_own_picks():
    table = np.array([[2.0, 0, 9], [0, 1, 9], [9, 9, 9]])
    row, column = np.full(3, -1.0), np.full(3, -1.0)
    assert solve_small(table[:2, :2], 1e-12, row, column) == (pytest.approx(2 / 3), True)
    assert row == pytest.approx([1 / 3, 2 / 3, -1])
    assert column == pytest.approx([1 / 3, 2 / 3, -1])
    assert solve_small(table[:2, :2], 2.0, row, column)[1] is False
    assert list(row) == [0.5, 0.5, -1]


@pytest.mark.parametrize("shape", [(3, 3, 3), (3, 2, 5), (0, 3, 3)])
def test_a_batch_is_solved_table_by_table(shape):
    tables = np.random.default_rng(0).normal(size=shape)
    batch = solve_matrices(tables)
    assert (batch.value.shape, batch.row.shape, batch.column.shape) == (shape[:1], shape[:2], shape[::2])
    for table, *fields in zip(tables, batch.value, batch.row, batch.column, batch.unique, strict=True):
        np.testing.assert_equal(dataclasses.astuple(solve_matrix(table)), tuple(fields))


def test_the_thread_count_changes_nothing(monkeypatch):
    tables = np.concatenate([TIED, np.random.default_rng(0).normal(size=TIED.shape)])
    results = []
    for threads in 1, 3:
        with monkeypatch.context() as patch:
            patch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
            results.append(dataclasses.astuple(solve_matrices(tables)))
    np.testing.assert_equal(*results)


def test_any_kind_of_real_number_will_do():
    assert solve_matrix([[Fraction(1, 2), Decimal("0.75")]]).value == 0.5
    assert solve_matrix([[10**30]]).value == 1e30
    assert solve_matrix(np.eye(2, dtype=bool)).value == 0.5
    assert solve_matrix(ROCK_PAPER_SCISSORS.astype(np.float32).T).row == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([], "at least one row"),
        ([[]], "at least one row"),
        ([[1, 2], [3]], "lengths differ"),
        ([1, 2], r"shape \(2,\)"),
        (None, r"shape \(\)"),
        ([[1, "2"]], "not '2'"),
        ([[1, None]], "not None"),
        ([[1, 2j]], "not 2j"),
        ([[1, np.nan]], r"\[0, 1\] is nan"),
        ([[1], [-np.inf]], r"\[1, 0\] is -inf"),
        ([[10**400]], "too large"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, cause):
    with pytest.raises(InputError, match=cause):
        solve_matrix(matrix)


def test_a_bad_batch_is_refused():
    with pytest.raises(InputError, match="tables, rows, columns"):
        solve_matrices(ROCK_PAPER_SCISSORS)
    with pytest.raises(InputError, match=r"\[1, 0, 0\] is nan"):
        solve_matrices([[[0]], [[np.nan]]])


@pytest.mark.parametrize("tolerance", [-1, np.nan, np.inf, "1e-9"])
def test_a_bad_tolerance_is_refused(tolerance):
    with pytest.raises(InputError, match="tolerance"):
        solve_matrix(ROCK_PAPER_SCISSORS, tolerance)
