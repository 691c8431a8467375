import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

import boardrace
from tests.support import DATA, PUBLIC_MODULES, ROOT, python

EXTRAS = ["yaml", "numpy", "scipy", "matplotlib", "numba", "pettingzoo", "gymnasium", "hypothesis"]
EXTRAS += ["openpyxl", "starlette", "uvicorn"]
WITHOUT_EXTRAS = f"import sys; sys.modules.update(dict.fromkeys({EXTRAS})); import boardrace\n"


def test_importing_and_playing_load_no_extra_and_no_command_line_code():
    code = (
        "import sys, boardrace; boardrace.Game(boardrace.load('ludo')).roll(); print(*sys.modules)"
    )
    assert set(python(code).split()).isdisjoint([*EXTRAS, "chardet", "click", "boardrace.cli"])


def test_importing_loads_no_game():
    loaded = python("import sys, boardrace; print(*sys.modules)").split()
    assert {"boardrace.games.ludo", "boardrace.games.snakes"}.isdisjoint(loaded)


def test_every_public_module_is_an_attribute_and_only_two_load_an_extra():
    light = [name for name in PUBLIC_MODULES if name not in ("boardrace.analysis", "boardrace.rl")]
    code = f"import sys, boardrace; print({', '.join(f'{m}.__name__' for m in light)})\n"
    names, loaded = python(code + "print(*sys.modules)").splitlines()
    assert names.split() == light
    assert set(loaded.split()).isdisjoint(EXTRAS)


def test_an_unknown_attribute_is_still_an_attribute_error():
    assert not hasattr(boardrace, "event")
    assert not hasattr(boardrace.games, "chess")


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ("yaml", f"boardrace.load({str(DATA / 'boards/same/pairs.yaml')!r})"),
        ("sheets", f"boardrace.load({str(DATA / 'boards/classroom/class.xlsx')!r})"),
        ("analysis", "import boardrace.analysis"),
        ("fast", "boardrace.simulate(boardrace.load('ludo'), compiled=True)"),
        ("analysis", "boardrace.analysis"),
        ("rl", "boardrace.rl"),
        ("rl", "import boardrace.rl"),
        ("testing", "import boardrace.testing; boardrace.testing.configs('ludo')"),
    ],
)
def test_a_feature_whose_extra_is_missing_names_it(extra, code):
    attempt = f"try: {code}\nexcept boardrace.MissingExtra as error: print(error)"
    assert f"boardrace[{extra}]" in python(WITHOUT_EXTRAS + attempt)


def test_simulate_needs_no_extra():
    code = "print(boardrace.simulate(boardrace.load('ludo'), games=2).compiled)"
    assert python(WITHOUT_EXTRAS + code) == "False\n"


def imports_in(package):
    """What each module names in an import statement, inside a function or for type checking too."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): path
        for path in sorted(package.rglob("*.py"))
    }
    imports = {name.removesuffix(".__init__"): set() for name in paths}
    for name, path in paths.items():
        found = imports[name.removesuffix(".__init__")]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                members = (f"{base}.{alias.name}" for alias in node.names)
                found.update(member if member in imports else base for member in members)
    return imports


def a_circle_in(package):
    try:
        TopologicalSorter(imports_in(package)).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


def test_no_imports_go_in_a_circle():
    circle = a_circle_in(ROOT / "src" / "boardrace")
    assert circle is None, circle


@pytest.mark.parametrize(
    "way_back",
    [
        "import toy.a",
        "from toy import name",
        "from . import a",
        "def late():\n    from toy.a import name",
        "if TYPE_CHECKING:\n    from .a import name",
    ],
)
def test_a_circle_is_found_however_it_is_written(tmp_path, way_back):
    (package := tmp_path / "toy").mkdir()
    for name, code in {"__init__": "from toy import a", "a": "from toy import b", "b": ""}.items():
        (package / f"{name}.py").write_text(code)
    assert a_circle_in(package) is None
    (package / "b.py").write_text(way_back)
    assert "toy.a imports toy.b" in a_circle_in(package)
