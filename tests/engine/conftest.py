import pytest

from tests.engine.tables import ludo, snakes


@pytest.fixture(params=[ludo, snakes])
def game(request):
    """Makes either game, from house rules and keys."""
    return request.param
