"""The odds of this game, and boards designed to order. `boardrace.analysis` exports them."""

# Before any module here imports NumPy, since this names the extra when it is missing.
import boardrace.markov  # noqa: F401
