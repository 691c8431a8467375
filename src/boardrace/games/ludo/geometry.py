import math

from boardrace.core.events import Bounced, Event, PieceEvent, Walked
from boardrace.core.numbers import require_whole
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.state import LudoState
from boardrace.render.points import Point, Spot, fan_out, require_event


class LudoGeometry:
    """Where everything is on a Ludo board. Get it from `rules.geometry`.

    Lengths are in squares, from the top left corner. Each seat has an arm three squares wide, and
    play runs clockwise. Every method that takes a number raises `SetupError` if it is out of range.

    Attributes:
        width: The width of the board: 15 as standard.
        height: Its height.
        centre: The point where the home triangles meet.
        base_radius: The radius of a base, or half its side on a four-seat board.

    Examples:
        >>> import boardrace
        >>> geometry = boardrace.load("ludo").geometry
        >>> geometry.width, geometry.point(seat=0, progress=1)
        (15.0, Point(x=1.5, y=6.5))
    """

    def __init__(self, config: LudoConfig) -> None:
        board = self._board = config.board
        half_angle, length = math.pi / board.seats, board.home_column + 1
        self._hub = 1.5 / math.tan(half_angle)
        # Base slots stand on a ring, a little more than a square apart.
        tightest_ring = 0.56 / math.sin(math.pi / board.pieces) if board.pieces > 1 else 0
        share = 0.5 if board.seats == 4 else 1.15 / (1 + 1 / math.sin(half_angle))
        self.base_radius: float = max(length * share, (tightest_ring + 0.55) / 0.76)
        self._ring = max(tightest_ring, self.base_radius * 0.4) if board.pieces > 1 else 0
        gap = 0 if board.seats == 4 else 0.12
        self._base_distance = (1.5 + self.base_radius + gap) / math.sin(half_angle)

        self.centre = Point(0, 0)
        extremes = []
        for seat in range(board.seats):
            extremes += [self._on_arm(seat, self._hub + length, side) for side in (-1.5, 1.5)]
            x, y = self.base(seat)
            extremes += [Point(x + r, y + r) for r in (-self.base_radius, self.base_radius)]
        xs, ys = zip(*extremes, strict=True)
        self.width: float = round(max(xs) - min(xs), 9)
        self.height: float = round(max(ys) - min(ys), 9)
        self.centre = Point(-min(xs), -min(ys))

    def square(self, number: int) -> Point:
        """The centre of a square of the shared track. Square 0 is seat 0's start square."""
        return self._on_arm(*self._track_place(number))

    def point(self, seat: int, progress: int, piece: int = 0) -> Point:
        """Where a piece of `seat` stands: its base slot, a square, its home column or home."""
        board = self._board
        seat = self._seat(seat)
        progress = require_whole("The progress", progress, 0, board.home)
        if progress == 0:
            piece = require_whole("The piece", piece, 0, board.pieces - 1)
            angle = math.tau * (piece - 0.5) / board.pieces
            x, y = self.base(seat)
            return _rounded(x + self._ring * math.sin(angle), y - self._ring * math.cos(angle))
        if (square := board.track_square(seat, progress)) is not None:
            return self.square(square)
        depth = board.home - progress - 0.5
        return self._on_arm(seat, self._hub + depth, 0)

    def base(self, seat: int) -> Point:
        """The centre of a seat's base."""
        return self._on_arm(self._seat(seat) + 0.5, self._base_distance, 0)

    def outline(self, seat: int, progress: int) -> tuple[Point, ...]:
        """The corners of the square at this progress, from 1, or of the home triangle."""
        board = self._board
        seat = self._seat(seat)
        if require_whole("The progress", progress, 1, board.home) == board.home:
            corners = (self._on_arm(seat, self._hub, side) for side in (-1.5, 1.5))
            return (self.centre, *corners)
        square = board.track_square(seat, progress)
        arm, out, side = (
            (seat, self._hub + board.home - progress - 0.5, 0)
            if square is None
            else self._track_place(square)
        )
        steps = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
        return tuple(self._on_arm(arm, out + a, side + b) for a, b in steps)

    def pieces(self, state: LudoState) -> tuple[tuple[Spot, ...], ...]:
        """Where to draw each piece, as `[player][piece]`. Stacks are fanned out."""
        return fan_out(
            [
                [self.point(seat, progress, piece) for piece, progress in enumerate(hand)]
                for seat, hand in zip(state.seats, state.positions, strict=True)
            ]
        )

    def path(self, state: LudoState, event: Event) -> tuple[Point, ...]:
        """The points that an event's piece goes through, after its start. Empty if none moves."""
        require_event(event)
        if not isinstance(event, PieceEvent):
            return ()
        steps = event.path if isinstance(event, Walked | Bounced) else (event.end,)
        return tuple(self.point(state.seats[event.player], step, event.piece) for step in steps)

    def _seat(self, seat: int) -> int:
        return require_whole("The seat", seat, 0, self._board.seats - 1)

    def _track_place(self, number: int) -> tuple[int, float, int]:
        board, column = self._board, self._board.home_column
        seat, step = divmod(require_whole("The square", number, 0, board.track - 1), board.arm)
        if step < column:  # In towards the centre, along the seat's own arm.
            return seat, self._hub + column - step - 0.5, 1
        # Out along the next arm, and across its tip.
        depth = min(step - column, column)
        return seat + 1, self._hub + depth + 0.5, step - column - depth - 1

    def _on_arm(self, arm: float, out: float, clockwise: float) -> Point:
        angle = math.tau * (arm - 1) / self._board.seats  # Seat 1's arm points up.
        sin, cos = math.sin(angle), math.cos(angle)
        x, y = self.centre
        return _rounded(x + out * sin + clockwise * cos, y - out * cos + clockwise * sin)


def _rounded(x: float, y: float) -> Point:
    return Point(round(x, 7) + 0.0, round(y, 7) + 0.0)
