"""What a move does, step by step."""

from collections.abc import Sequence
from types import FunctionType
from typing import Any

import attrs

from boardrace.core.die import Roll, spoken
from boardrace.core.json_values import Json, frozen_json
from boardrace.languages.catalogs import FIELD
from boardrace.languages.sentences import Text, joined, say, say_as, say_count, translate
from boardrace.languages.text import as_sentence, either, name_of, one_line, ordinal

WORDING = {"boardrace": "wording"}
"""Marks a field that changes only the sentence, and so is left out of plain data."""


class Event:
    """The base of every event. A game's own events are frozen attrs classes that derive from it.

    `str(event)` is a sentence, and `boardrace.to_data(event)` is a dict for JSON whose `"type"`
    is the class name in snake case.

    Examples:
        >>> game = boardrace.Game(boardrace.load({"squares": 30}), dice=[4])
        >>> roll, events = game.roll(), game.play(game.legal_moves[0])
        >>> events[1].describe(["Ada", "Bo"]), boardrace.to_data(events[2])
        ('Ada moves from 0 to 4.', {'type': 'next_turn', 'player': 1})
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
                return translate(own(self, _cleaned(names)), language)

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
        return translate(self.sentence(_cleaned(names)), language)

    def __str__(self) -> str:
        return self.describe()


def _cleaned(names: Sequence[str]) -> list[str]:
    """An event of a plugin's own may put a name into its sentence as it is."""
    return [name_of(player, names) for player in range(len(names))]


def _lands(player: str, on_square: str) -> str:
    return say("{player} lands {on_square}.", player=player, on_square=on_square)


def _with_its_cause(sentence: str, player: str, on_square: str) -> str:
    return joined([_lands(player, on_square), sentence]) if on_square else sentence


@attrs.frozen
class Rolled(Event):
    """A player uses a roll. It is the first event of a move, unless the roll is under way.

    Attributes:
        player: Who rolled, counting from 0.
        roll: What the die showed. It is a pair, such as `(1, 4)`, where each die matters.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 6)[0])[0]
        Rolled(player=0, roll=6)
    """

    player: int
    roll: Roll

    def sentence(self, names: Sequence[str]) -> str:
        return say(
            "{player} rolls {roll}.", player=name_of(self.player, names), roll=spoken(self.roll)
        )


@attrs.frozen
class PieceEvent(Event):
    """The base of events in which a piece goes from one position to another.

    Setting each such piece to its `end`, in order, turns the old positions into the new ones.

    Attributes:
        player: Whose piece it is, counting from 0.
        piece: Which of their pieces, counting from 0. A player's only token is piece 0.
        start: Its position before, as in `state.positions`. 0 is off the board.
        end: Its position after.
        by_piece: Whether the sentence names the piece and quotes no position, as in Ludo, whose
            positions are not printed on the board. It is not in the plain data.
        from_a_stop: Whether the piece landed on `start` on its way, and so captured there. Nor is
            this in the plain data.

    Examples:
        >>> rules = boardrace.load({"ladders": {3: 22}})
        >>> events = rules.events(rules.start(), rules.legal_moves(rules.start(), 3)[0])
        >>> [(event.start, event.end) for event in events if isinstance(event, PieceEvent)]
        [(0, 3), (3, 22)]
    """

    player: int
    piece: int
    start: int
    end: int
    by_piece: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )
    from_a_stop: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )

    def _fields(self, names: Sequence[str]) -> dict[str, object]:
        player, piece = name_of(self.player, names), self.piece + 1
        return {"player": player, "piece": piece, "start": self.start, "end": self.end}


@attrs.frozen
class Entered(PieceEvent):
    """A piece comes onto the board with an entry roll.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 6)[0])[1]
        Entered(player=0, piece=0, start=0, end=1)
    """

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player} brings piece {piece} on.", **self._fields(names))
        return say("{player} brings a piece on.", **self._fields(names))


