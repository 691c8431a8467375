"""The boards to choose from. One that is a file follows the file as it is edited."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

import boardrace
from boardrace.race import Race
from boardrace.table.board import TableBoard

# As with `boardrace.load`, any game is taken for a `Race`. `TableBoard` asks what it offers.
Loader: TypeAlias = Callable[[str], Race]


class Entry:
    """`error` says what is wrong with the file as it is now, if anything."""

    def __init__(self, name: str, is_file: bool, load: Loader) -> None:
        self.name, self.is_file = name, is_file
        self._load = load
        self.error: str | None = None
        self._board: TableBoard | None = None
        self._stamp: object = None

    def board(self) -> TableBoard:
        """The latest that could be loaded. It raises only if none ever could."""
        stamp, last_stamp = self.is_file and _stamp_of(Path(self.name)), self._stamp
        self._stamp = stamp
        if self._board is None:
            self._board = TableBoard(self.name, self._load(self.name), int(self.is_file))
        elif stamp != last_stamp:
            try:
                rules, self.error = self._load(self.name), None
                if boardrace.to_config(rules) != boardrace.to_config(self._board.rules):
                    self._board = TableBoard(self.name, rules, self._board.edition + 1)
            except boardrace.BoardraceError as error:
                self.error = str(error)
        return self._board

    def title(self, language: str) -> str:
        try:
            return self.board().title_in(language)
        except Exception:  # One plugin that fails must not take the menu with it.
            return self.name


def menu_of(configs: Iterable[str], load: Loader = boardrace.load) -> dict[str, Entry]:
    """`configs` first, then every preset, those of installed plugins among them."""
    presets = boardrace.presets()
    menu = {name: Entry(name, is_file=name not in presets, load=load) for name in configs}
    for entry in menu.values():
        entry.board()  # A mistake is told before the table opens.
    menu |= {name: Entry(name, is_file=False, load=load) for name in presets if name not in menu}
    next(iter(menu.values())).board()  # The table opens at this one, even if it is a preset.
    return menu


def listed(menu: Mapping[str, Entry], language: str) -> list[tuple[str, str]]:
    """Each board's name and title: the files as they were given, and then the presets by title."""
    titles = {name: entry.title(language) for name, entry in menu.items()}
    uses = Counter(titles.values())
    files = [name for name in menu if menu[name].is_file]
    for name in files:
        if uses[titles[name]] > 1:  # A file has the title of what it extends.
            titles[name] += f" ({name})"
    presets = sorted(menu.keys() - {*files}, key=lambda name: (titles[name].casefold(), name))
    return [(name, titles[name]) for name in (*files, *presets)]


def _stamp_of(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
