"""What users' type checkers make of an installed wheel. This needs a package index."""

import json
import os
import shutil
import sys
import venv
from pathlib import Path

import pytest

import boardrace
from tests.support import PRESETS, ROOT, TRADITIONAL, run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("typing")]
# With either of these, a checker could read the source in place of the wheel.
ALONE = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "MYPYPATH")}
EXAMPLES = ("house_rules", "boardrace-mercy", "boardrace-senet")


def every_preset():
    lines = [
        "from typing import assert_type",
        "import boardrace",
        "from boardrace.games.ludo import Ludo",
        "from boardrace.games.race import RaceGame",
        "from boardrace.games.snakes import SnakesAndLadders",
    ]
    for preset in ["race", *PRESETS, *TRADITIONAL]:
        kind = type(boardrace.load(preset)).__name__
        lines.append(f"assert_type(boardrace.load({preset!r}), {kind})")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The interpreter of a new environment, which has the wheel and no extra."""
    folder = tmp_path_factory.mktemp("install")
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    venv.create(folder / "env")
    python = folder / "env" / "bin" / "python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-compile", *folder.glob("*.whl"), env=ALONE)
    return python


@pytest.fixture
def programs(tmp_path):
    """A folder of users' code, away from the checkout."""
    paths = [*Path(__file__).parent.glob("typed_*.py")]
    for name in EXAMPLES:
        found = [*(ROOT / "examples" / name).rglob("*.py")]
        assert found, name
        paths += found
    for path in paths:
        shutil.copy(path, tmp_path)
    (tmp_path / "every_preset.py").write_text(every_preset())
    return tmp_path


def test_mypy_accepts_users_code(python, programs):
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python]
    report = run(*mypy, ".", cwd=programs, env=ALONE)
    assert f"no issues found in {len([*programs.glob('*.py')])} source files" in report


def test_pyright_accepts_users_code(python, programs):
    settings = {"typeCheckingMode": "strict", "reportUnnecessaryTypeIgnoreComment": "error"}
    (programs / "pyrightconfig.json").write_text(json.dumps(settings))
    # Otherwise it would ask the index whether it is out of date.
    offline = ALONE | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
    pyright = [sys.executable, "-m", "pyright", "--pythonpath", python]
    assert "0 errors, 0 warnings" in run(*pyright, cwd=programs, env=offline)


def test_the_users_program_runs_with_its_annotations(python, programs):
    code = "import typed_user; print(typed_user.boardrace.__file__)"
    assert run(python, "-c", code, cwd=programs, env=ALONE).startswith(str(python.parents[1]))
