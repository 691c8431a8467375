"""The rules that Ludo's own keys stand for. Each key names its class in `config.py`."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import attrs

from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import Move
from boardrace.core.text import any_of, either
from boardrace.events import Jumped, Restored
from boardrace.games import dice
from boardrace.race import Capture, Enter, Landing, Outcome, Overshoot, Route, Rule, When

Sentences = Iterator[str]


class EnterFromBase(Enter):
    def sentences(self, rules: Any) -> Sentences:
        keys, bring = rules.config.rules, "bring a piece from your base to your start square"
        if not self.rolls:
            bonus = " or bonus" if keys.capture_bonus or keys.home_bonus else ""
            yield f"You can use any roll{bonus} to {bring}."
        else:
            yield f"To {bring}, you need {either(self._ways_on(keys))}."
        yield "The piece goes no further in that move."

    def _ways_on(self, keys: Any) -> Sentences:
        if not keys.split_dice:
            yield any_of(dice.possible(self.rolls, keys.die))
        elif rolls := dice.possible(self.rolls, dice.sides_of_pair(keys.die)):
            yield f"{any_of(rolls)} on one die"
        if keys.entry_by_sum and (sums := dice.possible(self.rolls, keys.die)):
            yield f"two dice that add up to {either(sums)}"
        if bonuses := sorted({keys.capture_bonus, keys.home_bonus} & set(self.rolls)):
            yield f"a bonus move of {either(bonuses)}"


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
        done = (
            "home"
            if rules.config.board.finish == "home"
            else "as far up your column as they can go"
        )
        yield (
            f"If all your pieces are in your base or {done}, you get up to {self.tries} tries in "
            "your turn to bring one on."
        )


@attrs.frozen
class CaptureBeforeHome(Rule):
    """But you cannot turn in until you have captured a piece. Until then, go round again."""

    name, topic, acts_last = "_has_captured", "route", True

    def about(self, rules: Any, move: Move) -> When:
        return When.MEETING

    def reroute(self, rules: Any, state: Any, player: int) -> Route | None:
        return None if self.recall(state, player) else rules.course.laps[state.seats[player]]

    def follow(self, rules: Any, outcome: Outcome) -> None:
        if outcome.captured:
            self.remember(outcome, 1)


def is_lapping(config: Any, state: Any, player: int) -> bool:
    return config.rules.capture_before_home and not CaptureBeforeHome().recall(state, player)


class OvershootHome(Overshoot):
    topic = "route"

    def sentences(self, rules: Any) -> Sentences:
        home = "Home is one step past the column"
        if rules.config.board.finish == "column":
            yield "Your pieces stay in the column, and cannot go past its end."
        elif self.does == "stay":
            yield f"{home}, and a piece needs the exact number to get there."
        else:
            yield f"{home}. If you roll too much, count the rest backwards."
            yield "A piece cannot move if that would take it back out of the column."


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
            return IllegalMove("not_legal", "The piece is sent back from the star.")
        return rules.objection(state, short) if short else None

    def sentences(self, rules: Any) -> Sentences:
        yield f"The stars are {_after_each_start(rules.config.board.stars)}."
        yield "If you land on a star, jump to the next one. From the last star, jump home."
        yield "You jump only once, and stay on the first star if you may not land on the next."


def _after_each_start(offsets: Sequence[int]) -> str:
    steps = "step" if tuple(offsets) == (1,) else "steps"
    return f"{either(offsets, 'and')} {steps} after each start square"


@attrs.frozen
class CaptureOnTrack(Capture):
    """`crowded` positions may hold any colours: entering a full square captures just one piece."""

    crowded: Sequence[int] = ()

    def may_share(self, mine: int, theirs: int) -> bool:
        return super().may_share(mine, theirs) or mine in self.crowded

    def where_safe(self, rules: Any) -> str:
        offsets = rules.config.board.safe_squares
        safe = ["on any start square"] if 0 in offsets else []
        if rules.config.rules.safe_start and not safe:
            safe.append("on its own start square")
        if others := [offset for offset in offsets if offset]:
            safe.append(f"on the marked squares {_after_each_start(others)}")
        return ", and ".join(safe)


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
                    sentence = f"{rules.piece_name(move)} is stopped by {{by}}'s block."
                    return IllegalMove("blocked", sentence, by=owner, at=at)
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
            yield (
                "Standing together is no protection: "
                "an opponent can capture the pieces all at once."
            )
            return
        anywhere = self.kind == "barrier"
        where = "any square" if anywhere else "a square of the track"
        unless = ", unless they are safe there" if rules.course.protected and not anywhere else ""
        more = "" if 2 in (rules.config.rules.square_limit, rules.pieces) else " or more"
        yield f"Two{more} of your pieces on {where} make a block{unless}."
        yield {
            "wall": "Opponents cannot pass it or land on it, but you can.",
            "safe": "Opponents can pass it, but cannot land on it.",
            "barrier": "Nobody can pass it or land on it, not even you.",
            "strong": "Anyone can pass it. An opponent who lands on it captures nothing, and goes "
            "back to base instead.",
        }[self.kind]
        if rules.teams and not anywhere:
            yield "Your block does nothing to your partner."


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
                sentence = f"{rules.piece_name(move)} may not join the piece that it stood with."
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

    def sentences(self, rules: Any) -> Sentences:
        if _can_pair(rules) and (
            rules.dice.counts or any(rule.adds_counts for rule in rules.rules)
        ):
            yield (
                "Two of your pieces that stand together cannot both move to one square in one roll."
            )


class EntryCapturesAll(Rule):
    """A piece that comes on captures every opponent on its start square."""

    topic = "capturing"

    def land(self, rules: Any, state: Any, move: Move, landing: Landing) -> Landing:
        return Landing(landing.rivals, landing.rivals) if move.start == 0 else landing

    def sentences(self, rules: Any) -> Sentences:
        blocks = rules.config.rules.blocks if _can_pair(rules) else "none"
        if 0 in rules.config.board.safe_squares:
            unless = ", unless they make a block" if blocks == "barrier" else ""
            yield f"But nobody is safe on your start square from a piece that you bring on{unless}."
        elif blocks == "strong":
            yield "A piece that you bring on captures even a block on your start square."


class EntryCapturesWhenFull(Rule):
    """If your start square is full and has an opponent on it, you can still bring a piece on.
    It captures the opponent who got there last, whatever else would protect it.
    """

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

    def _is_full(self, rules: Any, state: Any, move: Move) -> bool:
        limit = rules.config.rules.square_limit
        return move.start == 0 and len(rules.pieces_on(state, move.player, 1)) == limit


class LastToBase(Rule):
    """The piece that you moved last in this turn goes back to your base, unless it has already
    left the track.
    """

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

    def sentences(self, rules: Any) -> Sentences:
        yield from super().sentences(rules) if rules.dice.again else ()


class LeaderToBase(Rule):
    """Your furthest piece that is not yet home goes back to your base."""

    topic = "sixes"

    def about(self, rules: Any, move: Move) -> bool:
        return False

    def follow(self, rules: Any, outcome: Outcome) -> None:
        hand, cells = outcome.positions[outcome.player], rules.board.routes[0].cells
        if outcome.move.forfeit and (out := [at for at in hand if at in cells]):
            outcome.send(outcome.player, hand.index(max(out)), 0, Restored)

    def sentences(self, rules: Any) -> Sentences:
        yield from super().sentences(rules) if rules.dice.again else ()


class MustEnter(Rule):
    """If you can bring a piece on, you must."""

    topic = "duties"

    def about(self, rules: Any, move: Move) -> bool:
        return move.start == 0

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        return IllegalMove("must_enter", f"The {move.count} must bring a piece on.")


class MustCapture(Rule):
    """If you can capture, you must."""

    topic = "duties"

    def about(self, rules: Any, move: Move) -> When:
        return When.MEETING

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        captures = rules.captures(state, move)
        return IllegalMove("must_capture", "A piece that can capture must.") if captures else None


class MustClearStart(Rule):
    """While you have a piece in your base, you must move a piece off your start square if you
    can.
    """

    topic = "duties"

    def about(self, rules: Any, move: Move) -> bool:
        return move.start == 1

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if 0 not in state.positions[move.player]:
            return None
        return IllegalMove("must_clear_start", "The piece on the start square must move off it.")


class MustOpenBlock(Rule):
    """The first move of a six must be of a piece that stands with another of its own."""

    topic = "duties"

    def about(self, rules: Any, move: Move) -> When:
        return When.PARTING if move.roll in rules.dice.again else When.NEVER

    def prefer(self, rules: Any, state: Any, move: Move) -> IllegalMove | None:
        if state.counts or (move.player, move.start) not in rules.stacks(state):
            return None
        return IllegalMove("must_open_block", "This roll must open your block.")

    def sentences(self, rules: Any) -> Sentences:
        if (six := dice.sixes(rules.config.rules)) and _can_pair(rules):
            yield (
                f"If you roll {six} while pieces of yours stand together, you must move one of "
                "those first if you can."
            )


DUTIES = {
    "enter": MustEnter(),
    "capture": MustCapture(),
    "clear_start": MustClearStart(),
    "open_block": MustOpenBlock(),
}
THIRD_SIX = {"last_to_base": LastToBase(), "leader_to_base": LeaderToBase()}
ENTRY_CAPTURE = {"always": EntryCapturesAll(), "when_full": EntryCapturesWhenFull()}
