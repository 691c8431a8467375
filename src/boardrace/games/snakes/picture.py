"""A Snakes and Ladders board as SVG."""

import math
from collections.abc import Iterator, Sequence

from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.render import pieces, svg
from boardrace.render.points import Point
from boardrace.render.style import Style

_SQUARES = ("#fff4d6", "#d8ecf3", "#fde0d4", "#e1f1d5")
_FINISH = "#ffd75e"
_WOOD, _DARK_WOOD = "#d9a05b", "#6b4220"
_SKINS = (
    ("#3fa34d", "#d9f27e"),
    ("#e0533d", "#ffd9a0"),
    ("#7d55c7", "#e6d3ff"),
    ("#1597a5", "#c9f5ee"),
    ("#d6488f", "#ffe0ef"),
)
_MOST_RUNGS = 150
# Rungs and markings take up to 30 kB a jump, and a plain line about 100 bytes.
_MOST_ORNATE_JUMPS = 400


def draw(config: SnakesConfig, state: SnakesState | None, style: Style) -> svg.Svg:
    board, geometry = config.board, SnakesGeometry(config)
    centres = list(map(geometry.square, range(1, board.squares + 1)))
    parts = list(_squares(centres, geometry))
    ornate = len(board.ladders) + len(board.snakes) <= _MOST_ORNATE_JUMPS
    parts += _ornate_jumps(config, geometry) if ornate else _plain_jumps(config, centres)
    parts += _numbers(centres)
    for player, (spot,) in enumerate(geometry.pieces(state) if state else ()):
        parts.append(pieces.piece(spot, player, player + 1, player, 0))
    return svg.document(config.name or "Snakes and Ladders", geometry.width, geometry.height, parts)


def _squares(centres: Sequence[Point], geometry: SnakesGeometry) -> Iterator[str]:
    strip = geometry.height - 1
    fills = [_SQUARES[(int(x) + 2 * int(y)) % 4] for x, y in centres[:-1]] + [_FINISH]
    # What is written for every square skips `svg.tag`, which takes five times as long.
    cells = (
        f'<rect x="{svg.units(x - 0.5)}" y="{svg.units(y - 0.5)}" '
        f'width="100" height="100" fill="{fill}"/>'
        for (x, y), fill in zip(centres, fills, strict=True)
    )
    yield svg.tag("g", "".join(cells), stroke="#8d8778", stroke_width=0.02)
    x, y = centres[-1]
    prize = svg.polygon(pieces.star(5, 0.3, 0.13), fill="#fff", stroke="#b8860b", stroke_width=0.03)
    yield svg.placed([prize], Point(x + 0.08, y + 0.13))
    yield svg.tag(
        "rect", x=0, y=strip + 0.07, width=geometry.width, height=0.88, rx=0.16, fill="#efe9da"
    )
    corner = Point(geometry.width - 0.12, strip + 0.5)
    yield svg.text("Start", corner, 0.26, text_anchor="end", fill="#6d6757")


def _numbers(centres: Sequence[Point]) -> Iterator[str]:
    """In a corner, clear of the jumps' ends, and over everything else with a halo."""
    size = 0.25 if len(centres) < 1000 else 0.2
    font = svg.units(size)
    labels = "".join(
        f'<text x="{svg.units(x - 0.45)}" y="{svg.units(y - 0.34 + size * 0.36)}" '
        f'font-size="{font}">{number}</text>'
        for number, (x, y) in enumerate(centres, 1)
    )
    # The halo is a copy underneath, because not every program that prints SVG has paint-order.
    yield svg.tag("g", labels, stroke="#fff", stroke_width=0.07, opacity=0.9, aria_hidden="true")
    yield svg.tag("g", labels, fill=svg.INK)


