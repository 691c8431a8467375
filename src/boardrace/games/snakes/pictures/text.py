"""A Snakes and Ladders board for a terminal."""

from collections.abc import Callable

from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.render.special import signs
from boardrace.render.terminal import letter

_WIDEST, _TALLEST = 15, 25
_LOOK_AHEAD = 12


def draw(config: SnakesConfig, state: SnakesState, paint: Callable[[str, int], str]) -> str:
    board, geometry = config.board, SnakesGeometry(config)

    def jump(square: int) -> str:
        if square in board.ladders:
            return f"^{board.ladders[square]}"
        return f"v{board.snakes[square]}" if square in board.snakes else ""

    def sign(square: int) -> str:
        return (
            signs.of(board.special[square], jump(square))
            if square in board.special
            else jump(square)
        )

    tokens = [(player, paint(letter(player), player), at) for player, _, at in state.tokens]
    if geometry.width > _WIDEST or geometry.height > _TALLEST:
        lines = []
        for player, token, square in tokens:
            if player in state.resigned:
                lines.append(f"{token} has left")
                continue
            near = range(square + 1, square + _LOOK_AHEAD + 1)
            ahead = " ".join(f"{other}{sign(other)}" for other in near if sign(other))
            lines.append(f"{token} on {square} of {board.squares}  {ahead}".rstrip())
        return "\n".join(lines)

    used = [sign(square) for square in range(1, board.squares + 1)]
    room = max(4, *map(len, used))
    rows = [[" " * (3 + room)] * int(geometry.width) for _ in range(int(geometry.height) - 1)]
    for square in range(1, board.squares + 1):
        here = [token for _, token, at in tokens if at == square]
        shown = here if len(here) <= 4 else [*here[:3], "+"]
        mark = "".join(shown) + " " * (room - len(shown)) if here else sign(square).ljust(room)
        x, y = geometry.square(square)
        rows[int(y)][int(x)] = f"{square:>3}{mark}"
    summary = ", ".join(
        f"{token} {'has left' if player in state.resigned else f'on {at}' if at else 'off'}"
        for player, token, at in tokens
    )
    lines = [*("|".join(row).rstrip() for row in rows), f"{summary}   (^ ladder, v snake)"]
    return "\n".join([*lines, *signs.key(used)])
