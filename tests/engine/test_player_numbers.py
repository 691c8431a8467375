"""Errors call a player what events do, and give an index only as code would."""

import attrs
import pytest

import boardrace
from boardrace import SaveError, SetupError
from tests.support import LUDO, SNAKES

BASE, OUT = (0, 0, 0, 0), (5, 0, 0, 0)


@pytest.mark.parametrize(
    ("config", "positions", "options", "message"),
    [
        (LUDO, ((27, 0, 0, 0), (1, 0, 0, 0)), {}, "^Player 1 and Player 2 are both on"),
        ("royal-game-of-ur", ((0,) * 7, (2, 2, *[0] * 5)), {}, "^Player 2 is on 2,"),
        (SNAKES, (100, 100), {}, "^Player 1 and Player 2 cannot all have finished"),
        (LUDO, ((57,) * 4, BASE, BASE), {}, r"^Player 1 \(player=0\) has finished"),
        (SNAKES, (100, 3), {"ranking": [1]}, r"ranking=\[0\]"),
    ],
)
def test_setup_counts_players_from_one(config, positions, options, message):
    with pytest.raises(SetupError, match=message):
        boardrace.load(config).setup(positions, **options)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"positions": (OUT, BASE, BASE)}, "Player 1 is out of the race, but"),
        ({"player": 0}, r"Player 1 \(player=0\) is out of the race"),
        ({"resigned": (3,)}, r"resigned\[0\] must be"),
        ({"resigned": (), "winners": (0,)}, r"should have winners=\(\)"),
    ],
)
def test_a_state_is_refused_in_the_same_words(changes, message):
    rules = boardrace.load(LUDO)
    state = attrs.evolve(rules.resign(rules.start(3), 0), **changes)
    with pytest.raises(SetupError, match=message):
        rules.validate(state)
    with pytest.raises(SaveError, match=message):
        boardrace.state_from_data(rules, boardrace.to_data(state))
