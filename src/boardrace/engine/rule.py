"""A rule: what it does, when it has a say, and how it is told and shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntFlag
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar

from boardrace.core.die import Die, Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.json_values import Json
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.core.question import Question
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.rulebook import Landing, Rulebook
from boardrace.engine.state import RaceState, is_memorable, recalled, remembering
from boardrace.languages.text import brief

if TYPE_CHECKING:  # The default lets a rule subclass plain `Rule`. Python has it from 3.13.
    import typing_extensions

    G = typing_extensions.TypeVar("G", bound=Rulebook, contravariant=True, default=Rulebook)
else:
    G = TypeVar("G", bound=Rulebook, contravariant=True)
T_co = TypeVar("T_co", covariant=True)

HOOKS = (
    *("change_die", "steer", "reroute", "offer", "forbid", "allow", "prefer"),
    *("land", "follow", "answered", "end_turn", "sits_out", "receive"),
)
_WITH_AN_OUTCOME = ("follow", "answered", "end_turn", "receive")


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
    PASSING = 32
    """When a piece of any colour stands where the move steps."""


class _Computed(Protocol[T_co]):
    def __get__(self, rule: Any, owner: Any = ..., /) -> T_co: ...


def value_or_property(getter: Callable[[Any], T_co]) -> T_co | _Computed[T_co]:
    """A property that both mypy and pyright let a subclass replace with a plain value."""
    return property(getter)


class Rule(Generic[G]):
    """The base of every rule of a `Race`. Write only the hooks that you need.

    Each hook is given the game as `rules`, and must give the same answer for the same arguments.
    To a type checker `rules` is a `Rulebook`. A rule for one game may name it, as in `Rule[Ludo]`,
    and can then read that game's config.

    Where several rules write one hook, the game's own are asked first, then house rules in the
    order of their names, and then the rules that have `acts_last`, such as a capture's bonus.
    `rules.rules` lists them in that order. One roll goes through the hooks in these steps:

    1. Each `change_die` is given the die that the rule before it gave.
    2. The first `reroute` that gives a route decides the way. Each `steer` may then change each
       move, and each `offer` adds moves of its own.
    3. The board, a `steer` or a `forbid` may refuse a move. A refused move is still legal if an
       `allow` sets aside every reason against it.
    4. The duties in the config's `must` narrow the legal moves, and then `prefer` does.
    5. The chosen move is played. If it lands on opponents, each `land` amends the result of the
       one before.
    6. Each `follow` is called, and sees what the earlier ones did.
    7. If the turn is over, each `end_turn` is called.

    A skipped turn calls `end_turn`, and a resignation calls no hook. The answer to a question
    leaves no choice of moves, so `offer`, `forbid` and `prefer` are not asked about it.

    Attributes:
        name: What its memory is kept under, and the `kind` of the moves that it offers.
        topic: The paragraph of the rule sheet that its sentences join: see `Race.sentences`. By
            default they make one of their own.
        acts_last: Whether it is asked after any house rules, and so sees what they have done.
        forgets_each_turn: Whether what it remembers lasts only until the turn ends.
        follows_questions: Whether `follow` is called for a move that ends on a square's question
            too. By default it is called only after the answer, which may lead the piece on.
        answers: For a rule whose `steer` asks as a square does, the die of the answers. Its `steer`
            is then also given the answer: a move of no steps, whose `roll` is one of this die's.
            Such a question lapses if the piece is taken off its square. Other rules need only
            `answered`.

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
    forgets_each_turn: ClassVar[bool] = False

    def about(self, rules: G, move: Move) -> When | bool:
        """When this rule has a say in a move or a pass. It is asked once, and the answer is kept.

        A move in which no rule has a say is played much faster. The other hooks may be asked at
        other times too, so this is a promise that they would then do nothing by themselves. They
        must therefore still make their own tests. And if `about` leaves out a move in which they
        would act, the rule acts only some of the time. `check_ruleset` finds both mistakes.

        `move` is a move on an empty board. This hook is not asked about a forfeit or an answer, and
        `change_die` is called whatever it says.
        """
        return True

    def change_die(self, rules: G, state: RaceState, die: Die) -> Die | None:
        """Give the die that the mover throws next, in place of `die`, or `None` to leave it be.

        A roll that the game's own die can also show keeps its meaning, so a 6 still rolls again.
        Any other roll moves a piece by its total. Loading does not look for dead ends in a game
        whose die can change. Use `corrections` to mend what the rule sheet says of the die.
        """
        return None

    def steer(self, rules: G, route: Route, move: Move) -> Move:
        """Change where a move leads, whatever the other pieces do. It is asked once a move.

        A rule that only steers keeps a game on the compiled path, unless it asks a question or
        steers a piece on from one. A subclass of a built-in rule is never compiled.
        """
        return move

    def reroute(self, rules: G, state: RaceState, player: int) -> Route | None:
        """Give another way over the same positions, for this player to take as things stand."""
        return None

    def offer(self, rules: G, state: RaceState, roll: Roll) -> Iterable[Move]:
        """Give moves that the board does not, made from those of `rules.moves_of`.

        An offered move obeys the other rules, so a block still stops it. If it is the only legal
        move, it must be played.

        For a choice that moves no piece, offer `Move(state.player, roll).telling(event)`. Give each
        such choice a `kind=` of its own, or several of them count as one.
        """
        return ()

    def forbid(self, rules: G, state: RaceState, move: Move) -> IllegalMove | None:
        """Return the reason that a piece may not make `move`, or `None` to leave it be."""
        return None

    def allow(self, rules: G, state: RaceState, move: Move, reason: str) -> bool:
        """Return true to set aside this `reason` against `move`. Any other reason still holds.

        The reason is a code: `"needs_six"`, `"overshoots"` (the move then goes to the finish), or
        one that some rule's `forbid` gave, such as `"blocked"`.
        """
        return False

    def prefer(self, rules: G, state: RaceState, move: Move) -> IllegalMove | None:
        """If this legal move must come before others, return the reason to give for the others.

        The first rule that prefers any move decides, and leaves only the moves that it prefers.
        """
        return None

    def land(self, rules: G, state: RaceState, move: Move, landing: Landing) -> Landing:
        """Say what happens where a piece lands among opponents, as `landing._replace(...)`."""
        return landing

    def follow(self, rules: G, outcome: Outcome) -> None:
        """Add to what a move, a pass or a forfeit has done, through `outcome`.

        What it adds does not show in `move.end` or `rules.captures`. Bots see the position that a
        move leads to, with this hook's changes, but they do not plan ahead for the rule.
        """

    def answered(self, rules: G, outcome: Outcome, question: Question, answer: Roll) -> None:
        """Act on the answer to a question that this rule asked, through `outcome`.

        Other players may have left or been moved since the question, so look at the board again.

        Afterwards, `follow` is called only for the rules that have `acts_last`. So a capture here
        earns its reward, unless `outcome.is_between_rolls`. The same is true after `receive`.
        """

    def end_turn(self, rules: G, outcome: Outcome) -> None:
        """As `follow`, once the turn is known to be over. It is too late to add a count or roll."""

    def sits_out(self, rules: G, state: RaceState) -> bool | str:
        """Return true if the turn that is about to begin goes by without a roll.

        A sentence in place of `True` is told to the players as the reason.
        It is asked as each turn ends, whatever `about` says. If all sit out, the game is drawn.
        """
        return False

    def receive(self, rules: G, outcome: Outcome, player: int, value: Json) -> None:
        """Act, through `outcome`, on what `Game.hand` gives this rule for a player."""

    def validate(self, rules: G, state: RaceState) -> None:
        """Raise `SetupError` for a position that this rule would never let come about."""

    def sentences(self, rules: G) -> Iterable[str | tuple[str, str]]:
        """What the rule sheet says of it. By default, the first paragraph of its docstring.

        Each is a text, or a pair of another `topic` and a text.
        """
        return filter(None, [summary(type(self))])

    def corrections(self, rules: G) -> Mapping[str, str | None]:
        """The sentences of the rule sheet that it makes untrue, as they read in English.

        Each has the sentence to put in its place, or `None` to withdraw it.
        """
        return {}

    def marks(self, rules: G) -> Mapping[int, str]:
        """A word or two for the picture to show at each of some positions. `"*"` is a star."""
        return {}

    def memory_seen(self, rules: G, state: RaceState, player: int) -> Sequence[float]:
        """What it remembers of a player, for a learning agent: always as many numbers from 0 to 1.

        By default, a rule that can remember gives one: `n / (n + 1)` for a count of `n`, and 1 for
        any other value.
        """
        has_an_outcome = any(writes(self, hook) for hook in _WITH_AN_OUTCOME)
        if is_built_in(self) or not (has_an_outcome and hasattr(self, "name")):
            return ()
        value = self.recall(state, player)
        return (value / (value + 1) if isinstance(value, int) and value >= 0 else 1.0,)

    @value_or_property
    def adds_counts(self) -> tuple[int, ...]:
        """Every count that `follow` may add, so that a learning environment has actions for them.

        Set it in the class, or write a property if the counts depend on the rule's options.
        """
        return ()

    @value_or_property
    def follows_questions(self) -> bool:
        return False

    @value_or_property
    def answers(self) -> Die | None:
        return None

    @value_or_property
    def offers_as(self) -> str:
        """The `kind` that its offers are given, which tells them from the board's own moves."""
        return getattr(self, "name", type(self).__name__)

    @value_or_property
    def is_solitary(self) -> bool:
        """Whether it looks at nothing but the mover's token and memory, as `analyze` needs.

        That is so of a rule that only steers. Any other may set this to true in its class, but the
        odds are then wrong if the rule does look at another player.
        """
        return not any(writes(self, hook) for hook in HOOKS if hook != "steer")

    def recall(self, state: RaceState | Outcome, player: int | None = None) -> Any:
        """What this rule remembers of a player, by default the mover. At first it is 0.

        Args:
            state: A state; or an outcome, to see what has been remembered during the move.
            player: Whom to ask about.
        """
        if not state.memory:
            return 0
        return recalled(state.memory, self.name, state.player if player is None else player)

    def remember(self, outcome: Outcome, value: object, player: int | None = None) -> None:
        """Keep a value about a player, by default the mover, in the state. 0 forgets it.

        Saves and undo keep it, and a third six that undoes the turn takes it back.

        Raises:
            SetupError: It is not a whole number, a string, or a tuple of those; or there is no
                such player.
        """
        if not isinstance(outcome, Outcome):
            raise SetupError(f"The rule {self.name!r} can remember only with an `outcome`.")
        if type(value) is not int and not is_memorable(value):
            raise SetupError(
                f"The rule {self.name!r} can remember whole numbers, strings and tuples of those, "
                f"not {brief(value)}."
            )
        if player is None:
            player = outcome.player
        else:
            player = require_whole("player", player, 0, len(outcome.positions) - 1)
        if value != 0 or outcome.memory:
            outcome.memory = remembering(outcome.memory, self.name, player, value)


