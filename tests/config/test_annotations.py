"""A plugin's annotations say how its keys are read, and give their types in the schema."""

import dataclasses
import json
import sys
import types
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, NewType

import attrs
import jsonschema
import pytest

import boardrace
from boardrace.plugins import Plugin, register
from tests import support
from tests.toy import Toy

pytestmark = pytest.mark.usefixtures("own_registry")
with_aliases = pytest.mark.skipif(sys.version_info < (3, 12), reason="needs the type statement")
deferred = pytest.mark.skipif(
    sys.version_info < (3, 14) or attrs.__version_info__ < (25, 4),
    reason="needs deferred annotations, and an attrs that takes them",
)


class Cell(NamedTuple):
    row: int
    column: int


@attrs.frozen
class Trap:
    square: int


@dataclasses.dataclass(frozen=True)
class Tree:
    branches: tuple["Tree", ...] = ()


def registered(config):
    """Registers a game with this config class, and returns a check of configs by its schema."""
    register(Plugin(name="toy", config=config, ruleset=Toy))
    schema = support.schema()
    jsonschema.Draft7Validator.check_schema(schema)
    return lambda **keys: jsonschema.Draft7Validator(schema).is_valid({"game": "toy", **keys})


def config_with(hint):
    return attrs.make_class("Config", {"key": attrs.field(default=None, type=hint)}, frozen=True)


def loaded(**keys):
    return boardrace.load({"game": "toy", **keys}).config


@pytest.fixture
def module_of(monkeypatch):
    """Runs source that an older Python could not."""

    def run(source):
        module = types.ModuleType("written")
        monkeypatch.setitem(sys.modules, "written", module)
        exec("import attrs, boardrace\nfrom typing import Literal\n" + source, vars(module))
        return module

    return run


@pytest.mark.parametrize(
    ("hint", "good", "bad"),
    [
        (dict[int, int], {"2": 9, "-1": 0}, [[], {"2": "x"}, {"x": 9}]),
        (Mapping[str, tuple[int, ...]], {"a": [1]}, [3, {"a": ["x"]}]),
        (dict[Literal["a", "b"], bool], {"a": True}, [{"c": True}]),
        (dict, {"a": 1}, [[]]),
        (float, 0.5, ["x"]),
        (Fraction, "1/3", [[]]),
        (tuple[int, str], [1, "a"], [[1], [1, 2], [1, "a", 2]]),
        (tuple, [1, "a"], [3]),
        (list[int], [1], [["x"], 1]),
        (frozenset[str], ["a"], [[1]]),
        (int | str, "home", [[], None]),
        (int | tuple[int, int] | None, [1, 2], ["x", [1]]),
        (Cell, [1, 2], [[1], [1, "x"]]),
        (tuple[Trap, ...], [{"square": 3}], [[{"square": "x"}], [{"hole": 3}]]),
        (NewType("Square", int), 3, ["x"]),
        (Annotated[bool, "a note"], True, [3]),
        (Any, [1, "a"], []),
    ],
)
def test_the_schema_has_the_type_of_each_annotation(hint, good, bad):
    fits = registered(config_with(hint))
    assert boardrace.to_data(loaded(key=good).key) == good
    assert fits(key=good)
    assert [value for value in bad if fits(key=value)] == []


def test_a_class_that_contains_itself_has_a_schema():
    fits = registered(config_with(Tree))
    assert fits(key={"branches": [{"branches": []}]})
    assert not fits(key={"branches": 3})


def test_a_union_key_takes_a_number_as_it_is_written():
    registered(config_with(int | tuple[int, int] | None))
    assert (loaded(key="3").key, loaded(key=["1", 2.0]).key) == (3, (1, 2))


def test_a_name_that_does_not_resolve_is_the_plugins_fault():
    @attrs.frozen
    class Config:
        key: "Missing" = None  # noqa: F821

    register(Plugin(name="toy", config=Config, ruleset=Toy))
    with pytest.raises(boardrace.PluginError, match="must resolve at run time.*'Missing'"):
        loaded()


@with_aliases
def test_type_aliases_keep_lenient_spelling_and_sections(module_of):
    module = module_of("""
type Mood = Literal["calm", "wild"]
type Square = int
type Many[T] = tuple[T, ...]
type Warps[V, K] = dict[K, V]
type Nest = tuple[Nest, ...] | None
type Layout = Board
@attrs.frozen
class Board:
    traps: Many[Square] = ()
@attrs.frozen
class Config:
    mood: Mood | None = None
    warps: Warps[bool, Square] | None = None
    nest: Nest = None
    board: Layout = Board()
""")
    fits = registered(module.Config)
    config = loaded(mood="WILD", TRAPS="4", warps={"2": "yes"}, nest=[[], None])
    assert config == module.Config("wild", {2: True}, ((), None), module.Board((4,)))
    assert fits(mood="calm", board={"traps": [4]})
    assert not fits(board={"traps": ["x"]})


@deferred
def test_a_class_defined_further_down_is_still_a_section(module_of):
    module = module_of("""
@attrs.frozen
class Config:
    board: Board = attrs.Factory(lambda: Board())
    moods: tuple[Mood, ...] = ()
    usual: Mood | None = None
@attrs.frozen
class Board:
    goal: int = 12
Mood = Literal["calm", "wild"]
""")
    fits = registered(module.Config)
    config = loaded(GOAL="30", moods="WILD", usual="Calm")
    assert config == module.Config(module.Board(30), ("wild",), "calm")
    assert not fits(board={"goal": "x"})


@deferred
def test_a_state_may_use_aliases_and_classes_defined_further_down(module_of):
    module = module_of("""
type Place = int | tuple[int, int] | None
@attrs.frozen(kw_only=True)
class Sailing(boardrace.State[Place]):
    flagship: Boat
    fleet: tuple[Boat, ...]
    berth: Boat | str | None
@attrs.frozen
class Boat:
    at: Place
""")
    boat = module.Boat((1, 2))
    state = module.Sailing((3, (4, 5)), flagship=boat, fleet=(boat,), berth=boat)
    rules = types.SimpleNamespace(start=lambda: state)
    assert (
        boardrace.state_from_data(rules, json.loads(json.dumps(boardrace.to_data(state)))) == state
    )
