import ast
import importlib
import math
import re
import sys

import pytest

from tests.support import PUBLIC_MODULES, ROOT, example, run

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*.py")), ids=lambda path: path.name)
def test_examples_use_public_names_only(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - {"__init__"}
    assert not [name for name in names if name.startswith("_")]
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("boardrace"):
            public = importlib.import_module(node.module).__all__
            assert node.module in PUBLIC_MODULES
            for name in (alias.name for alias in node.names):
                assert name in public or f"{node.module}.{name}" in PUBLIC_MODULES


def test_in_the_quiz_a_right_answer_climbs_and_a_wrong_one_slides():
    def ask(question):
        right = math.prod(map(int, re.findall(r"\d+", question)))
        return str(right) if "Bo" in question else "no idea"

    told = []
    for seed in range(20):
        example("quiz.py").quiz(["Al", "Bo"], ask, told.append, seed)
    deeds = set(re.findall(r"(Al|Bo) (is right|is wrong|climbs|slides)", "\n".join(told)))
    assert deeds == {("Al", "is wrong"), ("Al", "slides"), ("Bo", "is right"), ("Bo", "climbs")}
    assert " wins" in run(sys.executable, EXAMPLES / "quiz.py", input="0\n" * 1000)


@pytest.mark.slow
def test_the_trained_agent_beats_random():
    printed = run(sys.executable, EXAMPLES / "train_agent.py")
    assert int(re.search(r"wins (\d+)% of 1000", printed)[1]) >= 68
