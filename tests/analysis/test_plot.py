"""The name over a plot, in any script."""

import json
import re
import shutil
from pathlib import Path

import pytest
from matplotlib import font_manager

from tests.support import need, run


@pytest.fixture
def plot(cli):
    """The glyphs that an SVG plot draws, as `Font-number`, and what the command warned of."""

    def draw(name):
        Path("board.json").write_text(json.dumps({"name": name, "squares": 12}))
        warned = cli("analyze", "board.json", "--plot", "odds.svg").stderr
        return re.findall(r'href="#(\S+-\w+)"', Path("odds.svg").read_text("utf-8")), warned

    return draw


def test_a_name_takes_a_font_that_has_its_script_even_one_new_to_matplotlib(plot, monkeypatch):
    need(shutil.which("fc-list") and run("fc-list", ":lang=hi"), "A font for Hindi")
    known = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", known)
    glyphs, warned = plot("Our क्ष")
    # The three characters join into one letter.
    (letter,) = [glyph for glyph in glyphs if not glyph.startswith("DejaVuSans")]
    assert "LastResort" not in letter
    assert warned == ""


def test_with_no_font_for_a_name_there_is_one_warning(plot, monkeypatch, tmp_path):
    (tmp_path / "broken.ttf").write_text("no font")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(tmp_path / "broken.ttf")])
    assert plot("Départ Ж Ω")[1] == ""
    (line,) = plot("蛇と梯子")[1].splitlines()
    assert line.startswith("Warning: No font on this machine can write 'と'")


def test_dollar_signs_in_a_name_stay_text(plot):
    name = r"$\nope$<b>"
    assert len(plot(name)[0]) - len(plot("x")[0]) == len(name) - 1
