"""What a move does, step by step."""

from collections.abc import Sequence
from types import FunctionType
from typing import Any

import attrs

from boardrace.core.catalogs import FIELD
from boardrace.core.die import Roll, spoken
from boardrace.core.sentences import joined, say, say_as, say_count, translate
from boardrace.core.text import as_sentence, either, name_of, one_line, ordinal

WORDING = {"boardrace": "wording"}
"""Marks a field that changes only the sentence, and so is left out of plain data."""


class Event:
    """The base of every event. A game's own events are frozen attrs classes that derive from it.

    `str(event)` is a sentence, and `boardrace.to_data(event)` is a dict for JSON whose `"type"`
    is the class name in snake case.
    """

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        # An event may write `describe(names)` in place of `sentence`, and is still given languages.
        super().__init_subclass__(**options)
        own = vars(cls).get("describe")
        if isinstance(own, FunctionType) and "language" not in own.__code__.co_varnames:

            def describe(
                self: Event, names: Sequence[str] = (), language: str | None = None
            ) -> str:
                return translate(own(self, names), language)

            cls.describe = describe  # type: ignore[method-assign]

    def sentence(self, names: Sequence[str]) -> str:
        """Write this in an event of your own. Make it with `say`, so that it can be translated."""
        return repr(self)

    def describe(self, names: Sequence[str] = (), language: str | None = None) -> str:
        """A sentence for players, in this language or else in English.

        Without `names`, player 0 is "Player 1".

        Raises:
            SetupError: There is no such language.
        """
        return translate(self.sentence(names), language)

    def __str__(self) -> str:
        return self.describe()


@attrs.frozen
class Rolled(Event):
    """`player` uses `roll`. The first event of a move, unless the roll is under way."""

    player: int
    roll: Roll

    def sentence(self, names: Sequence[str]) -> str:
        return say(
            "{player} rolls {roll}.", player=name_of(self.player, names), roll=spoken(self.roll)
        )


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

    def _fields(self, names: Sequence[str]) -> dict[str, object]:
        player, piece = name_of(self.player, names), self.piece + 1
        return {"player": player, "piece": piece, "start": self.start, "end": self.end}


@attrs.frozen
class Entered(PieceEvent):
    """A piece comes onto the board with an entry roll."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player} brings piece {piece} on.", **self._fields(names))
        return say("{player} brings a piece on.", **self._fields(names))


@attrs.frozen
class Walked(PieceEvent):
    """A piece walks forward. `path` is every position it steps on, with `end` last."""

    path: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say_count(
                "{player} moves piece {piece} forward 1 square.",
                "{player} moves piece {piece} forward {count} squares.",
                len(self.path),
                **self._fields(names),
            )
        return say("{player} moves from {start} to {end}.", **self._fields(names))


@attrs.frozen
class WalkedBack(Walked):
    """A piece walks backward along its route."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say_count(
                "{player} moves piece {piece} back 1 square.",
                "{player} moves piece {piece} back {count} squares.",
                len(self.path),
                **self._fields(names),
            )
        return say("{player} moves back from {start} to {end}.", **self._fields(names))


@attrs.frozen
class TurnedOff(Event):
    """The walk that follows leaves a fork by this side `way`, counted from 1."""

    player: int
    way: int

    def sentence(self, names: Sequence[str]) -> str:
        if self.way == 1:
            return say("{player} takes the side way.", player=name_of(self.player, names))
        return say(
            "{player} takes side way {number}.", player=name_of(self.player, names), number=self.way
        )


@attrs.frozen
class Bounced(PieceEvent):
    """A piece that walked to the finish walks back by the excess. `path` is as in `Walked`."""

    path: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say_count(
                "{player}'s piece {piece} bounces back 1 square.",
                "{player}'s piece {piece} bounces back {count} squares.",
                len(self.path),
                **self._fields(names),
            )
        return say("{player} bounces back to {end}.", **self._fields(names))


@attrs.frozen
class Climbed(PieceEvent):
    """A piece goes up a ladder."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player}'s piece {piece} climbs the ladder.", **self._fields(names))
        return say("{player} climbs the ladder from {start} to {end}.", **self._fields(names))


@attrs.frozen
class Slid(PieceEvent):
    """A piece goes down a snake."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player}'s piece {piece} slides down the snake.", **self._fields(names))
        return say("{player} slides down the snake from {start} to {end}.", **self._fields(names))


