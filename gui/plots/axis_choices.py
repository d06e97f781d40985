"""Choosing the two columns that a plane shows."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.explain.regions import axis_choices, default_axes
from core.fit import Fit
from core.language import tr_as
from core.table.columns import CutColumn, NumberColumn
from gui.widgets.controls import Choice, row
from gui.widgets.text import Label


class AxisChoices(QWidget):
    """The axes are kept once shown, so that an edit never swaps them."""

    def __init__(self, name: str, chosen: Callable[[], None], letters: int = 6) -> None:
        super().__init__()
        self._chosen = chosen
        self._axes: list[int] = []  # column ids
        self._across = Choice(
            f"{name}X", tr_as("the level axis", "Across"), lambda id: self._choose(0, id), letters
        )
        self._up = Choice(
            f"{name}Y", tr_as("the upright axis", "Up"), lambda id: self._choose(1, id), letters
        )
        up, across = (
            Label(tr_as("the upright axis", "Up"), "small"),
            Label(tr_as("the level axis", "Across"), "small"),
        )
        self.setLayout(row(up, self._up, 4, across, self._across, gap=4))

    def forget(self) -> None:
        """For another table."""
        self._axes = []

    def columns_of(self, fit: Fit) -> tuple[CutColumn, CutColumn] | None:
        """Offer its columns, and give those across and up, if it has a pair."""
        target = fit.data.target
        features = sorted(axis_choices(fit.tree), key=lambda one: fit.table.place_of(one.id))
        ups = [*features, target] if isinstance(target, NumberColumn) else features
        by_id = {one.id: one for one in ups}
        if not self._axes or not set(self._axes) <= set(by_id) or self._axes[0] == target.id:
            self._axes = [one.id for one in default_axes(fit.tree) or ()]
        if not self._axes:
            return None
        self._across.offer([(one.name, one.id) for one in features], self._axes[0])
        self._up.offer([(one.name, one.id) for one in ups], self._axes[1])
        return by_id[self._axes[0]], by_id[self._axes[1]]

    def _choose(self, axis: int, column_id: int) -> None:
        if len(self._axes) == 2:
            if self._axes[1 - axis] == column_id:
                self._axes[1 - axis] = self._axes[axis]
            self._axes[axis] = column_id
            self._chosen()
