from boardrace.core.move import Move
from boardrace.games.ludo.blocks import BlockFinder
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.lanes import Lanes, is_protected
from boardrace.games.ludo.routes import Routes, Walk
from boardrace.games.ludo.state import Hand, LudoState, Piece


class Tables:
    """A Ludo board, as the questions that its rules ask of it."""

    def __init__(self, config: LudoConfig) -> None:
        self.config = config
        self.routes = Routes(config)
        self.lanes = Lanes(config)
        self.blocks = BlockFinder(config)
        self.protected = frozenset(at for at in self.routes.places if is_protected(config, at))

    def walk(self, move: Move) -> Walk:
        found = self.routes.walk(move.start, move.count)
        assert found is not None
        return found

    def passes(self, move: Move, at: int) -> bool:
        return (move.start or 0) < at <= (move.end or 0)

    def victims(self, state: LudoState, positions: tuple[Hand, ...], at: int) -> list[Piece]:
        """The pieces that the mover captures by landing on `at`."""
        if at in self.protected:
            return []
        return self.lanes[state.seats][state.player].rivals_on(positions, at)
