"""Every sentence of every preset's rule sheet is true, in play or on the board.

Each check `says` the words that it answers for, and is given the claims that they make. A sentence
that no check says fails the test, so a new sentence needs a new check.
"""

import math
import re
from collections import Counter
from functools import cache
from itertools import accumulate, pairwise, product

import pytest

import boardrace
from boardrace import SetupError
from boardrace.events import Bounced, Captured, CountsLost, ExtraRoll
from tests.support import EVERY_PRESET, player_counts

CHECKS = {}


def says(words):
    """`words` is a pattern for whole sentences, in which `#` is a number and `@` some squares."""
    words = words.replace("#", r"(\d+|one)").replace("@", r"(on (?:[^,.]|, \d)+?)")

    def register(check):
        CHECKS[re.compile(rf"(?:{words})\.\s*")] = check
        return check

    return register


def claims_in(sheet):
    """Each check that the sheet calls for, with what its words claim."""
    _, text = sheet.split("\n\n", 1)
    while text:
        matches = [match for pattern in CHECKS if (match := pattern.match(text))]
        assert len(matches) == 1, f"one check should say: {text.partition('.')[0]}."
        words = ["1" if word == "one" else word or "" for word in matches[0].groups()]
        yield CHECKS[matches[0].re], [int(word) if word.isdigit() else word for word in words]
        text = text[matches[0].end() :]


def verify(preset, sheet):
    table = Table(preset)
    for check, claims in claims_in(sheet):
        check(table, *claims)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_every_sentence_is_true(preset):
    verify(preset, boardrace.load(preset).rule_sheet())


@pytest.mark.parametrize(
    ("preset", "true", "false"),
    [
        ("parchis", "anticlockwise", "clockwise"),
        ("ludo", "clockwise", "anticlockwise"),
        ("ludo", "52 squares", "51 squares"),
        ("ludo-danish", "4 or 11", "4"),
        ("aeroplane-chess", "4 and then 12", "12 and then 4"),
        ("chowka-bara", "counts as 8", "counts as 5"),
        ("game-of-the-goose", '"Maze"', '"Inn"'),
        ("juego-de-la-oca", "miss 3 turns", "miss 2 turns"),
        ("pachisi", "a 6, a 10 or a 25 will do", "a 6 will do"),
        ("petits-chevaux", "only with a 3", "only with a 2"),
        ("royal-game-of-ur", "safe on a rosette", "safe on a square of dots"),
        ("yut-nori", "a 4 or a 5, keep", "a 5, keep"),
        ("chutes-and-ladders", "98 to 78", "98 to 79"),
        ("ludo", "Take turns.", "Take turns. The youngest starts."),
    ],
)
def test_a_false_or_unchecked_sentence_fails(preset, true, false):
    sheet = boardrace.load(preset).rule_sheet()
    assert true in sheet
    with pytest.raises(AssertionError):
        verify(preset, sheet.replace(true, false))


def test_no_preset_is_left_out():
    assert {*EVERY_PRESET} == {*boardrace.presets()} - {"race"}


def test_every_check_is_used():
    sheets = [boardrace.load(preset).rule_sheet() for preset in EVERY_PRESET]
    assert {check for sheet in sheets for check, _ in claims_in(sheet)} == set(CHECKS.values())


# Where 3 and the square before it will not do: a square that opponents share, and that is plain.
PLAIN = {"aeroplane-chess": 5, "game-of-the-goose": 4, "pachisi": 11, "royal-game-of-ur": 6}


@cache
def loaded(preset, changes):
    return boardrace.load({"extends": preset, **dict(changes)})


