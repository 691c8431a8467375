"""A whole game, from a board, dice and rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import attrs

from boardrace.config.bank import Card, bank_in, questions_option
from boardrace.config.house_rules import house_rules_in, house_rules_option
from boardrace.config.options import make_canonical, name_option, notes_option
from boardrace.config.rule_class import misspelt_hook
from boardrace.config.trust import is_trusted
from boardrace.core.die import Roll
from boardrace.core.errors import ConfigError, IllegalMove, Problem, SetupError
from boardrace.core.move import Move
from boardrace.core.numbers import require_whole
from boardrace.dice.dice import Dice
from boardrace.engine.outcome import require_position
from boardrace.engine.referee import Stacking
from boardrace.engine.rule import AnyRule, HouseRule, Rule, is_built_in
from boardrace.engine.state import RaceState
from boardrace.languages.sentences import translate
from boardrace.languages.text import brief, either, one_line
from boardrace.play.showing import unpainted
from boardrace.race import bots, endless, notation, rule_sheet
from boardrace.race.board import Board
from boardrace.race.compiled import CompiledRace
from boardrace.race.lone_piece import LonePiece
from boardrace.race.pictures.geometry import MapGeometry
from boardrace.race.pictures.plan import Plan
from boardrace.race.pictures.race_geometry import MapWithCells, RaceGeometry
from boardrace.race.prospects import Prospects
from boardrace.race.rules.entering import Enter
from boardrace.race.rules.finishing import Overshoot
from boardrace.race.rules.square_effects import all_squares
from boardrace.race.rules.squares import Squares
from boardrace.race.usual_sentences import usual_sentences
from boardrace.render.look import Look, language_for
from boardrace.render.style import Highlight, LastMove, Style, style_of

# It is covariant so that every game is a plain `Race`, as at run time. The price is that a type
# checker then lets that `Race` be given another game's state, which `validate` refuses.
if TYPE_CHECKING:  # The default lets a game subclass plain `Race`. Python has it from 3.13.
    import typing_extensions

    R = typing_extensions.TypeVar("R", bound=RaceState, covariant=True, default=RaceState)
else:
    R = TypeVar("R", bound=RaceState, covariant=True)


@attrs.frozen(kw_only=True)
class RaceConfig:
    """The keys that any game has, such as `name` and `house_rules`. Subclass it for more.

    Attributes:
        look: The `[look]`: the colours and words of its picture.

    Examples:
        >>> config = RaceConfig(name="Dash")
        >>> config.name, config.house_rules
        ('Dash', ())
    """

    name: str | None = name_option()
    notes: tuple[str, ...] = notes_option()
    questions: tuple[Card, ...] = questions_option()
    house_rules: tuple[HouseRule[Any], ...] = house_rules_option()
    look: Look = attrs.Factory(Look)

    def __attrs_post_init__(self) -> None:
        make_canonical(self)


class Race(CompiledRace[R]):  # type: ignore[type-var]
    """A `Ruleset` for any board, dice and rules, with every optional ability.

    Subclass it with a constructor that takes a config, and hands these on.

    Args:
        config: The game's `RaceConfig`. Its house rules are added to `rules`.
        board: The cells, and the routes over them.
        dice: What is thrown.
        rules: In the order in which they are asked, but that `Enter` and `Overshoot` come first.
            With none, a piece enters by its count, shares any cell, and needs the exact count to
            finish.
        pieces: How many each player has.
        players: How many may play: one number, or several.
        pieces_out: How many of each player's pieces begin on the first cell.
        start_on: In place of `pieces_out`, the position on which each piece begins: one list for
            each seat, or one alone for all. Any piece that is left out waits off the board.
        captured_to: The position to which a captured piece goes back. One that had not got past
            it goes to 0.
        pieces_to_win: How many a player must bring home. By default, all.
        stacking: What a player's pieces on one position are. `"apart"` gives each its own move,
            `"alike"` gives one move that takes the first, and `"together"` one that takes all.
        teams: Whether players half the table apart are partners, who win when both finish. That
            takes an even number, four or more. Any other number play alone.
        may_pass: Whether a player may pass even if a piece could move.
        play_on: Whether the others play on after the first finish.
        tokens: Whether a player's entry of `positions` is just their one piece's position.

    Attributes:
        game: The name of its `Plugin`, which a house rule's `games` may give.
        called: Its title, where the config has no `name`.
        state_class: The class of its states.
        ends_early: Whether its own rules may `finish` a player, or `draw`. If not, `validate`
            holds the places to what the positions say.
        config: The config that it was made with.
        rules: All of its rules, with the house rules.
        bots: The bots that play it, by name, unless its `Plugin` has others of those names.
        board: The cells, and the routes over them.
        dice: What is thrown.
        pieces: How many pieces each player has.
        pieces_to_win: How many of them a player must bring home.
        stacking: What a player's pieces on one position are, as given.
        may_pass: Whether a player may pass even if a piece could move.
        teams: Whether players half the table apart are partners.
        play_on: Whether the others play on after the first finish.
        pieces_out: How many of each player's pieces begin on the first cell, as given.
        start_on: Where each piece begins, for each seat or else for all.
        captured_to: The position to which a captured piece goes back.
        players: Each number of players that it is for.

    Raises:
        ConfigError: A house rule does not fit the game, or a game might never end.
        SetupError: An argument is out of range.

    Examples:
        >>> from boardrace.race import Board, Capture, Dice, Route
        >>> class Dash(Race):
        ...     def __init__(self, config=RaceConfig()):
        ...         board = Board("a b c d e f", Route("a b c d e f"))
        ...         super().__init__(config, board, Dice([1, 2, 3]), [Capture()], pieces=2)
        >>> dash = Dash()
        >>> state = dash.setup(((1, 0), (3, 0)))
        >>> print(*dash.events(state, dash.legal_moves(state, 2)[0])[1:3])
        Player 1 moves piece 1 forward 2 squares. Player 1 sends Player 2's piece 1 back.
    """

    bots: ClassVar[Mapping[str, Callable[..., Move]]] = {
        "greedy": bots.greedy,
        "expert": bots.expert,
    }

    def __init__(
        self,
        config: object,
        board: Board,
        dice: Dice,
        rules: Iterable[AnyRule] = (),
        *,
        pieces: int = 1,
        players: int | Sequence[int] = range(1, 5),
        pieces_out: int = 0,
        start_on: Sequence[Sequence[int]] = (),
        captured_to: int = 0,
        pieces_to_win: int | None = None,
        stacking: Stacking = "apart",
        teams: bool = False,
        may_pass: bool = False,
        play_on: bool = False,
        tokens: bool = False,
    ) -> None:
        if not isinstance(board, Board) or not isinstance(dice, Dice):
            raise SetupError(f"A Race needs a Board and Dice, not {brief((board, dice))}.")
        self.config, self.board, self.dice = config, board, dice
        self.pieces = require_whole("pieces", pieces, 1, 1 if tokens else None)
        self.pieces_out = require_whole("pieces_out", pieces_out, 0, pieces)
        self.pieces_to_win = require_whole("pieces_to_win", pieces_to_win or pieces, 1, pieces)
        self.stacking, self.teams, self.play_on, self._tokens = stacking, teams, play_on, tokens
        self.may_pass = may_pass
        seats = len(board.routes) if board.routes[1:] else None
        counts = [players] if isinstance(players, int) else players
        self.players = [n for n in counts if n <= (seats or n)]
        if not self.players or stacking not in ("apart", "alike", "together"):
            raise SetupError(
                f"A game cannot have players={players} and stacking={stacking!r} here."
            )
        self.start_on = self._checked_start(start_on or [(board.first,) * self.pieces_out])
        for route in board.routes if captured_to else ():
            require_position("captured_to", captured_to, route.places - route.home)
        self.captured_to = captured_to
        own = list(rules)
        if strangers := [rule for rule in own if not isinstance(rule, Rule)]:
            raise SetupError(f"{brief(strangers[0])} is not an instance of a Rule.")
        for rule in own:
            if not is_built_in(rule) and (slip := misspelt_hook(type(rule))):
                raise SetupError(f"The rule {type(rule).__name__} {slip}.")
        self._house_rules = house_rules_in(config)
        self._check_house_rules()
        self.rules = tuple(sorted([*own, *self._house_rules], key=_place_in_order))
        super().__init__()
        self._check_marks()
        self._check_bank()
        if any(map(any, self.start_on)):
            self.validate(self.start(self.players[-1]))
        if not is_trusted():
            self.refuse_endless()
        self._is_built = True

    def refuse_endless(self) -> None:
        """Raise `ConfigError` if a game might never end. The constructor calls it.

        It looks for a place from which a piece alone could not get home, and for a game that nobody
        could win. Override it if only another piece can free a piece in your game.
        """
        if problem := endless.problem_of(self):
            raise ConfigError([problem])

    def dead_ends(self, seat: int = 0) -> list[int]:
        """The positions that a piece of this seat can reach, and alone never get home from."""
        return sorted(LonePiece(self, seat).dead_ends())

    def _rough_chance(self, state: RaceState, player: int) -> float:
        return self._for_the_seating(Prospects, state).chance(state, player)

    def to_notation(self, state: R) -> str:  # type: ignore[misc]
        """The whole of a state as one line, such as `14,0,0,0/3,0,0,0 1`, to show or to store.

        Raises:
            SetupError: `state` is not a state of this game.
        """
        return notation.to_notation(self, state)

    def from_notation(self, text: str) -> R:
        """The state that a line from `to_notation`, or from a person, stands for.

        Raises:
            SetupError: The line is no position of this game. The message names the part at fault.
        """
        return notation.from_notation(self, text)

    @cached_property
    def geometry(self) -> RaceGeometry[R]:
        """Where everything is on the board, and what each of its `cells` is.

        A game whose numbered `Board` has no cells may give its own, whose `cells` is
        `Cells(rules)`. The usual pictures then have each square where that puts it, and waiting
        pieces in a strip one square high below them.
        """
        return self._map

    @cached_property
    def _map(self) -> MapWithCells:
        return MapWithCells(self)

    @cached_property
    def _plan(self) -> Plan:
        is_own = not self.board._squares
        geometry = cast("RaceGeometry[RaceState]", self.geometry) if is_own else self._map
        return Plan(self, geometry, self._cells_named)

    def _cells_named(self) -> set[str]:
        return rule_sheet.cells_named(self, self.sentences())

    def to_svg(
        self,
        state: R | None = None,
        *,
        names: Sequence[str] = (),
        colours: Sequence[str] = (),
        highlight: Iterable[Highlight] = (),
        last_move: LastMove = None,
        low_ink: bool = False,
        turn: bool = False,
        roll: Roll | None = None,
        language: str | None = None,
    ) -> str:
        """The board as an SVG document, with the pieces of `state`. Jupyter shows it inline.

        Names and labels are escaped, so they may come from strangers. To animate the picture,
        change the `transform` of a `<g class="piece">`, which has `data-player` and `data-piece`.
        A square is 100 units wide, and the origin is the board's top left corner.

        A cell of a map shows its name only if a rule or another square speaks of it. Waiting pieces
        stand in an empty corner, or else in a tray under the board. There is no tray if every piece
        begins on the board and no rule sends one off.

        Args:
            state: The position. Without one, the board is empty.
            names: The players' names, in order.
            colours: Their colours, such as `"teal"` or `"#cde4f5"`, in place of the config's.
            highlight: Any mix of the numbers that the board prints, `(player, piece)` pairs, and
                points from `geometry`, such as a cell's `centre`. On a board that prints no
                numbers, a number counts along the first route from 1, or round Ludo's track from 0.
            last_move: The events of the move that led to `state`, to draw the way that each piece
                went; or the `Move`, for one straight arrow.
            low_ink: Whether to leave large areas white, for printing.
            turn: Whether to say, under the title, whose turn it is or who has won.
            roll: The mover's roll, such as a game's `pending_roll`, to say there too.
            language: The language of its words, such as `"es"`. By default, the config's.

        Raises:
            SetupError: `state` is not a state of this game, or an option does not fit it.
        """
        if state is not None:
            self.validate(state)
            if roll is not None and state.roll is None and not state.is_over:
                try:
                    roll = self.die(state).check(roll)
                except IllegalMove as error:
                    raise SetupError(f"roll: {error}") from None
        language = language_for(self, language)
        style = style_of(
            self._title_in(language),
            getattr(self.config, "look", None) or Look(),
            self.geometry,
            state,
            seats=self._most_seats,
            seated=state.seats if state else None,
            names=names,
            colours=colours,
            highlight=highlight,
            last_move=last_move,
            low_ink=low_ink,
            turn=turn,
            roll=roll,
            language=language,
        )
        marks = {
            self.geometry.point(seat, at): mark
            for at, mark in self._loose_marks(language).items()
            for seat, route in enumerate(self.board.routes)
            if at in route.cells
        }
        return self.draw(state, attrs.evolve(style, marks=marks))

    def to_text(
        self,
        state: R,  # type: ignore[misc]
        paint: Callable[[str, int], str] | None = None,
        *,
        language: str | None = None,
    ) -> str:
        """The board for a terminal. `paint(text, seat)` colours what belongs to a seat."""
        language = language_for(self, language)
        marks = sorted(self._loose_marks(language).items())
        key = f"({', '.join(f'{at}: {one_line(mark)}' for at, mark in marks)})"
        board = self.draw_text(state, paint or unpainted, language)
        return f"{board}\n{key}" if marks else board

    def draw(self, state: R | None, style: Style) -> str:
        """Draw for `to_svg`, once the options are checked."""
        from boardrace.race.pictures.drawing import draw

        return draw(self._plan, state, style)

    def draw_text(self, state: R, paint: Callable[[str, int], str], language: str | None) -> str:  # type: ignore[misc]
        """Draw for `to_text`."""
        from boardrace.race.pictures.text import draw

        return draw(self._plan, state, paint, language)

    def rule_sheet(self, language: str | None = None) -> str:
        """This config's rules in plain sentences, as `boardrace.plugins.HasRuleSheet` describes.

        The `language` is a code such as `"es"`. By default, it is the config's.
        """
        return rule_sheet.rule_sheet(self, self.sentences(), language_for(self, language))

    def sentences(self) -> Iterator[tuple[str, str]]:
        """What the rule sheet says besides the rules' own sentences, each with its topic.

        The topics, in order, are `"setting up"`, `"moving"`, `"coming on"`, `"route"`, `"jumps"`,
        `"squares"`, `"questions"`, `"sixes"`, `"counts"`, `"capturing"`, `"together"`,
        `"rewards"`, `"duties"` and `"winning"`. Each makes a paragraph, and `"places"` ends the
        last.
        """
        return usual_sentences(self)

    def answer_key(self, language: str | None = None) -> str:
        """A title, and a line for each square and each card that has an `answer`, if any has."""
        return rule_sheet.answer_key(self, self.sentences(), language_for(self, language))

    def _checked_start(self, start_on: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
        if len(start_on) not in (1, self._most_seats) or max(map(len, start_on)) > self.pieces:
            raise SetupError(
                f"start_on needs one list, or one for each of {self._most_seats} seats, of at most "
                f"{self.pieces} positions. It is {brief(start_on)}."
            )
        return tuple((*hand, *[0] * (self.pieces - len(hand))) for hand in start_on)

    def _check_house_rules(self) -> None:
        problems = []
        for rule in self._house_rules:
            try:
                if rule.games and self.game not in rule.games:
                    raise ValueError(f"it is a house rule of {either(rule.games, 'and')} alone")
                rule.check(self.config)
            except ValueError as error:
                problems.append(Problem(f"house_rules.{rule.name}", str(error)))
        if problems:
            raise ConfigError(problems)

    def _check_marks(self) -> None:
        places = frozenset().union(*(route.places for route in self.board.routes))
        for rule in self.rules:
            for at in (at for at in rule.marks(self) if at not in places):
                name = type(rule).__name__
                raise SetupError(f"{name} names {brief(at)}, which is no position of a route.")
            for at, end in rule.every_lead() if isinstance(rule, Squares) else ():
                if end not in places:
                    raise SetupError(f"Squares leads from {at} to {end}, which is no position.")

    def _check_bank(self) -> None:
        has_bank, draws = bank_in(self.config), any(each.draws for each in all_squares(self))
        if has_bank and not draws:
            raise ConfigError([Problem("questions", "no square of this game draws from a bank")])
        if draws and not has_bank:
            raise ConfigError([Problem("questions", "this game needs a bank to draw from")])

    def _loose_marks(self, language: str | None) -> dict[int, str]:
        """A game's own picture knows its own rules, and the house rules' marks are laid over it."""
        if isinstance(self.geometry, MapGeometry) or type(self).draw is Race.draw:
            return {}
        marks: dict[int, list[str]] = defaultdict(list)
        for rule in self._house_rules:
            for at, mark in rule.marks(self).items():
                marks[at] += [translate(mark, language)] if mark else []
        return {at: " ".join(each) for at, each in marks.items()}

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _place_in_order(rule: AnyRule) -> tuple[bool, bool]:
    """Where a walk ends must be settled before any rule looks at that square."""
    return rule.acts_last, not isinstance(rule, Enter | Overshoot)
