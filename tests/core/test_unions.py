"""State fields that are unions come back from plain data as what they were."""

import dataclasses
import enum
import json
from fractions import Fraction
from typing import Literal, NamedTuple

import attrs
import pytest

from boardrace import SaveError, State, state_from_data, to_data


class Colour(enum.Enum):
    RED = "red"


class Cell(NamedTuple):
    row: int
    column: int


@attrs.frozen
class Boat:
    at: int | str
    sails: int = 1


@dataclasses.dataclass(frozen=True)
class Cart:
    wheels: int


def rules_with(hint):
    kind = attrs.make_class(
        "Holder", {"held": attrs.field(default=None, type=hint)}, bases=(State,), frozen=True
    )
    return type("Rules", (), {"start": lambda self: kind((0, 0))})()


def read(hint, held):
    rules = rules_with(hint)
    return state_from_data(rules, to_data(rules.start()) | {"held": held}).held


@pytest.mark.parametrize(
    ("hint", "values"),
    [
        (int | str, [3, "3", "home", ""]),
        (int | tuple[int, int] | None, [0, (1, 2), None]),
        (float | str | int | bool, [1.0, "1", 1, True]),
        (tuple[str, ...] | str, [("a", "b"), "ab", ()]),
        (tuple[int, int] | tuple[int, int, int], [(1, 2), (1, 2, 3)]),
        (tuple[int | str | None, ...], [(1, "1", None)]),
        (tuple[int | tuple[int | str, ...], ...] | None, [(1, (2, "x")), None]),
        (Literal["base", "home"] | int, ["home", 4]),
        (Literal[1] | bool, [1, True]),
        (Colour | int, [Colour.RED, 2]),
        (Fraction | int, [Fraction(1, 2), Fraction(2), 2]),
        (frozenset[int] | int, [frozenset({9, 10}), 1]),
        (Cell | int, [Cell(1, 2), 3]),
        (Boat | Cart | int | None, [Boat("dock"), Cart(4), 4, None]),
    ],
)
def test_each_member_of_a_union_comes_back(hint, values):
    for value in values:
        back = read(hint, json.loads(json.dumps(to_data(value))))
        assert (back, type(back), to_data(back)) == (value, type(value), to_data(value))


def test_a_union_may_be_the_position_of_a_generic_state():
    @attrs.frozen
    class Mixed(State[int | tuple[int, int] | None]):
        pass

    state = Mixed((1, (2, 3), None), before_sixes=(None, 4, (5, 6)))
    rules = type("Rules", (), {"start": lambda self: state})()
    assert state_from_data(rules, json.loads(json.dumps(to_data(state)))) == state


def test_a_member_may_leave_out_a_default_or_a_decimal_point():
    assert read(Boat | Cart | int, {"at": 3}) == Boat(3)
    assert read(float | str, 2) == 2.0


@pytest.mark.parametrize(
    ("hint", "held"),
    [
        (int | str, None),
        (int | str, True),
        (int | str, 1.5),
        (int | tuple[int, int] | None, [1, 2, 3]),
        (int | tuple[int, int] | None, "12"),
        (int | tuple[str, ...], "ab"),
        (float | tuple[int, ...], "3"),
        (Boat | Cart, {"oars": 2}),
    ],
)
def test_what_fits_no_member_is_refused_with_its_place(hint, held):
    with pytest.raises(SaveError, match="@ data.held"):
        read(hint, held)


@pytest.mark.parametrize(
    ("hint", "held"), [(Colour | str, "red"), (tuple[int, ...] | frozenset[int], [1])]
)
def test_what_fits_two_members_is_refused_and_not_guessed(hint, held):
    with pytest.raises(SaveError, match="could be .* or .* @ data.held"):
        read(hint, held)
