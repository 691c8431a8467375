"""Every code block in the README and the manual runs, a page at a time, in an empty folder."""

import doctest
import importlib
import pkgutil
import re

import pytest

import boardrace
from boardrace import events
from tests.docs.running import PAGES, blocks_of, differences_in
from tests.support import PUBLIC_MODULES, ROOT
from tools.generate_docs import DOCS, generated


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.name
)
def test_every_block_runs(page, empty_folder):
    assert differences_in(page) == []


def test_the_examples_in_docstrings_run(empty_folder):
    modules = [found.name for found in pkgutil.walk_packages(boardrace.__path__, "boardrace.")]
    modules = [name for name in modules if "_pyinstaller" not in name]  # It needs PyInstaller.
    # The reference tells its readers that an example takes these as imported.
    given = {"boardrace": boardrace}
    for public in map(importlib.import_module, PUBLIC_MODULES):
        given |= {name: getattr(public, name) for name in public.__all__}
    results = [
        doctest.testmod(module, verbose=False, globs=given | vars(module))
        for module in map(importlib.import_module, modules)
    ]
    failed, attempted = map(sum, zip(*results, strict=True))
    assert (failed, attempted > 30) == (0, True)


def test_the_examples_that_the_manual_points_to_are_there():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    guide = (DOCS / "guides" / "own-rule.md").read_text("utf-8")
    paths = re.findall(r"`(examples/[\w./-]+)`", manual)
    rules = [f"examples/house_rules/{name}" for name in re.findall(r"`(\w+\.py)`", guide)]
    assert paths
    assert rules
    assert [path for path in paths + rules if not (ROOT / path).exists()] == []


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
