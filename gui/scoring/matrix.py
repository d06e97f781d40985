"""Class by class, as in the confusion matrix. Cells fill the room, and many classes scroll."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPen, QRegion, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from core.arrays import Mask
from core.evaluate.scores import Confusion
from core.explain import accuracy
from core.explain.figure import PlotKind
from core.explain.plot_choice import PlotChoice
from core.fit import Fit
from core.language import Message, tr, tr_as, whole
from core.words import percent
from core.workspace.workspace import Workspace
from gui.export.requests import Exportable, offer_to_export
from gui.theme import PRINT, class_colour, colour, faded, look, px
from gui.widgets import paint
from gui.widgets.cell_model import DISPLAY, HORIZONTAL, TOOLTIP, CellModel
from gui.widgets.cell_table import CellHeader, CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import pop_up
from gui.widgets.text import elided, tip, width_of, wrapped

_SAYS, _IS = Message("says {name}"), Message("is {name}")
_KINDS = {  # by whether the row is positive, and whether it is called so
    (True, True): Message("true positives"),
    (True, False): Message("false negatives"),
    (False, True): Message("false positives"),
    (False, False): Message("true negatives"),
}
_LEAST_HEIGHT, _NAMED_HEIGHT = 26, 48  # of a cell; of one that has room to say what it counts
_TEXT, _LINE, _DOT = 13, 18, 16
_ROOMY_HEADING, _TURNED_HEADING = 96, 120  # a heading's least width when level; its most when not


class ClassModel(CellModel):
    """Its rows have names too."""

    row_names: Sequence[str] = ()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == HORIZONTAL or section >= len(self.row_names):
            return super().headerData(section, orientation, role)
        return {DISPLAY: self.row_names[section], TOOLTIP: tip(self.row_names[section])}.get(role)


class _Predicted(CellHeader):
    """Over the columns: level if there is room, and otherwise turned to read upwards."""

    table: "ClassMatrix"
    is_turned, tall = False, 0

    def sizeHint(self) -> QSize:
        return QSize(0, self.tall)

    def lines(self, name: str, width: float) -> list[str]:
        """A class's heading, in a column this wide."""
        size = px(_TEXT)
        if self.is_turned:
            return [_shortened(_SAYS, name, px(_TURNED_HEADING))]
        short = elided(name, size, False, width - 8, keeps_end=True)
        return wrapped(_SAYS(name=short), size, False, width - 8)

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        size, ink, names = px(_TEXT), colour("muted"), self.table.classes
        if not self.table.is_figure:
            painter.fillRect(self.viewport().rect(), colour("paper"))
        for place, left, width in self.table.visible_columns():
            is_class, x = place < len(names), left + width / 2
            lines = self.lines(names[place], width) if is_class else [tr("Recall")]
            if self.is_turned and is_class:
                painter.rotate(-90)
                paint.draw_text(painter, 6 - self.height(), x, lines[0], size, ink)
                painter.rotate(90)
                continue
            for above, text in enumerate(reversed(lines)):
                y = self.height() - 4 - (above + 0.5) * px(_LINE)
                paint.draw_text(painter, x, y, text, size, ink, align=paint.CENTRE)


class _Actual(QHeaderView):
    """Beside the rows."""

    def __init__(self, table: "ClassMatrix") -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._table = table
        self.setMinimumSectionSize(8)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        size, table = px(_TEXT), self._table
        if not table.is_figure:
            painter.fillRect(self.viewport().rect(), colour("paper"))
        for line in table.visible_rows():
            y = self.sectionViewportPosition(line) + self.sectionSize(line) / 2
            if line == len(table.classes):
                paint.draw_text(painter, px(_DOT), y, tr("Precision"), size, colour("muted"))
                continue
            if look.theme is not PRINT:
                paint.draw_dot(painter, px(6), y, px(4.5), class_colour(table.colours[line]))
            text = _shortened(_IS, table.classes[line], self.width() - px(_DOT) - 4)
            paint.draw_text(painter, px(_DOT), y, text, size, colour("ink"))


