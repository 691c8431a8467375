"""The protocol that a game implements."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from types import MethodType
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, runtime_checkable

import attrs

from boardrace.core.die import Roll, as_die, spoken
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Event
from boardrace.core.move import Move
from boardrace.core.numbers import as_whole, require_whole
from boardrace.languages.sentences import joined, say, say_count
from boardrace.languages.text import brief


class StateLike(Protocol):
    """What the library reads from any game's state. A state is immutable and hashable.

    Examples:
        >>> state = boardrace.load("snakes-and-ladders").setup((100, 40))
        >>> state.is_over, state.winners
        (True, (0,))
    """

    @property
    def positions(self) -> tuple[Hashable, ...]:
        """One entry for each player."""

    @property
    def player(self) -> int:
        """Who rolls next, counting from 0."""

    @property
    def ranking(self) -> tuple[int, ...]:
        """The players who have a place, best first."""

    @property
    def winners(self) -> tuple[int, ...]:
        """Who has won. Empty until someone has, and after a draw."""

    @property
    def is_over(self) -> bool:
        """Whether nobody rolls again."""


class MoveLike(Protocol):
    """What the library reads from any game's move. A move is immutable and hashable.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> [(move.roll, move.piece) for move in rules.legal_moves(rules.start(), 3)]
        [(3, None)]
    """

    @property
    def roll(self) -> Roll:
        """The roll that this move uses."""

    @property
    def piece(self) -> int | None:
        """Which of the player's pieces moves, or `None` if none does."""


if TYPE_CHECKING:  # The defaults let a user write plain `Simulation`. Python has them from 3.13.
    from typing_extensions import TypeVar as DefaultedTypeVar

    S = DefaultedTypeVar("S", bound=StateLike, default=Any)
    M = DefaultedTypeVar("M", bound=MoveLike, default=Any)
else:
    S = TypeVar("S", bound=StateLike)
    M = TypeVar("M", bound=MoveLike)


@runtime_checkable
class Ruleset(Protocol[S, M]):
    """The rules of a game, generic in its state and move types.

    Every method is pure: no randomness, I/O or history. Any object with these five methods is a
    ruleset. There is nothing to inherit. Moves are always checked, but states are trusted to
    come from this ruleset: pass any other through `state_from_data` first.

    States and moves of your own are frozen classes with the fields of `StateLike` and `MoveLike`.
    So that they can be saved, their annotations must resolve at run time, and the members of any
    union must differ in JSON. A draw is a state that `is_over` and has no `winners`.

    Examples:
        >>> rules = boardrace.load("snakes-and-ladders")
        >>> state = rules.start(2)
        >>> rules.apply(state, rules.legal_moves(state, 5)[0]).positions
        (27, 0)
    """

    def start(self, players: int = ...) -> S:
        """The state before the first roll. `players` has a default.

        Raises:
            SetupError: The game is not for this many players.
        """

    # Each game picks one kind of `Roll`. With the whole union here, `roll: int` would not fit.
    def die(self, state: S, /) -> Mapping[Any, Fraction]:
        """Each outcome of the next roll, with its exact probability."""

    def legal_moves(self, state: S, roll: Any, /) -> tuple[M, ...]:
        """The moves that `roll` allows, in a fixed order. Empty only when the game is over.

        Raises:
            IllegalMove: The die cannot show `roll`. A plugin may leave this check to `apply`.
        """

    def apply(self, state: S, move: M, /) -> S:
        """The state after `move`.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """

    def events(self, state: S, move: M, /) -> tuple[Event, ...]:
        """What `move` does, in order.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """


if TYPE_CHECKING:
    R = DefaultedTypeVar("R", bound=Ruleset[Any, Any], covariant=True, default=Ruleset[S, M])
else:
    R = TypeVar("R", bound=Ruleset[Any, Any], covariant=True)


class RulesetOfClass(Ruleset[S, M], Protocol[S, M, R]):
    """Any ruleset, seen so that a type checker learns its class as well as its state and move.

    Python cannot say "an `R` that is also a `Ruleset[S, M]`", but every object has a `__class__`.
    mypy finds none on a value that is typed as a protocol, so a plain overload follows each use.
    """

    @property  # type: ignore[misc]
    def __class__(self) -> type[R]: ...  # type: ignore[override]


METHODS = ("start", "die", "legal_moves", "apply", "events")


def require_ruleset(rules: object) -> None:
    if isinstance(rules, type) or not callable(getattr(rules, "legal_moves", None)):
        raise SetupError(f"{brief(rules)} is not a ruleset. Get one from boardrace.load.")


