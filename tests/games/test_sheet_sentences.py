"""Every sentence of every preset's rule sheet is true, in play or on the board.

Each check `says` the words that it answers for, and is given the claims that they make. A sentence
that no check says fails the test, so a new sentence needs a new check.
"""

import math
import re
from functools import cache
from itertools import pairwise, product

import pytest

import boardrace
from boardrace import SetupError
from boardrace.events import Captured, CountsLost, ExtraRoll
from tests.support import PRESETS, player_counts

CHECKS = {}


def says(words):
    """`words` is a pattern for whole sentences, in which `#` is a number."""

    def register(check):
        CHECKS[re.compile(words.replace("#", r"(\d+|one)") + r"\.\s*")] = check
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


@pytest.mark.parametrize("preset", PRESETS)
def test_every_sentence_is_true(preset):
    verify(preset, boardrace.load(preset).rule_sheet())


@pytest.mark.parametrize(
    ("preset", "true", "false"),
    [
        ("parchis", "anticlockwise", "clockwise"),
        ("ludo", "clockwise", "anticlockwise"),
        ("ludo", "52 squares", "51 squares"),
        ("ludo-danish", "4 and 11", "4"),
        ("chutes-and-ladders", "98 to 78", "98 to 79"),
        ("ludo", "Take turns.", "Take turns. The youngest starts."),
    ],
)
def test_a_false_or_unchecked_sentence_fails(preset, true, false):
    sheet = boardrace.load(preset).rule_sheet().replace(true, false)
    with pytest.raises(AssertionError):
        verify(preset, sheet)


def test_every_check_is_used():
    sheets = [boardrace.load(preset).rule_sheet() for preset in PRESETS]
    assert {check for sheet in sheets for check, _ in claims_in(sheet)} == set(CHECKS.values())


class Table:
    """Player 0's view of a game. On every Ludo board, 2, 3, 4, 6 and 7 are plain squares."""

    def __init__(self, preset, **changes):
        self.preset, self.rules = preset, boardrace.load({"extends": preset, **changes})
        self.board, self.start = self.rules.config.board, self.rules.start()
        self.rolls = list(self.rules.die(self.start))
        self.theirs = cache(self.theirs)
        self.is_ludo = hasattr(self.board, "seats")
        self.has_pairs = isinstance(self.rolls[0], tuple)
        if self.is_ludo:
            self.home, self.column = self.board.home, self.board.column
            self.track = range(1, self.column.start)

    def hand(self, *pieces, rest=0):
        return (*pieces, *[rest] * (self.board.pieces - len(pieces)))

    def theirs(self, mine, player=1):
        """Another player's progress on the square that is drawn where `mine` is, if any."""
        point, seat = self.rules.geometry.point, self.start.seats[player]
        return next((at for at in self.track if point(seat, at) == point(0, mine)), None)

    def at(self, *mine, them=(), owner=1, rest=0):
        """My pieces, and another player's, both placed by my progress."""
        if not self.is_ludo:
            return self.rules.setup((*mine, *(them or [0])))
        hands = [self.hand(*mine, rest=rest), *[self.hand()] * (len(self.start.positions) - 1)]
        hands[owner] = self.hand(*(self.theirs(at, owner) for at in them))
        return self.rules.setup(hands)

    def moves(self, state, count):
        """The moves of that many steps. With two dice, the other die is a spare."""
        roll = state.roll or ((count, 1 if count == 6 else 6) if self.has_pairs else count)
        return [m for m in self.rules.legal_moves(state, roll) if m.end and m.count == count]

    def move(self, state, count, piece=0):
        """The state after a piece takes `count` steps, or None if it may not."""
        moves = [move for move in self.moves(state, count) if move.piece == piece]
        return self.rules.apply(state, moves[0]) if moves else None

    def end(self, state, count):
        """Where my first piece is after `count` steps, or None if it may not take them."""
        after = self.move(state, count)
        return after and (after.positions[0][0] if self.is_ludo else after.positions[0])

    def captures(self, state, count):
        (move,) = [move for move in self.moves(state, count) if move.piece == 0] or [None]
        told = self.rules.events(state, move) if move else ()
        return [(event.player, event.piece) for event in told if isinstance(event, Captured)]

    def play(self, state, *rolls):
        """Play whole rolls, each time by the first legal move."""
        for roll in rolls:
            state = self.rules.apply(state, self.rules.legal_moves(state, roll)[0])
            while not self.rules.needs_roll(state):
                state = self.rules.apply(state, self.rules.legal_moves(state, roll)[0])
        return state

    def named(self, words):
        """The rolls that words such as `a 6` or `doubles` mean."""
        if words == "doubles":
            return [roll for roll in self.rolls if roll[0] == roll[1]]
        totals = {roll: sum(roll) if self.has_pairs else roll for roll in self.rolls}
        return [roll for roll in self.rolls if totals[roll] in numbers(words)]

    @property
    def six(self):
        return next(roll for roll in self.rolls if self.play(self.start, roll).sixes)

    @property
    def entry(self):
        return next(count for count in range(1, 7) if self.move(self.at(0), count))

    def nearly_finished(self, *players):
        """A game of four, in which these players each need a 1."""
        if self.board.finish == "home":
            last = self.hand(self.home - 1, rest=self.home)
        else:
            last = (*self.column[1:], self.track[-1])
        return self.rules.setup([last if p in players else self.hand() for p in range(4)])


