"""What a kernel reads and writes.

Pieces are numbered through all the players, so that a set of them fits in `Bits`. A *spot* is a
position of some player's. A *spend* is a way to spend a roll: 0 is the whole of it, and the others
are each count, or pair of counts, in the order in which the engine lists their moves.
"""

from typing import Annotated

from boardrace.config.limits import PLAYERS
from boardrace.race.kernel.coverage import MOST_PIECES, MOST_SPENDS
from boardrace.race.kernel.layout import (
    Bits,
    Flag,
    Index,
    Real,
    Row,
    Share,
    Small,
    Table,
    Whole,
    Word,
)

NOWHERE = 0
"""The cell of a spot on which nobody meets. No piece is ever counted on it."""
NO_MOVE = 0
NOBODY = -1
PASS, FORFEIT, KEEP = -1, -2, -3
"""What an option that moves no piece has for its piece."""
WHOLE_ROLL = 0
IS_TRICKY = 1
"""In a move's `way`: it may be barred, or allowed, with nobody at its end or in its way."""

NO_REASON, NEEDS_SIX, BLOCKED, OTHER_REASON = range(4)
NO_BLOCKS, WALL, SAFE_BLOCK, BARRIER, STRONG = range(5)
SHARE, CAPTURE, SWAP, BUMP = range(4)
BOTH_STAY, BARRED, SENT_BACK = range(3)
NO_MORE, CAPTURES_ALL, CAPTURES_WHEN_FULL = range(3)
ENTER, TAKE, CLEAR_START, OPEN_BLOCK = range(4)
NOTHING, RESTART, LAST_TO_BASE, LEADER_TO_BASE = range(4)
RANDOM, GREEDY, CAPTURES_FIRST = range(3)
TRIES, HAS_CAPTURED, ARRIVALS, LAST_MOVED, FREED, STOOD_TOGETHER = range(6)


class Spot(Table):
    slot: Bits  # A bit for its cell. On a large board, cells share one.
    cell: Index
    meets: Index  # The same, or `NOWHERE` if it is a lone finish.
    position: Index
    steps_left: Index
    way_back: Index  # Where a capture leads from here.
    answers: Index  # At a question, the move after a right answer. A wrong one's is the next.
    tickets: Small  # An answer is drawn from so many, of which the first `right` are right.
    right: Small
    home_rank: Small  # 1 for the furthest home, 2 for the one before, and 0 if it is none.
    is_safe: Flag
    is_trap: Flag  # To `Capture`, which protects nobody there.
    may_block: Flag
    is_limited: Flag
    has_room: Flag
    holds_while_alone: Flag
    holds_until_passed: Flag
    is_sheltered: Flag
    is_minded: Flag  # A piece that stands here alone may bar a move to its cell.


class Move(Table):
    """What the engine says that a spend does from one spot, on an empty board."""

    way: Bits  # The slots on which a block would bar it, and perhaps `IS_TRICKY`.
    start: Index
    end: Index
    meets: Index  # That of its end, or `NOWHERE` if it is never legal.
    other_way: Index  # The move by the next way on from a fork.
    otherwise: Index
    path: Index  # Where its `steps` begin in `Rules.paths`. Its `stops` follow them.
    steps: Small
    stops: Small
    misses: Small  # The turns that its squares cost.
    kind: Small  # Its place among the kinds of move that a learner has.
    against: Small
    is_open: Flag  # The board has nothing against it.
    is_eventful: Flag  # It does more than put the piece on its end.
    rolls_again: Flag
    asks: Flag
    is_forward: Flag


class Face(Table):
    """A roll. Each has two, of which the second is for a player with no piece waiting."""

    is_six: Flag
    is_kept: Flag
    is_whole: Flag  # It is one count, which is its total.
    first: Index  # Where its counts begin in `Rules.counts`, as spends.
    last: Index


class Spend(Table):
    needs: Bits
    first: Small  # The spends of the counts that it takes. A single one has no `second`.
    second: Small
    steps: Small
    way: Small  # Its place among the spends that a learner has.


class Seat(Table):
    own: Bits
    rivals: Bits
    minded: Bits  # Those that may bar its moves from a spot that `is_minded`.
    side: Bits  # The player, and any partner.
    first_piece: Index
    base: Index  # The spot of position 0. Any other position is as far from it.
    lowest: Index
    highest: Index
    start: Index
    finish: Index
    rows: Index  # Where its part of `Rules.rows` begins.
    lapping_rows: Index


class Reward(Table):
    is_for_capture: Flag
    at_questions: Flag
    spend: Small  # The count that it earns. With none, it earns a roll.


