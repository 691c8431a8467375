"""The length of a game and a heat map of its board, side by side."""

import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from boardrace.core.errors import SetupError, missing_extra
from boardrace.core.text import brief, either, printable
from boardrace.games.snakes.rules import SnakesAndLadders
from boardrace.markov.distribution import Distribution

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError as error:
    raise missing_extra("analysis", "Plotting", error) from None

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".webp")
_MOST_LABELLED = 20


def save_plot(
    rules: SnakesAndLadders,
    turns: Distribution,
    hits: Mapping[int, float],
    path: str | os.PathLike[str],
) -> None:
    if Path(path).suffix.lower() not in _FORMATS:
        raise SetupError(f"End the plot's name in {either(_FORMATS)}, not {brief(str(path))}.")
    figure = Figure(figsize=(11, 4.8), layout="constrained")
    # A name is text: dollar signs in it must not start a formula.
    figure.suptitle(printable(rules.config.name or "Snakes and Ladders"), parse_math=False)
    _lengths(figure.add_subplot(1, 2, 1), turns)
    _heat_map(figure, figure.add_subplot(1, 2, 2), rules, hits)
    figure.savefig(Path(path), dpi=110)


def _lengths(axes: Axes, turns: Distribution) -> None:
    shown = np.array(turns.chances[: turns.percentile(99.5) + 1])
    axes.stairs(shown * 100, np.arange(len(shown) + 1) - 0.5, fill=True, color="#2a6fd6")
    axes.axvline(turns.median, color="#2b2a33", label=f"median {turns.median:,}")
    axes.axvline(turns.mean, color="#d63a3a", linestyle="--", label=f"mean {turns.mean:,.1f}")
    axes.set(title="Turns for one token to finish", xlabel="Turns", ylabel="% of games")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def _heat_map(
    figure: Figure, axes: Axes, rules: SnakesAndLadders, hits: Mapping[int, float]
) -> None:
    geometry, board = rules.geometry, rules.config.board
    grid = np.full((int(geometry.height) - 1, int(geometry.width)), np.nan)
    labelled, hottest = max(grid.shape) <= _MOST_LABELLED, max(hits.values())
    for square, times in hits.items():
        x, y = map(int, geometry.square(square))
        grid[y, x] = times
        if labelled:
            mark = "↑" if square in board.ladders else "↓" if square in board.snakes else ""
            ink = "white" if times > 0.6 * hottest else "black"
            size = min(9, 90 / max(grid.shape))
            axes.text(x, y, f"{square}{mark}", ha="center", va="center", color=ink, size=size)
    image = axes.imshow(grid, cmap="YlOrRd", vmin=0, aspect="equal" if labelled else "auto")
    axes.set(title="Hits on each square in one token's game", xticks=[], yticks=[])
    figure.colorbar(image, ax=axes)
