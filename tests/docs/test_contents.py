"""The lists that are written by hand leave nothing out."""

import inspect
import re

from boardrace.games import ludo, snakes
from boardrace.race import HouseRule
from tests.support import ROOT, TRADITIONAL

DOCS = ROOT / "docs"
README = (ROOT / "README.md").read_text("utf-8")


def test_the_gallery_shows_every_preset_and_the_readme_counts_them():
    presets = [*snakes.plugin.presets, *ludo.plugin.presets, *TRADITIONAL]
    gallery = (DOCS / "games" / "gallery.md").read_text("utf-8")
    assert sorted(re.findall(r"images/([\w-]+)\.svg", gallery)) == sorted(presets)
    assert f"[{len(presets)} presets]" in README


def test_the_readmes_table_has_every_page_but_the_api():
    pages = {page.relative_to(ROOT).as_posix() for page in DOCS.rglob("*.md")}
    listed = set(re.findall(r"\]\((.*?)\)", README.partition("## Manual")[2]))
    assert {page for page in pages - listed if "/api/" not in page} == set()


def test_the_guide_to_house_rules_says_what_every_hook_is_for():
    guide = (DOCS / "guides" / "own-rule.md").read_text("utf-8")
    methods = {name for name, _ in inspect.getmembers(HouseRule, inspect.isfunction)}
    called_by_the_rule = {"recall", "remember"}
    hooks = {name for name in methods if name[0] != "_"} - called_by_the_rule
    assert set(re.findall(r"^\| `(\w+)` \| .+ \|$", guide, re.MULTILINE)) == hooks
