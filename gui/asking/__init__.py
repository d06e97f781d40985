"""Asking your own question at a node, and choosing a leaf's label."""