@attrs.frozen
class Walked(PieceEvent):
    """A piece walks forward.

    Attributes:
        path: Every position that it steps on, with `end` last.

    Examples:
        >>> rules = boardrace.load({"squares": 30})
        >>> state = rules.setup((10, 0))
        >>> rules.events(state, rules.legal_moves(state, 3)[0])[1]
        Walked(player=0, piece=0, start=10, end=13, path=(11, 12, 13))
    """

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
    """A piece walks backward along its route.

    Examples:
        >>> rules = boardrace.load({"game": "race", "rules": {"die": [-1, 2, 3]}})
        >>> state = rules.setup([(5,), (0,)])
        >>> rules.events(state, rules.legal_moves(state, -1)[0])[1]
        WalkedBack(player=0, piece=0, start=5, end=4, path=(4,))
    """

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
    """The walk that follows leaves a fork by a side way.

    Attributes:
        player: Who walks.
        way: Which side way, counting from 1.

    Examples:
        >>> rules = boardrace.load("yut-nori")
        >>> state = rules.setup([(5, 0, 0, 0), (0, 0, 0, 0)])
        >>> (move,) = [move for move in rules.legal_moves(state, 2) if move.kind == "fork"]
        >>> rules.events(state, move)[1]
        TurnedOff(player=0, way=1)
    """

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
    """A piece that walked to the finish walks back by the excess.

    Attributes:
        path: Every position that it steps on as it walks back, with `end` last.

    Examples:
        >>> rules = boardrace.load({"squares": 30})
        >>> state = rules.setup((29, 0))
        >>> rules.events(state, rules.legal_moves(state, 3)[0])[2]
        Bounced(player=0, piece=0, start=30, end=28, path=(29, 28))
    """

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
    """A piece goes up a ladder.

    Examples:
        >>> rules = boardrace.load({"ladders": {3: 22}})
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 3)[0])[2]
        Climbed(player=0, piece=0, start=3, end=22)
    """

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player}'s piece {piece} climbs the ladder.", **self._fields(names))
        return say("{player} climbs the ladder from {start} to {end}.", **self._fields(names))


@attrs.frozen
class Slid(PieceEvent):
    """A piece goes down a snake.

    Examples:
        >>> rules = boardrace.load({"snakes": {14: 2}})
        >>> state = rules.setup((10, 0))
        >>> rules.events(state, rules.legal_moves(state, 4)[0])[2]
        Slid(player=0, piece=0, start=14, end=2)
    """

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player}'s piece {piece} slides down the snake.", **self._fields(names))
        return say("{player} slides down the snake from {start} to {end}.", **self._fields(names))


@attrs.frozen
class Jumped(PieceEvent):
    """A piece jumps from a star to the next, or home from the last.

    Examples:
        >>> rules = boardrace.load("ludo-danish")
        >>> state = rules.setup([(3, 0, 0, 0), (0, 0, 0, 0)])
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[2]
        Jumped(player=0, piece=0, start=5, end=12)
    """

    from_a_stop: bool = attrs.field(
        default=True, kw_only=True, eq=False, repr=False, metadata=WORDING
    )

    def sentence(self, names: Sequence[str]) -> str:
        if self.by_piece:
            return say("{player}'s piece {piece} jumps on from the star.", **self._fields(names))
        return say("{player}'s piece jumps on from the star.", **self._fields(names))


@attrs.frozen
class SentBack(PieceEvent):
    """The piece that moved goes to base, for landing on a protected opponent or a strong block.

    Examples:
        >>> rules = boardrace.load("ludo-danish")
        >>> state = rules.setup([(25, 0, 0, 0), (1, 0, 0, 0)])
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[2]
        SentBack(player=0, piece=0, start=27, end=0)
    """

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
    """A piece is sent back by another player: a capture, or a bump.

    Attributes:
        player: Whose piece is sent back.
        by: The player who captures it.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.setup([(27, 0, 0, 0), (3, 0, 0, 0)])
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[2]
        Captured(player=1, piece=0, start=3, end=0, by=0)
    """

    by: int

    def sentence(self, names: Sequence[str]) -> str:
        fields = self._fields(names) | {"by": name_of(self.by, names)}
        if self.by_piece:
            return say("{by} sends {player}'s piece {piece} back.", **fields)
        return say("{by} sends {player}'s piece back.", **fields)


