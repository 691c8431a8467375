"""The whole config of a race."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, get_args

import attrs

from boardrace.config.builder import known_keys
from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import make_canonical, name_option
from boardrace.config.report import Conflict, fold
from boardrace.config.sheet import Sheet
from boardrace.config.values import Flag, Unreadable
from boardrace.core.errors import ConfigError, Problem
from boardrace.games.race.board import RaceBoard, Shape
from boardrace.games.race.combinations import clashes
from boardrace.games.race.options import PLAYER_COUNTS, RaceRules
from boardrace.games.race.special import SPECIAL
from boardrace.games.written import spelling
from boardrace.languages.text import brief
from boardrace.race import HouseRule
from boardrace.render.look import Look

_SHAPE = ("board.squares", "board.shape", "board.columns")


@attrs.frozen(kw_only=True)
class RaceGameConfig:
    """A whole config of `game = "race"`: `name`, `board`, `rules`, `house_rules` and `look`.

    Attributes:
        board: The `[board]`: its cells, routes, pieces and special squares.
        rules: The `[rules]`: the players, the dice, and what moves may do.
        look: The `[look]`: the colours and words of its picture.
        key_aliases: Other names that a file may give its keys. See `boardrace.plugins.Respells`.

    Raises:
        ConfigError: Two of its keys cannot go together.

    Examples:
        >>> config = RaceGameConfig(board=RaceBoard(squares=24, shape="spiral"))
        >>> RaceGame(config).config.board.squares
        24
    """

    name: str | None = name_option()
    board: RaceBoard = attrs.Factory(RaceBoard)
    rules: RaceRules = attrs.Factory(RaceRules)
    house_rules: tuple[HouseRule[Any], ...] = house_rules_option("race")
    look: Look = attrs.Factory(Look)

    key_aliases: ClassVar[Mapping[str, str]] = {
        **spelling.ALIASES,
        "route": "board.routes",
        "fork": "board.forks",
        "dice": "rules.die",
        "tokens": "board.pieces",
        "max_players": "rules.max_players",
        "bump": "rules.bump",
    }

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        if problems := list(clashes(self.board, self.rules)):
            raise ConfigError(problems)

    @staticmethod
    def respell(given: dict[str, Any], places: dict[str, str], /) -> Iterator[Problem]:
        """Read what a Snakes and Ladders file may say. See `boardrace.plugins.Respells`."""
        yield from spelling.respell(given, places, known_keys(RaceGameConfig), SPECIAL)
        yield from _one_kind_of_board(given)
        yield from _in_the_words_of_snakes(given)
        if fold(brief(given.get("rules.landing"))) in ("share", "stay"):
            # What an extended file says of captures lapses with them.
            for key in ("safe_landing", "extra_roll_on_capture", "capture_bonus"):
                given.setdefault(f"rules.{key}", getattr(RaceRules(), key))

    @staticmethod
    def _is_meant_by(key: str, value: object) -> bool:
        if not isinstance(value, Sheet):
            return key in ("map", "shape", "routes")
        telling = {("game", "race"), *(("shape", shape) for shape in get_args(Shape))}
        return any((fold(name), fold(word)) in telling for name, _, word in value.settings if name)

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.race.drafts import drafts

        return drafts()


def _one_kind_of_board(given: dict[str, Any]) -> Iterator[Problem]:
    """A file's map replaces the shape that it extends, and its shape replaces a map."""
    usual = RaceBoard()
    defaults = {key: getattr(usual, key.removeprefix("board.")) for key in _SHAPE}
    if not given.get("board.map"):
        if fold(brief(given.get("board.shape"))) == "line":
            given.setdefault("board.columns", None)
        given |= {"board.map": ()} if given.keys() & _SHAPE else {}
        return
    for key in (key for key in _SHAPE if given.get(key, defaults[key]) != defaults[key]):
        yield Conflict(key, "the map already lays out the board; remove one of them")
    given |= defaults


def _in_the_words_of_snakes(given: dict[str, Any]) -> Iterator[Problem]:
    for key, meant, reader, value_of in (
        (
            "rules.max_players",
            "rules.players",
            PLAYER_COUNTS.reader,
            lambda most: range(1, most + 1),
        ),
        ("rules.bump", "rules.landing", Flag(), lambda bump: "capture" if bump else "share"),
    ):
        if key in given:
            try:
                value = value_of(reader.read(given.pop(key)))
                if given.setdefault(meant, value) is not value:
                    raise Unreadable(
                        f"{meant.removeprefix('rules.')} says this too; keep one of them"
                    )
            except Unreadable as error:
                yield Problem(key, str(error))
