"""A Ludo board as SVG."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.geometry import LudoGeometry
from boardrace.games.ludo.pictures.layout import FIELD_RADIUS, Cell, Layout
from boardrace.games.ludo.pictures.marks import Mark, Special, marks
from boardrace.games.ludo.pictures.special import SpecialSquares
from boardrace.games.ludo.state import LudoState
from boardrace.render import emphasis, pieces, svg, words
from boardrace.render.boxes import WHITE
from boardrace.render.names import Plate, plates
from boardrace.render.points import Point
from boardrace.render.special import notes
from boardrace.render.style import Style

_SAFE = "#e9e6dc"
_GOLD = "#ffd23f"
_SEA = "#bfe3f7"
_EDGE = {"stroke": svg.INK, "stroke_width": 0.03}
_ARROW = (Point(-0.14, -0.2), Point(0.14, 0), Point(-0.14, 0.2))
_ORIGIN = Point(0, 0)
_LOW_INK = 0.25


def draw(
    config: LudoConfig,
    special: Mapping[int, Special],
    state: LudoState | None,
    style: Style,
    blocks: list[tuple[int, int]],
) -> svg.Svg:
    layout = Layout(config.board)
    seats = range(config.board.seats)
    parts = [part for seat in seats for part in _base(layout, seat, style)]
    squares = SpecialSquares(special, layout, style)
    fills = _fills(config, layout, squares, style)
    parts += _track(config, layout, fills, squares, style)
    parts += (part for seat in seats for part in _column(layout, seat, style))
    parts += squares.parts(fills)
    parts += _finish_word(layout, style)
    if state:
        parts += _blocks(blocks, layout, state, style)
    parts += (*emphasis.marks(style), *emphasis.highlights(style), *emphasis.last_move(style))
    # A square's signs go over a lone piece, but under a stack, whose numbers they would hide.
    crowds = _crowds(config, state) if state else {}
    stacked = {square for square, crowd in crowds.items() if crowd > 1}
    parts += _signs(config, layout, squares, stacked, crowds)
    if state:
        for player, spots in enumerate(LudoGeometry(config).pieces(state)):
            seat = state.seats[player]
            for piece, spot in enumerate(spots):
                parts.append(pieces.piece(spot, seat, piece + 1, player, piece, style))
    parts += _signs(config, layout, squares, {*range(config.board.track)} - stacked, crowds)
    reaching: list[Point] = []
    for plate, at in place_names(layout, style):
        parts.append(plate.draw(at))
        reaching += (Point(at.x + k * plate.width, at.y + k * plate.height) for k in (-0.5, 0.5))
    bottom = max([layout.height, *(point.y for point in reaching)])
    listed, depth = notes.draw(squares.notes(), layout.width, bottom)
    if listed:
        parts.append(listed)
        reaching.append(Point(0, bottom + depth))
    return svg.document(
        style.title, layout.width, layout.height, parts, low_ink=style.low_ink, reaching=reaching
    )


def _shade(style: Style, seat: int, strength: float) -> str:
    return pieces.tint(style.colours[seat], strength * (_LOW_INK if style.low_ink else 1))


def _base(layout: Layout, seat: int, style: Style) -> Iterator[str]:
    centre, radius, colour = layout.base(seat), layout.base_radius, style.colours[seat]
    slots = [layout.slot(seat, piece) for piece in range(layout.board.pieces)]
    if layout.is_round:
        yield from (_round_field(slot, _shade(style, seat, 0.5)) for slot in slots)
        return
    fill = WHITE if style.low_ink else colour
    if layout.board.seats == 4:
        x, y, side = centre.x - radius, centre.y - radius, 2 * radius
        yield svg.tag("rect", x=x, y=y, width=side, height=side, fill=fill, **_EDGE)
    else:
        yield svg.circle(centre, radius, fill=fill, **_EDGE)
    rim = {"stroke": colour, "stroke_width": 0.08} if style.low_ink else _EDGE
    yield svg.circle(centre, radius * 0.78, fill=WHITE, **rim)
    empty = (
        svg.circle(_ORIGIN, 0.53, fill=_shade(style, seat, 0.25)),
        svg.polygon(pieces.outline(seat), fill="none", stroke=colour, stroke_width=0.04),
    )
    yield from (svg.placed(empty, slot) for slot in slots)


def _fills(
    config: LudoConfig, layout: Layout, special: SpecialSquares, style: Style
) -> dict[int, str]:
    """A start square always has its seat's colour, which says where to come on."""
    numbers, fills = layout.numbers(), {}
    for square in range(config.board.track):
        seat, offset = divmod(square, config.board.arm)
        plain = _plain(style, numbers.get(square, square + 1), marks(config, square))
        fills[square] = special.fill(square) or plain if offset else _shade(style, seat, 0.75)
    return fills


