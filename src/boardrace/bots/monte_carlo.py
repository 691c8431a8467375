import random
from collections.abc import Sequence
from typing import Any

import attrs

from boardrace.bots.base import random_bot
from boardrace.core.dice import GeneratorDice
from boardrace.core.numbers import require_whole
from boardrace.core.roller import Roller
from boardrace.core.ruleset import M, Ruleset, S

_DEPTH_WITH_EVALUATION = 24
LONGEST_PLAYOUT = 2000


def play_out(rules: Ruleset[S, Any], state: S, seed: int, depth: int) -> tuple[S, int]:
    """Random play to a result, or for `depth` rolls: the last state, and the moves made."""
    dice, choices = GeneratorDice(random.Random(seed).randrange), random.Random(seed + 1)
    roller, played = Roller(rules, dice, depth), 0
    while not (state.winners or state.is_over) and (roll := roller.roll_for(state)) is not None:
        moves = rules.legal_moves(state, roll)
        state = rules.apply(state, random_bot(rules, state, moves, choices))
        played += 1
    return state, played


@attrs.frozen
class MonteCarlo:
    """A bot for any ruleset: it plays each move out at random and takes the one that wins most.

    Its name, with the defaults, is `monte-carlo`.

    Attributes:
        playouts: How many games it plays from each move.
        depth: The most rolls in a playout. By default 24 if the ruleset has `evaluate` to judge
            the position then, and otherwise 2,000, after which the playout counts as a draw.

    Raises:
        SetupError: Either is below 1.
    """

    playouts: int = 30
    depth: int | None = None

    def __attrs_post_init__(self) -> None:
        require_whole("playouts", self.playouts, 1)
        if self.depth is not None:
            require_whole("depth", self.depth, 1)

    def __call__(self, rules: Ruleset[S, M], state: S, moves: Sequence[M], rng: random.Random) -> M:
        # Every move meets the same luck, so that less of the difference between them is noise.
        seeds = [rng.getrandbits(64) for _ in range(self.playouts)]
        afters = [rules.apply(state, move) for move in moves]
        scores = {
            after: sum(self._play_out(rules, after, state.player, seed) for seed in seeds)
            for after in dict.fromkeys(afters)
        }
        return moves[afters.index(max(scores, key=scores.__getitem__))]

    def _play_out(self, rules: Ruleset[Any, Any], state: Any, player: int, seed: int) -> float:
        evaluate = getattr(rules, "evaluate", None)
        depth = self.depth or (_DEPTH_WITH_EVALUATION if evaluate else LONGEST_PLAYOUT)
        state, _ = play_out(rules, state, seed, depth)
        if state.winners:
            return float(player in state.winners)
        if evaluate and not state.is_over:
            return float(evaluate(state, player))
        return 1 / len(state.positions)
