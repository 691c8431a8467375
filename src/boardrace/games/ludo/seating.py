"""Who sits where, and which positions can stand on a Ludo board."""

from collections.abc import Sequence

from boardrace.core.errors import SetupError
from boardrace.core.numbers import require_players, require_whole
from boardrace.engine.setup import require_sequence
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.lanes import opponents
from boardrace.games.ludo.state import Hand


def player_counts(config: LudoConfig) -> range:
    most = config.board.seats
    return range(4, most + 1, 2) if config.rules.teams else range(2, most + 1)


def seats_for(
    config: LudoConfig, players: int | None, seats: Sequence[int] | None
) -> tuple[int, ...]:
    counts, most = player_counts(config), config.board.seats
    chosen = None if seats is None else require_sequence("seats", seats)
    if players is None:
        players = counts[0] if chosen is None else len(chosen)
    players = require_players(players, counts[0], counts[-1])
    if players not in counts:
        raise SetupError(f"Teams need an even number of players, not {players}.")
    if chosen is None:
        return tuple(player * most // players for player in range(players))
    chosen = tuple(require_whole("A seat", seat, 0, most - 1) for seat in chosen)
    if len(chosen) != players or len(set(chosen)) != players:
        raise SetupError(f"seats must be {players} different seats, not {chosen}.")
    return chosen


def read_hands(config: LudoConfig, positions: Sequence[Sequence[int]]) -> tuple[Hand, ...]:
    board, hands = config.board, []
    for player, given in enumerate(require_sequence("positions", positions)):
        hand = require_sequence(f"positions[{player}]", given)
        if len(hand) != board.pieces:
            raise SetupError(
                f"positions[{player}] must have {board.pieces} pieces, not {len(hand)}."
            )
        hands.append(
            tuple(
                require_whole(f"positions[{player}][{piece}]", progress, 0, board.home)
                for piece, progress in enumerate(hand)
            )
        )
    return tuple(hands)


def require_apart(config: LudoConfig, hands: Sequence[Hand], seats: Sequence[int]) -> None:
    if config.house_rules:  # They may put a piece anywhere.
        return
    board = config.board
    held = [
        {board.track_square(seat, progress) for progress in hand}
        for seat, hand in zip(seats, hands, strict=True)
    ]
    for player, squares in enumerate(held):
        for other in opponents(config, player, len(hands)):
            for square in squares & held[other]:
                if square is not None and not board.is_safe(square):
                    raise SetupError(
                        f"Players {player} and {other} are both on track square {square}. "
                        "Opponents share only safe squares."
                    )