def _track(
    config: LudoConfig,
    layout: Layout,
    fills: Mapping[int, str],
    special: SpecialSquares,
    style: Style,
) -> Iterator[str]:
    cells = [layout.track_cell(square) for square in range(config.board.track)]
    points = [layout.middle(cell) for cell in cells]
    if layout.is_round:
        yield svg.polygon(points, fill="none", stroke=svg.INK, stroke_width=0.07)
    for square, (cell, point) in enumerate(zip(cells, points, strict=True)):
        seat, offset = divmod(square, config.board.arm)
        signs, fill, is_covered = marks(config, square), fills[square], special.covers(square)
        yield _field(layout, cell, fill)
        word = "" if offset or is_covered else style.look.start_word
        # A word shares its square with a sign by taking the lower half.
        scale, rise = (0.55, 0.22) if word and signs else (1, 0)
        at = Point(point.x, point.y - rise)
        if is_covered:
            scale, at = 0.4, Point(point.x + 0.28, point.y - 0.3)
        for index, mark in enumerate(signs):  # A safe star is a small star on a globe.
            sign = _sign(config, layout, mark, scale * (0.26 if index else 0.38))
            yield svg.placed(sign, at, class_=mark)
        if word:
            side = 0.9 if layout.is_grid and not layout.is_round else 0.76
            fitted = words.fit(word, side, side - 2 * rise, 0.3, 0.15)
            yield words.write(fitted, Point(point.x, point.y + rise), fill=pieces.ink_on(fill))
        elif offset == 0 and not (signs or is_covered):
            yield _arrow(point, points[square + 1], style, seat)


def _crowds(config: LudoConfig, state: LudoState) -> dict[int, int]:
    """How many pieces stand on each track square that has any."""
    standing = (
        config.board.track_square(seat, progress)
        for seat, hand in zip(state.seats, state.positions, strict=True)
        for progress in hand
    )
    return Counter(square for square in standing if square is not None)


def _signs(
    config: LudoConfig,
    layout: Layout,
    special: SpecialSquares,
    squares: Collection[int],
    taken: Collection[int],
) -> Iterator[str]:
    """What these squares have in their corners."""
    yield from _badges(config, layout, sorted(square for square in taken if square in squares))
    yield from _numbers(layout, squares)
    yield from special.captions(squares)


def _numbers(layout: Layout, squares: Collection[int]) -> Iterator[str]:
    """In a corner, with a halo so that they can be read over a piece."""
    numbers = []
    for square, number in layout.numbers().items():
        if square in squares:
            x, y = layout.on_track(square)
            numbers.append(svg.text(number, Point(x - 0.46, y - 0.33), 0.32))
    if written := "".join(numbers):
        yield svg.tag("g", written, stroke=WHITE, stroke_width=0.09, aria_hidden="true")
        yield svg.tag("g", written, fill=svg.INK, class_="numbers")


def _plain(style: Style, number: int, signs: tuple[Mark, ...]) -> str:
    if style.low_ink:
        return WHITE
    colours = style.look.square_colours or (WHITE,)
    return _SAFE if "safe" in signs else colours[(number - 1) % len(colours)]


def _column(layout: Layout, seat: int, style: Style) -> Iterator[str]:
    board = layout.board
    for progress in board.column:
        yield _field(layout, layout.cell(seat, progress), _shade(style, seat, 0.5))
    if board.finish == "home":
        yield svg.polygon(layout.home_corners(seat), fill=_shade(style, seat, 1), **_EDGE)
    first = layout.middle(layout.cell(seat, board.column.start))
    yield _arrow(first, layout.centre, style, seat)


def _finish_word(layout: Layout, style: Style) -> Iterator[str]:
    if word := style.look.finish_word:
        radius = 0.5 if layout.is_round else max(0.5, layout.hub * 0.45)
        yield svg.circle(layout.centre, radius, fill=WHITE, **_EDGE)
        fitted = words.fit(word, 1.7 * radius, 1.1 * radius, 0.6 * radius, 0.15)
        yield words.write(fitted, layout.centre, fill=svg.INK)


