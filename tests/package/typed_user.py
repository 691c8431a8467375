"""A user's program, for mypy to check. An ignore that is not needed fails it too."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_type

import boardrace
from boardrace import Game, Move, Ruleset
from boardrace.events import Event
from boardrace.games.ludo import Ludo, LudoRules, LudoState
from boardrace.games.snakes import SnakesAndLadders, SnakesState
from boardrace.race import Board, Dice, Race, RaceConfig, Route

ludo = boardrace.load("ludo")
state = ludo.start(players=4)
assert_type(state.positions, tuple[tuple[int, ...], ...])
assert_type(ludo.legal_moves(state, 6), tuple[Move, ...])
assert_type(ludo.apply(state, ludo.legal_moves(state, 6)[0]), LudoState)
assert_type(Game(ludo, seed=1).state, LudoState)
assert_type(Game(ludo).legal_moves[0], Move)
assert_type(Game.from_json("", rules=ludo).state, LudoState)
assert_type(boardrace.state_from_data(ludo, {}), LudoState)
assert_type(boardrace.load("chutes-and-ladders").start(), SnakesState)
assert_type(boardrace.load("board.toml", SnakesAndLadders).start(), SnakesState)
assert_type(boardrace.load({"pieces": 2}, Ludo), Ludo)
ludo.legal_moves(boardrace.load("snakes-and-ladders").start(), 6)  # type: ignore[arg-type]
LudoRules(blocks="walls")  # type: ignore[arg-type]


@dataclass(frozen=True)
class Pot:
    positions: tuple[int, ...]
    player: int = 0
    ranking: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    is_over: bool = False


@dataclass(frozen=True)
class Throw:
    roll: int
    piece: int | None = None


class Incomplete:
    def start(self, players: int = 2) -> Pot:
        return Pot((0,) * players)

    def die(self, pot: Pot) -> Mapping[int, Fraction]:
        return {1: Fraction(1)}

    def legal_moves(self, pot: Pot, roll: int) -> tuple[Throw, ...]:
        return (Throw(roll),)

    def apply(self, pot: Pot, throw: Throw) -> Pot:
        return pot


class Outsider(Incomplete):
    def events(self, pot: Pot, throw: Throw) -> tuple[Event, ...]:
        return ()


fits: Ruleset[Pot, Throw] = Outsider()
does_not: Ruleset[Pot, Throw] = Incomplete()  # type: ignore[assignment]
assert_type(Game(Outsider()).history, tuple[Throw, ...])


class Dash(Race):
    def __init__(self, config: RaceConfig | None = None) -> None:
        super().__init__(config or RaceConfig(), Board("a b", Route("a b")), Dice([1, 2]))


assert_type(Dash().legal_moves(Dash().start(), 1), tuple[Move, ...])
