"""Every piece can be read and tapped, wherever it stands and however many stand with it."""

from contextlib import suppress
from itertools import product

import pytest

import boardrace
from tests.support import hands
from tests.table.visiting import PHONE, serving, visits

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# For each piece: whether its middle and its number are clear, the number's size, and where it is.
LOOK = """async ([tables, isAtTable]) => {
    const { showPicture } = await import("/static/picture.js");
    const solid = new CSSStyleSheet(); // What lets a tap through still hides a number.
    solid.replaceSync("main * { pointer-events: auto } .piece text { pointer-events: none }");
    document.adoptedStyleSheets = [solid];
    const board = document.getElementById("board");
    const look = (piece) => {
        const number = piece.querySelector("text"), { a, e, f } = piece.getScreenCTM();
        const size = number.getAttribute("font-size") * a;
        const [across, down] = [0.25 * size * number.textContent.length, 0.33 * size];
        const at = (x, y) => document.elementFromPoint(e + x * across, f + y * down);
        const isOver = (other) =>
            !other || piece.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING;
        const corners = [at(-1, -1), at(1, -1), at(-1, 1), at(1, 1)];
        const isClear = piece.contains(at(0, 0)) && !corners.some(isOver);
        const toBoard = board.firstChild.getScreenCTM().inverse();
        const { x, y } = new DOMPoint(e, f).matrixTransform(toBoard);
        return [+piece.dataset.player, +piece.dataset.piece, isClear, size, x / 100, y / 100];
    };
    return tables.map((table) => {
        if (isAtTable) showPicture(table);
        else board.innerHTML = table.svg;
        const pieces = [...board.querySelectorAll(".piece")];
        for (const piece of isAtTable ? pieces : []) piece.classList.add("movable");
        return pieces.map(look);
    });
}"""

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("stacks")]


def kind_of(cell):
    """Cells of one kind have the same things drawn on them."""
    digits = len(str(cell.number or ""))
    return cell.icon, cell.is_safe, bool(cell.label), bool(cell.special), cell.is_home, digits


def with_stack(rules, state, ways_in, size):
    """`ways_in` has each player's position on one cell. `None` if the rules forbid the stack."""
    positions = [list(hand) for hand in hands(state)]
    pieces = [(player, piece) for player in ways_in for piece in range(len(positions[player]))]
    free = [(player, piece) for player, piece in pieces if not positions[player][piece]]
    if len(free) < size or any(ways_in[player] in positions[player] for player in ways_in):
        return None
    for player, piece in free[:size]:
        positions[player][piece] = ways_in[player]
    return set_up(rules, positions)


def set_up(rules, positions):
    is_nested = isinstance(rules.start().positions[0], tuple)
    with suppress(boardrace.SetupError):
        return rules.setup([hand if is_nested else hand[0] for hand in positions])


def crowded(rules, every_cell):
    """States that between them have stacks of one to four on each cell, or each kind of cell."""
    start = rules.start(rules.players[-1])
    empty = set_up(rules, [[0] * len(hand) for hand in hands(start)])
    routes = list(enumerate(rules.routes(start)))
    cells = {cell.name if every_cell else kind_of(cell): cell.name for cell in rules.geometry.cells}
    places = [
        {player: at for player, route in routes for at in route.cells if route.cells[at] == name}
        for name in cells.values()
    ]
    places += [{player: route.finish} for player, route in routes]
    states = []
    for size, ways_in in product((4, 3, 2, 1), places):
        if states and (fuller := with_stack(rules, states[-1], ways_in, size)):
            states[-1] = fuller
        elif alone := with_stack(rules, empty, ways_in, size):
            states.append(alone)
    return [start, *states]


@pytest.fixture(scope="module")
def screens(browser):
    with serving([]) as server, visits(browser, server) as visit:
        yield visit(**DESKTOP).page, visit(**PHONE).page


def is_within(cell, x, y):
    xs, ys = zip(*cell.outline, strict=True)
    return min(xs) - 0.1 < x < max(xs) + 0.1 and min(ys) - 0.1 < y < max(ys) + 0.1


# With every cell taken, stacks stand in a row, and have no room to grow.
@pytest.mark.parametrize(
    ("every_cell", "least"), [(False, 9.5), pytest.param(True, 7, marks=pytest.mark.full_count)]
)
@pytest.mark.parametrize("preset", boardrace.presets())
def test_each_piece_is_clear_and_legible_and_on_its_square(screens, preset, every_cell, least):
    rules, (desktop, phone) = boardrace.load(preset), screens
    geometry, states = rules.geometry, crowded(rules, every_cell)
    size = {"width": geometry.width, "height": geometry.height}
    tables = [
        {"svg": rules.to_svg(state), "spots": geometry.pieces(state), **size} for state in states
    ]
    # The last is the picture as `to_svg` gives it to any other page, which sets its size.
    for page, is_at_table in [(desktop, True), (phone, True), (desktop, False)]:
        for state, pieces in zip(states, page.evaluate(LOOK, [tables, is_at_table]), strict=True):
            assert len(pieces) == sum(map(len, hands(state)))
            for player, piece, is_clear, pixels, x, y in pieces:
                which = (page.viewport_size, is_at_table, state.positions, player, piece)
                name = rules.routes(state)[player].cells.get(hands(state)[player][piece])
                assert is_clear, which
                assert pixels >= least or not is_at_table, which
                assert name is None or is_within(geometry.cells.named(name), x, y), which
