"""A race as a learning agent sees it and names its moves. The manual fixes the layout."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from boardrace.core.abilities import restated_as
from boardrace.core.die import Roll, total
from boardrace.core.errors import SetupError
from boardrace.core.move import Move
from boardrace.engine.engine import R
from boardrace.engine.lanes import kind_of_fork
from boardrace.engine.route import Route
from boardrace.engine.state import EXTRA_TURNS, MISSED_TURNS, pieces_of, recalled
from boardrace.languages.text import brief
from boardrace.race.bare import BareRace, every_count

GENERAL = "any race's observation"

_OUTLOOK = 3


class LearnableRace(BareRace[R]):
    """The part of `Race` that makes it `Observable`."""

    @cached_property
    def spends(self) -> Sequence[tuple[int, ...]]:
        """Each `Move.counts` that a move can have: the whole roll, and then each count."""
        return [(), *((count,) for count in every_count(self.dice, self.rules))]

    @property
    def actions(self) -> int:
        """How many actions a learning agent has: one for each piece, spend and kind of move."""
        return len(self._kinds_of_move) * len(self.spends) * self.pieces + len(self._kinds_of_pass)

    def action_of(self, move: Move) -> int:
        """A move's action for a learning agent. For one that spends its whole roll, its piece.

        Raises:
            SetupError: It is never a choice, as a forfeit is not, or it spends a count that this
                game never has.
        """
        self._require_declared(move.counts)
        kinds, passes, spends = self._kinds_of_move, self._kinds_of_pass, self.spends
        if move.piece is None and move.kind in passes and not move.forfeit:
            return len(kinds) * len(spends) * self.pieces + passes.index(move.kind)
        if move.piece is None or move.kind not in kinds or move.counts not in spends:
            raise SetupError(f"No action of this game stands for {brief(move)}.")
        way = kinds.index(move.kind) * len(spends) + spends.index(move.counts)
        return way * self.pieces + move.piece

    @restated_as(GENERAL)
    def observe(self, state: R, player: int, roll: Roll | None) -> list[float]:
        """The state from `player`'s side, as numbers from 0 to 1, for a learning agent."""
        players, is_mover = len(state.positions), state.player == player and not state.is_over
        seen = [*self._roll_seen(roll), float(is_mover), state.sixes / 2]
        outlooks = [0.0] * (_OUTLOOK * self.actions)
        moves = self.legal_moves(state, roll) if is_mover and roll is not None else ()
        if len(moves) == 1 and moves[0].piece is None:  # A forced pass is no action.
            moves = ()
        for move in moves:
            at, captures = _OUTLOOK * self.action_of(move), bool(self.captures(state, move))
            progress = self._piece_seen(state, player, player, move.end or 0)[0]
            outlooks[at : at + _OUTLOOK] = 1.0, progress, float(captures)
        seen += outlooks
        for owner in ((player + step) % players for step in range(players)):
            for at in pieces_of(state.positions[owner]):
                seen += self._piece_seen(state, player, owner, at)
        return seen + self.counts_seen(state, roll)

    def _roll_seen(self, roll: Roll | None) -> Sequence[float]:
        return [float(roll == each) for each in self.dice.die]

    def _piece_seen(self, state: R, observer: int, owner: int, at: int) -> Sequence[float]:
        route = self.routes(state)[owner]
        return max(at, 0) / self._highest[route], float(at == 0), float(at in route.home)

    @cached_property
    def _highest(self) -> dict[Route, int]:
        return {route: max(route.places) for route in self.board.routes}

    def memory_seen(self, state: R, player: int) -> list[float]:
        """What is remembered of each player, from `player` on, as numbers from 0 to 1.

        These are the turns to miss, the extra turns, and then each rule's own `memory_seen`.
        """
        players, seen = len(state.positions), list[float]()
        for owner in ((player + step) % players for step in range(players)):
            turns = (recalled(state.memory, name, owner) for name in (MISSED_TURNS, EXTRA_TURNS))
            seen += (count / (count + 1) for count in turns)
            for rule in self.rules:
                seen += rule.memory_seen(self, state, owner)
        return seen

    def counts_seen(self, state: R, roll: Roll | None) -> list[float]:
        """The end of an observation: for each count, 0 if none is left, 1/2 if one, and so on."""
        left = state.counts if roll is None or state.asked else self.counts(state, roll)
        if roll is not None and not state.counts and left == (total(roll),):
            left = ()  # The whole roll is no count.
        self._require_declared(left)
        return [1 - 0.5 ** left.count(spend[0]) for spend in self.spends if len(spend) == 1]

    @cached_property
    def _kinds_of_move(self) -> list[str]:
        ways = max(route.most_ways for route in self.board.routes)
        offers = ["", *(rule.offers_as for rule in self._hooks.offer)]
        kinds = (
            f"{offer} {kind_of_fork(fork)}".strip() for offer in offers for fork in range(ways)
        )
        return list(dict.fromkeys(kinds))

    @cached_property
    def _kinds_of_pass(self) -> list[str]:
        """The kinds of a move of no piece that can be chosen."""
        offers = [rule.offers_as for rule in self._hooks.offer]
        return list(dict.fromkeys(["", *offers])) if self.may_pass or any(offers) else []

    def _require_declared(self, spent: Iterable[int]) -> None:
        for count in spent:
            if (count,) not in self.spends:
                raise SetupError(
                    f"No action of this game spends a count of {count}. A house rule that adds it "
                    f"must say so, as in `adds_counts = ({count},)`."
                )
