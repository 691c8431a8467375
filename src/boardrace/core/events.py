"""What a move does, step by step."""

import re
from collections.abc import Sequence

import attrs

from boardrace.core.die import Roll, spoken
from boardrace.core.text import as_sentence, either, name_of, ordinal

WORDING = {"boardrace": "wording"}
"""Marks a field that changes only the sentence, and so is left out of plain data."""


class Event:
    """The base of every event. A game's own events are frozen attrs classes that derive from it.

    `str(event)` is a sentence, and `boardrace.to_data(event)` is a dict for JSON whose `"type"`
    is the class name in snake case.
    """

    __slots__ = ()

    def describe(self, names: Sequence[str] = ()) -> str:
        """A sentence for players. Without `names`, player 0 is "Player 1"."""
        return repr(self)

    def __str__(self) -> str:
        return self.describe()


@attrs.frozen
class Rolled(Event):
    """`player` uses `roll`. The first event of a move, unless the roll is under way."""

    player: int
    roll: Roll

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} rolls {spoken(self.roll)}."


@attrs.frozen
class PieceEvent(Event):
    """The base of events in which `piece` of `player` goes from `start` to `end`.

    Setting each such piece to its `end`, in order, turns the old positions into the new ones.

    With `by_piece=True`, as in Ludo, the sentence names the piece and quotes no position. That is
    for games whose positions are not numbers printed on the board.
    """

    player: int
    piece: int
    start: int
    end: int
    by_piece: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )

    def _who(self, names: Sequence[str]) -> str:
        return name_of(self.player, names)

    def _which(self) -> str:
        return f"piece {self.piece + 1}"

    def _whose(self, names: Sequence[str]) -> str:
        return f"{self._who(names)}'s {self._which() if self.by_piece else 'piece'}"


def _squares(path: tuple[int, ...]) -> str:
    return "1 square" if len(path) == 1 else f"{len(path)} squares"


@attrs.frozen
class Entered(PieceEvent):
    """A piece comes onto the board with an entry roll."""

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{self._who(names)} brings {self._which() if self.by_piece else 'a piece'} on."


@attrs.frozen
class Walked(PieceEvent):
    """A piece walks forward. `path` is every position it steps on, with `end` last."""

    path: tuple[int, ...]

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.by_piece:
            return f"{self._who(names)} moves {self._which()} forward {_squares(self.path)}."
        return f"{name_of(self.player, names)} moves from {self.start} to {self.end}."


@attrs.frozen
class WalkedBack(Walked):
    """A piece walks backward along its route."""

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.by_piece:
            return f"{self._who(names)} moves {self._which()} back {_squares(self.path)}."
        return f"{self._who(names)} moves back from {self.start} to {self.end}."


@attrs.frozen
class TurnedOff(Event):
    """The walk that follows leaves a fork by this side `way`, counted from 1."""

    player: int
    way: int

    def describe(self, names: Sequence[str] = ()) -> str:
        which = "the" if self.way == 1 else f"the {ordinal(self.way)}"
        return f"{name_of(self.player, names)} takes {which} side way."


@attrs.frozen
class Bounced(PieceEvent):
    """A piece that walked to the finish walks back by the excess. `path` is as in `Walked`."""

    path: tuple[int, ...]

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.by_piece:
            return f"{self._whose(names)} bounces back {_squares(self.path)}."
        return f"{name_of(self.player, names)} bounces back to {self.end}."


@attrs.frozen
class Climbed(PieceEvent):
    """A piece goes up a ladder."""

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.by_piece:
            return f"{self._whose(names)} climbs the ladder."
        return f"{name_of(self.player, names)} climbs the ladder from {self.start} to {self.end}."


@attrs.frozen
class Slid(PieceEvent):
    """A piece goes down a snake."""

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.by_piece:
            return f"{self._whose(names)} slides down the snake."
        who = name_of(self.player, names)
        return f"{who} slides down the snake from {self.start} to {self.end}."


@attrs.frozen
class Jumped(PieceEvent):
    """A piece jumps from a star to the next, or home from the last."""

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{self._whose(names)} jumps on from the star."


@attrs.frozen
class SentBack(PieceEvent):
    """The piece that moved goes to base, for landing on a protected opponent or a strong block."""

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{self._whose(names)} cannot capture there, and goes back to base."


@attrs.frozen
class Captured(PieceEvent):
    """A piece of `player` is sent back by player `by`: a capture, or a bump."""

    by: int

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.by, names)} sends {self._whose(names)} back."


@attrs.frozen
class Restored(PieceEvent):
    """A forfeit puts a piece back. One follows `Forfeited` for each piece that changes."""

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.by_piece:
            return f"{self._whose(names)} goes back to {'where it was' if self.end else 'base'}."
        where = f"returns to {self.end}" if self.end else "leaves the board"
        return f"{self._whose(names)} {where}."


@attrs.frozen
class Sent(PieceEvent):
    """A special square, a house rule or a resignation puts a piece somewhere else."""

    def describe(self, names: Sequence[str] = ()) -> str:
        if not self.end:
            return f"{self._whose(names)} leaves the board."
        if self.by_piece:
            return f"{self._whose(names)} is sent {'on' if self.end > self.start else 'back'}."
        return f"{self._whose(names)} is sent to {self.end}."


@attrs.frozen
class ReachedHome(Event):
    """`piece` of `player` is home."""

    player: int
    piece: int

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} brings piece {self.piece + 1} home."


@attrs.frozen
class LandedOn(Event):
    """The walk of `player` ends on a `square` that has this `label`."""

    player: int
    square: int
    label: str
    by_piece: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.by_piece:
            return f"{name_of(self.player, names)} lands on: {as_sentence(self.label)}"
        return f"{name_of(self.player, names)} lands on {self.square}: {as_sentence(self.label)}"


