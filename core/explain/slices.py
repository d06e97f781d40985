"""A model of many columns, seen in the plane of two while the others are held fixed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.explain.regions import Plane, span_of, sureness_of
from core.explain.trace import case_of
from core.fit import Fit
from core.forest.forest import Forest
from core.forest.labelling import decisions_for
from core.forest.line import Line
from core.language import tr
from core.progress import Progress
from core.table.columns import Column, CutColumn
from core.table.entry import CellError
from core.table.table import Table
from core.words import listed

_MARGIN = 0.1  # of a column's span at each end, which is more than any plot shows
_FURTHEST = 1e300
_POINTS_OF_A_CURVE = 4  # for each that a plane has across


def typical_rows(table: Table) -> dict[int, int]:
    """By each feature's id, a row that has its middle value, or else its commonest.

    That is a blank if most of the column is.
    """
    return {column.id: _typical_row(column) for column in table.features}


def case_to_plot(table: Table, typed: Mapping[int, str] | None) -> Table | None:
    """None if there is no typed case, or it has text in a number."""
    try:
        return None if typed is None else case_of(table, typed)
    except CellError:
        return None


def _typical_row(column: Column) -> int:
    filled = np.flatnonzero(~column.blanks)
    if not len(column):
        return 0
    if 2 * len(filled) < len(column):
        return int(column.blanks.argmax())
    if isinstance(column, CutColumn):
        middle = (len(filled) - 1) // 2
        return int(filled[np.argpartition(column.values[filled], middle)[middle]])
    codes = column.as_categories.codes[filled]
    return int(filled[(codes == np.bincount(codes).argmax()).argmax()])


@dataclass(frozen=True, eq=False)
class Field:
    """What a model answers all over a slice, as [down, across] from the top left corner."""

    x: tuple[float, float]  # its edges
    y: tuple[float, float]
    answers: Floats | Ints  # labels, or values
    sureness: Floats | None  # of each label; None for regression

    @property
    def across(self) -> Floats:
        """The middle of each of its columns."""
        return _middles(self.x, self.answers.shape[1])


@dataclass(frozen=True, eq=False)
class Slice:
    """With the target as `y`, a model is a curve along `x`."""

    table: Table
    x: CutColumn
    y: CutColumn
    typical: Mapping[int, int]  # from `typical_rows`
    row: int | None = None  # if given, the other columns have its values, not the typical ones
    case: Table | None = None  # a typed one, which comes before `row`

    @cached_property
    def held(self) -> dict[int, int]:
        """By the id of each feature that is not an axis, the row whose value it is held at.

        With a typed case, that is the case's only row.
        """
        others = (id for id in self.typical if id not in (self.x.id, self.y.id))
        row = self.row if self.case is None else 0
        return {id: self.typical[id] if row is None else row for id in others}

    @property
    def gist(self) -> object:
        """Equal for two slices of one table that show the same."""
        typed = None if self.case is None else [self.case.column(id).text(0) for id in self.typical]
        return self.x.id, self.y.id, self.held, typed

    def note(self, most: int = 3) -> str:
        """What is held fixed, if anything is, naming this many columns."""
        if not self.held:
            return ""
        table = self.table if self.case is None else self.case
        columns = ((table.column(id), row) for id, row in self.held.items())
        values = listed([_held_at(column, row) for column, row in columns], most=most)
        if self.case is not None:
            return tr("Other columns are held at the typed case’s values: {values}.", values=values)
        if self.row is None:
            return tr("Other columns are held at typical values: {values}.", values=values)
        return tr("Other columns are held at the selected row’s values: {values}.", values=values)

    def plane_of(self, fit: Fit, most_points: int) -> Plane:
        """The one tree's boxes."""
        return Plane(fit, self.x, self.y, held=self.held, case=self.case, most_points=most_points)

    def field_of(self, model: Forest | Line, across: int, progress: Progress) -> Field:
        """On a grid that is this many points across, and two thirds as many up."""
        is_curve = self.y.id == model.data.target.id
        shape = (1, across * _POINTS_OF_A_CURVE) if is_curve else (across * 2 // 3, across)
        x, y = _edges(self.x, self.case), _edges(self.y, self.case)
        axes = {self.x.id: _middles(x, shape[1]), self.y.id: _middles(y, shape[0])[::-1, None]}
        known = model.cells if isinstance(model, Line) else model.recipe.cells
        if self.case is not None:
            known = model.cells_for(self.case)
        cells = np.empty((*shape, len(model.data.features)))
        for place, column in enumerate(model.data.features):
            if column.id in self.held:
                cells[:, :, place] = known[self.held[column.id], place]
            else:
                assert isinstance(column, CutColumn)
                cells[:, :, place] = _as_read(axes[column.id], column, model)
        points = cells.reshape(-1, cells.shape[2])
        vectors = (
            model.vectors(points) if isinstance(model, Line) else model.vectors(points, progress)
        )
        if not model.data.classes:
            return Field(x, y, vectors.reshape(shape), None)
        decisions = decisions_for(model.document, vectors)
        sureness = sureness_of(decisions.shares[1:], len(model.data.classes))
        return Field(x, y, decisions.labels[1:].reshape(shape), sureness.reshape(shape))


def _held_at(column: Column, row: int) -> str:
    if column.blanks[row]:
        return tr("{column} is blank", column=column.name)
    return f"{column.name} = {column.shown(row)}"


def _edges(column: CutColumn, case: Table | None) -> tuple[float, float]:
    low, high = np.clip(span_of(column, case), -_FURTHEST, _FURTHEST).tolist()
    margin = (high - low) * _MARGIN or abs(low) * _MARGIN or 1.0
    return low - margin, high + margin


def _middles(edges: tuple[float, float], count: int) -> Floats:
    return np.linspace(*edges, 2 * count + 1)[1::2]


def _as_read(places: Floats, column: CutColumn, model: Forest | Line) -> Floats:
    """A cut between two days, or two categories, is drawn half way from one to the next."""
    if column.category_count:
        return np.floor(places + 0.5).clip(*column.span)
    return places if isinstance(model, Line) else places - column.scale.grain / 2
