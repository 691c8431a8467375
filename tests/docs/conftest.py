import sys

import pytest


@pytest.fixture
def empty_folder(tmp_path, monkeypatch, own_registry):
    """Where a reader starts: no files, nothing registered, and their own modules importable."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    # A page imports its own copy of an example, and other tests need theirs back to pickle it.
    for name in [name for name in sys.modules if name.startswith("boardrace_")]:
        monkeypatch.delitem(sys.modules, name)
