"""What the engine asks of a Snakes and Ladders board: the token's option, and what it does."""

from collections.abc import Iterable

from boardrace.core.die import Die, Roll
from boardrace.core.events import Answered, Event
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.referee import Option
from boardrace.engine.state import ASKED, remembering
from boardrace.games import dice
from boardrace.games.shared import BuiltIn
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.house_rules import house_rules_of
from boardrace.games.snakes.state import SnakesState
from boardrace.games.snakes.track import RIGHT, WRONG, Track


class SnakesMoves(BuiltIn[SnakesState]):
    config: SnakesConfig

    def __init__(self, config: SnakesConfig) -> None:
        self.config, rules = config, config.rules
        die, self._track = dice.die_of(rules), Track(config)
        house_rules = list(house_rules_of(config, self._track))
        super().__init__(die, dice.turns_of(rules, die), self._track, house_rules)
        right = rules.right_answer_percent
        self._answers = Die({RIGHT: right, WRONG: 100 - right})
        followed = self._referee.follows or self._referee.end_turns
        self._only_walks = not (followed or self._track.questions or dice.pair_keys(rules))

    def needs_roll(self, state: SnakesState) -> bool:
        """Whether the die is to be thrown, or a question answered.

        It is false only while a count that a house rule has added is left to play.
        """
        return state.asked or not state.counts

    def die(self, state: SnakesState) -> Die:
        """Each roll with its exact probability. At a question, `"right"` and `"wrong"`."""
        return self._answers if state.asked else super().die(state)

    def _forced(self, state: SnakesState, roll: Roll) -> Move | None:
        if not state.asked:
            return super()._forced(state, roll)
        square = state.positions[state.player]
        return Move(state.player, roll, 0, square, self._track.rest(square, roll))

    def _options(self, state: SnakesState, roll: Roll) -> Iterable[Option]:
        if max(state.positions) > self._track.last:
            self.validate(state)
        player, option = state.player, self._track.option
        if not state.counts:
            return (option(player, roll, (), state.positions[player]),)
        counts = dict.fromkeys(state.counts)
        return [option(player, roll, (count,), state.positions[player]) for count in counts]

    def _move_piece(self, outcome: Outcome) -> None:
        move = outcome.move
        assert move.start is not None and move.end is not None
        outcome._put(move.player, 0, move.end)
        if outcome.state.asked:
            outcome.landed = move.start
            outcome._memory = remembering(outcome._memory, ASKED, move.player, 0)
            return
        outcome.landed, _ = self._track.landing(move.start, move.count)
        if outcome.landed in self._track.questions:
            outcome._waiting = True
            outcome._memory = remembering(outcome._memory, ASKED, move.player, True)

    def _roll_events(self, state: SnakesState, roll: Roll) -> list[Event]:
        if state.asked:
            return [Answered(state.player, roll == RIGHT)]
        return super()._roll_events(state, roll)

    def _walk_events(self, state: SnakesState, move: Move) -> Iterable[Event]:
        assert move.start is not None and move.end is not None
        if state.asked:
            return self._track.carried(move.player, move.start, move.end)
        return self._track.events(move.player, move.start, move.count)

    def _is_plain(self, state: SnakesState, move: Move) -> bool:
        return self._only_walks and not move.forfeit and move.end != self._track.last

    def _after(self, state: SnakesState, move: Move) -> SnakesState:
        if not self._is_plain(state, move):
            return super()._after(state, move)
        positions = [*state.positions]
        if move.end is not None:
            positions[move.player] = move.end
        return self._turns.advance(state, tuple(positions), move.roll)
