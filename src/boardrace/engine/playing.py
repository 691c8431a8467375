"""Playing a move in full: the walk, the captures, what the rules add, and who is next."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, Self, TypeVar

import attrs

from boardrace.core.copying import Copiers
from boardrace.core.die import Roll
from boardrace.core.events import (
    Asked,
    CountEarned,
    CountsLost,
    Event,
    Forfeited,
    MissedTurn,
    PieceEvent,
    ReachedHome,
    Resigned,
    Restored,
    Sent,
    SentBack,
    Skipped,
    Stalemate,
)
from boardrace.core.move import NO_ROLL, Move
from boardrace.core.question import Question, event_of
from boardrace.core.ruleset import game_over
from boardrace.core.turns import closing_events
from boardrace.engine import asking, settling, telling
from boardrace.engine.outcome import Outcome
from boardrace.engine.referee import Referee
from boardrace.engine.rule import AnyRule
from boardrace.engine.rulebook import Landing
from boardrace.engine.state import (
    EXTRA_TURNS,
    MISSED_TURNS,
    TURN_IS_OVER,
    Hand,
    Memory,
    RaceState,
    pieces_of,
    recalled,
    remembering,
)

S = TypeVar("S", bound=RaceState)

_with_piece = Copiers("piece")


class Play(Outcome, Generic[S]):
    """The engine's side of an `Outcome`. Get one from `played`, `skipped` or `resigned`.

    Attributes:
        after: The next state.
        all_sit_out: Whether the game has ended because nobody gets a turn.
    """

    state: S
    after: S
    all_sit_out = False
    _acting: AnyRule  # The rule whose hook is being called.
    _questions: tuple[Question, ...] = ()  # Those that are still to be answered.
    _keeps_the_roll = False
    _missed_turns: tuple[MissedTurn, ...] = ()

    def __init__(self, referee: Referee, state: S, move: Move) -> None:
        rules = referee.rules
        routes, by_piece = rules.routes(state), not rules.board.numbered
        Outcome.__init__(
            self, state, move, routes, rules.pieces_to_win, rules.captured_to, by_piece
        )
        self._referee, self._rules = referee, rules
        self._hooks, self._turns = referee.hooks, referee.turns
        self._before, self._earned_roll = state.positions, state.earned_roll

    @classmethod
    def played(cls, referee: Referee, state: S, move: Move, may_meet: bool = True) -> Self:
        """A legal move. `may_meet` is false if it is known that nobody stands where it lands."""
        play = cls(referee, state, move)
        if state.questions:
            play._answer(state.questions[0])
        else:
            play._move(may_meet)
            play._follow_the_move()
        play.after = play._next_state()
        return play

    @classmethod
    def between_moves(cls, referee: Referee, state: S) -> Self:
        """The turn as it stands, with nothing done to it yet."""
        if state.is_over:
            raise game_over()
        play = cls(
            referee, state, Move(state.player, NO_ROLL if state.roll is None else state.roll)
        )
        play._take_up_the_turn()
        return play

    @classmethod
    def skipped(cls, referee: Referee, state: S) -> Self:
        play = cls.between_moves(referee, state)
        play.tell(Skipped(state.player))
        play._ends_turn, play._questions = True, ()
        play.after = play._next_state()
        return play

    @classmethod
    def resigned(cls, referee: Referee, state: S, player: int) -> Self:
        play = cls.between_moves(referee, state)
        play._ends_turn = False
        play.after = after = play._resign(player)
        if not any(question.player in after.resigned for question in after.questions):
            return play
        rest = cls.between_moves(referee, after)  # The turn goes on without their answer.
        rest._told = play._told
        rest.after = rest._next_state()
        return rest

    def events_of_move(self) -> tuple[Event, ...]:
        state, move = self.state, self.move
        events = telling.opening_events(self._rules, state, move)
        if move.piece is None and not (move.forfeit or self._keeps_the_roll or state.questions):
            events += telling.pass_events(self._referee, state, move)
        return (*events, *self._told_with_arrivals(), *self._closing())

    def events_of_leaving(self) -> tuple[Event, ...]:
        return (*self._told, *self._closing())

    # Questions.

    def _take_up_the_turn(self) -> None:
        """For an answer, or anything else that spends no count."""
        state = self.state
        self.counts, self._questions = state.counts, state.questions
        self.is_between_rolls = state.roll is None
        self._ends_turn = bool(recalled(state.memory, TURN_IS_OVER, state.player))

    def _answer(self, question: Question) -> None:
        self._take_up_the_turn()
        self._questions = self._questions[1:]
        if (piece := self.move.piece) is not None:
            self._walk((piece, *self.move.carries), may_meet=True)
        for rule in self._hooks.asking(question.rule):
            self._acting = rule
            rule.answered(self._rules, self, question, self.move.roll)
        if question.is_on_the_way:
            self._follow_the_move()
        else:  # Its move has been followed up. Those that act last see what the answer has done.
            self._follow(self._hooks.follow_last)

    def _wait_for(self, asked: Asked, is_on_the_way: bool = False) -> None:
        self._place_of(asked.player, 0)
        if asked.rule is None:
            asked = asking.signed(self._hooks, self._acting, asked)
        answered = self.state.question
        piece = answered.piece if answered and self.move.piece is None else self.move.piece
        square = 0 if piece is None else self.pieces(self.player)[piece]
        self._questions += (asking.question_of(asked, piece, square, is_on_the_way),)

    def _open_questions(self) -> tuple[Question, ...]:
        """Less those of a player who has left, and those of a square that the piece has left."""
        out, hand = (*self.state.ranking, *self.state.resigned), self.pieces(self.player)
        return tuple(
            question
            for question in self._questions
            if question.player not in out
            and not (question.is_on_the_way and hand[question.piece or 0] != question.square)
        )

    # The move itself.

    def _move(self, may_meet: bool) -> None:
        state, move = self.state, self.move
        if move.forfeit:
            self._forfeit()
        elif move.piece is not None:
            self._walk((move.piece, *move.carries), may_meet)
        elif state.roll is None and move.roll in self._rules.dice.kept:
            self._keep_the_roll()
        else:
            for leg in move.legs:
                if type(leg) is Asked:
                    self._wait_for(leg)

    def _follow_the_move(self) -> None:
        """A move that is on its way is followed up once its last answer has led the piece on."""
        waits = self._questions and any(each.is_on_the_way for each in self._open_questions())
        self._follow(self._hooks.follow_questions if waits else self._hooks.follow)

    def _follow(self, rules: Iterable[AnyRule]) -> None:
        for rule in rules:
            self._acting = rule
            rule.follow(self._rules, self)

    def _walk(self, pieces: tuple[int, ...], may_meet: bool) -> None:
        state, move = self.state, self.move
        if move.counts or state.counts:
            left = list(self._rules.counts(state, move.roll))
            for count in move.counts:
                left.remove(count)
            self.counts = tuple(left)
        self.landed = move.landed
        for piece in pieces:
            self._put(move.player, piece, move.end or 0)
        asked: tuple[Asked, ...] = ()
        for leg in move.legs:
            if type(leg) is Asked:
                asked += (leg,)
                continue
            if isinstance(leg, PieceEvent) and leg.from_a_stop:
                self._land(leg.start, ())
            self._told += (leg,)
            if move.carries and isinstance(leg, PieceEvent):
                self._told += tuple(_with_piece[type(leg)](leg, each) for each in move.carries)
        if may_meet and self._hooks.land and self._land(move.end, pieces).sent_back:
            return
        for each in asked:
            steers = any(rule.answers for rule in self._hooks.asking(each.rule or ""))
            self._wait_for(each, is_on_the_way=steers)

    def _land(self, at: int | None, pieces: Iterable[int]) -> Landing:
        landing = self._rules.landing(self.state, self.move, at)
        # It is judged as things stood before the move, which may land on one square twice.
        for victim in landing.captured:
            if victim not in self.moved:
                self.capture(*victim)
        for owner, piece in landing.swapped:
            if (owner, piece) not in self.moved:
                self.send(owner, piece, self._in_exchange(owner, piece))
        if landing.sent_back:
            for piece in pieces:
                self.send(self.player, piece, self._way_back(self.player, at or 0), SentBack)
        return landing

    def _in_exchange(self, owner: int, piece: int) -> int:
        """The cell that the mover left, as the nearest position of another player's."""
        left, route = self._routes[self.player].cells.get(self.move.start or 0), self._routes[owner]
        at = self.pieces(owner)[piece]
        there = (each for each in route.positions_on(left) if each not in route.home)
        return min(there, key=lambda each: abs(each - at), default=0)

    def _keep_the_roll(self) -> None:
        self._keeps_the_roll = True
        self.counts = self._rules.counts(self.state, self.move.roll)
        for count in self._rules.dice.counts_of(self.move.roll):
            self.tell(CountEarned(self.player, count, "kept"))
        self.roll_again("kept")

    def _forfeit(self) -> None:
        state = self.state
        self._ends_turn = True
        self.tell(Forfeited(state.player, self._rules.dice.three_sixes))
        if state.before_sixes is not None:
            self.positions, self.memory = state.before_sixes, state.memory_before_sixes
            for player, hand in enumerate(state.before_sixes):
                self._tell_how_pieces_moved(Restored, player, hand)

    def _resign(self, player: int) -> S:
        def cleared(hand: Hand) -> Hand:
            kept = tuple(at if at in self._routes[player].home else 0 for at in pieces_of(hand))
            return kept if isinstance(hand, tuple) else kept[0]

        def forgetting_them(memory: Memory) -> Memory:
            return tuple(entry for entry in memory if entry[1] not in leavers)

        state = self.state
        after = self._turns.resign(state, player, cleared)
        leavers = after.resigned[len(state.resigned) :]
        for leaver in leavers:
            self.tell(Resigned(leaver))
            self._tell_how_pieces_moved(Sent, leaver, after.positions[leaver])
        self.memory = forgetting_them(after.memory)
        if not after.is_over and state.player not in leavers:  # The mover's turn goes on.
            before_sixes = forgetting_them(after.memory_before_sixes)
            return attrs.evolve(after, memory=self.memory, memory_before_sixes=before_sixes)
        self._ends_turn = True
        after = self._past_missed_turns(after)
        return settling.between_rolls(self._hooks, state, after, self.memory)

    def _tell_how_pieces_moved(self, event: type[PieceEvent], player: int, hand: Hand) -> None:
        starts, ends = pieces_of(self.state.positions[player]), pieces_of(hand)
        for piece, (start, end) in enumerate(zip(starts, ends, strict=True)):
            if start != end:
                self.tell(event(player, piece, start, end, by_piece=self._by_piece))

    # The next state.

    def _next_state(self) -> S:
        """The roll goes on, the player rolls again, or the turn ends."""
        if self._questions:
            self._questions = self._open_questions()
        if self._has_finished() or self._is_drawn:
            return self._end_turn()
        if self._ends_turn:
            if self.counts:
                self.tell(CountsLost(self.player, self.counts))
            return self._end_turn()
        if self.is_between_rolls:
            return attrs.evolve(
                self.state, positions=self.positions, memory=self.memory, questions=self._questions
            )
        roll = self._roll_under_way()
        if self._earned_roll and self._rules.dice.kept and not self._questions:
            return self._to_roll_again(roll, kept=self.counts)  # It is thrown at once.
        if self.counts or self._questions:
            return self._to_go_on(roll)
        if self._earned_roll or roll in self._turns.extra_roll_on:
            return self._to_roll_again(roll)
        return self._end_turn()

    def _roll_under_way(self) -> Roll:
        """A move's own roll may be the answer to a question."""
        return self.move.roll if self.state.roll is None else self.state.roll

    def _to_go_on(self, roll: Roll) -> S:
        state, before_sixes = self.state, None
        if roll in self._turns.extra_roll_on:
            # The sixes are counted when the roll ends, but what they would undo is noted now.
            before_sixes = self._turns.advance(state, state.positions, roll).before_sixes
        return settling.within_roll(
            self._hooks,
            state,
            self.positions,
            before_sixes,
            roll,
            self.counts,
            self._earned_roll,
            self.memory,
            self._questions,
        )

    def _to_roll_again(self, roll: Roll, kept: tuple[int, ...] = ()) -> S:
        after = self._turns.advance(self.state, self.positions, roll, again=True)
        return settling.between_rolls(self._hooks, self.state, after, self.memory, kept)

    def _end_turn(self) -> S:
        self._ends_turn = True
        if self._hooks.end_turn and not recalled(self.state.memory, TURN_IS_OVER, self.player):
            for rule in self._hooks.end_turn:
                self._acting = rule
                rule.end_turn(self._rules, self)
        has_finished = self._has_finished()
        if self._questions and not (has_finished or self._is_drawn) and self._open_questions():
            return self._to_answer_first()
        after = self._turns.advance(self.state, self.positions, None, finished=has_finished)
        if has_finished and not after.is_over:
            self._clear_the_board_of(self.player)
            after = attrs.evolve(after, positions=self.positions)
        elif self.memory and not after.is_over and self._spends_an_extra_turn():
            after = attrs.evolve(after, player=self.player)
        if self._is_drawn and not after.is_over:
            after = attrs.evolve(after, player=self.player, is_over=True)
        if self.memory or self._hooks.sits_out:
            after = self._past_missed_turns(after)
        return settling.between_rolls(self._hooks, self.state, after, self.memory)

    def _to_answer_first(self) -> S:
        """The state in which nothing is left of the turn but its questions."""
        memory = remembering(self.memory, TURN_IS_OVER, self.player, 1)
        after = attrs.evolve(self.state, positions=self.positions, sixes=0, before_sixes=None)
        after = settling.between_rolls(self._hooks, self.state, after, memory)
        return attrs.evolve(after, questions=self._open_questions())

    def _clear_the_board_of(self, player: int) -> None:
        """A player has finished, and the others play on with the board to themselves."""
        for piece, at in enumerate(self.pieces(player)):
            if at and at not in self._routes[player].home:
                self._put(player, piece, 0)
                self.tell(Sent(player, piece, at, 0, by_piece=self._by_piece))

    def _spends_an_extra_turn(self) -> bool:
        """Whether the mover goes again. An extra turn first makes up for one to be missed."""
        if not (extra := recalled(self.memory, EXTRA_TURNS, self.player)):
            return False
        missed = recalled(self.memory, MISSED_TURNS, self.player)
        self.memory = remembering(self.memory, MISSED_TURNS, self.player, max(missed - extra, 0))
        self.memory = remembering(self.memory, EXTRA_TURNS, self.player, max(extra - missed - 1, 0))
        return bool(extra > missed)

    def _past_missed_turns(self, after: S) -> S:
        """The state in which someone gets a turn. If nobody ever will, the game is over."""
        self.memory = self._hooks.between_turns(self.memory)
        sitting_out: set[int] = set()
        while not after.is_over:
            verdict = self._sits_out(after) if self._hooks.sits_out else False
            if verdict:
                sitting_out.add(after.player)
                if len({*sitting_out, *after.ranking, *after.resigned}) == len(after.positions):
                    self.all_sit_out = True
                    return attrs.evolve(after, is_over=True)
            if owed := recalled(self.memory, MISSED_TURNS, after.player):
                self.memory = remembering(self.memory, MISSED_TURNS, after.player, owed - 1)
            elif after.player not in sitting_out:
                break
            why = verdict if isinstance(verdict, str) else ""
            self._missed_turns += (MissedTurn(after.player, turns_left=max(owed - 1, 0), why=why),)
            after = self._turns.end_turn(after)
        return after

    def _sits_out(self, after: S) -> bool | str:
        about_to_roll = settling.between_rolls(self._hooks, self.state, after, self.memory)
        return settling.sits_out(self._rules, self._hooks, about_to_roll)

    # The last events.

    def _told_with_arrivals(self) -> Sequence[Event]:
        if not self._has_come_home:
            return self._told
        events = list(self._told)
        for arrival in self._arrivals():
            # A count that the arrival earned is told after it.
            is_rewarded = type(last := events[-1]) is CountEarned and last.reason == "home"
            events.insert(len(events) - 1 if is_rewarded else len(events), arrival)
        return events

    def _arrivals(self) -> Iterator[ReachedHome]:
        for player, piece in dict.fromkeys(self.moved):
            route, before = self._routes[player], self._before[player]
            if not isinstance(before, tuple):  # A lone token's arrival is told as its finish.
                return
            has_arrived = before[piece] != self.pieces(player)[piece] == route.finish
            # A last cell is no home to speak of if it is one of a row, or ends the race.
            is_home = route.finish not in route.cells or len(route.home) == 1 < len(before)
            if has_arrived and is_home:
                yield ReachedHome(player, piece)

    def _closing(self) -> tuple[Event, ...]:
        """The question that is newly put; or else the mover's finish, and who rolls next."""
        if questions := self.after.questions:
            return () if questions[0] is self.state.question else (event_of(questions[0]),)
        again = None
        if not self._ends_turn:
            if self.after.roll is not None or self.is_between_rolls:
                return ()
            again = self._rules.dice.again.get(self._roll_under_way()) or self._earned_roll
        mover = self.player if self._is_finished or again else None
        events = closing_events(
            self._turns, self.after, mover, again, self._missed_turns, self._earned_on_square
        )
        if self.all_sit_out:
            *before_the_end, game_is_over = events
            return (*before_the_end, Stalemate(), game_is_over)
        return events
