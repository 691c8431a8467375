"""The legal moves, in the engine's order. It restates `Referee`, and the hook `prefer`."""

from boardrace.race.kernel.barring import doubt_of, is_forbidden, minded_by, permitted
from boardrace.race.kernel.board import captures, stack_of, waiting
from boardrace.race.kernel.compiling import quick_step, step
from boardrace.race.kernel.pointers import bits, how_many, lowest
from boardrace.race.kernel.records import (
    CLEAR_START,
    ENTER,
    FORFEIT,
    KEEP,
    NO_MOVE,
    NOBODY,
    OPEN_BLOCK,
    PASS,
    TAKE,
    WHOLE_ROLL,
    Game,
    Rules,
)
from boardrace.race.kernel.throwing import face_of


@quick_step
def list_options(rules: Rules, game: Game) -> int:
    """Fill in `game.options`, and give their number. There is always at least one."""
    face = face_of(rules, game)
    if game.asked != NOBODY:
        return _list(game, 0, game.asked, WHOLE_ROLL, _answer(rules, game))
    if game.sixes == 2 and face.is_six:
        return _list(game, 0, FORFEIT, WHOLE_ROLL, NO_MOVE)
    if face.is_kept and not game.is_under_way:
        return _list(game, 0, KEEP, WHOLE_ROLL, NO_MOVE)
    count = _list_moves(rules, game)
    if rules.duty_count and count > 1:
        count = _preferred(rules, game, count)
    _list(game, count, PASS, WHOLE_ROLL, NO_MOVE)
    return count + (rules.may_pass | (count == 0))


@quick_step
def _list(game: Game, count: int, piece: int, spend: int, move: int) -> int:
    option = game.options[count]
    option.piece, option.spend, option.move = piece, spend, move
    return count + 1


@quick_step
def _rows_of(rules: Rules, game: Game, face: int) -> int:
    seat = rules.seats[game.player]
    rows = seat.rows if game.has_captured >> game.player & 1 else seat.lapping_rows
    return rows + face * rules.spend_count


@quick_step
def _list_moves(rules: Rules, game: Game) -> int:
    """Nearly always the tables have it all. If anything is in doubt, it lists them again."""
    rows, leaders = _rows_of(rules, game, game.face), _leaders(rules, game)
    minded, count, doubts = minded_by(rules, game), 0, 0
    if how_many(game.in_hand) < 2:  # Fast path: one way to spend the roll.
        spend = lowest(game.in_hand) if game.in_hand else WHOLE_ROLL
        for piece in bits(leaders):
            way = _way_of(rules, game, rows + spend, piece)
            count = _list_if_open(rules, game, count, piece, spend, way)
            doubts |= doubt_of(game, rules.moves[way], minded)
        may_pair = rules.pairs != 0 and game.left[spend] > 1
    else:
        for piece in bits(leaders):
            for spend in bits(game.in_hand):
                way = _way_of(rules, game, rows + spend, piece)
                count = _list_if_open(rules, game, count, piece, spend, way)
                doubts |= doubt_of(game, rules.moves[way], minded)
        may_pair = True
    pairs = _pairs_in_hand(rules, game) if may_pair else 0
    return _list_with_care(rules, game, leaders, pairs) if doubts | pairs else count


@step
def _list_with_care(rules: Rules, game: Game, leaders: int, pairs: int) -> int:
    rows, minded, count = _rows_of(rules, game, game.face), minded_by(rules, game), 0
    spends, in_base = game.in_hand or 1 << WHOLE_ROLL, waiting(rules, game, game.player)
    for piece in bits(leaders | in_base):
        for spend in bits(spends * (leaders >> piece & 1) | pairs * (in_base >> piece & 1)):
            way = _way_of(rules, game, rows + spend, piece)
            if doubt_of(game, rules.moves[way], minded):
                count = _list_each_way(rules, game, count, piece, spend, way)
            else:
                count = _list_if_open(rules, game, count, piece, spend, way)
    return count


@quick_step
def _leaders(rules: Rules, game: Game) -> int:
    """The pieces that have moves of their own. Of a stack, that may be only the first."""
    own = rules.seats[game.player].own
    if rules.each_piece_moves:
        return own
    leaders = 0
    for piece in bits(own):
        stack = game.on_spot[game.at[piece]] & own
        leaders |= stack & -stack
    return leaders


@quick_step
def _way_of(rules: Rules, game: Game, row: int, piece: int) -> int:
    """Its move straight on."""
    return rules.rows[row] + rules.piece_offsets[piece] + game.at[piece]


@quick_step
def _pairs_in_hand(rules: Rules, game: Game) -> int:
    pairs = 0
    for number in bits(rules.pairs if waiting(rules, game, game.player) else 0):
        pair = rules.spends[number]
        if game.in_hand & pair.needs == pair.needs:
            pairs |= (game.left[pair.second] > (pair.first == pair.second)) << number
    return pairs


@quick_step
def _list_if_open(rules: Rules, game: Game, count: int, piece: int, spend: int, way: int) -> int:
    _list(game, count, piece, spend, way)  # The next writes over it, unless it is counted.
    return count + rules.moves[way].is_open


@quick_step
def _list_each_way(rules: Rules, game: Game, count: int, piece: int, spend: int, first: int) -> int:
    way = first
    while way != NO_MOVE:
        move = permitted(rules, game, piece, first, way)
        if move != NO_MOVE:
            count = _list(game, count, piece, spend, move)
        way = rules.moves[way].other_way
    return count


@step
def _answer(rules: Rules, game: Game) -> int:
    """It leads the piece on, unless that is barred."""
    led_on = rules.spots[game.at[game.asked]].answers + (not game.is_right)
    move = rules.moves[led_on]
    return move.otherwise if is_forbidden(rules, game, game.asked, move) else led_on


@quick_step
def _preferred(rules: Rules, game: Game, count: int) -> int:
    """The first duty that any move fulfils leaves only the moves that do."""
    for place in range(rules.duty_count):
        duty = rules.duties[place]
        bound = _bound_by(rules, game, duty)
        kept = 0
        for number in range(count if bound else 0):
            option = game.options[number]
            move, is_bound = rules.moves[option.move], bound >> option.piece & 1
            if is_bound and (duty != TAKE or captures(rules, game, move, True)):
                kept = _list(game, kept, option.piece, option.spend, option.move)
        if kept:
            return kept
    return count


@quick_step
def _bound_by(rules: Rules, game: Game, duty: int) -> int:
    """The pieces whose moves may fulfil a duty."""
    seat, in_base = rules.seats[game.player], waiting(rules, game, game.player)
    if duty == ENTER:
        return in_base
    if duty == CLEAR_START:
        return game.on_spot[seat.start] & seat.own if in_base else 0
    if duty != OPEN_BLOCK:
        return seat.own
    stacked = 0
    if face_of(rules, game).is_six and not game.had_counts:
        for piece in bits(game.paired & seat.own):
            stacked |= (how_many(stack_of(rules, game, piece)) > 1) << piece
    return stacked


@step
def has_a_way_on(rules: Rules, game: Game) -> bool:
    """Whether some roll would take a piece of the mover's somewhere. If so, it is no stalemate."""
    for number in range(rules.face_count):
        face = rules.faces[2 * number + (not waiting(rules, game, game.player))]
        spend = WHOLE_ROLL if face.is_whole else rules.counts[face.first]
        for piece in bits(rules.seats[game.player].own):
            way = _way_of(rules, game, _rows_of(rules, game, number) + spend, piece)
            move = rules.moves[permitted(rules, game, piece, way, way)]
            if move.end != move.start:
                return True
    return False
