"""A question as a cell, which these pages' tables have in common."""

from core.table.columns.base import Question
from gui.widgets.cells import Cell


def question_cell(question: Question, *, strong: bool) -> Cell:
    """However narrow it is, its condition stays whole."""
    return Cell(question.text, strong=strong, name=question.name, briefer=question.briefer_wordings)
