"""The compiled kernel: any game of built-in rules, played by Numba from the engine's own tables.

`tables.py` asks the engine what each count does on an empty board, so no `steer` is written twice.
The steps restate only what pieces do to each other. One move goes through them in this order:

    throwing.py   throw the dice, or draw an answer
    listing.py    list the moves, and keep those that a rule prefers
    barring.py    bar those that another piece is in the way of
    bots.py       choose
    playing.py    land, and reward (`board.py` says what a landing does)
    settling.py   go on, roll again, or end the turn

`bulk.py` runs them for `simulate`, and `episodes.py` for the batched environment. Tests hold both
equal to the plain path, move for move. `coverage.py` says what is declined, and loads no extra.
"""