class Table:
    """Player 0's view of a game. On every Ludo board, 2, 3, 4, 6 and 7 are plain squares.

    Attributes:
        counts: The steps forward that a roll can give.
        step: The fewest of those.
        plain: A square that does nothing, and `near` is a `step` before it.
        far: A square for a second piece, out of the way of the first.
    """

    def __init__(self, preset, **changes):
        self.preset, self.rules = preset, loaded(preset, tuple(changes.items()))
        self.board, self.start = self.rules.config.board, self.rules.start()
        self.route = self.rules.board.routes[0]
        self.home = self.route.finish
        self.rolls = sorted(self.rules.die(self.start))
        self.theirs = cache(self.theirs)
        self.is_ludo = hasattr(self.board, "seats")
        self.has_pairs = isinstance(self.rolls[0], tuple)
        self.is_split = self.rules.config.rules.split_dice
        totals = {total(roll) for roll in self.rolls if total(roll) > 0}
        self.counts = range(1, 7) if self.is_split else sorted(totals)
        self.step, self.plain = self.counts[0], PLAIN.get(preset, 3)
        self.near, self.far = self.plain - self.step, 20 if self.home > 40 else self.plain + 4
        self.track = [at for at in self.route.cells if at not in self.route.home]
        if self.is_ludo:
            self.column = self.board.column
            self.track = range(1, self.column.start)

    def hand(self, *pieces, rest=0):
        return (*pieces, *[rest] * (self.board.pieces - len(pieces)))

    def theirs(self, mine, player=1):
        """Another player's position on the square where `mine` is, if any."""
        if self.is_ludo:
            point, seat = self.rules.geometry.point, self.start.seats[player]
            return next((at for at in self.track if point(seat, at) == point(0, mine)), None)
        route = self.rules.routes(self.start)[player]
        return next(iter(route.positions_on(self.route.cells[mine])), None)

    def at(self, *mine, them=(), owner=1, rest=0):
        """My pieces, and another player's, both placed by my positions."""
        hands = [self.hand(*mine, rest=rest), *[self.hand()] * (len(self.start.positions) - 1)]
        hands[owner] = self.hand(*(self.theirs(at, owner) for at in them))
        has_tokens = isinstance(self.start.positions[0], int)
        return self.rules.setup([hand[0] for hand in hands] if has_tokens else hands)

    def short_of_home(self, steps):
        return self.route.paths(self.home, -steps)[0][-1]

    def roll_for(self, count):
        """A roll that gives that many steps. With two dice apart, the other die is a spare."""
        if self.is_split:
            return count, 1 if count == 6 else 6
        return next((roll for roll in self.rolls if total(roll) == count), None)

    def moves(self, state, count):
        """The moves of that many steps."""
        roll = self.roll_for(count) if self.rules.needs_roll(state) else state.roll
        moves = self.rules.legal_moves(state, roll) if roll else ()
        return [move for move in moves if move.piece is not None and move.count == count]

    def move_of(self, state, count, piece=0):
        return next((move for move in self.moves(state, count) if move.piece == piece), None)

    def move(self, state, count, piece=0):
        """The state after a piece takes `count` steps, or None if it may not."""
        move = self.move_of(state, count, piece)
        return move and self.rules.apply(state, move)

    def end(self, state, count):
        """Where my first piece is after `count` steps, or None if it may not take them."""
        after = self.move(state, count)
        return after and after.pieces(0)[0]

    def captures(self, state, count):
        move = self.move_of(state, count)
        told = self.rules.events(state, move) if move else ()
        return [(event.player, event.piece) for event in told if isinstance(event, Captured)]

    def play(self, state, *rolls):
        """Play whole rolls, each time by the first legal move."""
        for roll in rolls:
            state = self.rules.apply(state, self.rules.legal_moves(state, roll)[0])
            while not (state.is_over or self.rules.needs_roll(state)):
                state = self.rules.apply(state, self.rules.legal_moves(state, roll)[0])
        return state

    def landing(self, square, them=()):
        """A state, and the count that takes my first piece from there onto a square."""
        for count in (count for count in self.counts if count <= square):
            state = self.at(square - count, them=them)
            if self.move_of(state, count):
                return state, count
        raise AssertionError(f"no piece can land on {square}")

    def stuck(self, roll):
        """A state in which the roll moves nothing."""

        def states():
            yield self.at(0)
            for front in range(self.home - 1, self.home - 4, -1):
                yield self.at(*range(front, front - self.board.pieces, -1))
            yield self.at(self.short_of_home(1), rest=self.home)
            yield self.at(1, them=[1 + total(roll)])

        return next(s for s in states() if self.rules.legal_moves(s, roll)[0].piece is None)

    def named(self, words):
        """The rolls that words such as `a 6` or `doubles` mean."""
        if words == "doubles":
            return [roll for roll in self.rolls if roll[0] == roll[1]]
        return [roll for roll in self.rolls if total(roll) in numbers(words)]

    def squares(self, words):
        """My positions that words such as `on a goose or on "Inn" (square 19)` mean."""
        places = words.removeprefix("on ").split(" or on ")
        found = [self._squares(place) for place in places]
        assert all(found), f"nothing is {words}"
        return sorted({at for each in found for at in each})

    def _squares(self, place):
        if "start square" in place:
            offsets = numbers(place) or [0]
            return [at for at in self.track if (at - 1) % self.board.arm in offsets]
        if place.startswith("square"):
            return numbers(place)
        shown = {at: self.board.special.get(cell) for at, cell in self.route.cells.items()}
        shown = {at: square for at, square in shown.items() if square}
        if not (label := re.search(r'(?<=").+(?=")|(?<=marked )\d+', place)):
            icons = self.rules.board.icons
            return [at for at in shown if icons.get(self.route.cells[at]) == place.split()[-1]]
        found = [at for at, square in shown.items() if square.label == label[0]]
        if "in your own colour" in place:
            return [at for at in found if shown[at].seats == (1,)]
        return [at for at in found if "(square" not in place or at in numbers(place)]

    @property
    def six(self):
        return next(roll for roll in self.rolls if self.play(self.at(2), roll).player == 0)

    @property
    def entry(self):
        return next(count for count in self.counts if self.move(self.at(0), count))

    def nearly_finished(self, *players):
        """A game of four, in which these players each need a `step`."""
        if len(self.route.home) == 1:
            last = self.hand(self.short_of_home(self.step), rest=self.home)
        else:
            last = (*self.column[1:], self.track[-1])
        return self.rules.setup([last if p in players else self.hand() for p in range(4)])

    def is_drawn(self, kind):
        """Whether the picture has something of this class."""
        return f'class="{kind}"' in self.rules.to_svg()


def total(roll):
    return sum(roll) if isinstance(roll, tuple) else roll


def numbers(words):
    return [int(number) for number in re.findall(r"\d+", str(words))]


# Setting up


@says("Up to # can play")
def players_up_to(t, most):
    assert player_counts(t.rules) == list(range(2, most + 1))
    assert len(t.rules.start(1).positions) == 1


@says("The game is for #(?: (to|or) #)? players")
def players(t, fewest, word, most):
    counts = range(fewest, most + 1) if word == "to" else filter(None, (fewest, most))
    assert player_counts(t.rules) == list(counts)
    with pytest.raises(SetupError):
        t.rules.start(1)


@says("Each player has # pieces?")
def pieces(t, count):
    assert {len(t.start.pieces(player)) for player in (0, 1)} == {count}


@says("Your piece starts (?:off the board|on square #)")
def piece_starts(t, square):
    assert {t.start.pieces(player) for player in (0, 1)} == {(square or 0,)}


@says("Put # pieces? on your start square")
def pieces_out(t, count):
    assert set(t.start.positions) == {t.hand(*[1] * count)}


@says("A piece waits in its base, off the board, until it comes on")
def waiting(t):
    assert all(0 in hand for hand in t.start.positions)
    assert 0 not in t.route.cells
    assert t.end(t.at(0), t.entry) in t.route.cells


# Throwing and moving