def wrapped_by(rules: object) -> list[object]:
    """The rulesets inside a wrapper, outermost first. It keeps each, or one of its methods."""
    chain = [rules]
    for outer in chain:
        names = attrs.fields_dict(kind) if attrs.has(kind := type(outer)) else ()
        kept = [getattr(outer, name, None) for name in (*names, *getattr(outer, "__dict__", ()))]
        owners = (each.__self__ if isinstance(each, MethodType) else each for each in kept)
        inner = [each for each in owners if _is_ruleset(each) and id(each) not in map(id, chain)]
        chain += inner[:1]
    return chain[1:]


def _is_ruleset(value: object) -> bool:
    return not isinstance(value, type | Mapping) and all(hasattr(value, name) for name in METHODS)


def start_state(rules: Ruleset[S, Any], players: int | None) -> S:
    return rules.start() if players is None else rules.start(players)


def require_state(rules: object, state: StateLike, players: int | None = None) -> None:
    """Refuse a state that a caller gives to play on from, unless it is one of this game's."""
    if not all(hasattr(state, name) for name in ("positions", "player", "winners", "is_over")):
        raise SetupError(f"{brief(state)} is not a state. Pass one such as game.state.")
    if hasattr(rules, "validate"):
        rules.validate(state)
    if players is not None and require_whole("players", players, 1) != len(state.positions):
        raise SetupError(f"The state is for {len(state.positions)} players, not {players}.")


def needs_roll(rules: Ruleset[S, Any], state: S) -> bool:
    """Whether the dice are to be thrown. They always are, for a ruleset that does not say."""
    asks = getattr(rules, "needs_roll", None)
    return asks is None or bool(asks(state))


def game_over() -> IllegalMove:
    return IllegalMove("game_over", say("The game is over."))


def no_such_piece(piece: object, pieces: int | None = None) -> IllegalMove:
    """Its sentence counts from 1, as every other does."""
    number = as_whole(piece)
    told = [say("There is no such piece.")]
    if number is not None and 0 <= number < 1000:
        told = [say("There is no piece {piece}.", piece=number + 1)]
    if pieces is None:
        return IllegalMove("no_such_piece", told[0])
    told.append(say_count("The only one is piece 1.", "They are numbered 1 to {count}.", pieces))
    return IllegalMove("no_such_piece", joined(told), pieces=pieces)


def require_moves(moves: Sequence[object]) -> None:
    if not moves:
        raise SetupError(
            "The bot was given no moves to choose from. Roll first, and ask no bot once the game "
            "is over."
        )


def must_move(player: int, roll: Roll) -> IllegalMove:
    sentence = say("A piece can move with the {roll}, so one must.", roll=spoken(roll))
    return IllegalMove("must_move", sentence, player=player, roll=roll)


def require_legal(rules: Ruleset[S, M], state: S, move: M) -> M:
    """The check to open `apply` with. Returns the ruleset's own copy of `move`.

    Raises:
        IllegalMove: `move` is not among `rules.legal_moves(state, move.roll)`. If the ruleset
            has `why_not`, the error carries its reason.

    Examples:
        >>> rules = boardrace.load("snakes-and-ladders")
        >>> require_legal(rules, rules.start(), rules.legal_moves(rules.start(), 2)[0])
        Move(player=0, roll=2, piece=0, start=0, end=2)
    """
    if state.is_over:
        raise game_over()
    if not (hasattr(move, "roll") and hasattr(move, "piece")):
        raise IllegalMove("not_legal", f"{brief(move)} is not a move. Take one from legal_moves.")
    roll = as_die(rules.die(state)).check(move.roll)
    legal = rules.legal_moves(state, roll)
    for candidate in legal:
        if candidate is move or candidate == move:
            return candidate
    if getattr(move, "player", state.player) != state.player:
        raise IllegalMove("wrong_player", say("It is {player}'s turn."), player=state.player)
    if move.piece is None:
        if all(candidate.piece is not None for candidate in legal):
            raise must_move(state.player, roll)
    elif hasattr(rules, "why_not") and (
        refusal := rules.why_not(state, roll, move.piece, **_count_of(move))
    ):
        raise refusal
    raise IllegalMove(
        "not_legal",
        say(
            "That move does not fit the position: {move} at {positions}.",
            move=brief(move),
            positions=state.positions,
        ),
    )


def _count_of(move: object) -> dict[str, int]:
    # Only the library's own class is known to go with a `why_not` that takes a count.
    return {"count": move.count} if type(move) is Move and move.counts else {}
