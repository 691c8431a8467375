"""The kit's checks of `Leaves`, and plugins that were written before there was any leaving."""

import attrs
import pytest

import boardrace
from boardrace import events
from boardrace.plugins import Leaves
from boardrace.testing import check_ruleset
from tests.support import example

senet = example("boardrace-senet/boardrace_senet.py")
SHORT = senet.SenetConfig(pieces=1)


class Untold(senet.Senet):
    def resign_events(self, state, player):
        super().resign_events(state, player)
        return (events.Resigned(player),)


class Stays(Untold):
    def resign(self, state, player):
        super().resign(state, player)
        return state


class RewardsTheQuitter(Untold):
    def resign(self, state, player):
        return super().resign(state, 1 - player)


class SkipsAfterTheEnd(senet.Senet):
    def skip(self, state):
        return state if state.is_over else super().skip(state)


class TellsOfTheWrongTurn(senet.Senet):
    def skip_events(self, state):
        return (*super().skip_events(state)[:1], events.NextTurn(state.player))


class LeavesAnImpossibleState(senet.Senet):
    def resign(self, state, player):
        return attrs.evolve(super().resign(state, player), resigned=())


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (Stays, "leaving: Player 1 resigns, but wins or rolls"),
        (RewardsTheQuitter, "leaving: Player 1 resigns, but wins or rolls"),
        (SkipsAfterTheEnd, r"leaving: skip\(state\) and its events must raise IllegalMove"),
        (TellsOfTheWrongTurn, r"events: skip\(state\) leads to"),
        (LeavesAnImpossibleState, r"leaving: after resign\(state, 0\), plain data"),
    ],
)
def test_the_kit_finds_a_fault_in_leaving(kind, message):
    with pytest.raises(AssertionError, match=message):
        check_ruleset(kind(SHORT), games=1)


@pytest.mark.parametrize("preset", ["ludo-quick", "snakes-and-ladders"])
def test_the_built_in_games_pass_alone(preset):
    check_ruleset(boardrace.load(preset), players=[1], games=1)


def test_ur_has_resigning_and_skipping():
    rules = boardrace.load({"extends": "royal-game-of-ur", "pieces": 2})
    state = rules.setup(((3, 15), (6, 0)))
    after = rules.resign(state, 0)
    assert isinstance(rules, Leaves)
    assert (after.positions, after.winners) == (((0, 15), (6, 0)), (1,))
    leaving = events.Resigned(0), events.Sent(0, 0, 3, 0), events.GameOver((1,), (1,))
    assert rules.resign_events(state, 0) == leaving
    assert rules.skip(state) == rules.setup(state.positions, 1)
    told = rules.events(state, rules.legal_moves(state, 3)[0])
    assert [str(event) for event in told[1:3]] == [
        "Player 1 moves piece 1 forward 3 squares.",
        "Player 1 sends Player 2's piece 1 back.",
    ]


def test_the_kit_leaves_alone_what_a_wrapper_only_hands_on():
    inner = Stays(SHORT)

    class Wrapper:
        def __getattr__(self, name):
            return getattr(inner, name)

    check_ruleset(Wrapper(), games=1)


def test_events_may_subclass_ours_with_fields_of_their_own():
    @attrs.frozen
    class Flew(events.Walked):
        height: int

    flew = Flew(0, 1, 2, 3, (3,), 9)
    assert str(flew) == "Player 1 moves from 2 to 3."
    assert [*boardrace.to_data(flew)] == [
        "type",
        "player",
        "piece",
        "start",
        "end",
        "path",
        "height",
    ]
