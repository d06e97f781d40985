"""The arithmetic and the sentences that explain a tree."""
