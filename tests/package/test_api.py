"""Today's API accepts all that any release's did. `api_record.py` says how to record a release."""

import hashlib
import importlib
import inspect

import click
import pytest

from tests.package.api_record import (
    FOLDER,
    PUBLIC_MODULES,
    Api,
    breaks,
    describe,
    recorded,
    today,
    write_record,
)


def test_todays_api_accepts_all_of_every_releases():
    assert breaks(recorded(), today()) == []


def test_the_first_record_is_untouched():
    digest = hashlib.sha256((FOLDER / "api.txt").read_text("utf-8").encode()).hexdigest()
    assert digest == "3ffd63fdedc6cb97610bbf221880a0226af542c25ea00f4c86aa06db3d33e806"


def test_todays_api_can_be_recorded():
    assert breaks(list(describe(today())), today()) == []


def test_every_public_module_class_and_function_is_documented():
    for name in PUBLIC_MODULES:
        assert importlib.import_module(name).__doc__, name
    for path, value in today().names.items():
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, path


RELEASED = """
def roll(die, /, times, bonus=0, *, seed=None, pick=max): ...
def mix(first, *rest, **options): ...
class Refusal(ValueError): pass
class Point(NamedTuple): x: int; y: int
class Game:
    def __init__(self, rules): ...
    def play(self, move): ...
    state = property()
class Rules(Protocol):
    def start(self): ...
@click.command()
@click.argument("source")
@click.argument("target")
@click.option("-o", "--output")
@click.option("--auto", is_flag=True)
def draw(): ...
"""


def api_of(source):
    names = {"__name__": "sample"}
    exec("import click; from typing import NamedTuple, Protocol", names)
    imported = set(names)
    exec(source, names)
    ours = {name: value for name, value in names.items() if name not in imported}
    commands = {name: value for name, value in ours.items() if isinstance(value, click.Command)}
    return Api({f"boardrace.{n}": v for n, v in ours.items() if n not in commands}, commands)


def breaks_after(old, new):
    assert RELEASED.count(old) == 1
    return breaks(list(describe(api_of(RELEASED))), api_of(RELEASED.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("def roll", "def throw", "it is gone"),
        ("def play", "def go", "it is gone"),
        ("    state = property()", "", "it is gone"),
        ("state = property()", "def state(self): ...", "it has become a method"),
        ("def play(self, move): ...", "play = property()", "it cannot be called"),
        ("times,", "count,", "the parameter times is gone"),
        ("seed=None, ", "", "the parameter seed is gone"),
        (", **options", "", "the parameter ** is gone"),
        ("*rest", "second=0, *rest", "* is no longer at position 1"),
        ("bonus=0", "extra=0, bonus=0", "bonus is no longer at position 2"),
        ("bonus=0, *", "*, bonus=0", "bonus is no longer at position 2"),
        ("/, times,", "times, /,", "times is no longer a keyword"),
        ("bonus=0", "bonus=False", "the default of bonus is no longer 0"),
        ("seed=None", "seed", "the default of seed is no longer None"),
        ("pick=max", "pick=min", "the default of pick"),
        ("seed=None", "seed=None, fair", "fair is a new required parameter"),
        ("self, rules", "self, rules, players", "players is a new required parameter"),
        ("self, move", "self, move, player", "player is a new required parameter"),
        ("(ValueError)", "(Exception)", "it is no longer a ValueError"),
        (": pass", ":\n def __init__(self, text, code): ...", "refuses the old call"),
        ("y: int", "y: int; z: int = 0", "the new field z breaks unpacking"),
        ("x: int; y: int", "y: int; x: int", "x is no longer at position 0"),
        ("(Protocol):", "(Protocol):\n    def stop(self): ...", "stop is a new required member"),
        ("(Protocol):", "(Protocol):\n    name: str", "name is a new required member"),
        ("start(self)", "start(self, players=2)", "the protocol now asks for"),
        ("def draw", "def paint", "the command is gone"),
        ('"-o", ', "", "-o/--output: it is gone"),
        ('"--auto"', '"--robot"', "--auto: it is gone"),
        (", is_flag=True", "", "it is now given in another way"),
        ('"--output"', '"--output", required=True', "output is newly required"),
        ("def draw", '@click.argument("more")\ndef draw', "more is newly required"),
        ('"source")\n@click.argument("target"', '"target")\n@click.argument("source"', "moved"),
    ],
)
def test_each_kind_of_break_is_caught(old, new, problem):
    assert problem in "\n".join(breaks_after(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def roll", "def more(): ...\ndef roll"),
        ("die, /", "faces, /"),
        ("die, /", "die"),
        ("times,", "times=1,"),
        ("bonus=0,", "bonus=0, extra=0,"),
        ("*, seed=None,", "seed=None, *, fair=True,"),
        ("state = property()", "state = rules = property()"),
        ("class Refusal(ValueError)", "class Base(ValueError): ...\nclass Refusal(Base)"),
        (": pass", ":\n def __init__(self, text, code=0): ..."),
        ('"--auto"', '"-a", "--auto"'),
        ('"target"', '"target", required=False'),
        ("def draw", '@click.option("--size")\ndef draw'),
    ],
)
def test_an_addition_is_no_break(old, new):
    assert breaks_after(old, new) == []


def test_a_later_record_holds_the_additions_and_hides_no_break(tmp_path):
    (tmp_path / "api.txt").write_text("\n".join(describe(api_of(RELEASED))))
    grown = api_of(RELEASED + "def undo(steps=1): ...")
    assert write_record("0.2.0", grown, tmp_path).read_text() == "boardrace.undo(steps=1)\n"
    assert breaks(recorded(tmp_path), api_of(RELEASED)) == ["boardrace.undo(steps=1): it is gone"]
    with pytest.raises(SystemExit, match="never rewritten"):
        write_record("0.2.0", grown, tmp_path)
    with pytest.raises(SystemExit, match="undo.*it is gone"):
        write_record("0.3.0", api_of(RELEASED), tmp_path)
    assert not (tmp_path / "api-0.3.0.txt").exists()
