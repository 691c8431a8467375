"""Turn order, sixes and places: written once, for the built-in games and for plugins."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, TypeVar

import attrs

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll
from boardrace.core.events import Event, ExtraRoll, Finished, GameOver, NextTurn
from boardrace.core.state import State

T = TypeVar("T", bound=State[Any])

_after_roll = Copiers("positions", "player", "sixes", "before_sixes")
_next_turn = lru_cache(maxsize=64)(NextTurn)


def _roll_set(rolls: Iterable[Roll]) -> frozenset[Roll]:
    return frozenset(rolls)


@attrs.frozen(kw_only=True)
class Turns:
    """Who rolls next and who takes which place, for any subclass of `State`.

    A game works out where the pieces end up, and hands the rest to `advance`.

    Attributes:
        extra_roll_on: The rolls that earn another roll: the "sixes".
        three_sixes: What the third six in a row does.
        play_on: Whether the others play on after the first finish.
        teams: Whether players half the table apart are partners, who win when both finish.

    Examples:
        >>> from boardrace import State
        >>> turns = Turns(extra_roll_on=[6])
        >>> turns.advance(State((0, 0)), (6, 0), roll=6).player
        0
        >>> turns.advance(State((0, 0)), (5, 0), roll=5).player
        1
    """

    extra_roll_on: frozenset[Roll] = attrs.field(default=(), converter=_roll_set)
    three_sixes: Literal["undo", "skip", "allow"] = attrs.field(
        default="allow", validator=attrs.validators.in_(("undo", "skip", "allow"))
    )
    play_on: bool = False
    teams: bool = False

    def must_forfeit(self, state: State[Any], roll: Roll) -> bool:
        """Whether `roll` is the third six, whose only legal move is the forfeit."""
        return state.sixes == 2 and roll in self.extra_roll_on

    def forfeit(self, state: T) -> T:
        """The state after the third six."""
        return self.advance(state, state.before_sixes or state.positions, None)

    def advance(
        self,
        state: T,
        positions: tuple[Any, ...],
        roll: Roll,
        again: bool = False,
        finished: bool = False,
    ) -> T:
        """The state after a move or a pass.

        Args:
            state: The state before it.
            positions: Where every piece now stands.
            roll: The roll it used.
            again: The move earned another roll, six or not.
            finished: The mover has finished the race.
        """
        if finished:
            return self._finish(attrs.evolve(state, positions=positions))
        player, sixes, before = state.player, 0, None
        if roll not in self.extra_roll_on:
            if not again:
                player = (player + 1) % len(positions)
            while player in state.ranking:
                player = (player + 1) % len(positions)
        elif self.three_sixes != "allow":
            sixes = state.sixes + 1
            if self.three_sixes == "undo":
                before = state.before_sixes or state.positions
        copy = _after_roll.get(type(state)) or _after_roll[type(state)]  # `get` is the quicker.
        return copy(state, positions, player, sixes, before)  # type: ignore[no-any-return]

    def end_turn(self, state: T) -> T:
        """The same positions with the next player to roll. Use it for a missed turn."""
        return self.advance(state, state.positions, None)

    def events(
        self, before: State[Any], after: State[Any], roll: Roll, bonus: str = "bonus"
    ) -> tuple[Event, ...]:
        """The events that close a move: a finish, then an extra roll, the next turn or the end.

        Args:
            before: The state before the move.
            after: The state after it.
            roll: The roll it used.
            bonus: The reason to give for an extra roll that no six earned.
        """
        player = before.player
        finish = (
            (Finished(player, after.ranking.index(player) + 1),) if player in after.ranking else ()
        )
        if after.is_over:
            return (*finish, GameOver(after.ranking, after.winners))
        if after.player == player:
            return (ExtraRoll(player, "six" if roll in self.extra_roll_on else bonus),)
        return (*finish, _next_turn(after.player))

    def _finish(self, state: T) -> T:
        players = len(state.positions)
        ranking = (*state.ranking, state.player)
        if self.teams:
            partner = partner_of(state.player, players)
            is_over = partner in ranking
            winners = tuple(sorted((state.player, partner))) if is_over else ()
        else:
            winners = ranking[:1]
            is_over = not self.play_on or len(ranking) >= players - 1
            if is_over and self.play_on:
                ranking += tuple(player for player in range(players) if player not in ranking)
        after = attrs.evolve(
            self.end_turn(state), ranking=ranking, winners=winners, is_over=is_over
        )
        return attrs.evolve(after, player=state.player) if is_over else after


def partner_of(player: int, players: int) -> int:
    return (player + players // 2) % players
