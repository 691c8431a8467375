"""A square's `data` is the host's alone, so nothing that a player sees may depend on it."""

from functools import partial

import pytest
import typst

import boardrace

DATA = {"shop": "SECRET"}
SQUARES = [
    ("snakes-and-ladders", 7),
    ("snakes-and-ladders", 5),  # A ladder starts here.
    ("ludo", 0),
    ("ludo", 3),
    ("ludo-german", 3),
    ("ludo-six", 3),
    ("parchis", 7),
    ("race", 7),
    ("yut-nori", "e2"),
    ("royal-game-of-ur", "m1"),
    ("chowka-bara", 1),  # It is safe, and so has a cross.
    ("game-of-the-goose", 6),  # Its label is translated.
]


def pair(preset, name):
    plain = boardrace.load(preset)
    keys = boardrace.to_data(plain.config.board.special.get(name)) or {}
    return plain, boardrace.load({"extends": preset, "special": {name: keys | {"data": DATA}}})


@pytest.mark.parametrize("language", [None, "es"])
@pytest.mark.parametrize(("preset", "name"), SQUARES)
def test_the_pictures_and_the_rule_sheet_are_the_same(preset, name, language):
    plain, marked = pair(preset, name)
    assert any(cell.data == DATA for cell in marked.geometry.cells)
    state = plain.start()
    assert marked.to_svg(language=language) == plain.to_svg(language=language)
    assert marked.to_svg(state, language=language) == plain.to_svg(state, language=language)
    assert marked.to_text(state, language=language) == plain.to_text(state, language=language)
    assert marked.rule_sheet(language) == plain.rule_sheet(language)


@pytest.mark.parametrize("preset", ["snakes-and-ladders", "ludo", "race"])
def test_the_pdf_is_the_same(preset, monkeypatch):
    # A PDF holds the second in which it was made.
    monkeypatch.setattr(typst, "compile", partial(typst.compile, timestamp=0))
    plain, marked = pair(preset, 7)
    assert boardrace.to_pdf(marked) == boardrace.to_pdf(plain)