@attrs.frozen
class Restored(PieceEvent):
    """A forfeit puts a piece back. One follows `Forfeited` for each piece that changes.

    Examples:
        >>> rules = boardrace.load({"squares": 30})
        >>> state = boardrace.testing.replay(rules, 2, [(6, 0), (6, 0)])
        >>> rules.events(state, rules.legal_moves(state, 6)[0])[2]
        Restored(player=0, piece=0, start=12, end=0)
    """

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
    """A special square, a house rule, a resignation or your program puts a piece somewhere else.

    Attributes:
        on_square: Words such as "on a goose", if the square that sends it has not been named yet.
        steps: How far it goes, if that is known. Below 0 is back. Neither is in the plain data.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {4: {"go_to": 9}}})
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 4)[0])[2]
        Sent(player=0, piece=0, start=4, end=9)
    """

    on_square: str = attrs.field(default="", kw_only=True, eq=False, repr=False, metadata=WORDING)
    steps: int = attrs.field(default=0, kw_only=True, eq=False, repr=False, metadata=WORDING)

    def sentence(self, names: Sequence[str]) -> str:
        return _with_its_cause(self._where_to(names), name_of(self.player, names), self.on_square)

    def _where_to(self, names: Sequence[str]) -> str:
        fields = self._fields(names)
        if not self.by_piece and self.end:
            return say("{player}'s piece is sent to {end}.", **fields)
        if not self.by_piece:
            return say("{player}'s piece leaves the board.", **fields)
        if not self.end:
            return say("{player}'s piece {piece} leaves the board.", **fields)
        if self.steps > 0:
            return say_count(
                "{player}'s piece {piece} is sent forward 1 square.",
                "{player}'s piece {piece} is sent forward {count} squares.",
                self.steps,
                **fields,
            )
        if self.steps < 0:
            return say_count(
                "{player}'s piece {piece} is sent back 1 square.",
                "{player}'s piece {piece} is sent back {count} squares.",
                -self.steps,
                **fields,
            )
        if self.end > self.start:
            return say("{player}'s piece {piece} is sent on.", **fields)
        return say("{player}'s piece {piece} is sent back.", **fields)


@attrs.frozen
class ReachedHome(Event):
    """A piece is home.

    Attributes:
        player: Whose piece it is.
        piece: Which of their pieces, counting from 0.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.setup([(55, 0, 0, 0), (0, 0, 0, 0)])
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[2]
        ReachedHome(player=0, piece=0)
    """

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
    """A walk ends on a special square that has a label, or `data`.

    Attributes:
        player: Who lands there.
        square: The square, as a position of that player.
        label: The words on it, if any.
        data: The square's `data`, with tuples for lists and with read-only mappings.
        by_piece: Whether the sentence leaves out the square's number. It is not in the plain data.
        is_presets: Whether the label is a preset's, and so is translated. Nor is this in the data.
        on_square: Words such as "on a goose", for a square with no label. Nor are they.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {4: {"label": "The well"}}})
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 4)[0])[2]
        LandedOn(player=0, square=4, label='The well', data=None)
    """

    player: int
    square: int
    label: str
    data: Json = attrs.field(default=None, kw_only=True)
    by_piece: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )
    is_presets: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata=WORDING
    )
    on_square: str = attrs.field(default="", kw_only=True, eq=False, repr=False, metadata=WORDING)

    def sentence(self, names: Sequence[str]) -> str:
        player, words = name_of(self.player, names), one_line(self.label).rstrip()
        if not self.label:
            return _lands(player, self.on_square or say("on a special square"))
        if self.by_piece and words.isdigit():
            return _lands(player, say("on a square marked {label}", label=words))
        ending = as_sentence(self.label).removeprefix(words)
        label = joined([say_as("label", words) if self.is_presets else words, ending], "")
        if self.by_piece:
            return say("{player} lands on a special square: {label}", player=player, label=label)
        return say(
            "{player} lands on {square}: {label}", player=player, square=self.square, label=label
        )