def _field(layout: Layout, cell: Cell, fill: str) -> str:
    if layout.is_round:
        return _round_field(layout.middle(cell), fill)
    return svg.polygon(layout.corners(cell), fill=fill, **_EDGE)


def _round_field(at: Point, fill: str) -> str:
    return svg.circle(at, FIELD_RADIUS, fill=fill, stroke=svg.INK, stroke_width=0.05)


def _arrow(at: Point, towards: Point, style: Style, seat: int) -> str:
    colour = style.colours[seat]
    pen = colour if style.low_ink else pieces.ink_on(colour)
    turn = math.degrees(math.atan2(towards.y - at.y, towards.x - at.x))
    return svg.placed([svg.line(_ARROW, stroke=pen, stroke_width=0.11)], at, turn)


def _sign(config: LudoConfig, layout: Layout, mark: Mark, radius: float) -> list[str]:
    """A safe square has a star, but a globe where stars are for jumping, and a disc in Parchís."""
    star = pieces.star(5, radius, radius * 0.45)
    pen = {"stroke": svg.INK, "stroke_width": max(0.018, radius * 0.08)}
    if mark == "star":
        return [svg.polygon(star, fill=_GOLD, **pen)]
    if config.board.stars:
        return [
            svg.circle(_ORIGIN, radius, fill=_SEA, **pen),
            svg.tag("ellipse", rx=radius * 0.5, ry=radius, fill="none", **pen),
            svg.line((Point(-radius, 0), Point(radius, 0)), **pen),
            svg.line((Point(0, -radius), Point(0, radius)), **pen),
        ]
    if layout.is_parchis:
        return [svg.circle(_ORIGIN, radius * 0.75, fill=WHITE, **pen)]
    return [svg.polygon(star, fill=WHITE, **pen)]


def _blocks(
    blocks: list[tuple[int, int]], layout: Layout, state: LudoState, style: Style
) -> Iterator[str]:
    for owner, progress in blocks:
        yield svg.polygon(
            layout.corners(layout.cell(state.seats[owner], progress)),
            class_="block",
            fill=_shade(style, state.seats[owner], 0.35),
            stroke=svg.INK,
            stroke_width=0.12,
        )


def _badges(config: LudoConfig, layout: Layout, taken: Iterable[int]) -> Iterator[str]:
    """Repeat each sign that a piece covers, small and in a corner."""
    for square in taken:
        corners = layout.corners(layout.track_cell(square)._replace(length=1))
        x, y = layout.on_track(square)
        # A pair of pieces leaves the top right and the bottom left free.
        free = (pick(corners, key=lambda corner: corner.x - corner.y) for pick in (max, min))
        for mark, corner in zip(marks(config, square), free, strict=False):
            at = Point(x + (corner.x - x) * 0.72, y + (corner.y - y) * 0.72)
            badge = [svg.circle(_ORIGIN, 0.2, fill=svg.INK), *_sign(config, layout, mark, 0.18)]
            yield svg.placed(badge, at, class_=f"{mark}-badge")


_GAP = 0.15
_STEP = 0.1


def place_names(layout: Layout, style: Style) -> list[tuple[Plate, Point]]:
    scale = max(layout.width, layout.height) / 15
    widest = 6 * scale if layout.board.seats <= 4 else 4.6 * scale
    place = _above_or_below if layout.board.seats == 4 else _between_arms
    return [(plate, place(layout, plate)) for plate in plates(style, widest, scale)]


def _above_or_below(layout: Layout, plate: Plate) -> Point:
    x, y = layout.base(plate.seat)
    x = min(max(x, plate.width / 2), layout.width - plate.width / 2)
    beyond = _GAP + plate.height / 2
    return Point(x, -beyond if y < layout.centre.y else layout.height + beyond)


def _between_arms(layout: Layout, plate: Plate) -> Point:
    """Slides out from the base until it covers nothing."""
    base, centre = layout.base(plate.seat), layout.centre
    track = (layout.on_track(square) for square in range(layout.board.track))
    discs = [(base, layout.base_radius + _GAP), *((point, 0.7 + _GAP) for point in track)]
    share = _STEP / math.dist(base, centre)
    at = base
    while any(_distance(plate, at, point) < radius for point, radius in discs):
        at = Point(at.x + (base.x - centre.x) * share, at.y + (base.y - centre.y) * share)
    return at


def _distance(plate: Plate, at: Point, point: Point) -> float:
    across, down = abs(point.x - at.x) - plate.width / 2, abs(point.y - at.y) - plate.height / 2
    return math.hypot(max(across, 0), max(down, 0))
