"""The length of a game and a heat map of its board, side by side."""

import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from boardrace.analysis.markov.distribution import Distribution
from boardrace.core.errors import SetupError, missing_extra
from boardrace.games.snakes.rules import SnakesAndLadders
from boardrace.languages.text import brief, either, printable
from boardrace.race import Race
from boardrace.render.printing.typesetter import no_font_for, visible_letters

try:
    from matplotlib import font_manager
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError as error:
    raise missing_extra("analysis", "Plotting", error) from None

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".webp")
_MOST_LABELLED = 20


def save_plot(
    rules: Race[Any],
    turns: Distribution,
    hits: Mapping[int, float],
    path: str | os.PathLike[str],
) -> None:
    if Path(path).suffix.lower() not in _FORMATS:
        raise SetupError(f"End the plot's name in {either(_FORMATS)}, not {brief(str(path))}.")
    figure = Figure(figsize=(11, 4.8), layout="constrained")
    name = printable(rules.title)
    # A name is text: dollar signs in it must not start a formula.
    figure.suptitle(name, parse_math=False, family=_families_for(name))
    is_grid = isinstance(rules, SnakesAndLadders)
    _lengths(figure.add_subplot(1, 1 + is_grid, 1), turns)
    if isinstance(rules, SnakesAndLadders):
        _heat_map(figure, figure.add_subplot(1, 2, 2), rules, hits)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # We have said so, once.
        figure.savefig(Path(path), dpi=110)


def _families_for(words: str) -> list[str]:
    """The usual font, then others that have what it lacks. Matplotlib tries only those named."""
    usual = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    families = [usual.family_name]
    missing = [char for char in visible_letters(words) if not usual.get_char_index(ord(char))]
    # Matplotlib's own list is kept on disk, and lacks any font that was installed since.
    for file in sorted(font_manager.findSystemFonts()) if missing else ():
        with suppress(OSError, RuntimeError):  # Such as a font of bitmaps, which it cannot draw.
            font = font_manager.get_font(file)
            left = [char for char in missing if not font.get_char_index(ord(char))]
            if left != missing and "LastResort" not in file:  # That one has a box for everything.
                font_manager.fontManager.addfont(file)
                families, missing = [*families, font.family_name], left
        if not missing:
            break
    if missing:
        warnings.warn(no_font_for(missing[0]), stacklevel=4)
    return families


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
