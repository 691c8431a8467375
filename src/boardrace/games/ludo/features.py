"""What a Ludo position is like for one player, as numbers for a bot to weigh."""

from functools import lru_cache
from typing import Any, NamedTuple

from boardrace.games.configured import race_of
from boardrace.games.ludo.reach import reach_of
from boardrace.games.ludo.state import LudoState, is_lapping
from boardrace.race import Race
from boardrace.race.rules.crowding import blocks_in


class Features(NamedTuple):
    """Progress is a share of one lap. Partners count as one side; opponents are averaged."""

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


def race_behind(rules: Race) -> Race:
    """A wrapper of Ludo may hand on no more than the `config`, which gives the game again."""
    return rules if isinstance(rules, Race) else _race_of(rules.config)


_race_of = lru_cache(maxsize=32)(race_of)


def features(game: Any, state: LudoState, player: int) -> Features:
    board, rules, reach = game.config.board, game.config.rules, reach_of(game.config)
    course, lap, track, arm = reach.course, board.column.start, board.track, board.arm
    lanes, goal = reach.progress_of(state.seats), course.goal
    game = race_behind(game)
    blocks = blocks_in(game, state)
    rivals = {*range(len(lanes))} - {player, *game.partners(state, player)}
    # A player who has still to capture counts as a lap behind, and gains it by capturing.
    lapping = [is_lapping(game.config, state, owner) for owner in range(len(lanes))]

    # Pieces on the track, as their owner, their progress, what that is worth, and whether they
    # cannot be captured.
    ours: list[tuple[int, int, float, bool]] = []
    theirs: list[tuple[int, int, float, bool]] = []
    walls: dict[int | None, tuple[int, int]] = {}  # By square, which partners may share.
    waiting, totals, their_out = [], [], 0
    progress = squared = out = in_column = at_home = 0.0
    for owner, hand in enumerate(state.positions):
        if owner in state.resigned:
            continue
        is_rival, total, total_squared = owner in rivals, 0.0, 0.0
        for at, stake in zip(hand, reach.stakes(hand), strict=True):
            share = min(at, lap) / lap if at > 0 else 0.0
            total += stake * share
            total_squared += stake * share * share
            if at and at < lap:
                block = (owner, at) in blocks
                protected = block or at in reach.protected
                (theirs if is_rival else ours).append((owner, at, stake * share, protected))
                if block and not is_rival:
                    walls[board.track_square(state.seats[owner], at)] = owner, at
            elif at and not is_rival:
                in_column += at < goal
                # Where there is no home, a piece further up the column leaves room for the next.
                at_home += at >= goal and (at - lap + 1) / (course.places.stop - lap)
        if is_rival:
            totals.append(total - lapping[owner])
            their_out += len(hand) - hand.count(0)
            if 0 in hand:
                waiting.append(owner)
        else:
            unplayed = sum(state.counts) / lap if owner == state.player else 0.0
            progress += total + unplayed - lapping[owner]
            squared += total_squared + unplayed
            out += len(hand) - hand.count(0)

    sheltered = danger = in_danger = pursued = to_pass = attack = under_attack = pursuit = 0.0
    held, from_start = 0.0, reach.ahead(1, False)
    hunters = [(lanes[o], reach.ahead(at, lapping[o])) for o, at, _, _ in theirs]
    prey = [((owner, at), worth) for owner, at, worth, protected in theirs if not protected]
    for owner, at, worth, protected in ours:
        piece, unharmed, behind = (owner, at), 1.0, 0.0
        for progress_of, ahead in hunters:
            if chances := ahead.get(progress_of.get(piece, 0)):
                unharmed *= 1 - chances[0]
                behind += chances[1]
        progress_of, ahead = lanes[owner], reach.ahead(at, lapping[owner])
        for victim, their_worth in prey:
            if chances := ahead.get(progress_of.get(victim, 0)):
                attack += chances[0]
                under_attack += chances[0] * (their_worth + lapping[owner])
                pursuit += chances[1] * (their_worth + lapping[owner] / 4)
        on_their_start = False
        for rival in waiting:
            lead = (arm * (state.seats[owner] - state.seats[rival]) + at - (at > 0)) % track
            on_their_start |= not lead
            unharmed *= 1 - reach.entry * (from_start.get(lead + 1, (0, 0))[0] if lead else 1)
            to_pass += worth * (at <= lead or lead < arm // 2)
        pursued += behind * worth
        if protected and on_their_start and rules.entry_capture == "always":
            protected, unharmed = False, 1 - reach.entry
        if protected:
            sheltered += worth
        else:
            danger += 1 - unharmed
            in_danger += (1 - unharmed) * worth
        if piece in walls.values() and rules.blocks in ("wall", "barrier"):
            held += behind / state.positions[owner].count(at)

    runners = sum([at != 0 and at < lap for at in state.positions[player]])
    rolls_again = state.player == player and (not state.counts or state.earned_roll is not None)
    count = len(totals) or 1  # A player may race alone.
    return Features(
        *(progress, squared, out, in_column, at_home, sheltered),
        *(danger, in_danger, pursued, to_pass),
        *(attack / count, under_attack / count, pursuit / count, len(walls), held / count),
        *(runners == 0, runners == 1, rolls_again),
        *(sum(totals) / count, max(totals, default=0.0), their_out / count),
    )
