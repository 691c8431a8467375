"""Where rolls come from."""

import hashlib
import random
import re
import secrets
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, Protocol, TypeAlias

from boardrace.core.die import Die, Roll, as_die, roll_for_ticket, ticket_bounds
from boardrace.core.errors import IllegalMove, SetupError
from boardrace.core.numbers import as_whole
from boardrace.core.ruleset import Ruleset, S
from boardrace.dice import splitmix
from boardrace.dice.fair_dice import FairDice, FairThrower, KeyedDice, is_digits
from boardrace.languages.sentences import say
from boardrace.languages.text import brief


class NumpyGenerator(Protocol):
    def integers(self, low: int, /) -> Any: ...


DiceSource: TypeAlias = FairDice | random.Random | NumpyGenerator | Iterable[Roll]
Seed: TypeAlias = int | str


class Thrower(Protocol):
    def throw(self, die: Die, number: int) -> Roll:
        """Roll number `number` of the game, from 0."""


class SeededDice:
    """Dice from a whole number: fast enough for simulations, but their rolls give it away."""

    def __init__(self, seed: int) -> None:
        self.seed = require_seed(seed)
        self._key = splitmix.mix(self.seed)

    def throw(self, die: Die, number: int) -> Roll:
        bounds = die._bounds  # Every seeded roll comes this way, so it spares `roll_for_ticket`.
        return die._rolls[bisect_right(bounds, splitmix.ticket(self._key, number, bounds[-1]))]


class TextDice(KeyedDice):
    """Dice from a text. They roll as `FairDice` do whose secret is the text's SHA-256."""

    def __init__(self, seed: str) -> None:
        if re.fullmatch(r"\s*[+-]?[\d_]*\s*", seed):
            raise SetupError(
                f"The seed {brief(seed)} is a text that is blank or spells a number. "
                "Pass the number itself, as in seed=7, or a text with a letter in it."
            )
        super().__init__(_secret_of(seed))
        self.seed = seed


class UnseededDice(KeyedDice):
    """The dice of a game that was given no seed. No save holds them.

    They roll as the text that was picked for the game does. A resumed game has lost that text.
    """

    def __init__(self, seed: str | None) -> None:
        super().__init__(_secret_of(seed or picked_seed()))
        self.seed = seed


def _secret_of(seed: str) -> bytes:
    return hashlib.sha256(seed.encode(errors="surrogatepass")).digest()


class GeneratorDice:
    def __init__(self, below: Callable[[int], Any]) -> None:
        self._below = below

    def throw(self, die: Die, number: int) -> Roll:
        return roll_for_ticket(die, int(self._below(ticket_bounds(die)[-1])))


class NoDice:
    """What a spectator has."""

    def throw(self, die: Die, number: int) -> Roll:
        raise IllegalMove("out_of_rolls", say("A spectator has no dice to roll."))


class Script:
    def __init__(self, rolls: Iterable[Roll]) -> None:
        self._rolls = iter(rolls)
        self._waiting: list[Roll] = []

    def throw(self, die: Die, number: int) -> Roll:
        if not self._waiting:
            try:
                self._waiting.append(next(self._rolls))
            except StopIteration:
                raise IllegalMove("out_of_rolls", "The scripted dice have no rolls left.") from None
        # A refused roll stays next in line, so that the error changes nothing.
        roll = die.check(self._waiting[0])
        self._waiting.clear()
        return roll


def throw_for(rules: Ruleset[S, Any], state: S, dice: Thrower, number: int) -> Roll:
    return dice.throw(as_die(rules.die(state)), number)


def require_seed(seed: object) -> int:
    number = as_whole(seed)
    if number is None:
        raise SetupError(f"A seed is a whole number, not {brief(seed)}.")
    return number & splitmix.MASK


def picked_seed() -> str:
    return f"seed-{secrets.token_hex(16)}"  # With its prefix it can never spell a number.


def seeded_dice(seed: Seed | None) -> SeededDice | TextDice | UnseededDice:
    if seed is None:
        return UnseededDice(picked_seed())
    if isinstance(seed, str):
        return TextDice(seed)
    if as_whole(seed) is None:
        raise SetupError(f"A seed is a text or a whole number, not {brief(seed)}.")
    return SeededDice(seed)


def fresh_seed() -> int:
    """A number for a simulation or a design, which nobody plays against."""
    return random.SystemRandom().getrandbits(splitmix.SEED_BITS)


def thrower_for(dice: DiceSource) -> Thrower:
    if isinstance(dice, FairDice):
        return FairThrower(dice)
    if is_digits(dice):
        raise SetupError("A secret is not dice by itself. Pass dice=boardrace.FairDice(secret).")
    if isinstance(dice, random.Random):
        return GeneratorDice(dice.randrange)
    if callable(integers := getattr(dice, "integers", None)):
        return GeneratorDice(integers)
    if isinstance(dice, Iterable) and not isinstance(dice, str | bytes | Mapping | Set):
        return Script(dice)
    raise SetupError(
        "dice must be FairDice, a random.Random, a NumPy Generator or a list of rolls, "
        f"not {brief(dice)}. For a seed, use seed=. The die's faces belong in the config."
    )
