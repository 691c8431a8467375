"""Pieces in each other's way: full squares, blocks, and pieces that cannot be passed."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal

import attrs

from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Cell
from boardrace.engine.rule import Rule, When
from boardrace.engine.rulebook import Landing, Rulebook
from boardrace.engine.state import Place, RaceState, pieces_of
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import name_of
from boardrace.race.rules.places import Places
from boardrace.race.rules.square_names import where


@attrs.frozen
class SquareLimit(Rule):
    """A cell holds at most this many pieces, of any colours, once any capture is made.

    Attributes:
        most: How many pieces.
        roomy: The cells that hold any number.

    Examples:
        >>> race = Race(RaceConfig(), Board("a b c", Route("a b c")), Dice(3), [SquareLimit(1)])
        >>> race.why_not(race.setup([(0,), (2,)]), 2).reason
        'square_full'
    """

    topic = "together"
    _goes_by_landing = True  # So the engine may keep its verdicts.
    most: int = attrs.field(validator=attrs.validators.ge(1))
    roomy: Collection[Cell] = attrs.field(default=frozenset(), kw_only=True)

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        return len(move.carries) >= self.most or When.MEETING

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        movers = {(move.player, piece) for piece in (move.piece, *move.carries)}
        there = {*rules.pieces_on(state, move.player, move.end)} - movers
        may_swap_more = len(there) > len(movers) or move.stops or move.end == move.start
        if self._overfills_its_end(rules, state, move, len(there) + len(movers)) or (
            may_swap_more and self._overfills_its_start(rules, state, move)
        ):
            return _full(rules.piece_name(move))
        return None

    def _overfills_its_end(
        self, rules: Rulebook, state: RaceState, move: Move, pieces: int
    ) -> bool:
        if not self._is_too_many(rules, state, move.player, move.end, pieces):
            return False
        landing = rules.landing(state, move)
        staying = pieces - self._making_room(rules, state, move, landing)
        return staying > self.most and not landing.sent_back

    def _overfills_its_start(self, rules: Rulebook, state: RaceState, move: Move) -> bool:
        """Whoever is swapped, at a stop as well as at the end, goes to the square that it left."""
        landings = (rules.landing(state, move, at) for at in (*move.stops, move.end))
        if not (swapped := {piece for landing in landings for piece in landing.swapped}):
            return False
        pieces = swapped.union(rules.pieces_on(state, move.player, move.start))
        leaving = 0 if move.end == move.start else 1 + len(move.carries)
        return self._is_too_many(rules, state, move.player, move.start, len(pieces) - leaving)

    def _making_room(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> int:
        """How many pieces leave the square on which a move ends."""
        return len(landing.captured) + len(landing.swapped)

    def _is_too_many(
        self, rules: Rulebook, state: RaceState, player: int, at: int | None, pieces: int
    ) -> bool:
        if pieces <= self.most:
            return False
        route = rules.routes(state)[player]
        return at in route.cells and route.home != {at} and route.cells[at or 0] not in self.roomy

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        for player, hand in enumerate(map(pieces_of, state.positions)):
            for at in hand:
                there = len(rules.pieces_on(state, player, at))
                if self._is_too_many(rules, state, player, at, there):
                    raise SetupError(
                        f"{name_of(player)} is on {at}, which is over the square_limit."
                    )

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say_count(
            "You cannot make a move that leaves more than one piece on a square.",
            "You cannot make a move that leaves more than {count} pieces on a square.",
            self.most,
        )
        if self.roomy:
            places = where(rules, Places(frozenset(self.roomy)))
            yield say("But there is room for all {on_squares}.", on_squares=places)


@lru_cache(maxsize=64)
def _full(piece: str) -> IllegalMove:
    return IllegalMove(
        "square_full", say("{piece} would land on a square that is full.", piece=piece)
    )


def most_together(rules: Rulebook) -> int:
    """How many of one player's pieces can stand on a square."""
    limits = (rule.most for rule in rules.rules if isinstance(rule, SquareLimit))
    return min([rules.pieces, *limits])


def can_pair(rules: Rulebook) -> bool:
    return most_together(rules) > 1


def is_for_one(rules: Rulebook) -> bool:
    """Whether a square holds only one piece."""
    return any(isinstance(rule, SquareLimit) and rule.most == 1 for rule in rules.rules)


