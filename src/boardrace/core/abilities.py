"""What a ruleset may offer beyond the five methods. Each is found by its method's name."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

import attrs

from boardrace.core.errors import IllegalMove
from boardrace.core.events import Event
from boardrace.languages.sentences import say

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)
F = TypeVar("F")

QUESTIONS = say("Questions")


@runtime_checkable
class Explains(Protocol[S_contra]):
    """Gives a UI, and `require_legal`, the reason that a piece cannot move.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> rules.why_not(rules.start(), 3, piece=0).reason
        'needs_six'
    """

    # As in `Ruleset`, a roll is of the one kind that the game picks.
    def why_not(self, state: S_contra, roll: Any, piece: int, /) -> IllegalMove | None:
        """The error that moving `piece` would raise, or `None` if it can move."""


@runtime_checkable
class ContinuesRolls(Protocol[S_contra]):
    """Lets one roll feed several moves.

    Examples:
        >>> rules = boardrace.load("ludo-two-dice")
        >>> state = rules.setup([(10, 0, 0, 0), (0, 0, 0, 0)])
        >>> rules.needs_roll(rules.apply(state, rules.legal_moves(state, (2, 3))[0]))
        False
    """

    def needs_roll(self, state: S_contra, /) -> bool:
        """Whether the dice are thrown for the next move. It is false while a roll goes on.

        `die(state)` must then have a single outcome of your choice, such as what is left of the
        roll. That outcome is passed to `legal_moves` as the roll. Only the roll's first move tells
        `Rolled`, and only its last calls `Turns.advance` and `Turns.events`.
        """


@runtime_checkable
class Leaves(Protocol[S]):
    """Lets a player resign from a `Game`, and a turn be skipped. `Turns` has a method for each.

    Before calling those, clear any fields of your own that belong to the turn. Tell a `Sent` for
    each piece that leaves the board.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> rules.skip(rules.start(3)).player, rules.resign(rules.start(3), 2).resigned
        (1, (2,))
    """

    def resign(self, state: S, player: int, /) -> S:
        """The state after `player` leaves. It raises `IllegalMove` if they are not racing."""

    def resign_events(self, state: S, player: int, /) -> tuple[Event, ...]:
        """What `resign` does, in order."""

    def skip(self, state: S, /) -> S:
        """The state after this turn is ended. It raises `IllegalMove` if the game is over."""

    def skip_events(self, state: S, /) -> tuple[Event, ...]:
        """What `skip` does, in order."""


@runtime_checkable
class Validates(Protocol[S_contra]):
    """Lets `state_from_data` and `Game` refuse an impossible state.

    Examples:
        >>> try:
        ...     boardrace.load("snakes-and-ladders").validate(boardrace.load("ludo").start())
        ... except boardrace.SetupError:
        ...     print("That is no state of this game.")
        That is no state of this game.
    """

    def validate(self, state: S_contra, /) -> None:
        """Raise `SetupError` if `state` is not a state of this game."""


@runtime_checkable
class Evaluates(Protocol[S_contra]):
    """Lets `MonteCarlo` stop its playouts early, and gives `hints` its estimates.

    They only rank moves, and players are shown no number, unless the ruleset also has a method
    `is_calibrated(state) -> bool`. Return true where you have measured that of the positions rated
    0.3, about 3 in 10 are won, and so on.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> rules.evaluate(rules.setup([(57, 57, 57, 50), (3, 0, 0, 0)]), player=0) > 0.9
        True
    """

    def evaluate(self, state: S_contra, player: int, /) -> float:
        """How good a running game looks for `player`, from 0 (lost) to 1 (won)."""


@runtime_checkable
class Observable(Protocol[S_contra]):
    """Lets `boardrace.rl` make a learning environment of the game.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> rules.actions, len(rules.observe(rules.start(2), player=0, roll=6))
        (4, 60)
    """

    @property
    def actions(self) -> int:
        """How many actions there are.

        A move's action is its `piece`. A game in which that does not tell a roll's moves apart
        also gives a method `action_of(move) -> int`.
        """

    def observe(self, state: S_contra, player: int, roll: Any | None, /) -> Sequence[float]:
        """The state from `player`'s side, as numbers from 0 to 1.

        The length depends only on the number of players. `roll` is `None` if none is pending.
        """


@runtime_checkable
class DrawsText(Protocol[S_contra]):
    """Lets `boardrace play` show a board in place of a list of positions.

    Examples:
        >>> rules = boardrace.load({"squares": 12})
        >>> "<A>" in rules.to_text(rules.setup((3, 5)), lambda text, colour: f"<{text}>")
        True
    """

    def to_text(self, state: S_contra, paint: Callable[[str, int], str], /) -> str:
        """The board as lines of text. `paint(text, colour)` colours a piece's label.

        Colours are numbered from 0, usually by player. Label player 0 "A": the terminal says under
        the board that A is Player 1. It may also take `language=None`.
        """


@runtime_checkable
class DrawsSvg(Protocol[S_contra]):
    """Lets `boardrace draw` picture the game.

    Examples:
        >>> rules = boardrace.load({"squares": 12})
        >>> rules.to_svg(rules.start())[:4]
        '<svg'
    """

    def to_svg(self, state: S_contra | None = None, /) -> str:
        """The board as an SVG document, with the pieces of `state` if one is given.

        It may also take the keyword options of `Diagram.to_svg`, such as `names` and `low_ink`.
        Any image in it must be a `data:` address, since making a PNG or a PDF opens nothing.
        """


@attrs.frozen(kw_only=True)
class Totals:
    """What `Compiles.play_compiled` returns.

    Attributes:
        wins: Games won, by seat. A game that was stopped after it had a winner counts too.
        lengths: For each length in rolls, the number of finished games of that length. The other
            games are taken to have been stopped at `max_rolls`.
        draws: Games that finished with no winner.

    Examples:
        >>> totals = Totals(wins=[2, 1], lengths={40: 2, 55: 1})
        >>> sum(totals.lengths.values()), totals.draws
        (3, 0)
    """

    wins: Sequence[int]
    lengths: Mapping[int, int]
    draws: int = 0


@runtime_checkable
class Compiles(Protocol):
    """Gives `simulate` a faster way to play random games, built with Numba or anything else.

    Every `Race` has them. Any other ruleset must write both in its own class. Those that it
    inherits or forwards are ignored, because they would play the rules that it set out to change.

    Examples:
        >>> rules = boardrace.load("snakes-and-ladders")
        >>> isinstance(rules, Compiles), rules.why_not_compiled()
        (True, None)
    """

    def why_not_compiled(self) -> str | None:
        """What the compiled path lacks for this config, or `None` if it plays all of it.

        It is asked on every run, so it should load and compile nothing.
        """

    def play_compiled(self, players: int, seed: int, numbers: range, max_rolls: int, /) -> Totals:
        """Play the games with these `numbers`, exactly as the plain path does with `random` bots.

        `seed` is the run's, and `numbers` may have any step. A call with no numbers comes before
        the clock starts, and is the time to compile.

        With `word`, `mix` and `MASK` as in the guide to dice, game `g` is played with the seed
        `s = word(mix(seed), g) >> 11`. A bot chooses only where there are `n > 1` moves. For a
        seat's choice number `k`, counted from 0, it takes the move at the index
        `int((word(word(mix(~s & MASK), seat), k) >> 11) / 2**53 * n)`.

        Raises:
            MissingExtra: Something that it needs is not installed. The plain path then plays.
        """


_IN_THE_KERNEL: list[tuple[object, str]] = []


def restated_as(name: str) -> Callable[[F], F]:
    """Marks a bot or an observation of which the compiled kernel has a twin."""

    def mark(function: F) -> F:
        _IN_THE_KERNEL.append((function, name))
        return function

    return mark


def name_in_the_kernel(function: object) -> str | None:
    return next((name for twin, name in _IN_THE_KERNEL if twin is function), None)


@runtime_checkable
class HasRuleSheet(Protocol):
    """Lets `boardrace rules`, a PDF or any program show players the rules of one config.

    Examples:
        >>> sheet = boardrace.load({"name": "Our race", "squares": 12}).rule_sheet()
        >>> sheet.splitlines()[0]
        'Our race'
    """

    def rule_sheet(self) -> str:
        """The rules in plain sentences.

        The first line is a title, and blank lines separate the paragraphs. If the board has
        questions, the last two paragraphs are the heading `Questions`, and a line for each.

        A game may also have `answer_key()`, which gives a title and a line for each answer, or
        `""`. A PDF prints that on a page of its own. Both may take `language=None`, and are then
        given the players' language.
        """
