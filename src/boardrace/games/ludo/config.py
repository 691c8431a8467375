"""The whole config of Ludo."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar

import attrs

from boardrace.config.bank import Card, questions_option
from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import make_canonical, name_option, notes_option, with_defaults
from boardrace.config.special import SpecialMap
from boardrace.core.errors import ConfigError, Problem
from boardrace.games import spellings, throws
from boardrace.games.clashes import clashes
from boardrace.games.keys import Rules
from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.combinations import board_clashes
from boardrace.games.ludo.course import LudoCourse
from boardrace.games.square_problems import square_problems
from boardrace.games.written import spelling
from boardrace.race import HouseRule
from boardrace.render.look import Look

_DEFAULTS = with_defaults(
    extra_roll_on=(6,),
    three_sixes="undo",
    entry_rolls=(6,),
    entry_stops=True,
    landing="capture",
    blocks="wall",
    each_piece_moves=True,
    rewards_at_questions=True,
    overshoot="stay",
    play_on=True,
)
_BOARD_KEYS = (
    *("seats", "home_column", "safe_squares", "track_per_seat", "skipped_squares", "finish"),
    *("pieces_out", "stars"),
)
# With no `game`, and no key of a board, these mean Ludo. Old files rely on this very list.
_RULE_KEYS = (
    *("blocks", "extra_roll_on_capture", "extra_roll_on_home", "entry_tries", "teams", "must"),
    *("split_dice", "entry_by_sum", "doubles_use_bottoms", "six_counts_when_all_out"),
    *("capture_bonus", "home_bonus", "safe_start", "safe_landing", "entry_capture"),
    *("square_limit", "blocks_move_together", "capture_before_home", "pieces_to_win"),
)


@attrs.frozen(kw_only=True, field_transformer=_DEFAULTS)
class LudoRules(Rules):
    """The `[rules]` of Ludo. Every game has the same keys, with defaults of its own.

    Raises:
        ConfigError: A value is out of range, or does not fit the die.

    Examples:
        >>> rules = boardrace.load("parchis").config.rules
        >>> rules.entry_rolls, rules.capture_bonus
        ((5,), 20)
    """

    def __attrs_post_init__(self) -> None:
        Rules.__attrs_post_init__(self)
        throws.require_fitting(self)


@attrs.frozen(kw_only=True)
class LudoConfig:
    """A whole Ludo config: `name`, `board`, `rules`, `house_rules` and so on.

    Attributes:
        board: The `[board]`: its size, its pieces and its marked squares.
        rules: The `[rules]`: the dice, and what moves may and must do.
        look: The `[look]`: the colours and words of its picture.
        key_aliases: Other names that a file may give its keys. See `boardrace.plugins.Respells`.

    Raises:
        ConfigError: Two of its keys cannot go together.

    Examples:
        >>> config = LudoConfig(rules=LudoRules(blocks="none"))
        >>> Ludo(config).config.rules.blocks
        'none'
    """

    name: str | None = name_option()
    notes: tuple[str, ...] = notes_option()
    questions: tuple[Card, ...] = questions_option()
    board: LudoBoard = attrs.Factory(LudoBoard)
    rules: LudoRules = attrs.Factory(LudoRules)
    house_rules: tuple[HouseRule[Any], ...] = house_rules_option("ludo")
    look: Look = attrs.Factory(Look)

    key_aliases: ClassVar[Mapping[str, str]] = {
        "inherit special": "board.inherit_special",
        **spellings.ALIASES,
    }
    _suggested_by: ClassVar = (_BOARD_KEYS, _RULE_KEYS, ("pieces",), ())
    _lapsed: ClassVar = staticmethod(spellings.lapsed)

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        course = course_of(self)
        own = [*square_problems(course), *board_clashes(self.board, self.rules)]
        if problems := own or list(clashes(course, self.rules)):
            raise ConfigError(problems)

    @staticmethod
    def respell(given: dict[str, Any], places: dict[str, str], /) -> Iterator[Problem]:
        """Read special squares in any shape. See `boardrace.plugins.Respells`."""
        yield from spelling.respell_special(given, places, SpecialMap())
        yield from spellings.rewrite(given, places, LudoRules)

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.drafts import drafts
        from boardrace.games.ludo.drafts import draw_board

        return drafts(LudoConfig, draw_board)


def course_of(config: LudoConfig) -> LudoCourse:
    return _course(config.board, config.rules.capture_before_home)


_course = lru_cache(maxsize=32)(LudoCourse)
