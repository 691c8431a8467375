"""A position as a network sees it: a short list of the inputs that are on.

Players are counted from the one who rolls next, and the order of a player's pieces is not seen.
Any change here needs new weights.
"""

from bisect import bisect_left
from collections.abc import Sequence

from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.state import Hand

# The longest distance in each class: from a piece on the track, and from a piece in base.
_GAPS = (*range(13), 16, 20, 26, 34, 52)
_GAPS_FROM_BASE = (1, 7, 13, 52)
GAP_CLASSES = len(_GAPS) + len(_GAPS_FROM_BASE)

# A piece on the track is exposed at one of several stages of its lap, or safe, or in a block.
_STAGES = 6
SAFE, BLOCK = _STAGES, _STAGES + 1
KINDS = BLOCK + 1
SIXES = 3


class Inputs:
    """Numbers the inputs for one board and seating.

    They are, in order: the sixes so far; each piece's progress, alone or stacked; and for each
    piece on the track, its kind and the gap to each opponent who has still to pass it.

    Attributes:
        turns: For each mover, the first input for the sixes. Even seating looks alike to all.
        kinds: By progress, the kind of a piece that stands alone on the track.
        gaps: By chased player, chaser, and the progress of each: the gap's class, or -1.
    """

    def __init__(self, board: LudoBoard, seats: Sequence[int]) -> None:
        players, lap = len(seats), board.column.start
        is_even = all(seat * players == turn * board.seats for turn, seat in enumerate(seats))
        self.turns = [0 if is_even else SIXES * turn for turn in range(players)]
        self.places = board.home + 1
        self.first_piece = SIXES * players
        self.first_gap = self.first_piece + players * self.places * 2
        self.size = self.first_gap + players * (players - 1) * KINDS * GAP_CLASSES
        self.kinds = [SAFE if board.is_safe(at - 1) else at * _STAGES // lap for at in range(lap)]
        self.gaps = [[_gaps(board, chased, chaser) for chaser in seats] for chased in seats]

    def of(self, hands: Sequence[Hand], mover: int, sixes: int) -> list[int]:
        players, lap = len(hands), len(self.kinds)
        found = [self.turns[mover] + sixes]
        for turn in range(players):
            owner = (mover + turn) % players
            hand, gaps = hands[owner], self.gaps[owner]
            for at in hand:
                on_track = 0 < at < lap
                stacked = on_track and hand.count(at) > 1
                found.append(self.first_piece + (turn * self.places + at) * 2 + stacked)
                if not on_track:
                    continue
                kind = BLOCK if stacked else self.kinds[at]
                for later in range(1, players):
                    chaser, pair = (owner + later) % players, turn * (players - 1) + later - 1
                    first = self.first_gap + (pair * KINDS + kind) * GAP_CLASSES
                    classes = gaps[chaser][at]
                    for theirs in hands[chaser]:
                        if classes[theirs] >= 0:
                            found.append(first + classes[theirs])
        return found


def _gaps(board: LudoBoard, chased: int, chaser: int) -> list[list[int]]:
    lap = board.column.start
    progress_on = {board.track_square(chaser, at): at for at in range(1, lap)}
    table = [[-1] * (board.home + 1) for _ in range(lap)]
    for at in range(1, lap):
        if target := progress_on.get(board.track_square(chased, at)):
            table[at][0] = len(_GAPS) + bisect_left(_GAPS_FROM_BASE, target)
            for theirs in range(1, target + 1):
                table[at][theirs] = bisect_left(_GAPS, target - theirs)
    return table
