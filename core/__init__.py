"""Everything Leafwise knows and computes. Nothing here imports Qt."""
