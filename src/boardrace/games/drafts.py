"""Drafts of configs, for `boardrace.testing.configs`. Each key is drawn from its declaration."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from hypothesis import strategies as st

from boardrace.config.builder import build_config
from boardrace.config.cells import Cell
from boardrace.config.options import Option, section_of
from boardrace.config.report import Report
from boardrace.config.special import SpecialSquare
from boardrace.core.errors import ConfigError

Keys: TypeAlias = dict[str, Any]
DrawBoard: TypeAlias = Callable[[random.Random], tuple[Keys, Keys, Sequence[Cell]]]
"""It gives a `[board]`, any rules that this needs, and the squares that could be special."""


def drafts(kind: type, draw_board: DrawBoard) -> st.SearchStrategy[Keys]:
    # Hypothesis repeats most of a large draft from one example to the next. A generator that it
    # only seeds meets every value, and many pairs of values, in a few dozen examples.
    return st.integers(0, 2**32).map(lambda seed: draft(kind, draw_board, random.Random(seed)))


def draft(kind: type, draw_board: DrawBoard, rng: random.Random) -> Keys:
    """A board, with some of the keys that fit it and each other."""
    board, rules, squares = draw_board(rng)
    config = {"board": board, "rules": rules}
    options, share = section_of(kind).sections["rules"].options, rng.choice([0.05, 0.2, 0.4, 0.7])
    wanted = {
        key: rng.choice([value for value in values_of(option) if value != option.field.default])
        for key, option in options.items()
        if rng.random() < (0.8 if key == "die" else share)
    }
    for key in [*wanted, *wanted]:  # A key may need one that comes after it.
        if key not in rules:
            rules[key] = wanted[key]
            if not _is_valid(kind, config):
                del rules[key]
    special = board["special"] = {}
    for square in rng.sample(squares, min(len(squares), rng.choice([0, 0, 1, 3, 6]))):
        special[square] = _square(rng)
        if not _is_valid(kind, config):
            del special[square]
    return config


def values_of(option: Option) -> Sequence[object]:
    """Those that a key declares, or else all that it can have. It is empty if there are more."""
    if declared := option.field.metadata["such_as"]:
        return list(declared)
    return _values_in(option.reader.schema())


def _values_in(schema: Mapping[str, Any]) -> list[object]:
    if schema.get("type") == "boolean":
        return [False, True]
    if "anyOf" in schema:
        return _values_in(schema["anyOf"][0])
    if "items" in schema and (choices := _values_in(schema["items"])):
        return [*([choice] for choice in choices), choices, choices[::-1]]
    return list(schema.get("enum", ()))


def _square(rng: random.Random) -> Keys:
    options = section_of(SpecialSquare).options
    keys = rng.sample(list(options), rng.randint(1, 4))
    # These are of no use alone.
    needs = {"via": "go_to", **dict.fromkeys(("answer", "if_right", "if_wrong"), "question")}
    keys += [needed for key, needed in needs.items() if key in keys]
    return {key: rng.choice([v for v in values_of(options[key]) if v is not False]) for key in keys}


def _is_valid(kind: type, config: Keys) -> bool:
    try:
        build_config(kind, [(config.items(), Report(None))])
    except ConfigError:
        return False
    return True
