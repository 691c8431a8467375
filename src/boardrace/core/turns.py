"""Turn order, sixes and places: written once, for the built-in games and for plugins."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal, TypeAlias, TypeVar

import attrs

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove
from boardrace.core.events import (
    Event,
    ExtraRoll,
    Finished,
    GameOver,
    MissedTurn,
    NextTurn,
    Resigned,
    Skipped,
)
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import game_over
from boardrace.core.state import State
from boardrace.languages.sentences import say

T = TypeVar("T", bound=State[Any])

_after_roll = Copiers("positions", "player", "sixes", "before_sixes")
_next_turn = lru_cache(maxsize=64)(NextTurn)
# `typed` tells words that can be translated from a plain text that equals them.
_extra_roll = lru_cache(maxsize=64, typed=True)(ExtraRoll)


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
        teams: Whether players half the table apart are partners, who win when both finish. That
            takes an even number, four or more. Any other number play alone.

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

    def partners(self, player: int, players: int) -> tuple[int, ...]:
        """The other players of this one's team. Without `teams` there are none."""
        return (partner_of(player, players),) if in_teams(self, players) else ()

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
        roll: Roll | None,
        again: bool = False,
        finished: bool = False,
    ) -> T:
        """The state after a move or a pass.

        Args:
            state: The state before it.
            positions: Where every piece now stands.
            roll: The roll it used, or `None` to end the turn whatever was rolled.
            again: The move earned another roll, six or not.
            finished: The mover has finished the race.
        """
        if finished:
            return self._finish(attrs.evolve(state, positions=positions))
        player, sixes, before = state.player, 0, None
        if roll not in self.extra_roll_on:
            if not again:
                player = (player + 1) % len(positions)
            while player in state.ranking or player in state.resigned:
                player = (player + 1) % len(positions)
        elif self.three_sixes != "allow":
            sixes = state.sixes + 1
            if self.three_sixes == "undo":
                before = state.before_sixes or state.positions
        copy = _after_roll[type(state)]
        return copy(state, positions, player, sixes, before)  # type: ignore[no-any-return]

    def end_turn(self, state: T) -> T:
        """The same positions with the next player to roll. Use it for a missed turn."""
        return self.advance(state, state.positions, None)

    def events(
        self,
        before: State[Any],
        after: State[Any],
        roll: Roll,
        bonus: str = "bonus",
        *,
        again: bool = False,
    ) -> tuple[Event, ...]:
        """The events that close a move: a finish, then an extra roll, the next turn or the end.

        Call it only for the last move of a roll. It takes a move that leaves the same player to
        play for one that earned an extra roll.

        Args:
            before: The state before the move.
            after: The state after it.
            roll: The roll it used.
            bonus: The reason to give for an extra roll that no six earned.
            again: As given to `advance`. It matters only to a player who races alone, whose next
                turn cannot otherwise be told from an extra roll.
        """
        player, is_six = before.player, roll in self.extra_roll_on
        if len(after.positions) > 1:
            again = after.player == player
        else:
            again = again or (is_six and not self.must_forfeit(before, roll))
        return closing_events(self, after, player, ("six" if is_six else bonus) if again else None)

    def skip(self, state: T) -> T:
        """The state after the current turn is skipped.

        It keeps the fields that your subclass of `State` adds, so first clear any that belong to
        the turn.

        Raises:
            IllegalMove: The game is over.
        """
        if state.is_over:
            raise game_over()
        return self.end_turn(state)

    def skip_events(self, before: State[Any], after: State[Any]) -> tuple[Event, ...]:
        """The events of a skip that led from `before` to `after`."""
        return Skipped(before.player), _next_turn(after.player)

    def resign(self, state: T, player: int, cleared: Callable[[Any], Any]) -> T:
        """The state after `player` leaves the game, in or out of turn, with any partner.

        It keeps the fields that your subclass of `State` adds. If it is this player's turn, first
        clear any that belong to the turn, such as what is left of a roll.

        Args:
            state: The state before.
            player: Who resigns.
            cleared: Given a player's entry of `positions`, returns it with their pieces off the
                board.

        Raises:
            IllegalMove: The game is over, or this player is not racing in it.
        """
        if state.is_over:
            raise game_over()
        players, out = len(state.positions), (*state.ranking, *state.resigned)
        if (number := as_whole(player)) is None or number not in range(players):
            raise no_such_player(player, players)
        if number in out:
            raise IllegalMove(
                "not_racing", say("{player} is no longer in the race."), player=number
            )
        side = (number, *self.partners(number, players))
        left = {each: cleared(state.positions[each]) for each in side if each not in out}

        def without_them(positions: tuple[Any, ...]) -> tuple[Any, ...]:
            return tuple(left.get(owner, position) for owner, position in enumerate(positions))

        after = attrs.evolve(
            state,
            positions=without_them(state.positions),
            before_sixes=state.before_sixes and without_them(state.before_sixes),
            resigned=(*state.resigned, *left),
        )
        after = self._placed(after, after.ranking)
        return self.end_turn(after) if not after.is_over and state.player in left else after

    def resign_events(self, before: State[Any], after: State[Any]) -> tuple[Event, ...]:
        """The events of a resignation that led from `before` to `after`."""
        events: list[Event] = [
            Resigned(player) for player in after.resigned[len(before.resigned) :]
        ]
        ends_turn = after.is_over or after.player != before.player
        return (*events, *(closing_events(self, after, None) if ends_turn else ()))

    def _finish(self, state: T) -> T:
        after = self._placed(state, (*state.ranking, state.player))
        return after if after.is_over else self.end_turn(after)

    def _placed(self, state: T, finished: tuple[int, ...]) -> T:
        players, resigned = len(state.positions), state.resigned
        places = team_places if in_teams(self, players) else single_places
        ranking, winners, is_over = places(players, finished, resigned, self.play_on)
        after = attrs.evolve(state, ranking=ranking, winners=winners, is_over=is_over)
        return attrs.evolve(after, sixes=0, before_sixes=None) if is_over else after


