"""How a piece comes on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import attrs

from boardrace.core.die import Roll, faces_of, is_doubles, spoken, total
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import Entered, Sent
from boardrace.core.move import Move
from boardrace.engine.outcome import Outcome
from boardrace.engine.route import Route
from boardrace.engine.rule import Rule
from boardrace.engine.rulebook import Rulebook
from boardrace.engine.state import RaceState
from boardrace.languages.sentences import say
from boardrace.languages.text import any_of, either, with_article
from boardrace.race.rules.places import on_the_way


@attrs.frozen
class Enter(Rule):
    """A piece comes on only with one of these counts.

    Attributes:
        rolls: The counts that bring a piece on. If nothing is named to do that, any does.
        walks: Whether it then walks by its count. Otherwise it stops on the first cell.
        doubles: Whether doubles bring a piece on too.
        either_die: Whether `rolls` are looked for on each of two dice, and not in their total.

    Examples:
        >>> board = Board("a b c d e f", Route("a b c d e f"))
        >>> race = Race(RaceConfig(), board, Dice(6), [Enter([6])])
        >>> state = race.setup([(0,), (0,)])
        >>> race.apply(state, race.legal_moves(state, 6)[0]).positions
        ((1,), (0,))
    """

    topic = "coming on"
    rolls: tuple[int, ...] = attrs.field(converter=tuple[int, ...])
    walks: bool = False
    doubles: bool = attrs.field(default=False, kw_only=True)
    either_die: bool = attrs.field(default=False, kw_only=True)

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if move.start != 0 or move.steps < 0:
            return move
        if not self.walks:
            first = move.path[0] if move.path else 1
            move = move.stopping_at(0).refused(None).then(Entered, first)
        if self._brings_on(rules, move):
            return move
        return move.refused(_needs(rules.piece_name(move), self))

    def _brings_on(self, rules: Rulebook, move: Move) -> bool:
        if not (self.rolls or self.doubles):
            return True
        if not (self.doubles or self.either_die) or not _is_thrown(rules, move):
            return move.count in self.rolls
        if self.doubles and is_doubles(move.roll):
            return True
        # Dice that are played apart are each a count already, and their sum is a count too.
        if self.either_die and not rules.dice.counts:
            return not {*faces_of(move.roll)}.isdisjoint(self.rolls)
        return move.count in self.rolls

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if self.rolls or self.doubles:
            yield say(
                "To bring a piece on, you need {a_roll}.", a_roll=either(self._ways_on(rules))
            )
        elif _bonuses(rules):
            yield say("Any roll or bonus brings a piece on.")
        else:
            yield say("Any roll brings a piece on.")
        if self.walks:
            yield say("It comes on by moving that many squares.")
        else:
            first = on_the_way(rules.board, [rules.board.first])
            yield say("Put it {on_square}.", on_square=first)
            yield say("It goes no further in that move.")

    def _ways_on(self, rules: Rulebook) -> list[str]:
        dice = rules.dice
        ways: list[str] = []
        totals = sorted({*self.rolls} & {*map(total, dice.die)})
        faces = sorted({*self.rolls} & {face for roll in dice.die for face in faces_of(roll)})
        if self.doubles:
            ways.append(say("doubles"))
        if (self.either_die or dice.counts) and faces:
            # Translators: This and the next two fill {a_roll}, in "... you need {a_roll}".
            ways.append(say("{a_roll} on one die", a_roll=any_of(faces)))
        if totals and any(isinstance(rule, EnterBySum) for rule in rules.rules):
            ways.append(say("two dice that add up to {totals}", totals=either(totals)))
        if totals and not (self.either_die or dice.counts):
            ways.append(any_of(totals))
        if bonuses := sorted(_bonuses(rules) & {*self.rolls}):
            ways.append(say("a bonus move of {steps}", steps=either(bonuses)))
        return ways or [any_of(self.rolls)]


def _is_thrown(rules: Rulebook, move: Move) -> bool:
    """Whether a move spends the dice just thrown, and not a bonus or a roll that was kept."""
    if rules.dice.counts:
        return move.count in (total(move.roll), *faces_of(move.roll))
    # Among kept rolls the last throw is a count too, so there a bonus that equals it passes for it.
    is_bonus = bool(move.counts) and not rules.dice.kept and move.count in _bonuses(rules)
    return move.count == total(move.roll) and not is_bonus


def _bonuses(rules: Rulebook) -> set[int]:
    return {count for rule in rules.rules if isinstance(rule, Rule) for count in rule.adds_counts}


@lru_cache(maxsize=256)
def _needs(piece: str, rule: Enter) -> IllegalMove:
    ways = [with_article(either(rule.rolls))] if rule.rolls else []
    if rule.either_die:
        ways = [say("{a_roll} on one die", a_roll=way) for way in ways]
    if rule.doubles:
        ways.append(say("doubles"))
    sentence = say("{piece} needs {a_roll} to come on.", piece=piece, a_roll=either(ways))
    if rule.doubles or rule.either_die:  # No list of counts would say what it takes.
        return IllegalMove("needs_six", sentence)
    return IllegalMove("needs_six", sentence, needs=rule.rolls)


@attrs.frozen
class EnterBySum(Rule):
    """Two counts whose sum brings a piece on may be spent together, to do that."""

    offers_as = ""
    entry_rolls: tuple[int, ...]

    def offer(self, rules: Rulebook, state: RaceState, roll: Roll) -> Iterator[Move]:
        hand = state.pieces(state.player)
        if 0 not in hand or len(counts := rules.counts(state, roll)) < 2:
            return
        for pair in self.pairs_in(counts):
            for piece, at in enumerate(hand):
                if at == 0:
                    yield from rules.moves_of(state, roll, piece, counts=pair)

    def pairs_in(self, counts: Sequence[int]) -> list[tuple[int, ...]]:
        needs = self.entry_rolls
        return sorted({pair for pair in combinations(counts, 2) if sum(pair) in needs or not needs})

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        return iter(())  # It is one of the ways to come on, which `Enter` tells.


class FirstPieceFree(Rule):
    topic, is_solitary = "coming on", True

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.start == 0 and bool(move.against)

    def allow(self, rules: Rulebook, state: RaceState, move: Move, reason: str) -> bool:
        return reason == "needs_six" and not any(state.pieces(move.player))

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        yield say("But while all your pieces are waiting, any roll brings one on.")


@attrs.frozen(eq=False)
class OpeningRolls(Rule):
    """Some rolls take a waiting piece straight to a square.

    Attributes:
        ends: For each route, the position to which each such roll leads.
        on_any_count: Whether a bonus or another roll in hand leads there too, after such a roll.
    """

    topic = "coming on"
    ends: Mapping[Route, Mapping[Roll, int]]
    on_any_count: bool

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if move.start or not (end := self._end(rules, route, move)):
            return move
        return move.stopping_at(0).refused(None).then(Sent, end)

    def _end(self, rules: Rulebook, route: Route, move: Move) -> int | None:
        """Where the roll that a move spends leads. A bonus is no roll."""
        ends = self.ends[route.main if route.main in self.ends else rules.board.routes[0]]
        if _is_thrown(rules, move) or self.on_any_count:
            return ends.get(move.roll) or ends.get(move.count)
        was_kept = move.count in map(total, rules.dice.kept)
        return ends.get(move.count) if was_kept else None

    def marks(self, rules: Rulebook) -> dict[int, str]:
        return {at: "" for ends in self.ends.values() for at in ends.values()}

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        route = rules.board.routes[0]
        for roll, end in self.ends[route].items():
            yield say(
                "From the start, {a_roll} will take you straight to square {end}.",
                a_roll=spoken(tuple(map(with_article, faces_of(roll)))),
                end=rules.board.name_of(route, end),
            )
        if self.on_any_count:
            yield say("After such a roll, any bonus or kept roll does the same.")


@attrs.frozen
class EntryTries(Rule):
    """With every piece in base or home, it takes several passes to end a turn."""

    name, topic = "_entry_tries", "coming on"
    forgets_each_turn, is_solitary = True, True
    tries: int

    def about(self, rules: Rulebook, move: Move) -> bool:
        earns_a_roll = move.roll in rules.dice.again or move.roll in rules.dice.kept
        return move.piece is None and not earns_a_roll

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        state = outcome.state
        if not self.about(rules, outcome.move) or state.counts:
            return
        if (tried := self.recall(state) + 1) == self.tries:
            return
        out = [at for at in state.pieces(state.player) if at]
        if {*out} <= {*_furthest(rules.routes(state)[state.player], len(out))}:
            outcome.roll_again("entry_try")
            self.remember(outcome, tried)

    def memory_seen(self, rules: Rulebook, state: RaceState, player: int) -> list[float]:
        return [self.recall(state, player) / self.tries]

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        if self.recall(state) not in range(self.tries):
            raise SetupError(f"tries must be from 0 to {self.tries - 1}.")

    def sentences(self, rules: Rulebook) -> Iterator[str]:
        if len(rules.board.routes[0].home) == 1:
            yield say(
                "If all your pieces are in your base or home, you get up to {tries} tries in your "
                "turn to bring one on.",
                tries=self.tries,
            )
        else:
            yield say(
                "If all your pieces are in your base or as far up your column as they can go, you "
                "get up to {tries} tries in your turn to bring one on.",
                tries=self.tries,
            )


def _furthest(route: Route, pieces: int) -> Collection[int]:
    """Where this many pieces stand once none can go further. A row of homes fills from its end."""
    return sorted(route.home, reverse=True)[:pieces]
