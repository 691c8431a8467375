"""The tables that `observing.py` reads, taken from the ruleset."""

import numpy as np

from boardrace.core.abilities import name_in_the_kernel
from boardrace.engine.rule import writes
from boardrace.engine.state import RaceState
from boardrace.race.kernel import records
from boardrace.race.kernel.layout import Record, new
from boardrace.race.kernel.tables import Tables
from boardrace.race.learning import GENERAL, LearnableRace
from boardrace.race.rules.crowding import BlocksPart
from boardrace.race.rules.entering import EntryTries
from boardrace.race.rules.entry_captures import EntryCapturesWhenFull
from boardrace.race.rules.finishing import CaptureBeforeHome
from boardrace.race.rules.sixes import LastToBase
from boardrace.race.rules.traps import Freeing
from boardrace.simulation.job import Declined

MEMORIES: dict[type, int] = {
    EntryTries: records.TRIES,
    CaptureBeforeHome: records.HAS_CAPTURED,
    EntryCapturesWhenFull: records.ARRIVALS,
    LastToBase: records.LAST_MOVED,
    Freeing: records.FREED,
    BlocksPart: records.STOOD_TOGETHER,
}


def sight_of(
    rules: LearnableRace[RaceState], tables: Tables, state: RaceState, width: int, memory: bool
) -> Record:
    """One `Sight`, for observations of this width."""
    _require_usual(rules, tables)
    sight, kinds = Record(records.Sight), [type(rule) for rule in rules.rules]
    is_ludo = name_in_the_kernel(type(rules).observe) != GENERAL
    singles = [spend for spend in rules.spends if len(spend) == 1]
    counts = [tables.spends.index(spend) if spend in tables.spends else 0 for spend in singles]
    memories = [MEMORIES[kind] for kind in kinds if kind in MEMORIES]
    sight.set(
        width=width,
        actions=rules.actions,
        ways=len(rules.spends),
        is_ludo=is_ludo,
        shows_captors=CaptureBeforeHome in kinds,
        shows_each_die=isinstance(next(iter(rules.dice.die)), tuple),
        shows_memory=memory,
        count_count=len(counts),
        memory_count=len(memories),
        seat_stride=4 * len(tables.spots) * is_ludo,
    )
    rolls = (None, *rules.dice.die) if is_ludo else ()
    sight.point(
        trial=new(records.Game),
        counts=np.array(counts, np.int16),
        memories=np.array(memories, np.int16),
        rolls=np.array(list(map(rules._roll_seen, rolls)), np.float32),
        pieces=_pieces_seen(rules, tables, state, observers=tables.players if is_ludo else 1),
    )
    return sight


def _require_usual(rules: LearnableRace[RaceState], tables: Tables) -> None:
    kind = type(rules)
    if name_in_the_kernel(kind.observe) is None:
        raise Declined(f"{kind.__name__} has its own observe")
    for name in ("actions", "action_of", "counts_seen", "memory_seen"):
        if getattr(kind, name) is not getattr(LearnableRace, name):
            raise Declined(f"{kind.__name__} has its own {name}")
    for rule in rules.rules:
        if writes(rule, "memory_seen") and type(rule) not in MEMORIES:
            raise Declined(f"the rule {rule.offers_as!r} has its own memory_seen")
    if not {*tables.spends} <= {*rules.spends}:
        raise Declined("some ways to spend a roll have no action")


def _pieces_seen(
    rules: LearnableRace[RaceState], tables: Tables, state: RaceState, observers: int
) -> "np.typing.NDArray[np.float32]":
    seen = np.zeros((observers, len(tables.spots), 4), np.float32)
    for observer in range(observers):
        for owner in tables.owners:
            places = list(rules.routes(state)[owner].places)
            facts = [rules._piece_seen(state, observer, owner, at) for at in places]
            seen[observer, tables.bases[owner] + np.array(places), : len(facts[0])] = facts
    return seen
