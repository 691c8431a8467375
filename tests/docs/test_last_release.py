"""The examples of the last release's manual still run, and give what they gave."""

import pytest

from tests.docs.running import PAGES, blocks_of, differences_in
from tools.keep_examples import KEPT

# By page: the last line of each example whose output the changelog says has changed, and why.
CHANGED = {
    "guides-boards.md": [("print(error)", "A sheet's line BOARD 5 6 sets the size, so it loads.")],
    "reference-save-format.md": [
        ('print(game.to_json(), end="")', "Saves are written in format 3, not 1."),
        ('print(game.to_json(), end="")', "Saves are written in format 3, not 2."),
    ],
}

# A page whose blocks are the same today is run by test_manual.py.
TODAY = [blocks_of(page) for page in PAGES]
REWRITTEN = [page for page in sorted(KEPT.iterdir()) if blocks_of(page) not in TODAY]


@pytest.mark.parametrize("page", REWRITTEN, ids=lambda page: page.name)
def test_every_block_gives_what_it_gave(page, empty_folder):
    differences = differences_in(page)
    listed = [line for line, _why in CHANGED.get(page.name, ())]
    assert [line for line, *_ in differences] == listed, differences


def test_only_pages_that_are_run_have_changes_listed():
    assert CHANGED.keys() <= {page.name for page in REWRITTEN}
