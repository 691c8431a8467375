import attrs
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from boardrace import IllegalMove, Move, SetupError
from boardrace.plugins import HouseRule
from boardrace.rl import GymnasiumEnv, PettingZooEnv
from tests.counting import Windfall, ludo_with

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@attrs.frozen
class DeclaredWindfall(Windfall):
    """A windfall that says which counts it adds."""

    @property
    def adds_counts(self):
        return self.counts


rules = ludo_with(DeclaredWindfall())
SPENDS = [(), (1,), (2,), (6,), (20,)]


def test_the_libraries_own_checks_pass():
    api_test(PettingZooEnv(rules), num_cycles=100)
    check_env(GymnasiumEnv(rules, bots="expert"), skip_render_check=True)


def test_the_mask_is_the_legal_moves_and_an_action_plays_its_own():
    env, most = PettingZooEnv(rules), 0
    for seed in range(3):
        env.reset(seed=seed)
        env.action_space("player_0").seed(seed)
        while not (state := env.game_state).winners:
            seen = env.last()[0]
            assert env.observation_space("player_0").contains(seen)
            roll = round(seen["observation"][0] * 6)
            moves = {
                2 * SPENDS.index(m.counts) + m.piece: m for m in rules.legal_moves(state, roll)
            }
            assert seen["action_mask"].nonzero()[0].tolist() == sorted(moves)
            assert seen["observation"][4 : 4 + 6 * 10 : 6].tolist() == seen["action_mask"].tolist()
            action = env.action_space("player_0").sample(seen["action_mask"])
            env.step(action)
            after, most = rules.apply(state, moves[action]), max(most, len(moves))
            assert env.game_state.positions[state.player] == after.positions[state.player] or (
                after.sixes == 2  # The environment may have played a third six as well.
            )
    assert most > 4


def test_the_observation_ends_with_the_counts_left():
    state = rules.setup(((3, 0), (0, 0)))
    state = rules.apply(state, rules.legal_moves(state, 4)[0])
    assert rules.observe(state, 0, 4)[-4:] == [0.5, 0.75, 0.5, 0.5]


def test_a_count_that_no_rule_declared_is_an_error_that_says_what_to_write():
    env = PettingZooEnv(ludo_with(Windfall((9,))))
    assert env.action_space("player_0").n == 2
    env.reset(seed=1)

    def play():
        for _ in env.agent_iter(500):
            env.step(int(env.last()[0]["action_mask"].argmax()))

    with pytest.raises(SetupError, match=r"adds_counts = \(9,\)"):
        play()


@pytest.mark.parametrize("declared", [20, (0,), (101,), ("20",)])
def test_a_bad_declaration_names_its_rule(declared):
    @attrs.frozen
    class Careless(Windfall):
        """A windfall that declares nonsense."""

        adds_counts = declared

    with pytest.raises(SetupError, match="adds_counts of the rule 'windfall'"):
        PettingZooEnv(ludo_with(Careless()))


def test_a_masked_piece_still_gets_its_reason():
    env = PettingZooEnv(rules)
    env.reset(seed=1)
    while env.last()[0]["action_mask"][1]:
        env.step(0)
    with pytest.raises(IllegalMove, match="needs a 6"):
        env.step(1)
    with pytest.raises(IllegalMove, match="not in the action mask"):
        env.step(50)


@attrs.frozen
class OpenDoor(HouseRule):
    """Any roll enters."""

    name = "open-door"

    def allow(self, rules, state, move, reason):
        return reason == "needs_six"


def test_a_rule_that_cannot_add_a_count_keeps_the_plain_layout():
    ruled, plain = ludo_with(OpenDoor()), ludo_with()
    assert ruled.actions == plain.actions == 2
    assert ruled.observe(ruled.start(), 0, 6) == plain.observe(plain.start(), 0, 6)
    for move in (Move(0, 3), Move(0, 3, 0, 1, 3, counts=(2,))):
        with pytest.raises(SetupError, match="No action"):
            ruled.action_of(move)
