"""The manual stays short enough to read. A new page has to be paid for by cuts elsewhere."""

from tests.support import ROOT

MOST_WORDS = 25_500


def test_the_manual_is_within_its_words_code_included():
    pages = (ROOT / "docs").rglob("*.md")
    words = sum(len(page.read_text("utf-8").split()) for page in pages)
    assert words <= MOST_WORDS
