"""How a picture and a rule sheet are laid out."""

from boardrace.languages.text import printable
from boardrace.render.printing.typesetter import FAMILIES, typeset
from boardrace.render.words import right_to_left, wrap

# Typst's name for each paper, and the size in points of the rule sheet's letters on it.
PAPERS = {"A4": ("a4", 12), "A3": ("a3", 17), "Letter": ("us-letter", 12)}

_BOARD = '#let board = image.with(bytes(sys.inputs.svg), format: "svg")\n'

# At 72 pixels to the inch, a point is a pixel.
_PNG = """
#context {
  let (width, height) = measure(board())
  let side(length) = calc.max(1, calc.round(data * (length / calc.max(width, height)))) * 1pt
  page(
    width: side(width), height: side(height), margin: 0pt,
    board(width: 100%, height: 100%, fit: "stretch"),
  )
}
"""

# Most printers cannot reach the outer 6 mm.
_PDF = """
#set document(title: data.title)
#set page(paper: data.paper)
#set text(font: data.families, size: data.size * 1pt)
#context {
  let (width, height) = measure(board())
  page(flipped: width > height, margin: 7mm, board(width: 100%, height: 100%, fit: "contain"))
}
#set page(margin: (x: 9%, y: 6.5%))
#for sheet in data.sheets {
  pagebreak(weak: true)
  set par(leading: 0.7em, spacing: 1.25em)
  show heading: set block(above: 1.4em, below: 0.9em)
  show heading.where(level: 1): set text(size: 1.35em)
  for line in sheet {
    set text(dir: if line.leftwards { rtl } else { ltr })
    if line.level > 0 { heading(level: line.level, line.words) } else { par(line.words) }
  }
}
"""

_WIDEST_WORD = 30  # In ems. A line of the rule sheet has about 40.


def png(svg: str, size: int) -> bytes:
    return bytes(typeset(_BOARD + _PNG, size, svg, format="png", ppi=72))


def pdf(svg: str, title: str | None, sheets: list[str], paper: str, heading: str) -> bytes:
    """Each of `sheets` starts a page. `heading` is the line above any questions."""
    name, size = PAPERS[paper]
    data = {
        "title": title,
        "paper": name,
        "size": size,
        "families": FAMILIES,
        "sheets": [_lines(sheet, heading) for sheet in sheets],
    }
    return bytes(typeset(_BOARD + _PDF, data, svg, format="pdf"))


def _lines(sheet: str, heading: str) -> list[dict[str, object]]:
    lines = [printable(line.strip()) for line in sheet.splitlines() if line.strip()]
    return [
        {
            "words": " ".join(map(_breakable, line.split(" "))),
            "level": 1 if number == 0 else 2 if line in (heading, "Questions") else 0,
            "leftwards": right_to_left(line),
        }
        for number, line in enumerate(lines)
    ]


def _breakable(word: str) -> str:
    """A word wider than the page would run off it."""
    return "\u200b".join(wrap(word, _WIDEST_WORD))
