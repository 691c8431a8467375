"""Keeps the code blocks of a release's README and manual, for the tests to run ever after.

Usage: python -m tools.keep_examples COMMIT
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
KEPT = ROOT / "tests" / "data" / "last-release"
BLOCK = re.compile(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def git(*args: str) -> str:
    return subprocess.check_output(["git", *args], cwd=ROOT, encoding="utf-8")


def keep(commit: str) -> None:
    paths = git("ls-tree", "-r", "--name-only", commit, "README.md", "docs").splitlines()
    for stale in KEPT.glob("*.md"):
        stale.unlink()
    for path in (path for path in paths if path.endswith(".md")):
        if blocks := [found[0] for found in BLOCK.finditer(git("show", f"{commit}:{path}"))]:
            name = path.removeprefix("docs/").replace("/", "-")
            (KEPT / name).write_text("\n\n".join(blocks) + "\n", "utf-8")


if __name__ == "__main__":
    keep(sys.argv[1])
