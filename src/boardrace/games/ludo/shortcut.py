"""The commonest rolls of Ludo, played without asking the house rules one by one.

Each method says what it covers, and leaves the rest to the engine. A test holds the two equal.
"""

from operator import getitem
from typing import TypeAlias

import attrs

from boardrace.core.die import Roll
from boardrace.core.move import Move
from boardrace.engine.race import passing
from boardrace.engine.referee import Referee
from boardrace.games.ludo.board import LudoBoard
from boardrace.games.ludo.config import LudoConfig, LudoRules
from boardrace.games.ludo.house_rules.barring import BlocksBar
from boardrace.games.ludo.house_rules.following import CaptureReward, HomeReward
from boardrace.games.ludo.moves import LudoMoves
from boardrace.games.ludo.state import LudoState

Table: TypeAlias = tuple[list[list[Move | None]], tuple[Move]]
"""For one roll: each piece's move from each progress on an empty board, and the pass."""

_BOARD_KEYS = ("seats", "home_column", "pieces", "safe_squares")
_RULE_KEYS = {"die", "extra_roll_on", "three_sixes", "entry_rolls", "overshoot", "play_on", "teams"}
_RULE_KEYS |= {"blocks", "extra_roll_on_capture", "extra_roll_on_home", "entry_tries"}


class Shortcuts(LudoMoves):
    def __init__(self, config: LudoConfig) -> None:
        super().__init__(config)
        kinds = {type(rule) for rule in self._referee.house_rules}
        known = (BlocksBar, CaptureReward, HomeReward)
        others = Referee([rule for rule in self._referee.house_rules if type(rule) not in known])
        classic, self._home = _is_classic(config), config.board.home
        self._blocks, self._lanes = self._tables.blocks, self._tables.lanes
        self._rewarded = CaptureReward in kinds or HomeReward in kinds
        self._followed = not classic or bool(others.follows or others.end_turns)
        self._others, self._judged = others, bool(others.forbids or others.allows)
        covered = self._die if classic and not others.prefers else ()
        # By roll and player, filled in as they come up.
        self._moves: dict[Roll, list[Table | None]] = {
            roll: [None] * config.board.seats for roll in covered
        }

    def legal_moves(self, state: LudoState, roll: Roll) -> tuple[Move, ...]:
        """The pieces' moves, in order of piece and then count; or else a pass, or the forfeit.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        # This covers a whole roll that is no forfeit, where no rule prefers a move or adds one.
        by_player = self._moves.get(roll) if type(roll) is int else None
        if by_player is None:
            return super().legal_moves(state, roll)
        try:
            positions, player = state.positions, state.player
            is_third_six = state.sixes and self._turns.must_forfeit(state, roll)
            if is_third_six or state.is_over or state.counts:
                return super().legal_moves(state, roll)
            by_piece, passes = by_player[player] or self._tabulate(player, roll)
            moves = tuple(filter(None, map(getitem, by_piece, positions[player])))
        except (AttributeError, IndexError, TypeError):  # The engine says what is wrong with it.
            return super().legal_moves(state, roll)
        if self._judged or positions is not self._blocks.none_in:
            if self._others.allows and self._adds_a_move(state, roll):
                return super().legal_moves(state, roll)
            moves = moves and self._unbarred(state, moves)
        moves = moves or passes
        self._latest.listed = state, moves
        return moves

    def _after(self, state: LudoState, move: Move) -> LudoState:
        """Covers a pass, a forfeit, and a step that earns nothing and is short of the finish."""
        if self._followed:
            return super()._after(state, move)
        player, piece, end = move.player, move.piece, move.end
        before = state.positions
        if piece is None or end is None:
            turns = self._turns
            return turns.forfeit(state) if move.forfeit else turns.advance(state, before, move.roll)
        hand = [*before[player]]
        hand[piece] = end
        positions = [*before]
        positions[player] = tuple(hand)
        if end == self._home and (self._rewarded or self._course.is_done(positions[player])):
            return super()._after(state, move)
        lanes = self._lanes.get(state.seats) or self._lanes[state.seats]  # `get` is the quicker.
        for other, theirs in lanes[player].rivals[end]:
            if theirs in before[other] and end not in self._tables.protected:
                if self._rewarded:
                    return super()._after(state, move)
                positions[other] = tuple([0 if at == theirs else at for at in before[other]])
        after, blocks = tuple(positions), self._blocks
        if before is blocks.none_in and (hand.count(end) == 1 or end not in blocks.squares):
            blocks.none_in = after
        return self._turns.advance(state, after, move.roll)

    def _is_plain(self, state: LudoState, move: Move) -> bool:
        if self._followed or move.forfeit or move.end == self._home:
            return False
        lanes = self._lanes.get(state.seats) or self._lanes[state.seats]
        for other, theirs in lanes[move.player].rivals[move.end or 0]:
            if theirs in state.positions[other]:
                return False
        return True

    def _adds_a_move(self, state: LudoState, roll: Roll) -> bool:
        by_piece = self._tables.routes.options(state.player, roll, False)
        for move, against in filter(None, map(getitem, by_piece, state.positions[state.player])):
            if against and self._others.sets_aside(self, state, move, against):
                return True
        return False

    def _unbarred(self, state: LudoState, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        # The rule of blocks need be asked only if one lies within the stretch that these cover.
        referee = self._others
        for block in self._blocks.find(state.positions):
            if block[0] != state.player and (at := self._tables.lane(state).progress_of.get(block)):
                for move in moves:
                    if (move.start or 0) < at <= (move.end or 0):
                        referee = self._referee
        if not referee.forbids:
            return moves
        return tuple([move for move in moves if not referee.objection(self, state, move)])

    def _tabulate(self, player: int, roll: Roll) -> Table:
        by_piece = [
            [option.move if option and not option.against else None for option in by_progress]
            for by_progress in self._tables.routes.options(player, roll, False)
        ]
        table = self._moves[roll][player] = by_piece, passing(player, roll)
        return table


def _is_classic(config: LudoConfig) -> bool:
    """Whether a config sets only the keys that the shortcuts know."""
    board = LudoBoard(**{key: getattr(config.board, key) for key in _BOARD_KEYS})
    keys = attrs.asdict(config.rules).items() - attrs.asdict(LudoRules()).items()
    blocks = config.rules.blocks in ("wall", "safe", "none")
    return blocks and board == config.board and _RULE_KEYS.issuperset(dict(keys))
