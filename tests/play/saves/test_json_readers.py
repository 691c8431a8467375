"""A save comes whole through any reader of JSON."""

import json
import zlib
from collections.abc import Mapping
from fractions import Fraction

import attrs
import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

import boardrace
from boardrace import Game, SaveError
from boardrace.plugins import HouseRule, Plugin, register
from tests.support import DATA, play_on
from tests.toy import Toy, ToyConfig

ludo = boardrace.load("ludo")
BIG = 2**53 + 1


def refuse(word):
    raise AssertionError(f"{word} is not JSON")


def javascript(text):
    """`JSON.stringify(JSON.parse(text))`: numbers are doubles, and whole-number keys come first."""

    def number(written):
        value = float(written)
        return int(value) if value.is_integer() and abs(value) < 1e21 else value

    def table(pairs):
        return dict(sorted(pairs, key=lambda p: int(p[0]) if p[0].isdecimal() else float("inf")))

    options = {"parse_int": number, "parse_float": number, "parse_constant": refuse}
    return json.dumps(json.loads(text, object_pairs_hook=table, **options))


def strict_store(text):
    """It sorts keys, writes 6 as 6.0, and holds only what UTF-8 can."""
    data = json.loads(text, parse_int=float, parse_constant=refuse)
    return json.dumps(data, sort_keys=True, ensure_ascii=False).encode(errors="replace")


readers = pytest.mark.parametrize("reader", [javascript, strict_store])


def comes_whole(game, reader, **options):
    text = game.to_json()
    resumed = Game.from_json(reader(text), **options)
    assert text.isascii()
    assert resumed.to_json() == text
    # Unlike ==, repr tells 1500 from 1500.0, and one order of keys from another.
    assert repr((resumed.seed, resumed.metadata)) == repr((game.seed, game.metadata))
    assert repr((resumed.rules.config, resumed.state)) == repr((game.rules.config, game.state))
    assert play_on(resumed, 20) == play_on(game, 20)


@readers
@pytest.mark.parametrize("seed", [7, -1, 1_798_579_600_123_456_789, "Zoë \ud83c"])
def test_any_seed(reader, seed):
    game = Game(ludo, seed=seed)
    play_on(game, 20)
    game.undo()
    comes_whole(game, reader)


ODD = [1500.0, -0.0, 1e21, 1e-7, -1002345678901234567, BIG, "\udc00", {"$json": "1"}, {"9": 1}]
KEYS = st.sampled_from(["$json", "10", "9", "a", "\uffff", "🎲", "\ud800"]) | st.text(max_size=3)
VALUES = st.recursive(
    st.sampled_from([*ODD, None, True])
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@readers
@given(metadata=st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_metadata(reader, metadata):
    comes_whole(Game(ludo, seed=1, metadata=metadata | {"odd": ODD}), reader)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_checksums_are_of_the_text_that_rfc_8785_gives(metadata):
    save = json.loads(Game(ludo, seed=-1, metadata=metadata).to_json())
    sums, config = save.pop("checksums"), save.pop("config")
    parts = {"config": config, "play": save}
    assert sums == {key: f"{zlib.crc32(rfc8785.dumps(parts[key])):08x}" for key in parts}


@attrs.frozen(kw_only=True)
class LoadedConfig(ToyConfig):
    weights: Mapping[int, int]
    stake: float = 1500.0
    limit: float = float("inf")


@attrs.frozen
class Loaded(Toy):
    """The order of its config's keys decides what a seed rolls."""

    config: LoadedConfig

    def die(self, state):
        total = sum(self.config.weights.values())
        return {face: Fraction(weight, total) for face, weight in self.config.weights.items()}


@readers
def test_a_plugins_config_state_and_rolls(reader, own_registry):
    register(Plugin(name="loaded", config=LoadedConfig, ruleset=Loaded))
    rules = boardrace.load({"game": "loaded", "goal": BIG * 50, "weights": {BIG: 1, 3: 2, 2: 1}})
    game = Game(rules, state=attrs.evolve(rules.start(), positions=(BIG, 0)), seed=1)
    assert BIG in play_on(game, 20)
    game.roll(BIG)
    game.undo()
    comes_whole(game, reader)


@readers
def test_house_rules_keep_their_options_and_their_order(reader, own_registry):
    for name in ("zebra", "ant"):
        fields = {"stake": attrs.field(type=float), "pot": attrs.field(type=int)}
        register(attrs.frozen(type(name, (HouseRule,), {"name": name, **fields})))
    options = {"stake": 2.0, "pot": BIG}
    rules = boardrace.load({"game": "ludo", "house_rules": {"zebra": options, "ant": options}})
    comes_whole(Game(rules, seed=1), reader)
    comes_whole(Game(rules, seed=1), reader, rules=rules)


def test_rolls_that_are_not_ascii():
    class Worded(Toy):
        def die(self, state):
            return {"é🎲": Fraction(1)}

        def legal_moves(self, state, roll):
            return (boardrace.Move(state.player, roll, 0, 0, 1),)

    game = Game(rules := Worded(), seed=1)
    play_on(game, 2)
    comes_whole(game, strict_store, rules=rules)


@pytest.mark.parametrize("wrapped", ["1501.0", "{", "[" * 100_000, "9" * 5000, 7])
def test_an_edited_wrapper_is_refused(wrapped):
    save = json.loads(Game(ludo, metadata={"rating": 1500.0}).to_json())
    save["metadata"]["rating"]["$json"] = wrapped
    with pytest.raises(SaveError):
        Game.from_json(json.dumps(save))


@pytest.mark.parametrize("name", ["1-ludo-undone.json", "2-ludo-leaving-metadata.json"])
@pytest.mark.parametrize(("key", "place"), [("config", "config: "), ("by_hand", "checksums: ")])
def test_an_older_format_is_held_to_its_own_checksums(name, key, place):
    save = json.loads((DATA / "saves" / name).read_text("utf-8"))
    save[key] = save[key] | {"name": "Mine"} if key == "config" else [*save[key], 0]
    with pytest.raises(SaveError, match=f"{place}.*edited"):
        Game.from_json(json.dumps(save))
