"""The keys of a race that cannot go together."""

from collections.abc import Iterator

from boardrace.config.report import Conflict
from boardrace.core.errors import Problem
from boardrace.games.race import throws
from boardrace.games.race.board import RaceBoard
from boardrace.games.race.cell_map import CellMap
from boardrace.games.race.options import RaceRules
from boardrace.games.race.special import leads_on

MOST_STEPS = 25_000
MOST_CHAINED = 60

_BOARD = tuple(f"board.{key}" for key in ("map", "squares", "routes", "forks", "pieces"))


def players_of(rules: RaceRules, cell_map: CellMap) -> tuple[int, ...]:
    seats = len(cell_map.routes) if cell_map.routes[1:] else 4
    return tuple(rules.players or range(1, seats + 1))


def clashes(board: RaceBoard, rules: RaceRules) -> Iterator[Problem]:
    cell_map = CellMap(board)
    for check in (_of_seats, _of_the_die, _of_chains, _of_needs):
        for key, message in check(board, rules, cell_map):
            yield Conflict(key if "." in key else f"rules.{key}", message, *_BOARD)


def _of_seats(board: RaceBoard, rules: RaceRules, cell_map: CellMap) -> Iterator[tuple[str, str]]:
    routes, players, limit = cell_map.routes, players_of(rules, cell_map), rules.square_limit
    if routes[1:] and players[-1] > len(routes):
        yield "players", f"{players[-1]} cannot play on {len(routes)} routes; give each a route"
    if rules.teams and not any(count > 2 and count % 2 == 0 for count in players):
        yield "teams", "teams need an even number of players, four or more"
    if (rules.pieces_to_win or 0) > board.pieces:
        yield "pieces_to_win", f"a player has only {board.pieces}"
    for cell in rules.opening_rolls.values():
        if not all(route.positions_on(cell) for route in routes):
            yield "opening_rolls", f"{cell} must be a cell of every route"
    homes = len(routes[0].home)
    if limit and homes > 1 and homes * limit < (rules.pieces_to_win or board.pieces):
        yield "square_limit", f"{homes} home squares then have too little room for the pieces"
    firsts = [route.cells[route.paths(0, 1)[0][0]] for route in routes]
    sharing = max(map(firsts.count, firsts)) if routes[1:] else players[-1]
    if board.pieces_out and sharing > 1 and rules.landing != "share":
        yield (
            "board.pieces_out",
            f'opponents would begin on one cell, with landing = "{rules.landing}"',
        )
    elif limit and board.pieces_out * sharing > limit:
        yield "board.pieces_out", "the first cell would begin with more than its square_limit"


def _of_the_die(board: RaceBoard, rules: RaceRules, cell_map: CellMap) -> Iterator[tuple[str, str]]:
    cells, dice = max(len(route.cells) for route in cell_map.routes), throws.dice_of(rules)
    ways = sum(len({*dice.counts_of(roll)}) for roll in dice.die)
    if cells * ways > MOST_STEPS:
        yield "die", f"{ways:,} throws times {cells:,} cells is past the limit of {MOST_STEPS:,}"
    homes, counts = len(cell_map.routes[0].home), throws.counts_of(rules)
    fills_home = (rules.pieces_to_win or board.pieces) > (homes - 1) * (rules.square_limit or 0)
    only_strides = min(counts) >= 0 and 1 not in counts and rules.overshoot != "bounce"
    if homes > 1 and rules.square_limit and fills_home and only_strides:
        yield (
            "die",
            "with no roll of 1, a piece could wait for ever beside the last free home square",
        )


def _of_chains(board: RaceBoard, rules: RaceRules, cell_map: CellMap) -> Iterator[tuple[str, str]]:
    leading = len(board.ladders) + len(board.snakes) + sum(map(leads_on, board.special.values()))
    if rules.chain_effects and leading > MOST_CHAINED:
        yield "chain_effects", f"{leading:,} squares lead on, past the limit of {MOST_CHAINED}"


def _of_needs(board: RaceBoard, rules: RaceRules, cell_map: CellMap) -> Iterator[tuple[str, str]]:
    """A key that could do nothing is more likely a slip than meant."""
    for key in ("entry_walks", "first_piece_free"):
        if getattr(rules, key) and not rules.entry_rolls:
            yield key, "it needs entry_rolls, such as [6]"
    if rules.finish_rolls and rules.overshoot != "stay":
        yield "finish_rolls", 'it needs overshoot = "stay"'
    for key in ("extra_roll_on_capture", "capture_bonus"):
        if getattr(rules, key) and rules.landing != "capture":
            yield key, 'it needs landing = "capture"'
    if rules.safe_landing != "share" and rules.landing != "capture":
        yield "safe_landing", 'it needs landing = "capture"'
    if rules.three_sixes != "allow" and not (rules.extra_roll_on or rules.extra_roll_on_doubles):
        yield "three_sixes", "it needs extra_roll_on, such as [6]"
    if both := sorted({*rules.keep_rolls} & {*rules.extra_roll_on}):
        yield "keep_rolls", f"a kept {both[0]} already earns a throw; take it out of extra_roll_on"
    elif rules.keep_rolls and (
        rules.extra_roll_on or rules.extra_roll_on_doubles or rules.split_dice
    ):
        yield "keep_rolls", "it cannot go with split_dice, or with other rolls that earn a throw"
    if rules.split_dice and rules.opening_rolls:
        yield "opening_rolls", "it takes a whole roll, so it cannot go with split_dice"
    if rules.square_limit == 1 and any(entry.trap for entry in board.special.values()):
        yield "square_limit", "nobody could ever come to the rescue of a piece in a trap"
