"""The examples of each release's manual still run, and give what they gave."""

import pytest

from tests.docs.running import PAGES, blocks_of, differences_in
from tools.keep_examples import KEPT

# By page: the last line of each example whose output the changelog says has changed, and why.
CHANGED = {
    "0.2.0/guides-boards.md": [
        ("print(error)", "A sheet's line BOARD 5 6 sets the size, so it loads.")
    ],
    "0.2.0/guides-house-rules.md": [
        ("print(rules.rule_sheet())", "One rule sheet words every game.")
    ],
    "0.2.0/guides-multiplayer.md": [
        (
            "[[type(event).__name__ for event in step.events] for step in game.replay()]",
            "A replay tells a roll that was skipped.",
        )
    ],
    "0.2.0/reference-save-format.md": [
        ('print(game.to_json(), end="")', "Saves are written in format 4, not 1."),
        ('print(game.to_json(), end="")', "Saves are written in format 4, not 2."),
    ],
    "0.3.0/reference-save-format.md": [
        ('print(game.to_json(), end="")', "Saves are written in format 4, not 3.")
    ],
}
# Commands whose replacement the changelog gives.
RETIRED = ("make web",)

# A page whose blocks are the same today is run by test_manual.py.
TODAY = [blocks_of(page) for page in PAGES]
REWRITTEN = {
    page.relative_to(KEPT).as_posix(): page
    for page in sorted(KEPT.glob("*/*.md"))
    if blocks_of(page) not in TODAY
}


@pytest.mark.parametrize("name", REWRITTEN)
def test_every_block_gives_what_it_gave(name, empty_folder):
    differences = differences_in(REWRITTEN[name], RETIRED)
    listed = [line for line, _why in CHANGED.get(name, ())]
    assert [line for line, *_ in differences] == listed, differences


def test_only_pages_that_are_run_have_changes_listed():
    assert CHANGED.keys() <= REWRITTEN.keys()
