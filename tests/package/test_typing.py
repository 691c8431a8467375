import shutil
import sys
from pathlib import Path

import pytest

import boardrace
from tests.support import PRESETS, ROOT, TRADITIONAL, run


@pytest.mark.slow
def test_a_users_code_gets_concrete_types_and_an_outside_ruleset_fits(tmp_path):
    shutil.copy(Path(__file__).with_name("typed_user.py"), tmp_path)
    lines = ["from typing import assert_type", "import boardrace"]
    lines += [
        "from boardrace.games.ludo import Ludo",
        "from boardrace.games.race import RaceGame",
        "from boardrace.games.snakes import SnakesAndLadders",
    ]
    for preset in ["race", *PRESETS, *TRADITIONAL]:
        kind = type(boardrace.load(preset)).__name__
        lines.append(f"assert_type(boardrace.load({preset!r}), {kind})")
    (tmp_path / "every_preset.py").write_text("\n".join(lines))
    # `make lint` leaves NumPy and the other libraries there, ready read.
    options = ["--strict", "--cache-dir", ROOT / ".mypy_cache"]
    assert "Success" in run(sys.executable, "-m", "mypy", *options, ".", cwd=tmp_path)
