"""Some rows' targets as a bar, wherever a question's sides are shown."""

import numpy as np

from core.explain.arithmetic import Mix
from core.explain.cards import coloured_shares
from core.fit import Fit
from gui.widgets.cells import Cell


def mix_bar(fit: Fit, mix: Mix) -> Cell:
    """A bar of some rows' classes, or in the colour of their mean."""
    if mix.counts:
        return Cell(bar=1.0, mix=coloured_shares(fit, mix.counts))
    return Cell(bar=1.0, value=float(fit.tree.data.value_positions(np.asarray(mix.mean))))
