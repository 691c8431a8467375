"""Key presses from a terminal, or from a pipe."""

import io
import sys
from collections import deque

import click

ENTER = "\n"


def _is_one_key(typed: str) -> bool:
    """An arrow or the like is an escape sequence, or on Windows a prefix and a letter."""
    prefixes = ("\x00", "\xe0") if sys.platform == "win32" else ("\x1b",)
    return typed.startswith(prefixes)


class Keys:
    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def read(self, whole_line: bool = False) -> str:
        """The next key, in lower case. Raises `EOFError` when there are no more, or on Q."""
        if sys.stdin is None:
            raise EOFError
        if sys.stdin.isatty() and not whole_line:
            if not self._waiting:
                typed = click.getchar().replace("\r", ENTER)
                self._waiting.extend([typed] if _is_one_key(typed) else typed)
        elif not self._waiting:
            # The Enter that ends a line of keys is not one of them.
            line = sys.stdin.readline()
            typed = line.rstrip("\r\n") or (line and ENTER)
            self._waiting.extend([typed.strip() or typed] if whole_line and typed else typed)
        if not self._waiting or (key := self._waiting.popleft().lower()) in ("q", "\x04"):
            raise EOFError
        if key == "\x03":
            raise KeyboardInterrupt
        return key
