"""The solver against brute force, on games small enough to try every way of playing them."""

import itertools
import random
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest

from boardrace import LimitError, SetupError, State
from boardrace.analysis import solve
from boardrace.analysis.solver import exploring, following

FIRST, SECOND, DRAW = (0,), (1,), ()


class Step(NamedTuple):
    roll: int
    piece: int
    to: object


class Maze:
    """`rooms[name]` is the mover and, for each roll, where its moves lead: a room, or winners."""

    def __init__(self, rooms, players=2, weights=None):
        self.rooms, self.players, self.weights = rooms, players, weights

    def at(self, room):
        if isinstance(room, tuple):
            return State((None,) * self.players, winners=room, is_over=True)
        return State((room,) * self.players, self.rooms[room][0])

    def start(self, players=None):
        return self.at(0)

    def die(self, state):
        weights = self.weights or [1] * len(self.rooms[state.positions[0]][1])
        return {roll: Fraction(weight, sum(weights)) for roll, weight in enumerate(weights)}

    def legal_moves(self, state, roll):
        ways = self.rooms[state.positions[0]][1][roll]
        return tuple(Step(roll, piece, to) for piece, to in enumerate(ways))

    def apply(self, state, move):
        return self.at(move.to)

    def events(self, state, move):
        return ()


def random_maze(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 5)
    places = [*range(size)] * rng.randint(1, 3) + [FIRST, SECOND, FIRST, SECOND, DRAW]

    def rolls():
        return [rng.choices(places, k=rng.choice([1, 2, 2])) for _ in range(rng.choice([1, 1, 2]))]

    return Maze([(rng.randrange(2), rolls()) for _ in range(size)])


def played_out(maze, choices):
    """For each room, the chances of FIRST, SECOND and DRAW within 2**30 moves."""
    nodes = [*range(len(maze.rooms)), FIRST, SECOND, DRAW]
    steps = np.diag([float(isinstance(node, tuple)) for node in nodes])
    for (room, _), to in choices.items():
        steps[room, nodes.index(to)] += 1 / len(maze.rooms[room][1])
    return np.linalg.matrix_power(steps, 2**30)[:-3, -3:]


def every_way(maze, player):
    options = {
        (room, roll): set(ways)
        for room, (mover, rolls) in enumerate(maze.rooms)
        for roll, ways in enumerate(rolls)
        if mover == player
    }
    return [dict(zip(options, way, strict=True)) for way in itertools.product(*options.values())]


@pytest.mark.parametrize(("first_seed", "as_if_large"), [(0, False), (60, True)])
def test_no_way_of_playing_does_better(monkeypatch, first_seed, as_if_large):
    if as_if_large:
        monkeypatch.setattr(following, "_MOST_FACTORED_AT_ONCE", 0)
        monkeypatch.setattr(following, "_MOST_FACTORED", 0)
    for seed in range(first_seed, first_seed + 60):
        maze = random_maze(seed)
        solution, states = solve(maze), [maze.at(room) for room in range(len(maze.rooms))]
        ways = every_way(maze, 0), every_way(maze, 1)
        leads = np.array([[played_out(maze, a | b) @ [1, -1, 0] for b in ways[1]] for a in ways[0]])
        value = leads.min(axis=1).max(axis=0)
        found = np.array([(*solution.win_chances(s), solution.draw_chance(s)) for s in states])
        assert found @ [1, -1, 0] == pytest.approx(value, abs=1e-9), seed
        assert found.sum(axis=1) == pytest.approx(1), seed

        best = [
            {(room, roll): solution.best_move(states[room], roll).to for room, roll in side[0]}
            for side in ways
        ]
        assert found[0, :2] == pytest.approx(played_out(maze, best[0] | best[1])[0, :2]), seed
        # Each side's moves hold the value against every reply, stalling included.
        assert leads[ways[0].index(best[0]), :, 0].min() == pytest.approx(value[0], abs=1e-9), seed
        assert leads[:, ways[1].index(best[1]), 0].max() == pytest.approx(value[0], abs=1e-9), seed


def outlook(maze):
    solution, start = solve(maze), maze.start()
    return *solution.win_chances(start), solution.draw_chance(start)


