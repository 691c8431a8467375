import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import attrs
import pytest

import boardrace
from boardrace import Game, SetupError, simulate
from boardrace.analysis import analyze
from tests.support import LUDO, SNAKES

ludo, snakes = boardrace.load(LUDO), boardrace.load(SNAKES)
LATE = ludo.setup([(50, 57, 57, 57), (48, 55, 57, 57)])


def mid_roll():
    rules = boardrace.load("parcheesi")
    game = Game(rules, state=rules.setup([(5, 9, 0, 0), (7, 0, 0, 0)]), dice=[(1, 2)])
    game.roll()
    game.play(game.legal_moves[0])
    assert not rules.needs_roll(game.state)
    return rules, game.state


def test_the_rates_agree_with_the_exact_chances():
    state = snakes.setup((90, 60, 75), player=1)
    result = simulate(snakes, state=state, games=1500, seed=1)
    assert result.win_rates == pytest.approx(analyze(snakes).win_chances(state), abs=0.04)


def test_the_start_as_a_state_gives_the_usual_games():
    assert simulate(ludo, state=ludo.start(3), games=3, seed=1) == simulate(
        ludo, 3, games=3, seed=1
    )


def test_a_game_from_mid_roll_is_played_again_and_saved():
    rules, state = mid_roll()
    result = simulate(rules, state=state, games=1, seed=1)
    game = Game.from_json(result.game(0).to_json())
    assert (game.start_state, game.history[0].roll) == (state, (1, 2))
    assert result.wins[game.state.winners[0]] == 1
    assert result.rolls == sum(rules.needs_roll(step.before) for step in game.replay())


def test_a_player_who_left_never_wins_and_partners_win_together():
    state = snakes.resign(snakes.setup((99, 90, 90)), 0)
    wins = simulate(snakes, state=state, games=20, seed=1).wins
    assert (wins[0], sum(wins)) == (0, 20)
    teams = boardrace.load("ludo-teams")
    state = teams.setup([(55, 57, 57, 57)] * 4)
    wins = simulate(teams, state=state, games=20, seed=1).wins
    assert (wins[:2], sum(wins)) == (wins[2:], 40)


def test_a_finished_game_stays_as_it_ended():
    result = simulate(ludo, state=ludo.resign(LATE, 0), games=4)
    assert (result.wins, result.lengths, result.game(0).history) == ((0, 4), {0: 4}, ())


@pytest.mark.slow
def test_workers_give_the_same_result():
    rules, state = mid_roll()
    run = {"state": state, "games": 2, "seed": 1}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert simulate(rules, executor=pool, **run) == simulate(rules, **run)


def test_the_compiled_path_plays_the_same_games():
    run = {"state": LATE, "games": 20, "seed": 1}
    assert simulate(ludo, compiled=True, **run) == simulate(ludo, compiled=False, **run)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 3}, "for 2 players, not 3"),
        ({"bots": ["random"] * 3}, "each of 2, not 3"),
        ({"state": Game(ludo)}, "not a state"),
        ({"state": snakes.start()}, "(?i)state"),
        ({"state": attrs.evolve(LATE, player=7)}, "player"),
    ],
)
def test_contradictions_are_refused(arguments, cause):
    with pytest.raises(SetupError, match=cause):
        simulate(ludo, **{"state": LATE, **arguments})
