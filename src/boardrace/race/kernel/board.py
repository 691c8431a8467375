"""Where the pieces stand, and what happens where one lands. It restates the hook `land`."""

from typing import NamedTuple

from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.pointers import bits, how_many
from boardrace.race.kernel.records import (
    BUMP,
    CAPTURE,
    CAPTURES_ALL,
    CAPTURES_WHEN_FULL,
    NOBODY,
    NOWHERE,
    SENT_BACK,
    SHARE,
    STRONG,
    SWAP,
    Game,
    Move,
    Rules,
)


@quick_step
def set_down(rules: Rules, game: Game, piece: int, spot: int) -> int:
    """Count a piece on a spot, and give the pieces that were on its cell."""
    cell = rules.spots[spot].meets
    others = game.on_cell[cell]
    game.on_spot[spot] |= 1 << piece
    game.on_cell[cell] = others | 1 << piece
    game.on_cell[NOWHERE] = 0
    return others


@quick_step
def pick_up(rules: Rules, game: Game, piece: int, spot: int) -> int:
    """The opposite. It gives the pieces that are left on the cell."""
    cell = rules.spots[spot].meets
    game.on_spot[spot] &= ~(1 << piece)
    game.on_cell[cell] &= ~(1 << piece)
    return game.on_cell[cell]


@step
def set_out(rules: Rules, game: Game) -> None:
    for piece in range(rules.players * rules.pieces):
        set_down(rules, game, piece, game.at[piece])


@step
def clear_away(rules: Rules, game: Game) -> None:
    for piece in range(rules.players * rules.pieces):
        game.on_spot[game.at[piece]] = game.on_cell[rules.spots[game.at[piece]].meets] = 0


@quick_step
def put(rules: Rules, game: Game, piece: int, end: int) -> None:
    neighbours = pick_up(rules, game, piece, game.at[piece]) | set_down(rules, game, piece, end)
    game.at[piece] = end
    if rules.minds_arrivals:
        game.clock += 1
        game.arrived[piece] = game.clock
        game.freed &= ~(1 << piece)
        game.minded = game.minded & ~(1 << piece) | rules.spots[end].is_minded << piece
    if rules.minds_stacks and neighbours:
        look_for_stacks(rules, game, game.paired | neighbours | 1 << piece)


@step
def send(rules: Rules, game: Game, piece: int, end: int) -> None:
    if game.at[piece] != end:
        put(rules, game, piece, end)


@step
def look_for_stacks(rules: Rules, game: Game, pieces: int) -> None:
    """Find `paired` and `walls` again. No piece but these can be in them."""
    paired = walls = 0
    for piece in bits(pieces):
        spot = rules.spots[game.at[piece]]
        paired |= (how_many(game.on_cell[spot.meets]) > 1) << piece
        walls |= spot.slot * is_in_a_block(rules, game, piece)
    game.paired, game.walls = paired, walls


@quick_step
def stack_of(rules: Rules, game: Game, piece: int) -> int:
    """The piece, and those of its player's that stand with it."""
    return game.on_spot[game.at[piece]] & rules.seats[rules.owners[piece]].own


@quick_step
def is_in_a_block(rules: Rules, game: Game, piece: int) -> bool:
    return rules.spots[game.at[piece]].may_block & (how_many(stack_of(rules, game, piece)) > 1)


@quick_step
def waiting(rules: Rules, game: Game, player: int) -> int:
    seat = rules.seats[player]
    return game.on_spot[seat.base] & seat.own


@quick_step
def movers_of(rules: Rules, game: Game, piece: int) -> int:
    """The piece, and any that it carries."""
    if rules.move_together and rules.spots[game.at[piece]].position != 0:
        return stack_of(rules, game, piece)
    return 1 << piece


@quick_step
def pieces_on(rules: Rules, game: Game, spot: int) -> int:
    return game.on_cell[rules.spots[spot].meets]


@quick_step
def landing_spot(rules: Rules, move: Move, number: int) -> int:
    """Each of a move's stops, and after them its end."""
    return rules.paths[move.path + move.steps + number] if number < move.stops else move.end


@step
def is_held(rules: Rules, game: Game, piece: int) -> bool:
    spot = rules.spots[game.at[piece]]
    if spot.holds_until_passed:
        return not game.freed >> piece & 1
    return spot.holds_while_alone and how_many(game.on_cell[spot.meets]) == 1


@step
def last_to_arrive(game: Game, pieces: int) -> int:
    last = NOBODY
    for piece in bits(pieces):
        if last == NOBODY or game.arrived[piece] > game.arrived[last]:
            last = piece
    return last


class Landing(NamedTuple):
    """As the engine's. The `bumped` are captured too, unless a question waits."""

    captured: int
    swapped: int
    bumped: int
    protected: bool
    sent_back: bool


@step
def landing_on(rules: Rules, game: Game, move: Move, spot: int) -> Landing:
    seat, there = rules.seats[game.player], pieces_on(rules, game, spot)
    rivals = there & seat.rivals
    if rivals and move.start == seat.base and there == pieces_on(rules, game, seat.start):
        if rules.entry_capture == CAPTURES_ALL:
            return Landing(rivals, 0, 0, False, False)
        if rules.entry_capture == CAPTURES_WHEN_FULL and how_many(there) == rules.full_start:
            return Landing(1 << last_to_arrive(game, rivals), 0, 0, False, False)

    exposed, protected, sent_back = 0, False, False
    for rival in bits(rivals):
        theirs = rules.spots[game.at[rival]]
        exposed |= (not theirs.is_safe) << rival
        protected |= theirs.is_safe and not theirs.is_trap
        sent_back |= rules.blocks == STRONG and is_in_a_block(rules, game, rival)
    if sent_back or (protected and rules.on_safe == SENT_BACK):
        return Landing(0, 0, 0, protected, True)
    return Landing(
        exposed if rules.landing == CAPTURE else 0,
        exposed if rules.landing == SWAP else 0,
        exposed if rules.landing == BUMP else 0,
        protected and rules.landing != SHARE,
        False,
    )


@step
def captures(rules: Rules, game: Game, move: Move, with_bumps: bool) -> bool:
    for number in range(move.stops + 1):
        landing = landing_on(rules, game, move, landing_spot(rules, move, number))
        if landing.captured or (with_bumps and landing.bumped):
            return True
    return False
