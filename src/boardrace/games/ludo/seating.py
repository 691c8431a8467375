"""Who sits where."""

from collections.abc import Sequence

from boardrace.core.errors import SetupError
from boardrace.core.numbers import as_whole, require_players, require_whole
from boardrace.engine.setup import require_sequence
from boardrace.games.ludo.config import LudoConfig


def player_counts(config: LudoConfig) -> range:
    """How many can race against each other."""
    most = config.board.seats
    return range(4, most + 1, 2) if config.rules.teams else range(2, most + 1)


def seats_for(
    config: LudoConfig, players: int | None, seats: Sequence[int] | None
) -> tuple[int, ...]:
    counts, most = player_counts(config), config.board.seats
    chosen = None if seats is None else require_sequence("seats", seats)
    if players is None:
        players = counts[0] if chosen is None else len(chosen)
    if as_whole(players) == 1 and config.rules.capture_before_home:
        raise SetupError("Nobody can race alone with capture_before_home: it needs an opponent.")
    players = require_players(players, counts[0] if config.rules.teams else 1, most)
    if config.rules.teams and players not in counts:
        raise SetupError(f"Teams need an even number of players, not {players}.")
    if chosen is None:
        return tuple(player * most // players for player in range(players))
    chosen = tuple(require_whole("A seat", seat, 0, most - 1) for seat in chosen)
    if len(chosen) != players or len(set(chosen)) != players:
        raise SetupError(f"seats must be {players} different seats, not {chosen}.")
    return chosen
