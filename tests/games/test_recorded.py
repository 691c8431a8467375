import json

import pytest

from tests.games.recording import RECORD, digests

GAMES = json.loads(RECORD.read_text())
PARTS = 4


@pytest.mark.parametrize("part", range(PARTS))
def test_seeded_games_go_as_they_did_in_the_first_release(part):
    for config, players, seed, recorded in GAMES[part::PARTS]:
        assert digests(config, players, seed) == recorded, (config, players, seed)