class ClassMatrix(CellTable, Exportable):
    """Actual classes down and predicted across. Its margins hold recall and precision."""

    largest_cell = QSize(300, 200)
    has_margins = False

    def __init__(self, name: str, caption: str, model: ClassModel) -> None:
        self.classes: Sequence[str] = ()
        self.colours: Sequence[int] = ()
        self._model, self._widest = model, ""
        super().__init__(name, caption, model)
        self._model.setParent(self)
        self.setVerticalHeader(_Actual(self))
        self.verticalHeader().show()
        self.setCornerButtonEnabled(False)

    def make_header(self) -> CellHeader:
        self._predicted = _Predicted(self)
        return self._predicted

    def show_cells(
        self,
        classes: Sequence[str],
        colours: Sequence[int],
        cell: Callable[[int, int], Cell],
        widest: str,
    ) -> None:
        """`colours` has each class's place in the palette, and `widest` is the longest figure."""
        self.classes, self.colours, self._widest = classes, colours, widest
        count = len(classes) + self.has_margins
        self._model.row_names = [*(_IS(name=name) for name in classes), tr("Precision")][:count]
        headings = [*(Heading(_SAYS(name=name)) for name in classes), Heading(tr("Recall"))]
        is_resized = count != self.cells.count
        self.fill(headings[:count], count, cell)
        if is_resized:
            self.updateGeometry()
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def sizeHint(self) -> QSize:
        count, line = len(self.classes), min(self.largest_cell.height(), _NAMED_HEIGHT)
        if self.has_margins:
            return QSize(0, px(min(110 + 44 * count, 380)))
        return QSize(0, px(min(40 + line * count, 290) if count > 2 else 40 + 2 * line))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def lay_out_rows(self) -> None:
        """They are laid out with the columns, whose headings decide what height is left."""

    def lay_out_columns(self) -> None:
        if not (count := len(self.classes)):
            return
        size, top = px(_TEXT), self._predicted
        share = percent(0.996 if self.has_margins else 1)  # the widest that is at all common
        names = max(width_of(text[:80], size) for text in self._model.row_names) + px(_DOT + 10)
        names = round(min(names, self.width() * 0.3))
        recall = round(max(width_of(tr("Recall"), size), width_of(share, size))) + px(14)
        recall, precision = (recall, px(30)) if self.has_margins else (0, 0)
        least = round(max(width_of(text, size, True) for text in (share, self._widest))) + 12
        width = (self.width() - names - recall - 10) // count  # less a scroll bar
        width = min(max(width, least), px(self.largest_cell.width()))
        longest = max(width_of(name[:80], size) for name in self.classes)
        top.is_turned = width < min(longest + 8, px(_ROOMY_HEADING))
        headings = [top.lines(name, width) for name in self.classes]
        if top.is_turned:
            top.tall = round(max(width_of(text, size) for (text,) in headings)) + 10
        else:
            top.tall = max(map(len, headings)) * px(_LINE) + 8
        height = min((self.height() - top.tall - precision - 10) // count, width)
        height = min(max(height, px(_LEAST_HEIGHT)), px(self.largest_cell.height()))
        self.verticalHeader().setFixedWidth(names)
        for place in range(self.cells.count):
            self.setColumnWidth(place, width if place < count else recall)
            self.setRowHeight(place, height if place < count else precision)
        self.updateGeometries()

    def visible_rows(self) -> range:
        last = self.rowAt(self.viewport().height() - 1)
        return range(max(self.rowAt(0), 0), self.cells.count if last < 0 else last + 1)

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        columns = self.visible_columns()
        for line in self.visible_rows():
            y, height = self.rowViewportPosition(line), self.rowHeight(line)
            for place, x, width in columns:
                self._paint_cell(painter, self.cells.cell(line, place), QRect(x, y, width, height))
        self.paint_in_front(painter)

    def _paint_cell(self, painter: QPainter, cell: Cell, rect: QRect) -> None:
        box, size = QRectF(rect).adjusted(1.5, 1.5, -1.5, -1.5), px(_TEXT)
        x, y = box.center().x(), box.center().y()
        if cell.fill:
            painter.setPen(paint.NO_PEN)
            painter.setBrush(faded("bad", 0.13) if cell.fill == "bad" else colour(cell.fill))
            if look.theme is PRINT:  # where a tint of red would be the diagonal's grey
                painter.setPen(QPen(colour("neutral"), 0.7))
                painter.setBrush(colour("track" if cell.fill == "track" else "paper"))
            painter.drawRoundedRect(box, 5, 5)
            fits = size * (box.width() - 12) / width_of(self._widest, size, True)
            size = max(size, int(min(box.height() * 0.32, fits, px(34))))
        if (
            cell.mark
            and rect.height() >= px(_NAMED_HEIGHT - 2)
            and width_of(cell.mark, px(12)) < box.width()
        ):
            below, y = y + size * 0.5 + px(2), y - px(8)
            paint.draw_text(
                painter, x, below, cell.mark, px(12), colour("muted"), False, paint.CENTRE
            )
        paint.draw_text(
            painter, x, y, cell.text, size, colour(cell.tone), cell.strong, paint.CENTRE
        )


def _shortened(heading: Message, name: str, width: float) -> str:
    """Long names tend to differ at their ends, so those are kept."""
    room = width - width_of(heading(name=""), px(_TEXT))
    return heading(name=elided(name, px(_TEXT), False, room, keeps_end=True))


class ConfusionCounts(ClassMatrix):
    """What the matrix on screen and the figure share."""

    def __init__(self) -> None:
        super().__init__("confusionMatrix", tr("Actual class by predicted class"), ClassModel())

    @staticmethod
    def least_width(confusion: Confusion, *, has_margins: bool) -> int:
        """At normal text size, so that no cell is out of sight and the names have some room."""
        cell = max(
            width_of(text, _TEXT, True) for text in (percent(0.996), whole(confusion.largest))
        )
        cells = (round(cell) + 12) * len(confusion.classes) + 74 * has_margins
        names = max(width_of(_IS(name=name[:16]), _TEXT) for name in confusion.classes) + _DOT + 10
        return round(cells + max(names, 90))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.is_figure:  # which cannot scroll
            self.setFixedHeight(self._predicted.tall + self.verticalHeader().length() + 2)

    def show_counts(self, fit: Fit, confusion: Confusion, *, is_simple: bool) -> None:
        """In plain words, if `is_simple`."""
        # Of many classes, a figure would not say which is the positive one.
        is_plain = is_simple or (self.is_figure and len(confusion.classes) > 2)
        cell = partial(_cell, confusion, None if is_plain else fit.document.positive)
        self.show_cells(confusion.classes, fit.colours, cell, widest=whole(confusion.largest))


class ConfusionMatrix(ConfusionCounts):
    """A click on a cell selects its rows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.choice = PlotChoice(PlotKind.CONFUSION)
        self._workspace = workspace
        self._confusion: Confusion | None = None
        self.picked.connect(self._select_rows)

    def show_confusion(self, fit: Fit, among: Mask, *, with_rates: bool) -> None:
        """Of these rows. The rates are precision and recall."""
        self.has_margins = with_rates
        self._confusion = Confusion(fit, among)
        self.show_counts(fit, self._confusion, is_simple=self._workspace.is_simple)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, event.globalPos(), lambda menu: offer_to_export(menu, self))

    def _select_rows(self, actual: int, predicted: int) -> None:
        fit, confusion = self._workspace.fit, self._confusion
        if fit and confusion and max(actual, predicted) < len(confusion.classes):
            rows = confusion.rows_in(actual, predicted)
            self._workspace.select_rows(fit.table.row_ids[rows], isolate=len(rows) > 0)


def _cell(confusion: Confusion, positive: int | None, actual: int, predicted: int) -> Cell:
    """Past the last class come the precisions and the recalls.

    With no positive class, a cell is only called right or wrong.
    """
    names = confusion.classes
    if actual == predicted == len(names):
        return Cell()
    if actual == len(names):
        hint = tr("Of the rows that it calls {name}, the share that are.", name=names[predicted])
        return Cell(accuracy.share(confusion.precisions[predicted]), hint=hint)
    if predicted == len(names):
        hint = tr("Of the rows that are {name}, the share that it finds.", name=names[actual])
        return Cell(accuracy.share(confusion.recalls[actual]), hint=hint)
    count = confusion.counts[actual, predicted]
    hint = tr(
        "Actually {actual}, predicted {predicted}. Click to see these rows.",
        actual=names[actual],
        predicted=names[predicted],
    )
    kind = _KINDS[actual == positive, predicted == positive]()
    if (positive is None or len(names) > 2) and positive not in (actual, predicted):
        kind = tr_as("correct", "right") if actual == predicted else tr("wrong") if count else ""
    else:
        hint = f"{hint} ({kind})"
    if actual == predicted or count:
        fill = "track" if actual == predicted else "bad"
        return Cell(whole(count), strong=True, fill=fill, mark=kind, hint=hint)
    return Cell(whole(count), tone="muted", fill="canvas", mark=kind, hint=hint)
