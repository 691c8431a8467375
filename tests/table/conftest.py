import pytest

from tests.table.visiting import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
