"""The built-in games where nothing was installed, as in a frozen app."""

import shutil
import sys

import pytest

import boardrace
from tests.support import DATA, ROOT, run

APP = """
import importlib.metadata, sys
importlib.metadata.MetadataPathFinder.find_distributions = lambda *_, **__: iter(())
assert not list(importlib.metadata.distributions())
sys.path.insert(0, sys.argv[1])
import boardrace
assert boardrace.__file__.startswith(sys.argv[1])
for preset in boardrace.presets():
    game = boardrace.Game(boardrace.load(preset), seed=1)
    print(preset, boardrace.to_config(boardrace.Game.from_json(game.to_json()).rules))
print(boardrace.load({"pieces": 2}).config.board.pieces)
print(boardrace.Game.from_json(sys.stdin.read()).state.positions)
"""


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_every_preset_loads_and_saves_without_package_metadata(form, tmp_path):
    place = tmp_path / "app"
    shutil.copytree(ROOT / "src" / "boardrace", place / "boardrace")
    if form == "zip":
        place = shutil.make_archive(place, "zip", place)
    save = (DATA / "saves" / "1-snakes-pending.json").read_text("utf-8")
    printed = run(sys.executable, "-c", APP, place, input=save, cwd=tmp_path)
    presets = [
        f"{name} {boardrace.to_config(boardrace.load(name))}" for name in boardrace.presets()
    ]
    assert printed.splitlines() == [*presets, "2", "(57, 41, 27)"]
