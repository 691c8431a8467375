"""What to tell the author of a file that does not parse, whatever its format."""

import re

from boardrace.config import limits

TOO_DEEP = f"nested past the limit of {limits.NESTING} levels"
TOO_MANY_DIGITS = f"a number is past the limit of {limits.DIGITS:,} digits"

_CODE_FENCE = re.compile(r"(?m)^[ \t]*+(?:```|~~~)")
_LONGEST_CAUSE = 200


class Malformed(Exception):
    """A parser's complaint, with the likely fix if there is one."""

    def __init__(self, language: str, line: int, cause: str, fix: str = "") -> None:
        self.language, self.line, self.cause, self.fix = language, line, cause, fix

    def explain(self, text: str) -> tuple[str, str]:
        """The place and the message. A parser sees only where it stumbled, and seldom why."""
        line, parts = self.line, [self.cause[:_LONGEST_CAUSE], self.fix]
        if fence := _CODE_FENCE.search(text):
            line = text.count("\n", 0, fence.start()) + 1
            parts = ["this line is a code fence", "keep only what is between the two fences"]
        return f"line {line}", f"not valid {self.language}: {'; '.join(filter(None, parts))}"


def line_of(text: str, number: int) -> str:
    lines = text.split("\n", number)
    return lines[number - 1] if number <= len(lines) else ""
