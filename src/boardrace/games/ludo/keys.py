"""The rules that Ludo's own keys stand for. `rules_of` says which key makes which."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import attrs

from boardrace.core.die import Roll
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.move import Move
from boardrace.events import Jumped, Restored
from boardrace.games import common, dice
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.course import course_of
from boardrace.games.ludo.options import LudoRules
from boardrace.languages.sentences import say, say_count
from boardrace.languages.text import any_of, either
from boardrace.race import (
    Capture,
    Enter,
    Landing,
    Outcome,
    Overshoot,
    RaceState,
    Route,
    Rule,
    Rulebook,
    SquareLimit,
    When,
)

Sentences = Iterator[str]

_MUST_CAPTURE = IllegalMove("must_capture", say("A piece that can capture must."))
_MUST_CLEAR_START = IllegalMove(
    "must_clear_start", say("The piece on the start square must move off it.")
)
_MUST_OPEN_BLOCK = IllegalMove("must_open_block", say("This roll must open your block."))


def rules_of(config: LudoConfig) -> Iterator[Rule]:
    """The rule that each key stands for, in the order in which they are asked."""
    board, rules, course = config.board, config.rules, course_of(config)
    can_pair = min(board.pieces, max(rules.square_limit or board.pieces, board.pieces_out)) > 1
    yield EnterFromBase(rules.entry_rolls, keys=rules)
    yield OvershootHome(rules.overshoot, board.home_column)
    yield Blocks(
        rules.blocks,
        course.block_squares,
        can_pair=can_pair,
        only_pairs=2 in (rules.square_limit, board.pieces),
        has_safe_squares=bool(course.protected),
    )
    yield CaptureOnTrack(
        course.protected,
        rules.safe_landing,
        crowded=course.starts if rules.entry_capture == "when_full" else (),
        offsets=board.safe_squares,
        safe_start=rules.safe_start,
    )
    if board.stars:
        yield Stars(course.stars, board.stars)
    if rules.three_sixes == "last_to_base":
        yield LastToBase(board.column.start)
    elif rules.three_sixes == "leader_to_base":
        yield LeaderToBase()
    if rules.entry_tries > 1:
        yield EntryTries(rules.entry_tries)
    if rules.entry_by_sum:
        yield EnterBySum(rules.entry_rolls)
    yield from common.rewards(rules)
    if rules.entry_capture == "always":
        yield EntryCapturesAll(0 in board.safe_squares, rules.blocks if can_pair else "none")
    elif rules.entry_capture == "when_full":
        yield EntryCapturesWhenFull(course.starts, rules.square_limit)
    if rules.square_limit:
        yield SquareLimit(rules.square_limit)
    duties = {
        "enter": MustEnter(),
        "capture": MustCapture(),
        "clear_start": MustClearStart(),
        "open_block": MustOpenBlock(rules, can_pair),
    }
    yield from (duties[duty] for duty in dict.fromkeys(rules.must))
    if not rules.blocks_move_together:
        yield BlocksPart(can_pair)
    if rules.capture_before_home:
        yield CaptureBeforeHome(course.laps)


@attrs.frozen
class EnterFromBase(Enter):
    """`keys` say what else can bring a piece on, for the rule sheet."""

    keys: LudoRules = attrs.field(kw_only=True)

    def sentences(self, rules: Rulebook) -> Sentences:
        keys = self.keys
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

    def _ways_on(self, keys: LudoRules) -> Sentences:
        if not keys.split_dice:
            yield any_of(dice.possible(self.rolls, keys.die))
        elif rolls := dice.possible(self.rolls, dice.sides_of_pair(keys.die)):
            # Translators: This and the next two fill {a_roll}, in "... you need {a_roll}".
            yield say("{a_roll} on one die", a_roll=any_of(rolls))
        if keys.entry_by_sum and (sums := dice.possible(self.rolls, keys.die)):
            yield say("two dice that add up to {totals}", totals=either(sums))
        if bonuses := sorted({keys.capture_bonus, keys.home_bonus} & set(self.rolls)):
            yield say("a bonus move of {steps}", steps=either(bonuses))


@attrs.frozen
class EnterBySum(Rule):
    """Two counts whose sum brings a piece on may be spent together, to do that."""

    offers_as = ""
    entry_rolls: tuple[int, ...]

    def offer(self, rules: Rulebook, state: RaceState, roll: Roll) -> Iterator[Move]:
        for pair in entering_pairs(self.entry_rolls, rules.counts(state, roll)):
            for piece, at in enumerate(state.pieces(state.player)):
                if at == 0:
                    yield from rules.moves_of(state, roll, piece, counts=pair)

    def sentences(self, rules: Rulebook) -> Sentences:
        return iter(())  # It is one of the ways to come on.


def entering_pairs(needs: Sequence[int], counts: Sequence[int]) -> list[tuple[int, ...]]:
    return sorted({pair for pair in combinations(counts, 2) if sum(pair) in needs or not needs})


def _ends_in_column(rules: Rulebook) -> bool:
    route = rules.board.routes[0]
    return route.finish in route.cells


@attrs.frozen
class EntryTries(Rule):
    """With every piece in base or home, it takes several passes to end a turn."""

    name, topic = "_entry_tries", "coming on"
    forgets_each_turn = True
    tries: int

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.piece is None and move.roll not in rules.dice.again

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        state, move = outcome.state, outcome.move
        if move.piece is not None or move.roll in rules.dice.again or state.counts:
            return
        if (tried := self.recall(state) + 1) == self.tries:
            return
        out = [at for at in state.pieces(state.player) if at]
        furthest, packed = rules.board.routes[0].finish, len(out) if _ends_in_column(rules) else 1
        if all(at > furthest - packed for at in out):
            outcome.roll_again("entry_try")
            self.remember(outcome, tried)

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        if self.recall(state) not in range(self.tries):
            raise SetupError(f"tries must be from 0 to {self.tries - 1}.")

    def sentences(self, rules: Rulebook) -> Sentences:
        if not _ends_in_column(rules):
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
    """`laps` are each seat's route for going round again."""

    name, topic, acts_last = "_has_captured", "route", True
    laps: Sequence[Route] = ()

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.MEETING

    def reroute(self, rules: Rulebook, state: RaceState, player: int) -> Route | None:
        return None if self.recall(state, player) else self.laps[state.seats[player]]

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if outcome.captured:
            self.remember(outcome, 1)

    def sentences(self, rules: Rulebook) -> Sentences:
        yield say(
            "But you cannot turn in until you have captured a piece. Until then, go round again."
        )


