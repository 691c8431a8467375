"""What a special square does, in a few characters for a terminal."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from boardrace.languages.sentences import joined, say, say_as, translate
from boardrace.languages.text import either, one_line
from boardrace.play.showing import letter
from boardrace.render.special.effects import hops
from boardrace.render.special.faces import OFF_THE_BOARD, End, Face
from boardrace.render.special.notes import by_name

MEANINGS = {
    "^": say_as("sign", "ladder"),
    "v": say_as("sign", "snake"),
    "+": say_as("sign", "forward"),
    "-": say_as("sign", "back"),
    ">": say_as("sign", "go to"),
    "&": say_as("sign", "move again"),
    "z": say_as("sign", "miss turns"),
    "@": say_as("sign", "roll again"),
    "?": say_as("sign", "question"),
    "/": say_as("sign", "if right / if wrong"),
    "!": say_as("sign", "must stop"),
    "=": say_as("sign", "roll needed to leave"),
    "_": say_as("sign", "trap"),
    "~": say_as("sign", "wait until passed"),
    "$": say_as("sign", "safe"),
    "*": say_as("sign", "label"),
}


def of(face: Face, way: str = "") -> str:
    """`way` is the sign of a snake or a ladder that starts there."""
    asks = "?" if face.keys.question else ""
    ways = [_on_landing(face, way), *(_on_landing(each) for _, each in face.after)]
    if face.after and not face.is_good:  # What a right answer does comes first.
        ways.append(ways.pop(0))
    signs = asks + "/".join(filter(None, ways)) + _on_standing(face)
    return signs or ("*" if face.words else "")


def _on_landing(face: Face, way: str = "") -> str:
    special = face.keys
    if face.moves_again:
        way = "&"
    elif face.stops and (face.stops[-1].name or face.stops[-1] == OFF_THE_BOARD):
        way = "".join(f">{_name(end)}" for end in face.stops)
    elif face.stops:
        way = "".join(f"{hop:+}" for hop in hops(face.stops))
    turn = f"z{special.miss_turns}" if special.miss_turns else "@" * special.roll_again
    return way + turn


def _name(end: End) -> str:
    if end.cell is not None:
        return end.name
    return "0" if end == OFF_THE_BOARD else "#"


def _on_standing(face: Face) -> str:
    stop = "!" if face.keys.must_stop else ""
    trap = "~" if face.keys.freed_by_passing else "_" if face.keys.trap else ""
    exits = "=" + ",".join(str(roll) for roll, _ in face.exits) if face.exits else ""
    return stop + trap + exits + ("$" if face.says_safe else "")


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


def is_in_play(face: Face, seated: Sequence[int]) -> bool:
    """Whether it acts for anyone. `seated` is each player's seat."""
    return not face.seats or any(seat in face.seats for seat in seated)


def only_for(face: Face, seated: Sequence[int]) -> str:
    """The players for whom it acts. It is empty if that is all of them."""
    tokens = [letter(player) for player, seat in enumerate(seated) if seat in face.seats]
    if len(tokens) in (0, len(seated)):
        return ""
    # Translators: {tokens} are players' letters, under the board in a terminal.
    return say("only for {tokens}", tokens=either(tokens, "and"))


def listing(told: Iterable[tuple[str, Sequence[str]]], language: str | None) -> list[str]:
    """A line of what is told of each square, by its name. Those that are alike share an entry."""
    named: dict[str, set[str]] = defaultdict(set)
    for name, phrases in told:
        if words := one_line(translate(joined(filter(None, phrases), ", "), language)):
            named[words].add(name)
    entries = [(sorted(names, key=by_name), words) for words, names in named.items()]
    entries.sort(key=lambda entry: by_name(entry[0][0]))
    listed = (f"{translate(either(names, 'and'), language)}: {words}" for names, words in entries)
    return ["; ".join(listed)] if entries else []
