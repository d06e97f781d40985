"""Lessons, practice and presenting."""
