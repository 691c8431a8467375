"""A rule: what it does, when it has a say, and how it is told and shown."""

from collections.abc import Iterable, Mapping
from enum import IntFlag
from typing import Any, ClassVar, NamedTuple

from boardrace.core.die import Die, Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.state import Piece, RaceState, is_memorable, recalled, remembering
from boardrace.languages.text import brief

HOOKS = (
    *("steer", "reroute", "offer", "forbid", "allow", "prefer"),
    *("land", "follow", "end_turn", "sits_out"),
)


class When(IntFlag):
    """When a rule has a say in a move, as `Rule.about` gives it. Join several with `|`.

    Examples:
        >>> rules = boardrace.load("royal-game-of-ur")
        >>> SquareLimit(1).about(rules, rules.lone_moves(4, roll=1)[0])
        <When.MEETING: 2>
    """

    NEVER = 0
    """Never. `False` means the same."""
    ALWAYS = 1
    """Each time. `True` means the same."""
    MEETING = 2
    """When a piece of any colour stands where the move lands."""
    STACK = 4
    """When two pieces stand together on its way, or at its end."""
    PARTING = 8
    """When another piece stands where it starts."""
    REMEMBERING = 16
    """While the rule remembers something of the mover."""


class Landing(NamedTuple):
    """What happens where a piece lands among opponents. Each rule's `land` may amend it.

    Attributes:
        rivals: The player and the piece of each opponent there.
        captured: Those of them that go back to 0.
        protected: Whether one of them is safe there.
        sent_back: Whether the piece that landed goes back to 0 itself.

    Examples:
        >>> rules = boardrace.load("ludo")
        >>> state = rules.setup([(27, 0, 0, 0), (3, 0, 0, 0)])
        >>> rules.landing(state, rules.legal_moves(state, 2)[0])
        Landing(rivals=((1, 0),), captured=((1, 0),), protected=False, sent_back=False)
    """

    rivals: tuple[Piece, ...] = ()
    captured: tuple[Piece, ...] = ()
    protected: bool = False
    sent_back: bool = False