def numbers(words):
    return [int(number) for number in re.findall(r"\d+", str(words))]


# Both games


@says("Up to # can play")
def players(t, most):
    assert player_counts(t.rules) == list(range(2, most + 1))


@says("Take turns")
def turns(t):
    state, order = t.rules.start(4), []
    for _ in range(30):
        order.append(state.player)
        state = t.play(state, (1, 2) if t.has_pairs else 2)
    assert {(after - before) % 4 for before, after in pairwise(order) if after != before} == {1}


@says("On your turn, roll (?:the die|# dice)")
def dice(t, count):
    throws = [tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count or 1)]
    chances = {roll if count else (roll,): p for roll, p in t.rules.die(t.start).items()}
    assert {roll: p * len(throws) for roll, p in chances.items()} == {
        throw: throws.count(throw) for throw in throws
    }


@says(r"If you roll ([\w ]+), make your move and then roll again(, even if you could not move)?")
def extra_roll(t, six, even_if_stuck):
    state = t.at(2)
    assert [roll for roll in t.rolls if t.play(state, roll).player == 0] == t.named(six)
    assert all(t.play(state, roll).positions != state.positions for roll in t.named(six))
    if even_if_stuck:
        # Without a bounce, pieces near the column's end can do nothing with a large roll.
        t = Table(t.preset, overshoot="stay", doubles_use_bottoms=False)
        state = (
            t.at(*t.column[-t.board.pieces :]) if t.board.finish == "home" else t.nearly_finished(0)
        )
        after = t.play(state, t.named(six)[-1])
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


# Snakes and Ladders


def jumps_seen(t):
    """Where a token ends up on landing on each square, if that is anywhere else."""
    ends = {square: t.end(t.at(square - 1), 1) for square in range(1, t.board.squares + 1)}
    return {square: end for square, end in ends.items() if end != square}


@says("Each player has one token, which starts off the board")
def tokens(t):
    assert t.rules.start(4).positions == (0, 0, 0, 0)


