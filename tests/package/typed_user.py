"""A user's program, for both checkers. An ignore that is not needed fails it too."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import assert_type

import boardrace
from boardrace import Game, IllegalMove, Move, Ruleset, Simulation, Step
from boardrace.bots import Bot, Hint, MonteCarlo, bots_for, hints
from boardrace.events import Event
from boardrace.games.ludo import Ludo, LudoRules, LudoState
from boardrace.games.snakes import SnakesAndLadders, SnakesState
from boardrace.plugins import Die, Explains, Observable
from boardrace.race import Board, Dice, Race, RaceConfig, RaceState, Route

Roll = int | str | tuple[int | str, ...]

ludo = boardrace.load("ludo")
state = ludo.start(players=4)
assert_type(state.positions, tuple[tuple[int, ...], ...])
assert_type(ludo.legal_moves(state, 6), tuple[Move, ...])
assert_type(ludo.apply(state, ludo.legal_moves(state, 6)[0]), LudoState)
assert_type(boardrace.state_from_data(ludo, boardrace.to_data(state)), LudoState)
assert_type(boardrace.load("chutes-and-ladders").start(), SnakesState)
assert_type(boardrace.load({"squares": 30}, SnakesAndLadders).start(), SnakesState)

board = boardrace.load({"squares": 30})
assert_type(board, Race)
assert_type(board.setup((3, 5)), RaceState)
assert_type(board.start().positions[0], int | tuple[int, ...])
assert_type(board.legal_moves(board.start(), 3), tuple[Move, ...])
assert_type(board.to_svg(board.start()), str)
assert_type(board.rule_sheet(), str)
assert_type(Game(board).state, RaceState)
assert Game(board).rules.geometry.width > 0

game = Game(ludo, seed=1)
assert_type(game.rules, Ludo)
assert_type(game.rules.geometry.width, float)
assert_type(game.state, LudoState)
assert_type(roll := game.roll(), Roll)
assert_type(game.legal_moves[0], Move)
assert_type(game.find_move(game.legal_moves[0].piece), Move)
assert_type(hints(ludo, game.state, roll), tuple[Hint[Move], ...])
assert_type(bots_for(ludo)["expert"](ludo, state, game.legal_moves, random.Random(1)), Move)
assert_type(game.play(game.legal_moves[0]), tuple[Event, ...])
assert_type(next(game.replay()), Step[LudoState, Move])
assert_type(Game.from_json(game.to_json()).state, RaceState)
assert_type(Game.from_json(game.to_json()).rules, Race)
assert_type(Game.from_json(game.to_json(), rules=ludo).state, LudoState)
assert_type(Game.from_json(game.to_json(), rules=ludo).rules, Ludo)


def rematch(last: Game[LudoState, Move]) -> Game[LudoState, Move]:
    assert_type(last.rules, Ruleset[LudoState, Move])
    assert_type(Game(last.rules).state, LudoState)
    assert_type(Game.from_json(last.to_json(), rules=last.rules).state, LudoState)
    return Game(last.rules)


def picture(shown: Game[LudoState, Move, Ludo]) -> str:
    return shown.rules.to_svg(shown.state)


class Match(Game[LudoState, Move]):
    def __init__(self) -> None:
        super().__init__(ludo, players=2)


rematch(game)
rematch(Match())
rematch(Game[LudoState, Move](ludo))
picture(game)


def furthest(rules: Ludo, state: LudoState, moves: Sequence[Move], rng: random.Random) -> Move:
    return max(moves, key=lambda move: move.end or 0)


bots: list[Bot] = [furthest, MonteCarlo(playouts=1, depth=1)]
run = boardrace.simulate(ludo, bots=bots, games=1, max_rolls=5)
assert_type(run.game(0).state, LudoState)
runs: list[Simulation] = [run, boardrace.simulate(board, games=1)]


def with_files_and_extras(path: Path, name: str) -> None:
    assert_type(boardrace.load(path), Race)
    assert_type(boardrace.load(name), Race)
    assert_type(boardrace.load(path, Ludo), Ludo)
    assert_type(boardrace.to_png(board, board.start()), bytes)
    assert_type(boardrace.to_pdf(ludo), bytes)
    assert_type(boardrace.analysis.analyze(board).turns.median, int)
    assert_type(boardrace.analysis.solve(board).best_move(board.start(), 3), Move)


def mistakes(snakes: SnakesState) -> None:
    ludo.legal_moves(snakes, 6)  # type: ignore[arg-type]
    game.play(3)  # type: ignore[arg-type]
    game.rules.to_svg(snakes)  # type: ignore[arg-type]
    board.to_sgv()  # type: ignore[attr-defined]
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

    def why_not(self, pot: Pot, roll: int, piece: int) -> IllegalMove | None:
        return None

    actions = 1

    def observe(self, pot: Pot, player: int, roll: int | None) -> list[float]:
        return [0.0]


fits: Ruleset[Pot, Throw] = Outsider()
does_not: Ruleset[Pot, Throw] = Incomplete()  # type: ignore[assignment]
explains: Explains[Pot] = Outsider()
observable: Observable[Pot] = Outsider()
assert_type(Game(Outsider()).rules, Outsider)
assert_type(Game(Outsider()).state, Pot)
assert_type(Game(Outsider()).legal_moves, tuple[Throw, ...])
assert_type(Game(Outsider()).history, tuple[Throw, ...])
assert_type(Game(fits).history, tuple[Throw, ...])

weights: dict[int, int] = {1: 3, 2: 1}
Die(weights)


class Dash(Race):
    def __init__(self, config: RaceConfig | None = None) -> None:
        super().__init__(config or RaceConfig(), Board("a b", Route("a b")), Dice([1, 2]))


assert_type(Dash().legal_moves(Dash().start(), 1), tuple[Move, ...])
assert_type(Game(Dash()).rules, Dash)