class HouseRule(Rule[G]):
    """A rule that a config can name, to change any game of the engine.

    Make it a frozen attrs class, whose fields are its options in a config. The first paragraph of
    its docstring goes on the rule sheet, so write it for players.

    A config that names the rule replaces all the options that it had in the config being extended.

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
        >>> rules = SnakesAndLadders(SnakesConfig(house_rules=(LuckyThirteen(),)))
        >>> state = rules.setup((12, 0))
        >>> print(rules.events(state, rules.legal_moves(state, 1)[0])[-1])
        Player 1 rolls again for the lucky square.
    """

    __slots__ = ()

    games: ClassVar[tuple[str, ...]] = ()
    version: ClassVar[int] = 1

    def check(self, config: Any) -> None:
        """Raise `ValueError`, on loading, if the options do not fit the game's config.

        Annotate `config` with the class of the games that the rule is for.
        """


AnyRule: TypeAlias = Rule[Any]
"""A rule for any game, as the engine holds it."""


def writes(rule: AnyRule | type[AnyRule], hook: str) -> bool:
    kind = rule if isinstance(rule, type) else type(rule)
    return getattr(kind, hook) is not getattr(Rule, hook)


def is_built_in(rule: AnyRule) -> bool:
    return type(rule).__module__.startswith("boardrace.")


def summary(kind: type[AnyRule]) -> str:
    return " ".join((kind.__doc__ or "").strip().partition("\n\n")[0].split())
