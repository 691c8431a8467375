import pytest

import boardrace
from tests.package.api_record import PUBLIC_MODULES
from tests.support import DATA, python

EXTRAS = ["yaml", "numpy", "scipy", "matplotlib", "numba", "pettingzoo", "gymnasium", "hypothesis"]
WITHOUT_EXTRAS = f"import sys; sys.modules.update(dict.fromkeys({EXTRAS})); import boardrace\n"


def test_importing_and_playing_load_no_extra_and_no_command_line_code():
    code = (
        "import sys, boardrace; boardrace.Game(boardrace.load('ludo')).roll(); print(*sys.modules)"
    )
    assert set(python(code).split()).isdisjoint([*EXTRAS, "click", "boardrace.cli"])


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
