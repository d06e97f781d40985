"""Where costs are typed: two fields for two classes, and a matrix for more."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy

from core.language import Message, tr
from core.tree.costs import Costs
from core.words import exactly
from gui.scoring.matrix import ClassMatrix, ClassModel
from gui.theme import px
from gui.widgets.cell_model import EDIT, Index
from gui.widgets.cells import Cell
from gui.widgets.controls import STRETCH, boxed, named, row
from gui.widgets.entering import Field
from gui.widgets.stressed import Stressed
from gui.widgets.text import elided, tip, width_of
from gui.widgets.tile import Abreast

Typed = Callable[[str, str, str], object]  # the actual class, the predicted one, and the text
_LONGEST_NAME, _FIELD, _WIDEST_FIELD = 110, 60, 150
_CALLING = Message("Calling a {actual} row {predicted} costs")


class TwoCosts(Abreast):
    """A false negative's cost, and then a false positive's."""

    def __init__(self, typed: Typed) -> None:
        self._labels, self._mistakes = (Stressed(), Stressed()), [("", ""), ("", "")]
        self._fields = [
            named(Field(partial(self._enter, typed, place)), name)
            for place, name in enumerate(("falseNegativeCost", "falsePositiveCost"))
        ]
        pairs = zip(self._labels, self._fields, strict=True)
        self._pairs = [boxed(row(*pair, STRETCH)) for pair in pairs]
        super().__init__({pair: share for share, pair in enumerate(self._pairs)})
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setObjectName("twoCosts")

    def _enter(self, typed: Typed, place: int, text: str) -> None:
        typed(*self._mistakes[place], text)

    def show_costs(self, costs: Costs, positive: str, negative: str) -> None:
        """Long names are shortened."""
        self._mistakes = [(positive, negative), (negative, positive)]
        for label, field, names in zip(self._labels, self._fields, self._mistakes, strict=True):
            actual, said = (elided(name, px(13), True, px(_LONGEST_NAME), True) for name in names)
            label.say(_CALLING, actual=actual, predicted=said)
            label.setToolTip(tip(_calling(*names)))
            field.setAccessibleName(_calling(*names))
            field.show_text(text := exactly(costs.matrix(names)[0][1]))
            needs = round(width_of(text, px(13))) + px(18)
            field.setFixedWidth(min(max(needs, px(_FIELD)), px(_WIDEST_FIELD)))

    def sizeHint(self) -> QSize:
        """As when stacked, which is the least that it can do with."""
        return QSize(
            max(one.sizeHint().width() for one in self._pairs), super().sizeHint().height()
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())


class _CostModel(ClassModel):
    typed = Signal(int, int, str)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if index.row() == index.column() else flags | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if value != self.data(index):
            self.typed.emit(index.row(), index.column(), str(value))
        return True


class CostMatrix(ClassMatrix):
    """Click a cell, or type over it."""

    largest_cell = QSize(130, 32)

    def __init__(self, typed: Typed) -> None:
        model = _CostModel()
        super().__init__("costMatrix", tr("What each mistake costs"), model)
        model.typed.connect(
            lambda actual, said, text: typed(self.classes[actual], self.classes[said], text)
        )
        self.setEditTriggers(self.EditTrigger.AnyKeyPressed | self.EditTrigger.EditKeyPressed)
        self.clicked.connect(self._open)

    def _open(self, index: Index) -> None:
        if index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(index)

    def show_costs(self, costs: Costs, classes: Sequence[str], colours: Sequence[int]) -> None:
        """`colours` has each class's place in the palette."""
        matrix = costs.matrix(classes)

        def cell(actual: int, said: int) -> Cell:
            amount = matrix[actual][said]
            if actual == said:
                return Cell(exactly(amount), tone="muted", hint=tr("A right answer costs 0."))
            fill, hint = "track", _calling(classes[actual], classes[said])
            if amount != 1:
                fill = "accent_wash"
            return Cell(exactly(amount), strong=amount != 1, fill=fill, hint=hint)

        amounts = {Fraction(1), *(cost.amount for cost in costs.listed)}
        self.show_cells(classes, colours, cell, widest=max(map(exactly, amounts), key=len))


def _calling(actual: str, predicted: str) -> str:
    return _CALLING(actual=actual, predicted=predicted)
