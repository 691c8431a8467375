"""Whole games of `royal-game-of-ur` beside the `royalur` package. No difference is allowed."""

from importlib.metadata import version

from royalur import Game, GameSettings, PlayerType

from tools.oracles.comparison import Disagreement, sorted_hands

ROLLS = 100_000
CONFIG = {"extends": "royal-game-of-ur"}
WRONG = {"extra_roll_on_capture": True}
# Bell's path, safe rosettes that give another roll, and no roll for a capture.
FINKEL = GameSettings.create_finkel()
PLAYERS = (PlayerType.LIGHT, PlayerType.DARK)
WAITING, OFF = 0, 15


def engine():
    return f"royalur {version('royalur')}"


def their_positions(theirs):
    board, hands = theirs.get_board(), []
    for player in PLAYERS:
        pieces = map(board.get, FINKEL.paths.get(player))
        out = [at for at, piece in enumerate(pieces, 1) if piece and piece.owner == player]
        counts = theirs.get_player(player)
        hands.append((*[WAITING] * counts.piece_count, *out, *[OFF] * counts.score))
    return tuple(hands)


def their_moves(theirs):
    """Each move by its start and end. With none to make, the roll has already ended the turn."""
    if not theirs.is_waiting_for_move():
        return {(None, None): None}
    return {
        (position(move.source_piece, WAITING), position(move.dest_piece, OFF)): move
        for move in theirs.find_available_moves()
    }


def position(piece, otherwise):
    return piece.path_index + 1 if piece else otherwise


def compare(rules, rolls, rng, tally):
    while tally.compared["rolls"] < rolls:
        play(rules, rng, tally)
        tally.compared["games"] += 1


def play(rules, rng, tally):
    state, theirs = rules.start(), Game.create(FINKEL)

    def require_same(what, ours, other):
        if ours != other:
            raise Disagreement(what, state, roll, ours, other)

    while not state.is_over:
        roll = rng.getrandbits(4).bit_count()
        tally.compared["rolls"] += 1
        require_same("Whose turn it is", state.player, PLAYERS.index(theirs.get_turn()))
        theirs.roll_dice(roll)
        moves, offered = rules.legal_moves(state, roll), their_moves(theirs)
        require_same("The legal moves", {(move.start, move.end) for move in moves}, set(offered))
        move = rng.choice(moves)
        after = rules.apply(state, move)
        if move.piece is not None:
            theirs.make_move(offered[move.start, move.end])
        require_same(
            f"The positions after {move}", sorted_hands(after.positions), their_positions(theirs)
        )
        require_same("Whether the game is over", after.is_over, theirs.is_finished())
        winners = (PLAYERS.index(theirs.get_winner()),) if theirs.is_finished() else ()
        require_same("The winner", after.winners, winners)
        state = after
