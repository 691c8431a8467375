"""What the engine asks of a Ludo board: each piece's options, and what its move does."""

from collections.abc import Iterable
from operator import getitem

import attrs

from boardrace.core.die import Roll, total
from boardrace.core.events import CountEarned, Event, ReachedHome
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.referee import Option
from boardrace.games import dice
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.counts import bottoms_of, counts_of, ways_to_spend
from boardrace.games.ludo.house_rules import house_rules_of
from boardrace.games.ludo.landing import land, landing
from boardrace.games.ludo.state import LudoState
from boardrace.games.ludo.tables import Tables
from boardrace.games.shared import BuiltIn


class LudoMoves(BuiltIn[LudoState]):
    config: LudoConfig

    def __init__(self, config: LudoConfig) -> None:
        self.config, rules = config, config.rules
        die, self._tables = dice.die_of(rules), Tables(config)
        self._laps = rules.capture_before_home
        self._roll_varies = rules.split_dice or bool(rules.six_counts_when_all_out)
        house_rules = list(house_rules_of(self._tables))
        super().__init__(die, dice.turns_of(rules, die), self._tables.routes, house_rules)

    def _counts(self, state: LudoState, roll: Roll) -> tuple[int, ...]:
        all_out = 0 not in state.positions[state.player]
        return state.counts or counts_of(self.config.rules, roll, all_out)

    def _options(self, state: LudoState, roll: Roll) -> Iterable[Option | None]:
        player, routes, rules = state.player, self._tables.routes, self.config.rules
        hand, lapping = state.positions[player], self._tables.is_lapping(state, player)
        options: Iterable[Option | None]
        if state.counts or (self._roll_varies and self._counts(state, roll) != (total(roll),)):
            counts = self._counts(state, roll)
            options = [
                routes.option(player, roll, spent, piece, start, lapping)
                for piece, start in enumerate(hand)
                for spent in ways_to_spend(rules, counts, start)
            ]
        else:
            options = map(getitem, routes.options(player, roll, lapping), hand)
        return [self._with_jump(state, option) for option in options] if routes.jumps else options

    def _with_jump(self, state: LudoState, option: Option | None) -> Option | None:
        """A move onto a star goes on to the next, if the piece stays and may land on both."""
        if option is None or (star := option.move.end) not in self._tables.routes.jumps:
            return option
        assert star is not None
        short = option.move
        long = attrs.evolve(short, end=self._tables.routes.jumps[star])
        if landing(self._tables, state, short, star).sent_back:
            return option
        barred = any(self._referee.objection(self, state, move) for move in (short, long))
        return option if barred else Option(long)

    def _move_piece(self, outcome: Outcome) -> None:
        state, move, tables = outcome.state, outcome.move, self._tables
        assert move.piece is not None and move.end is not None
        at = outcome.landed = tables.walk(state, move).end if tables.routes.jumps else move.end
        outcome._put(move.player, move.piece, at)
        if at not in state.positions[move.player] and state.positions is tables.blocks.none_in:
            tables.blocks.none_in = outcome.positions
        land(tables, outcome, at)

    def _roll_events(self, state: LudoState, roll: Roll) -> list[Event]:
        events = super()._roll_events(state, roll)
        if self._roll_varies and not self._turns.must_forfeit(state, roll):
            bottoms = bottoms_of(self.config.rules, roll, 0 not in state.positions[state.player])
            events += [CountEarned(state.player, count, "doubles") for count in bottoms]
        return events

    def _walk_events(self, state: LudoState, move: Move) -> Iterable[Event]:
        player, tables = move.player, self._tables
        lapping = self._laps and tables.is_lapping(state, player)
        return tables.routes.events(player, move.piece, move.start, move.count, lapping)

    def _arrival_events(self, outcome: Outcome) -> Iterable[Event]:
        home, before = self.config.board.home, outcome.state.positions
        return [
            ReachedHome(player, piece)
            for player, piece in dict.fromkeys(outcome._moved)
            if before[player][piece] != outcome.positions[player][piece] == home
        ]
