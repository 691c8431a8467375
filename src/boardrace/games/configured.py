"""What the three built-in games share: all but their boards and their defaults."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, Protocol, TypeVar, cast

import attrs

from boardrace.config.plugin import build_ruleset
from boardrace.config.preset_words import is_presets_square
from boardrace.config.registry import built_in_game_of
from boardrace.core.errors import ConfigError, SetupError
from boardrace.core.numbers import as_whole
from boardrace.games.course import Course
from boardrace.games.keys import Rules
from boardrace.games.question_squares import with_question_squares
from boardrace.games.rules_of import RulesOf
from boardrace.games.throws import dice_of
from boardrace.languages.text import brief
from boardrace.race import Card, Race, RaceState
from boardrace.race.rules.entering import EnterBySum
from boardrace.race.rules.finishing import CaptureBeforeHome

C = TypeVar("C")
R = TypeVar("R", bound=RaceState)


class _Config(Protocol):
    @property
    def rules(self) -> Rules: ...
    @property
    def questions(self) -> Sequence[Card]: ...
    @property
    def house_rules(self) -> Sequence[object]: ...


class ConfiguredRace(Race[R]):
    """A `Race` whose dice and rules come from the keys, on the course that its game gives."""

    def __init__(self, config: _Config, course: Course, tokens: bool = False) -> None:
        keys = config.rules
        course = with_question_squares(course, keys, config.questions)
        self._keys, self._course = keys, course
        labelled = (name for name, square in course.special.items() if square.label)
        translated = {name for name in labelled if is_presets_square(config, name)}
        super().__init__(
            config,
            course.board(),
            dice_of(keys),
            RulesOf(keys, course, bool(config.house_rules), translated),
            pieces=course.pieces,
            players=course.players(keys),
            pieces_out=course.pieces_out,
            start_on=course.start_on(keys),
            captured_to=keys.captured_to,
            pieces_to_win=keys.pieces_to_win,
            stacking=_stacking(keys, course),
            teams=keys.teams,
            may_pass=keys.may_pass,
            play_on=keys.play_on,
            tokens=tokens,
        )

    def start(self, players: int | None = None, *, seats: Sequence[int] | None = None) -> R:
        if as_whole(players) == 1 and self._keys.capture_before_home:
            raise SetupError(
                "Nobody can race alone with capture_before_home: it needs an opponent."
            )
        return super().start(players, seats=seats)

    def setup(
        self,
        positions: Sequence[int | Sequence[int]],
        player: int = 0,
        *,
        ranking: Iterable[int] | None = None,
        seats: Sequence[int] | None = None,
    ) -> R:
        state = super().setup(positions, player, ranking=ranking, seats=seats)
        if not self._keys.capture_before_home:
            return state
        # A player with a piece on the way home must have captured.
        captors = (
            owner
            for owner, route in enumerate(self.routes(state))
            if not route.beyond(self._course.lap(route)[0]).isdisjoint(state.pieces(owner))
        )
        return attrs.evolve(state, memory=tuple((CaptureBeforeHome.name, p, 1) for p in captors))

    def evaluate(self, state: R, player: int) -> float:
        """A rough chance, from 0 to 1, that `player` or their team wins, to rank positions by."""
        return self._rough_chance(state, player)

    @cached_property
    def spends(self) -> Sequence[tuple[int, ...]]:
        all_out = self._keys.six_counts_when_all_out
        singles = sorted({*super().spends, (all_out,) if all_out else ()})
        twice = sorted(count for spend in singles for count in spend * 2)
        by_sum = (rule for rule in self.rules if isinstance(rule, EnterBySum))
        return [*singles, *(pair for rule in by_sum for pair in rule.pairs_in(twice))]


def _stacking(keys: Rules, course: Course) -> Literal["together", "apart", "alike"]:
    if keys.move_together:
        return "together"
    # Pieces on one square can differ by where they stood at the roll, or by who has been freed.
    frees = any(square.freed_by_passing for square in course.special.values())
    can_differ = frees or not keys.blocks_move_together
    return "apart" if keys.each_piece_moves or can_differ else "alike"


def race_of(config: object) -> Race:
    """The built-in game of a config, for a module that the game's own class imports."""
    plugin = built_in_game_of(config)
    assert plugin is not None
    return cast("Race", build_ruleset(plugin, config))


def require_config(config: object, kind: type[C]) -> C:
    if config is None:
        return kind()
    if not isinstance(config, kind):
        raise ConfigError(
            f"expected a {kind.__name__}, not {brief(config)}; "
            "for a preset, a file or a mapping, use boardrace.load"
        )
    return config
