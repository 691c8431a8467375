"""What the environments share: a game that plays itself on to the next action."""

import io
from collections.abc import Mapping
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from boardrace.bots.base import Bot, ask
from boardrace.config.loader import Source, load
from boardrace.core.abilities import Observable
from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.numbers import as_whole, require_whole
from boardrace.core.ruleset import Ruleset, require_ruleset, start_state
from boardrace.core.state import State
from boardrace.dice.roller import Roller
from boardrace.dice.splitmix import side_stream
from boardrace.dice.throwers import SeededDice
from boardrace.languages.text import brief, either
from boardrace.play.showing import board_text
from boardrace.render.printing.export import to_png

MAX_ROLLS = 10_000
RENDER_MODES = ["ansi", "human", "rgb_array"]
DEALS = 1000

Frame: TypeAlias = str | NDArray[np.uint8]

_FRAME_SIZE = 512
_OVERTIME = 10_000
"""The most rolls past `max_rolls` that are spent in reaching a learner's next action."""


class Episode:
    def __init__(
        self,
        rules: Ruleset[Any, Any] | Source,
        players: int | None,
        max_rolls: int,
        skip_forced: bool,
        memory: bool,
        render_mode: str | None,
    ) -> None:
        if isinstance(rules, str | PathLike | Mapping):
            rules = load(rules)
        require_ruleset(rules)
        if not (hasattr(rules, "observe") and hasattr(rules, "actions")):
            raise SetupError(
                f"{type(rules).__name__} gives no observation, so it has no learning environment. "
                "A ruleset needs `observe` and `actions`, as in boardrace.plugins.Observable."
            )
        if render_mode not in (None, *RENDER_MODES):
            modes = either([*(f'"{mode}"' for mode in RENDER_MODES), "None"])
            raise SetupError(f"render_mode must be {modes}, not {brief(render_mode)}.")
        for name, flag in {"skip_forced": skip_forced, "memory": memory}.items():
            if not isinstance(flag, bool | np.bool_):
                raise SetupError(f"{name} must be True or False, not {brief(flag)}.")
        if memory and not hasattr(rules, "memory_seen"):
            raise SetupError(f"{type(rules).__name__} has no memory_seen, as a Race has.")
        self.rules = rules
        self.skip_forced, self.memory = skip_forced, memory
        self._observable: Observable[Any] = rules  # type: ignore[assignment]
        self.max_rolls = require_whole("max_rolls", max_rolls, 1)
        self.last_roll = self.max_rolls + _OVERTIME
        self._render_mode = render_mode
        self.start = self.state = start_state(rules, players)
        self.refusal: IllegalMove | None = None
        self.players = len(self.state.positions)
        self._roll: Roll | None = None
        self._moves: dict[int, Any] = {}
        self._out_of_rolls = False

    def action_space(self) -> "spaces.Discrete[Any]":
        return spaces.Discrete(self._observable.actions)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self.observe(0).shape, np.float32)

    def state_in(self, options: object, learner: int | None = None) -> Any:
        """The state that `reset` was asked to start from, checked. `None` if there is none."""
        if options is None:
            return None
        if not isinstance(options, Mapping):
            raise SetupError(
                f'options must be a dict, such as {{"state": state}}, not {brief(options)}.'
            )
        # Other keys are not ours to refuse: wrappers and PettingZoo's own tests pass them.
        if (state := options.get("state")) is None:
            return None
        if not isinstance(state, type(self.start)):
            raise SetupError(
                f"The state to start from must be a {type(self.start).__name__}, not "
                f"{brief(state)}. For plain data, use boardrace.state_from_data."
            )
        if hasattr(self.rules, "validate"):
            self.rules.validate(state)
        if (players := len(state.positions)) != self.players:
            raise SetupError(f"The state is for {players} players, not {self.players}.")
        if _is_decided(state):
            raise SetupError("That state's game is already decided, so it starts no episode.")
        resigned = state.resigned if isinstance(state, State) else ()
        if learner in (*state.ranking, *resigned):
            raise SetupError(f"In that state the learner (seat={learner}) is out of the race.")
        return state

    def reset(self, rng: np.random.Generator, bots: Mapping[int, Bot], state: Any) -> None:
        """Start a game in which `bots` take some of the seats, and play to the first action."""
        for _ in range(DEALS):
            self.deal(seed_from(rng), bots, state)
            if self.running:
                return
        raise self.no_move_comes(state)

    def deal(self, seed: int, bots: Mapping[int, Bot], state: object) -> None:
        self._roller = Roller(self.rules, SeededDice(seed), self.last_roll)
        self.state, self.refusal = self.start if state is None else state, None
        self._bots = {seat: (bot, side_stream(seed, seat)) for seat, bot in bots.items()}
        self._play_on(overtime=False)

    def no_move_comes(self, state: object) -> SetupError:
        advice = ["Raise max_rolls"]
        if self.skip_forced:
            advice.append("turn off skip_forced")
        if state is not None:
            advice.append("start from another state")
        return SetupError(f"Every game ends before a learner has a move. {', or '.join(advice)}.")

    def act(self, action: object) -> None:
        if not self.running:
            raise IllegalMove("game_over", "No game is running. Call reset.")
        number = as_whole(action)
        if number is None or number not in self._moves:
            why_not = getattr(self.rules, "why_not", None)
            if why_not and self._means_a_piece(number):
                raise why_not(self.state, self._roll, action) or _masked(action)
            raise _masked(action)
        self.state = self.rules.apply(self.state, self._moves[number])
        self._play_on(overtime=True)

    def try_to_act(self, action: object) -> None:
        """A masked action is noted in `refusal`, and counts as a roll so that the episode ends."""
        try:
            self.refusal = None
            self.act(action)
        except IllegalMove as error:
            if not self.running or as_whole(action) is None:
                raise
            self.refusal = error
            self._roller.rolls += 1
            self._out_of_rolls = self._roller.rolls >= self.max_rolls

    @property
    def running(self) -> bool:
        return bool(self._moves) and not self._out_of_rolls

    @property
    def decided(self) -> bool:
        return _is_decided(self.state)

    @property
    def truncated(self) -> bool:
        return not self.running and not self.decided

    def reward(self, player: int) -> float:
        return (1.0 if player in self.state.winners else -1.0) if self.state.winners else 0.0

    def observe(self, player: int) -> NDArray[np.float32]:
        seen = self._observable.observe(self.state, player, self._roll)
        if self.memory:
            seen = [*seen, *self.rules.memory_seen(self.state, player)]  # type: ignore[attr-defined]
        return np.array(seen, np.float32)

    def mask(self, player: int) -> NDArray[np.int8]:
        mask = np.zeros(self._observable.actions, np.int8)
        if player == self.state.player:
            mask[list(self._moves)] = 1
        return mask

    def render(self) -> Frame | None:
        if self._render_mode == "rgb_array":
            return _picture_of(self.rules, self.state)
        self.show()
        return board_text(self.rules, self.state) if self._render_mode == "ansi" else None

    def show(self) -> None:
        """Print the board, if someone is watching."""
        if self._render_mode == "human":
            print(board_text(self.rules, self.state))

    def _play_on(self, *, overtime: bool) -> None:
        """Play to a learner's next action: with `overtime`, even to one past `max_rolls`.

        A learner values a truncated episode by its last observation, so that has to be one in
        which it could act.
        """
        rules = self.rules
        self._roll, self._moves = None, {}
        while not self.decided and (roll := self._roller.roll_for(self.state)) is not None:
            self._out_of_rolls = self._roller.rolls > self.max_rolls
            if self._out_of_rolls and not overtime:
                return
            moves = rules.legal_moves(self.state, roll)
            if self.state.player in self._bots:
                bot, rng = self._bots[self.state.player]
                move = ask(bot, rules, self.state, moves, rng)
            elif len(moves) == 1 and (self.skip_forced or moves[0].piece is None):
                move = moves[0]
            else:
                self._roll, self._moves = roll, self._by_action(moves)
                return
            self.state = rules.apply(self.state, move)

    def _means_a_piece(self, action: int | None) -> bool:
        """Whether `why_not`, which is asked about pieces, can explain this action."""
        if not hasattr(self.rules, "action_of"):
            return True
        hand = self.state.positions[self.state.player]
        return (
            isinstance(hand, tuple)
            and all(number == move.piece for number, move in self._moves.items())
            and (action in range(len(hand)) or self._observable.actions == len(hand))
        )

    def _by_action(self, moves: tuple[Any, ...]) -> dict[int, Any]:
        action_of = getattr(self.rules, "action_of", lambda move: move.piece)
        actions, found = range(self._observable.actions), {action_of(move): move for move in moves}
        if len(found) < len(moves) or any(action not in actions for action in found):
            raise SetupError(
                f"Each of these moves needs its own action below {len(actions)}: {brief(moves)}. "
                "Give the ruleset an action_of method, or raise its actions."
            )
        return found


def seed_from(rng: np.random.Generator) -> int:
    return int(rng.integers(2**53))


def _picture_of(rules: object, state: object) -> NDArray[np.uint8]:
    from PIL import Image  # It would slow the start of every program that never draws.

    png = to_png(rules, state, size=_FRAME_SIZE)  # type: ignore[arg-type]  # It checks.
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


def _is_decided(state: Any) -> bool:
    return bool(state.winners or state.is_over)


def _masked(action: object) -> IllegalMove:
    return IllegalMove("not_legal", f"The action {brief(action)} is not in the action mask.")