class Rules(Table):
    """One game for one seating."""

    seats: Row[Seat]
    spots: Row[Spot]
    moves: Row[Move]
    rows: Row[Index]  # By seat, face and spend: what to add to a spot for its move.
    paths: Row[Index]
    owners: Annotated[Row[Small], MOST_PIECES]
    piece_offsets: Annotated[Row[Index], MOST_PIECES]  # To its moves, if a `steer` minds the piece.
    all_pieces: Bits
    players: Index
    pieces: Index
    pieces_to_win: Index
    each_piece_moves: Flag
    move_together: Flag
    may_pass: Flag
    in_teams: Flag
    play_on: Flag

    # The dice.
    faces: Row[Face]
    counts: Row[Small]
    spends: Row[Spend]
    bounds: Row[Word]
    first_faces: Row[Small]  # The face of each of the first tickets. Most dice have no more.
    tickets: Word
    words_a_ticket: Word
    fair_limit: Word  # A word from here up would favour low tickets, and is drawn again.
    face_count: Index
    spend_count: Index
    pairs: Bits
    has_all_out: Flag
    keeps_rolls: Flag
    counts_sixes: Flag
    undoes_sixes: Flag

    # The rules.
    blocks: Small
    landing: Small
    on_safe: Small
    entry_capture: Small
    full_start: Small
    square_limit: Small
    third_six: Small
    entry_tries: Index
    stays_if_taken: Flag
    has_traps: Flag
    frees_by_passing: Flag
    has_stars: Flag
    first_piece_free: Flag
    passes_no_own: Flag
    passes_no_other: Flag
    takes_short_cuts: Flag
    blocks_part: Flag
    duties: Row[Small]
    duty_count: Small
    rewards: Row[Reward]
    reward_count: Small

    # When nothing need be looked at.
    minds_pairs: Bits  # All the pieces if a pair at a move's end may bar it, or else none.
    minds_stacks: Flag
    minds_arrivals: Flag  # `arrived`, `freed` or `minded` matter.
    follows_every_move: Flag


class Option:
    """A legal move."""

    move: Index
    piece: Small
    spend: Small


class Fate:
    """Where a landing sends a piece."""

    piece: Index
    end: Index


class Standing:
    """What a third six takes back."""

    at: Annotated[Row[Index], MOST_PIECES]
    arrived: Annotated[Row[Index], MOST_PIECES]  # When, by the game's `clock`.
    missed_turns: Annotated[Row[Small], PLAYERS]
    extra_turns: Annotated[Row[Small], PLAYERS]
    freed: Bits
    has_captured: Bits


class Game(Standing):
    """A state of the engine, with the dice and the bots' luck."""

    # All games of a run share these, as only one is played at a time.
    on_cell: Row[Bits]
    on_spot: Row[Bits]
    options: Row[Option]
    fates: Row[Fate]

    paired: Bits  # The pieces that share a cell, in a game that `minds_stacks`.
    minded: Bits  # The pieces on a spot that `is_minded`.
    walls: Bits  # The slots of the blocks.
    clock: Index

    player: Index
    sixes: Index
    face: Index
    next_face: Index
    is_under_way: Flag
    had_counts: Flag  # The engine's state, from before the throw, has counts.
    has_earned_roll: Flag
    may_owe_turns: Flag
    asked: Index
    is_right: Flag
    in_hand: Bits  # The spends of which some are `left`.
    tries: Index
    last_moved: Index
    stood_together: Bits  # The pieces that shared a cell at the roll.

    out: Bits
    finished: Bits
    winners: Bits
    is_over: Flag

    rolls: Whole
    answers: Whole
    idle: Whole  # The moves since a piece last went anywhere.
    dice_key: Word
    luck: Annotated[Row[Word], PLAYERS]
    next_luck: Annotated[Row[Real], PLAYERS]
    bots: Annotated[Row[Small], PLAYERS]

    left: Annotated[Row[Small], MOST_SPENDS]
    stood: Annotated[Row[Index], MOST_PIECES]
    before_sixes: Annotated[Standing, 1]


class Thinking(Table):
    """What the bots need besides the game."""

    trial: Game
    to_go: Row[Real]  # By spot, the rolls that a piece there needs.


class Sight(Table):
    """How a learner's observations and actions are laid out."""

    trial: Game
    rolls: Row[Share]  # If `is_ludo`, three for no roll, and then three for each face.
    pieces: Row[Share]  # By observer and spot, up to four numbers.
    counts: Row[Small]  # The spend of each count that is shown.
    memories: Row[Small]
    seat_stride: Index  # From one observer's part of `pieces` to the next one's.
    width: Index
    actions: Index
    ways: Index
    count_count: Index
    memory_count: Index
    is_ludo: Flag
    shows_captors: Flag
    shows_each_die: Flag
    shows_memory: Flag
