"""What a rule may ask of the game that it is in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove
from boardrace.core.move import Move
from boardrace.dice.dice import Dice
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Cell, Route
from boardrace.engine.state import Piece, Place, RaceState


class Landing(NamedTuple):
    """What happens where a piece lands among opponents. Each rule's `land` may amend it.

    Attributes:
        rivals: The player and the piece of each opponent there.
        captured: Those of them that are captured.
        protected: Whether one of them is safe there.
        sent_back: Whether the piece that landed goes back itself, as if captured.
        swapped: The rivals that go to the cell that the mover left. One whose route does not have
            that cell goes to 0.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.setup([(27, 0, 0, 0), (3, 0, 0, 0)])
        >>> landing = rules.landing(state, rules.legal_moves(state, 2)[0])
        >>> landing.captured, landing.protected
        (((1, 0),), False)
    """

    rivals: tuple[Piece, ...] = ()
    captured: tuple[Piece, ...] = ()
    protected: bool = False
    sent_back: bool = False
    swapped: tuple[Piece, ...] = ()


class BoardLike(Protocol):
    """A `Board`, less its picture, which the engine does not know."""

    @property
    def routes(self) -> Sequence[Route]: ...
    @property
    def numbered(self) -> bool: ...
    @property
    def icons(self) -> Mapping[Cell, str]: ...
    @property
    def first(self) -> int: ...
    def number_at(self, route: Route, at: int) -> int | None: ...
    def name_of(self, route: Route, at: int) -> str: ...
    def names_of(self, cells: Collection[Cell]) -> Sequence[str]: ...
    def on(self, cells: Collection[Cell]) -> str: ...
    def by_its_look(self, cell: Cell) -> str: ...


class Rulebook(Protocol):
    """What a hook may ask of the game, which it is given as `rules`. Every `Race` is one.

    It leaves out `legal_moves`, `apply` and `events`, since they would ask the hook again.

    Examples:
        >>> def is_crowded(rules: Rulebook, state: RaceState, move: boardrace.Move) -> bool:
        ...     return len(rules.pieces_on(state, move.player, move.end)) > 1
        >>> ludo = boardrace.load("ludo")
        >>> state = ludo.setup([(5, 7, 7, 0), (0, 0, 0, 0)])
        >>> [is_crowded(ludo, state, move) for move in ludo.legal_moves(state, 2)]
        [True, False, False]
    """

    @property
    def board(self) -> BoardLike:
        """The routes, and what the cells are called."""

    @property
    def dice(self) -> Dice:
        """What is thrown."""

    @property
    def pieces(self) -> int:
        """How many pieces each player has."""

    @property
    def pieces_to_win(self) -> int:
        """How many of them a player must bring home."""

    @property
    def captured_to(self) -> int:
        """The position to which a captured piece goes back."""

    @property
    def teams(self) -> bool:
        """Whether players half the table apart are partners."""

    @property
    def rules(self) -> Sequence[object]:
        """All of the game's rules, in order. Pick one out with `isinstance`."""

    @property
    def config(self) -> object:
        """The game's config. To read its keys, name the game, as in `HouseRule[Ludo]`."""

    def routes(self, state: RaceState) -> Sequence[Route]:
        """Each player's route."""

    def partners(self, state: RaceState, player: int) -> tuple[int, ...]:
        """The other players of this one's team. Without teams there are none."""

    def pieces_on(self, state: RaceState | Outcome, player: int, at: int | None) -> list[Piece]:
        """The player and the piece of each, of any colour, on the cell at this player's position.

        Nobody meets off the board or at a lone finish, so there the list is empty.
        """

    def stacks(self, state: RaceState) -> tuple[Place, ...]:
        """The player and the position, wherever two of one player's pieces stand on a cell."""

    def counts(self, state: RaceState, roll: Roll) -> tuple[int, ...]:
        """What the mover has to spend, once they have this roll."""

    def moves_of(
        self,
        state: RaceState,
        roll: Roll,
        piece: int,
        steps: Callable[[int], int] | None = None,
        *,
        counts: tuple[int, ...] = (),
    ) -> list[Move]:
        """What a piece of the mover could do on an empty board, for a rule to `offer`.

        There is a move for each count that is left and each way on. They may not be legal.

        Args:
            state: The position.
            roll: The roll to be played.
            piece: Which piece.
            steps: Given the count that it spends, how far it walks. Below 0 is backward.
            counts: Several counts that are left, to spend at once.
        """

    def landing(self, state: RaceState, move: Move, at: int | None = None) -> Landing:
        """What would happen where a move ends, or else on this position."""

    def captures(self, state: RaceState, move: Move) -> tuple[Piece, ...]:
        """The player and the piece of each opponent that `move` would capture by landing.

        A rule may ask this of a move that is not yet known to be legal.
        """

    def objection(self, state: RaceState, move: Move) -> IllegalMove | None:
        """The reason that the board or a `forbid` has against a move, unless it is set aside."""

    def piece_name(self, move: Move) -> str:
        """What to call a move's piece at the start of a sentence."""
