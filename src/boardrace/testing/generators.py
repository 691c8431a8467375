"""States and configs for Hypothesis to draw."""

import random
from collections.abc import Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from boardrace.config import registry
from boardrace.config.loader import load, to_config
from boardrace.config.options import section_of
from boardrace.core.errors import ConfigError, PluginError, missing_extra
from boardrace.core.ruleset import Ruleset, S, start_state
from boardrace.dice.throwers import GeneratorDice, throw_for
from boardrace.languages.text import brief, either

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _hypothesis() -> ModuleType:
    try:
        from hypothesis import strategies
    except ImportError as error:
        raise missing_extra("testing", "A Hypothesis strategy", error) from None
    return strategies


def states(
    rules: Ruleset[S, Any], players: int | None = None, *, max_rolls: int = 1000
) -> "SearchStrategy[S]":
    """States that play can reach, from the start to the end. They shrink towards the start.

    Args:
        rules: Any ruleset.
        players: How many play. By default, the ruleset's usual number.
        max_rolls: The most rolls from the start.

    Raises:
        MissingExtra: The `testing` extra is not installed.
        SetupError: The game is not for this many players.

    Examples:
        >>> from hypothesis import given
        >>> @given(states(boardrace.load("ludo")))
        ... def test_a_finished_game_has_a_winner(state):
        ...     assert state.winners or not state.is_over
    """
    st, start = _hypothesis(), start_state(rules, players)

    def reach(share: int, seed: int) -> S:
        rng, path = random.Random(seed), [start]
        dice = GeneratorDice(rng.randrange)
        while len(path) <= max_rolls and not (state := path[-1]).is_over:
            moves = rules.legal_moves(state, throw_for(rules, state, dice, len(path)))
            path.append(rules.apply(state, rng.choice(moves)))
        return path[(len(path) - 1) * share // 100]

    return st.builds(reach, st.integers(0, 100), st.integers(0, 2**32))  # type: ignore[no-any-return]


def configs(game: str) -> "SearchStrategy[dict[str, Any]]":
    """Valid configs of a registered game, as mappings for `load`.

    For the built-in games these are small boards under every key of `[board]` and `[rules]`. For a
    plugin they are its presets, with other values for the keys that are flags, choices or whole
    numbers, unless its config class `DraftsConfigs`.

    Raises:
        MissingExtra: The `testing` extra is not installed.
        PluginError: There is no such game.

    Examples:
        >>> from hypothesis import given
        >>> @given(configs("ludo"))
        ... def test_every_game_starts(config):
        ...     assert not boardrace.load(config).start().is_over
    """
    st, plugin = _hypothesis(), registry.GAMES.get(game)
    if plugin is None:
        raise PluginError(f"there is no game {brief(game)}; use {either(registry.GAMES.names())}")
    if hasattr(plugin.config, "draft_configs"):
        drafts = plugin.config.draft_configs().map(lambda draft: {**draft, "game": plugin.name})
    else:
        options = section_of(plugin.config).paths()
        drafts = st.one_of(
            _varied(to_config(load(preset)), options, "") for preset in plugin.presets
        )
    return drafts.map(_canonical).filter(bool)  # type: ignore[no-any-return]


def _varied(usual: Mapping[str, Any], options: Mapping[str, Any], prefix: str) -> Any:
    st, keys = _hypothesis(), {}
    for key, value in usual.items():
        schema = options[prefix + key].reader.schema() if prefix + key in options else {}
        keys[key] = st.just(value)
        if prefix + key not in options and isinstance(value, Mapping):
            keys[key] = _varied(value, options, f"{prefix}{key}.")
        elif "enum" in schema:
            keys[key] = st.sampled_from(schema["enum"])
        elif schema.get("type") == "boolean":
            keys[key] = st.booleans()
        elif schema.get("type") == "integer":
            keys[key] |= st.integers(min(value, 1), max(2 * value, 1))
    return st.fixed_dictionaries(keys)


def _canonical(draft: Mapping[str, Any]) -> dict[str, Any] | None:
    try:
        return to_config(load(draft))
    except ConfigError:
        return None
