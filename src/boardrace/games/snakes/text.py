"""A Snakes and Ladders board for a terminal."""

from collections.abc import Callable

from boardrace.games.snakes.config import SnakesConfig
from boardrace.games.snakes.geometry import SnakesGeometry
from boardrace.games.snakes.state import SnakesState
from boardrace.render.terminal import letter

_WIDEST, _TALLEST = 15, 25
_LOOK_AHEAD = 12


def draw(config: SnakesConfig, state: SnakesState, paint: Callable[[str, int], str]) -> str:
    board, geometry = config.board, SnakesGeometry(config)

    def jump(square: int) -> str:
        if square in board.ladders:
            return f"^{board.ladders[square]}"
        return f"v{board.snakes[square]}" if square in board.snakes else ""

    tokens = [paint(letter(player), player) for player in range(len(state.positions))]
    if geometry.width > _WIDEST or geometry.height > _TALLEST:
        lines = []
        for token, square in zip(tokens, state.positions, strict=True):
            near = range(square + 1, square + _LOOK_AHEAD + 1)
            ahead = " ".join(f"{other}{jump(other)}" for other in near if jump(other))
            lines.append(f"{token} on {square} of {board.squares}  {ahead}".rstrip())
        return "\n".join(lines)

    rows = [[" " * 7] * int(geometry.width) for _ in range(int(geometry.height) - 1)]
    for square in range(1, board.squares + 1):
        here = [token for token, at in zip(tokens, state.positions, strict=True) if at == square]
        shown = here if len(here) <= 4 else [*here[:3], "+"]
        mark = "".join(shown) + " " * (4 - len(shown)) if here else f"{jump(square):<4}"
        x, y = geometry.square(square)
        rows[int(y)][int(x)] = f"{square:>3}{mark}"
    places = zip(tokens, state.positions, strict=True)
    summary = ", ".join(f"{token} on {at}" if at else f"{token} off" for token, at in places)
    return "\n".join(
        [*("|".join(row).rstrip() for row in rows), f"{summary}   (^ ladder, v snake)"]
    )
