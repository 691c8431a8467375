"""A ruleset's picture as the bytes of a file."""

import inspect
from typing import Any, Literal

from boardrace.core.abilities import DrawsSvg, S
from boardrace.core.errors import LimitError, SetupError
from boardrace.languages.text import brief, either
from boardrace.play.deck import cards_of
from boardrace.play.showing import in_language
from boardrace.render.look import language_for

SIZE = 1200
SIZES = range(16, 8001)
_BOARD_SHARE = 0.8
MOST_SHAPES = 40_000
MOST_LETTERS = 100_000


def to_png(
    rules: DrawsSvg[S], state: S | None = None, *, size: int = SIZE, **options: Any
) -> bytes:
    """The board as a PNG, for a chat or a slide. Needs the `print` extra.

    Args:
        rules: Any ruleset that has `to_svg`.
        state: The position whose pieces are drawn. Without it, the board is empty.
        size: The picture's longer side in pixels, from 16 to 8,000.
        **options: Passed to `to_svg`, such as `names`, `last_move`, `low_ink` or `language`.

    Raises:
        SetupError: The ruleset has no picture, or does not take one of the options.
        LimitError: The size is out of range, or the picture has too much in it.

    Examples:
        >>> png = to_png(boardrace.load({"squares": 12}), size=200)
        >>> png[1:4]
        b'PNG'
    """
    from boardrace.render.printing import pages

    if isinstance(size, bool) or not isinstance(size, int):
        raise SetupError(f"size must be a whole number of pixels, not {brief(size)}.")
    if size not in SIZES:
        raise LimitError(f"size must be from {SIZES[0]} to {SIZES[-1]:,}, not {brief(size)}.")
    svg, _ = _prepare(rules, state, options, "")
    return pages.png(svg, size)


def to_pdf(
    rules: DrawsSvg[S],
    state: S | None = None,
    *,
    paper: Literal["A4", "A3", "Letter"] = "A4",
    **options: Any,
) -> bytes:
    """A PDF to print: a page filled by the board, then its rule sheet. Needs the `print` extra.

    A bank's questions follow as cards to cut out, and any answers start a page of their own. A
    ruleset with no `rule_sheet` gets the board alone.

    Args:
        rules: Any ruleset that has `to_svg`.
        state: The position whose pieces are drawn. Without it, the board is empty.
        paper: The size of the pages. A wide board turns its page sideways.
        **options: Passed to `to_svg`, such as `names` or `low_ink`. A `language` is that of
            the rule sheet too.

    Raises:
        SetupError: The paper is unknown, or the ruleset has no picture, or it does not take one
            of the options.
        LimitError: The picture or the rule sheet has too much in it.

    Examples:
        >>> pdf = to_pdf(boardrace.load({"squares": 12}), paper="Letter")
        >>> pdf[:4]
        b'%PDF'
    """
    from boardrace.render.printing import pages

    name = paper.title() if isinstance(paper, str) else None
    if name not in pages.PAPERS:
        raise SetupError(f"paper must be {either(pages.PAPERS)}, not {brief(paper)}.")
    language = language_for(rules, options.get("language"))
    sheet, answers = (
        in_language(getattr(rules, part), language) if hasattr(rules, part) else ""
        for part in ("rule_sheet", "answer_key")
    )
    cards = cards_of(rules)
    # A bank has a limit of its own, so its words do not count among the board's.
    of_cards = "".join(text for card in cards for text in (card.question, *card.choices))
    counted, uncounted = (sheet, of_cards + answers) if cards else (sheet + answers, "")
    svg, title = _prepare(rules, state, options, counted, uncounted)
    return pages.pdf(svg, title, sheet, cards, answers, paper=name, language=language)


def svg_of(rules: object, state: object, options: dict[str, Any]) -> str:
    """Call `to_svg`, which in a plugin may take a state and nothing else."""
    if not hasattr(rules, "to_svg"):
        raise SetupError(f"{type(rules).__name__} has no picture, as it has no to_svg.")
    language_for(rules, options.get("language"))
    taken = inspect.signature(rules.to_svg).parameters
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in taken.values()):
        for name, value in options.items():
            if name not in (*taken, "language") and value is not None and value is not False:
                raise SetupError(f"This game's to_svg has no option {brief(name)}.")
        options = {name: value for name, value in options.items() if name in taken}
    return str(rules.to_svg(state, **options))


def _prepare(
    rules: object, state: object, options: dict[str, Any], sheet: str, other_words: str = ""
) -> tuple[str, str | None]:
    """The SVG as Typst should get it, and its title."""
    from xml.etree.ElementTree import ParseError, fromstring, tostring

    from boardrace.render.printing import lettering, typesetter

    typesetter.require_extra()
    svg = svg_of(rules, state, options)
    shapes = svg.count("<") - svg.count("</")
    _require_within(shapes, MOST_SHAPES, "shapes")
    try:
        picture = fromstring(svg)
    except (ParseError, UnicodeError) as error:
        raise SetupError(f"This game's to_svg did not give an SVG document: {error}") from None
    if sheet and _drop_long_notes(picture):
        svg = tostring(picture, encoding="unicode")
    words = lettering.words_in(picture)
    _require_within(len(words) + len(sheet), MOST_LETTERS, "letters")
    _require_within(shapes + lettering.shapes_added(picture), MOST_SHAPES, "shapes")
    typesetter.warn_of_missing_fonts(words + sheet + other_words)
    return lettering.outline_words(picture) or svg, picture.findtext("{*}title")


def _drop_long_notes(picture: Any) -> bool:
    """A long list of questions would shrink the board, and the rule sheet has them all."""
    notes, paper = picture.find("{*}g[@class='notes'][@data-depth]"), picture.find("{*}rect")
    if notes is None or paper is None:
        return False
    *box, height = picture.get("viewBox").split()
    kept = 1 - float(notes.get("data-depth")) / float(height)
    if kept > _BOARD_SHARE:
        return False
    picture.remove(notes)
    picture.set("viewBox", " ".join([*box, f"{float(height) * kept:.1f}"]))
    for element in (picture, paper):
        element.set("height", f"{float(element.get('height')) * kept:.1f}")
    return True


def _require_within(count: int, most: int, things: str) -> None:
    if count > most:
        raise LimitError(
            f"This board has {count:,} {things}, and a PNG or PDF takes at most {most:,}. "
            "Draw it as SVG, which has no such limit."
        )
