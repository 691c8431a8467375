import math
from functools import cached_property

from boardrace.core.errors import SetupError
from boardrace.core.events import Bounced, Event, PieceEvent, Walked
from boardrace.core.numbers import require_whole
from boardrace.games.configured import race_of
from boardrace.games.ludo.config import LudoConfig, course_of
from boardrace.games.ludo.pictures.cells import cells_of
from boardrace.games.ludo.pictures.layout import Layout
from boardrace.games.ludo.state import LudoState
from boardrace.race import Cells, Race
from boardrace.render.points import Point, Spot, fan_out, require_event


class LudoGeometry:
    """Where everything is on a Ludo board. Get it from `rules.geometry`.

    Lengths are in squares, from the top left corner. Each seat has an arm three squares wide, and
    play runs clockwise, except on the 68-square board. Every method that takes a number raises
    `SetupError` if it is out of range.

    Args:
        config: The game's config.
        rules: The game, if it is already made from that config.

    Attributes:
        width: The width of the board: 15 as standard.
        height: Its height.
        centre: The middle of the board, where the home triangles meet.
        base_radius: The radius of a base, or half its side on a four-seat board.

    Examples:
        >>> import boardrace
        >>> geometry = boardrace.load("ludo").geometry
        >>> geometry.width, geometry.point(seat=0, progress=1)
        (15.0, Point(x=1.5, y=6.5))
    """

    def __init__(self, config: LudoConfig, rules: Race | None = None) -> None:
        self._config, self._board, self._rules = config, config.board, rules
        self._places = course_of(config).places
        layout = self._layout = Layout(config.board)
        self.width: float = layout.width
        self.height: float = layout.height
        self.centre: Point = layout.centre
        self.base_radius: float = layout.base_radius

    @cached_property
    def cells(self) -> Cells:
        """The track and the home columns. Its trays are the bases, and then any homes.

        A track square's `name` counts from 0, on seat 0's start square. That of a square in a
        column is the seat and the progress.
        """
        return cells_of(self._rules or race_of(self._config), self._layout)

    def square(self, number: int) -> Point:
        """The centre of a square of the shared track, by the number that the board prints.

        Only the 68-square board prints them all. On any other, 0 is seat 0's start square.
        """
        first = min(self._by_number, default=0)
        number = require_whole("The square", number, first, first + self._board.track - 1)
        return self._layout.on_track(self._by_number.get(number, number))

    @cached_property
    def _by_number(self) -> dict[int, int]:
        return {shown: square for square, shown in self._layout.numbers().items()}

    def point(self, seat: int, progress: int, piece: int = 0) -> Point:
        """Where a piece of `seat` stands: its base slot, a square, its home column or home.

        With `capture_before_home`, progress `-k` is the square `k` before the start square. With
        `finish = "column"` there is no home.
        """
        seat = self._seat(seat)
        progress = require_whole("The progress", progress, self._places[0], self._places[-1])
        if progress == 0:
            piece = require_whole("piece", piece, 0, self._board.pieces - 1)
            return self._layout.slot(seat, piece)
        return self._layout.middle(self._layout.cell(seat, progress))

    def base(self, seat: int) -> Point:
        """The centre of a seat's base."""
        return self._layout.base(self._seat(seat))

    def outline(self, seat: int, progress: int) -> tuple[Point, ...]:
        """The corners of the square, or of the home, at any progress but 0."""
        seat = self._seat(seat)
        progress = require_whole("The progress", progress, self._places[0] or 1, self._places[-1])
        if progress == 0:
            raise SetupError("Progress 0 is the base, which has no outline. Use base(seat).")
        if progress == self._board.home:
            return self._layout.home_corners(seat)
        return self._layout.corners(self._layout.cell(seat, progress))

    def pieces(self, state: LudoState) -> tuple[tuple[Spot, ...], ...]:
        """Where to draw each piece, as `[player][piece]`. Stacks are fanned out."""
        hands = list(zip(state.seats, state.positions, strict=True))
        spots = fan_out(
            [
                [self._stand(seat, at, piece) for piece, at in enumerate(hand)]
                for seat, hand in hands
            ]
        )
        if not self._layout.home_is_cramped:
            return spots
        home, packed = self._board.home, []
        for (seat, hand), fanned in zip(hands, spots, strict=True):
            at_home = iter(self._pack_home(seat, hand.count(home)))
            pairs = zip(hand, fanned, strict=True)
            packed.append(tuple(next(at_home) if at == home else spot for at, spot in pairs))
        return tuple(packed)

    def path(self, state: LudoState, event: Event) -> tuple[Point, ...]:
        """The points that an event's piece goes through, after its start. Empty if none moves."""
        require_event(event)
        if not isinstance(event, PieceEvent):
            return ()
        steps = event.path if isinstance(event, Walked | Bounced) else (event.end,)
        return tuple(self._stand(state.seats[event.player], step, event.piece) for step in steps)

    def _seat(self, seat: int) -> int:
        return require_whole("The seat", seat, 0, self._board.seats - 1)

    def _stand(self, seat: int, progress: int, piece: int) -> Point:
        """On a slanted arm, a stack at home stands further in, to keep off the last square."""
        if progress == self._board.home and self._board.seats > 4:
            # From six seats, there is room even for a stack that a small screen has enlarged.
            depth = 0.65 if self._board.seats == 5 else 0.95
            return self._layout.on_arm(seat, self._layout.hub - depth, 0)
        return self.point(seat, progress, piece)

    def _pack_home(self, seat: int, count: int) -> list[Spot]:
        """Fit pieces into the shallow home of a three-seat board, in rows along its long edge."""
        across = max(3, math.ceil(count / 2))
        rows = min(count, across), max(count - across, 0)
        # Each piece's distance from the long edge and from the middle, in widths of a piece.
        places = [
            (row + 0.5, index - (length - 1) / 2)
            for row, length in enumerate(rows)
            for index in range(length)
        ]
        # The other edges slope at 30 degrees, and pass 0.75 from the middle of the long one.
        cos = math.sqrt(3) / 2
        size = min(
            (0.75 / (depth * cos + abs(side) / 2 + 0.5) for depth, side in places), default=1
        )
        layout = self._layout
        return [
            Spot(*layout.on_arm(seat, layout.hub - depth * size, side * size), size)
            for depth, side in places
        ]