@attrs.frozen
class Jumped(PieceEvent):
    """A piece jumps from a star to the next, or home from the last."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player}'s piece {piece} jumps on from the star.", **self._fields(names))
        return say("{player}'s piece jumps on from the star.", **self._fields(names))


@attrs.frozen
class SentBack(PieceEvent):
    """The piece that moved goes to base, for landing on a protected opponent or a strong block."""

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say(
                "{player}'s piece {piece} cannot capture there, and goes back to base.",
                **self._fields(names),
            )
        return say(
            "{player}'s piece cannot capture there, and goes back to base.", **self._fields(names)
        )


@attrs.frozen
class Captured(PieceEvent):
    """A piece of `player` is sent back by player `by`: a capture, or a bump."""

    by: int

    def sentence(self, names: Sequence[str]) -> str:
        fields = self._fields(names) | {"by": name_of(self.by, names)}
        if self.by_piece:
            return say("{by} sends {player}'s piece {piece} back.", **fields)
        return say("{by} sends {player}'s piece back.", **fields)


@attrs.frozen
class Restored(PieceEvent):
    """A forfeit puts a piece back. One follows `Forfeited` for each piece that changes."""

    def sentence(self, names: Sequence[str]) -> str:
        fields = self._fields(names)
        if self.by_piece and self.end:
            return say("{player}'s piece {piece} goes back to where it was.", **fields)
        if self.by_piece:
            return say("{player}'s piece {piece} goes back to base.", **fields)
        if self.end:
            return say("{player}'s piece returns to {end}.", **fields)
        return say("{player}'s piece leaves the board.", **fields)


@attrs.frozen
class Sent(PieceEvent):
    """A special square, a house rule or a resignation puts a piece somewhere else."""

    def sentence(self, names: Sequence[str]) -> str:
        fields = self._fields(names)
        if not self.by_piece and self.end:
            return say("{player}'s piece is sent to {end}.", **fields)
        if not self.by_piece:
            return say("{player}'s piece leaves the board.", **fields)
        if not self.end:
            return say("{player}'s piece {piece} leaves the board.", **fields)
        if self.end > self.start:
            return say("{player}'s piece {piece} is sent on.", **fields)
        return say("{player}'s piece {piece} is sent back.", **fields)


@attrs.frozen
class ReachedHome(Event):
    """`piece` of `player` is home."""

    player: int
    piece: int

    def sentence(self, names: Sequence[str]) -> str:
        return say(
            "{player} brings piece {piece} home.",
            player=name_of(self.player, names),
            piece=self.piece + 1,
        )


@attrs.frozen
class LandedOn(Event):
    """The walk of `player` ends on a `square` that has this `label`."""

    player: int
    square: int
    label: str
    by_piece: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )

    def sentence(self, names: Sequence[str]) -> str:
        ending = as_sentence(self.label).removeprefix(one_line(self.label).rstrip())
        label = joined([say_as("label", one_line(self.label).rstrip()), ending], "")
        if self.by_piece:
            return say(
                "{player} lands on a special square: {label}",
                player=name_of(self.player, names),
                label=label,
            )
        return say(
            "{player} lands on {square}: {label}",
            player=name_of(self.player, names),
            square=self.square,
            label=label,
        )


@attrs.frozen
class MovesAgain(Event):
    """The `square` on which `player` has landed repeats the walk, which follows."""

    player: int
    square: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("{player} goes as far again.", player=name_of(self.player, names))


@attrs.frozen
class Asked(Event):
    """`player` waits on `square` to answer `question`. The answer is the die's next outcome."""

    player: int
    square: int
    question: str

    def sentence(self, names: Sequence[str]) -> str:
        return say(
            "A question for {player}: {question}",
            player=name_of(self.player, names),
            question=as_sentence(self.question),
        )


@attrs.frozen
class Answered(Event):
    """`player` has answered. It stands first, in place of `Rolled`."""

    player: int
    is_right: bool

    def sentence(self, names: Sequence[str]) -> str:
        if self.is_right:
            return say("{player} is right.", player=name_of(self.player, names))
        return say("{player} is wrong.", player=name_of(self.player, names))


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

    def sentence(self, names: Sequence[str]) -> str:
        if self.is_chosen:
            return say("{player} passes.", player=name_of(self.player, names))
        told = say("{player} cannot move.", player=name_of(self.player, names))
        players = (
            field for field in FIELD.findall(self.why) if field.isdecimal() and not field[2:]
        )
        why = say(self.why, **{field: name_of(int(field), names) for field in players})
        return joined([told, why]) if why else told


@attrs.frozen
class Skipped(Event):
    """The turn of `player` is ended for them, as when they run out of time."""

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("{player}'s turn is skipped.", player=name_of(self.player, names))


@attrs.frozen
class Resigned(Event):
    """`player` leaves the game. With teams, another follows for their partner."""

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("{player} leaves the game.", player=name_of(self.player, names))