@attrs.frozen
class Blocks(Rule):
    """What two or more pieces of one player on a square do to others.

    Attributes:
        kind: The value of `blocks`.
        safe: Where pieces are safe, and so make no block but a barrier.
    """

    topic = "together"
    kind: Literal["wall", "safe", "barrier", "strong"]
    safe: Places

    def standing(self, rules: Rulebook, state: RaceState) -> list[Place]:
        """The owner and the position of every block."""
        blocks = []
        for owner, at in rules.stacks(state):
            is_safe = self.kind != "barrier" and self.safe.has(rules, state, owner, at)
            if not is_safe and at not in rules.routes(state)[owner].home:
                blocks.append((owner, at))
        return blocks

    def about(self, rules: Rulebook, move: Move) -> When | bool:
        if self.kind == "strong":
            return False
        return When.STACK | When.MEETING if move.stops else When.STACK

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if self.kind == "strong" or not (blocks := self.standing(rules, state)):
            return None
        routes, friends = rules.routes(state), (move.player, *rules.partners(state, move.player))
        touched = (move.end, *move.stops, *(() if self.kind == "safe" else move.path))
        for owner, theirs in blocks:
            if self.kind != "barrier" and owner in friends:
                continue
            staying = state.pieces(owner).count(theirs)
            if (owner, theirs) == (move.player, move.start):
                staying -= 1 + len(move.carries)
            for at in routes[move.player].positions_on(routes[owner].cells[theirs]):
                if at in touched and staying > 1:
                    return _blocked(rules.piece_name(move), owner, at)
        return None

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        if self.kind != "strong":
            return landing
        blocks = self.standing(rules, state)
        if any((owner, state.pieces(owner)[piece]) in blocks for owner, piece in landing.rivals):
            return landing._replace(sent_back=True)
        return landing

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if not can_pair(rules):
            return
        yield self._making(rules)
        yield {
            "wall": say("Opponents cannot pass it or land on it, but you can."),
            "safe": say("Opponents can pass it, but cannot land on it."),
            "barrier": say("Nobody can pass it or land on it, not even you."),
            "strong": say("Anyone can pass it."),
        }[self.kind]
        if self.kind == "strong" and rules.captured_to:
            yield say("An opponent who lands on it captures nothing, and goes back as if captured.")
        elif self.kind == "strong":
            yield say(
                "An opponent who lands on it captures nothing, and goes back to base instead."
            )
        if rules.teams and self.kind != "barrier":
            yield say("Your block does nothing to your partner.")

    def _making(self, rules: Rulebook) -> str:
        only_pairs = most_together(rules) == 2
        pieces = say("Two of your pieces") if only_pairs else say("Two or more of your pieces")
        if self.safe and self.kind != "barrier":
            return say(
                "{pieces} on a square make a block, unless they are safe there.", pieces=pieces
            )
        return say("{pieces} on any square make a block.", pieces=pieces)


@lru_cache(maxsize=4096)
def _blocked(piece: str, by: int, at: int) -> IllegalMove:
    return IllegalMove(
        "blocked", say("{piece} is stopped by {by}'s block.", piece=piece), by=by, at=at
    )


def blocks_in(rules: Rulebook, state: RaceState) -> list[Place]:
    """The owner and the position of every block, in a game with any rules."""
    for rule in rules.rules:
        if isinstance(rule, Blocks):
            return rule.standing(rules, state)
    return []


class BlocksPart(Rule):
    """Two pieces that stood together at the roll may not land together elsewhere during it."""

    name, topic, acts_last, follows_questions = "_stood_together", "together", True, True

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.REMEMBERING

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if not (at_the_roll := self.recall(state)):
            return None
        stood, route = at_the_roll[move.piece], rules.routes(state)[move.player]
        is_on_the_way = move.end in route.cells and route.home != {move.end}
        if stood not in route.cells or not is_on_the_way or move.end == stood:
            return None
        for other, at in enumerate(state.pieces(move.player)):
            if other != move.piece and at_the_roll[other] == stood and at == move.end:
                sentence = say(
                    "{piece} may not join the piece that it stood with.",
                    piece=rules.piece_name(move),
                )
                return IllegalMove("block_must_part", sentence)
        return None

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        state = outcome.state
        if not outcome.counts:
            self.remember(outcome, 0)
        elif not state.counts and any(owner == state.player for owner, _ in rules.stacks(state)):
            self.remember(outcome, state.positions[state.player])

    def end_turn(self, rules: Rulebook, outcome: Outcome) -> None:
        self.remember(outcome, 0)

    def stood_together(self, rules: Rulebook, state: RaceState, player: int) -> dict[int, int]:
        """By piece, where it stood with another at the roll."""
        stood, route = self.recall(state, player) or (), rules.routes(state)[player]
        on_the_way = ((piece, at) for piece, at in enumerate(stood) if route.home != {at})
        return {piece: at for piece, at in on_the_way if at in route.cells and stood.count(at) > 1}

    def memory_seen(self, rules: Rulebook, state: RaceState, player: int) -> list[float]:
        together = self.stood_together(rules, state, player)
        return [float(piece in together) for piece in range(rules.pieces)]

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        stood = self.recall(state)
        if stood != 0 and not (isinstance(stood, tuple) and len(stood) == rules.pieces):
            raise SetupError("memory must give where each piece stood at the roll.")

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        has_bonuses = any(isinstance(rule, Rule) and rule.adds_counts for rule in rules.rules)
        if can_pair(rules) and (rules.dice.counts or rules.dice.kept or has_bonuses):
            yield say(
                "Two of your pieces that stand together cannot both move to one square in one roll."
            )


@attrs.frozen
class NoPassing(Rule):
    """No piece may walk past `"any"` other, or past one of its `"own"` player's."""

    topic = "together"
    whose: Literal["any", "own"]

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.PASSING

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        movers = [(move.player, piece) for piece in (move.piece, *move.carries)]
        for at in (at for at in move.path[:-1] if at not in move.stops):
            for owner, piece in rules.pieces_on(state, move.player, at):
                if (owner, piece) not in movers and (self.whose == "any" or owner == move.player):
                    return _cannot_pass(rules.piece_name(move), owner, at)
        return None

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if self.whose == "any":
            yield say("No piece can pass another, of any colour.")
        elif rules.pieces > 1:
            yield say("No piece can pass another of its own colour.")


@lru_cache(maxsize=4096)
def _cannot_pass(piece: str, by: int, at: int) -> IllegalMove:
    sentence = say("{piece} cannot pass {by}'s piece.", piece=piece)
    return IllegalMove("no_passing", sentence, by=by, at=at)
