"""The rules that Ludo's own keys stand for. Each key names its class in `config.py`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

import attrs

from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import Move
from boardrace.events import Jumped, Restored
from boardrace.games import dice
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import any_of, either
from boardrace.race import Capture, Enter, Landing, Outcome, Overshoot, Route, Rule, When

Sentences = Iterator[str]

_MUST_CAPTURE = IllegalMove("must_capture", say("A piece that can capture must."))
_MUST_CLEAR_START = IllegalMove(
    "must_clear_start", say("The piece on the start square must move off it.")
)
_MUST_OPEN_BLOCK = IllegalMove("must_open_block", say("This roll must open your block."))


class EnterFromBase(Enter):
    def sentences(self, rules: Any) -> Sentences:
        keys = rules.config.rules
        if self.rolls:
            yield say(
                "To bring a piece from your base to your start square, you need {a_roll}.",
                a_roll=either(self._ways_on(keys)),
            )
        elif keys.capture_bonus or keys.home_bonus:
            yield say(
                "You can use any roll or bonus to bring a piece from your base to your start "
                "square."
            )
        else:
            yield say("You can use any roll to bring a piece from your base to your start square.")
        yield say("The piece goes no further in that move.")

    def _ways_on(self, keys: Any) -> Sentences:
        if not keys.split_dice:
            yield any_of(dice.possible(self.rolls, keys.die))
        elif rolls := dice.possible(self.rolls, dice.sides_of_pair(keys.die)):
            # Translators: This and the next two fill {a_roll}, in "... you need {a_roll}".
            yield say("{a_roll} on one die", a_roll=any_of(rolls))
        if keys.entry_by_sum and (sums := dice.possible(self.rolls, keys.die)):
            yield say("two dice that add up to {totals}", totals=either(sums))
        if bonuses := sorted({keys.capture_bonus, keys.home_bonus} & set(self.rolls)):
            yield say("a bonus move of {steps}", steps=either(bonuses))


class EnterBySum(Rule):
    """Two counts whose sum brings a piece on may be spent together, to do that."""

    offers_as = ""

    def offer(self, rules: Any, state: Any, roll: Roll) -> Iterator[Move]:
        for pair in entering_pairs(rules, rules.counts(state, roll)):
            for piece, at in enumerate(state.positions[state.player]):
                yield from rules.moves_of(state, roll, piece, counts=pair) if at == 0 else ()

    def sentences(self, rules: Any) -> Sentences:
        return iter(())  # It is one of the ways to come on.


def entering_pairs(rules: Any, counts: Sequence[int]) -> list[tuple[int, ...]]:
    needs = rules.config.rules.entry_rolls
    return sorted({pair for pair in combinations(counts, 2) if sum(pair) in needs or not needs})


@attrs.frozen
class EntryTries(Rule):
    """With every piece in base or home, it takes several passes to end a turn."""

    name, topic = "_entry_tries", "coming on"
    tries: int

    def about(self, rules: Any, move: Move) -> bool:
        return move.piece is None and move.roll not in rules.dice.again

    def follow(self, rules: Any, outcome: Outcome) -> None:
        state, tried = outcome.state, self.recall(outcome.state) + 1
        if not self.about(rules, outcome.move) or state.counts or tried == self.tries:
            return
        out, furthest = [at for at in state.positions[state.player] if at], rules.course.places[-1]
        packed = len(out) if rules.config.board.finish == "column" else 1
        if all(at > furthest - packed for at in out):
            outcome.roll_again("entry_try")
            self.remember(outcome, tried)

    def validate(self, rules: Any, state: Any) -> None:
        if self.recall(state) not in range(self.tries):
            raise SetupError(f"tries must be from 0 to {self.tries - 1}.")

    def sentences(self, rules: Any) -> Sentences:
        if rules.config.board.finish == "home":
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


@attrs.frozen
class CaptureBeforeHome(Rule):
    name, topic, acts_last = "_has_captured", "route", True

    def about(self, rules: Any, move: Move) -> When:
        return When.MEETING

    def reroute(self, rules: Any, state: Any, player: int) -> Route | None:
        return None if self.recall(state, player) else rules.course.laps[state.seats[player]]

    def follow(self, rules: Any, outcome: Outcome) -> None:
        if outcome.captured:
            self.remember(outcome, 1)

    def sentences(self, rules: Any) -> Sentences:
        yield say(
            "But you cannot turn in until you have captured a piece. Until then, go round again."
        )


def is_lapping(config: Any, state: Any, player: int) -> bool:
    return config.rules.capture_before_home and not CaptureBeforeHome().recall(state, player)


class OvershootHome(Overshoot):
    topic = "route"

    def sentences(self, rules: Any) -> Sentences:
        if rules.config.board.finish == "column":
            yield say("Your pieces stay in the column, and cannot go past its end.")
        elif self.does == "stay":
            yield say(
                "Home is one step past the column, and a piece needs the exact number to get there."
            )
        else:
            yield say(
                "Home is one step past the column. If you roll too much, count the rest backwards."
            )
            yield say("A piece cannot move if that would take it back out of the column.")


class Stars(Rule):
    """A piece that lands on a star and stays jumps to the next, if it may land there too."""

    topic = "route"

    def steer(self, rules: Any, route: Route, move: Move) -> Move:
        if (end := rules.course.stars.get(move.end)) is None or move.against:
            return move
        return attrs.evolve(move.then(Jumped, end), otherwise=move)

    def about(self, rules: Any, move: Move) -> When:
        return When.MEETING if move.otherwise else When.NEVER

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        short = move.otherwise
        if short and rules.landing(state, short).sent_back:
            return IllegalMove("not_legal", say("The piece is sent back from the star."))
        return rules.objection(state, short) if short else None

    def sentences(self, rules: Any) -> Sentences:
        stars = rules.config.board.stars
        yield say_count(
            "The stars are {steps} step after each start square.",
            "The stars are {steps} steps after each start square.",
            max(stars),
            steps=either(stars, "and"),
        )
        yield say("If you land on a star, jump to the next one. From the last star, jump home.")
        yield say("You jump only once, and stay on the first star if you may not land on the next.")


@attrs.frozen
class CaptureOnTrack(Capture):
    """`crowded` positions may hold any colours: entering a full square captures just one piece."""

    crowded: Sequence[int] = ()

    def may_share(self, mine: int, theirs: int) -> bool:
        return super().may_share(mine, theirs) or mine in self.crowded

    def where_safe(self, rules: Any) -> str:
        offsets = rules.config.board.safe_squares
        own = say("on its own start square") if rules.config.rules.safe_start else ""
        start = say("on any start square") if 0 in offsets else own
        if not (others := [offset for offset in offsets if offset]):
            return start
        marked = say_count(
            "on the marked squares {steps} step after each start square",
            "on the marked squares {steps} steps after each start square",
            max(others),
            steps=either(others, "and"),
        )
        return (
            say("{on_these}, and {on_those}", on_these=start, on_those=marked) if start else marked
        )


@attrs.frozen
class Blocks(Rule):
    """What two or more pieces of one player on a square do to others."""

    topic = "together"
    kind: str

    def about(self, rules: Any, move: Move) -> When:
        return When.STACK if self.kind in ("wall", "safe", "barrier") else When.NEVER

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if self.kind in ("none", "strong") or not (blocks := blocks_in(rules, state)):
            return None
        routes, friends = rules.routes(state), (move.player, *rules.partners(state, move.player))
        touched = (move.end,) if self.kind == "safe" else (move.end, *move.path)
        for owner, theirs in blocks:
            if self.kind != "barrier" and owner in friends:
                continue
            lifted = 1 + len(move.carries) if (owner, theirs) == (move.player, move.start) else 0
            for at in routes[move.player].positions_on(routes[owner].cells[theirs]):
                if at in touched and state.positions[owner].count(theirs) - lifted > 1:
                    return _blocked(rules.piece_name(move), owner, at)
        return None

    def land(self, rules: Any, state: Any, move: Move, landing: Landing) -> Landing:
        blocks = blocks_in(rules, state) if self.kind == "strong" else ()
        if any((owner, state.positions[owner][piece]) in blocks for owner, piece in landing.rivals):
            return landing._replace(sent_back=True)
        return landing

    def sentences(self, rules: Any) -> Sentences:
        if not _can_pair(rules):
            return
        if self.kind == "none":
            yield say(
                "Standing together is no protection: an opponent can capture the pieces all at "
                "once."
            )
            return
        yield self._making(rules)
        yield {
            "wall": say("Opponents cannot pass it or land on it, but you can."),
            "safe": say("Opponents can pass it, but cannot land on it."),
            "barrier": say("Nobody can pass it or land on it, not even you."),
            "strong": say(
                "Anyone can pass it. An opponent who lands on it captures nothing, and goes back "
                "to base instead."
            ),
        }[self.kind]
        if rules.teams and self.kind != "barrier":
            yield say("Your block does nothing to your partner.")

    def _making(self, rules: Any) -> str:
        is_pair = 2 in (rules.config.rules.square_limit, rules.pieces)
        pieces = say("Two of your pieces") if is_pair else say("Two or more of your pieces")
        if self.kind == "barrier":
            return say("{pieces} on any square make a block.", pieces=pieces)
        if rules.course.protected:
            return say(
                "{pieces} on a square of the track make a block, unless they are safe there.",
                pieces=pieces,
            )
        return say("{pieces} on a square of the track make a block.", pieces=pieces)


@lru_cache(maxsize=4096)
def _blocked(piece: str, by: int, at: int) -> IllegalMove:
    return IllegalMove(
        "blocked", say("{piece} is stopped by {by}'s block.", piece=piece), by=by, at=at
    )


def blocks_in(rules: Any, state: Any) -> list[tuple[int, int]]:
    """The owner and the progress of every block."""
    return [stack for stack in rules.stacks(state) if stack[1] in rules.course.block_squares]


def _can_pair(rules: Any) -> bool:
    """Whether two pieces of one player can ever stand together."""
    most = rules.config.rules.square_limit or rules.pieces
    return bool(min(rules.pieces, max(most, rules.pieces_out)) > 1)


class BlocksPart(Rule):
    """Two pieces that stood together at the roll may not land together elsewhere during it."""

    name, topic, acts_last = "_stood_together", "together", True

    def about(self, rules: Any, move: Move) -> When:
        return When.REMEMBERING

    def forbid(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if not (at_the_roll := self.recall(state)):
            return None
        stood, cells = at_the_roll[move.piece], rules.board.routes[0].cells
        if stood not in cells or move.end not in cells or move.end == stood:
            return None
        for other, at in enumerate(state.positions[move.player]):
            if other != move.piece and at_the_roll[other] == stood and at == move.end:
                sentence = say(
                    "{piece} may not join the piece that it stood with.",
                    piece=rules.piece_name(move),
                )
                return IllegalMove("block_must_part", sentence)
        return None

    def follow(self, rules: Any, outcome: Outcome) -> None:
        state = outcome.state
        if not outcome.counts:
            self.remember(outcome, 0)
        elif not state.counts and any(owner == state.player for owner, _ in rules.stacks(state)):
            self.remember(outcome, state.positions[state.player])

    def end_turn(self, rules: Any, outcome: Outcome) -> None:
        self.remember(outcome, 0)

    def validate(self, rules: Any, state: Any) -> None:
        stood = self.recall(state)
        if stood != 0 and not (isinstance(stood, tuple) and len(stood) == rules.pieces):
            raise SetupError("memory must give where each piece stood at the roll.")

    def sentences(self, rules: Any) -> Sentences:
        if _can_pair(rules) and (
            rules.dice.counts or any(rule.adds_counts for rule in rules.rules)
        ):
            yield say(
                "Two of your pieces that stand together cannot both move to one square in one roll."
            )


class EntryCapturesAll(Rule):
    """A piece that comes on captures every opponent on its start square."""

    topic = "capturing"

    def land(self, rules: Any, state: Any, move: Move, landing: Landing) -> Landing:
        return Landing(landing.rivals, landing.rivals) if move.start == 0 else landing

    def sentences(self, rules: Any) -> Sentences:
        blocks = rules.config.rules.blocks if _can_pair(rules) else "none"
        if 0 in rules.config.board.safe_squares and blocks == "barrier":
            yield say(
                "But nobody is safe on your start square from a piece that you bring on, unless "
                "they make a block."
            )
        elif 0 in rules.config.board.safe_squares:
            yield say("But nobody is safe on your start square from a piece that you bring on.")
        elif blocks == "strong":
            yield say("A piece that you bring on captures even a block on your start square.")


class EntryCapturesWhenFull(Rule):
    name, topic, acts_last = "_arrivals", "capturing", True

    def about(self, rules: Any, move: Move) -> When:
        if move.start != 1 and move.start in rules.course.starts:
            return When.ALWAYS
        return When(
            When.MEETING * (move.end in rules.course.starts) | When.REMEMBERING * (move.start == 1)
        )

    def allow(self, rules: Any, state: Any, move: Move, reason: str) -> bool:
        return (
            reason == "blocked"
            and self._is_full(rules, state, move)
            and bool(rules.landing(state, move).rivals)
        )

    def land(self, rules: Any, state: Any, move: Move, landing: Landing) -> Landing:
        if not self._is_full(rules, state, move):
            return landing
        # Where nothing is remembered, higher numbers came later.
        order = self.recall(state, move.player) or ()
        last = max(
            landing.rivals, key=lambda piece: (order.index(piece) if piece in order else -1, piece)
        )
        return Landing(landing.rivals, (last,))

    def follow(self, rules: Any, outcome: Outcome) -> None:
        """Remember the order on each player's start square, where it is not that of the numbers."""
        arrived = any(
            outcome.positions[who][piece] in rules.course.starts for who, piece in outcome.moved
        )
        for player in range(len(outcome.positions)) if outcome.moved else ():
            if not (arrived or self.recall(outcome, player)):
                continue
            there, before = rules.pieces_on(outcome, player, 1), self.recall(outcome, player) or ()
            if len(there) > 1 or before:
                when = {piece: time for time, piece in enumerate((*before, *outcome.moved))}
                order = sorted(there, key=lambda piece: when.get(piece, -1))
                self.remember(outcome, 0 if order == there else tuple(order), player)

    def validate(self, rules: Any, state: Any) -> None:
        for player in range(len(state.positions)):
            if not isinstance(self.recall(state, player) or (), tuple):
                raise SetupError("memory must list the pieces on a start square as they arrived.")

    def _is_full(self, rules: Any, state: Any, move: Move) -> bool:
        limit = rules.config.rules.square_limit
        return move.start == 0 and len(rules.pieces_on(state, move.player, 1)) == limit

    def sentences(self, rules: Any) -> Sentences:
        yield say(
            "If your start square is full and has an opponent on it, you can still bring a piece "
            "on. It captures the opponent who got there last, whatever else would protect it."
        )


