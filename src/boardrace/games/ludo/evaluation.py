"""How good a Ludo position looks."""

import math

from boardrace.games.ludo.config import LudoConfig
from boardrace.games.ludo.lanes import opponents
from boardrace.games.ludo.state import LudoState


def win_guess(config: LudoConfig, state: LudoState, player: int) -> float:
    if state.winners:
        return float(player in state.winners)
    board, players = config.board, len(state.positions)
    # Leaving the base and reaching the column are each worth about a third of a lap.
    leads = [
        sum(at / board.track + (at > 0) / 3 + (at >= board.track) / 3 for at in hand)
        for hand in state.positions
    ]
    strengths = []
    for owner in range(players):
        rivals = opponents(config, owner, players)
        side = [lead for other, lead in enumerate(leads) if other not in rivals]
        strengths.append(math.exp(sum(side) * 2 / math.sqrt(board.pieces * len(side))))
    return strengths[player] / sum(strengths) * (2 if config.rules.teams else 1)