@says("Take turns")
def turns(t):
    seats = min(4, max(player_counts(t.rules)))
    state, order = t.rules.start(seats), []
    for _ in range(14):
        order.append(state.player)
        state = t.play(state, (1, 2) if t.has_pairs else 2)
    assert {*order} == {*range(seats)}
    assert {(after - before) % seats for before, after in pairwise(order)} <= {0, 1}


@says("On your turn, roll (?:the die|# dice( and add them up)?)")
def dice(t, count, adds):
    throws = [tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count or 1)]
    chances = {roll if count else (roll,): p for roll, p in t.rules.die(t.start).items()}
    assert {roll: p * len(throws) for roll, p in chances.items()} == Counter(throws)
    for roll in t.rolls if adds else ():
        assert [move.steps for move in t.rules.legal_moves(t.at(1), roll)] == [sum(roll)]


@says(
    r"On your turn, throw # [\w ]+, and count the [\w ]+ that are up"
    r"(?:\. A throw with no (?:mouth|flat side) up counts as #)?"
    r"(?:\. A throw with just one up counts as #)?"
    r"(?:\. One of them is marked\. If it alone is up, that counts as -#)?"
)
def lots(t, count, none, one, back):
    def score(throw):
        if back and throw[0] == sum(throw) == 1:
            return -back
        return {0: none, 1: one}.get(sum(throw)) or sum(throw)

    scores = Counter(map(score, product((0, 1), repeat=count)))
    assert {roll: p * 2**count for roll, p in t.rules.die(t.start).items()} == scores


@says("Move your piece forward that many squares")
def only_piece_moves(t):
    for start, count in product((1, 10, 40), t.counts):
        move = t.move_of(t.at(start), count)
        assert move.path[:count] == tuple(range(start + 1, start + count + 1))


@says("(?:Move|For each, move) one of your pieces forward that many squares")
def piece_moves(t):
    t = Table(t.preset, must=(), keep_rolls=())
    for count in t.counts:
        moves = t.moves(t.at(t.near, t.far), count)
        ends = {move.piece: move.landed for move in moves if move.start}
        assert ends == {0: t.near + count, 1: t.far + count}


@says("Follow the numbers")
def numbered(t):
    picture = t.rules.to_svg()
    assert [at for at in range(1, t.home) if f">{at}<" not in picture] == []
    assert t.move_of(t.at(1), 3).path[:3] == (2, 3, 4)


@says("Follow the arrows")
def arrows(t):
    assert t.is_drawn("way")
    assert t.move_of(t.at(t.near), 2).path == (t.near + 1, t.near + 2)


@says("Each die is a move of its own, and you choose which to play first")
def split_dice(t):
    state = t.at(20)
    moves = t.rules.legal_moves(state, (1, 2))
    left = [(move.end, t.rules.apply(state, move).counts) for move in moves]
    assert left == [(21, (2,)), (22, (1,))]


@says("You must move if you can")
def must_move(t):
    t = Table(t.preset, keep_rolls=())
    for roll in filter(total, t.rolls):
        assert None not in [move.piece for move in t.rules.legal_moves(t.at(2), roll)]


@says("You may always pass, even if you could move")
def may_pass(t):
    for roll in t.rolls:
        assert {None, 0} <= {move.piece for move in t.rules.legal_moves(t.at(2), roll)}


@says("If you cannot, the roll is lost")
def roll_lost(t):
    # Where a piece bounces, or needs no exact number, it can always move.
    t = t if t.has_pairs else Table(t.preset, entry_tries=1, overshoot="stay")
    state = t.stuck(roll := t.roll_for(3))
    after = t.play(state, roll)
    assert (after.positions, after.player) == (state.positions, 1)


@says("What you cannot play is lost")
def die_lost(t):
    state = t.rules.apply(t.at(t.home - 2), t.rules.legal_moves(t.at(t.home - 2), (1, 3))[0])
    (move,) = t.rules.legal_moves(state, (1, 3))
    assert CountsLost(0, (3,)) in t.rules.events(state, move)
    assert t.rules.apply(state, move).player == 1


@says("A roll of # moves nothing")
def blank(t, roll):
    after = t.play(t.at(2), roll)
    assert (after.positions, after.player) == (t.at(2).positions, 1)


@says("A roll of -# moves a piece back # square")
def stepping_back(t, roll, steps):
    assert t.play(t.at(t.plain), -roll).positions[0] == t.hand(t.plain - steps)


@says(r"If you roll ([\w ]+) with no piece in your base, move # squares instead")
def long_six(t, six, steps):
    (roll,) = t.named(six)
    for state, far in ((t.at(2, rest=t.home), steps), (t.at(2), roll)):
        assert t.play(state, roll).positions[0][0] == 2 + far


@says(
    "If you roll doubles with no piece in your base, you also play the two numbers underneath the "
    "dice, which makes four moves"
)
def bottoms(t):
    for top, _ in t.named("doubles"):
        state, counts = t.at(2, rest=t.home), []
        while not counts or state.counts:
            move = t.rules.legal_moves(state, (top, top))[0]
            state, counts = t.rules.apply(state, move), [*counts, move.count]
        assert sorted(counts) == sorted([top, 7 - top] * 2)
    assert t.play(t.at(2), (1, 1)).positions[0][0] == 4


# Coming on


@says(
    r"To bring a piece on, you need ([\w ,]+?)(?: or two dice that add up to #)?\. "
    r"(?:Put it on your start square\. It goes no further in that move"
    "|(It comes on by moving that many squares))"
)
def entering(t, needed, added, walks):
    for roll in t.rolls:
        faces = roll if t.has_pairs else (roll,)
        comes_on = {*faces} & {*numbers(needed)} or sum(faces) == added
        moves = t.rules.legal_moves(t.at(0, t.far), roll)
        ends = {move.end for move in moves if move.start == 0}
        assert ends == ({roll if walks else 1} if comes_on else set())


