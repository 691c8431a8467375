"""A race's states: the first, one that is set up, and the check of one from elsewhere."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeAlias, TypeVar, cast

import attrs

from boardrace.config.bank import Card, bank_in
from boardrace.config.preset_words import title_in
from boardrace.config.trust import trusting
from boardrace.core.die import Roll, total
from boardrace.core.errors import SetupError
from boardrace.core.events import Asked
from boardrace.core.move import Move
from boardrace.core.numbers import require_players, require_whole
from boardrace.core.question import RIGHT, WRONG, Question
from boardrace.dice.dice import Dice
from boardrace.engine import asking, settling, setup
from boardrace.engine.engine import Engine, R
from boardrace.engine.lanes import Walk
from boardrace.engine.outcome import LARGEST_COUNT, require_position
from boardrace.engine.route import Route
from boardrace.engine.rule import AnyRule, HouseRule
from boardrace.engine.state import ASKED, Hand, RaceState, pieces_of, recalled, remembering
from boardrace.languages.sentences import joined, translate
from boardrace.languages.text import brief, either
from boardrace.race.board import Board
from boardrace.race.rules.square_effects import SquareEffects

T = TypeVar("T")


class BareRace(Engine[R]):
    """A `Race` with no picture, rule sheet or bots. Those are made from one of these."""

    game: ClassVar[str] = ""
    called: ClassVar[str] = ""
    state_class: ClassVar[type[RaceState]] = RaceState
    ends_early: ClassVar[bool] = True

    config: Any  # Its class is the game's own, and a game may say which.
    board: Board
    players: list[int]
    pieces_out: int
    start_on: tuple[tuple[int, ...], ...]
    _house_rules: tuple[HouseRule[Any], ...]
    _tokens: bool
    _is_built = False

    def start(self, players: int | None = None, *, seats: Sequence[int] | None = None) -> R:
        """The pieces where they begin, and player 0 to roll.

        Args:
            players: How many play. By default, the fewest that make a race.
            seats: Each player's seat, where seats have routes of their own. By default they are
                spread round the board.

        Raises:
            SetupError: The board does not seat these players.
        """
        chosen = None if seats is None else setup.require_sequence("seats", seats)
        if players is None:
            usual = next((count for count in self.players if count > 1), 1)
            players = usual if chosen is None else len(chosen)
        players = require_players(players, self.players[0], self.players[-1])
        if players not in self.players:
            needs = (
                "Teams need an even number of"
                if self.teams and players % 2
                else f"It is for {either(self.players)}"
            )
            raise SetupError(f"{needs} players, not {players}.")
        taken = self._seats(players, chosen)
        hands = [self._first_hand(seat) for seat in taken or range(players)]
        positions = tuple(hand[0] if self._tokens else hand for hand in hands)
        return cast("R", self.state_class(positions, seats=taken))

    def setup(
        self,
        positions: Sequence[int | Sequence[int]],
        player: int = 0,
        *,
        ranking: Iterable[int] | None = None,
        seats: Sequence[int] | None = None,
    ) -> R:
        """Any position, at the start of `player`'s turn.

        Args:
            positions: For each player, the position of each piece, or of their one token.
            player: Who rolls next.
            ranking: The order of the players who have finished. By default, by their numbers.
            seats: As in `start`.

        Raises:
            SetupError: The position is impossible.
        """
        given = setup.require_sequence("positions", positions)
        state = self.start(len(given), seats=seats)
        state = attrs.evolve(state, positions=self._read_positions(state, given))
        state = setup.with_places(
            self._referee.turns, state, self._finished(state), player, ranking
        )
        self.validate(state)
        return state

    def validate(self, state: R) -> None:
        """Check a state that came from elsewhere.

        Raises:
            SetupError: It is not a state of this game.
        """
        if not _is_of(state, self.state_class):
            raise SetupError(f"{brief(state)} is not a state of {self.called or 'this game'}.")
        given = setup.require_sequence("positions", state.positions)
        start = self.start(
            len(given), seats=state.seats if self.board.routes[1:] else state.seats or None
        )
        is_open = self.ends_early or bool(self._house_rules)
        counts = None if is_open else every_count(self.dice, self.rules)
        setup.check_turn(self._referee, state, counts)
        for positions in filter(None, (given, state.before_sixes)):
            then = attrs.evolve(state, positions=self._read_positions(start, positions))
            if then.positions != positions:
                shape = brief([list(pieces_of(hand)) for hand in then.positions])
                raise SetupError(f"positions must list each player's pieces, as in {shape}.")
            may_be_drawn = is_open or self._ended_in_stalemate(then)
            setup.check_places(self._referee.turns, state, self._finished(then), may_be_drawn)
            setup.check_cleared(self.routes(start), then)
        setup.check_memory(state, self.rules)
        setup.check_questions(self._hooks, state)
        for question in (each for each in state.questions if each.card is not None):
            _check_card(question, bank_in(self.config))
        # A house rule may put a piece anywhere, but the library's own memory keeps its form.
        remembering_rules = (rule for rule in self.rules if getattr(rule, "name", "")[:1] == "_")
        for rule in (*remembering_rules, *self._house_rules) if self._house_rules else self.rules:
            rule.validate(self, state)
            if before := state.before_sixes:
                rule.validate(
                    self,
                    attrs.evolve(
                        state, positions=before, memory=state.memory_before_sixes, questions=()
                    ),
                )

    def lone_moves(
        self, start: int, roll: Roll, count: int | None = None, seat: int = 0
    ) -> list[Move]:
        """What a roll, or one count of it, does to a piece with the board to itself.

        A move's `against` says if it may not be made. Only `steer` has been asked.
        """
        counts = () if count is None else (count,)
        steps = total(roll) if count is None else count
        return self._seatings.lone_lane(seat).moves(Walk(roll, counts, 0, start, steps))

    @property
    def title(self) -> str:
        """What its picture and its rule sheet are headed: the config's `name`, or the game's."""
        return str(getattr(self.config, "name", None) or self.called or type(self).__name__)

    def _title_in(self, language: str | None) -> str:
        if self.title == getattr(self.config, "name", None):
            return title_in(self.config, language)
        # The game's own title is translated if it came from `say`.
        return translate(
            joined([self.called if self.title == self.called else self.title]), language
        )

    @property
    def _most_seats(self) -> int:
        return max(len(self.board.routes), self.players[-1])

    def _for_the_seating(self, kind: "Callable[[AnyRace, RaceState], T]", state: RaceState) -> T:
        """What `kind` works out for those who play in this state. The last of each is kept."""
        seating, kept = state.seats or len(state.positions), self._kept.get(kind)
        if kept is None or kept[0] != seating:
            kept = self._kept[kind] = seating, kind(self, state)
        return cast("T", kept[1])

    @cached_property
    def _kept(self) -> dict[object, tuple[object, object]]:
        return {}

    def _with_its_question(self, state: R) -> R:
        """A state whose memory says only which piece is asked, with what its square asks."""
        if not isinstance(state, RaceState) or not any(ASKED in each[:1] for each in state.memory):
            return state
        piece = recalled(state.memory, ASKED, state.player)
        state = attrs.evolve(state, memory=remembering(state.memory, ASKED, state.player, 0))
        question = self._question_for(state, 1 if piece is True else piece)  # As in format 2.
        return attrs.evolve(state, questions=(question,))

    def _question_for(self, state: RaceState, number: object) -> Question:
        """What the square asks on which the mover's piece stands. Pieces count from 1."""
        piece = require_whole("The piece that is asked", number, 1, self.pieces) - 1
        start = self.start(len(state.positions), seats=state.seats or None)
        require_whole("player", state.player, 0, len(state.positions) - 1)
        hand = pieces_of(self._read_positions(start, state.positions)[state.player])
        at, route = hand[piece], self.routes(start)[state.player]
        for rule in (rule for rule in self.rules if rule.answers):
            text = ""  # Only squares can tell theirs again.
            if isinstance(rule, SquareEffects):
                if at not in rule.questions or not rule.is_for(route, state.player):
                    continue
                text = rule.questions[at]
            asked = asking.signed(self._hooks, rule, Asked(state.player, at, text))
            return asking.question_of(asked, piece, at, is_on_the_way=True)
        raise SetupError("asked is set, but the mover's square has no question.")

    def _first_hand(self, seat: int) -> tuple[int, ...]:
        return self.start_on[seat if self.start_on[1:] else 0]

    def _seats(self, players: int, chosen: Sequence[object] | None) -> tuple[int, ...]:
        most = len(self.board.routes)
        if chosen is None:
            return tuple(player * most // players for player in range(players)) if most > 1 else ()
        if most == 1:
            raise SetupError(
                f"{type(self).__name__} has no seats to choose from: all take one route."
            )
        seats = tuple(require_whole("A seat", seat, 0, most - 1) for seat in chosen)
        if len(seats) != players or len(set(seats)) != players:
            raise SetupError(f"seats must be {players} different seats, not {seats}.")
        return seats

    def _read_positions(self, start: R, positions: Sequence[object]) -> tuple[Hand, ...]:
        read: list[Hand] = []
        for player, (given, route) in enumerate(zip(positions, self.routes(start), strict=True)):
            name = f"positions[{player}]"
            if self._tokens:
                read.append(require_position(name, given, route.places))
                continue
            is_alone = self.pieces == 1 and isinstance(given, int)
            hand = (given,) if is_alone else setup.require_sequence(name, given)
            if len(hand) != self.pieces:
                raise SetupError(f"{name} must have {self.pieces} pieces, not {len(hand)}.")
            places = (
                require_position(f"{name}[{n}]", at, route.places) for n, at in enumerate(hand)
            )
            read.append(tuple(places))
        return tuple(read)

    def _finished(self, state: R) -> list[int]:
        at_home = map(Route.count_home, self.routes(state), map(pieces_of, state.positions))
        return [player for player, pieces in enumerate(at_home) if pieces >= self.pieces_to_win]

    def _ended_in_stalemate(self, state: R) -> bool:
        racing = set(range(len(state.positions))) - {*self._finished(state), *state.resigned}
        if not state.is_over or state.player not in racing - {*state.ranking}:
            return False
        going_on = attrs.evolve(state, is_over=False)
        turns = (attrs.evolve(going_on, player=player) for player in racing)
        all_sit_out = all(settling.sits_out(self, self._hooks, turn) for turn in turns)
        return all_sit_out or self._is_stalemate(going_on)

    # A ruleset is a value, and its config is the whole of it.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.config == self.config

    def __hash__(self) -> int:
        return hash(self.config)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(config={self.config!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (type(self), self.config)

    def __setattr__(self, name: str, value: object) -> None:
        if self._is_built and not name.startswith("_"):
            raise attrs.exceptions.FrozenInstanceError
        super().__setattr__(name, value)


def _check_card(question: Question, bank: Sequence[Card]) -> None:
    if question.rule or question.card not in range(len(bank)):
        raise SetupError(f"The question is card {brief(question.card)}, which the bank lacks.")
    card = bank[question.card or 0]
    if (question.text, {*question.options}) != (card.question, {*(card.choices or (RIGHT, WRONG))}):
        raise SetupError(f"The question is not that of card {question.card} in this game's bank.")


def _is_of(state: object, state_class: type) -> bool:
    """A plugin may subclass a game's state. A built-in game's subclass is that game's alone."""
    for kind in type(state).__mro__:
        if kind is state_class or kind.__module__.startswith("boardrace."):
            return kind is state_class
    return False


def _rebuilt(kind: Callable[[object], object], config: object) -> object:
    with trusting():  # It was checked when it was first built.
        return kind(config)


AnyRace: TypeAlias = BareRace[Any]
"""A race of any class of state."""


def every_count(dice: Dice, rules: Iterable[AnyRule]) -> list[int]:
    """Every count that is not simply the whole roll, smallest first."""
    counts = {count for each in (*dice.counts.values(), *dice.all_out.values()) for count in each}
    if dice.kept:
        counts.update(count for roll in dice.die for count in dice.counts_of(roll))
    for rule in rules:
        added, what = rule.adds_counts, f"adds_counts of the rule {rule.offers_as!r}"
        if not isinstance(added, tuple | list | range):
            raise SetupError(f"The {what} must be a tuple, such as (20,), not {brief(added)}.")
        counts.update(require_whole(f"A count in {what}", n, 1, LARGEST_COUNT) for n in added)
    return sorted(counts)