def _plain_jumps(config: SnakesConfig, centres: Sequence[Point]) -> Iterator[str]:
    """A ladder is a straight line, and a snake is a bent one with a dot for its head."""

    def place(x: float, y: float) -> str:
        return f"{svg.units(x)},{svg.units(y)}"

    ladders = (
        f'<path class="ladder" d="M{place(*centres[foot - 1])} {place(*centres[top - 1])}"/>'
        for foot, top in config.board.ladders.items()
    )
    yield svg.tag("g", "".join(ladders), stroke=_DARK_WOOD, stroke_width=0.08)
    snakes = []
    for index, (start, end) in enumerate(config.board.snakes.items()):
        head, tail = centres[start - 1], centres[end - 1]
        dx, dy = tail.x - head.x, tail.y - head.y
        sway = min(0.25, 1 / math.hypot(dx, dy))
        bend = place(head.x + dx / 2 - dy * sway, head.y + dy / 2 + dx * sway)
        snakes.append(
            f'<path class="snake" stroke="{_SKINS[index % len(_SKINS)][0]}" '
            f'd="M{place(*head)}a7,7 0 1 0 0,1Q{bend} {place(*tail)}"/>'
        )
    yield svg.tag("g", "".join(snakes), fill="none", stroke_width=0.14)


def _ornate_jumps(config: SnakesConfig, geometry: SnakesGeometry) -> Iterator[str]:
    yield from (_ladder(*geometry.jump(start)) for start in config.board.ladders)
    for index, start in enumerate(config.board.snakes):
        yield _snake(geometry.jump(start), *_SKINS[index % len(_SKINS)])


def _ladder(foot: Point, top: Point) -> str:
    length = math.dist(foot, top)
    rungs = min(max(3, round(length / 0.3)), _MOST_RUNGS)
    bars = [
        (Point(x, -0.14), Point(x, 0.14))
        for x in (length * (rung + 0.5) / rungs for rung in range(rungs))
    ]
    rails = [(Point(-0.05, y), Point(length + 0.05, y)) for y in (-0.14, 0.14)]
    layers = [
        svg.tag("g", "".join(map(svg.line, lines)), stroke=colour, stroke_width=width)
        for lines, thickness in ((bars, 0.04), (rails, 0.055))
        for colour, width in ((_DARK_WOOD, thickness + 0.035), (_WOOD, thickness))
    ]
    return svg.placed(layers, foot, _bearing(foot, top), class_="ladder")


def _snake(curve: Sequence[Point], skin: str, markings: str) -> str:
    left, right, spots = [], [], []
    last = len(curve) - 1
    since_spot = -0.15
    for index, point in enumerate(curve):
        along = index / last
        girth = 0.125 * min(1, 0.7 + 2 * along) * min(1, (1 - along) / 0.4) ** 0.75 + 0.006
        angle = math.radians(_bearing(curve[max(index - 1, 0)], curve[min(index + 1, last)]))
        dx, dy = -math.sin(angle) * girth, math.cos(angle) * girth
        left.append(Point(point.x + dx, point.y + dy))
        right.append(Point(point.x - dx, point.y - dy))
        since_spot += math.dist(point, curve[max(index - 1, 0)])
        if since_spot > 0.2 and girth > 0.04:
            spots.append(svg.circle(point, girth * 0.48))
            since_spot = 0
    edge = {"stroke": svg.INK, "stroke_width": 0.025}
    tongue = {"stroke": "#c81e3a", "stroke_width": 0.028}
    head = [
        svg.line([Point(0.2, 0), Point(0.33, 0), Point(0.4, -0.05)], **tongue),
        svg.line([Point(0.33, 0), Point(0.4, 0.05)], **tongue),
        svg.tag("ellipse", cx=0.02, cy=0, rx=0.22, ry=0.165, fill=skin, **edge),
    ]
    for side in (-0.08, 0.08):
        head.append(
            svg.circle(Point(0.06, side), 0.058, fill="#fff", stroke=svg.INK, stroke_width=0.012)
        )
        head.append(svg.circle(Point(0.075, side), 0.028, fill=svg.INK))
    parts = (
        svg.polygon([*left, *reversed(right)], fill=skin, **edge),
        svg.tag("g", "".join(spots), fill=markings),
        svg.placed(head, curve[0], _bearing(curve[3], curve[0])),
    )
    return svg.tag("g", "".join(parts), class_="snake")


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end.y - start.y, end.x - start.x))
