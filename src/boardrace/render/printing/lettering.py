"""Turning an SVG's words into outlines, where Typst would draw them wrongly as they are.

Its SVG reader piles up the letters of Indic scripts, and shapes a whole line as its first script.
Its own typesetting has neither fault, so such lines are set apart and put back as shapes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from boardrace.render.printing.typesetter import FAMILIES, is_latin, typeset
from boardrace.render.words import right_to_left

_SVG = "{http://www.w3.org/2000/svg}"
_NUMBER = re.compile(r"-?\d*\.?\d+(px)?")
_WEIGHTS = {"bold": 700, "bolder": 700} | {str(weight): weight for weight in range(100, 1000, 100)}
_ANCHORS = {"middle": 0.5, "end": 1.0}

# A page for each line, as wide as the line, with the baseline along its top.
_LINES = """
#set page(width: auto, height: 10pt, margin: 0pt, fill: none)
#set text(top-edge: "baseline", bottom-edge: "baseline", overhang: false)
#for line in data {
  page(text(
    font: line.families, size: line.size * 1pt, weight: line.weight,
    style: if line.italic { "italic" } else { "normal" },
    dir: if line.leftwards { rtl } else { ltr },
    line.words,
  ))
}
"""


class _Line(NamedTuple):
    element: Element
    style: dict[str, str]
    x: float
    y: float
    size: float

    def setting(self) -> dict[str, object]:
        words = " ".join("".join(self.element.itertext()).split())
        fonts = ",".join(part.get("font-family", "") for part in (self.style, *self.element))
        named = [name.strip(" '\"") for name in fonts.split(",")]
        return {
            "words": words,
            "families": [*filter(None, named), *FAMILIES],
            "size": self.size,
            "weight": _WEIGHTS.get(self.style.get("font-weight", ""), 400),
            "italic": self.style.get("font-style") == "italic",
            "leftwards": self.style.get("direction") == "rtl" or right_to_left(words),
        }


def words_in(picture: Element) -> str:
    return "".join(words for text in picture.iter(f"{_SVG}text") for words in text.itertext())


def shapes_added(picture: Element) -> int:
    """About how many `outline_words` would add: each letter, and its halo."""
    return sum(2 * len(words_in(line.element)) for line in _lines(picture, {}))


def outline_words(picture: Element) -> str | None:
    """Change the picture and give it as an SVG document, or give None if it needs no change."""
    lines = list(_lines(picture, {}))
    if not lines:
        return None
    pages = typeset(_LINES, [line.setting() for line in lines], format="svg")
    glyphs: dict[str | None, Element] = {}
    for line, page in zip(lines, pages if isinstance(pages, list) else [pages], strict=True):
        drawn = fromstring(page)
        for definitions in drawn.findall(f"{_SVG}defs"):
            glyphs.update((glyph.get("id"), glyph) for glyph in definitions)
            drawn.remove(definitions)
        _replace(line, drawn)
    SubElement(picture, f"{_SVG}defs").extend(glyphs.values())
    return tostring(picture, "unicode")


def _lines(element: Element, inherited: dict[str, str]) -> Iterator[_Line]:
    """The lines that are not in Latin letters. Any that CSS styles are left to the SVG reader."""
    if "style" in element.attrib or element.find(f"{_SVG}style") is not None:
        return
    style = inherited | element.attrib
    if element.tag != f"{_SVG}text":
        for child in element:
            yield from _lines(child, style)
    elif _is_plain(element) and not is_latin("".join(element.itertext()).strip()):
        lengths = element.get("x", "0"), element.get("y", "0"), style.get("font-size", "16")
        if all(map(_NUMBER.fullmatch, lengths)):
            yield _Line(element, style, *(float(length.removesuffix("px")) for length in lengths))


def _is_plain(text: Element) -> bool:
    """Whether its spans, if it has any, do no more than choose a font."""
    return all(
        span.tag == f"{_SVG}tspan" and len(span) == 0 and span.attrib.keys() <= {"font-family"}
        for span in text
    )


def _replace(line: _Line, drawn: Element) -> None:
    """The text becomes a group, and so keeps its colour, its turn and its place in the pile."""
    for glyph in drawn.iter(f"{_SVG}use"):
        glyph.attrib.pop("fill", None)
    before = _ANCHORS.get(line.style.get("text-anchor", ""), 0.0)
    if line.style.get("direction") == "rtl":
        before = 1 - before
    left = line.x - before * float(drawn.attrib["viewBox"].split()[2])
    at = f"translate({left:.2f} {line.y:.2f})"
    group = line.element
    group.tag, group.text = f"{_SVG}g", None
    del group[:]
    SubElement(group, f"{_SVG}g", transform=at).extend(drawn)
    if line.style.get("paint-order", "").startswith("stroke"):
        # Each letter's halo would cut into the letter that it joins.
        SubElement(group, f"{_SVG}g", transform=at, stroke="none").extend(drawn)
