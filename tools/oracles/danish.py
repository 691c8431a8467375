"""Single moves of `ludo-danish` beside LUDOpy: every legal move of every roll, in random games."""

from importlib.metadata import version

from ludopy.player import Player

from tools.oracles.comparison import Disagreement, placed

ROLLS = 200_000
CONFIG = {"extends": "ludo-danish"}
WRONG = {"safe_start": False}

BASE, START, FIRST_OF_COLUMN, HOME = 0, 1, 52, 57
TRACK, TRACK_PER_SEAT = 52, 13
STARS = (5, 12, 18, 25, 31, 38, 44, 51)

# Random games hardly ever hold two stars in a row. A 2 takes the first player to both of these.
HELD_STARS = ([5, 12, 0, 0], [5, 5, 12, 0], [5, 12, 12, 0], [5, 5, 12, 12])


def engine():
    return f"ludopy {version('ludopy')}"


def their_player(hand):
    player = Player()
    player.set_pieces(list(hand))
    return player


def their_result(positions, move):
    mover = their_player(positions[move.player])
    others = [(move.player + step) % 4 for step in (1, 2, 3)]
    moved = mover.move_piece(move.piece, move.roll, [list(positions[other]) for other in others])
    hands = {move.player: mover.get_pieces(), **dict(zip(others, moved, strict=True))}
    return tuple(tuple(map(int, hands[player])) for player in range(4))


def opponents(positions, move):
    """Each opposing (player, piece), with its progress."""
    return {
        (player, piece): progress
        for player, hand in enumerate(positions)
        for piece, progress in enumerate(hand)
        if player != move.player
    }


def opponents_on(positions, move, square):
    """The opposing pieces on the track square that is `square` steps along the mover's way."""
    return {
        (player, piece)
        for (player, piece), progress in opponents(positions, move).items()
        if BASE < progress < FIRST_OF_COLUMN
        and (progress + (player - move.player) * TRACK_PER_SEAT - square) % TRACK == 0
    }


def overshoot(before, move, ours, theirs):
    """We bounce back from home, and LUDOpy lands on 57 less the roll."""
    mover, excess = {(move.player, move.piece)}, move.start + move.roll - HOME
    return (
        excess > 0
        and ours == placed(before, mover, HOME - excess)
        and theirs == placed(before, mover, HOME - move.roll)
    )


def column_on_track(before, move, ours, theirs):
    """LUDOpy agrees once the opponents that it meets only by way of progress 52 are lifted."""
    lifted = {piece for piece, at in opponents(before, move).items() if at == FIRST_OF_COLUMN}
    if move.start + move.roll == FIRST_OF_COLUMN:
        lifted |= opponents_on(before, move, FIRST_OF_COLUMN)
    we_leave_them = all(ours[player][piece] == before[player][piece] for player, piece in lifted)
    without_them = their_result(placed(before, lifted, BASE), move)
    return bool(lifted) and we_leave_them and without_them == placed(ours, lifted, BASE)


def pair_on_start(before, move, ours, theirs):
    """Our entering piece captures a pair, and LUDOpy's goes back to base."""
    pair = opponents_on(before, move, START)
    entered = placed(before, {(move.player, move.piece)}, START)
    return (
        move.start == BASE
        and len(pair) >= 2
        and ours == placed(entered, pair, BASE)
        and theirs == before
    )


def block_on_star(before, move, ours, theirs):
    """A block on a star sends the mover back, yet LUDOpy captures on the next star as well."""
    star = move.start + move.roll
    if move.start == BASE or star not in STARS[:-1]:
        return False
    alone = opponents_on(before, move, STARS[STARS.index(star) + 1])
    return (
        len(opponents_on(before, move, star)) >= 2
        and len(alone) == 1
        and ours == placed(before, {(move.player, move.piece)}, BASE)
        and theirs == placed(ours, alone, BASE)
    )


CAUSES = {
    "an overshoot lands on 57 less the roll": overshoot,
    "progress 52 also counts as on the track": column_on_track,
    "a pair on the start square sends the entering piece back": pair_on_start,
    "a block on one star does not save a piece on the next": block_on_star,
}


def compare(rules, rolls, rng, tally):
    tally.explained.update(dict.fromkeys(CAUSES, 0))
    for hand in HELD_STARS:
        compare_roll(rules, rules.setup([[16, 0, 0, 0], hand, [0] * 4, [0] * 4]), 2, tally)
        tally.compared["set positions"] += 1
    while tally.compared["rolls"] < rolls:
        state = rules.start(4)
        while not state.is_over:
            roll = rng.randint(1, 6)
            tally.compared["rolls"] += 1
            compare_roll(rules, state, roll, tally)
            state = rules.apply(state, rng.choice(rules.legal_moves(state, roll)))
        tally.compared["games"] += 1


def compare_roll(rules, state, roll, tally):
    before = state.positions
    moves = [move for move in rules.legal_moves(state, roll) if move.piece is not None]
    our_pieces = [move.piece for move in moves]
    their_pieces = their_player(before[state.player]).get_pieces_that_can_move(roll)
    if our_pieces != their_pieces:
        raise Disagreement("The pieces that can move", state, roll, our_pieces, their_pieces)
    for move in moves:
        tally.compared["moves"] += 1
        ours, theirs = rules.apply(state, move).positions, their_result(before, move)
        if ours == theirs:
            continue
        causes = [name for name, explains in CAUSES.items() if explains(before, move, ours, theirs)]
        if not causes:
            raise Disagreement(f"The positions after {move}", state, roll, ours, theirs)
        tally.explained[causes[0]] += 1
