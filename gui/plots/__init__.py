"""Plots, and their parts, that more than one tab uses."""
