"""A Ludo config as routes, and what its squares are. Every seat's are alike."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.options import LudoRules
from boardrace.race import Route


class Course:
    """
    Attributes:
        places: Every progress that a piece can have.
        goal: The least progress at which a piece counts towards the finish.
        routes: Each seat's.
        laps: Each seat's, for pieces that pass their column and go round again.
        starts: Each progress that is some seat's start square.
        protected: Each progress at which a piece cannot be captured.
        block_squares: Each progress at which two or more of one player's pieces are a block.
        stars: From each star to where a piece jumps from it.
    """

    def __init__(self, board: LudoBoard, rules: LudoRules) -> None:
        self._board, last = board, board.column.start - 1
        lowest = -board.skipped_squares if rules.capture_before_home else 0
        self.places = range(lowest, board.home + (board.finish == "home"))
        self.goal = board.home if board.finish == "home" else board.column.start
        skipped, end = range(lowest, 0), self.places.stop
        self.routes = self._routes([range(end), (*skipped, 1)])
        self.laps = self._routes([(*range(last + 1), *skipped, 1), range(last + 1, end)])
        self.starts = range(1, last + 1, board.arm)
        squares = {at: board.track_square(0, at) for at in self.places}
        track = {at: square for at, square in squares.items() if square is not None}
        safe = {at for at, square in track.items() if board.is_safe(square)}
        self.protected = frozenset({*safe, 1} if rules.safe_start else safe)
        self.block_squares = frozenset(
            {"none": (), "barrier": (*track, *board.column)}.get(
                rules.blocks, {*track} - self.protected
            )
        )
        stars = [at for at in range(1, last + 1) if (at - 1) % board.arm in board.stars]
        self.stars = dict(pairwise([*stars, board.home]))

    def _routes(self, lines: list[Sequence[int]]) -> list[Route]:
        board, home = self._board, range(self.goal, self.places.stop)
        cells = [at for at in self.places if at not in (0, board.home)]
        return [
            Route(
                {
                    at: (seat, at) if at in board.column else board.track_square(seat, at)
                    for at in cells
                },
                lines=lines,
                home=home,
            )
            for seat in range(board.seats)
        ]


def course_of(config: LudoConfig) -> Course:
    return _course(config.board, config.rules)


_course = lru_cache(maxsize=32)(Course)
