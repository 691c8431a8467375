"""Whether other pieces bar a move. It restates the hooks `forbid` and `allow`."""

from boardrace.race.kernel.board import (
    is_held,
    landing_on,
    landing_spot,
    movers_of,
    pieces_on,
    stack_of,
    waiting,
)
from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.pointers import bits, how_many
from boardrace.race.kernel.records import (
    BARRED,
    BARRIER,
    BLOCKED,
    CAPTURES_WHEN_FULL,
    IS_TRICKY,
    NEEDS_SIX,
    NO_MOVE,
    NO_REASON,
    NOWHERE,
    SAFE_BLOCK,
    SWAP,
    Game,
    Move,
    Rules,
)


@quick_step
def minded_by(rules: Rules, game: Game) -> int:
    """The pieces that might bar a move by standing at its end."""
    alone = game.minded & rules.seats[game.player].minded
    return alone | (game.paired & rules.minds_pairs) | game.stood_together


@quick_step
def doubt_of(game: Game, move: Move, minded: int) -> int:
    """If it is 0, `is_open` says whether the move is legal."""
    return (move.way & (game.walls | IS_TRICKY)) | (game.on_cell[move.meets] & minded)


@step
def permitted(rules: Rules, game: Game, piece: int, straight_on: int, way: int) -> int:
    """This way on, or the move that is made in its place, or `NO_MOVE`."""
    move = rules.moves[way]
    if rules.takes_short_cuts and _has_a_shorter_way(rules, game, piece, straight_on, move):
        return NO_MOVE
    if move.otherwise == NO_MOVE:
        return way if _is_legal(rules, game, piece, move) else NO_MOVE
    short = rules.moves[move.otherwise]
    may_stop_short = _is_legal(rules, game, piece, short)
    # A piece lands on a star before it jumps from it.
    stays_on_the_star = rules.has_stars and (
        not may_stop_short or landing_on(rules, game, short, short.end).sent_back
    )
    if not stays_on_the_star and _is_legal(rules, game, piece, move):
        return way
    return move.otherwise if may_stop_short else NO_MOVE


@quick_step
def _is_legal(rules: Rules, game: Game, piece: int, move: Move) -> bool:
    if move.against != NO_REASON and not _is_allowed(rules, game, move, move.against):
        return False
    return not is_forbidden(rules, game, piece, move)


@quick_step
def _is_allowed(rules: Rules, game: Game, move: Move, reason: int) -> bool:
    seat = rules.seats[game.player]
    if reason == NEEDS_SIX:
        return rules.first_piece_free and waiting(rules, game, game.player) == seat.own
    if reason != BLOCKED or rules.entry_capture != CAPTURES_WHEN_FULL:
        return False
    there = pieces_on(rules, game, seat.start)
    comes_on = move.start == seat.base and move.end == seat.start
    return comes_on and how_many(there) == rules.full_start and there & seat.rivals != 0


@step
def is_forbidden(rules: Rules, game: Game, piece: int, move: Move) -> bool:
    movers = movers_of(rules, game, piece)
    is_blocked = move.way & game.walls != 0 and _is_blocked(rules, game, movers, move)
    if is_blocked and not _is_allowed(rules, game, move, BLOCKED):
        return True
    return (
        (rules.on_safe == BARRED and landing_on(rules, game, move, move.end).protected)
        or (rules.stays_if_taken and _is_taken(rules, game, move))
        or (rules.has_traps and _are_all_held(rules, game, movers))
        or (rules.passes_no_own and _passes_a_piece(rules, game, movers, move))
        or (rules.square_limit > 0 and _overfills_its_end(rules, game, movers, move))
        or (rules.landing == SWAP and _overfills_its_start(rules, game, movers, move))
        or (game.stood_together >> piece & 1 != 0 and _joins_again(rules, game, piece, move))
    )


