"""All that a kernel knows of one game for one seating, taken from the engine and the rules."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from boardrace.core.die import ticket_bounds, total
from boardrace.core.question import RIGHT, weights_of
from boardrace.core.turns import in_teams
from boardrace.dice import splitmix
from boardrace.engine.outcome import way_back
from boardrace.engine.route import Cell, Route, first_of
from boardrace.engine.rule import AnyRule
from boardrace.engine.state import RaceState
from boardrace.race.bare import AnyRace
from boardrace.race.kernel import coverage, records
from boardrace.race.kernel.layout import Record, as_bits, new
from boardrace.race.kernel.moves import Moves, note_doubts
from boardrace.race.kernel.throwing import FIRST_TICKETS
from boardrace.race.prospects import Prospects
from boardrace.race.rules import captures, crowding, duties, entering, entry_captures, sixes, traps
from boardrace.race.rules.finishing import CaptureBeforeHome
from boardrace.race.rules.places import Places
from boardrace.race.rules.rewards import Reward
from boardrace.race.rules.squares import Squares
from boardrace.race.rules.stars import Stars
from boardrace.simulation.job import Declined

_BLOCKS = {
    "wall": records.WALL,
    "safe": records.SAFE_BLOCK,
    "barrier": records.BARRIER,
    "strong": records.STRONG,
}
_ON_SAFE = {"share": records.BOTH_STAY, "barred": records.BARRED, "sent_back": records.SENT_BACK}
_DUTIES = {
    duties.MustEnter: records.ENTER,
    duties.MustCapture: records.TAKE,
    duties.MustClearStart: records.CLEAR_START,
    duties.MustOpenBlock: records.OPEN_BLOCK,
}
_SETTINGS: dict[type, tuple[str, int]] = {
    captures.Capture: ("landing", records.CAPTURE),
    captures.Swap: ("landing", records.SWAP),
    captures.Bump: ("landing", records.BUMP),
    captures.StayIfTaken: ("stays_if_taken", True),
    entry_captures.EntryCapturesAll: ("entry_capture", records.CAPTURES_ALL),
    entry_captures.EntryCapturesWhenFull: ("entry_capture", records.CAPTURES_WHEN_FULL),
    sixes.Restart: ("third_six", records.RESTART),
    sixes.LastToBase: ("third_six", records.LAST_TO_BASE),
    sixes.LeaderToBase: ("third_six", records.LEADER_TO_BASE),
    traps.Traps: ("has_traps", True),
    traps.Freeing: ("frees_by_passing", True),
    Stars: ("has_stars", True),
    entering.FirstPieceFree: ("first_piece_free", True),
    crowding.NoPassing: ("passes_no_own", True),
    crowding.BlocksPart: ("blocks_part", True),
    duties.MustTakeShortCut: ("takes_short_cuts", True),
}


class Tables:
    """
    Attributes:
        record: The one `Rules` that points to all the rest.
        bases: Each player's spot of position 0.
    """

    def __init__(self, rules: AnyRace, state: RaceState) -> None:
        self.rules, self._state, self._routes = rules, state, rules.routes(state)
        self.record = Record(records.Rules)
        self.facts, self.spends = self.record.fields, coverage.spends_of(rules)
        self.players = len(state.positions)
        # The players who have spots of their own. Any others share the first one's.
        self.owners = range(1 if coverage.shares_spots(rules) else self.players)
        try:
            self._lay_out_spots()
            self._note_dice()
            self._note_rules()
            self._note_seats()
        except OverflowError:
            raise Declined("a roll or its weight is too large for the kernel's tables") from None
        self._require_safe_homes()

    # The board.

    def _lay_out_spots(self) -> None:
        self.bases, count = list[int](), 0
        for route in (self._routes[player] for player in self.owners):
            self.bases.append(count - min(route.places))
            count += max(route.places) - min(route.places) + 1
        self.bases *= self.players // len(self.bases)
        self.spots = new(records.Spot, count)
        self.record.point(spots=self.spots)
        cells: dict[Cell, int] = {}
        for player in self.owners:
            route = self._routes[player]
            numbers = [cells.setdefault(cell, len(cells) + 1) for cell in route.cells.values()]
            self._set("cell", player, route.cells, numbers)
            self._set("meets", player, route.cells, numbers)
            self._set(
                "slot", player, route.cells, np.int64(1) << np.array(numbers, np.int64) % 63 + 1
            )
            self._note_the_way(player, route)
        self.cell_count = len(cells) + 1

    def _note_the_way(self, player: int, route: Route) -> None:
        places, homes = list(route.places), sorted(route.home, reverse=True)
        self._set("position", player, places, places)
        self._set("steps_left", player, places, list(map(route.steps_left, places)))
        self._set("home_rank", player, homes, range(1, len(homes) + 1))
        self._set("meets", player, homes[: len(homes) == 1], records.NOWHERE)
        ends = (way_back(route, self.rules.captured_to, at) for at in places)
        self._set("way_back", player, places, [self.bases[player] + end for end in ends])

    def _set(self, field: str, player: int, positions: Iterable[int], value: object = True) -> None:
        self.spots[field][self.bases[player] + np.array(list(positions), np.int64)] = value

    def _mark(self, field: str, player: int, places: Places, value: bool = True) -> None:
        route, seat = self._routes[player], self._state.seat_of(player)
        cells = {*places.cells, *(cell for whose, cell in places.by_seat if whose == seat)}
        self._set(field, player, (at for cell in cells for at in route.positions_on(cell)), value)

    def _note_places(self, rule: AnyRule, player: int) -> None:
        route = self._routes[player]
        match rule:
            case captures.Capture():
                self._set("is_safe", player, route.places.intersection(rule.safe))
                self._mark("is_safe", player, rule._havens)
                self._mark("is_trap", player, rule.traps)
            case captures.StayIfTaken():
                self._mark("has_room", player, rule.room)
            case crowding.Blocks():
                self._set("may_block", player, route.cells.keys() - route.home)
                self._mark("may_block", player, rule.safe, rule.kind == "barrier")
            case crowding.SquareLimit():
                self._set("is_limited", player, (at for at in route.cells if route.home != {at}))
                self._mark("is_limited", player, Places(frozenset(rule.roomy)), False)
            case traps.Traps():
                self._mark("holds_while_alone", player, rule.while_alone)
                self._mark("holds_until_passed", player, rule.until_passed)
            case sixes.LastToBase():
                self._set("is_sheltered", player, rule.sheltered[route])
            case Squares() if rule.answers and rule.is_for(route, player):
                weights = dict(zip(rule.answers, weights_of(rule.answers), strict=True))
                asking = route.places.intersection(rule.questions)
                self._set("right", player, asking, weights.get(RIGHT, 0))
                self._set("tickets", player, asking, sum(weights.values()))

    # The dice.

    def _note_dice(self) -> None:
        dice, facts = self.rules.dice, self.facts
        bounds = np.array(ticket_bounds(dice.die), np.uint64)
        tickets = int(bounds[-1])
        first_tickets = np.arange(min(tickets, FIRST_TICKETS), dtype=np.uint64)
        self.record.point(bounds=bounds)
        self.record.point(
            first_faces=np.searchsorted(bounds, first_tickets, "right").astype(np.int16)
        )
        facts["tickets"], facts["fair_limit"] = tickets, splitmix.MASK - splitmix.MASK % tickets
        facts["words_a_ticket"] = splitmix.MASK // tickets
        facts["face_count"], facts["spend_count"] = len(dice.die), len(self.spends)
        facts["has_all_out"], facts["keeps_rolls"] = bool(dice.all_out), bool(dice.kept)
        facts["counts_sixes"] = dice.three_sixes != "allow"
        facts["undoes_sixes"] = dice.three_sixes == "undo"

        faces, given = new(records.Face, 2 * len(dice.die)), list[int]()
        throws = ((roll, all_out) for roll in dice.die for all_out in (False, True))
        for number, (roll, all_out) in enumerate(throws):
            counts, first = dice.counts_of(roll, all_out), len(given)
            is_whole = counts == (total(roll),)
            if dice.kept or not is_whole:
                given += map(self.spend_of, counts)
            faces[number] = roll in dice.again, roll in dice.kept, is_whole, first, len(given)
        self.record.point(faces=faces)
        self.record.point(counts=np.array(given, np.int16))

        spends, ways = new(records.Spend, len(self.spends)), getattr(self.rules, "spends", ())
        for number, spend in enumerate(self.spends):
            first, second = (*map(self.spend_of, spend), 0, 0)[:2]
            way = ways.index(spend) if spend in ways else 0
            spends[number] = as_bits(map(self.spend_of, spend)), first, second, sum(spend), way
        self.record.point(spends=spends)
        facts["pairs"] = as_bits([number for number, spend in enumerate(self.spends) if spend[1:]])

    def spend_of(self, count: int) -> int:
        return self.spends.index((count,))

    # The rules.

    def _note_rules(self) -> None:
        game, facts = self.rules, self.facts
        facts["players"], facts["pieces"] = self.players, game.pieces
        facts["all_pieces"] = as_bits(range(self.players * game.pieces))
        facts["pieces_to_win"], facts["may_pass"] = game.pieces_to_win, game.may_pass
        facts["each_piece_moves"] = game.stacking == "apart" or game.pieces == 1
        facts["move_together"] = game.stacking == "together"
        facts["in_teams"], facts["play_on"] = (
            in_teams(game._referee.turns, self.players),
            game.play_on,
        )
        for rule in game.rules:
            self._note_settings(rule)
            for player in self.owners:
                self._note_places(rule, player)

        musts = [_DUTIES[type(rule)] for rule in game.rules if type(rule) in _DUTIES]
        self.record.point(duties=np.array(musts, np.int16))
        earned = [rule for rule in game.rules if type(rule) is Reward]
        rewards = new(records.Reward, len(earned))
        for number, reward in enumerate(earned):
            spend = self.spend_of(reward.count) if reward.count else 0
            rewards[number] = reward.deed == "capture", reward.at_questions, spend
        self.record.point(rewards=rewards)
        facts["duty_count"], facts["reward_count"] = len(musts), len(earned)

        limit, has_blocks = facts["square_limit"], facts["blocks"] != records.NO_BLOCKS
        facts["minds_pairs"] = -int(limit > 1)
        minds_stacks = (
            has_blocks or limit > 1 or facts["blocks_part"] or records.OPEN_BLOCK in musts
        )
        facts["minds_stacks"] = minds_stacks
        is_protected = self.spots["is_safe"] & (facts["on_safe"] == records.BARRED)
        self.spots["is_minded"] = is_minded = is_protected | facts["stays_if_taken"] | (limit == 1)
        has_an_order = facts["entry_capture"] == records.CAPTURES_WHEN_FULL
        facts["minds_arrivals"] = has_an_order or facts["frees_by_passing"] or is_minded.any()
        facts["follows_every_move"] = facts["frees_by_passing"]

    def _note_settings(self, rule: AnyRule) -> None:
        facts = self.facts
        if setting := _SETTINGS.get(type(rule)):
            facts[setting[0]] = setting[1]
        match rule:
            case captures.Capture():
                facts["on_safe"] = _ON_SAFE[rule.on_safe]
            case crowding.Blocks():
                facts["blocks"] = _BLOCKS[rule.kind]
            case crowding.SquareLimit():
                facts["square_limit"] = min(rule.most, coverage.MOST_PIECES)
            case crowding.NoPassing():
                facts["passes_no_other"] = rule.whose == "any"
            case entry_captures.EntryCapturesWhenFull():
                facts["full_start"] = rule.limit or 0
            case entering.EntryTries():
                facts["entry_tries"] = rule.tries

    def _require_safe_homes(self) -> None:
        """The engine refuses to move a piece whose player has left the race."""
        spots, facts = self.spots, self.facts
        some_leave = facts["play_on"] or facts["in_teams"] or self._state.resigned
        if facts["landing"] == records.SHARE or self.players < 3 or not some_leave:
            return
        for home in np.flatnonzero((spots["home_rank"] > 0) & (spots["meets"] > 0)):
            is_shared = not self.owners[1:] or (spots["meets"] == spots["meets"][home]).sum() > 1
            if is_shared and not spots["is_safe"][home]:
                raise Declined("a piece could be captured at home, after its player has finished")

    # The seats, and their moves.

    def _note_seats(self) -> None:
        game, pieces = self.rules, self.rules.pieces
        moves, seats = Moves(game, len(self.spots), self.spends), new(records.Seat, self.players)
        rows = [self._add_moves(moves, player) for player in self.owners]
        for player, (seat, route, base) in enumerate(
            zip(seats, self._routes, self.bases, strict=True)
        ):
            side = (player, *game.partners(self._state, player))
            rivals = [n for n in range(self.players * pieces) if n // pieces not in side]
            seat["own"] = as_bits(range(player * pieces, (player + 1) * pieces))
            seat["rivals"], seat["side"] = as_bits(rivals), as_bits(side)
            seat["minded"] = -1 if self.facts["square_limit"] == 1 else seat["rivals"]
            seat["first_piece"], seat["base"] = player * pieces, base
            seat["lowest"], seat["highest"] = base + min(route.places), base + max(route.places)
            seat["start"], seat["finish"] = base + first_of(route), base + route.finish
            seat["rows"], seat["lapping_rows"] = rows[player % len(rows)]
        self.facts["owners"][: self.players * pieces] = np.arange(self.players).repeat(pieces)
        offsets = np.tile(np.arange(pieces) * moves.piece_stride, self.players)
        self.facts["piece_offsets"][: len(offsets)] = offsets
        paths = np.concatenate([np.arange(len(self.spots)), moves.paths]).astype(np.int32)
        note_doubts(table := moves.packed(), self.spots, paths, self.facts)
        self.record.point(seats=seats)
        self.record.point(moves=table)
        self.record.point(paths=paths)
        self.record.point(rows=np.array(moves.rows, np.int32))

    def _add_moves(self, moves: Moves, player: int) -> tuple[int, int]:
        """Where a player's rows begin, and those for going round again."""
        lane, base = self.rules._seatings.of(self._state).lanes[player], self.bases[player]
        for at in lane.route.places:
            if self.spots["tickets"][base + at]:
                self.spots["answers"][base + at] = moves.add_answers(lane, base, at)
        rows = moves.add_lane(lane, base)
        for rule in (rule for rule in self.rules.rules if isinstance(rule, CaptureBeforeHome)):
            return rows, moves.add_lane(lane.detours[rule.laps[lane.route]], base)
        return rows, rows

    @cached_property
    def to_go(self) -> NDArray[np.float64]:
        """By spot, what `greedy` takes a piece there to need."""
        to_go, prospects = (
            np.zeros(len(self.spots)),
            self.rules._for_the_seating(Prospects, self._state),
        )
        for player in self.owners:
            rolls = prospects.to_go[player]
            to_go[self.bases[player] + np.array(list(rolls))] = list(rolls.values())
        return to_go

    @property
    def most_options(self) -> int:
        ways = max(route.most_ways for route in self._routes)
        return self.rules.pieces * len(self.spends) * (ways + 1) + 1
