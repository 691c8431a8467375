"""What a special square does, in a few characters for a terminal."""

from collections.abc import Iterable, Mapping

from boardrace.config.special import SpecialSquare
from boardrace.languages.sentences import say_as, translate

JUMPS = {"^": say_as("sign", "ladder"), "v": say_as("sign", "snake")}
MEANINGS = {
    "+": say_as("sign", "forward"),
    "-": say_as("sign", "back"),
    ">": say_as("sign", "go to"),
    "&": say_as("sign", "move again"),
    "z": say_as("sign", "miss turns"),
    "@": say_as("sign", "roll again"),
    "?": say_as("sign", "question"),
    "*": say_as("sign", "label"),
}


def of(special: SpecialSquare, way: str = "") -> str:
    """`way` is the sign for where it leads, if its own keys do not say."""
    if not way and special.go_to is not None:
        way = f">{special.go_to}"
    elif not way and special.move is not None:
        way = f"{special.move:+}"
    effect = way + (f"z{special.miss_turns}" if special.miss_turns else "@" * special.roll_again)
    return f"?{effect}" if special.question else effect or ("*" if special.label else "")


def key(
    signs: Iterable[str], language: str | None, meanings: Mapping[str, str] = MEANINGS
) -> list[str]:
    """A line that explains those in use, if any are."""
    used = set("".join(signs))
    listed = [
        f"{symbol} {translate(meaning, language)}"
        for symbol, meaning in meanings.items()
        if symbol in used
    ]
    return [f"({', '.join(listed)})"] if listed else []
