"""The small networks behind `master` and `evaluate`. `tools/train_master` makes their weights."""