@attrs.frozen
class MovesAgain(Event):
    """The square on which a walk ended repeats that walk, which follows.

    Attributes:
        player: Who walks again.
        square: The square, as a position of that player.
        on_square: Words such as "on a goose", if no `LandedOn` has named it. They are not in the
            plain data.

    Examples:
        >>> rules = boardrace.load({"game": "race", "special": {4: {"move_again": True}}})
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 4)[0])[2]
        MovesAgain(player=0, square=4)
    """

    player: int
    square: int
    on_square: str = attrs.field(default="", kw_only=True, eq=False, repr=False, metadata=WORDING)

    def sentence(self, names: Sequence[str]) -> str:
        fields = {"player": name_of(self.player, names), "on_square": self.on_square}
        if self.on_square:
            return say("{player} lands {on_square}, and goes as far again.", **fields)
        return say("{player} goes as far again.", **fields)


@attrs.frozen
class Asked(Event):
    """The turn waits for an answer, which is the die's next outcome. It is a move's last event.

    Attributes:
        player: Who must answer.
        square: Where the piece that moved stands, or 0 if none did.
        question: Its words.
        options: The answers that can be given. Like the fields below, they are not compared.
        weights: How likely each is when no person gives one. They are not in the plain data.
        rule: The name of the rule that asks, or `""` for a square's question. The game sets it.
        data: That rule's own JSON, for your program.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {4: {"question": "7 x 8?"}}})
        >>> asked = rules.events(rules.start(), rules.legal_moves(rules.start(), 4)[0])[2]
        >>> asked.player, asked.question, asked.options
        (0, '7 x 8?', ('right', 'wrong'))
    """

    player: int
    square: int
    question: str
    options: tuple[Roll, ...] = attrs.field(
        default=(), kw_only=True, eq=False, converter=tuple[Roll, ...]
    )
    weights: tuple[int, ...] = attrs.field(
        default=(), kw_only=True, eq=False, repr=False, metadata=WORDING
    )
    rule: str | None = attrs.field(default=None, kw_only=True, eq=False)
    data: Json = attrs.field(default=None, kw_only=True, eq=False, converter=frozen_json)

    def sentence(self, names: Sequence[str]) -> str:
        words = self.question if isinstance(self.question, Text) else as_sentence(self.question)
        return say(
            "A question for {player}: {question}",
            player=name_of(self.player, names),
            question=words,
        )


@attrs.frozen
class Answered(Event):
    """A player has answered. It stands first, in place of `Rolled`.

    Attributes:
        player: Who answered.
        is_right: Whether the answer was `"right"`.
        answer: The answer, which is one of the question's options.
        rule: The name of the rule that asked, or `""` for a square's question. It is not compared.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {4: {"question": "7 x 8?"}}})
        >>> state = rules.apply(rules.start(), rules.legal_moves(rules.start(), 4)[0])
        >>> rules.events(state, rules.legal_moves(state, "right")[0])[0]
        Answered(player=0, is_right=True, answer='right', rule='')
    """

    player: int
    is_right: bool
    answer: Roll = attrs.field(
        default=attrs.Factory(lambda self: "right" if self.is_right else "wrong", takes_self=True),
        kw_only=True,
    )
    rule: str = attrs.field(default="", kw_only=True, eq=False)

    def sentence(self, names: Sequence[str]) -> str:
        player = name_of(self.player, names)
        if self.answer == "right":
            return say("{player} is right.", player=player)
        if self.answer == "wrong":
            return say("{player} is wrong.", player=player)
        return say('{player} answers "{answer}".', player=player, answer=as_option(self.answer))


def as_option(answer: Roll) -> str:
    """An answer as a sentence has it. A plugin's catalog may translate it."""
    return say(one_line(spoken(answer)))


