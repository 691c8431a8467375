"""Collecting every problem of a config before raising any."""

from collections.abc import Iterable

from boardrace.core.errors import ConfigError, Problem


def fold(word: object) -> str:
    """What is left of a key or an option when case, spaces and punctuation do not count."""
    return "".join(char for char in str(word).casefold().replace("&", "and") if char.isalnum())


def nearest(word: object, known: Iterable[str]) -> str | None:
    import difflib

    by_fold = {fold(name): name for name in known}
    matches = difflib.get_close_matches(fold(word)[:100], by_fold, n=1, cutoff=0.0)
    return by_fold[matches[0]] if matches else None


class Conflict(Problem):
    """A problem between keys. It is not reported if a key it rests on could not be read."""

    __slots__ = ("rests_on",)
    rests_on: tuple[str, ...]

    def __init__(self, place: str, message: str, *rests_on: str) -> None:
        super().__init__(place, message)
        object.__setattr__(self, "rests_on", rests_on)

    def __reduce__(self) -> tuple[type[Problem], tuple[str, str]]:
        return Problem, (self.place, self.message)


class Report:
    """The problems of one file, each at the place where its author would look for it."""

    def __init__(self, file: str | None) -> None:
        self.file = file
        self.problems: list[Problem] = []
        self.written_at: dict[str, str] = {}
        self.unreadable: set[str] = set()

    def add(self, key: str, message: str) -> None:
        self.problems.append(Problem(self.written_at.get(key, key), message, self.file))

    def absorb(self, error: ConfigError) -> None:
        for problem in error.problems:
            if self.unreadable.isdisjoint(getattr(problem, "rests_on", ())):
                self.add(problem.place, problem.message)

    def error(self, key: str, message: str) -> ConfigError:
        """For a problem that leaves nothing more to check."""
        self.add(key, message)
        return ConfigError(self.problems)

    def raise_if_any(self) -> None:
        if self.problems:
            raise ConfigError(self.problems) from None
