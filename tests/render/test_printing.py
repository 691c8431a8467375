"""PNG and PDF, checked by their pixels, and by what Poppler reads from them."""

import io
import re
import shutil
import warnings
from pathlib import Path

import pytest
import typst
from PIL import Image, ImageChops, ImageStat

import boardrace
from boardrace import LimitError, SetupError, to_pdf, to_png
from boardrace.render.printing import typesetter
from tests.support import DATA, LUDO, SNAKES, need, python, run

SMALL = {"squares": 12, "columns": 4}


class Drawing:
    """A game whose `to_svg` takes a state alone, as in 0.1.0."""

    def __init__(self, body='<rect width="400" height="100"/>', width=400, height=100):
        box = f'viewBox="0 0 {width} {height}"'
        self.svg = f'<svg xmlns="http://www.w3.org/2000/svg" {box} font-size="40">{body}</svg>'

    def to_svg(self, state):
        return self.svg


def pixels(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def inked(png):
    return ImageChops.invert(pixels(png)).getbbox()


@pytest.fixture
def poppler(tmp_path):
    need(shutil.which("pdftotext"), "Poppler")

    def call(program, pdf, *words):
        (tmp_path / "read.pdf").write_bytes(pdf)
        return run(program, tmp_path / "read.pdf", *words, encoding="utf-8")

    return call


def page_sizes(poppler, pdf):
    found = re.findall(r"size: +([\d.]+) x ([\d.]+) pts", poppler("pdfinfo", pdf, "-l", "99"))
    return [(round(float(width)), round(float(height))) for width, height in found]


@pytest.mark.parametrize("preset", [SNAKES, LUDO])
def test_a_png_shows_the_state_and_saves_ink(preset):
    rules = boardrace.load(preset)
    empty, pieces = to_png(rules, size=200), to_png(rules, rules.start(2), size=200)
    assert empty != pieces
    assert max(pixels(empty).size) == 200
    light = to_png(rules, size=200, low_ink=True)
    assert sum(ImageStat.Stat(pixels(light)).mean) > sum(ImageStat.Stat(pixels(empty)).mean)


def test_options_reach_to_svg():
    game = Drawing()
    game.to_svg = lambda state, colours: Drawing(f'<circle r="99" fill="{colours[0]}"/>').svg
    assert pixels(to_png(game, colours=["blue"])).getpixel((5, 5)) == (0, 0, 255)


def test_a_png_keeps_its_shape_however_thin():
    assert pixels(to_png(Drawing())).size == (1200, 300)
    assert pixels(to_png(Drawing(height=100_000), size=16)).size == (1, 16)


@pytest.mark.parametrize(
    ("paper", "size"), [("A4", (595, 842)), ("a3", (842, 1191)), ("Letter", (612, 792))]
)
def test_a_wide_board_turns_the_page_and_fills_it(paper, size, poppler, tmp_path):
    pdf = to_pdf(Drawing(), paper=paper)
    assert page_sizes(poppler, pdf) == [size[::-1]]
    poppler("pdftoppm", pdf, "-r", "72", "-png", "-singlefile", tmp_path / "page")
    left, top, right, bottom = inked((tmp_path / "page.png").read_bytes())
    assert (left, right) == pytest.approx((20, size[1] - 20), abs=2)
    assert top == pytest.approx(size[0] - bottom, abs=2)


@pytest.mark.parametrize("preset", [SNAKES, "parchis"])
def test_the_whole_rule_sheet_follows_the_board(preset, poppler):
    rules = boardrace.load(preset)
    pdf = to_pdf(rules)
    assert page_sizes(poppler, pdf) == [(595, 842)] * 2
    sheet = poppler("pdftotext", pdf, "-f", "2", "-raw", "-")
    assert "".join(sheet.split()) == "".join(rules.rule_sheet().split())


@pytest.mark.parametrize(
    "words", ['#read("notes.txt") *a* $b$ "c" -- // d', '= <image href="a.png"/> \\ ] @e Ж']
)
def test_users_words_stay_text(words, poppler):
    pdf = to_pdf(boardrace.load({**SMALL, "name": words}))
    sheet = poppler("pdftotext", pdf, "-f", "2", "-raw", "-")
    assert "".join(words.split()) in "".join(sheet.split())


@pytest.mark.parametrize("letter", "WЖ")
def test_a_long_word_stays_on_the_page(letter, poppler):
    game = Drawing()
    game.rule_sheet = lambda: "Title\n\n" + letter * 300
    assert poppler("pdftotext", to_pdf(game), "-").count(letter) == 300


def test_a_picture_cannot_name_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4)).save("black.png")
    for name in ("black.png", tmp_path / "black.png", f"../..{tmp_path}/black.png"):
        with pytest.raises(SetupError, match="cannot be drawn"):
            to_png(Drawing(f'<image href="{name}" width="50" height="50"/>'))


