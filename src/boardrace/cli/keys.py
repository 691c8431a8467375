"""Key presses from a terminal, or from a pipe."""

import io
import sys
from collections import deque

import click

ENTER = "\n"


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
                self._waiting.extend([typed] if typed.startswith("\x1b") else typed)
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