@pytest.mark.parametrize("mover", [0, 1])
def test_a_side_that_is_behind_waits_for_ever(mover):
    # The gamble's win comes sooner than its loss, which fools a search to any fixed depth.
    wins, loses = (mover,), (1 - mover,)
    rooms = [(mover, [[1, 0]]), (mover, [[wins], [2], [2]]), (mover, [[loses]])]
    assert outlook(Maze(rooms)) == (0, 0, 1)


def test_a_game_with_no_ending_is_a_draw():
    assert outlook(Maze([(0, [[0, 1]]), (1, [[0], [1]])])) == (0, 0, 1)


@pytest.mark.parametrize("ending", [FIRST, SECOND, DRAW])
def test_the_best_move_gets_on_down_a_long_corridor(ending):
    mover = ending[0] if ending else 0
    rooms = [(mover, [[room, max(room - 1, 0), room + 1]]) for room in range(300)]
    maze = Maze([*rooms, (mover, [[300, ending]])])
    solution = solve(maze)
    assert [solution.best_move(maze.at(room), 0).to for room in range(301)] == [
        *range(1, 301),
        ending,
    ]


def test_the_side_ahead_does_not_take_a_short_way_that_the_other_can_block():
    corridor = [(0, [[room + 1]]) for room in range(2, 50)]
    maze = Maze([(0, [[1, 2]]), (1, [[FIRST, 0]]), *corridor, (0, [[FIRST]])])
    assert solve(maze).best_move(maze.start(), 0).to == 2


def test_a_deep_game_of_nim():
    def room(taken, mover):
        ways = [
            2 * more + 1 - mover if more < 3001 else (mover,) for more in (taken + 1, taken + 2)
        ]
        return mover, [ways]

    maze = Maze([room(taken, mover) for taken in range(3001) for mover in (0, 1)])
    solution = solve(maze)
    for taken in range(2, 3001):
        assert solution.win_chances(maze.at(2 * taken))[0] == int((3001 - taken) % 3 > 0)


def test_a_sure_draw_beats_a_poor_chance_to_win():
    maze = Maze([(0, [[1, DRAW]]), (0, [[FIRST], [SECOND], [SECOND]])])
    solution = solve(maze)
    assert solution.chances(maze.start(), 0) == pytest.approx((1 / 3, 0))
    assert solution.best_move(maze.start(), 0).to == DRAW


def test_a_very_rare_way_out_is_still_taken():
    maze = Maze([(0, [[0], [FIRST], [SECOND]])], weights=[10**17, 3, 1])
    assert outlook(maze) == pytest.approx((0.75, 0.25, 0))


def test_a_game_too_long_for_floats_is_refused():
    rooms = [(0, [[1], [FIRST], [SECOND]]), (1, [[0], [FIRST], [SECOND]])]
    with pytest.raises(LimitError, match="precisely.*use simulate"):
        solve(Maze(rooms, weights=[10**14, 2, 1]))


def test_partners_play_for_each_other():
    rooms = [(2, [[(1, 3), 1]]), (3, [[(0, 2), (1, 3)], [(0, 2)], [(0, 2)]])]
    assert outlook(Maze(rooms, 4)) == pytest.approx((2 / 3, 1 / 3, 2 / 3, 1 / 3, 0))


def test_rivals_may_share_a_win():
    assert outlook(Maze([(0, [[SECOND, (0, 1)], [FIRST]])])) == (1, 0.5, 0)


def test_three_sides_may_play_only_without_choices():
    assert outlook(Maze([(0, [[(0,), (0,)], [(1,)], [(2,)], [DRAW]])], 3)) == (0.25,) * 4
    with pytest.raises(SetupError, match="more than two sides.*use simulate"):
        solve(Maze([(0, [[(0,), (1,)], [(2,)]])], 3))


def test_a_roll_without_a_move_is_named():
    with pytest.raises(SetupError, match="no move for the roll 1"):
        solve(Maze([(0, [[FIRST], []])]))


@pytest.mark.parametrize("limit", ["MOST_STATES", "MOST_MOVES"])
def test_the_limits_are_inclusive(monkeypatch, limit):
    maze = Maze([*((0, [[room + 1]]) for room in range(9)), (0, [[FIRST]])])
    monkeypatch.setattr(exploring, limit, 10)
    assert solve(maze).states == 10
    monkeypatch.setattr(exploring, limit, 9)
    with pytest.raises(LimitError, match="more than 9 .*use simulate"):
        solve(maze)
