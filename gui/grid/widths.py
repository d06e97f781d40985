"""How wide the grid's columns are: as narrow as their cells and their wrapped headers allow."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from weakref import WeakSet

import numpy as np

from core.arrays import Ints
from core.explain.rows import Derived, derived_text
from core.table.columns import Column, Role
from gui.grid.headers import header_width
from gui.grid.model import WRONG, GridModel
from gui.theme import px
from gui.widgets.cells import PAD
from gui.widgets.text import width_of

_MEASURED_CELLS = 20_000  # spread over the table, besides those in view
_NARROWEST = 40
_TEXT_LIMITS = (88, 260)  # between these, a text may take a fifth of the room
_TARGET_SHARE = 0.4
_FIGURE = re.compile(r"(?<!\S)[−-]?\d")
_LONGEST_TEXT = 60  # characters


class ColumnWidths:
    """A column only ever widens while its table is open, so typing moves as little as it can."""

    def __init__(self, model: GridModel) -> None:
        self._model = model
        self._measured: WeakSet[Column] = WeakSet()
        self._widest: dict[int, float] = {}  # by column id
        self._with_figures: set[int] = set()  # the ids of the columns whose texts have numbers
        self._size = 0  # of the text that was measured

    def forget(self) -> None:
        """Measure afresh, as for another table."""
        self._measured.clear()
        self._widest.clear()
        self._with_figures.clear()

    def within(self, room: int, lines_in_view: range) -> list[int]:
        """By place. Numbers are whole, long texts give way, and spare room is shared out."""
        model, (least, most) = self._model, map(px, _TEXT_LIMITS)
        rows = self._rows_to_measure(lines_in_view)
        for_text, narrowest = min(max(room // 5, least), most), px(_NARROWEST)
        widths = []
        for place, column in enumerate(model.columns):
            if isinstance(column, Derived):
                cells = width_of("0.0000", self._size)
            elif column.role is Role.TARGET:
                cells = self._target(column, rows, room * _TARGET_SHARE)
            elif column.holds_amounts:
                cells = self._cells(column, rows)
            else:
                cells = self._cells(column, rows)
                cells = min(cells, most if column.id in self._with_figures else for_text)
            note = model.note(place)
            limit = round(room * _TARGET_SHARE) if note else for_text
            heading = header_width(model.caption(place), note, px(12), limit)
            widths.append(max(round(max(cells, heading)) + 2 * PAD + 1, narrowest))
        return _filling(room, widths, model.scrolling_count)

    def _rows_to_measure(self, lines_in_view: range) -> Ints:
        """Also starts afresh if the text has another size."""
        model = self._model
        if self._size != px(13):
            self._size = px(13)
            self.forget()
        step = len(model.document.table) * len(model.columns) // _MEASURED_CELLS + 1
        return np.append(np.arange(0, len(model.document.table), step), model.rows[lines_in_view])

    def _cells(self, column: Column, rows: Ints) -> float:
        if column not in self._measured:
            self._measured.add(column)
            texts = column.texts(rows)
            self._widest[column.id] = max([self._widest.get(column.id, 0), *self._longest(texts)])
            if any(map(_FIGURE.search, texts)):
                self._with_figures.add(column.id)
        return self._widest[column.id]

    def _target(self, column: Column, rows: Ints, most: float) -> float:
        """With room for the tree's answer beside the row's own value."""
        model = self._model
        if classes := model.document.classes:
            marks = self._size + 1 + PAD + width_of(WRONG(answer=""), self._size)
            longest, *others = self._longest(classes)
            return min(marks + longest + max(others, default=0), most)
        fit, own = model.fit, self._cells(column, rows)
        if fit and fit.tree.is_regression:
            ends = (fit.predictions.argmin(), fit.predictions.argmax())
            answers = [derived_text(fit, Derived.PREDICTED, int(row)) for row in ends]
            own = self._widest[column.id] = max(own, *self._longest(answers))
        return 2 * (own + PAD)

    def _longest(self, texts: Sequence[str]) -> list[float]:
        """The widths of the few longest texts, widest first."""
        few = sorted(set(texts), key=len)[-6:]
        return sorted((width_of(text[:_LONGEST_TEXT], self._size) for text in few), reverse=True)


def _filling(room: int, widths: list[int], scrolling: int) -> list[int]:
    """Widen the columns that fit, so that they fill the room and none starts out half in view."""
    free = room - sum(widths[scrolling:])
    fitting = bisect_right(list(accumulate(widths[:scrolling])), free)
    sharing = len(widths) if fitting == scrolling else fitting
    each, over = divmod(max(free - sum(widths[:fitting]), 0), sharing or 1)
    return [
        own + each * (at < sharing) + (at < over and sharing > 0) for at, own in enumerate(widths)
    ]
