"""What a Ludo position is like for one player, as numbers for a bot to weigh."""

from functools import lru_cache
from typing import NamedTuple

from boardrace.games.common import die_from
from boardrace.games.ludo.blocks import block_squares, blocks_in
from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.lanes import opponents
from boardrace.games.ludo.state import LudoState


class Features(NamedTuple):
    """Progress is a share of the track. Partners count as one side; opponents are averaged."""

    progress: float
    progress_squared: float
    out_of_base: float
    in_column: float
    home: float
    sheltered_progress: float
    danger: float
    progress_in_danger: float
    progress_pursued: float
    bases_to_pass: float
    attack: float
    progress_under_attack: float
    pursuit: float
    blocks: float
    held_by_walls: float
    no_runner: float
    lone_runner: float
    rolls_again: float
    their_progress: float
    their_leader: float
    their_out_of_base: float


class _Reach(NamedTuple):
    hit: tuple[float, ...]
    """By distance: the chance that a piece can land there within a turn."""

    trail: tuple[float, ...]
    """By distance: how much a piece that far behind matters in later turns."""

    entry: float
    block_squares: frozenset[int]


@lru_cache(maxsize=32)
def _reach(config: LudoConfig) -> _Reach:
    die = {roll: float(chance) for roll, chance in die_from(config.rules.die).items()}
    track, stride = config.board.track, sum(roll * chance for roll, chance in die.items())
    hit = [die.get(distance, 0.0) for distance in range(track)]
    for six in set(config.rules.extra_roll_on) & set(die):
        for roll, chance in die.items():
            if six + roll < track:
                hit[six + roll] += die[six] * chance
    trail = [0.0, *(0.5 ** (distance / (3 * stride)) for distance in range(1, track))]
    entry = sum(die.get(roll, 0.0) for roll in config.rules.entry_rolls or die)
    return _Reach(tuple(hit), tuple(trail), entry, block_squares(config))


def features(config: LudoConfig, state: LudoState, player: int) -> Features:
    board, blocks_rule = config.board, config.rules.blocks
    track, arm, home = board.track, board.arm, board.home
    hit, trail, entry, squares = _reach(config)
    blocks = blocks_in(state.positions, squares)
    rivals = opponents(config, player, len(state.seats))

    # Pieces on the track, as their square, their progress, and whether they cannot be captured.
    ours: list[tuple[int, int, bool]] = []
    theirs: list[tuple[int, int, bool]] = []
    walls, waiting, totals, their_out = [], [], [], 0
    progress = squared = out = in_column = at_home = 0.0
    for owner, (seat, hand) in enumerate(zip(state.seats, state.positions, strict=True)):
        is_rival = owner in rivals
        for at in hand:
            if (square := board.track_square(seat, at)) is not None:
                safe = board.is_safe(square)
                block = (owner, at) in blocks
                (theirs if is_rival else ours).append((square, at, safe or block))
                if block and not is_rival and square not in walls:
                    walls.append(square)
        shares = [min(at, track) / track for at in hand]
        if is_rival:
            totals.append(sum(shares))
            their_out += len(hand) - hand.count(0)
            if 0 in hand:
                waiting.append(seat * arm)
        else:
            progress += sum(shares)
            squared += sum([share * share for share in shares])
            out += len(hand) - hand.count(0)
            at_home += hand.count(home)
            in_column += shares.count(1.0) - hand.count(home)

    sheltered = danger = in_danger = pursued = to_pass = attack = under_attack = pursuit = 0.0
    for square, at, protected in ours:
        share, unharmed, behind = at / track, 1.0, 0.0
        for their_square, their_at, their_protected in theirs:
            lead = (square - their_square) % track
            if their_at + lead < track:
                unharmed *= 1 - hit[lead]
                behind += trail[lead]
            if lead and not their_protected and at - lead < 0:
                attack += hit[track - lead]
                under_attack += hit[track - lead] * their_at / track
                pursuit += trail[track - lead] * their_at / track
        for start in waiting:
            lead = (square - start) % track
            unharmed *= 1 - entry * (hit[lead] if lead else 1)
            to_pass += share * (at <= lead or lead < arm // 2)
        pursued += behind * share
        if protected:
            sheltered += share
        else:
            danger += 1 - unharmed
            in_danger += (1 - unharmed) * share

    held = 0.0
    for wall in walls if blocks_rule == "wall" else ():
        for their_square, their_at, _ in theirs:
            lead = (wall - their_square) % track
            held += trail[lead] * (their_at + lead < track)
    runners = sum([0 < at < track for at in state.positions[player]])
    count = len(rivals)
    return Features(
        *(progress, squared, out, in_column, at_home, sheltered),
        *(danger, in_danger, pursued, to_pass),
        *(attack / count, under_attack / count, pursuit / count, len(walls), held / count),
        *(runners == 0, runners == 1, state.player == player),
        *(sum(totals) / count, max(totals), their_out / count),
    )