class LastToBase(Rule):
    name, topic = "_last_moved", "sixes"

    def about(self, rules: Any, move: Move) -> When:
        return When.ALWAYS if move.roll in rules.dice.again else When.REMEMBERING

    def follow(self, rules: Any, outcome: Outcome) -> None:
        move, hand = outcome.move, outcome.positions[outcome.player]
        last = move.forfeit and self.recall(outcome)
        if move.piece is not None:
            self.remember(outcome, move.piece + 1)
        elif last and hand[last - 1] < rules.config.board.column.start:
            outcome.send(outcome.player, last - 1, 0, Restored)

    def end_turn(self, rules: Any, outcome: Outcome) -> None:
        self.remember(outcome, 0)

    def validate(self, rules: Any, state: Any) -> None:
        if self.recall(state) not in range(rules.pieces + 1):
            raise SetupError("memory must give the number of the piece that moved last.")

    def sentences(self, rules: Any) -> Sentences:
        if rules.dice.again:
            yield say(
                "The piece that you moved last in this turn goes back to your base, unless it has "
                "already left the track."
            )


class LeaderToBase(Rule):
    topic = "sixes"

    def about(self, rules: Any, move: Move) -> bool:
        return False

    def follow(self, rules: Any, outcome: Outcome) -> None:
        hand, cells = outcome.positions[outcome.player], rules.board.routes[0].cells
        if outcome.move.forfeit and (out := [at for at in hand if at in cells]):
            outcome.send(outcome.player, hand.index(max(out)), 0, Restored)

    def sentences(self, rules: Any) -> Sentences:
        if rules.dice.again:
            yield say("Your furthest piece that is not yet home goes back to your base.")


