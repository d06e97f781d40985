"""The pages under the tree, which say why it asks what it asks."""
