"""How a picture, a rule sheet and question cards are laid out."""

from collections.abc import Sequence

from boardrace.config.bank import Card
from boardrace.core.abilities import QUESTIONS
from boardrace.languages.sentences import say, translate
from boardrace.languages.text import one_line, printable
from boardrace.play.deck import printed_choices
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
#let written(line) = text(dir: if line.leftwards { rtl } else { ltr }, line.words)

#let sheet(lines, columns: 1) = page(margin: (x: 9%, y: 6.5%), columns: columns, {
  set par(leading: 0.7em, spacing: if columns > 1 { 0.9em } else { 1.25em })
  show heading: set block(above: 1.4em, below: 0.9em)
  show heading.where(level: 1): set text(size: 1.35em)
  for line in lines {
    set text(dir: if line.leftwards { rtl } else { ltr })
    if line.level > 0 { heading(level: line.level, line.words) } else { par(line.words) }
  }
})

#let face(card, size, width) = block(width: width, {
  set text(size: size, dir: if card.question.leftwards { rtl } else { ltr })
  text(size: data.size * 0.75pt, fill: luma(35%), written(card.heading))
  par(strong(written(card.question)))
  grid(
    columns: 2, column-gutter: 0.5em, row-gutter: 0.7em,
    ..card.choices.map(((letter, choice)) => (letter + ")", written(choice))).flatten(),
  )
})

// A card's letters shrink until they fit. Rather than be tiny, they let its row grow.
#let cards(all) = page(margin: 10mm, context {
  let (edge, width, height) = (5mm, (page.width - 20mm) / 2, (page.height - 20.1mm) / 4)
  let fitted(card) = {
    for share in (1.15, 1, 0.87, 0.75, 0.66, 0.55, 0.45) {
      let body = face(card, data.size * share * 1pt, width - 2 * edge)
      let needed = measure(body).height + 2 * edge
      if needed <= height * (if share > 0.66 { 1 } else { 4 }) or share == 0.45 {
        return block(height: calc.max(needed, height), inset: edge, body)
      }
    }
  }
  let cut = (paint: luma(45%), thickness: 0.5pt, dash: "dashed")
  for row in all.chunks(2) {
    let faces = row.map(fitted)
    let widths = faces.len() * (width,)
    block(breakable: false, spacing: 0pt, grid(columns: widths, stroke: cut, ..faces))
  }
})

#if data.sheet.len() > 0 { sheet(data.sheet) }
#if data.cards.len() > 0 { cards(data.cards) }
#if data.answers.len() > 0 {
  sheet(data.answers, columns: if data.cards.len() > 30 { 2 } else { 1 })
}
"""

# In ems. A line of the rule sheet has about 40, and one of a card or of a column about 18.
_WIDEST_WORD, _WIDEST_ON_A_CARD = 30, 16


def png(svg: str, size: int) -> bytes:
    return bytes(typeset(_BOARD + _PNG, size, svg, format="png", ppi=72))


def pdf(
    svg: str,
    title: str | None,
    sheet: str,
    cards: Sequence[Card],
    answers: str,
    *,
    paper: str,
    language: str | None,
) -> bytes:
    """Each part starts a page."""
    name, size = PAPERS[paper]
    heading = translate(QUESTIONS, language)
    data = {
        "title": title,
        "paper": name,
        "size": size,
        "families": FAMILIES,
        "sheet": _lines(sheet, heading, _WIDEST_WORD),
        "cards": [_card(card, number, language) for number, card in enumerate(cards, 1)],
        "answers": _lines(answers, heading, _WIDEST_ON_A_CARD if cards else _WIDEST_WORD),
    }
    return bytes(typeset(_BOARD + _PDF, data, svg, format="pdf"))


def _lines(sheet: str, heading: str, widest: int) -> list[dict[str, object]]:
    """`heading` is the line above any questions."""
    lines = [printable(line.strip()) for line in sheet.splitlines() if line.strip()]
    return [
        {
            **_written(line, widest),
            "level": 1 if number == 0 else 2 if line in (heading, "Questions") else 0,
        }
        for number, line in enumerate(lines)
    ]


def _card(card: Card, number: int, language: str | None) -> dict[str, object]:
    def written(words: str) -> dict[str, object]:
        return _written(one_line(words), _WIDEST_ON_A_CARD)

    choices = printed_choices(card, number).items()
    return {
        "heading": written(translate(say("Card {number}", number=number), language)),
        "question": written(card.question),
        "choices": [(letter, written(choice)) for letter, choice in choices],
    }


def _written(line: str, widest: int) -> dict[str, object]:
    """A word wider than its column would run out of it, so it is given places to break."""
    words = ("\u200b".join(wrap(word, widest)) for word in line.split(" "))
    return {"words": " ".join(words), "leftwards": right_to_left(line)}
