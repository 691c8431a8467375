from pathlib import Path

import pytest

from tests.table.visiting import chromium, visits


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Opens a preset, or one of the module's `server`'s files by its stem, with Fast on."""
    files = {Path(file).stem: file for file in server.files}
    with visits(browser, server) as open_table:
        yield lambda board, *rolls, **options: open_table(
            files.get(board, board), *rolls, **{"fast": True, **options}
        )
