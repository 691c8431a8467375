"""Makes the weights of the Ludo bot `master` by self-play."""
