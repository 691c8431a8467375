"""The config keys that both games share."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeVar

from boardrace.config.options import option
from boardrace.config.report import Conflict
from boardrace.config.values import Several, Unreadable, Whole, items, number_in
from boardrace.core.die import Die, total
from boardrace.core.errors import ConfigError, Problem
from boardrace.languages.text import brief, either
from boardrace.race import Reward

LARGEST_ROLL = 100
MOST_FACES = 1000
MOST_DICE = 10

C = TypeVar("C")
DieSpec: TypeAlias = int | tuple[int, ...] | str
ROLLS = Several(Whole(1, LARGEST_ROLL), as_set=True)

_SUM = re.compile(r"(\d{0,9})\s*d\s*(\d{1,9})", re.IGNORECASE)


class _DieReader:
    def read(self, value: object) -> DieSpec:
        face = Whole(1, LARGEST_ROLL)
        if (faces := items(value)) is not None:
            if not 1 <= len(faces) <= MOST_FACES:
                raise Unreadable(f"{len(faces):,} faces; the limits are 1 to {MOST_FACES:,}")
            listed = tuple(sorted(map(face.read, faces)))
            return len(listed) if listed == tuple(range(1, len(listed) + 1)) else listed
        if isinstance(value, str) and (match := _SUM.fullmatch(value.strip())):
            dice, sides = int(match[1] or 1), face.read(match[2])
            if not 1 <= dice <= MOST_DICE or dice * sides > LARGEST_ROLL:
                raise Unreadable(
                    f"{brief(value)} is past the limits: 1 to {MOST_DICE} dice, "
                    f"and no roll above {LARGEST_ROLL}"
                )
            return sides if dice == 1 else f"{dice}d{sides}"
        if number_in(value) is None:
            raise Unreadable(
                f"{brief(value)} is not a die; write its sides (6), its faces ([1, 2, 2, 3]) "
                'or a sum ("2d6")'
            )
        return face.read(value)

    def schema(self) -> dict[str, Any]:
        face = Whole(1, LARGEST_ROLL).schema()
        faces = {"type": "array", "items": face, "minItems": 1, "maxItems": MOST_FACES}
        return {"anyOf": [face, faces, {"type": "string", "pattern": _sum_pattern()}]}


DIE = _DieReader()


def _sum_pattern() -> str:
    """Matches the sums that are within the limits, and no others."""
    sums = [f"{dice}d({_up_to(LARGEST_ROLL // dice)})" for dice in range(2, MOST_DICE + 1)]
    return f"^(1?d({_up_to(LARGEST_ROLL)})|{'|'.join(sums)})$"


def _up_to(most: int) -> str:
    """A pattern for the numbers from 1 to `most`, which is from 10 to 100."""
    tens, units = divmod(most, 10)
    whole_tens = f"[1-{tens - 1}][0-9]|" if tens > 1 else ""
    return f"[1-9]|{whole_tens}{tens}[0-{units}]"


def die_from(spec: DieSpec) -> Die:
    if not isinstance(spec, str):
        return Die(range(1, spec + 1) if isinstance(spec, int) else spec)
    dice, sides = map(int, spec.split("d"))
    ways = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for so_far, count in before.items():
            ways.update(dict.fromkeys(range(so_far + 1, so_far + sides + 1), count))
    return Die(ways)


def totals_of(spec: DieSpec) -> set[int]:
    return set(map(total, die_from(spec)))


def die_option() -> Any:
    return option(
        6,
        "The die that players roll. Write its number of sides, such as 6; or list its faces, "
        'such as [1, 2, 2, 3]; or write "2d6" for two six-sided dice added together.',
        DIE,
    )


def extra_roll_option() -> Any:
    return option(
        (6,),
        'The rolls that earn another roll. Wherever a rule speaks of "a six", it means any '
        "of these.",
        ROLLS,
    )


def doubles_option() -> Any:
    return option(
        False,
        "Whether doubles earn another roll, and count as a six for three_sixes. It needs two "
        'dice, such as die = "2d6".',
    )


def play_on_option(default: bool) -> Any:
    return option(
        default, "Whether the others play on for second place and the rest, once someone has won."
    )


def right_answer_option() -> Any:
    return option(
        50,
        "The chance, in percent, of a right answer to a square's question when no person "
        "gives one, as on a bot's turn. The odds assume it too.",
        Whole(1, 99),
    )


def entry_problems(die: DieSpec, entry_rolls: tuple[int, ...]) -> Iterable[Problem]:
    if entry_rolls and set(entry_rolls).isdisjoint(die_from(die)):
        yield Conflict(
            "rules.die",
            f"the die never shows {either(entry_rolls)}, so no piece can enter; set entry_rolls "
            f"to a roll that it shows, such as [{max(totals_of(die))}]",
            "rules.die",
            "rules.entry_rolls",
        )


class RewardKeys(Protocol):
    @property
    def extra_roll_on_capture(self) -> bool: ...
    @property
    def extra_roll_on_home(self) -> bool: ...
    @property
    def capture_bonus(self) -> int: ...
    @property
    def home_bonus(self) -> int: ...


def rewards(rules: RewardKeys) -> Iterator[Reward]:
    if rules.extra_roll_on_capture:
        yield Reward("capture")
    if rules.extra_roll_on_home:
        yield Reward("home")
    if rules.capture_bonus:
        yield Reward("capture", rules.capture_bonus)
    if rules.home_bonus:
        yield Reward("home", rules.home_bonus)


def require_config(config: object, kind: type[C]) -> C:
    if config is None:
        return kind()
    if not isinstance(config, kind):
        raise ConfigError(
            f"expected a {kind.__name__}, not {brief(config)}; "
            "for a preset, a file or a mapping, use boardrace.load"
        )
    return config


def presets_of(package: str, package_file: str) -> Mapping[str, Mapping[str, Any] | Path]:
    paths = sorted(Path(package_file).with_name("presets").glob("*.toml"))
    return {path.stem: path for path in paths} or _presets_in_archive(package)


def _presets_in_archive(package: str) -> dict[str, dict[str, Any]]:
    """In a zip file a preset has no path to open later, so it is read now."""
    from importlib.resources import files  # Slow to import, and seldom needed.

    folder = files(package) / "presets"
    found = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in found
        if file.name.endswith(".toml")
    }