@attrs.frozen
class Passed(Event):
    """A player moves no piece.

    Attributes:
        reasons: The code of each different reason, as `IllegalMove` has them. Two passes by one
            player are equal whatever their reasons.
        why: Those reasons as sentences, in which `{0}` stands for the name of player 0.
        player: Who passes.
        is_chosen: Whether a piece could have moved. Like `why`, it is not in the plain data.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 3)[0])[1]
        Passed(player=0, reasons=('needs_six',))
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
    """A player's turn is ended for them, as when they run out of time.

    Attributes:
        player: Whose turn it was.

    Examples:
        >>> game = boardrace.Game(boardrace.load("ludo"), players=2)
        >>> game.skip()
        (Skipped(player=0), NextTurn(player=1))
    """

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("{player}'s turn is skipped.", player=name_of(self.player, names))


@attrs.frozen
class Resigned(Event):
    """A player leaves the game. With teams, another follows for their partner.

    Attributes:
        player: Who leaves.

    Examples:
        >>> game = boardrace.Game(boardrace.load("ludo"), players=3)
        >>> game.resign(2)
        (Resigned(player=2),)
    """

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("{player} leaves the game.", player=name_of(self.player, names))


@attrs.frozen
class TurnGiven(Event):
    """The program has given a player an extra turn, which follows their next.

    Attributes:
        player: Who gets it.

    Examples:
        >>> boardrace.Game(boardrace.load("ludo")).give_turn(1)
        (TurnGiven(player=1),)
    """

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("{player} gets an extra turn.", player=name_of(self.player, names))


@attrs.frozen
class Handed(Event):
    """The program has handed a rule a value, by `Game.hand`. What the rule does with it follows.

    Attributes:
        player: Whom it is for.
        rule: The rule's name.
        value: The JSON, with tuples for lists and with read-only mappings.

    Examples:
        >>> print(Handed(0, "boots", 10))
        The rule boots acts for Player 1.
    """

    player: int
    rule: str
    value: Json

    def sentence(self, names: Sequence[str]) -> str:
        player = name_of(self.player, names)
        return say("The rule {name} acts for {player}.", name=say(self.rule), player=player)


@attrs.frozen
class CountSpent(Event):
    """A move spends part of a roll. A move that spends its whole roll has no such event.

    Attributes:
        player: Who moves.
        piece: The piece that it is spent on, counting from 0.
        counts: What is spent: one number of steps, or several that are added up.

    Examples:
        >>> rules = boardrace.load("ludo-two-dice")
        >>> state = rules.setup([(10, 0, 0, 0), (0, 0, 0, 0)])
        >>> rules.events(state, rules.legal_moves(state, (2, 3))[0])[1]
        CountSpent(player=0, piece=0, counts=(2,))
    """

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
    """A player has more steps to play in this roll.

    Attributes:
        player: Who has them.
        count: How many steps, all for one piece.
        reason: `"capture"`, `"home"`, `"doubles"`, `"kept"`, or a rule's own word.

    Examples:
        >>> rules = boardrace.load({"game": "ludo", "rules": {"capture_bonus": 20}})
        >>> state = rules.setup([(27, 0, 0, 0), (3, 0, 0, 0)])
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[3]
        CountEarned(player=0, count=20, reason='capture')
    """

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
    """A roll ends with counts unplayed.

    Attributes:
        player: Whose roll it was.
        counts: The numbers of steps that were left.

    Examples:
        >>> rules = boardrace.load("ludo-two-dice")
        >>> state = rules.setup([(54, 0, 0, 0), (0, 0, 0, 0)])
        >>> state = rules.apply(state, rules.legal_moves(state, (2, 3))[0])
        >>> rules.events(state, rules.legal_moves(state, (2, 3))[0])[1]
        CountsLost(player=0, counts=(3,))
    """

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
    """A player is to miss turns. A `MissedTurn` follows as each goes by.

    Attributes:
        player: Who will miss them.
        turns: How many, on top of any that they owe already.
        on_square: Words such as "on an inn", if the square that costs them has not been named yet.
            They are not in the plain data.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {4: {"miss_turns": 2}}})
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 4)[0])[2]
        MustMissTurns(player=0, turns=2)
    """

    player: int
    turns: int
    on_square: str = attrs.field(default="", kw_only=True, eq=False, repr=False, metadata=WORDING)

    def sentence(self, names: Sequence[str]) -> str:
        player = name_of(self.player, names)
        told = say_count(
            "{player} must miss a turn.",
            "{player} must miss {count} turns.",
            self.turns,
            player=player,
        )
        return _with_its_cause(told, player, self.on_square)


@attrs.frozen
class MissedTurn(Event):
    """A player's turn goes by without a roll.

    Attributes:
        player: Who misses it.
        turns_left: How many more they must miss.
        why: What a rule says of making them sit out, such as which square holds their piece and
            what frees it. Like `turns_left`, it is not in the plain data.

    Examples:
        >>> rules = boardrace.load({"squares": 30, "special": {4: {"miss_turns": 1}}})
        >>> state = rules.apply(rules.start(), rules.legal_moves(rules.start(), 4)[0])
        >>> rules.events(state, rules.legal_moves(state, 1)[0])[-2:]
        (MissedTurn(player=0), NextTurn(player=1))
    """

    player: int
    turns_left: int = attrs.field(default=0, kw_only=True, eq=False, repr=False, metadata=WORDING)
    why: str = attrs.field(default="", kw_only=True, eq=False, repr=False, metadata=WORDING)

    def sentence(self, names: Sequence[str]) -> str:
        player = name_of(self.player, names)
        if self.turns_left:
            told = say_count(
                "{player} misses this turn, and must miss one more.",
                "{player} misses this turn, and must miss {count} more.",
                self.turns_left,
                player=player,
            )
        else:
            told = say("{player} misses this turn.", player=player)
        return joined([told, say(self.why)]) if self.why else told


@attrs.frozen
class Forfeited(Event):
    """A player rolled a third six in a row.

    Attributes:
        player: Who rolled it.
        rule: The config's `three_sixes`, which says what is lost.

    Examples:
        >>> rules = boardrace.load({"squares": 30})
        >>> state = boardrace.testing.replay(rules, 2, [(6, 0), (6, 0)])
        >>> rules.events(state, rules.legal_moves(state, 6)[0])[1]
        Forfeited(player=0, rule='undo')
    """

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
    """A player rolls again.

    Attributes:
        player: Who rolls.
        reason: The first that applies of `"doubles"`, `"six"`, `"entry_try"`, `"square"`, a house
            rule's own word, `"capture"` and `"home"`. After a kept throw it is `"kept"`.
        on_square: With `"square"`, words such as "on a rosette" for one that has no label. They are
            not in the plain data.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 6)[0])[2]
        ExtraRoll(player=0, reason='six')
    """

    player: int
    reason: str
    on_square: str = attrs.field(default="", kw_only=True, eq=False, repr=False, metadata=WORDING)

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
            case "square" if self.on_square:
                return say(
                    "{player} rolls again for landing {on_square}.",
                    player=player,
                    on_square=self.on_square,
                )
            case "square":
                return say("{player} rolls again for the square.", player=player)
            case "entry_try":
                return say("{player} rolls again to try for an entry.", player=player)
        # Translators: The reason is a house rule's own word, which may be in English.
        return say("{player} rolls again for the {reason}.", player=player, reason=say(self.reason))


@attrs.frozen
class Finished(Event):
    """A player has finished.

    Attributes:
        player: Who has.
        place: Their place. The first is 1.
        in_team: Whether they have a partner, so that the sentence gives no place. It is not in the
            plain data.

    Examples:
        >>> rules = boardrace.load({"squares": 30})
        >>> state = rules.setup((28, 0))
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[2]
        Finished(player=0, place=1)
    """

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
    """The turn passes.

    Attributes:
        player: Who rolls next.

    Examples:
        >>> rules = boardrace.load({"squares": 30})
        >>> state = rules.start()
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[2]
        NextTurn(player=1)
    """

    player: int

    def sentence(self, names: Sequence[str]) -> str:
        return say("It is {player}'s turn.", player=name_of(self.player, names))


@attrs.frozen
class Stalemate(Event):
    """No piece can ever move again, whatever is rolled. `GameOver` follows.

    Examples:
        >>> rules = boardrace.load("game-of-the-goose")
        >>> state = rules.setup([(28,), (52,)])
        >>> print(*rules.events(state, rules.legal_moves(state, (1, 2))[0])[-2:])
        Nobody can ever move again. The game is over, and nobody wins.
    """

    def sentence(self, names: Sequence[str]) -> str:
        return say("Nobody can ever move again.")


@attrs.frozen
class GameOver(Event):
    """The game is over.

    Attributes:
        ranking: The players who have a place, best first.
        winners: The first finisher, or both partners of the winning team. Empty after a draw.
        as_team: Whether the sentence calls the winners a team. It is not in the plain data.

    Examples:
        >>> rules = boardrace.load({"squares": 30})
        >>> state = rules.setup((28, 0))
        >>> rules.events(state, rules.legal_moves(state, 2)[0])[3]
        GameOver(ranking=(0,), winners=(0,))
    """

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
