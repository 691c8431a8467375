"""The graph of `Played` for Snakes and Ladders under its own keys, some ten times as fast.

The designer weighs hundreds of boards, and a large one has millions of steps. So this restates the
run of sixes, and a test holds the two equal. It declines any config that `COVERAGE` does not list.
"""

from array import array
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardrace.analysis.coverage import Coverage
from boardrace.analysis.markov.chain import Chain
from boardrace.analysis.markov.graph import Graph
from boardrace.analysis.markov.linear import Floats
from boardrace.config.special import effects_of
from boardrace.core.die import total
from boardrace.core.errors import LimitError, SetupError
from boardrace.core.question import RIGHT, WRONG
from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.rules import SnakesAndLadders
from boardrace.games.snakes.state import SnakesState
from boardrace.games.throws import dice_of

MOST_JUMPS = 5_000
MOST_STEPS = 2_000_000
COVERAGE = Coverage(
    SnakesConfig(),
    any_value=(
        *("board.squares", "board.columns", "board.ladders", "board.snakes", "board.special"),
        *("rules.die", "rules.extra_roll_on", "rules.extra_roll_on_doubles"),
        *("rules.entry_rolls", "rules.overshoot", "rules.play_on", "rules.players"),
        *("rules.right_answer_percent", "questions"),
    ),
    only={"rules.three_sixes": ("undo", "skip", "restart", "allow")},
)
_COVERED_EFFECTS = {"go_to", "move", "miss_turns", "roll_again"}

_RUNS = 3
_ANSWERS = RIGHT, WRONG
_NOT_ASKED, _ASKED, _ASKED_AFTER_SIX = range(3)


class Node(NamedTuple):
    """All that one token's future depends on, but for turns that it has still to miss.

    At a question, `sixes` already counts the roll that led there.
    """

    square: int
    sixes: int = 0
    before_sixes: int | None = None
    asked: int = _NOT_ASKED


START = Node(0)


def not_covered(config: SnakesConfig) -> Iterator[str]:
    """The keys that are set in a way that this graph does not know."""
    yield from (key.rpartition(".")[2] for key, _ in COVERAGE.beyond(config))
    if min(map(total, dice_of(config.rules).die)) < 1:  # It takes every roll for a step forward.
        yield "such a die"
    for square in config.board.special.values():
        yield from (key for key in effects_of(square) if key not in _COVERED_EFFECTS)
        yield from (key for key in ("via", "seats") if getattr(square, key))


def require_covered(config: SnakesConfig) -> None:
    for key in not_covered(config):
        raise SetupError(f"Boards cannot be designed with {key}. Leave it out.")