@attrs.frozen
class MovesAgain(Event):
    """The `square` on which `player` has landed repeats the walk, which follows."""

    player: int
    square: int

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} goes as far again."


@attrs.frozen
class Asked(Event):
    """`player` waits on `square` to answer `question`. The answer is the die's next outcome."""

    player: int
    square: int
    question: str

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"A question for {name_of(self.player, names)}: {as_sentence(self.question)}"


@attrs.frozen
class Answered(Event):
    """`player` has answered. It stands first, in place of `Rolled`."""

    player: int
    is_right: bool

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} is {'right' if self.is_right else 'wrong'}."


@attrs.frozen
class Passed(Event):
    """`player` moves no piece. Unless `is_chosen`, none could.

    Attributes:
        reasons: The code of each different reason, as `IllegalMove` has them. Two passes by one
            player are equal whatever their reasons.
        why: Those reasons as sentences, in which `{0}` stands for the name of player 0.
    """

    player: int
    reasons: tuple[str, ...] = attrs.field(default=(), kw_only=True, eq=False)
    why: str = attrs.field(default="", kw_only=True, eq=False, repr=False, metadata=WORDING)
    is_chosen: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.is_chosen:
            return f"{name_of(self.player, names)} passes."
        why = re.sub(r"\{(\d{1,2})\}", lambda who: name_of(int(who[1]), names), str(self.why))
        return f"{name_of(self.player, names)} cannot move. {why}".rstrip()


@attrs.frozen
class Skipped(Event):
    """The turn of `player` is ended for them, as when they run out of time."""

    player: int

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)}'s turn is skipped."


@attrs.frozen
class Resigned(Event):
    """`player` leaves the game. With teams, another follows for their partner."""

    player: int

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} leaves the game."


@attrs.frozen
class CountSpent(Event):
    """`player` spends `counts` on `piece`. A move that spends its whole roll has no such event."""

    player: int
    piece: int
    counts: tuple[int, ...]

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} plays the {either(self.counts, 'and')}."


@attrs.frozen
class CountEarned(Event):
    """`player` has `count` more to play in this roll, for a `reason` such as `"capture"`."""

    player: int
    count: int
    reason: str

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.reason == "doubles":
            return f"{name_of(self.player, names)} also plays the {self.count} underneath."
        if self.reason == "kept":
            return f"{name_of(self.player, names)} keeps the {self.count}."
        return f"{name_of(self.player, names)} earns {self.count} to play{_why(self.reason)}."


@attrs.frozen
class CountsLost(Event):
    """The roll ends with these `counts` of `player` unplayed."""

    player: int
    counts: tuple[int, ...]

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} loses the {either(self.counts, 'and')}."


@attrs.frozen
class MustMissTurns(Event):
    """`player` is to miss this many more `turns`. A `MissedTurn` follows as each goes by."""

    player: int
    turns: int

    def describe(self, names: Sequence[str] = ()) -> str:
        turns = "a turn" if self.turns == 1 else f"{self.turns} turns"
        return f"{name_of(self.player, names)} must miss {turns}."


@attrs.frozen
class MissedTurn(Event):
    """The turn of `player` goes by without a roll."""

    player: int

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} misses this turn."


@attrs.frozen
class Forfeited(Event):
    """`player` rolled a third six. `rule` is the config's `three_sixes`."""

    player: int
    rule: str

    def describe(self, names: Sequence[str] = ()) -> str:
        cost = {"undo": "loses all three", "skip": "loses the third", "restart": "starts again"}
        lost = cost.get(self.rule, cost["skip"])  # `Restored` tells of a piece sent to base.
        return f"Three in a row: {name_of(self.player, names)} {lost}."


@attrs.frozen
class ExtraRoll(Event):
    """`player` rolls again.

    In the built-in games `reason` is the first that applies of `"doubles"`, `"six"`,
    `"capture"`, `"home"`, `"square"` and `"entry_try"`.
    """

    player: int
    reason: str

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"{name_of(self.player, names)} rolls again{_why(self.reason)}."


def _why(reason: str) -> str:
    known = {
        "six": "",
        "kept": "",
        "doubles": " for doubles",
        "home": " for bringing a piece home",
        "entry_try": " to try for an entry",
    }
    return known.get(reason, f" for the {reason}")


@attrs.frozen
class Finished(Event):
    """`player` has finished. The first `place` is 1."""

    player: int
    place: int
    in_team: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False, metadata=WORDING)

    def describe(self, names: Sequence[str] = ()) -> str:
        if self.in_team:  # The first to finish may yet lose.
            return f"{name_of(self.player, names)} has finished."
        return f"{name_of(self.player, names)} finishes {ordinal(self.place)}."


@attrs.frozen
class NextTurn(Event):
    """The turn passes to `player`."""

    player: int

    def describe(self, names: Sequence[str] = ()) -> str:
        return f"It is {name_of(self.player, names)}'s turn."


@attrs.frozen
class GameOver(Event):
    """The game is over, with this `ranking` and these `winners`."""

    ranking: tuple[int, ...]
    winners: tuple[int, ...]
    as_team: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False, metadata=WORDING)

    def describe(self, names: Sequence[str] = ()) -> str:
        if not self.winners:
            return "The game is over, and nobody wins."
        who = either((name_of(player, names) for player in self.winners), "and")
        if self.as_team:
            return f"The team of {who} wins."
        return f"{who} {'wins' if len(self.winners) == 1 else 'win'}."