def is_lapping(config: LudoConfig, state: RaceState, player: int) -> bool:
    return config.rules.capture_before_home and not CaptureBeforeHome().recall(state, player)


class OvershootHome(Overshoot):
    topic = "route"

    def sentences(self, rules: Rulebook) -> Sentences:
        if _ends_in_column(rules):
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


@attrs.frozen
class Stars(Rule):
    """A piece that lands on a star and stays jumps to the next, if it may land there too."""

    topic = "route"
    next_star: Mapping[int, int]
    offsets: tuple[int, ...]

    def steer(self, rules: Rulebook, route: Route, move: Move) -> Move:
        if (end := self.next_star.get(move.end or 0)) is None or move.against:
            return move
        return attrs.evolve(move.then(Jumped, end), otherwise=move)

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.MEETING if move.otherwise else When.NEVER

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        short = move.otherwise
        if short and rules.landing(state, short).sent_back:
            return IllegalMove("not_legal", say("The piece is sent back from the star."))
        return rules.objection(state, short) if short else None

    def sentences(self, rules: Rulebook) -> Sentences:
        stars = self.offsets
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
    """`Capture`, in Ludo's words.

    Attributes:
        crowded: Where any colours may stand, since entering a full square captures just one piece.
        offsets: The safe squares, in steps from each start square.
        safe_start: Whether a piece is safe on its own start square.
    """

    crowded: Sequence[int] = ()
    offsets: tuple[int, ...] = ()
    safe_start: bool = False

    def may_share(self, mine: int, theirs: int) -> bool:
        return super().may_share(mine, theirs) or mine in self.crowded

    def where_safe(self, rules: Rulebook) -> str:
        offsets = self.offsets
        own = say("on its own start square") if self.safe_start else ""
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
    """What two or more pieces of one player on a square do to others.

    Attributes:
        kind: The value of `blocks`.
        squares: The positions at which they are a block.
        can_pair: Whether two of a player's pieces can ever stand together. This and the rest are
            for the rule sheet.
    """

    topic = "together"
    kind: str
    squares: Collection[int]
    can_pair: bool
    only_pairs: bool
    has_safe_squares: bool

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.STACK if self.kind in ("wall", "safe", "barrier") else When.NEVER

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if self.kind in ("none", "strong") or not (blocks := blocks_on(self.squares, rules, state)):
            return None
        routes, friends = rules.routes(state), (move.player, *rules.partners(state, move.player))
        touched = (move.end,) if self.kind == "safe" else (move.end, *move.path)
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
        blocks = blocks_on(self.squares, rules, state)
        if any((owner, state.pieces(owner)[piece]) in blocks for owner, piece in landing.rivals):
            return landing._replace(sent_back=True)
        return landing

    def sentences(self, rules: Rulebook) -> Sentences:
        if not self.can_pair:
            return
        if self.kind == "none":
            yield say(
                "Standing together is no protection: an opponent can capture the pieces all at "
                "once."
            )
            return
        yield self._making()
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

    def _making(self) -> str:
        pieces = say("Two of your pieces") if self.only_pairs else say("Two or more of your pieces")
        if self.kind == "barrier":
            return say("{pieces} on any square make a block.", pieces=pieces)
        if self.has_safe_squares:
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


