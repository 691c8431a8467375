"""A rule author's code, for mypy and pyright to check. An ignore that is not needed fails too."""

from collections.abc import Iterator
from typing import assert_type

import attrs

import boardrace
from boardrace import IllegalMove, Move
from boardrace.games.ludo import Ludo, LudoBoard, LudoConfig
from boardrace.plugins import Die, register
from boardrace.race import (
    Board,
    Capture,
    Dice,
    HouseRule,
    Landing,
    Outcome,
    Race,
    RaceConfig,
    RaceState,
    Route,
    Rule,
    Rulebook,
)


@attrs.frozen
class ForAnyGame(HouseRule):
    name = "for-any-game"
    adds_counts = (5,)
    is_solitary = True
    answers = Die(["right", "wrong"])

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        assert_type(rules.pieces_on(state, move.player, move.end), list[tuple[int, int]])
        assert_type(rules.landing(state, move), Landing)
        assert_type(rules.routes(state)[0], Route)
        assert_type(state.pieces(move.player), tuple[int, ...])
        return rules.objection(state, move)

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        assert_type(outcome.state, RaceState)
        assert_type(self.adds_counts[0] + 1, int)

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield rules.board.on(["a"])


@attrs.frozen
class ForLudo(HouseRule[Ludo]):
    name = "for-ludo"
    bonus: int = 5

    @property
    def adds_counts(self) -> tuple[int, ...]:
        return (self.bonus,)

    def follow(self, rules: Ludo, outcome: Outcome) -> None:
        assert_type(rules.config.board, LudoBoard)
        rules.captures(outcome.state, outcome.move)


class Slips(Rule):
    adds_counts = 5  # type: ignore[assignment]

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        rules.legal_moves(outcome.state, 1)  # type: ignore[attr-defined]
        outcome.add_count("5", "luck")  # type: ignore[arg-type]

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> bool:  # type: ignore[override]
        return True


def every_race_is_a_rulebook() -> list[Rulebook]:
    dash = Race(RaceConfig(), Board("a b", Route("a b")), Dice({1: 2, 2: 1}), [Capture()])
    return [dash, boardrace.load("ludo"), boardrace.load("board.toml")]


def every_game_is_a_race() -> list[Race]:
    presets = (
        boardrace.load("ludo"),
        boardrace.load("pachisi"),
        boardrace.load("chutes-and-ladders"),
    )
    return [*presets, boardrace.load("board.toml")]


class Dash(Race):
    config: RaceConfig

    def __init__(self, config: RaceConfig) -> None:
        super().__init__(config, Board("a b", Route("a b")), Dice(2), [Capture(), ForDash()])


class ForDash(Rule[Dash]):
    def follow(self, rules: Dash, outcome: Outcome) -> None:
        assert_type(rules.config.name, str | None)


register(ForAnyGame)
register(ForLudo)
Ludo(LudoConfig(house_rules=(ForAnyGame(), ForLudo())))