@says("The board has # squares, in rows of #")
def rows(t, squares, columns):
    heights = [t.rules.geometry.square(number).y for number in range(1, squares + 1)]
    assert [heights[0] - y for y in heights] == [n // columns for n in range(squares)]
    with pytest.raises(SetupError):
        t.at(squares + 1)


@says("Move your token forward that many squares, following the numbers")
def token_moves(t):
    jumps = jumps_seen(t)
    for start, roll in product(range(t.board.squares - 5), t.rolls):
        assert t.end(t.at(start), roll) == jumps.get(start + roll, start + roll)


@says("Tokens can share a square")
def sharing(t):
    assert t.move(t.at(1, them=[2]), 1).positions == (2, 2)


@says(r"If you land at the foot of a ladder, climb to its top\. The ladders go from ([\w ,]+)")
def ladders(t, ends):
    climbs = [(start, end) for start, end in jumps_seen(t).items() if end > start]
    assert numbers(climbs) == numbers(ends)


@says(r"If you land on the head of a snake, slide down to its tail\. The snakes go from ([\w ,]+)")
def snakes(t, ends):
    slides = [(start, end) for start, end in jumps_seen(t).items() if end < start]
    assert numbers(slides) == numbers(ends)


@says("Go back to where you were before the first of the three")
def token_undone(t):
    assert t.play(t.at(2), *[t.six] * 3).positions == (2, 0)


@says(r"The first player to reach square # wins\. You must land on it exactly")
def token_wins(t, last):
    for start, roll in product(range(last - 6, last), t.rolls):
        assert t.play(t.at(start), roll).winners == ((0,) if start + roll == last else ())


@says(
    r"If you roll too much, go up to it and count the rest backwards\. "
    "The square where you stop counts as usual"
)
def token_bounces(t):
    last, jumps = t.board.squares, jumps_seen(t)
    stops = [last - excess for excess in range(1, 6)]
    assert set(stops) & set(jumps)
    assert [t.end(t.at(last - 1), roll) for roll in range(2, 7)] == [jumps.get(s, s) for s in stops]


@says("If you roll too much, stay where you are")
def token_stays(t):
    state = t.at(t.board.squares - 1)
    assert {t.play(state, roll).positions for roll in range(2, 7)} == {state.positions}


# Ludo: setting up and moving


@says("Each player has # pieces")
def pieces(t, count):
    assert {len(hand) for hand in t.start.positions} == {count}


@says("Put (?:them|# pieces? on your start square, and the rest) in your base")
def pieces_out(t, count):
    assert set(t.start.positions) == {t.hand(*[1] * (count or 0))}


@says("(?:Move|For each, move) one of your pieces forward that many squares")
def piece_moves(t):
    t = Table(t.preset, must=[], stars=[])
    for count in range(1, 7):
        ends = {move.piece: move.end for move in t.moves(t.at(2, 20), count) if move.start}
        assert ends == {0: 2 + count, 1: 20 + count}


@says("Each die is a move of its own, and you choose which to play first")
def split_dice(t):
    state = t.at(20)
    moves = t.rules.legal_moves(state, (1, 2))
    left = [(move.end, t.rules.apply(state, move).counts) for move in moves]
    assert left == [(21, (2,)), (22, (1,))]


@says("You must move if you can")
def no_passing(t):
    for roll in t.rolls:
        assert None not in [move.piece for move in t.rules.legal_moves(t.at(2), roll)]


@says("If you cannot, the roll is lost")
def roll_lost(t):
    t = Table(t.preset, entry_tries=1)
    after = t.play(t.at(0), 2)
    assert (after.positions, after.player) == (t.at(0).positions, 1)


@says("What you cannot play is lost")
def die_lost(t):
    state = t.rules.apply(t.at(t.home - 2), t.rules.legal_moves(t.at(t.home - 2), (1, 3))[0])
    (move,) = t.rules.legal_moves(state, (1, 3))
    assert CountsLost(0, (3,)) in t.rules.events(state, move)
    assert t.rules.apply(state, move).player == 1


@says(
    "To bring a piece from your base to your start square, you need a #"
    r"(?: on one die)?(?: or two dice that add up to #)?\. The piece goes no further in that move"
)
def entering(t, face, total):
    for roll in t.rolls:
        faces = roll if t.has_pairs else (roll,)
        ends = {move.end for move in t.rules.legal_moves(t.at(0), roll)}
        assert ends == ({1} if face in faces or sum(faces) == total else {None})


@says(
    "If all your pieces are in your base or home, you get up to # tries in your turn to bring "
    "one on"
)
def tries(t, count):
    for state in (t.at(0), t.at(t.home)):
        players = [t.play(state, *[2] * rolls).player for rolls in range(1, count + 1)]
        assert players == [0] * (count - 1) + [1]
    assert t.play(t.at(2), 2).player == 1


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


# Ludo: the way round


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
    assert geometry.point(0, turn_off) == geometry.square(t.board.track - short)
    # A piece that is already in the column shows that its player has captured.
    assert t.end(t.at(turn_off, turn_off + squares), 1) == turn_off + 1
    assert turn_off + squares + 1 == t.home
    mine = {geometry.point(0, turn_off + step) for step in range(1, squares + 1)}
    others = product(range(1, t.board.seats), range(1, t.home))
    assert len(mine - {geometry.point(seat, at) for seat, at in others}) == squares


@says(r"But you cannot turn in until you have captured a piece\. Until then, go round again")
def capture_first(t):
    state = t.at(t.track[-1], 2, them=[3])
    assert t.end(state, t.board.skipped_squares + 1) == 1
    assert t.end(t.move(state, 1, piece=1), 1) == t.column[0]


@says("Home is one step past the column(, and a piece needs the exact number to get there)?")
def home(t, exact):
    assert t.end(t.at(t.column[-1]), 1) == t.home
    assert (t.end(t.at(t.column[-1]), 2) is None) == bool(exact)


@says(
    r"If you roll too much, count the rest backwards\. "
    "A piece cannot move if that would take it back out of the column"
)
def piece_bounces(t):
    t = Table(t.preset, die=12)
    for excess in range(1, 12):
        back = t.home - excess
        assert t.end(t.at(t.home - 1), 1 + excess) == (back if back in t.column else None)


@says("Your pieces stay in the column, and cannot go past its end")
def column_ends(t):
    assert [t.end(t.at(t.column[-2]), count) for count in (1, 2)] == [t.column[-1], None]


@says(
    r"The stars are ([\w ,]+) steps after each start square\. "
    r"If you land on a star, jump to the next one\. From the last star, jump home\. "
    "You jump only once, and stay on the first star if you may not land on the next"
)
def stars(t, offsets):
    starred = [at for at in t.track if (at - 1) % t.board.arm in numbers(offsets)]
    jumps = dict(pairwise([*starred, t.home]))
    assert all(t.end(t.at(at - 1), 1) == jumps.get(at, at) for at in t.track[1:])
    t, (first, second, *_) = Table(t.preset, blocks="safe"), starred
    assert t.end(t.at(first - 1, them=[second, second]), 1) == first


# Ludo: the third six


@says("Put every piece back where it was before the first of the three, even a captured one")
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


# Ludo: meeting


def safe_square(t):
    return next(at for at in t.track[1:] if not t.captures(t.at(at - 1, them=[at]), 1))


@says("If you land on an opponent's piece, you capture it, and it goes back to its base")
def capturing(t):
    assert t.move(t.at(2, them=[3]), 1).positions[:2] == (t.hand(3), t.hand())
    assert not t.captures(t.at(2, them=[3]), 2)


@says(
    "A piece is safe from capture on (any|its own) start square, and on the marked squares "
    r"([\w ,]+) steps after each start square"
)
def safe_squares(t, whose, offsets):
    offsets = numbers(offsets) + [0] * (whose == "any")
    for at in filter(t.theirs, t.track[1:]):
        is_safe = (at - 1) % t.board.arm in offsets or t.theirs(at) == 1
        assert bool(t.captures(t.at(at - 1, them=[at]), 1)) != is_safe


@says("If you land on an opponent who is safe, (you share the square|your own piece goes .*? base)")
def landing_on_safe(t, result):
    at = safe_square(t)
    after = t.move(t.at(at - 1, them=[at]), 1)
    assert after.positions == t.at(at if "share" in result else 0, them=[at]).positions


@says("You cannot land on an opponent who is safe")
def barred_from_safe(t):
    at = safe_square(t)
    assert not t.move(t.at(at - 1, them=[at]), 1)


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
    assert t.move(t.at(2, *[3] * (most - 1)), 1)
    assert not t.move(t.at(2, *[3] * most), 1)


BLOCKS = {  # Where a piece from 2 ends, on landing on an opponent's block on 3 and on passing it.
    "Opponents cannot pass it or land on it, but you can": (None, None),
    "Opponents can pass it, but cannot land on it": (None, 4),
    "Nobody can pass it or land on it, not even you": (None, None),
    "Anyone can pass it. An opponent who lands on it captures nothing, and goes back to base "
    "instead": (0, 4),
}


@says(
    "Two( or more)? of your pieces on (any square|a square of the track) make a block"
    rf"(, unless they are safe there)?\. ({'|'.join(BLOCKS)})"
)
def blocks(t, or_more, where, unless_safe, effect):
    def ends(state):
        return t.end(state, 1), t.end(state, 2)

    for size in (2, 3) if or_more else (2,):
        assert ends(t.at(2, them=[3] * size)) == BLOCKS[effect]
        assert not t.captures(t.at(2, them=[3] * size), 1)
    if t.board.pieces > 2:
        assert ends(t.at(2, 3, 3)) == ((None, None) if "not even you" in effect else (3, 4))
        first, second, *_ = t.column
        assert (t.end(t.at(first, second, second), 2) is None) == (where == "any square")
    if t.board.safe_squares:
        at = safe_square(t)
        pair, single = (t.at(at - 1, them=[at] * size) for size in (2, 1))
        assert (ends(pair) == ends(single)) == bool(unless_safe)


@says("Two of your pieces that stand together cannot both move to one square in one roll")
def blocks_part(t):
    for state, roll, may_join in ((t.at(2, 2), (1, 1), False), (t.at(2, 1), (1, 2), True)):
        after = t.rules.apply(state, t.rules.legal_moves(state, roll)[0])
        assert bool(t.move(after, roll[1], piece=1)) == may_join


# Ludo: rewards and duties


def about_to(t, deed):
    """A state in which one step does the deed, and other pieces have room to move."""
    t = Table(t.preset, pieces_to_win=t.board.pieces)
    return t, t.at(2, 20, them=[3]) if deed == "capture" else t.at(t.home - 1, 20)


@says("When you (capture|bring a piece home), you get another roll")
def reward_roll(t, deed):
    t, state = about_to(t, deed)
    assert t.move(state, 1).player == 0
    assert t.move(state, 1, piece=1).player == 1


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
    state = t.at(1, them=[7])
    assert t.captures(state, 6)
    told = t.rules.events(state, t.moves(state, 6)[0])
    assert sum(isinstance(event, ExtraRoll) for event in told) == 1
    assert t.play(state, 6, 2).player == 1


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
    t = Table(t.preset, entry_rolls=[6], square_limit=2, finish="home")
    assert {move.start for move in t.moves(t.at(1, 20, 20), 6)} == {starts[first]}


# Ludo: winning, and teams


@says("The first player to get (?:all their pieces|# piece) (home|into their home column) wins")
def winning(t, count, where):
    needed = count or t.board.pieces
    for there in range(needed):
        if where == "home":
            state = t.at(t.home - 1, *[t.home] * there)
        else:
            state = t.at(t.track[-1], *t.column[1 : 1 + there])
        assert t.move(state, 1).winners == ((0,) if there + 1 == needed else ())


@says("The others play on for the next places, until only one is left")
def playing_on(t):
    state = t.nearly_finished(0, 1, 2)
    for ranking in [(0,), (0, 1), (0, 1, 2, 3)]:
        assert not state.is_over
        state = t.play(state, (1, 2) if t.has_pairs else 1)
        assert state.ranking == ranking
    assert state.is_over


@says(r"The game is for # players, in teams of two\. Partners sit across the table from each other")
def teams(t, count):
    assert player_counts(t.rules) == [count]
    geometry = t.rules.geometry
    for team in ((0, 2), (1, 3)):
        assert t.play(t.nearly_finished(*team), 1, 1, 1, *[1] * team[0]).winners == team
        xs, ys = zip(*(geometry.base(t.start.seats[player]) for player in team), strict=True)
        assert (sum(xs) / 2, sum(ys) / 2) == pytest.approx(geometry.centre)


@says("Partners never capture each other")
def partners_share(t):
    assert t.move(t.at(2, them=[3], owner=2), 1).positions == t.at(3, them=[3], owner=2).positions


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
