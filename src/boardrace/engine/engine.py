"""How a race is played: the moves that a roll allows, and what each does."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from boardrace.core.copying import Copiers
from boardrace.core.die import Die, Roll, certain, total
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.events import (
    Answered,
    Asked,
    CountEarned,
    CountsLost,
    CountSpent,
    Event,
    Jumped,
    PieceEvent,
    ReachedHome,
    Rolled,
    SentBack,
)
from boardrace.core.move import Move
from boardrace.core.ruleset import game_over, require_legal
from boardrace.core.turns import Turns
from boardrace.dice.dice import Dice
from boardrace.engine import settling, stalemate
from boardrace.engine.lanes import Hooks, Lane, Lazy, Seating, stacks_in
from boardrace.engine.outcome import Outcome
from boardrace.engine.referee import Referee
from boardrace.engine.route import Route
from boardrace.engine.rule import HouseRule, Landing, Rule
from boardrace.engine.state import (
    ASKED,
    Piece,
    Place,
    RaceState,
    pieces_of,
    placed,
    recalled,
    remembering,
)
from boardrace.languages import sentences
from boardrace.languages.text import brief

if TYPE_CHECKING:  # The default lets a game subclass plain `Race`. Python has it from 3.13.
    import typing_extensions

    R = typing_extensions.TypeVar("R", bound=RaceState[Any], default=RaceState[Any])
else:
    R = TypeVar("R", bound=RaceState[Any])
Stacking = Literal["apart", "alike", "together"]

_rolled = lru_cache(maxsize=4096)(Rolled)
_look_up = dict.__getitem__  # For a `Lazy`, this is twice as quick as brackets.
_of_piece = Copiers("piece")
_UNOPPOSED = Landing()
# Translators: This and "Piece {number}" fill {piece} at the start of a sentence.
_THE_TOKEN = sentences.say("The token")


@lru_cache(maxsize=64)
def _piece(piece: int) -> str:
    return sentences.say("Piece {number}", number=piece + 1)


class Engine(Generic[R]):
    """The part of `Race` that plays. It knows routes, dice and rules, and no picture."""

    board: Any
    dice: Dice
    pieces: int
    pieces_to_win: int
    stacking: Stacking
    may_pass: bool

    def __init__(self, rules: Sequence[Rule], teams: bool, play_on: bool) -> None:
        dice, hooks = self.dice, Hooks(rules)
        third: Any = dice.three_sixes if dice.three_sixes in ("undo", "allow") else "skip"
        self._turns = Turns(
            extra_roll_on=dice.again, three_sixes=third, play_on=play_on, teams=teams
        )
        self._hooks, self._referee = hooks, Referee(self, hooks)
        self._seatings: Lazy[Any, Seating] = Lazy(self._seating_of, 32)
        self._home = frozenset().union(*(route.home for route in self.board.routes))
        # The rolls that are always one count, whose moves the tables have as they are.
        varied = {*dice.counts, *dice.all_out, *dice.kept}
        self._whole = {roll: roll for roll in dice.die if not hooks.offer and roll not in varied}
        # Play goes from `legal_moves` to `apply` and back, and each hands on what it has found.
        self._handed: list[Any] = [(None, 0, ()), (None, 0)]

    def needs_roll(self, state: R) -> bool:
        """Whether to throw the dice, or answer a question. False while counts are being played."""
        # A wrapper that forwards what it lacks may ask with a state of its own.
        return not isinstance(state, RaceState) or state.roll is None or state.asked

    def die(self, state: R) -> Die:
        """Each roll with its exact probability.

        While a roll goes on, it is the only one. At a question, the rolls are the answers.
        """
        if state.roll is None:
            return self.dice.die
        return (state.asked and self._hooks.asking[0].answers) or certain(state.roll)

    def counts(self, state: R, roll: Roll) -> tuple[int, ...]:
        """What the mover has to spend, once they have this roll."""
        if state.roll is not None:
            return state.counts
        all_out = bool(self.dice.all_out) and 0 not in pieces_of(state.positions[state.player])
        counts = self.dice.counts_of(
            roll if type(roll) is int else self.die(state).check(roll), all_out
        )
        return tuple(sorted(counts + state.counts)) if state.counts else counts

    def legal_moves(self, state: R, roll: Roll) -> tuple[Move, ...]:
        """The pieces' moves, in order of piece and then count; or else a pass, or the forfeit.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        try:
            positions, player = state.positions, state.player
            seating = _look_up(self._seatings, state.seats or len(positions))
            reached, crowd = self._handed[1]
            if reached is not state:
                crowd = seating.crowd(positions)
            signs = self._hooks.with_memory(crowd, state) if state.memory else crowd
            kind = type(roll)
            is_whole = (
                roll in self._whole
                if kind is int
                else kind is tuple and self._whole.get(roll) is roll
            )
            if (
                not is_whole
                or state.roll is not None
                or state.is_over
                or state.counts
                or state.sixes == 2
            ):
                moves = self._any_moves(state, roll, signs)
            else:  # The same, where the tables have it all: the usual roll of most games.
                lane = self._lane(state) if self._hooks.reroute else seating.lanes[player]
                table, hand, moves = _look_up(lane.tables, roll), positions[player], ()
                if type(hand) is not tuple:
                    moves = _look_up(table.of_each[0], hand)
                elif self.stacking == "apart":
                    moves = sum(map(_look_up, table.of_each, hand), ())
                else:
                    for at, movers in stacks_in(hand, self.stacking == "together").items():
                        moves += _look_up(_look_up(table.open, movers), at)
                for move in moves:
                    if move._say.sifted & signs:
                        moves = self._referee.sifted(state, moves, signs)
                        break
                if self.may_pass or not moves:
                    moves += table.passing
        except (AttributeError, LookupError, TypeError):
            self.validate(state)  # Says so, if the cause is a state of another game.
            raise
        self._handed[0] = state, crowd, moves
        return moves

    def apply(self, state: R, move: Move) -> R:
        """The state after `move`.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        listed_in, crowd, listed = self._handed[0]
        for legal in listed if listed_in is state else ():
            if legal is move:
                break
        else:
            move, crowd = self._own(state, move)
        if after := self._step(state, move, crowd):
            return after
        after = self._play(state, move, crowd)[1]
        return stalemate.drawn(after) if self._is_stalemate(after) else after

    def events(self, state: R, move: Move) -> tuple[Event, ...]:
        """What `move` does, in order.

        Raises:
            IllegalMove: `move` is not legal in `state`.
        """
        return self._apply_and_tell(state, move)[1]

    def why_not(
        self, state: R, roll: Roll, piece: int = 0, *, count: int | None = None
    ) -> IllegalMove | None:
        """The error that moving `piece` would raise, or `None` if it can move.

        Args:
            state: The position.
            roll: The roll to be played.
            piece: Which of the mover's pieces.
            count: Ask about this one count, where the roll has several.

        Raises:
            IllegalMove: The die cannot show `roll`.
        """
        if not (legal := self.legal_moves(state, roll)):
            return game_over()
        return self._referee.refusal(state, legal, self._lane(state), piece, count)

    def resign(self, state: R, player: int) -> R:
        """The state after `player` leaves the game, in or out of turn, with any partner.

        Raises:
            IllegalMove: The game is over, or this player is not racing in it.
        """
        return self._drawn_if_stalemate(*settling.resign(self, state, player))[0]

    def resign_events(self, state: R, player: int) -> tuple[Event, ...]:
        """What `resign` does, in order. It raises as `resign` does."""
        return self._drawn_if_stalemate(*settling.resign(self, state, player))[1]

    def skip(self, state: R) -> R:
        """The state after the current turn is ended, with whatever was left of it.

        Raises:
            IllegalMove: The game is over.
        """
        return self._drawn_if_stalemate(*settling.skip(self, state))[0]

    def skip_events(self, state: R) -> tuple[Event, ...]:
        """What `skip` does, in order. It raises as `skip` does."""
        return self._drawn_if_stalemate(*settling.skip(self, state))[1]

    def start(self, players: int = 2) -> R:
        raise NotImplementedError

    def validate(self, state: R) -> None:
        raise NotImplementedError

    # What a rule may ask of the game.

    def moves_of(
        self,
        state: R,
        roll: Roll,
        piece: int,
        steps: Callable[[int], int] | None = None,
        *,
        counts: tuple[int, ...] = (),
    ) -> list[Move]:
        """What a piece of the mover could do on an empty board, for a rule to `offer`.

        There is a move for each count that is left and each way on. They may not be legal.

        Args:
            state: The position.
            roll: The roll to be played.
            piece: Which piece.
            steps: Given the count that it spends, how far it walks. Below 0 is backward.
            counts: Several counts that are left, to spend at once.
        """
        lane, start = self._lane(state), pieces_of(state.positions[state.player])[piece]
        left = self.counts(state, roll := self.die(state).check(roll))
        spends: list[tuple[int, ...]] = [(count,) for count in dict.fromkeys(left)]
        if counts and Counter(counts) - Counter(left):
            raise SetupError(f"{brief(counts)} are not among the counts that are left, {left}.")
        if counts or (not state.counts and left == (total(roll),)):
            spends = [tuple(counts)]
        moves = []
        for spend in spends:
            count = sum(spend) if spend else total(roll)
            moves += lane.asked_for[roll, spend, piece, start, steps(count) if steps else count]
        return moves

    def objection(self, state: R, move: Move) -> IllegalMove | None:
        """The reason that the board or a `forbid` has against a move, unless it is set aside."""
        return self._referee.objection(state, move)

    def landing(self, state: R, move: Move, at: int | None = None) -> Landing:
        """What would happen where a move ends, or else on this position."""
        at = move.end if at is None else at
        there = () if at is None else self.pieces_on(state, move.player, at)
        if not there:
            return _UNOPPOSED
        friends = (move.player, *self.partners(state, move.player))
        landing = Landing(tuple([piece for piece in there if piece[0] not in friends]))
        for rule in self._hooks.land if landing.rivals else ():
            landing = rule.land(self, state, move, landing)
        return landing

    def captures(self, state: R, move: Move) -> tuple[Piece, ...]:
        """The player and the piece of each opponent that `move` would capture by landing.

        A rule may ask this of a move that is not yet known to be legal.
        """
        stops = [*(leg.start for leg in move.legs if type(leg) is Jumped), move.end]
        return tuple(piece for at in stops for piece in self.landing(state, move, at).captured)

    def pieces_on(self, state: R | Outcome, player: int, at: int) -> list[Piece]:
        """The pieces of any colour on the cell that is this position of `player`."""
        positions, found = state.positions, []
        seats = state.state.seats if type(state) is Outcome else state.seats  # type: ignore[union-attr]
        for owner, theirs in self._seatings[seats or len(positions)].lanes[player].places_on[at]:
            hand = positions[owner] if type(positions[owner]) is tuple else (positions[owner],)
            if theirs in hand:
                found += [(owner, piece) for piece, its in enumerate(hand) if its == theirs]
        return found

    def stacks(self, state: R) -> tuple[Place, ...]:
        """The player and the position, wherever two of one player's pieces stand on a cell."""
        routes, stacks = self.routes(state), []
        for owner, hand in enumerate(state.positions) if self.pieces > 1 else ():
            for at in sorted({*hand}):
                if at and hand.count(at) > 1 and at in routes[owner].cells:
                    stacks.append((owner, at))
        return tuple(stacks)

    def routes(self, state: R) -> Sequence[Route]:
        """Each player's route."""
        return self._seatings[state.seats or len(state.positions)].routes

    def partners(self, state: R, player: int) -> tuple[int, ...]:
        """The other players of this one's team. Without teams there are none."""
        return self._turns.partners(player, len(state.positions))

    def piece_name(self, move: Move) -> str:
        """What to call a move's piece at the start of a sentence."""
        return _THE_TOKEN if self.pieces == 1 and self.board.numbered else _piece(move.piece or 0)

    # How it plays.

    def _seating_of(self, seats: int | tuple[int, ...]) -> Seating:
        every = self.board.routes
        if every[1:] and isinstance(seats, int):
            raise SetupError("This state has no seats, so it is of another game.")
        routes = [every[0]] * seats if isinstance(seats, int) else [every[seat] for seat in seats]
        return Seating(self, self._hooks, routes)

    def _seating(self, state: R) -> Seating:
        return self._seatings[state.seats or len(state.positions)]

    def _lone_lane(self, seat: int) -> Lane:
        return self._seatings[(seat,) if self.board.routes[1:] else 1].lanes[0]

    def _lane(self, state: R) -> Lane:
        lane = self._seating(state).lanes[state.player]
        for rule in self._hooks.reroute:
            if route := rule.reroute(self, state, state.player):
                return lane.detours[route]
        return lane

    def _any_moves(self, state: R, roll: Roll, signs: int) -> tuple[Move, ...]:
        roll = self.die(state).check(roll)
        if state.is_over:
            return ()
        lane = self._lane(state)
        # An answer, a forfeit and a roll that is kept leave no choice.
        if state.roll is not None and state.asked:
            return (self._answer(state, roll, lane),)
        if self._turns.must_forfeit(state, roll):
            return (Move(state.player, roll, forfeit=True),)
        if state.roll is None and roll in self.dice.kept:
            return lane.tables[roll].passing
        return self._referee.legal(state, roll, lane, signs)

    def _answer(self, state: R, answer: Roll, lane: Lane) -> Move:
        """It leads where the question's rule steers it, unless the game's own rules bar that."""
        hand = pieces_of(state.positions[state.player])
        at = hand[piece := recalled(state.memory, ASKED, state.player) - 1]
        stay = Move(state.player, answer, piece, at, at, by_piece=not self.board.numbered)
        if self.stacking == "together":
            stay = stay.carrying(n for n, its in enumerate(hand) if its == at and n != piece)
        move = lane.steered(stay, self._hooks.asking)
        own = (rule for rule in self._hooks.forbid if not isinstance(rule, HouseRule))
        return stay if any(rule.forbid(self, state, move) for rule in own) else move

    def _own(self, state: R, move: Move) -> tuple[Move, int]:
        """The engine's own copy of a legal move, and the signs of the state's pieces."""
        listed_in, crowd, listed = self._handed[0]
        for legal in listed if listed_in is state else ():
            if legal is move:
                return move, crowd
        return require_legal(self, state, move), self._seating(state).crowd(state.positions)

    def _step(self, state: R, move: Move, crowd: int) -> R | None:
        """The state after a pass or a walk of a whole roll, if no rule follows it up."""
        say, positions, memory = move._say, state.positions, state.memory
        if say is None or state.counts or say.followed & crowd:
            return None
        if memory and (
            say.followed & self._hooks.with_memory(0, state) or settling.has_turn_memory(state)
        ):
            return None
        if move.piece is not None:
            positions = placed(positions, move.player, move.piece, move.end)
            for piece in move.carries:
                positions = placed(positions, move.player, piece, move.end)
            if say.arrives and self._is_done(state, move.player, positions[move.player]):
                return None
            if say.meets & crowd and self._hooks.land:
                if (landing := self.landing(state, move)).sent_back:
                    return None
                for victim in landing.captured:
                    positions = placed(positions, *victim, 0)
                    crowd -= self._lane(state).one[move.end or 0]
            crowd += say.shift
        after = self._turns.advance(state, positions, move.roll)
        if memory or state.memory_before_sixes:
            after = settling.between_rolls(state, after, memory)
        while self._hooks.sits_out and settling.sits_out(self, after):
            if after.player == state.player:  # It is another roll, or it may be a draw.
                return None
            after = self._turns.end_turn(after)
        self._handed[1] = after, crowd
        if move.piece is not None:
            if not self._hooks.forbid:  # No piece can bar another.
                return after
            way_on = self._lane(state).way_on[move.piece][move.end or 0]
            if way_on and not way_on._say.judged & crowd:
                return after
        return None if stalemate.is_stalemate(self, after, crowd) else after

    def _is_stalemate(self, state: R) -> bool:
        reached, crowd = self._handed[1]
        if reached is not state:
            crowd = self._seating(state).crowd(state.positions)
        return stalemate.is_stalemate(self, state, crowd)

    def _drawn_if_stalemate(
        self, after: R, events: tuple[Event, ...]
    ) -> tuple[R, tuple[Event, ...]]:
        if self._is_stalemate(after):
            return stalemate.drawn(after), stalemate.ending(events, after)
        return after, events

    def _play(self, state: R, move: Move, crowd: int) -> tuple[Outcome, R]:
        outcome = Outcome(state, move, self)
        if state.earned_roll:
            outcome.roll_again(state.earned_roll)
        if move.forfeit:
            settling.forfeit(outcome, self.dice.three_sixes)
        elif move.piece is not None:
            self._walk(outcome, move, move.piece, not move._say or bool(move._say.meets & crowd))
        elif state.roll is None and move.roll in self.dice.kept:
            settling.keep(outcome, self.counts(state, move.roll))
        if not outcome._waiting:
            for rule in self._hooks.follow:
                rule.follow(self, outcome)
        after = settling.settle(self, outcome)
        if not move.forfeit:
            lanes = self._seating(state).lanes
            for player, piece in dict.fromkeys(outcome.moved):
                one, before, now = (
                    lanes[player].one,
                    state.positions[player],
                    after.positions[player],
                )
                crowd += (
                    one[now[piece]] - one[before[piece]]
                    if type(now) is tuple
                    else one[now] - one[before]
                )
            self._handed[1] = after, crowd
        return outcome, after

    def _walk(self, outcome: Outcome, move: Move, piece: int, may_meet: bool) -> None:
        state, pieces = outcome.state, (piece, *move.carries)
        if move.counts or state.counts:
            left = list(self.counts(state, move.roll))
            for count in move.counts:
                left.remove(count)
            outcome.counts = tuple(left)
        outcome.landed = move.landed
        for each in pieces:
            outcome._put(move.player, each, move.end or 0)
        for leg in move.legs:
            if type(leg) is Jumped:
                self._land(outcome, leg.start, ())
            elif type(leg) is Asked and self._land(outcome, move.end, pieces).sent_back:
                return
            outcome._told += (leg,)
            for each in move.carries if isinstance(leg, PieceEvent) else ():
                outcome._told += (_of_piece[type(leg)](leg, each),)
            outcome._waiting |= type(leg) is Asked
        if outcome._waiting or state.asked:
            asked = piece + 1 if outcome._waiting else 0
            outcome._memory = remembering(outcome._memory, ASKED, move.player, asked)
        if may_meet and self._hooks.land and not outcome._waiting:
            self._land(outcome, move.end, pieces)

    def _land(self, outcome: Outcome, at: int | None, pieces: Iterable[int]) -> Landing:
        landing = self.landing(outcome.state, outcome.move, at)
        for victim in landing.captured:
            outcome.capture(*victim)
        for piece in pieces if landing.sent_back else ():
            outcome.send(outcome.player, piece, 0, SentBack)
        return landing

    def _apply_and_tell(self, state: R, move: Move) -> tuple[R, tuple[Event, ...]]:
        move, crowd = self._own(state, move)
        player, roll = move.player, move.roll
        is_quiet = move._say and not (move.carries or move._say.arrives or move._say.meets & crowd)
        if after := is_quiet and not self._hooks.sits_out and self._step(state, move, crowd):
            done = move.legs if move.piece is not None else self._pass_events(state, move)
            closing = self._turns._closing(after, player, self.dice.again.get(roll))
            opening = self._opening_events(state, move) if self.dice.all_out else ()
            return after, (*(opening or [_rolled(player, roll)]), *done, *closing)
        outcome, after = self._play(state, move, crowd)
        events = self._opening_events(state, move)
        if move.piece is None and not (move.forfeit or outcome._is_kept):
            events += self._pass_events(state, move)
        events += outcome._told
        for arrival in self._arrivals(outcome):
            # A count that the arrival earned is told after it.
            is_rewarded = type(last := events[-1]) is CountEarned and last.reason == "home"
            events.insert(len(events) - is_rewarded, arrival)
        events += settling.closing_events(self, outcome, after)
        return self._drawn_if_stalemate(after, tuple(events))

    def _opening_events(self, state: R, move: Move) -> list[Event]:
        player, roll = move.player, move.roll
        events: list[Event] = []
        if state.asked:
            events.append(Answered(player, roll == "right"))
        elif state.roll is None:
            events.append(_rolled(player, roll))
            usual, given = self.dice.counts_of(roll), self.counts(state, roll)
            if len(given) > len(usual) + len(state.counts) and not move.forfeit:
                more = Counter(given) - Counter(usual + state.counts)
                events += [CountEarned(player, count, "doubles") for count in more.elements()]
        if move.counts and move.piece is not None:
            events.append(CountSpent(player, move.piece, move.counts))
        return events

    def _pass_events(self, state: R, move: Move) -> tuple[Event, ...]:
        told = () if move.kind else (self._referee.passed(state, move.roll, self._lane(state)),)
        return (*told, *move.legs, *[CountsLost(move.player, state.counts)] * bool(state.counts))

    def _arrivals(self, outcome: Outcome) -> Iterable[Event]:
        before, routes = outcome.state.positions, self.routes(outcome.state)
        for player, piece in dict.fromkeys(outcome.moved) if type(before[0]) is tuple else ():
            route = routes[player]
            is_there = before[player][piece] != outcome.positions[player][piece] == route.finish
            # A last cell is no home to speak of if it is one of a row, or ends the race.
            is_home = route.finish not in route.cells or len(route.home) == 1 < self.pieces
            if is_there and is_home:
                yield ReachedHome(player, piece)

    def _is_done(self, state: R, player: int, position: Any) -> bool:
        home = self.routes(state)[player].home
        return sum(map(home.__contains__, pieces_of(position))) >= self.pieces_to_win