def closing_events(
    turns: Turns,
    after: State[Any],
    mover: int | None,
    again: str | None = None,
    missed: tuple[MissedTurn, ...] = (),
    on_square: str = "",
) -> tuple[Event, ...]:
    """The mover's finish and any turns `missed`, and then who rolls next, or the end.

    `again` is the reason for an extra roll, if the mover has earned one, and `on_square` names any
    square that gave it.
    """
    finish: tuple[Event, ...] = ()
    teams = turns.teams and in_teams(turns, len(after.positions))
    if mover is not None and mover in after.ranking:
        finish = (Finished(mover, after.ranking.index(mover) + 1, in_team=teams),)
    if after.is_over:
        return (*finish, GameOver(after.ranking, after.winners, as_team=teams))
    if again is not None and mover is not None and not finish:
        return (_extra_roll(mover, again, on_square=on_square),)
    if finish or missed:
        return (*finish, *missed, _next_turn(after.player))
    return (_next_turn(after.player),)


def in_teams(turns: Turns, players: int) -> bool:
    return turns.teams and players > 2 and players % 2 == 0


Players: TypeAlias = tuple[int, ...]
Places: TypeAlias = tuple[Players, Players, bool]
"""The ranking, the winners, and whether the game is over."""


def no_such_player(player: object, players: int) -> IllegalMove:
    """Its sentence counts from 1, as every other does."""
    sentence, number = say("There is no such player."), as_whole(player)
    if number is not None and 0 <= number < 1000:
        sentence = say(
            "There is no player {number}: they are numbered 1 to {last}.",
            number=number + 1,
            last=players,
        )
    return IllegalMove("no_such_player", sentence, players=players)


def partner_of(player: int, players: int) -> int:
    return (player + players // 2) % players


def single_places(players: int, finished: Players, resigned: Players, play_on: bool) -> Places:
    if finished and not play_on:
        return finished, finished[:1], True
    racing = tuple(player for player in range(players) if player not in (*finished, *resigned))
    if len(racing) > 1 or len(racing) == players:  # Someone who races alone goes on to the end.
        return finished, finished[:1], False
    placed = (*finished, *racing)
    return (*placed, *reversed(resigned)) if play_on else placed, placed[:1], True


def team_places(players: int, finished: Players, resigned: Players, play_on: bool) -> Places:
    teams = [(player, partner_of(player, players)) for player in range(players // 2)]
    for team in teams:
        if set(team) <= set(finished):
            return finished, team, True
    racing = [team for team in teams if set(team).isdisjoint(resigned)]
    if len(racing) > 1 or not resigned:
        return finished, (), False
    winners = racing[0] if racing else ()
    placed = (*finished, *(player for player in winners if player not in finished))
    return (*placed, *reversed(resigned)) if play_on else placed, winners, True
