import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support import command, forget_plugins

# A property that needs more or fewer examples asks for a share of `settings().max_examples`.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("full", settings.get_profile("seeded"), max_examples=30)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1500)
settings.load_profile("seeded")

# Games make many small objects and few cycles, so by default much time goes on looking for cycles.
gc.set_threshold(100_000, 20, 20)


@pytest.fixture
def own_registry():
    """What a test registers or installs is forgotten after it."""
    forget_plugins()
    yield
    forget_plugins()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return command
