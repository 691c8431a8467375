"""Who can sit where, and which positions can stand on a Ludo board."""

from collections.abc import Sequence

from boardrace.core.errors import SetupError
from boardrace.core.numbers import as_whole, require_players, require_whole
from boardrace.engine.setup import require_sequence
from boardrace.engine.state import Memory
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.lanes import pieces_at
from boardrace.games.ludo.state import Hand, LudoState
from boardrace.games.ludo.tables import HAS_CAPTURED, Tables


def read_hands(tables: Tables, positions: Sequence[Sequence[int]]) -> tuple[Hand, ...]:
    pieces, places, hands = tables.config.board.pieces, tables.routes.places, []
    for player, given in enumerate(require_sequence("positions", positions)):
        hand = require_sequence(f"positions[{player}]", given)
        if len(hand) != pieces:
            raise SetupError(f"positions[{player}] must have {pieces} pieces, not {len(hand)}.")
        hands.append(
            tuple(
                require_whole(f"positions[{player}][{piece}]", progress, places[0], places[-1])
                for piece, progress in enumerate(hand)
            )
        )
    return tuple(hands)


def implied_memory(tables: Tables, hands: Sequence[Hand]) -> Memory:
    """A player with a piece in the column or home must have captured, if that is the rule."""
    if not tables.config.rules.capture_before_home:
        return ()
    column = tables.config.board.column
    return tuple((HAS_CAPTURED, p, 1) for p, hand in enumerate(hands) if max(hand) >= column.start)


def require_possible(tables: Tables, state: LudoState, hands: Sequence[Hand]) -> None:
    if tables.config.house_rules:  # They may put a piece anywhere.
        return
    limit = tables.config.rules.square_limit
    for player, lane in enumerate(tables.lanes[state.seats]):
        for at in dict.fromkeys(hands[player]):
            if limit and len(pieces_at(hands, lane.meets[at])) > limit:
                raise SetupError(f"Player {player} is on {at}, which is over the square_limit.")
            for other, theirs in lane.rivals[at]:
                if theirs in hands[other] and not _may_share(tables, at, theirs):
                    square = tables.config.board.track_square(state.seats[player], at)
                    raise SetupError(
                        f"Players {player} and {other} are both on track square {square}. "
                        "Opponents share only safe squares."
                    )


def _may_share(tables: Tables, mine: int, theirs: int) -> bool:
    if mine in tables.protected or theirs in tables.protected:
        return True
    # Entering onto a full square captures just one piece, and may leave others of any colours.
    on_a_start = mine > 0 and (mine - 1) % tables.config.board.arm == 0
    return on_a_start and tables.config.rules.entry_capture == "when_full"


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