class Rule:
    """The base of every rule of a `Race`. Write only the hooks that you need.

    Each hook is given the game as `rules`, and must give the same answer for the same arguments.

    Attributes:
        name: What its memory is kept under, and the `kind` of the moves that it offers.
        topic: The paragraph of the rule sheet that its sentences join: see `Race.sentences`. By
            default they make one of their own.
        acts_last: Whether it is asked after any house rules, and so sees what they have done.
        answers: For a rule that asks questions, the die of the answers. Its `steer` is then also
            given the answer: a move of no steps, whose `roll` is one of this die's.

    Examples:
        >>> class NotThree(Rule):
        ...     def forbid(self, rules, state, move):
        ...         return boardrace.IllegalMove("blocked", "Not on 3.") if move.end == 3 else None
        >>> race = Race(RaceConfig(), Board("a b c d", Route("a b c d")), Dice(3), [NotThree()])
        >>> race.why_not(race.start(), 3).reason
        'blocked'
    """

    __slots__ = ()

    name: ClassVar[str]
    topic: ClassVar[str] = ""
    acts_last: ClassVar[bool] = False

    def about(self, rules: Any, move: Move) -> When | bool:
        """When this rule has a say in a move or a pass. It is asked once, and the answer is kept.

        A move in which no rule has a say is played much faster. The other hooks may be asked at
        other times too, so this is a promise that they would then do nothing by themselves.
        """
        return True

    def steer(self, rules: Any, route: Route, move: Move) -> Move:
        """Change where a move leads, whatever the other pieces do. It is asked once a move."""
        return move

    def reroute(self, rules: Any, state: Any, player: int) -> Route | None:
        """Give another way over the same positions, for this player to take as things stand."""
        return None

    def offer(self, rules: Any, state: Any, roll: Roll) -> Iterable[Move]:
        """Give moves that the board does not, made from those of `rules.moves_of`."""
        return ()

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        """Return the reason that a piece may not make `move`, or `None` to leave it be."""
        return None

    def allow(self, rules: Any, state: Any, move: Move, reason: str) -> bool:
        """Return true to set aside this `reason` against `move`. Any other reason still holds.

        The reason is a code: `"needs_six"`, `"overshoots"` (the move then goes to the finish), or
        one that some rule's `forbid` gave, such as `"blocked"`.
        """
        return False

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        """If this legal move must come before others, return the reason to give for the others.

        The first rule that prefers any move decides, and leaves only the moves that it prefers.
        """
        return None

    def land(self, rules: Any, state: Any, move: Move, landing: Landing) -> Landing:
        """Say what happens where a piece lands among opponents, as `landing._replace(...)`."""
        return landing

    def follow(self, rules: Any, outcome: Outcome) -> None:
        """Add to what a move, a pass or a forfeit has done, through `outcome`."""

    def end_turn(self, rules: Any, outcome: Outcome) -> None:
        """As `follow`, once the turn is known to be over. It is too late to add a count or roll."""

    def sits_out(self, rules: Any, state: Any) -> bool:
        """Return true if the turn that is about to begin goes by without a roll.

        It is asked as each turn ends, whatever `about` says. If all sit out, the game is drawn.
        """
        return False

    def validate(self, rules: Any, state: Any) -> None:
        """Raise `SetupError` for a position that this rule would never let come about."""

    def sentences(self, rules: Any) -> Iterable[Any]:
        """What the rule sheet says of it. By default, the first paragraph of its docstring.

        Each is a text, or a pair of another `topic` and a text.
        """
        return filter(None, [summary(type(self))])

    def marks(self, rules: Any) -> Mapping[int, str]:
        """A word or two for the picture to show at each of some positions. `"*"` is a star."""
        return {}

    @property
    def adds_counts(self) -> tuple[int, ...]:
        """Every count that `follow` may add, so that a learning environment has actions for them.

        Set it in the class, or write a property if the counts depend on the rule's options.
        """
        return ()

    @property
    def answers(self) -> Die | None:
        return None

    @property
    def offers_as(self) -> str:
        """The `kind` that its offers are given, which tells them from the board's own moves."""
        return getattr(self, "name", type(self).__name__)

    @property
    def is_solitary(self) -> bool:
        """Whether it looks at nothing but the mover's token and memory, as `analyze` needs.

        That is so of a rule that only steers. Any other may set this to true in its class.
        """
        return not any(writes(self, hook) for hook in HOOKS if hook != "steer")

    def recall(self, state: RaceState[Any] | Outcome, player: int | None = None) -> Any:
        """What this rule remembers of a player, by default the mover. At first it is 0.

        Args:
            state: A state; or an outcome, to see what has been remembered during the move.
            player: Whom to ask about.
        """
        memory = state._memory if type(state) is Outcome else state.memory  # type: ignore[union-attr]
        if not memory:
            return 0
        return recalled(memory, self.name, state.player if player is None else player)

    def remember(self, outcome: Outcome, value: Any, player: int | None = None) -> None:
        """Keep a value about a player, by default the mover, in the state. 0 forgets it.

        Saves and undo keep it, and a third six that undoes the turn takes it back.

        Raises:
            SetupError: It is not a whole number, a string, or a tuple of those; or there is no
                such player.
        """
        if type(outcome) is not Outcome:
            raise SetupError(f"The rule {self.name!r} can remember only in `follow` or `end_turn`.")
        if type(value) is not int and not is_memorable(value):
            raise SetupError(
                f"The rule {self.name!r} can remember whole numbers, strings and tuples of those, "
                f"not {brief(value)}."
            )
        if player is None:
            player = outcome.player
        else:
            player = require_whole("player", player, 0, len(outcome.positions) - 1)
        if value or value != 0 or outcome._memory:
            outcome._memory = remembering(outcome._memory, self.name, player, value)


class HouseRule(Rule):
    """A rule that a config can name, to change any game of the engine.

    Make it a frozen attrs class, whose fields are its options in a config. The first paragraph of
    its docstring goes on the rule sheet, so write it for players.

    Attributes:
        name: What configs call it: lower-case words joined by hyphens.
        games: The games that it is for, such as `"ludo"`, which covers all of that family's
            presets. If it names none, it is for any.
        version: Saves record it. Raise it when the rule changes so that they would replay
            differently, and they are then refused with that reason.

    Examples:
        >>> import attrs
        >>> from boardrace.games.snakes import SnakesAndLadders, SnakesConfig
        >>> @attrs.frozen
        ... class LuckyThirteen(HouseRule):
        ...     "Landing on 13 earns another roll."
        ...     name = "lucky-thirteen"
        ...
        ...     def follow(self, rules, outcome):
        ...         if outcome.landed == 13:
        ...             outcome.roll_again("lucky square")
        >>> rules = SnakesAndLadders(SnakesConfig(house_rules=[LuckyThirteen()]))
        >>> state = rules.setup((12, 0))
        >>> print(rules.events(state, rules.legal_moves(state, 1)[0])[-1])
        Player 1 rolls again for the lucky square.
    """

    __slots__ = ()

    games: ClassVar[tuple[str, ...]] = ()
    version: ClassVar[int] = 1

    def check(self, config: Any) -> None:
        """Raise `ValueError`, on loading, if the options do not fit the game's config."""


def writes(rule: Rule | type[Rule], hook: str) -> bool:
    kind = rule if isinstance(rule, type) else type(rule)
    return getattr(kind, hook) is not getattr(Rule, hook)


def summary(kind: type[Rule]) -> str:
    return " ".join((kind.__doc__ or "").strip().partition("\n\n")[0].split())
