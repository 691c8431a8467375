"""Where an episode starts, which steps it has, and how it is cut short."""

import attrs
import numpy as np
import pytest

import boardrace
from boardrace import IllegalMove, SetupError
from boardrace.rl import GymnasiumEnv, PettingZooEnv
from tests.support import example

ludo = boardrace.load("ludo")
ENDGAME = ludo.setup(((57, 57, 40, 30), (57, 57, 45, 20)), player=1)
both = pytest.mark.parametrize("kind", [GymnasiumEnv, PettingZooEnv])


def steps(env, seed, **options):
    """(state, observation, mask, ended, truncated) at each step. It plays the last legal action."""
    if isinstance(env, GymnasiumEnv):
        (seen, info), ended, truncated = env.reset(seed=seed, options=options), False, False
        while True:
            yield env.game_state, list(seen), list(info["action_mask"]), ended, truncated
            if ended or truncated:
                return
            seen, _, ended, truncated, info = env.step(np.flatnonzero(info["action_mask"])[-1])
    env.reset(seed=seed, options=options)
    while True:
        seen, _, ended, truncated, _ = env.last()
        yield env.game_state, list(seen["observation"]), list(seen["action_mask"]), ended, truncated
        if ended or truncated:
            return
        env.step(np.flatnonzero(seen["action_mask"])[-1])


@both
def test_a_state_starts_one_episode(kind):
    env = kind(ludo)
    for seed in range(5):
        played = list(steps(env, seed, state=ENDGAME))
        assert played[0][0] == ENDGAME
        assert played[0][2] == [0, 0, 1, 1]
        assert played[-1][0].winners
    fresh = next(steps(kind(ludo), 1))
    assert next(steps(env, 1)) == next(steps(env, 1, state=None, other=1)) == fresh


def test_a_fixed_seat_waits_for_its_turn():
    env = GymnasiumEnv(ludo, seat=0)
    _, info = env.reset(seed=1, options={"state": ENDGAME})
    assert info["seat"] == env.game_state.player == 0
    assert env.game_state.positions[1] != ENDGAME.positions[1]


@both
def test_a_state_in_the_middle_of_a_roll_keeps_its_counts(kind):
    rules = boardrace.load("ludo-two-dice")
    state = rules.setup(((5, 9, 0, 0), (0, 0, 0, 0)))
    state = rules.apply(state, rules.legal_moves(state, (2, 3))[0])
    first, _, mask, *_ = next(steps(kind(rules), 1, state=state))
    assert first == state
    assert list(np.flatnonzero(mask)) == [*map(rules.action_of, rules.legal_moves(state, (2, 3)))]


@both
def test_a_plugins_state_is_taken_and_ludos_is_not(kind):
    env = kind(example("boardrace-senet/boardrace_senet.py").Senet())
    state = list(steps(env, 1))[10][0]
    assert state in [next(steps(env, seed, state=state))[0] for seed in range(5)]
    with pytest.raises(SetupError, match="not a state of Senet"):
        env.reset(options={"state": ENDGAME})


@both
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (ENDGAME, "options must be a dict"),
        ({"state": boardrace.to_data(ENDGAME)}, "state_from_data"),
        ({"state": boardrace.load("snakes-and-ladders").start()}, "must be a LudoState"),
        ({"state": ludo.start(3)}, "for 3 players, not 2"),
        ({"state": attrs.evolve(ENDGAME, positions=((99, 0, 0, 0), (0, 0, 0, 0)))}, "99"),
        ({"state": ludo.setup(((57, 57, 57, 57), (1, 0, 0, 0)), player=1)}, "already decided"),
    ],
)
def test_a_bad_state_is_refused_and_the_episode_goes_on(kind, options, cause):
    env = kind(ludo)
    undisturbed, playing = list(steps(kind(ludo), 1, state=ENDGAME)), steps(env, 1, state=ENDGAME)
    first = next(playing)
    with pytest.raises(SetupError, match=cause):
        env.reset(seed=2, options=options)
    assert [first, *playing] == undisturbed


def test_a_learner_who_has_finished_is_refused():
    teams = boardrace.load("ludo-teams")
    state = teams.setup([(57,) * 4, *[(0,) * 4] * 3], player=1)
    with pytest.raises(SetupError, match="out of the race"):
        GymnasiumEnv(teams, seat=0).reset(options={"state": state})


@both
@pytest.mark.parametrize("preset", ["ludo", "parcheesi"])
@pytest.mark.parametrize("skip_forced", [False, True])
def test_a_truncated_episode_ends_on_a_step_of_the_whole_one(kind, preset, skip_forced):
    for seed in range(4):
        cut = list(steps(kind(preset, max_rolls=60, skip_forced=skip_forced), seed))
        whole = steps(kind(preset, skip_forced=skip_forced), seed)
        assert [step[:3] for step in cut] == [next(whole)[:3] for _ in cut]
        _, seen, mask, ended, truncated = cut[-1]
        assert (seen[0] > 0, any(mask), ended, truncated) == (True, True, False, True)


def test_a_masked_action_that_truncates_leaves_the_roll_and_the_mask():
    env = GymnasiumEnv(ludo, max_rolls=1)
    before, _ = env.reset(seed=1, options={"state": ENDGAME})
    seen, _, _, truncated, info = env.step(0)
    assert (truncated, list(seen), list(info["action_mask"])) == (True, list(before), [0, 0, 1, 1])
    with pytest.raises(IllegalMove, match="Call reset"):
        env.step(2)


def test_a_game_won_on_the_way_to_the_last_observation_has_its_reward():
    env, endings = GymnasiumEnv(ludo, max_rolls=1), set()
    for seed in range(40):
        env.reset(seed=seed, options={"state": ludo.setup(((1, 0, 0, 0), (57, 57, 57, 56)))})
        endings.add(env.step(0)[1:4])
    assert endings == {(0, False, True), (-1, True, False)}


@both
def test_skipping_forced_moves_leaves_the_choices_of_the_same_game(kind):
    every, chosen = (list(steps(kind(ludo, skip_forced=skip), 3)) for skip in (False, True))
    assert chosen == [step for step in every if sum(step[2]) != 1] != every


@both
def test_with_no_choice_to_come_skipping_is_named_as_the_cause(kind):
    env = kind(ludo, skip_forced=True)
    env.reset(seed=1)
    with pytest.raises(SetupError, match="turn off skip_forced, or start from another state"):
        env.reset(options={"state": ludo.setup(((57, 57, 57, 56), (57, 57, 57, 56)))})
    with pytest.raises(IllegalMove, match="Call reset"):
        env.step(3)


@both
def test_skip_forced_is_true_or_false(kind):
    with pytest.raises(SetupError, match="skip_forced"):
        kind(ludo, skip_forced="no")


def test_a_game_that_never_comes_back_to_the_learner_is_still_truncated():
    class OneMoveOnly:
        """Ludo in which nobody can move once a piece has."""

        actions, start, die, observe = ludo.actions, ludo.start, ludo.die, ludo.observe

        def legal_moves(self, state, roll):
            stuck = state.positions != ENDGAME.positions
            return ludo.legal_moves(ludo.start(), 1) if stuck else ludo.legal_moves(state, roll)

        def apply(self, state, move):
            return state if move.piece is None else ludo.apply(state, move)

    *_, (_, seen, mask, ended, truncated) = steps(
        GymnasiumEnv(OneMoveOnly(), max_rolls=5), 1, state=ENDGAME
    )
    assert (seen[0], any(mask), ended, truncated) == (0, False, False, True)
