"""With `memory=True`, an observation goes on with what the rules remember."""

import attrs
import pytest

import boardrace
from boardrace import SetupError
from boardrace.race import HouseRule
from boardrace.rl import GymnasiumEnv, PettingZooEnv
from tests.support import roll_through


def test_it_comes_after_the_usual_observation():
    usual, longer = (GymnasiumEnv("parchis", memory=flag) for flag in (False, True))
    (seen, info), (more, _) = usual.reset(seed=1), longer.reset(seed=1)
    memory = boardrace.load("parchis").memory_seen(longer.game_state, info["seat"])
    assert more.tolist() == [*seen, *memory]
    assert more in longer.observation_space


def test_turns_to_miss_are_seen_from_the_observer_on():
    rules = boardrace.load({"squares": 20, "special": {3: {"miss_turns": 3}}})
    state = roll_through(rules, rules.start(), 3)
    assert [rules.memory_seen(state, player) for player in (0, 1)] == [
        [0.75, 0, 0, 0],
        [0, 0, 0.75, 0],
    ]


@pytest.mark.parametrize(
    ("keys", "positions", "roll", "seen"),
    [
        ({"entry_tries": 4}, [(0, 0), (0, 0)], 1, [0.25]),
        ({"capture_before_home": True}, [(27, 0), (3, 0)], 2, [1]),
        ({"three_sixes": "last_to_base"}, [(5, 9), (0, 0)], 6, [1, 0]),
        (
            {"blocks_move_together": False, "die": "2d6", "split_dice": True},
            [(5, 5), (0, 0)],
            (1, 2),
            [1, 1],
        ),
    ],
)
def test_each_rule_shows_its_own(keys, positions, roll, seen):
    rules = boardrace.load({"game": "ludo", "pieces": 2} | keys)
    state = rules.setup(positions)
    assert not any(rules.memory_seen(state, 0))
    assert rules.memory_seen(roll_through(rules, state, roll), 0)[: 2 + len(seen)] == [0, 0, *seen]


@attrs.frozen
class Coins(HouseRule):
    """Each move earns as many coins as its roll."""

    name = "coins"

    def follow(self, rules, outcome):
        self.remember(outcome, self.recall(outcome) + outcome.move.roll)


@attrs.frozen
class Purse(Coins):
    def memory_seen(self, rules, state, player):
        return [self.recall(state, player) / 10, 1.0]


@pytest.mark.parametrize(("rule", "seen"), [(Coins(), [0.8]), (Purse(), [0.4, 1.0])])
def test_a_house_rule_shows_one_number_unless_it_says_otherwise(rule, seen):
    rules = boardrace.load({"squares": 20, "house_rules": [rule]})
    state = roll_through(rules, rules.start(), 4)
    assert rules.memory_seen(state, 0)[: 2 + len(seen)] == [0, 0, *seen]
    env = PettingZooEnv(rules, memory=True)
    env.reset(seed=1)
    assert env.observe("player_0") in env.observation_space("player_0")


def test_a_freed_piece_is_shown_only_while_it_is_in_its_trap():
    trap = {"special": {5: {"freed_by_passing": True}}, "pieces_to_win": 1, "play_on": True}
    rules = boardrace.load({"game": "race", "squares": 9, "pieces": 2, "overshoot": "win"} | trap)
    freed = roll_through(rules, rules.setup([(5, 8), (4, 0), (0, 0)], player=1), 2)
    assert rules.memory_seen(freed, 0)[2:4] == [1, 0]
    state = attrs.evolve(freed, player=0)
    finished = rules.apply(state, rules.legal_moves(state, 1)[-1])
    assert (finished.positions[0], rules.memory_seen(finished, 0)[2:4]) == ((0, 9), [0, 0])


def test_a_ruleset_without_memory_says_so():
    class Bare:
        def __getattr__(self, name):
            if name == "memory_seen":
                raise AttributeError(name)
            return getattr(boardrace.load("ludo"), name)

    with pytest.raises(SetupError, match="Bare has no memory_seen"):
        GymnasiumEnv(Bare(), memory=True)
