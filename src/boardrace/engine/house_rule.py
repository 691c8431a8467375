from typing import Any, ClassVar

from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.core.text import brief
from boardrace.engine.outcome import Outcome
from boardrace.engine.state import RaceState, is_memorable, recalled, remembering


class HouseRule:
    """The base of a rule that changes Ludo or Snakes and Ladders.

    Make it a frozen attrs class, whose fields are its options in a config. The first paragraph of
    its docstring goes on the rule sheet, so write it for players. Write only the hooks that you
    need. Each is given the ruleset as `rules`, and must give the same answer for the same state.

    Attributes:
        name: What configs call it: lower-case words joined by hyphens.
        games: The games that it is for: `"ludo"`, which covers all of that family's presets, or
            `"snakes-and-ladders"`. If it names none, it is for both.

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

    name: ClassVar[str]
    games: ClassVar[tuple[str, ...]] = ()

    @property
    def adds_counts(self) -> tuple[int, ...]:
        """Every count that `follow` may add, so that a learning environment has actions for them.

        Set it in the class, or write a property if the counts depend on the rule's options.
        """
        return ()

    def check(self, config: Any) -> None:
        """Raise `ValueError`, on loading, if the options do not fit the game's config."""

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

    def follow(self, rules: Any, outcome: Outcome) -> None:
        """Add to what a move, a pass or a forfeit has done, through `outcome`."""

    def end_turn(self, rules: Any, outcome: Outcome) -> None:
        """As `follow`, once the turn is known to be over. It is too late to add a count or roll."""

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
            player = require_whole("The player", player, 0, len(outcome.positions) - 1)
        outcome._memory = remembering(outcome._memory, self.name, player, value)
