"""The cells that these pages' tables have in common."""

import numpy as np

from core.explain.arithmetic import Mix
from core.explain.cards import coloured_shares
from core.fit import Fit
from core.table.columns.base import Question
from gui.widgets.cells import Cell


def question_cell(question: Question, *, strong: bool) -> Cell:
    """However narrow it is, its condition stays whole."""
    return Cell(question.text, strong=strong, name=question.name, briefer=question.briefer_wordings)


def mix_bar(fit: Fit, mix: Mix) -> Cell:
    """A bar of some rows' classes, or in the colour of their mean."""
    if mix.counts:
        return Cell(bar=1.0, mix=coloured_shares(fit, mix.counts))
    return Cell(bar=1.0, value=float(fit.tree.data.value_positions(np.asarray(mix.mean))))
