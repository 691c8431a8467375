"""What a ruleset may offer beyond the five methods. Each is found by its method's name."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar, runtime_checkable

from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove

S_contra = TypeVar("S_contra", contravariant=True)


@runtime_checkable
class Explains(Protocol[S_contra]):
    """Gives a UI, and `require_legal`, the reason that a piece cannot move."""

    def why_not(self, state: S_contra, roll: Roll, piece: int, /) -> IllegalMove | None:
        """The error that moving `piece` would raise, or `None` if it can move."""


@runtime_checkable
class ContinuesRolls(Protocol[S_contra]):
    """Lets one roll feed several moves."""

    def needs_roll(self, state: S_contra, /) -> bool:
        """False while the same roll goes on. `die(state)` then has that one outcome."""


@runtime_checkable
class Validates(Protocol[S_contra]):
    """Lets `state_from_data` and `Game` refuse an impossible state."""

    def validate(self, state: S_contra, /) -> None:
        """Raise `SetupError` if `state` is not a state of this game."""


@runtime_checkable
class Evaluates(Protocol[S_contra]):
    """Lets `MonteCarlo` stop its playouts early."""

    def evaluate(self, state: S_contra, player: int, /) -> float:
        """How good a running game looks for `player`, from 0 (lost) to 1 (won)."""


@runtime_checkable
class Observable(Protocol[S_contra]):
    """Lets `boardrace.rl` make a learning environment of the game."""

    @property
    def actions(self) -> int:
        """How many actions there are.

        A move's action is its `piece`. A game in which that does not tell a roll's moves apart
        also gives a method `action_of(move) -> int`.
        """

    def observe(self, state: S_contra, player: int, roll: Roll | None, /) -> Sequence[float]:
        """The state from `player`'s side, as numbers from 0 to 1.

        The length depends only on the number of players. `roll` is `None` if none is pending.
        """


@runtime_checkable
class DrawsText(Protocol[S_contra]):
    """Lets `boardrace play` show a board in place of a list of positions."""

    def to_text(self, state: S_contra, paint: Callable[[str, int], str], /) -> str:
        """The board as lines of text. `paint(text, colour)` colours a piece's label.

        Colours are numbered from 0, usually by player. The terminal calls player 0 "Player A".
        """


@runtime_checkable
class DrawsSvg(Protocol[S_contra]):
    """Lets `boardrace draw` picture the game."""

    def to_svg(self, state: S_contra | None = None, /) -> str:
        """The board as an SVG document, with the pieces of `state` if one is given."""
