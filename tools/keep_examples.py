"""Keeps the code blocks of this release's README and manual, for the tests to run ever after.

Usage: python -m tools.keep_examples
"""

import re
from pathlib import Path

from boardrace.core.version import VERSION

ROOT = Path(__file__).parent.parent
KEPT = ROOT / "tests" / "data" / "manuals"
BLOCK = re.compile(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def keep() -> None:
    (folder := KEPT / VERSION).mkdir(exist_ok=True)
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        if blocks := [found[0] for found in BLOCK.finditer(page.read_text("utf-8"))]:
            name = page.relative_to(ROOT).as_posix().removeprefix("docs/").replace("/", "-")
            (folder / name).write_text("\n\n".join(blocks) + "\n", "utf-8")


if __name__ == "__main__":
    keep()
