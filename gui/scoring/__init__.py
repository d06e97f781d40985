"""The Test tab: how right the tree is."""