@quick_step
def _is_blocked(rules: Rules, game: Game, movers: int, move: Move) -> bool:
    in_the_way = game.paired & ~movers
    if rules.blocks != BARRIER:
        in_the_way &= rules.seats[game.player].rivals
    for piece in bits(in_the_way):
        spot = rules.spots[game.at[piece]]
        is_a_block = spot.may_block and how_many(stack_of(rules, game, piece) & ~movers) > 1
        if spot.slot & move.way and is_a_block and _touches(rules, move, spot.cell):
            return True
    return False


@quick_step
def _touches(rules: Rules, move: Move, cell: int) -> bool:
    first = move.steps if rules.blocks == SAFE_BLOCK else 0
    for number in range(first, move.steps + move.stops):
        if rules.spots[rules.paths[move.path + number]].cell == cell:
            return True
    return rules.spots[move.end].cell == cell


@step
def _is_taken(rules: Rules, game: Game, move: Move) -> bool:
    seat = rules.seats[game.player]
    if move.end == move.start or rules.spots[move.end].has_room:
        return False
    if move.end != seat.base:
        return pieces_on(rules, game, move.end) & seat.rivals != 0
    for player in range(rules.players):
        if not (seat.side | game.out) >> player & 1 and waiting(rules, game, player):
            return True
    return False


@step
def _are_all_held(rules: Rules, game: Game, pieces: int) -> bool:
    for piece in bits(pieces):
        if not is_held(rules, game, piece):
            return False
    return True


@quick_step
def _passes_a_piece(rules: Rules, game: Game, movers: int, move: Move) -> bool:
    in_the_way = ~movers if rules.passes_no_other else rules.seats[game.player].own & ~movers
    for number in range(move.steps - 1):
        spot = rules.paths[move.path + number]
        if pieces_on(rules, game, spot) & in_the_way and not _stops_on(rules, move, spot):
            return True
    return False


@quick_step
def _stops_on(rules: Rules, move: Move, spot: int) -> bool:
    for number in range(move.stops):
        if landing_spot(rules, move, number) == spot:
            return True
    return False


@quick_step
def _overfills_its_end(rules: Rules, game: Game, movers: int, move: Move) -> bool:
    crowd = pieces_on(rules, game, move.end) | movers
    if how_many(crowd) <= rules.square_limit or not rules.spots[move.end].is_limited:
        return False
    if not crowd & rules.seats[game.player].rivals:  # Nobody could make room.
        return True
    landing = landing_on(rules, game, move, move.end)
    leaving = landing.captured | landing.swapped | (0 if move.asks else landing.bumped)
    return how_many(crowd & ~leaving) > rules.square_limit and not landing.sent_back


@step
def _overfills_its_start(rules: Rules, game: Game, movers: int, move: Move) -> bool:
    """Whoever is swapped goes to the square that the mover left."""
    there = pieces_on(rules, game, move.end) & ~movers
    may_swap_more = how_many(there) > how_many(movers) or move.stops > 0 or move.end == move.start
    if not (may_swap_more and rules.spots[move.start].is_limited):
        return False
    swapped = 0
    for number in range(move.stops + 1):
        swapped |= landing_on(rules, game, move, landing_spot(rules, move, number)).swapped
    crowd = (swapped | pieces_on(rules, game, move.start)) & ~(movers * (move.end != move.start))
    return swapped != 0 and how_many(crowd) > rules.square_limit


@quick_step
def _joins_again(rules: Rules, game: Game, piece: int, move: Move) -> bool:
    if move.meets == NOWHERE or move.end == game.stood[piece]:
        return False
    for other in bits(game.on_spot[move.end] & game.stood_together & ~(1 << piece)):
        if game.stood[other] == game.stood[piece]:
            return True
    return False


@step
def _has_a_shorter_way(rules: Rules, game: Game, piece: int, way: int, move: Move) -> bool:
    """Whether one of the ways on, of which `way` is the first, is shorter and open."""
    if not move.is_forward:
        return False
    steps_left = rules.spots[rules.paths[move.path]].steps_left
    while way != NO_MOVE:
        other = rules.moves[way]
        is_shorter = rules.spots[rules.paths[other.path]].steps_left < steps_left
        if other.is_forward and is_shorter and _is_legal(rules, game, piece, other):
            return True
        way = other.other_way
    return False