class Steps:
    """Each node that play can reach, numbered from the root, with a step for each face or answer.

    Attributes:
        graph: The steps.
        chain: Their figures.
        squares: Each node's square.
        sixes: Each node's sixes in a row.
        is_fresh: Whether a turn can start at each node: no run of sixes, and no question.
        landings: Where each step's walk ends, before any jump. 0 if it has no walk.
    """

    def __init__(self, rules: SnakesAndLadders, root: Node = START) -> None:
        board, die = rules.config.board, rules.die(rules.start())
        house, track = rules.config.rules, rules.squares
        if (jumps := len(track.leads_to)) > MOST_JUMPS:
            effects = jumps > len(board.ladders) + len(board.snakes)
            kinds = "jumps and squares that move a token" if effects else "snakes and ladders"
            raise LimitError(
                f"{jumps:,} {kinds} are past the limit of {MOST_JUMPS:,} for odds. Use simulate."
            )
        self._game, self._track, self._last = rules, track, board.squares
        self._rolls, self._faces = list(map(total, die)), {total(roll): roll for roll in die}
        self._rule, self._width = house.three_sixes, self._last + 1
        self._open_road = range(1, self._width - max(self._rolls))
        self._landing = lru_cache(20_000)(self._ask_landing)
        self._again = [roll in rules.dice.again for roll in die]
        self._counted = [six and self._rule != "allow" for six in self._again]
        self._rests = list(range(self._width))
        for start, end in track.leads_to.items():
            self._rests[start] = end
        self._asking = _RUNS * self._width**2  # What a key gains for each step of `asked`.
        # The squares that can change whose roll is next, and the turns of the steps onto them.
        self._stops = {
            at
            for at in track.special
            if at in track.questions or track.turns_missed(at) or track.rolls_again(at)
        }
        self._turns_at_stops: dict[int, int] = {}

        keys, targets = self._explore(self._key(*root))
        self._by_key = np.argsort(keys)
        self._sorted_keys = keys[self._by_key]
        runs, self.squares = np.divmod(keys, self._width)
        self.sixes, rolling = runs % _RUNS, keys < self._asking
        self.is_fresh = rolling & (self.sixes == 0)
        widths = np.where(rolling, len(die), len(_ANSWERS))
        is_roll = np.repeat(rolling, widths)

        forfeits = np.outer(self.sixes[rolling] == 2, self._counted)
        self.landings = np.zeros(len(targets), np.int64)
        self.landings[is_roll] = (self._landings(self.squares[rolling]) * ~forfeits).ravel()

        finishes = targets % self._width == self._last
        turns = np.zeros(len(targets), np.int8)
        turns[is_roll] = (forfeits | ~np.array(self._again)).ravel()
        turns[list(self._turns_at_stops)] = list(self._turns_at_stops.values())
        turns[finishes] = 1

        chances, which_chance = list(die.values()), np.zeros(len(targets), np.int16)
        which_chance[is_roll] = np.tile(np.arange(len(die), dtype=np.int16), rolling.sum())
        if questions := (~rolling).sum():
            right = Fraction(house.right_answer_percent, 100)
            which_chance[~is_roll] = np.tile([len(die), len(die) + 1], questions)
            chances += [right, 1 - right]

        found = self._by_key.take(np.searchsorted(self._sorted_keys, targets), mode="clip")
        self.graph = Graph(
            places=np.append(self.squares, board.squares),
            sources=np.repeat(np.arange(len(keys)), widths),
            targets=np.where(finishes, len(keys), found),
            chances=chances,
            which_chance=which_chance,
            turns=turns,
            rolls=is_roll.astype(np.int8),
        )
        self.chain = Chain(self.graph)

    @cached_property
    def times_landed(self) -> Floats:
        """For each square, the walks expected to end on it."""
        return np.bincount(self.landings, self.chain.times_taken(), self._width).astype(float)

    @property
    def turn_lengths(self) -> NDArray[np.int64]:
        """For each node, the steps in a full run of sixes if a turn starts there, or else 0."""
        return np.where(self.is_fresh, _RUNS * (2 if self._track.questions else 1), 0)

    def node_of(self, state: SnakesState, player: int) -> Node:
        square = state.positions[player]
        if player != state.player:
            return Node(square)
        before = None if state.before_sixes is None else state.before_sixes[player]
        if not state.asked:
            return Node(square, state.sixes, before)
        if state.roll not in self._game.dice.again:
            return Node(square, asked=_ASKED)
        sixes = 0 if self._rule == "allow" else state.sixes + 1
        return Node(square, sixes, before, _ASKED_AFTER_SIX)

    @cached_property
    def hits(self) -> dict[tuple[int | None, int], float]:
        """How often a token comes to a square from another, or by a walk (from `None`)."""
        track, landed = self._track, self.times_landed.tolist()
        hits: dict[tuple[int | None, int], float] = {
            (None, at): n for at, n in enumerate(landed) if at
        }
        right = self._game.config.rules.right_answer_percent / 100
        for at, end in sorted(track.leads_to.items()):
            chance = (
                1 if at not in track.questions else right if track.acts(at, RIGHT) else 1 - right
            )
            hits[at, end] = landed[at] * chance
        return hits

    def number(self, node: Node) -> int | None:
        """The node's number, if play can reach it."""
        key = self._key(*node)
        at = np.searchsorted(self._sorted_keys, key)
        return int(self._by_key[at]) if key in self._sorted_keys[at : at + 1] else None

    def _key(self, square: int, sixes: int, before_sixes: int | None, asked: int = 0) -> int:
        """A node as one number. At the start of a turn, that is its square."""
        return square + self._width * (sixes + _RUNS * (before_sixes or 0)) + self._asking * asked

    def _explore(self, root: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The keys of the nodes, and of where each step leads from them."""
        keys, targets, seen = array("q"), array("q"), set()
        waiting = [root]
        while waiting:
            if (key := waiting.pop()) in seen or key % self._width == self._last:
                continue
            seen.add(key)
            keys.append(key)
            row = self._after(key) if key < self._asking else []
            if self._stops:
                row = self._with_stops(key, row, len(targets))
            targets.fromlist(row)
            waiting += [target for target in row if target not in seen]
            if len(targets) > MOST_STEPS:
                raise LimitError(
                    f"The odds of this game take more than the limit of {MOST_STEPS:,} steps "
                    "(positions times faces). Use fewer squares or faces, or use simulate."
                )
        return np.asarray(keys), np.asarray(targets)

    def _after(self, key: int) -> list[int]:
        """Where each roll leads, if no square asks a question or changes the turn."""
        run, square = divmod(key, self._width)
        before, sixes = divmod(run, _RUNS)
        if square in self._open_road:
            ends = [self._rests[square + roll] for roll in self._rolls]
        else:
            landings = (self._landing(square, roll) for roll in self._rolls)
            ends = [self._track.rest(landing) if landing else square for landing in landings]
        if sixes == 2:
            back = square if self._rule == "skip" else before if self._rule == "undo" else 0
            return [back if six else end for end, six in zip(ends, self._counted, strict=True)]
        if sixes == 0 and self._rule == "undo":
            before = square
        one_more = self._key(0, sixes + 1, before)
        return list(map(add, ends, map(one_more.__mul__, self._counted)))

    def _with_stops(self, key: int, row: list[int], first: int) -> list[int]:
        """A node's steps as the special squares leave them. `first` is the number of the first."""
        asked, square = key // self._asking, key % self._width
        run = key % self._asking - square
        if asked:
            six = asked == _ASKED_AFTER_SIX
            return [
                self._rest(step, square, answer, run, six)
                for step, answer in enumerate(_ANSWERS, first)
            ]
        for face, (roll, six) in enumerate(zip(self._rolls, self._again, strict=True)):
            landing = self._landing(square, roll)
            forfeit = self._counted[face] and run // self._width % _RUNS == 2
            if forfeit or landing not in self._stops:
                continue
            run_after = row[face] - row[face] % self._width
            if landing in self._track.questions:
                self._turns_at_stops[first + face] = 0
                waiting = self._asking * (_ASKED_AFTER_SIX if six else _ASKED)
                row[face] = landing + run_after + waiting
            else:
                row[face] = self._rest(first + face, landing, None, run_after, six)
        return row

    def _rest(self, step: int, square: int, answer: str | None, run: int, six: bool) -> int:
        """Note the turns of a step that ends with this square's effect, and give its target."""
        missed = self._track.turns_missed(square, answer)
        goes_on = not missed and (six or self._track.rolls_again(square, answer))
        self._turns_at_stops[step] = 0 if goes_on else 1 + missed
        return self._track.rest(square, answer) + (run if goes_on else 0)

    def _landings(self, starts: NDArray[np.int64]) -> NDArray[np.int64]:
        landings = starts[:, None] + np.array(self._rolls)
        (edges,) = np.nonzero((starts == 0) | (starts >= self._open_road.stop))
        squares, which = np.unique(starts[edges], return_inverse=True)
        rows = [[self._landing(at, roll) for roll in self._rolls] for at in squares.tolist()]
        if rows:
            landings[edges] = np.array(rows)[which]
        return np.asarray(landings)

    def _ask_landing(self, square: int, count: int) -> int:
        """Where a walk ends, before any jump. 0 if the token cannot move."""
        if square in self._open_road:
            return square + count
        (move,) = self._game.lone_moves(square, self._faces[count])
        return 0 if move.against else move.landed or 0
