from collections.abc import Iterator, Mapping, Sequence
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

import attrs

from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Event, Rolled
from boardrace.core.json_values import Json, plain_metadata
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import (
    M,
    MoveLike,
    R,
    Ruleset,
    RulesetOfClass,
    S,
    StateLike,
    game_over,
    require_legal,
    require_ruleset,
    require_state,
)
from boardrace.dice.throwers import DiceSource, NoDice, Seed, seeded_dice, thrower_for
from boardrace.languages.sentences import say
from boardrace.play.deck import told_with_card
from boardrace.play.finding import find_move, wrong_roll
from boardrace.play.record import Record
from boardrace.play.showing import game_svg, game_text
from boardrace.play.starting import first_state
from boardrace.play.steps import Act, Step

if TYPE_CHECKING:
    from boardrace.core.move import Move
    from boardrace.engine.state import RaceState
    from boardrace.race.race import Race

# In `Game.from_json`, pyright would replace the class's own variables with their defaults.
SavedS = TypeVar("SavedS", bound=StateLike)
SavedM = TypeVar("SavedM", bound=MoveLike)
SavedR = TypeVar("SavedR", bound=Ruleset[Any, Any])


class Game(Generic[S, M, R]):
    """A game in progress. It owns the dice, the pending roll and the history.

    Threads can share rulesets and states, but need a lock to share a `Game`.

    In an annotation, give its state and move, as in `Game[LudoState, Move]`. Add the ruleset's
    class, as in `Game[LudoState, Move, Ludo]`, to reach all that `rules` has.

    Args:
        rules: Any ruleset.
        players: How many play. By default, the ruleset's usual number.
        seed: A text or a whole number. The same seed gives the same rolls, everywhere and always.
            A text's rolls are as hard to foretell as the text is to guess. A number is cut to its
            low 64 bits, and can be worked out from its rolls. With neither `seed` nor `dice`, the
            game picks a text of 128 random bits, and keeps it out of its saves.
        dice: `FairDice`, whose rolls players can check afterwards; a `random.Random` (or
            `SystemRandom`); a NumPy `Generator`; or a list of rolls.
        state: A position to start from, in place of `players`, `first` and `seats`.
        first: Who rolls first. By default, player 0.
        seats: Each player's seat, in a game whose `start` takes them, as Ludo's does.
        metadata: Your own JSON, such as the players' names, to keep in the save.

    Raises:
        SetupError: The arguments contradict each other, the game is not for this many players, or
            the seed is a text that spells a number, such as `"7"`.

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

    @overload
    def __init__(
        self,
        rules: RulesetOfClass[S, M, R],
        players: int | None = None,
        *,
        seed: Seed | None = None,
        dice: DiceSource | None = None,
        state: S | None = None,
        first: int | None = None,
        seats: Sequence[int] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self,
        rules: Ruleset[S, M],
        players: int | None = None,
        *,
        seed: Seed | None = None,
        dice: DiceSource | None = None,
        state: S | None = None,
        first: int | None = None,
        seats: Sequence[int] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> None: ...
    def __init__(
        self,
        rules: Ruleset[S, M],
        players: int | None = None,
        *,
        seed: Seed | None = None,
        dice: DiceSource | None = None,
        state: S | None = None,
        first: int | None = None,
        seats: Sequence[int] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> None:
        require_ruleset(rules)
        if seed is not None and dice is not None:
            raise SetupError("Give a seed or dice, not both.")
        if state is None:
            state = first_state(rules, players, first, seats)
        elif first is not None or seats is not None:
            raise SetupError("A state says who is first and who sits where. Give it alone.")
        else:
            require_state(rules, state, players)
        thrower = seeded_dice(seed) if dice is None else thrower_for(dice)
        self._record = Record(rules, state, thrower)
        if metadata is not None:
            self.metadata = metadata

    @property
    def rules(self) -> R:
        """The ruleset being played."""
        return cast("R", self._record.rules)

    @property
    def state(self) -> S:
        """The current state."""
        return self._record.state

    @property
    def start_state(self) -> S:
        """The state before the first move of `history`."""
        return self._record.start

    @property
    def history(self) -> tuple[M, ...]:
        """The moves played, oldest first. Skips and other acts are not moves: see `replay`."""
        return tuple([move for move in self._record.actions if not isinstance(move, Act)])

    @property
    def metadata(self) -> dict[str, Any]:
        """Your own JSON, kept in the save. Change it in place, or assign another dict.

        It is no part of the play, so `undo` leaves it alone.
        """
        return self._record.metadata

    @metadata.setter
    def metadata(self, metadata: Mapping[str, Any]) -> None:
        self._record.metadata = plain_metadata(metadata)

    @property
    def revision(self) -> int:
        """A number that goes up with every roll, move, act, undo and redo.

        A save keeps it. Send it with each choice that you offer, and give it back to `play`, so
        that a command from an earlier moment is refused. It starts from 0 in every game, so it does
        not tell one game from another.
        """
        return self._record.revision

    @property
    def seed(self) -> Seed | None:
        """The seed. It foretells every roll: keep it private.

        It is `None` if dice were injected, or if the game was opened from a save that has no seed.
        """
        return self._record.rolls.seed

    @property
    def pending_roll(self) -> Roll | None:
        """The roll waiting to be played, or `None` if it is time to roll.

        While one roll feeds several moves, it is pending for each of them.
        """
        return self._record.pending

    @property
    def legal_moves(self) -> tuple[M, ...]:
        """The moves that the pending roll allows. Empty if there is no pending roll."""
        return self._record.legal_moves()

    @property
    def can_undo(self) -> bool:
        """Whether there is a move or an act to take back."""
        return bool(self._record.actions)

    @property
    def can_redo(self) -> bool:
        """Whether there is anything undone to play again."""
        return bool(self._record.undone)

    def roll(self, value: Roll | None = None) -> Roll:
        """Roll the die, and keep the roll pending until `play`.

        There is nothing to throw while a roll goes on, as when a bonus is owed, or while one that
        `undo` brought back can be redone. It then changes nothing, and gives that roll however
        often it is called. To know whether to roll, see if `pending_roll` is `None`.

        Args:
            value: The roll of a physical die, to use in place of the game's dice. After `undo`
                it corrects the roll, and the undone moves are forgotten if it differs.

        Raises:
            IllegalMove: The die is already rolled, the game is over, the die cannot show
                `value`, or scripted dice have run out.
        """
        return self._record.roll(value)

    def play(self, move: M, *, revision: int | None = None) -> tuple[Event, ...]:
        """Play one of `legal_moves`, and return what it did. Undone moves are forgotten.

        Args:
            move: The move.
            revision: The game's `revision` when the move was offered, to check that it still is.

        Raises:
            IllegalMove: No roll is pending, the move is not legal with it, or the game has changed
                since that revision (`"stale"`).
        """
        record = self._record
        if revision is not None:
            self._require_revision(revision)
        for legal in record.listed or record.legal_moves():
            if legal is move and move.roll == record.pending:
                break
        else:
            move = self._find(move)
        return record.play_and_tell(move)

    def answer(
        self, answer: Roll | None = None, *, revision: int | None = None
    ) -> tuple[Event, ...]:
        """Answer `state.question`, and return what that did. It is a move like any other.

        Args:
            answer: One of the question's `options`. Without one, the dice choose by their chances.
                A card's choice is marked, and goes into the history as `"right"` or `"wrong"`.
            revision: As in `play`.

        Raises:
            IllegalMove: Nothing is asked (`"not_asked"`), that is no option (`"bad_roll"`), or the
                game has changed since that revision.
        """
        if revision is not None:
            self._require_revision(revision)
        if not getattr(self.state, "asked", False):
            raise IllegalMove("not_asked", say("There is no question to answer."))
        self._record.answer(answer)
        return self.play(self.legal_moves[0])

    def find_move(self, choice: object, count: object = None) -> M:
        """The legal move that a client means. It is safe to pass whatever the client sent.

        Args:
            choice: A piece's number, from 0; `None`, for a pass or a forfeit; or a move's plain
                data, as from `to_data`, which may leave out any key but `piece`.
            count: Which count to spend, where the piece has several moves.

        Raises:
            IllegalMove: There is no such move, and why; or there are several (`"ambiguous"`).
        """
        self._require_roll()
        return find_move(self._record.rules, self.state, self.legal_moves, choice, count)

    def resign(self, player: int) -> tuple[Event, ...]:
        """Take `player` out of the game, in or out of turn, and return what that did.

        If it ends the turn, a pending roll is spent, as is a pending answer of theirs. Otherwise
        the roll stays pending.

        Raises:
            IllegalMove: The game is over, or this player is not racing in it.
            SetupError: The ruleset lacks the methods of `boardrace.plugins.Leaves`.
        """
        return self._act("resign", player)

    def skip(self) -> tuple[Event, ...]:
        """End the current turn, as after a timeout, and return what that did.

        A pending roll is spent.

        Raises:
            IllegalMove: The game is over.
            SetupError: The ruleset lacks the methods of `boardrace.plugins.Leaves`.
        """
        return self._act("skip")

    def send(self, player: int, piece: int, end: int) -> tuple[Event, ...]:
        """Put a piece on a position, and return what that did. Nothing there is captured or acts.

        Like the other acts below, it is a step of the history. The dice are not touched, and a
        pending roll stays pending unless the turn ends. An act is refused if it would change a die
        that has been thrown, or ask a question before that roll is played. A pending answer, as
        after `undo`, lapses with its question.

        A third six does not take an act back. If the pieces could then not stand where the third
        six would put them, it undoes the turn only as far back as the act.

        A piece cannot be sent where the rules would never let it stand, such as onto an opponent's
        square in Ludo. In a game with a house rule, only that rule's `validate` decides this. A
        player whose last piece is sent home finishes, even out of turn.

        Raises:
            SetupError: There is no such piece or position, the player is out of the race, the rules
                would never let pieces stand so, or the ruleset is not a `Race`.
            IllegalMove: The game is over.
        """
        return self._act("send", player, piece, end)

    def give_turn(self, player: int) -> tuple[Event, ...]:
        """Let a player go twice running: now if they are the mover, and otherwise at their turn.

        An extra turn cancels one that is to be missed. Neither changes the order of play. It raises
        as `send` does.
        """
        return self._act("give_turn", player)

    def take_turn(self, player: int) -> tuple[Event, ...]:
        """Make a player miss their next turn. The mover misses this one, as by `skip`.

        It raises as `send` does.
        """
        is_mover = as_whole(player) == self.state.player
        return self.skip() if is_mover else self._act("take_turn", player)

    def hand(self, rule: str, value: Json, player: int | None = None) -> tuple[Event, ...]:
        """Give any JSON to a rule's `receive`, and return what that did.

        Args:
            rule: The rule's name.
            value: It arrives with tuples for lists, and with read-only mappings.
            player: Whom it is for. By default, the mover.

        Raises:
            SetupError: No such rule has `receive`, or the value is not JSON; or as `send` does.
            IllegalMove: The game is over, or the rule would change a die that has been thrown.
        """
        return self._act("hand", rule, value, self.state.player if player is None else player)

    def undo(self) -> M | Any:  # With `None` for `Any`, code that never skips would not type-check.
        """Take back the last move or act, such as a skip. Any roll that it spent is pending again.

        Undo never rerolls: the rolls already seen come again in the same order, whatever the dice,
        and even if the next moves lead to other questions.

        Returns:
            The move, or `None` for an act.

        Raises:
            IllegalMove: Nothing has been played.
        """
        if not self.can_undo:
            raise IllegalMove("nothing_to_undo", say("There is no move to undo."))
        action = self._record.undo()
        return None if isinstance(action, Act) else action

    def redo(self) -> tuple[Event, ...]:
        """Do again what was last undone, and return what it did.

        Raises:
            IllegalMove: Nothing is undone.
        """
        if not self.can_redo:
            raise IllegalMove("nothing_to_redo", say("There is no move to redo."))
        record = self._record
        _, events = record.step(self.state, record.undone[-1].action, len(record.actions) + 1)
        record.redo()
        return events

    def replay(self) -> Iterator[Step[S, M]]:
        """Each move and act so far, oldest first. The game does not change.

        A `Step` has `events`, the states `before` and `after` it, and its `move` if it was one.
        If an act, such as a skip, lost a roll, its events begin with that roll.
        """
        record = self._record
        before = record.dealt(record.start, 0)
        for steps, action in enumerate(record.actions[:], 1):
            after, events = record.step(before, action, steps)
            is_act = isinstance(action, Act)
            if is_act and action.roll is not None and not getattr(before, "asked", False):
                events = (Rolled(before.player, action.roll), *events)
            yield Step(before, None if isinstance(action, Act) else action, events, after)
            before = after

    def to_json(self, *, spectator: bool = False) -> str:
        """The whole game as JSON: config, history, pending roll, undone moves and metadata.

        It holds the seed only if you gave one.

        Args:
            spectator: Write a save that anyone may see. It has no seed, no answers to questions,
                and no undone moves or rolls. It keeps the metadata, the squares' `data` and what
                was handed to rules. It opens with no dice, to look at.

        Raises:
            SaveError: A plugin's config or starting state, or the metadata, has no plain form.
        """
        from boardrace.play.saves.saving import write_save

        return write_save(self._record, spectator)

    @overload
    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        dice: DiceSource | None = None,
        rules: None = None,
        spectator: bool = False,
    ) -> "Game[RaceState, Move, Race]": ...
    @overload
    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        dice: DiceSource | None = None,
        rules: RulesetOfClass[SavedS, SavedM, SavedR],
        spectator: bool = False,
    ) -> "Game[SavedS, SavedM, SavedR]": ...
    @overload
    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        dice: DiceSource | None = None,
        rules: Ruleset[SavedS, SavedM],
        spectator: bool = False,
    ) -> "Game[SavedS, SavedM]": ...
    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        *,
        dice: DiceSource | None = None,
        rules: Ruleset[Any, Any] | None = None,
        spectator: bool = False,
    ) -> "Game[Any, Any]":
        """Resume a saved game, replaying and checking every move.

        Args:
            text: What `to_json` returned.
            dice: The dice for future rolls. Needed if the saved game's were injected; otherwise
                they replace its seed. A game played with `FairDice` needs `FairDice(secret)`, and
                takes no others.
            rules: The ruleset. Needed if it belongs to no registered game; otherwise it must
                have the saved config, whatever its `name`, and spares building it again. Without
                it, a type checker takes the game for a `Race`.
            spectator: Open it only to look at, with no dice and so with no secret. It has its
                `state`, `replay` and `undo`, but no dice to throw, and can be saved only for
                spectators. A save for spectators opens this way unless you pass `dice`.

        Raises:
            SaveError: The save is cut short, edited or from a newer version; its game is missing
                or has another behaviour version; or it needs `dice` or `rules`.
        """
        from boardrace.play.saves.loading import Save
        from boardrace.play.saves.save_format import at

        if spectator and dice is not None:
            raise SetupError("A spectator has no dice. Give one or the other.")
        thrower = NoDice() if spectator else None if dice is None else thrower_for(dice)
        save = Save(text, rules)
        with at("players"):
            no_dice = () if save.seed is None else None
            game = cls(save.rules, save.players, state=save.start, seed=save.seed, dice=no_dice)
        save.replay(game._record, thrower)
        return game

    def __class_getitem__(cls, types: object) -> GenericAlias:
        """Before Python 3.13, `Generic` would refuse an annotation that leaves out the ruleset."""
        return GenericAlias(cls, types)

    def __copy__(self) -> Self:
        """Copies share nothing that changes, except injected dice."""
        other = object.__new__(type(self))
        other.__dict__ = {**self.__dict__, "_record": self._record.copy()}
        return other

    def __repr__(self) -> str:
        return f"<Game after {len(self.history)} moves: {self.state!r}>"

    def __str__(self) -> str:
        """The board as text, and under it whose turn it is, or the result."""
        return game_text(self.rules, self.state, self.pending_roll)

    def _repr_svg_(self) -> str | None:
        """A notebook shows this. Given `None`, it falls back on `repr`."""
        return game_svg(self.rules, self.state, self.pending_roll)

    def _act(self, name: str, *arguments: object) -> tuple[Event, ...]:
        record = self._record
        action, after, events = record.try_act(name, *arguments)
        if action.passes_over and not record.rolls.may_pass_over(record.die, self.state):
            action = attrs.evolve(action, passes_over=False)
        record.act(action, after)
        return told_with_card(events, self.state)

    def _require_revision(self, revision: int) -> None:
        if revision != self.revision:
            sentence = say("That choice is out of date, as the game has moved on.")
            raise IllegalMove("stale", sentence, revision=self.revision)

    def _require_roll(self) -> Roll:
        if self.state.is_over:
            raise game_over()
        if self.pending_roll is None:
            raise IllegalMove(
                "not_rolled", say("Roll the die before moving."), player=self.state.player
            )
        return self.pending_roll

    def _find(self, move: M) -> M:
        """The ruleset's own copy of a move that did not come straight from `legal_moves`."""
        roll = self._require_roll()
        if getattr(move, "roll", roll) != roll:
            raise wrong_roll(self.state.player, roll, move.roll)
        for legal in self.legal_moves:
            if legal == move:
                return legal
        return require_legal(self._record.rules, self.state, move)  # It says why not.
