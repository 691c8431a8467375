"""What a bot is, the two that play any game, and finding one by name."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from boardrace.config.registry import plugin_of
from boardrace.core.abilities import restated_as
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.numbers import require_whole
from boardrace.core.ruleset import M, Ruleset, S, require_moves
from boardrace.dice.roller import Roller
from boardrace.dice.throwers import GeneratorDice
from boardrace.engine.engine import Engine
from boardrace.languages.text import brief, either

_DEPTH_WITH_EVALUATION = 24
LONGEST_PLAYOUT = 2000

Bot: TypeAlias = Callable[[Any, Any, tuple[M, ...], random.Random], M]
"""`bot(rules, state, moves, rng)` returns one of `moves`.

`rules` is the `Ruleset`, `state` is the position, and `moves` are the legal moves of the roll.
`rng` is the bot's own `random.Random`, never the game's dice. The library asks a bot only when
there is more than one move.

Examples:
    >>> def last(rules, state, moves, rng):
    ...     return moves[-1]
    >>> rules = boardrace.load({"squares": 12, "pieces": 2})
    >>> boardrace.simulate(rules, bots=[last, "random"], games=4, seed=1).wins
    (0, 4)
"""


@restated_as("random")
def random_bot(rules: object, state: object, moves: Sequence[M], rng: random.Random) -> M:
    """Any of the moves, each as likely as the next. Its name is `random`.

    Examples:
        >>> rules = boardrace.load({"squares": 12, "pieces": 2})
        >>> boardrace.simulate(rules, players=2, bots=random_bot, games=4, seed=1).wins
        (2, 2)
    """
    require_moves(moves)
    return moves[int(rng.random() * len(moves))]


def ask(
    bot: Bot[M], rules: Ruleset[Any, M], state: object, moves: tuple[M, ...], rng: random.Random
) -> M:
    if len(moves) == 1:
        return moves[0]
    choice = bot(rules, state, moves, rng)
    # `apply` alone would let a bot play a roll of its own choosing.
    for move in moves:
        if move is choice:
            return move
    if choice in moves:
        return moves[moves.index(choice)]
    name = getattr(bot, "__name__", type(bot).__name__)
    raise IllegalMove(
        "not_legal", f"The bot {name} returned {brief(choice)}, not one of the moves it was given."
    )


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

    Examples:
        >>> rules = boardrace.load({"squares": 12, "pieces": 2})
        >>> bots = [MonteCarlo(playouts=2, depth=4), "random"]
        >>> boardrace.simulate(rules, bots=bots, games=1, seed=1).wins
        (1, 0)
    """

    playouts: int = 30
    depth: int | None = None

    def __attrs_post_init__(self) -> None:
        require_whole("playouts", self.playouts, 1)
        if self.depth is not None:
            require_whole("depth", self.depth, 1)

    def __call__(self, rules: Ruleset[S, M], state: S, moves: Sequence[M], rng: random.Random) -> M:
        """Choose one of `moves`, as any `Bot` does."""
        require_moves(moves)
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


def bots_for(rules: Ruleset[Any, M]) -> dict[str, Bot[M]]:
    """The bots that can play this ruleset, by name: `random`, `monte-carlo` and the game's own.

    Examples:
        >>> sorted(bots_for(boardrace.load("ludo")))
        ['expert', 'greedy', 'master', 'monte-carlo', 'random']
    """
    plugin = plugin_of(rules)
    of_engine: Mapping[str, Bot[M]] = {}
    if isinstance(rules, Engine):
        of_engine = getattr(type(rules), "bots", {})
    named = {**of_engine, **(plugin.bots if plugin else {})}
    return {"random": random_bot, "monte-carlo": MonteCarlo(), **named}


def find_bot(rules: Ruleset[Any, Any], bot: Bot | str) -> Bot:
    if callable(bot):
        return bot
    known = bots_for(rules)
    if not isinstance(bot, str) or bot not in known:
        raise SetupError(f"This game has no bot {brief(bot)}. Use {either(known)}.")
    return known[bot]


def seat_bots(
    rules: Ruleset[Any, Any], bots: Bot | str | Sequence[Bot | str], seats: int
) -> tuple[Bot, ...]:
    """One bot for each seat. One alone takes them all."""
    listed = [bots] if isinstance(bots, str) or not isinstance(bots, Sequence) else bots
    if len(listed) not in (1, seats):
        raise SetupError(f"Give one bot for all, or one for each of {seats}, not {len(listed)}.")
    return tuple(find_bot(rules, bot) for bot in listed) * (seats // (len(listed) or 1))
