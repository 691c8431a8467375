"""Runs the code blocks of one page, in the current folder, as its reader would."""

import doctest
import importlib
import io
import os
import pkgutil
import shlex
import shutil
import sys
import tomllib
from contextlib import redirect_stdout
from pathlib import Path

import boardrace
from boardrace.cli import main
from boardrace.plugins import Plugin
from tests.support import ROOT, command, run
from tools.keep_examples import BLOCK

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks_of(page):
    text = page.read_text("utf-8")
    blocks = BLOCK.findall(text)
    assert text.count("```") == 2 * len(blocks), page
    return blocks


def run_command(line):
    words = shlex.split(line, comments=True)
    if words[0] == "make":  # These run the tests, so they are only planned here.
        assert not shutil.which("make") or run("make", "--dry-run", *words[1:], cwd=ROOT)
    elif words[:2] == ["boardrace", "table"]:  # It would serve for ever, so it is only parsed.
        main.commands["table"].make_context("table", words[2:])
    elif words[0] == "pip":
        options = ["--dry-run", "--no-deps", "--no-build-isolation", "--no-index"]
        run(sys.executable, "-m", *words, *options, cwd=ROOT)
    # A redirection needs a shell, and a module:function must be found from a new process.
    elif words[0] == "boardrace" and not any(">" in word or ":" in word for word in words):
        command(*words[1:], keys="r\n")
    else:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        run("sh", "-c", line, input="r\n", env={**os.environ, "PATH": path})


def write_and_try(name, text):
    Path(name).write_text(text, "utf-8")
    importlib.invalidate_caches()
    if name == "pyproject.toml":
        ((group, offers),) = tomllib.loads(text)["project"]["entry-points"].items()
        ((offered, target),) = offers.items()
        found = pkgutil.resolve_name(target)
        assert group == f"boardrace.{'games' if isinstance(found, Plugin) else 'house_rules'}"
        assert found.name == offered
    elif name.endswith(".po"):
        return
    elif name.endswith(".py"):
        sys.modules.pop(Path(name).stem, None)  # Another page may have had a file of this name.
        importlib.import_module(Path(name).stem)
    else:
        boardrace.load(name)


def last_line_of(code):
    return code.splitlines()[-1].strip()


class Session(doctest.DocTestRunner):
    def __init__(self, differences):
        super().__init__(verbose=False, optionflags=doctest.ELLIPSIS)
        self.differences = differences

    def report_failure(self, out, test, example, got):
        self.differences.append((last_line_of(example.source), example.want, got))

    def report_unexpected_exception(self, out, test, example, exc_info):
        raise exc_info[1]


def differences_in(page, retired=()):
    """Run every block. For each output that differs: the last line run, the page's and ours."""
    names, differences, printed, last_line = {"__name__": "page"}, [], io.StringIO(), None
    for language, title, code in blocks_of(page):
        if title == "Output":
            if printed.getvalue() != code:
                differences.append((last_line, code, printed.getvalue()))
            printed = io.StringIO()
        elif title:
            with redirect_stdout(printed):
                write_and_try(title, code)
        elif language == "python":
            with redirect_stdout(printed):
                exec(code, names)
            last_line = last_line_of(code)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
            test.globs = names
            Session(differences).run(test, clear_globs=False)
        else:
            assert language == "sh"
            for line in code.splitlines():
                if not line.startswith(retired):
                    run_command(line)
    return differences
