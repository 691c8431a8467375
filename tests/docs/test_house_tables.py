"""What the tables of "in our house" say to write can be written, and changes the game."""

import re
import tomllib

import pytest

import boardrace
from tools.generate_docs import DOCS


@pytest.mark.parametrize(
    ("title", "preset"), [("Snakes and Ladders", "snakes-and-ladders"), ("Ludo", "ludo")]
)
def test_each_row_changes_the_game(title, preset):
    guide = (DOCS / "guides" / "house-rules.md").read_text("utf-8")
    rows = guide.partition(f"| In {title} |")[2].partition("\n\n")[0].splitlines()[2:]
    usual = boardrace.load(preset).config
    assert rows
    for row in rows:
        keys = tomllib.loads("\n".join(re.findall(r"`(.*?)`", row)))
        ours = boardrace.load({"extends": preset, **keys}).config
        assert (ours.board, ours.rules) != (usual.board, usual.rules), row