@says(
    "But while all your pieces are waiting, any roll brings one on"
    "|A piece comes on with an ordinary move, whose first step is onto the board"
)
def entering_freely(t):
    t = Table(t.preset, keep_rolls=())
    assert [t.end(t.at(0), count) for count in t.counts] == t.counts


@says(
    "If all your pieces are in your base or home, you get up to # tries in your turn to bring "
    "one on"
)
def tries(t, count):
    for state in (t.at(0), t.at(t.home)):
        players = [t.play(state, *[2] * rolls).player for rolls in range(1, count + 1)]
        assert players == [0] * (count - 1) + [1]
    assert t.play(t.at(2), 2).player == 1


@says("From the start, a # and a # will take you straight to square #")
def opening(t, first, second, square):
    assert t.play(t.start, (first, second)).pieces(0) == (square,)
    assert t.play(t.at(1), (first, second)).pieces(0) == (1 + first + second,)


# Rolling again


@says(r"If you roll ([\w ,]+), make your move, if any, and then roll again")
def extra_roll(t, six):
    state = t.at(2)
    assert [roll for roll in t.rolls if t.play(state, roll).player == 0] == t.named(six)
    assert all(t.play(state, roll).positions != state.positions for roll in t.named(six))
    # Without a bounce, pieces near home can do nothing with a large roll.
    t = Table(t.preset, overshoot="stay", doubles_use_bottoms=False)
    state = t.stuck(roll := t.named(six)[-1])
    after = t.play(state, roll)
    assert (after.positions, after.player) == (state.positions, 0)


@says("There is no limit to how often you can do that")
def no_third_six(t):
    state = t.at(0)
    for _ in range(4):
        before, state = state, t.play(state, t.rolls[-1])
        assert state.player == 0
        assert state.positions != before.positions


@says(
    r"But if you roll ([\w ]+) three times in a row, do not move the third time\. Your turn is over"
)
def third_six(t, six):
    for roll in t.named(six):
        state = t.play(t.at(2), roll, roll)
        assert [move.forfeit for move in t.rules.legal_moves(state, roll)] == [True]
        assert (state.player, t.play(state, roll).player) == (0, 1)


@says("Go back to where you were before the first of the three")
def piece_undone(t):
    assert t.play(t.at(2), *[t.six] * 3).positions == t.at(2).positions


@says(
    r"Put every piece back where it was before the first of the three\. "
    "That goes for your opponents' pieces too"
)
def pieces_undone(t):
    state = t.at(2, them=[8])
    assert t.captures(state, 6)
    assert t.play(state, *[t.six] * 3).positions == state.positions


@says("Your first two rolls still count")
def two_sixes_stand(t):
    assert t.play(t.at(2), *[t.six] * 3).positions[0][0] == 14


@says(
    "The piece that you moved last in this turn goes back to your base, unless it has already "
    "left the track"
)
def last_to_base(t):
    assert t.play(t.at(2, 30), *[t.six] * 3).positions[0] == t.hand(0, 30)
    assert t.play(t.at(t.column[0] - 12, 30), *[t.six] * 3).positions[0] == t.hand(t.column[0], 30)


@says("Your furthest piece that is not yet home goes back to your base")
def leader_to_base(t):
    state = t.at(2, t.column[0], t.home)
    assert t.play(state, *[(1, 1)] * 3).positions[0] == t.hand(6, 0, t.home)


@says(
    r"If you roll ([\w ]+), keep it and roll again\. "
    "Then play your rolls one at a time, in any order, with any pieces"
)
def keeping(t, kept):
    state = t.at(1, 12)
    assert [r for r in t.rolls if t.play(state, r).positions == state.positions] == t.named(kept)
    for roll in t.named(kept):
        moves = t.rules.legal_moves(t.play(state, roll), 2)
        assert {(move.piece, move.count) for move in moves} == {*product(range(3), (2, roll))}


@says("If a move earns a roll, make it at once, and add it to those that are left")
def earning_while_keeping(t):
    state = t.move(t.play(t.at(1, them=[3]), 4), 2)
    assert (state.player, t.rules.needs_roll(state)) == (0, True)
    assert {move.count for move in t.rules.legal_moves(state, 3)} == {3, 4}


# The way round a Ludo board


@says("Pieces go (clockwise|anticlockwise) round the track, which has # squares")
def track(t, way, squares):
    geometry, seen = t.rules.geometry, set()
    for seat in range(t.board.seats):
        points = [geometry.point(seat, at) for at in t.track]
        seen.update(points)
        # On a page y runs down, so a growing angle is clockwise.
        angles = [math.atan2(y - geometry.centre.y, x - geometry.centre.x) for x, y in points]
        turned = sum(math.remainder(after - before, math.tau) for before, after in pairwise(angles))
        assert round(turned / math.tau) == (1 if way == "clockwise" else -1)
    assert len(seen) == squares


@says(
    r"When a piece is # steps? short of a full lap, it turns into your own home column\. "
    "It has # squares, and nobody else can go there"
)
def column(t, short, squares):
    geometry, turn_off = t.rules.geometry, 1 + t.board.track - short
    assert geometry.point(0, turn_off) == geometry.cells.named(t.board.track - short).centre
    # A piece that is already in the column shows that its player has captured.
    assert t.end(t.at(turn_off, turn_off + squares), 1) == turn_off + 1
    assert turn_off + squares == t.column[-1]
    mine = {geometry.point(0, turn_off + step) for step in range(1, squares + 1)}
    others = product(range(1, t.board.seats), range(1, t.column.stop))
    assert len(mine - {geometry.point(seat, at) for seat, at in others}) == squares


