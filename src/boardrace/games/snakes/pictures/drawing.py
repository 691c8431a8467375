"""A Snakes and Ladders board as SVG."""

from collections.abc import Iterable, Iterator, Sequence

from boardrace.config.special import SpecialSquare
from boardrace.games.snakes.config import SnakesBoard, SnakesConfig
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.pictures import players
from boardrace.games.snakes.state import SnakesState
from boardrace.race import Squares
from boardrace.render import emphasis, pieces, svg, words
from boardrace.render.points import Point
from boardrace.render.special import jumps, labels, notes
from boardrace.render.special.effects import effect_of
from boardrace.render.style import Style

_SQUARES = ("#fff4d6", "#d8ecf3", "#fde0d4", "#e1f1d5")
_FINISH, _WHITE = "#ffd75e", "#ffffff"
_GRID = {"stroke": "#8d8778", "stroke_width": 0.02}


def draw(
    config: SnakesConfig, squares: Squares, state: SnakesState | None, style: Style
) -> svg.Svg:
    board, geometry = config.board, SnakesGeometry(config)
    centres = list(map(geometry.square, range(1, board.squares + 1)))
    fills, labelled = _fills(board, centres, style), _labels(board, squares, geometry, style)
    parts = [
        *_squares(centres, fills),
        *(_colour_frames(board, centres) if style.low_ink else ()),
        _prize(centres[-1], board.squares in labelled),
        *_start(geometry, style, has_tokens=state is not None),
        *_jumps(board, geometry, labelled, style.low_ink),
        *emphasis.highlights(style),
        *emphasis.last_move(style),
    ]
    for square, label in labelled.items():
        parts.append(
            labels.draw(square, label, centres[square - 1], fills[square - 1], style.low_ink)
        )
    parts += emphasis.marks(style)
    if state:
        parts.append(players.tokens(state, geometry, labelled, style))
    parts += _numbers(centres)
    too_long = {square: label.notes for square, label in labelled.items() if label.notes}
    names, names_depth = players.names(style, geometry.width, geometry.height)
    listed, list_depth = notes.draw(too_long, geometry.width, geometry.height + names_depth)
    height = geometry.height + names_depth + list_depth
    parts += names, listed
    return svg.document(style.title, geometry.width, height, parts, low_ink=style.low_ink)


def _jumps(
    board: SnakesBoard, geometry: SnakesGeometry, labelled: Iterable[int], low_ink: bool
) -> Iterator[str]:
    centre = geometry.square
    ladders, snakes = (
        {centre(start): centre(end) for start, end in each.items()}
        for each in (board.ladders, board.snakes)
    )
    starts = {centre(start): start for start in (*board.ladders, *board.snakes)}
    return jumps.draw(
        ladders, snakes, lambda at: geometry.jump(starts[at]), {*map(centre, labelled)}, low_ink
    )


def _labels(
    board: SnakesBoard, squares: Squares, geometry: SnakesGeometry, style: Style
) -> dict[int, labels.Label]:
    special = dict(board.special)
    if style.look.finish_word and not special.get(board.squares, SpecialSquare()).label:
        special[board.squares] = SpecialSquare(label=style.look.finish_word)
    return {
        square: label
        for square, entry in special.items()
        if (
            label := labels.lay_out(
                entry.label,
                entry.question,
                effect_of(entry, style, squares.is_good(square)),
                geometry.width,
            )
        )
    }


def _fills(board: SnakesBoard, centres: Sequence[Point], style: Style) -> list[str]:
    if style.low_ink:
        return [_WHITE] * board.squares
    if own := style.look.square_colours:
        fills = [own[index % len(own)] for index in range(board.squares)]
    else:
        fills = [_SQUARES[(int(x) + 2 * int(y)) % 4] for x, y in centres]
    fills[-1] = _FINISH
    for square, special in board.special.items():
        fills[square - 1] = special.colour or fills[square - 1]
    return fills


def _squares(centres: Sequence[Point], fills: Sequence[str]) -> Iterator[str]:
    # What is written for every square skips `svg.tag`, which takes five times as long.
    cells = (
        f'<rect x="{svg.units(x - 0.5)}" y="{svg.units(y - 0.5)}" '
        f'width="100" height="100" fill="{fill}"/>'
        for (x, y), fill in zip(centres, fills, strict=True)
    )
    yield svg.tag("g", "".join(cells), **_GRID)


def _colour_frames(board: SnakesBoard, centres: Sequence[Point]) -> Iterator[str]:
    frame = {"width": 0.96, "height": 0.96, "fill": "none", "stroke_width": 0.04}
    for square, special in board.special.items():
        if special.colour:
            x, y = centres[square - 1]
            yield svg.tag("rect", x=x - 0.48, y=y - 0.48, stroke=special.colour, **frame)


def _prize(centre: Point, is_labelled: bool) -> str:
    radius, (dx, dy) = (0.18, labels.CORNER) if is_labelled else (0.3, players.TOKEN_SHIFT)
    star = pieces.star(5, radius, radius * 0.43)
    prize = svg.polygon(star, fill=_WHITE, stroke="#b8860b", stroke_width=0.03)
    return svg.placed([prize], Point(centre.x + dx, centre.y + dy))


def _start(geometry: SnakesGeometry, style: Style, has_tokens: bool) -> Iterator[str]:
    """The strip where tokens wait. Its word stands under square 1, and over the tokens."""
    top, ink = geometry.height - 1, "#5a5446"
    paint = {"fill": _WHITE, **_GRID} if style.low_ink else {"fill": "#efe9da"}
    yield svg.tag("rect", x=0, y=top + 0.05, width=geometry.width, height=0.95, rx=0.12, **paint)
    size, middle = (0.21, top + 0.2) if has_tokens else (0.36, top + 0.52)
    arrow = svg.polygon(pieces.star(3, size * 0.42), fill=ink)
    yield svg.placed([arrow], Point(0.08 + size / 2, middle + size * 0.1))
    left = 0.12 + size
    room = geometry.width - left - 0.05
    text = words.fit(style.start_word, room, 0.3 if has_tokens else 0.9, size, 0.12)
    yield words.write(text, Point(left, middle), "start", class_="start", fill=ink)


def _numbers(centres: Sequence[Point]) -> Iterator[str]:
    """In a corner, clear of the jumps' ends, and over everything else with a halo."""
    size = 0.25 if len(centres) < 1000 else 0.2
    font = svg.units(size)
    numbers = "".join(
        f'<text x="{svg.units(x - 0.45)}" y="{svg.units(y - 0.34 + size * 0.36)}" '
        f'font-size="{font}">{number}</text>'
        for number, (x, y) in enumerate(centres, 1)
    )
    # The halo is a copy underneath, because not every program that prints SVG has paint-order.
    halo = svg.tag("g", numbers, stroke="#fff", stroke_width=0.07, aria_hidden="true")
    yield svg.tag("g", halo + svg.tag("g", numbers, fill=svg.INK), pointer_events="none")