def blocks_on(squares: Collection[int], rules: Rulebook, state: RaceState) -> list[tuple[int, int]]:
    """The owner and the progress of every stack that stands where it is a block."""
    return [stack for stack in rules.stacks(state) if stack[1] in squares]


@attrs.frozen
class BlocksPart(Rule):
    """Two pieces that stood together at the roll may not land together elsewhere during it."""

    name, topic, acts_last = "_stood_together", "together", True
    can_pair: bool

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.REMEMBERING

    def forbid(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if not (at_the_roll := self.recall(state)):
            return None
        stood, cells = at_the_roll[move.piece], rules.board.routes[0].cells
        if stood not in cells or move.end not in cells or move.end == stood:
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

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        stood = self.recall(state)
        if stood != 0 and not (isinstance(stood, tuple) and len(stood) == rules.pieces):
            raise SetupError("memory must give where each piece stood at the roll.")

    def sentences(self, rules: Rulebook) -> Sentences:
        has_bonuses = any(isinstance(rule, Rule) and rule.adds_counts for rule in rules.rules)
        if self.can_pair and (rules.dice.counts or has_bonuses):
            yield say(
                "Two of your pieces that stand together cannot both move to one square in one roll."
            )


@attrs.frozen
class EntryCapturesAll(Rule):
    """A piece that comes on captures every opponent on its start square."""

    topic = "capturing"
    start_is_safe: bool
    blocks: str

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        return Landing(landing.rivals, captured=landing.rivals) if move.start == 0 else landing

    def sentences(self, rules: Rulebook) -> Sentences:
        if self.start_is_safe and self.blocks == "barrier":
            yield say(
                "But nobody is safe on your start square from a piece that you bring on, unless "
                "they make a block."
            )
        elif self.start_is_safe:
            yield say("But nobody is safe on your start square from a piece that you bring on.")
        elif self.blocks == "strong":
            yield say("A piece that you bring on captures even a block on your start square.")


@attrs.frozen
class EntryCapturesWhenFull(Rule):
    """A piece that comes on to a full start square captures the opponent who got there last.

    For each player it remembers the order in which the pieces on their start square arrived.

    Attributes:
        starts: Each progress that is some seat's start square.
        limit: How many pieces fill a square.
    """

    name, topic, acts_last = "_arrivals", "capturing", True
    starts: Collection[int]
    limit: int | None

    def about(self, rules: Rulebook, move: Move) -> When:
        if move.start != 1 and move.start in self.starts:  # It leaves another's start square.
            return When.ALWAYS
        when = When.NEVER
        if move.end in self.starts:
            when |= When.MEETING
        if move.start == 1:
            when |= When.REMEMBERING
        return when

    def allow(self, rules: Rulebook, state: RaceState, move: Move, reason: str) -> bool:
        return (
            reason == "blocked"
            and self._is_full(rules, state, move)
            and bool(rules.landing(state, move).rivals)
        )

    def land(self, rules: Rulebook, state: RaceState, move: Move, landing: Landing) -> Landing:
        if not self._is_full(rules, state, move):
            return landing
        arrivals = self.recall(state, move.player) or ()

        def lateness(piece: tuple[int, int]) -> tuple[int, tuple[int, int]]:
            """Where nothing is remembered, higher numbers came later."""
            return arrivals.index(piece) if piece in arrivals else -1, piece

        return Landing(landing.rivals, captured=(max(landing.rivals, key=lateness),))

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        if not outcome.moved:
            return
        has_arrived = any(outcome.pieces(who)[piece] in self.starts for who, piece in outcome.moved)
        for player in range(len(outcome.positions)):
            if has_arrived or self.recall(outcome, player):
                self._remember_arrivals(rules, outcome, player)

    def _remember_arrivals(self, rules: Rulebook, outcome: Outcome, player: int) -> None:
        """The order is kept only where it is not that of the pieces' numbers."""
        there, before = rules.pieces_on(outcome, player, 1), self.recall(outcome, player) or ()
        if len(there) > 1 or before:
            times = {piece: time for time, piece in enumerate((*before, *outcome.moved))}
            arrivals = sorted(there, key=lambda piece: times.get(piece, -1))
            self.remember(outcome, 0 if arrivals == there else tuple(arrivals), player)

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        for player in range(len(state.positions)):
            if not isinstance(self.recall(state, player) or (), tuple):
                raise SetupError("memory must list the pieces on a start square as they arrived.")

    def _is_full(self, rules: Rulebook, state: RaceState, move: Move) -> bool:
        return move.start == 0 and len(rules.pieces_on(state, move.player, 1)) == self.limit

    def sentences(self, rules: Rulebook) -> Sentences:
        yield say(
            "If your start square is full and has an opponent on it, you can still bring a piece "
            "on. It captures the opponent who got there last, whatever else would protect it."
        )


@attrs.frozen
class LastToBase(Rule):
    """The third six sends back the piece that moved last, unless it has reached the column."""

    name, topic = "_last_moved", "sixes"
    column_start: int

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.ALWAYS if move.roll in rules.dice.again else When.REMEMBERING

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        move, hand = outcome.move, outcome.pieces(outcome.player)
        last = move.forfeit and self.recall(outcome)
        if move.piece is not None:
            self.remember(outcome, move.piece + 1)
        elif last and hand[last - 1] < self.column_start:
            outcome.send(outcome.player, last - 1, 0, Restored)

    def end_turn(self, rules: Rulebook, outcome: Outcome) -> None:
        self.remember(outcome, 0)

    def validate(self, rules: Rulebook, state: RaceState) -> None:
        if self.recall(state) not in range(rules.pieces + 1):
            raise SetupError("memory must give the number of the piece that moved last.")

    def sentences(self, rules: Rulebook) -> Sentences:
        if rules.dice.again:
            yield say(
                "The piece that you moved last in this turn goes back to your base, unless it has "
                "already left the track."
            )


class LeaderToBase(Rule):
    topic = "sixes"

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.forfeit

    def follow(self, rules: Rulebook, outcome: Outcome) -> None:
        hand, cells = outcome.pieces(outcome.player), rules.board.routes[0].cells
        if outcome.move.forfeit and (out := [at for at in hand if at in cells]):
            outcome.send(outcome.player, hand.index(max(out)), 0, Restored)

    def sentences(self, rules: Rulebook) -> Sentences:
        if rules.dice.again:
            yield say("Your furthest piece that is not yet home goes back to your base.")


class MustEnter(Rule):
    topic = "duties"

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.start == 0

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        return _must_enter(move.count) if move.start == 0 else None

    def sentences(self, rules: Rulebook) -> Sentences:
        yield say("If you can bring a piece on, you must.")


@lru_cache(maxsize=128)
def _must_enter(count: int) -> IllegalMove:
    return IllegalMove("must_enter", say("The {roll} must bring a piece on.", roll=count))


class MustCapture(Rule):
    topic = "duties"

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.MEETING

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        return _MUST_CAPTURE if rules.captures(state, move) else None

    def sentences(self, rules: Rulebook) -> Sentences:
        yield say("If you can capture, you must.")


class MustClearStart(Rule):
    topic = "duties"

    def about(self, rules: Rulebook, move: Move) -> bool:
        return move.start == 1

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        is_in_the_way = move.start == 1 and 0 in state.pieces(move.player)
        return _MUST_CLEAR_START if is_in_the_way else None

    def sentences(self, rules: Rulebook) -> Sentences:
        yield say(
            "While you have a piece in your base, you must move a piece off your start square if "
            "you can."
        )


@attrs.frozen
class MustOpenBlock(Rule):
    """The first move of a six must be of a piece that stands with another of its own."""

    topic = "duties"
    keys: LudoRules
    can_pair: bool

    def about(self, rules: Rulebook, move: Move) -> When:
        return When.PARTING if move.roll in rules.dice.again else When.NEVER

    def prefer(self, rules: Rulebook, state: RaceState, move: Move) -> IllegalMove | None:
        if state.counts or move.roll not in rules.dice.again:
            return None
        return _MUST_OPEN_BLOCK if (move.player, move.start) in rules.stacks(state) else None

    def sentences(self, rules: Rulebook) -> Sentences:
        if (six := dice.sixes(self.keys)) and self.can_pair:
            yield say(
                "If you roll {a_six} while pieces of yours stand together, you must move one of "
                "those first if you can.",
                a_six=six,
            )