@says(r"But you cannot turn in until you have captured a piece\. Until then, go round again")
def capture_first(t):
    state = t.at(t.track[-1], 2, them=[3])
    assert t.end(state, t.board.skipped_squares + 1) == 1
    assert t.end(t.move(state, 1, piece=1), 1) == t.column[0]


@says("Home is one step past the column")
def home(t):
    assert t.end(t.at(t.column[-1]), 1) == t.home
    assert t.route.home == {t.home}


@says("A piece that is in the column is home")
def column_is_home(t):
    assert t.move(t.at(t.track[-1], *t.column[1:]), 1).winners == (0,)
    assert t.move(t.at(t.track[-2], *t.column[1:]), 1).winners == ()


@says(
    r"There is a star @\. If you land on a star, jump to the next one\. "
    r"From the last star, jump home\. "
    r"You jump only once, and stay on the first star if you may not land on the next\. "
    "You capture on both stars"
)
def stars(t, where):
    first, second, *_ = starred = t.squares(where)
    jumps = dict(pairwise([*starred, t.home]))
    assert all(t.end(t.at(at - 1), 1) == jumps.get(at, at) for at in t.track[1:])
    assert t.captures(t.at(first - 1, them=[first, second]), 1) == [(1, 0), (1, 1)]
    t = Table(t.preset, blocks="safe")
    assert t.end(t.at(first - 1, them=[second, second]), 1) == first


# The way over other boards