@pytest.mark.parametrize("span", ["{}", '<tspan font-family="sans-serif">{}</tspan>'])
def test_hindi_letters_take_their_full_width(span):
    with warnings.catch_warnings(record=True) as missing:
        warnings.simplefilter("always")
        boxes = [
            inked(to_png(Drawing(f'<text x="10" y="60">{span.format(words)}</text>'), size=400))
            for words in ("सा", "सासासासा")
        ]
    need(not missing, "A font for Hindi")
    one, four = (right - left for left, _, right, _ in boxes)
    assert four == pytest.approx(4 * one, rel=0.06)


def test_outlined_words_keep_their_place_and_colour():
    text = '<text x="100" y="60" text-anchor="middle">ЖОЖ</text>'
    png = to_png(Drawing(f'<g fill="red" transform="translate(200 0)">{text}</g>'), size=400)
    left, _, right, bottom = inked(png)
    assert ((left + right) / 2, bottom) == pytest.approx((300, 60), abs=2)
    assert pixels(png).getextrema() == ((255, 255), (0, 255), (0, 255))


def test_with_no_fonts_latin_prints_and_another_script_warns(monkeypatch):
    monkeypatch.setattr(typesetter, "_fonts", lambda: typst.Fonts(include_system_fonts=False))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for words in ("Start 12", "Départ Ж Ω"):
            assert inked(to_png(Drawing(f'<text y="60" font-family="Verdana">{words}</text>')))
    for letter in "中स":
        with pytest.warns(UserWarning, match=f"No font on this machine can write '{letter}'"):
            to_png(Drawing(f'<text y="60">{letter}</text>'))


def test_an_option_that_a_plugin_lacks_is_refused_unless_it_is_off():
    assert to_png(Drawing(), low_ink=False, names=None) == to_png(Drawing())
    with pytest.raises(SetupError, match="no option 'low_ink'"):
        to_pdf(Drawing(), low_ink=True)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: to_png(object()), SetupError, "no to_svg"),
        (lambda: to_png(Drawing("<g>")), SetupError, "did not give an SVG"),
        (lambda: to_png(Drawing(), size=1.5), SetupError, "whole number"),
        (lambda: to_png(Drawing(), size=8001), LimitError, "16 to 8,000"),
        (lambda: to_pdf(Drawing(), paper="A5"), SetupError, "A4, A3 or Letter"),
        (lambda: to_pdf(Drawing("<g/>" * 40_000)), LimitError, "40,001 shapes"),
        (lambda: to_pdf(Drawing(f"<text>{'Ж' * 20_000}</text>")), LimitError, "40,002 shapes"),
        (lambda: to_png(Drawing(f"<text>{'a' * 100_001}</text>")), LimitError, "100,001 letters"),
    ],
)
def test_a_refusal_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_extra_loads_on_use_and_is_named_when_missing():
    code = """
import sys, boardrace, boardrace.cli
assert "typst" not in sys.modules
sys.modules["typst"] = None
try: boardrace.to_png(boardrace.load("ludo"))
except boardrace.MissingExtra as error: print(error)
"""
    assert "boardrace[print]" in python(code)


def test_draw_goes_by_the_ending(cli, poppler):
    cli("draw", LUDO, "-o", "a.PNG", "--size", 100, "--low-ink")
    assert Path("a.PNG").read_bytes() == to_png(boardrace.load(LUDO), size=100, low_ink=True)
    cli("draw", DATA / "saves/1-ludo-setup-injected.json", "-o", "b.png", "--size", 100)
    assert Path("b.png").read_bytes() != to_png(boardrace.load(LUDO), size=100)
    cli("draw", SNAKES, "-o", "a.pdf", "--paper", "letter")
    assert page_sizes(poppler, Path("a.pdf").read_bytes()) == [(612, 792)] * 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "a.jpg"], ".svg, .png or .pdf"),
        (["-o", "a.png", "--paper", "A3"], "--paper is only for a .pdf"),
        (["--size", 100], "--size is only for a .png"),
        (["-o", "a.png", "--size", 0], "16 to 8,000"),
    ],
)
def test_draw_refuses_and_writes_nothing(cli, words, message):
    assert message in cli("draw", LUDO, *words, code=2).stderr
    assert not list(Path().iterdir())
