"""The tables of "in our house" lead to every key, and what they say to write can be written."""

import re
import tomllib

import attrs
import pytest

import boardrace
from boardrace.games.ludo import LudoBoard, LudoRules
from boardrace.games.snakes import SnakesRules
from tools.generate_docs import DOCS, FAMILY


def test_the_guide_leads_to_every_key():
    guide = (DOCS / "guides" / "house-rules.md").read_text("utf-8")
    rows = "\n".join(line for line in guide.splitlines() if line.startswith("|"))
    keys = {*attrs.fields_dict(LudoRules), *attrs.fields_dict(SnakesRules)}
    keys |= {f"board.{key}" for key in attrs.fields_dict(LudoBoard)}
    assert keys - set(re.findall(r"`([\w.]+) = ", rows)) == set()


@pytest.mark.parametrize("preset", FAMILY)
def test_each_way_in_which_homes_differ_changes_the_preset(preset):
    page = (DOCS / "games" / f"{preset}.md").read_text("utf-8")
    settings = re.findall(r"\| `(\w+ = .*?)`", page.partition("## Where homes differ")[2])
    assert settings
    for setting in settings:
        ours = boardrace.load({"extends": preset, **tomllib.loads(setting)}).config
        usual = boardrace.load(preset).config
        assert (ours.board, ours.rules) != (usual.board, usual.rules), setting
