import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from boardrace.cli import main
from tests.support import forget_plugins

# A property that needs more or fewer examples asks for a share of `settings().max_examples`.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1500)
settings.load_profile("seeded")


@pytest.fixture
def own_registry():
    """What a test registers or installs is forgotten after it."""
    forget_plugins()
    yield
    forget_plugins()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder. Any exception but an exit fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*args, keys="", code=0, **options):
        words = [str(arg) for arg in args]
        result = CliRunner().invoke(main, words, keys, catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return result

    return run
