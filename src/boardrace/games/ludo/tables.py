from boardrace.core.move import Move
from boardrace.engine.state import recalled
from boardrace.games.ludo.blocks import BlockFinder
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.lanes import Lane, Lanes, is_protected, pieces_at
from boardrace.games.ludo.routes import Routes, Walk
from boardrace.games.ludo.state import LudoState, Piece

# What two of the house rules remember, which changes the board for a player.
HAS_CAPTURED = "_has_captured"
ARRIVALS = "_arrivals"


class Tables:
    """A Ludo board, as the questions that its rules ask of it."""

    def __init__(self, config: LudoConfig) -> None:
        self.config = config
        self.routes = Routes(config)
        self.lanes = Lanes(config)
        self.blocks = BlockFinder(config)
        self.protected = frozenset(at for at in self.routes.places if is_protected(config, at))

    def lane(self, state: LudoState) -> Lane:
        """The mover's."""
        return self.lanes[state.seats][state.player]

    def is_lapping(self, state: LudoState, player: int) -> bool:
        must_capture = self.config.rules.capture_before_home
        return must_capture and not recalled(state.memory, HAS_CAPTURED, player)

    def walk(self, state: LudoState, move: Move) -> Walk:
        walk = self.routes.walk(move.start, move.count, self.is_lapping(state, move.player))
        assert walk is not None
        return walk

    def others_on(self, state: LudoState, move: Move, at: int) -> list[Piece]:
        """The pieces of any colour on a square of the mover's lane, but for the moving one."""
        standing = pieces_at(state.positions, self.lane(state).meets[at])
        return [piece for piece in standing if piece != (move.player, move.piece)]
