"""Every code block in the README and the manual runs, a page at a time, in an empty folder."""

import doctest
import importlib
import os
import pkgutil
import re
import shlex
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

import boardrace
from boardrace import events
from boardrace.plugins import Plugin
from tests.support import PUBLIC_MODULES, ROOT, run
from tools.generate_docs import DOCS, generated

PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def run_command(line):
    words = shlex.split(line, comments=True)
    if words[0] == "make":  # These run the tests or a server, so they are only planned here.
        assert not shutil.which("make") or run("make", "--dry-run", *words[1:], cwd=ROOT)
    elif words[0] == "pip":
        options = ["--dry-run", "--no-deps", "--no-build-isolation"]
        run(sys.executable, "-m", *words, *options, cwd=ROOT)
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
    elif name.endswith(".py"):
        importlib.import_module(Path(name).stem)
    else:
        boardrace.load(name)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_every_block_runs(page, tmp_path, monkeypatch, capsys, own_registry):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    text, names = page.read_text("utf-8"), {"__name__": "page"}
    blocks = BLOCK.findall(text)
    assert text.count("```") == 2 * len(blocks)
    for language, title, code in blocks:
        if title == "Output":
            assert capsys.readouterr().out == code
        elif title:
            write_and_try(title, code)
        elif language == "python":
            exec(code, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
            test.globs = names
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
        else:
            assert language == "sh"
            for line in code.splitlines():
                run_command(line)


def test_the_examples_in_docstrings_run():
    modules = [found.name for found in pkgutil.walk_packages(boardrace.__path__, "boardrace.")]
    modules = [name for name in modules if "_pyinstaller" not in name]  # It needs PyInstaller.
    results = [doctest.testmod(importlib.import_module(name), verbose=False) for name in modules]
    failed, attempted = map(sum, zip(*results, strict=True))
    assert (failed, attempted > 30) == (0, True)


def test_the_guide_shows_the_example_rules_as_they_are():
    guide, examples = (DOCS / "guides" / "own-rule.md").read_text("utf-8"), ROOT / "examples"
    for path in [
        examples / "house_rules/patience.py",
        examples / "house_rules/swap.py",
        examples / "boardrace-mercy/boardrace_mercy.py",
    ]:
        source = path.read_text("utf-8")
        assert source[source.index("@attrs.frozen") :] in guide


def test_the_generated_pages_are_current():
    stale = [path for path, text in generated().items() if (DOCS / path).read_text("utf-8") != text]
    assert not stale, "run make generate"


def test_the_readmes_links_lead_somewhere():
    links = re.findall(r'(?:\]\(|src=")([^)"#]+)', PAGES[0].read_text("utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_the_reference_has_every_public_module_event_and_reason_code():
    api = "".join(page.read_text("utf-8") for page in (DOCS / "reference" / "api").iterdir())
    assert set(re.findall(r"::: (\S+)", api)) == set(PUBLIC_MODULES)
    listed = set(re.findall(r"`(\w+)`", (DOCS / "reference" / "events.md").read_text("utf-8")))
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    assert set(re.findall(r'IllegalMove\(\s*"(\w+)"', source)) <= listed
    assert set(events.__all__) - listed == {"Event", "name_of"}
