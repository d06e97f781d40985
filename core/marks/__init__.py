"""Marking a class: a folder of hand-ins as a table of pupils by questions."""
