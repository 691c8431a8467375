"""The rules of a race that a config describes."""

from collections.abc import Iterator, Mapping
from typing import Any, final

import attrs

from boardrace.config.special import SpecialSquare
from boardrace.core.die import total
from boardrace.games import common
from boardrace.games.race import keys, throws
from boardrace.games.race.cell_map import CellMap
from boardrace.games.race.cells import Cell
from boardrace.games.race.combinations import players_of
from boardrace.games.race.config import RaceGameConfig
from boardrace.games.race.special import RaceSquare
from boardrace.languages.sentences import say, say_as
from boardrace.race import (
    Board,
    Capture,
    Enter,
    Overshoot,
    Race,
    RaceState,
    Route,
    Rule,
    SquareLimit,
    Squares,
)


@final
class RaceGame(Race[RaceState[tuple[int, ...]]]):
    """A game of `game = "race"` under one config: a `Ruleset[RaceState, Move]`.

    `state.positions[player][piece]` is a piece's position. On a board of numbered squares that all
    players follow, that is its square. Elsewhere it counts along the player's route from 1, and
    then along each fork.

    Args:
        config: The board and the rules. By default, 40 plain squares and one die.

    Attributes:
        config: The whole config, as in `rules.config.board.squares` or `rules.config.rules.die`.

    Raises:
        ConfigError: A game might never end.

    Examples:
        >>> import boardrace
        >>> ur = boardrace.load("royal-game-of-ur")
        >>> [move.end for move in ur.legal_moves(ur.start(), 4)]
        [4]
    """

    game, called = "race", say_as("title", "The race")
    config: RaceGameConfig

    def __init__(self, config: RaceGameConfig | None = None) -> None:
        config = common.require_config(config, RaceGameConfig)
        board, rules, cell_map = config.board, config.rules, CellMap(config.board)
        super().__init__(
            config,
            _board(config, cell_map),
            throws.dice_of(rules),
            rules_of(config, cell_map),
            pieces=board.pieces,
            players=players_of(rules, cell_map),
            pieces_out=board.pieces_out,
            pieces_to_win=rules.pieces_to_win,
            stacking="together" if rules.move_together else "alike",
            teams=rules.teams,
            may_pass=rules.may_pass,
            play_on=rules.play_on,
        )

    def sentences(self) -> Iterator[tuple[str, str]]:
        board, rules = self.config.board, self.config.rules
        yield from super().sentences()
        for start, end in board.step_back.items() if min(map(total, self.dice.die)) < 0 else ():
            yield "counts", self._stepping_back(start, end)
        if rules.landing == "share" and not rules.square_limit:
            yield "together", say("Pieces can share a square.")
        if rules.landing == "capture" and board.pieces > 1 and rules.square_limit != 1:
            yield (
                "together",
                say("If you land on several of an opponent's pieces, you capture them all."),
            )
        if rules.overshoot == "stay" and _having(self.config, "move_again"):
            yield "winning", say("If moving again would take you too far, stay on that square.")
        earning = [self.dice.again, rules.extra_roll_on_capture, rules.extra_roll_on_home]
        if sum(map(bool, [*earning, _having(self.config, "roll_again")])) > 1:
            yield "rewards", say("One roll never earns more than one extra roll.")

    def _stepping_back(self, start: Cell, end: Cell) -> str:
        route = self.board.routes[0]
        way = [route.cells[at] for at in route.paths(0, len(route.cells))[0] if at in route.cells]
        if (start, end) == (way[0], way[-1]) and not self.board.routes[1:]:
            return say("A step back from the first square leads to the last.")
        return say("A step back from square {start} leads to square {end}.", start=start, end=end)


def rules_of(config: RaceGameConfig, cell_map: CellMap) -> Iterator[Rule]:
    """The rule that each key stands for, in the order in which they are asked."""
    board, rules = config.board, config.rules
    if rules.entry_rolls:
        yield Enter(rules.entry_rolls, rules.entry_walks)
    yield Overshoot(rules.overshoot)
    yield from _landing(config, cell_map.routes)
    if rules.first_piece_free:
        yield keys.FirstPieceFree()
    if rules.opening_rolls:
        cells = {throws.roll_of(roll): cell for roll, cell in rules.opening_rolls.items()}
        yield keys.OpeningRolls(cells)
    if rules.finish_rolls:
        yield keys.FinishRolls(rules.finish_rolls)
    if rules.square_limit:
        yield SquareLimit(rules.square_limit)
    yield from common.rewards(rules)
    if board.special or board.ladders or board.snakes:
        yield from (_squares(config, cell_map, route) for route in cell_map.routes)


def _having(config: RaceGameConfig, key: str) -> frozenset[Cell]:
    return frozenset(cell for cell, entry in config.board.special.items() if getattr(entry, key))


def _landing(config: RaceGameConfig, routes: list[Route]) -> Iterator[Rule]:
    traps, safe = _having(config, "trap"), _having(config, "safe")
    if config.rules.landing == "capture":
        yield Capture(on_safe=config.rules.safe_landing, safe_cells=safe | traps)
    elif config.rules.landing == "stay":
        yield keys.StayIfTaken(room=safe | traps)
    if traps:
        in_traps = {at for route in routes for cell in traps for at in route.positions_on(cell)}
        yield keys.Traps(traps, frozenset(in_traps | {route.finish for route in routes}))


def _squares(config: RaceGameConfig, cell_map: CellMap, route: Route) -> Squares:
    """The config speaks of cells, and the rule of one route's positions."""
    board, special, jumps = config.board, {}, {}
    ends: Mapping[Any, int] = {**board.ladders, **board.snakes}
    entries: Mapping[Any, RaceSquare] = board.special
    for at, cell in route.cells.items():
        if cell in ends:
            jumps[at] = cell_map.leads_to(route, at, ends[cell])
        if entry := entries.get(cell):
            shared = {key: getattr(entry, key) for key in attrs.fields_dict(SpecialSquare)}
            shared["go_to"] = entry.go_to and cell_map.leads_to(route, at, entry.go_to)
            special[at] = SpecialSquare(**shared)
    return Squares(
        special,
        jumps=jumps,
        move_again=[
            at for cell in _having(config, "move_again") for at in route.positions_on(cell)
        ],
        chain=config.rules.chain_effects,
        route=route,
        right_answer_percent=config.rules.right_answer_percent,
    )


def _board(config: RaceGameConfig, cell_map: CellMap) -> Board:
    special = config.board.special
    icons = {cell: icon for cell, entry in special.items() if (icon := _icon(entry, cell_map))}
    squares = dict(cell_map.squares)
    for key, word in (("safe", say("Safe")), ("trap", say("Trap"))):
        cells = _having(config, key)
        elsewhere = {icon for cell, icon in icons.items() if cell not in cells}
        # An icon that no other square has says it well enough.
        if any(cell not in icons or icons[cell] in elsewhere for cell in cells):
            squares |= {cell: attrs.evolve(squares[cell], label=word) for cell in cells}
    return Board(
        squares,
        cell_map.routes,
        numbered=cell_map.is_numbered,
        icons=icons,
        drawn_as=config.board.drawn_as,
    )


def _icon(entry: RaceSquare, cell_map: CellMap) -> str | None:
    """Where squares have no numbers to go by, the two commonest kinds get their usual marks."""
    plain = attrs.evolve(entry, roll_again=False, safe=False, colour=None) == RaceSquare()
    if entry.icon or cell_map.is_numbered or not plain:
        return entry.icon
    return "star" if entry.roll_again else "cross" if entry.safe else None
