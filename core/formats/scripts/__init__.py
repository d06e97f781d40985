"""Scripts that grow the same tree in another program, each from a CSV of the training rows."""