@says("The board has # squares, in rows of #")
def rows(t, squares, columns):
    heights = [t.rules.geometry.square(number).y for number in range(1, squares + 1)]
    assert [heights[0] - y for y in heights] == [n // columns for n in range(squares)]
    with pytest.raises(SetupError):
        t.at(squares + 1)


@says("Your start square is at the arrow of your colour")
def own_start(t):
    assert t.is_drawn("start")
    assert t.move_of(t.at(0), t.entry).legs[0].start == 0
    assert t.theirs(1) != 1


@says("To number the squares of your way, count your start square as 1")
def counting(t):
    assert t.end(t.at(0), t.entry) == 1
    assert t.move_of(t.at(1), 3).landed == 4


@says("Part of your way is yours alone")
def own_way(t):
    t = Table(t.preset, players=max(player_counts(t.rules)))
    others = range(1, len(t.start.positions))
    assert any(not any(t.theirs(at, other) for other in others) for at in t.track)


@says("Until you have captured a piece, a lap ends @, and you go round again")
def lap(t, where):
    (last,) = t.squares(where)
    state = t.at(last, t.near, them=[t.plain])
    assert t.end(state, 1) == 1
    assert t.end(t.move(state, t.step, piece=1), 1) == last + 1


@says("A piece is home when it steps off the last square, at the arrow there")
def stepping_off(t):
    assert t.is_drawn("finish")
    assert t.home not in t.route.cells
    assert t.move(t.at(t.short_of_home(1), rest=t.home), 1).winners == (0,)


def cells_reached(t, cell, count):
    (start,) = t.route.positions_on(cell)
    return {t.route.cells[move.end] for move in t.moves(t.at(start), count) if move.start}


@says("A move that starts where ways part may take either")
def forks(t):
    ways = [cells_reached(t, cell, 1) for cell in ("e5", "e10", "d3")]
    assert ways == [{"e6", "d1"}, {"e11", "d6"}, {"d4", "d8"}]


@says("A move that only passes there goes straight on")
def straight_on(t):
    ways = [cells_reached(t, cell, 2) for cell in ("e4", "e9", "d2", "d7")]
    assert ways == [{"e6"}, {"e11"}, {"d4"}, {"d8"}]


@says("Where a side way joins the main way, a step back follows the main way")
def back_along_the_main_way(t):
    assert [cells_reached(t, cell, -1) for cell in ("e15", "e20")] == [{"e14"}, {"e19"}]


@says("A step back from the first square leads to the last")
def back_from_the_first(t):
    assert t.end(t.at(1), -1) == t.short_of_home(1)


# Snakes, ladders and special squares


def jumps_seen(t):
    """Where a piece ends up on landing on each square, if that is anywhere else."""
    ends = {square: t.end(*t.landing(square, rival(t))) for square in t.track if square > t.step}
    if t.step == 1:
        ends[1] = t.end(t.at(0), t.entry)
    return {square: end for square, end in sorted(ends.items()) if end != square}


def rival(t):
    """In the goose game nobody can go off the board while a rival waits, so that one is on it."""
    return [1] if t.has_pairs else []


@says(r"If you land at the foot of a ladder, climb to its top\. The ladders go from ([\w ,]+)")
def ladders(t, ends):
    climbs = [(start, end) for start, end in jumps_seen(t).items() if end > start]
    assert numbers(climbs) == numbers(ends)


@says(r"If you land on the head of a snake, slide down to its tail\. The snakes go from ([\w ,]+)")
def snakes(t, ends):
    slides = [(start, end) for start, end in jumps_seen(t).items() if end < start]
    assert numbers(slides) == numbers(ends)


def lands(t, square):
    """The state after landing on a square."""
    return t.move(*t.landing(square, rival(t)))


@says(
    "If you land @, go (?:(forward|back) (?:to square #|# squares)|off the board and start again)"
    r"(\. Then roll again)?"
)
def leading(t, where, way, end, steps, rolls_again):
    for square in t.squares(where):
        after = lands(t, square)
        assert after.pieces(0)[0] == (square + steps if steps else end or 0)
        assert (after.pieces(0)[0] > square) == (way == "forward")
        assert (after.player == 0) == bool(rolls_again)


@says(
    "If you land @, go forward to the next square like it, or from the last to square #"
    r"\. Then roll again"
)
def series(t, where, end):
    for square, following in pairwise([*t.squares(where), end]):
        after = lands(t, square)
        assert after.pieces(0) == (following,)
        assert after.player == 0 or after.winners == (0,)


@says("If you land @, jump forward # and then # squares")
def run_of_jumps(t, where, *steps):
    for square in t.squares(where):
        move = t.move_of(*t.landing(square))
        assert [*move.stops, move.end] == list(accumulate(steps, initial=square))


@says("If you land @, move as far again, in the direction that you were going")
def moving_again(t, where):
    t = Table(t.preset, chain_effects=False)
    *_, last = squares = t.squares(where)
    assert [t.end(t.at(square - 3), 3) for square in squares] == [at + 3 for at in squares]
    there_and_back = 2 + t.home - last
    assert t.end(t.at(t.home - 2), there_and_back) == last - there_and_back


@says("If you land @, roll again")
def rolling_again(t, where):
    assert [at for at in t.track if lands(t, at).player == 0] == t.squares(where)


@says("If you land @, miss # turns?")
def missing(t, where, missed):
    for square in t.squares(where):
        state, theirs = t.move(*t.landing(square)), 0
        while state.player == 1:
            state, theirs = t.play(state, t.roll_for(t.step)), theirs + 1
        assert theirs == 1 + missed


@says("If a square takes you to another, do what that one shows too")
def chaining(t):
    # A 4 leads to the goose on 5, and that to the goose on 9.
    assert t.end(t.at(1), 4) == 13


@says(
    r"Only the square where your roll ends counts\. "
    "If it takes you to another square, stay there, whatever that square shows"
)
def not_chaining(t):
    jumps = jumps_seen(t)
    assert any(jumps.get(end, end) != end for end in jumps.values())


@says("You must stop @, so you cannot play a roll that would take you past")
def stopping(t, where):
    (square,) = t.squares(where)
    for short, count in product(range(1, 6), t.counts):
        end = square - short + count
        assert t.end(t.at(square - short), count) == (end if end <= square else None)


@says("A piece @ can move only with a #, and then only one square")
def leaving(t, where, roll):
    for square, count in product(t.squares(where), t.counts):
        assert t.end(t.at(square), count) == (square + 1 if count == roll else None)


HELD = r"While your piece is held there, you get no turn"


def turn_after(t, square, start, count):
    """My piece lands on a square, and then my rival takes `count` steps from `start`."""
    state = t.move(*t.landing(square, them=[start]))
    return t.play(state, t.roll_for(count))


@says(
    rf"A piece @ can move only while another piece is there too\. {HELD}\. "
    "If that is so for every player, the game is a draw"
)
def traps(t, where):
    for square in (squares := t.squares(where)):
        assert turn_after(t, square, 1, 2).player == 1
        joined = turn_after(t, square, square - 4, 4)
        assert (joined.player, t.end(joined, 3)) == (0, square + 3)
        assert t.play(t.move(joined, 3), t.roll_for(2)).pieces(1) != (square + 2,)
    first, second = squares
    both = turn_after(t, first, second - 4, 4)
    assert (both.is_over, both.winners) == (True, ())


@says(
    r"A piece @ cannot move until another lands on it or walks over it\. "
    rf"A piece that lands there is then held in its place\. {HELD}"
)
def traps_that_passing_opens(t, where):
    (square,) = t.squares(where)
    assert turn_after(t, square, 1, 2).player == 1
    assert t.end(turn_after(t, square, square - 2, 4), 2) == square + 2
    relieved = t.move(turn_after(t, square, square - 2, 2), 2)
    assert (relieved.positions, relieved.player) == (((square + 2,), (square,)), 0)
    # From the maze a rival jumps back over the well, which frees nobody.
    assert turn_after(t, square, 40, 2).player == 1


# Meeting


def shared_squares(t):
    return [at for at in t.track if at > t.step and t.theirs(at)]


def meeting(t, at, pieces=1):
    """My piece is a `step` short of an opponent."""
    return t.at(at - t.step, them=[at] * pieces)


def safe_square(t):
    return next(at for at in shared_squares(t) if not t.captures(meeting(t, at), t.step))


@says("Pieces can share a square")
def sharing(t):
    after = t.move(meeting(t, t.plain), t.step)
    assert after.pieces(0) == after.pieces(1) == (t.plain,)


@says(
    "If you land on an opponent's piece, you capture it"
    r"(?:, and it goes back to its base|\. When your piece is captured, put it back on your (start)"
    " square)"
)
def capturing(t, on_start):
    after = t.move(meeting(t, t.plain), t.step)
    assert after.positions[:2] == (t.hand(t.plain), t.hand(1 if on_start else 0))
    assert not t.captures(meeting(t, t.plain), t.step + 1)


@says("That happens wherever you touch down: before a jump as well as after it")
def capturing_at_every_stop(t):
    for square in jumps_seen(t):
        move = t.move_of(*t.landing(square))
        stops = [at for at in dict.fromkeys([square, *move.stops, move.end]) if t.theirs(at)]
        assert len(t.captures(*t.landing(square, them=stops))) == len(stops) > 0


@says("If you land on several of an opponent's pieces, you capture them all")
def capturing_several(t):
    assert t.captures(meeting(t, t.plain, 3), t.step) == [(1, 0), (1, 1), (1, 2)]


@says("Your piece is safe (on your start square or )?@")
def safe_squares(t, on_own_start, where):
    t = Table(t.preset, capture_before_home=False)
    safe = t.squares(where)
    for at in shared_squares(t):
        is_safe = at in safe or bool(on_own_start and t.theirs(at) == 1)
        assert bool(t.captures(meeting(t, at), t.step)) != is_safe


@says("If you land on an opponent who is safe, (you share the square|your own piece goes .*? base)")
def landing_on_safe(t, result):
    at = safe_square(t)
    after = t.move(meeting(t, at), t.step)
    assert after.positions == t.at(at if "share" in result else 0, them=[at]).positions


@says("You cannot land on an opponent who is safe")
def barred_from_safe(t):
    at = safe_square(t)
    assert t.move(t.at(at - t.step), t.step)
    assert not t.move(meeting(t, at), t.step)


@says(r"You cannot make a move that would end on an opponent\. But there is room for all @")
def staying(t, where):
    # A square that leads on is not where the move ends.
    for at in {*shared_squares(t)} - {*jumps_seen(t)}:
        _, count = t.landing(at)
        assert bool(t.move(t.at(at - count, them=[at]), count)) == (at in t.squares(where))


@says(
    "You cannot make a move that would take you off the board while an opponent is waiting to "
    "come on"
)
def staying_on_the_board(t):
    death = next(square for square, end in jumps_seen(t).items() if end == 0)
    assert [t.end(t.at(death - 2, them=them), 2) for them in ([], [1])] == [None, 0]


@says(
    "But nobody is safe on your start square from a piece that you bring on"
    "(, unless they make a block)?"
)
def entering_captures(t, but_for_blocks):
    assert t.captures(t.at(0, them=[1]), t.entry)
    assert bool(t.captures(t.at(0, them=[1, 1]), t.entry)) != bool(but_for_blocks)


@says("A piece that you bring on captures even a block on your start square")
def entering_captures_a_block(t):
    assert t.captures(t.at(0, them=[1, 1]), t.entry) == [(1, 0), (1, 1)]


@says(
    r"If your start square is full and has an opponent on it, you can still bring a piece on\. "
    "It captures the opponent who got there last, whatever else would protect it"
)
def entering_a_full_square(t):
    there = t.theirs(1)
    for last, hand in enumerate([t.hand(there - 1, there), t.hand(there, there - 1)]):
        state = t.move(t.rules.setup([t.hand(), hand], player=1), 1, piece=last)
        assert t.captures(state, t.entry) == [(1, last)]


@says("You cannot make a move that leaves more than # pieces? on a square")
def square_limit(t, most):
    t = Table(t.preset, blocks="none")
    assert t.move(t.at(t.near, *[t.plain] * (most - 1)), t.step)
    assert not t.move(t.at(t.near, *[t.plain] * most), t.step)


@says("No piece can pass another, of any colour")
def no_passing(t):
    assert [t.end(state, 2) for state in (t.at(2), t.at(2, 3), t.at(2, them=[3]))] == [
        4,
        None,
        None,
    ]


@says("Your pieces on one square move together")
def together(t):
    assert t.move(t.at(2, 2, 7), 1).positions[0] == t.hand(3, 3, 7)


BLOCKS = {  # Where a piece from 2 ends, on landing on an opponent's block on 3 and on passing it.
    "Opponents cannot pass it or land on it, but you can": (None, None),
    "Opponents can pass it, but cannot land on it": (None, 4),
    "Nobody can pass it or land on it, not even you": (None, None),
    "Anyone can pass it. An opponent who lands on it captures nothing, and goes back to base "
    "instead": (0, 4),
}


@says(
    "Two( or more)? of your pieces on (?:any|a) square make a block"
    rf"(, unless they are safe there)?\. ({'|'.join(BLOCKS)})"
)
def blocks(t, or_more, unless_safe, effect):
    def ends(state):
        return t.end(state, 1), t.end(state, 2)

    for size in (2, 3) if or_more else (2,):
        assert ends(t.at(2, them=[3] * size)) == BLOCKS[effect]
        assert not t.captures(t.at(2, them=[3] * size), 1)
    if t.board.pieces > 2:
        assert ends(t.at(2, 3, 3)) == ((None, None) if "not even you" in effect else (3, 4))
        first, second, *_ = t.column
        assert (t.end(t.at(first, second, second), 2) is None) == ("not even you" in effect)
    if t.board.safe_squares:
        at = safe_square(t)
        pair, single = (t.at(at - 1, them=[at] * size) for size in (2, 1))
        assert (ends(pair) == ends(single)) == bool(unless_safe)


@says("Two of your pieces that stand together cannot both move to one square in one roll")
def blocks_part(t):
    for state, roll, may_join in ((t.at(2, 2), (1, 1), False), (t.at(2, 1), (1, 2), True)):
        after = t.rules.apply(state, t.rules.legal_moves(state, roll)[0])
        assert bool(t.move(after, roll[1], piece=1)) == may_join


# Rewards and duties


def about_to(t, deed):
    """A state in which one `step` does the deed, and other pieces have room to move."""
    t = Table(t.preset, pieces_to_win=t.board.pieces)
    return t, t.at(t.near, t.far, them=[t.plain]) if deed == "capture" else t.at(t.home - 1, t.far)


@says("When you (capture|bring a piece home), you get another roll")
def reward_roll(t, deed):
    t, state = about_to(t, deed)
    assert t.move(state, t.step).player == 0
    assert t.move(state, t.step, piece=1).player == 1


@says(
    "When you (capture|bring a piece home), you get a bonus: move any one piece # squares, "
    "if you can"
)
def reward_steps(t, deed, steps):
    t, state = about_to(t, deed)
    after = t.move(state, 1)
    free = [at for at in after.positions[0] if at in t.track]
    assert [move.end for move in t.moves(after, steps)] == [at + steps for at in free]


@says("One roll never earns more than one extra roll")
def one_extra_roll(t):
    state = t.at(t.near, them=[t.near + t.six])
    assert t.captures(state, t.six)
    told = t.rules.events(state, t.move_of(state, t.six))
    assert sum(isinstance(event, ExtraRoll) for event in told) == 1
    assert t.play(t.move(state, t.six), 2).player == 1


@says("If you can bring a piece on, you must")
def must_enter(t):
    assert {move.start for move in t.moves(t.at(2), t.entry)} == {0}


@says("While you have a piece in your base, you must move a piece off your start square if you can")
def must_clear_start(t):
    assert {move.start for move in t.moves(t.at(1, 20), 2)} == {1}
    assert {move.start for move in t.moves(t.at(1, 20, 25, 30), 2)} == {1, 20, 25, 30}


@says(
    r"If you roll ([\w ]+) while pieces of yours stand together, you must move one of those first "
    "if you can"
)
def must_open_block(t, six):
    for roll in t.rolls:
        starts = {move.start for move in t.rules.legal_moves(t.at(2, 2, 20, 30), roll)}
        assert (starts == {2}) == (roll in t.named(six))


@says("If you have to choose between these, do the one that comes first here")
def duties_in_order(t):
    starts = {must_enter: 0, must_clear_start: 1, must_open_block: 20}
    first = next(check for check, _ in claims_in(t.rules.rule_sheet()) if check in starts)
    # With these keys, one six can meet any of the three duties.
    t = Table(t.preset, entry_rolls=(6,), square_limit=2, finish="home")
    assert {move.start for move in t.moves(t.at(1, 20, 20), 6)} == {starts[first]}


# Winning


@says("The first player to reach square # wins")
def reaching(t, last):
    for start, count in product(range(last - 3, last), t.counts[:3]):
        after = t.play(t.at(start), t.roll_for(count))
        assert after.winners == ((0,) if start + count == last else ())


@says("The first player to get (?:all their pieces|# piece) home wins")
def winning(t, count):
    needed = count or t.board.pieces
    for there in range(needed):
        if len(t.route.home) == 1:
            state = t.at(t.short_of_home(t.step), *[t.home] * there)
        else:
            state = t.at(t.track[-1], *t.column[1 : 1 + there])
        steps = next(steps for steps in t.counts if t.end(state, steps) in t.route.home)
        assert t.move(state, steps).winners == ((0,) if there + 1 == needed else ())


@says(r"A piece needs the exact number to finish(?:\. But with one step to go, ([\w ,]+) will do)?")
def exact(t, also):
    t = Table(t.preset, must=())
    for short, count in product(range(1, 6), t.counts):
        finishes = count == short or (short == 1 and count in numbers(also))
        if count >= short:
            assert t.end(t.at(t.short_of_home(short)), count) == (t.home if finishes else None)


@says("A piece cannot go past the last square")
def column_ends(t):
    assert [t.end(t.at(t.column[-2]), count) for count in (1, 2)] == [t.column[-1], None]


@says("You do not need the exact number")
def not_exact(t):
    assert {t.end(t.at(t.short_of_home(1)), count) for count in (1, 2, 3)} == {t.home}


def bounces(t):
    """The move of a piece that is one step from home, for each count that is too large."""
    state = t.at(t.home - 1, them=[] if t.is_split else rival(t))
    return {count: t.move_of(state, count) for count in t.counts if count > 1}


def turned_back_to(move):
    return next(leg.end for leg in move.legs if isinstance(leg, Bounced))


@says("If you roll too much, go up to the finish and count the rest backwards")
def bouncing(t):
    for count, move in bounces(t).items():
        assert turned_back_to(move) == t.home - (count - 1)


@says("The square where you stop counts as usual")
def acting_after_a_bounce(t):
    ends = {turned_back_to(move): move.end for move in bounces(t).values()}
    led_on = {square for square, end in ends.items() if end != square}
    assert led_on == {*ends} & {*jumps_seen(t)} != set()


@says("The others play on for the next places, until only one is left")
def playing_on(t):
    state = t.nearly_finished(0, 1, 2)
    for ranking in [(0,), (0, 1), (0, 1, 2, 3)]:
        assert not state.is_over
        state = t.play(state, (1, 2) if t.has_pairs else 1)
        assert state.ranking == ranking
    assert state.is_over


# Teams


@says(r"The game is for # players, in teams of two\. Partners sit across the table from each other")
def teams(t, count):
    assert player_counts(t.rules) == [count]
    geometry = t.rules.geometry
    for team in ((0, 2), (1, 3)):
        assert t.play(t.nearly_finished(*team), 1, 1, 1, *[1] * team[0]).winners == team
        xs, ys = zip(*(geometry.base(t.start.seats[player]) for player in team), strict=True)
        assert (sum(xs) / 2, sum(ys) / 2) == pytest.approx(geometry.centre)


@says("With # players, those opposite are partners")
def teams_of_some(t, count):
    for players in player_counts(t.rules):
        assert tuple(t.rules.partners(t.rules.start(players), 0)) == ((2,) * (players == count))
    # The seat opposite is half a lap away, so each is as far along the other's way.
    t = Table(t.preset, players=count)
    assert t.theirs(t.theirs(t.plain, 2), 2) == t.plain


@says("Partners never capture each other")
def partners_share(t):
    t = Table(t.preset, players=4)
    before, after = (t.at(at, them=[t.plain], owner=2) for at in (t.near, t.plain))
    assert t.move(before, t.step).positions == after.positions


@says("Your block does nothing to your partner")
def partners_pass(t):
    assert [t.end(t.at(2, them=[3, 3], owner=2), count) for count in (1, 2)] == [3, 4]


@says(
    r"A player finishes by getting all their pieces home, and then takes no more turns\. "
    "The first team in which both partners have finished wins"
)
def team_wins(t):
    assert t.play(t.at(t.home - 1, 2, rest=t.home), 1).ranking == ()
    state = t.play(t.nearly_finished(0, 1, 3), 1, 1, 2, 2)
    assert (state.ranking, state.winners, state.player) == ((0, 1), (), 2)
    assert t.play(state, 2, 1).winners == (1, 3)


@says("But with partners, the winner is the first team in which both have done so")
def team_wins_instead(t):
    state = t.play(t.nearly_finished(0, 1, 3), t.step, t.step, t.step)
    assert (state.ranking, state.winners, state.player) == ((0, 1), (), 3)
    assert t.play(state, t.step).winners == (1, 3)