@attrs.frozen
class CountSpent(Event):
    """`player` spends `counts` on `piece`. A move that spends its whole roll has no such event."""

    player: int
    piece: int
    counts: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return say(
            "{player} plays the {counts}.",
            player=name_of(self.player, names),
            counts=either(self.counts, "and"),
        )


@attrs.frozen
class CountEarned(Event):
    """`player` has `count` more to play in this roll, for a `reason` such as `"capture"`."""

    player: int
    count: int
    reason: str

    def sentence(self, names: Sequence[str]) -> str:
        fields = {"player": name_of(self.player, names), "steps": self.count}
        match self.reason:
            case "doubles":
                return say("{player} also plays the {steps} underneath.", **fields)
            case "kept":
                return say("{player} keeps the {steps}.", **fields)
            case "capture":
                return say("{player} earns {steps} to play for the capture.", **fields)
            case "home":
                return say("{player} earns {steps} to play for bringing a piece home.", **fields)
            case "six":
                return say("{player} earns {steps} to play.", **fields)
        return say(
            "{player} earns {steps} to play for the {reason}.", reason=say(self.reason), **fields
        )


@attrs.frozen
class CountsLost(Event):
    """The roll ends with these `counts` of `player` unplayed."""

    player: int
    counts: tuple[int, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return say(
            "{player} loses the {counts}.",
            player=name_of(self.player, names),
            counts=either(self.counts, "and"),
        )


@attrs.frozen
class MustMissTurns(Event):
    """`player` is to miss this many more `turns`. A `MissedTurn` follows as each goes by."""

    player: int
    turns: int

    def sentence(self, names: Sequence[str]) -> str:
        return say_count(
            "{player} must miss a turn.",
            "{player} must miss {count} turns.",
            self.turns,
            player=name_of(self.player, names),
        )


@attrs.frozen
class MissedTurn(Event):
    """The turn of `player` goes by without a roll."""

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("{player} misses this turn.", player=name_of(self.player, names))


@attrs.frozen
class Forfeited(Event):
    """`player` rolled a third six. `rule` is the config's `three_sixes`."""

    player: int
    rule: str

    def sentence(self, names: Sequence[str]) -> str:
        player = name_of(self.player, names)
        if self.rule == "undo":
            return say("Three in a row: {player} loses all three.", player=player)
        if self.rule == "restart":
            return say("Three in a row: {player} starts again.", player=player)
        return say("Three in a row: {player} loses the third.", player=player)


@attrs.frozen
class ExtraRoll(Event):
    """`player` rolls again.

    In the built-in games `reason` is the first that applies of `"doubles"`, `"six"`,
    `"capture"`, `"home"`, `"square"` and `"entry_try"`.
    """

    player: int
    reason: str

    def sentence(self, names: Sequence[str]) -> str:
        player = name_of(self.player, names)
        match self.reason:
            case "six" | "kept":
                return say("{player} rolls again.", player=player)
            case "doubles":
                return say("{player} rolls again for doubles.", player=player)
            case "capture":
                return say("{player} rolls again for the capture.", player=player)
            case "home":
                return say("{player} rolls again for bringing a piece home.", player=player)
            case "square":
                return say("{player} rolls again for the square.", player=player)
            case "entry_try":
                return say("{player} rolls again to try for an entry.", player=player)
        # Translators: The reason is a house rule's own word, which may be in English.
        return say("{player} rolls again for the {reason}.", player=player, reason=say(self.reason))


@attrs.frozen
class Finished(Event):
    """`player` has finished. The first `place` is 1."""

    player: int
    place: int
    in_team: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False, metadata=WORDING)

    def sentence(self, names: Sequence[str]) -> str:
        if self.in_team:  # The first to finish may yet lose.
            return say("{player} has finished.", player=name_of(self.player, names))
        return say(
            "{player} finishes {place}.",
            player=name_of(self.player, names),
            place=ordinal(self.place),
        )


@attrs.frozen
class NextTurn(Event):
    """The turn passes to `player`."""

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("It is {player}'s turn.", player=name_of(self.player, names))


@attrs.frozen
class GameOver(Event):
    """The game is over, with this `ranking` and these `winners`."""

    ranking: tuple[int, ...]
    winners: tuple[int, ...]
    as_team: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False, metadata=WORDING)

    def sentence(self, names: Sequence[str]) -> str:
        if not self.winners:
            return say("The game is over, and nobody wins.")
        who = either((name_of(player, names) for player in self.winners), "and")
        if self.as_team:
            return say("The team of {players} wins.", players=who)
        return say_count("{players} wins.", "{players} win.", len(self.winners), players=who)
