"""Worked out from the definition of the board, and not with the ruleset's own tables."""

import random

import attrs
from hypothesis import given

from tests.support import CLASSIC, races, shared_tables, walk


def square(rules, state, player, progress):
    """The contested track square at this progress; `None` off the track or on a safe square."""
    board = rules.config.board
    arm = 2 * board.home_column + 3
    track = arm * board.seats
    if not 1 <= progress < track:
        return None
    at = (arm * state.seats[player] + progress - 1) % track
    return None if at % arm in board.safe_squares else at


def rivals(rules, state, player):
    count = len(state.positions)
    partner = (player + count // 2) % count if rules.config.rules.teams else player
    return [other for other in range(count) if other not in (player, partner)]


def held(rules, state, player):
    squares = (square(rules, state, player, at) for at in state.positions[player])
    return [at for at in squares if at is not None]


def rival_blocks(rules, state, player):
    return {
        at
        for other in rivals(rules, state, player)
        for at in held(rules, state, other)
        if held(rules, state, other).count(at) > 1
    }


def end_of(rules, state, start, roll):
    house, board = rules.config.rules, rules.config.board
    home = board.seats * (2 * board.home_column + 3) + board.home_column
    if start == home or (start == 0 and house.entry_rolls and roll not in house.entry_rolls):
        return None
    end = start + roll if start else 1
    if end > home:
        end = 2 * home - end
        if house.overshoot == "stay" or end < home - board.home_column:
            return None
    barred = {"wall": range(start + 1, end + 1), "safe": [end], "none": []}[house.blocks]
    squares = {square(rules, state, state.player, at) for at in barred}
    return None if squares & rival_blocks(rules, state, state.player) else end


@given(races(CLASSIC, blocks="wall"))
def test_no_block_is_passed(race):
    rules, steps = race
    for state, move, _ in steps:
        if move.piece is not None:
            path = range(move.start + 1, move.end + 1)
            crossed = {square(rules, state, move.player, at) for at in path}
            assert not crossed & rival_blocks(rules, state, move.player)


@given(races(CLASSIC))
def test_opponents_never_share_a_square(race):
    rules, steps = race
    for _, move, state in steps:
        for other in rivals(rules, state, move.player):
            assert set(held(rules, state, move.player)).isdisjoint(held(rules, state, other))


@given(races(CLASSIC))
def test_pieces_in_a_home_column_are_never_captured(race):
    rules, steps = race
    for before, move, after in steps:
        for owner, hand in enumerate(before.positions):
            for piece, was in enumerate(hand):
                if was >= rules.config.board.track and owner != move.player:
                    assert after.positions[owner][piece] == was


@given(races(CLASSIC))
def test_a_capture_takes_the_opponents_on_that_square_and_no_others(race):
    rules, steps = race
    for before, move, after in steps:
        if move.piece is not None:
            landed = square(rules, before, move.player, move.end)
            for owner, hand in enumerate(before.positions):
                at_risk = landed is not None and owner in rivals(rules, before, move.player)
                hit = [at_risk and square(rules, before, owner, at) == landed for at in hand]
                expected = tuple(0 if gone else at for gone, at in zip(hit, hand, strict=True))
                assert owner == move.player or after.positions[owner] == expected


@given(shared_tables(CLASSIC))
def test_there_is_one_move_for_each_piece_that_can_move_in_any_seating(table):
    rules, players, seed = table
    rng = random.Random(seed)
    start = rules.start(seats=rng.sample(range(rules.config.board.seats), players))
    steps = list(walk(rules, players, seed, state=start))
    # Out of order too, so that nothing remembered from the last call can help or harm.
    for state, move, after in steps + rng.sample(steps, len(steps) // 2):
        if not move.forfeit:
            ends = [end_of(rules, state, at, move.roll) for at in state.positions[state.player]]
            expected = [(piece, end) for piece, end in enumerate(ends) if end] or [(None, None)]
            assert [(m.piece, m.end) for m in rules.legal_moves(state, move.roll)] == expected
        assert rules.apply(state, attrs.evolve(move)) == after


@given(races(CLASSIC))
def test_a_player_rolls_again_only_when_a_rule_says_so(race):
    rules, steps = race
    house, home, tries = rules.config.rules, rules.config.board.home, 0
    for before, move, after in steps:
        six = move.roll in house.extra_roll_on
        others = [owner for owner in range(len(before.positions)) if owner != move.player]
        captured = any(before.positions[owner] != after.positions[owner] for owner in others)
        idle = move.piece is None and not six and set(before.positions[move.player]) <= {0, home}
        tries += idle
        again = (
            six
            or (captured and house.extra_roll_on_capture)
            or (move.end == home and house.extra_roll_on_home)
            or (idle and tries < house.entry_tries)
        ) and not (move.forfeit or move.player in after.ranking)
        assert after.is_over or (after.player == move.player) == again
        tries *= again
