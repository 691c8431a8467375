"""The whole config of Ludo."""

from typing import Any, ClassVar

import attrs

from boardrace.config.house_rules import house_rules_option
from boardrace.config.options import make_canonical, name_option
from boardrace.core.errors import ConfigError
from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.combinations import clashes
from boardrace.games.ludo.options import LudoRules
from boardrace.race import HouseRule
from boardrace.render.look import Look


@attrs.frozen(kw_only=True)
class LudoConfig:
    """A whole Ludo config: `name`, `board`, `rules`, `house_rules` and `look`.

    Attributes:
        board: The `[board]`: its size, its pieces and its marked squares.
        rules: The `[rules]`: the dice, and what moves may and must do.
        look: The `[look]`: the colours and words of its picture.

    Raises:
        ConfigError: Two of its keys cannot go together.

    Examples:
        >>> config = LudoConfig(rules=LudoRules(blocks="none"))
        >>> Ludo(config).config.rules.blocks
        'none'
    """

    _claims: ClassVar = {"pieces"}

    name: str | None = name_option()
    board: LudoBoard = attrs.Factory(LudoBoard)
    rules: LudoRules = attrs.Factory(LudoRules)
    house_rules: tuple[HouseRule[Any], ...] = house_rules_option("ludo")
    look: Look = attrs.Factory(Look)

    def __attrs_post_init__(self) -> None:
        make_canonical(self)
        if problems := list(clashes(self.board, self.rules)):
            raise ConfigError(problems)

    @staticmethod
    def draft_configs() -> Any:
        """Small boards under every key. See `boardrace.plugins.DraftsConfigs`."""
        from boardrace.games.ludo.drafts import drafts

        return drafts()
