"""What a save says of its dice. It never holds a secret, or a seed that nobody chose."""

from typing import Any

from boardrace.core.errors import SaveError
from boardrace.dice.fair_dice import FairDice, FairThrower, is_digits
from boardrace.dice.throwers import Thrower, UnseededDice
from boardrace.languages.text import brief
from boardrace.play.rolls import Rolls

SCHEME = "hmac-sha256"
_KEYS = {"scheme": str, "commitment": str, "texts": list, "begun": bool}


def write_seed(rolls: Rolls) -> dict[str, object]:
    if isinstance(rolls.thrower, UnseededDice):
        return {"seed": None, "unseeded": True}
    return {"seed": rolls.seed}


def write_dice(thrower: Thrower) -> dict[str, Any] | None:
    """The save's `dice`, or `None` for dice that leave no mark in a save."""
    if not isinstance(thrower, FairThrower):
        return None
    return {
        "scheme": SCHEME,
        "commitment": thrower.dice.commitment,
        "texts": list(thrower.dice.texts),
        # A roll that was seen and then undone may have left no other mark.
        "begun": thrower.has_begun,
    }


def bind_dice(saved: dict[str, Any] | None, given: Thrower | None) -> Thrower | None:
    """The dice for the rolls to come, from the save's `dice` and those given to `from_json`.

    If the save has `dice`, each of its throws that was not by hand must also come from these.
    """
    if saved is None:
        if isinstance(given, FairThrower):
            raise SaveError("this game did not begin with FairDice, so it cannot go on with them.")
        return given
    if not isinstance(given, FairThrower):
        raise SaveError(
            "this game has FairDice, and only their secret can resume it: "
            "Game.from_json(text, dice=boardrace.FairDice(secret)). To look at it, pass "
            "spectator=True."
        )
    commitment, texts = read_dice(saved)
    if given.dice.commitment != commitment:
        raise SaveError("the secret does not fit the save's commitment.")
    known = given.dice.texts
    missing = texts[len(known) :]
    if known[: len(texts)] != texts[: len(known)] or (
        (missing and given.has_begun) or (len(known) > len(texts) and saved["begun"])
    ):
        raise SaveError("these dice have other texts than the save's. Pass FairDice(secret).")
    for text in missing:
        given.dice.add_text(text)
    if saved["begun"]:
        given.begin()
    return given


def read_dice(saved: dict[str, Any]) -> tuple[str, tuple[str, ...]]:
    """The commitment and the texts."""
    if saved.get("scheme") != SCHEME:
        raise SaveError(f"{brief(saved.get('scheme'))} is no scheme that this boardrace knows.")
    if {key: type(value) for key, value in saved.items()} != _KEYS:
        raise SaveError("expected a scheme, a commitment, a list of texts and whether play began.")
    if not is_digits(saved["commitment"]):
        raise SaveError("the commitment is not 64 hexadecimal digits.")
    trial = FairDice()  # It refuses a bad text before the caller's dice take any.
    for text in saved["texts"]:
        trial.add_text(text)
    return saved["commitment"], trial.texts
