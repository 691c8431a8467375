from typing import Any, Generic, Self, overload

from boardrace.core.dice import Dice, SeededDice, fresh_seed, thrower_for
from boardrace.core.die import Roll, as_die
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Event
from boardrace.core.ruleset import (
    M,
    Ruleset,
    S,
    game_over,
    require_legal,
    require_ruleset,
    start_state,
)
from boardrace.core.text import brief
from boardrace.play.rolls import RollLog


class Game(Generic[S, M]):
    """A game in progress. It owns the dice, the pending roll and the history.

    Args:
        rules: Any ruleset.
        players: How many play. By default, the ruleset's usual number.
        seed: Any whole number. The same seed gives the same rolls, everywhere and always. With
            neither `seed` nor `dice`, the game picks a seed that nobody knows.
        dice: A `random.Random` (or `SystemRandom`), a NumPy `Generator`, or a list of rolls.
        state: A position to start from, in place of `players`.

    Raises:
        SetupError: The arguments contradict each other, or the game is not for this many players.

    Examples:
        >>> import boardrace
        >>> game = Game(boardrace.load({"squares": 30}), players=2, dice=[4])
        >>> game.roll()
        4
        >>> for event in game.play(game.legal_moves[0]):
        ...     print(event)
        Player 1 rolls 4.
        Player 1 moves from 0 to 4.
        It is Player 2's turn.
    """

    def __init__(
        self,
        rules: Ruleset[S, M],
        players: int | None = None,
        *,
        seed: int | None = None,
        dice: Dice | None = None,
        state: S | None = None,
    ) -> None:
        require_ruleset(rules)
        if seed is not None and dice is not None:
            raise SetupError("Give a seed or dice, not both.")
        if state is None:
            state = start_state(rules, players)
        elif players is not None and players != len(state.positions):
            raise SetupError(f"The state is for {len(state.positions)} players, not {players}.")
        elif hasattr(rules, "validate"):
            rules.validate(state)
        self._rules = rules
        self._rolls = RollLog(
            SeededDice(fresh_seed() if seed is None else seed)
            if dice is None
            else thrower_for(dice)
        )
        self._states = [state]
        self._moves: list[M] = []
        # How the first moves are written in a save, kept so that the next save need not redo it.
        self._save_entries: list[str] = []
        self._rolled = False
        # A roll that an undo brought back may be rolled again, so that a plain loop goes on.
        self._brought_back = False
        # The next to redo is last. None, at the bottom, is a roll that was waiting to be played.
        self._undone: list[M | None] = []

    @property
    def rules(self) -> Ruleset[S, M]:
        """The ruleset being played."""
        return self._rules

    @property
    def state(self) -> S:
        """The current state."""
        return self._states[-1]

    @property
    def start_state(self) -> S:
        """The state before the first move of `history`."""
        return self._states[0]

    @property
    def history(self) -> tuple[M, ...]:
        """The moves played, oldest first."""
        return tuple(self._moves)

    @property
    def seed(self) -> int | None:
        """The seed, or `None` if dice were injected. It foretells every roll: keep it private."""
        return self._rolls.seed

    @property
    def pending_roll(self) -> Roll | None:
        """The roll waiting to be played, or `None` if it is time to roll."""
        return self._rolls.seen[len(self._moves)] if self._rolled else None

    @property
    def legal_moves(self) -> tuple[M, ...]:
        """The moves that the pending roll allows. Empty if there is no pending roll."""
        return self._rules.legal_moves(self.state, self.pending_roll) if self._rolled else ()

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return bool(self._moves)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        return bool(self._undone)

    def roll(self, value: Roll | None = None) -> Roll:
        """Roll the die, and keep the roll pending until `play`.

        After `undo`, it may be called once, and gives the roll that the undo brought back.

        Args:
            value: The roll of a physical die, to use in place of the game's dice. After `undo`
                it corrects the roll, and the undone moves are forgotten if it differs.

        Raises:
            IllegalMove: The die is already rolled, the game is over, the die cannot show
                `value`, or scripted dice have run out.
        """
        if self.state.is_over:
            raise game_over()
        if self._rolled and not self._brought_back:
            raise IllegalMove("already_rolled", f"Play the {self.pending_roll} before rolling.")
        die, number = as_die(self._rules.die(self.state)), len(self._moves)
        if value is not None and (given := die.check(value)) != self.pending_roll:
            self._rolls.take(number, given)
            self._undone.clear()
        elif not self._rolled:
            self._rolls.throw(die, number)
        self._rolled, self._brought_back = True, False
        return self.pending_roll

    def play(self, move: M) -> tuple[Event, ...]:
        """Play one of `legal_moves`, and return what it did. Undone moves are forgotten.

        Raises:
            IllegalMove: No roll is pending, or the move is not legal with it.
        """
        if self.state.is_over:
            raise game_over()
        if not self._rolled:
            raise IllegalMove("not_rolled", "Roll the die before moving.")
        if getattr(move, "roll", self.pending_roll) != self.pending_roll:
            raise IllegalMove(
                "wrong_roll", f"The die shows {self.pending_roll}, not {brief(move.roll)}."
            )
        events = self._push(require_legal(self._rules, self.state, move))
        self._undone.clear()
        return events

    def undo(self) -> M:
        """Take back the last move, and return it. Its roll is pending again.

        Undo never rerolls: the rolls already seen come again in the same order, whatever the dice.

        Raises:
            IllegalMove: No move has been played.
        """
        if not self._moves:
            raise IllegalMove("nothing_to_undo", "There is no move to undo.")
        if self._rolled and not self._undone:
            self._undone.append(None)
        move = self._moves.pop()
        self._states.pop()
        del self._save_entries[len(self._moves) :]
        self._undone.append(move)
        self._rolled = self._brought_back = True
        return move

    def redo(self) -> tuple[Event, ...]:
        """Play the last undone move again, and return what it did.

        Raises:
            IllegalMove: No move is undone.
        """
        if not self._undone or (move := self._undone[-1]) is None:
            raise IllegalMove("nothing_to_redo", "There is no move to redo.")
        events = self._push(move)
        self._undone.pop()
        self._rolled = bool(self._undone)
        if self._undone == [None]:
            self._undone.clear()
        self._brought_back = bool(self._undone)
        return events

    def to_json(self) -> str:
        """The whole game as JSON: config, history, pending roll, undone moves and the seed.

        Raises:
            SaveError: A plugin's config or starting state has no plain form.
        """
        from boardrace.play.saving import write_save

        return write_save(self)

    @overload
    @classmethod
    def from_json(
        cls, text: str | bytes, *, dice: Dice | None = None, rules: None = None
    ) -> "Game[Any, Any]": ...
    @overload
    @classmethod
    def from_json(
        cls, text: str | bytes, *, dice: Dice | None = None, rules: Ruleset[S, M]
    ) -> "Game[S, M]": ...
    @classmethod
    def from_json(
        cls, text: str | bytes, *, dice: Dice | None = None, rules: Ruleset[S, M] | None = None
    ) -> "Game[Any, Any]":
        """Resume a saved game, replaying and checking every move.

        Args:
            text: What `to_json` returned.
            dice: The dice for future rolls. Needed if the saved game's were injected; otherwise
                they replace its seed.
            rules: The ruleset. Needed if it belongs to no registered game; otherwise it must
                have the saved config, and spares building it again.

        Raises:
            SaveError: The save is cut short, edited or from a newer version; its game is missing
                or has another behaviour version; or it needs `dice` or `rules`.
        """
        from boardrace.play.loading import read_save

        return read_save(cls, text, dice, rules)

    def __copy__(self) -> Self:
        """Copies share nothing that changes, except injected dice."""
        other = object.__new__(type(self))
        other.__dict__ = {**self.__dict__, "_rolls": RollLog(self._rolls.thrower)}
        other._rolls.seen, other._rolls.by_hand = self._rolls.seen[:], set(self._rolls.by_hand)
        other._states, other._moves = self._states[:], self._moves[:]
        other._undone, other._save_entries = self._undone[:], self._save_entries[:]
        return other

    def __repr__(self) -> str:
        return f"<Game after {len(self._moves)} moves: {self.state!r}>"

    def _push(self, move: M) -> tuple[Event, ...]:
        events = self._rules.events(self.state, move)
        self._states.append(self._rules.apply(self.state, move))
        self._moves.append(move)
        self._rolled = self._brought_back = False
        return events
