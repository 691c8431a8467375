from hypothesis import example, given

import boardrace
from tests.support import SNAKES, races, walk

CHAINED = boardrace.load({"squares": 12, "jumps": {2: 5, 5: 9, 9: 2}})


def landing(rules, start, roll):
    """Found a step at a time, where the rules use arithmetic. `None` if the token stays."""
    house, last = rules.config.rules, rules.config.board.squares
    if start == 0 and house.entry_rolls:
        return 1 if roll in house.entry_rolls else None
    way = 1
    for _ in range(roll):
        if start == last:
            if house.overshoot != "bounce":
                return last if house.overshoot == "win" else None
            way = -1
        start += way
    return start


@given(races(SNAKES))
@example((CHAINED, list(walk(CHAINED, 4, seed=1))))
def test_jumps_never_chain(race):
    rules, steps = race
    jumps = {**rules.config.board.ladders, **rules.config.board.snakes}
    for before, move, after in steps:
        if not move.forfeit:
            start = before.positions[move.player]
            square = landing(rules, start, move.roll)
            expected = start if square is None else jumps.get(square, square)
            assert after.positions[move.player] == expected


@given(races(SNAKES))
def test_a_race_is_won_only_on_exactly_the_last_square(race):
    rules, steps = race
    for _, _, state in steps:
        home = {p for p, at in enumerate(state.positions) if at == rules.config.board.squares}
        assert set(state.ranking[: len(home)]) == home
        assert state.winners == state.ranking[:1]
        assert bool(state.winners) == bool(home)
        needed = len(state.positions) - 1 if rules.config.rules.play_on else 1
        assert state.is_over == (len(home) == needed)


@given(races(SNAKES))
def test_no_token_is_ever_beyond_the_last_square(race):
    rules, steps = race
    for _, _, state in steps:
        assert all(0 <= at <= rules.config.board.squares for at in state.positions)


@given(races(SNAKES))
def test_each_roll_has_exactly_one_legal_move(race):
    rules, steps = race
    for state, _, _ in steps:
        assert {len(rules.legal_moves(state, roll)) for roll in rules.die(state)} == {1}


@given(races(SNAKES))
def test_only_a_bump_moves_another_token(race):
    rules, steps = race
    bump, last = rules.config.rules.bump, rules.config.board.squares
    for before, move, after in steps:
        for other, (was, now) in enumerate(zip(before.positions, after.positions, strict=True)):
            if other != move.player and not move.forfeit:
                assert now == (0 if bump and was == move.end != last else was)