class MustEnter(Rule):
    topic = "duties"

    def about(self, rules: Any, move: Move) -> bool:
        return move.start == 0

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        return _must_enter(move.count)

    def sentences(self, rules: Any) -> Sentences:
        yield say("If you can bring a piece on, you must.")


@lru_cache(maxsize=128)
def _must_enter(count: int) -> IllegalMove:
    return IllegalMove("must_enter", say("The {roll} must bring a piece on.", roll=count))


class MustCapture(Rule):
    topic = "duties"

    def about(self, rules: Any, move: Move) -> When:
        return When.MEETING

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        return _MUST_CAPTURE if rules.captures(state, move) else None

    def sentences(self, rules: Any) -> Sentences:
        yield say("If you can capture, you must.")


class MustClearStart(Rule):
    topic = "duties"

    def about(self, rules: Any, move: Move) -> bool:
        return move.start == 1

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if 0 not in state.positions[move.player]:
            return None
        return _MUST_CLEAR_START

    def sentences(self, rules: Any) -> Sentences:
        yield say(
            "While you have a piece in your base, you must move a piece off your start square if "
            "you can."
        )


class MustOpenBlock(Rule):
    """The first move of a six must be of a piece that stands with another of its own."""

    topic = "duties"

    def about(self, rules: Any, move: Move) -> When:
        return When.PARTING if move.roll in rules.dice.again else When.NEVER

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if state.counts or (move.player, move.start) not in rules.stacks(state):
            return None
        return _MUST_OPEN_BLOCK

    def sentences(self, rules: Any) -> Sentences:
        if (six := dice.sixes(rules.config.rules)) and _can_pair(rules):
            yield say(
                "If you roll {a_six} while pieces of yours stand together, you must move one of "
                "those first if you can.",
                a_six=six,
            )


DUTIES = {
    "enter": MustEnter(),
    "capture": MustCapture(),
    "clear_start": MustClearStart(),
    "open_block": MustOpenBlock(),
}
THIRD_SIX = {"last_to_base": LastToBase(), "leader_to_base": LeaderToBase()}
ENTRY_CAPTURE = {"always": EntryCapturesAll(), "when_full": EntryCapturesWhenFull()}
