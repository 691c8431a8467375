import pytest


@pytest.fixture
def empty_folder(tmp_path, monkeypatch, own_registry):
    """Where a reader starts: no files, nothing registered, and their own modules importable."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
