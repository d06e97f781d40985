"""Scores beside the baseline, with a confusion matrix or predicted against actual."""

import numpy as np
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from core.arrays import Floats
from core.evaluate.scores import Confusion, held_out_scores, training_scores
from core.explain import accuracy
from core.language import Message
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.plot import Plot, padded
from gui.theme import colour, faded, px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, boxed, column, row, scrolling
from gui.widgets.text import Line, Paragraph

_MOST_POINTS = 5_000


class AgainstActual(Plot):
    def __init__(self) -> None:
        super().__init__("predictedPlot", "Predicted against actual", is_ruled=False)
        self._actual = self._predicted = np.zeros(0)

    def show_rows(self, actual: Floats, predicted: Floats) -> None:
        every = len(actual) // _MOST_POINTS + 1
        self._actual, self._predicted = actual[::every], predicted[::every]
        span = padded(min(actual.min(), predicted.min()), max(actual.max(), predicted.max()))
        self.frame(span, span)

    def draw(self, painter: QPainter) -> None:
        painter.setPen(QPen(colour("edge"), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(self.area.bottomLeft(), self.area.topRight()))
        self.draw_dots(
            painter,
            self._actual,
            self._predicted,
            faded("muted", 0.5),
            px(4) if len(self._actual) < 1500 else 2,
        )


class ScoresPage(Page):
    id, place, title = "scoresPage", Place.TEST, Message("Scores")
    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._scores = CellTable("scoreTable", "Scores")
        self._scores.text_size = 12
        self._scores.picked.connect(self._choose_rows)
        self._note, self._caption = Paragraph(role="small"), Line(role="small")
        self._note.setObjectName("scoresNote")
        self._matrix = CellTable("confusionMatrix", "Actual class by predicted class")
        self._matrix.text_size = 12
        self._matrix.picked.connect(self._select_rows)
        self._plot = AgainstActual()
        self._confusion: Confusion | None = None
        self._prefers_test = True
        layout = row(
            scrolling(boxed(column(self._scores, self._note, STRETCH))),
            column(self._caption, self._matrix, self._plot, gap=0),
            gap=12,
        )
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def refresh(self, change: Change) -> None:
        if (fit := self.workspace.fit) is None:
            return
        tree, tested = fit.tree, held_out_scores(fit)
        kind = "test" if tested and self._prefers_test else "training"
        found = {"training": training_scores(fit)} | ({"test": tested} if tested else {})
        headings = [Heading(name, right=True) for name in accuracy.score_headings(tree.task)]
        lines = [accuracy.score_cells(scores) for scores in found.values()]
        self._scores.show_rows(
            [Heading(""), *(Heading(name.capitalize(), right=True) for name in found)],
            [
                [
                    Cell(heading.text, tone="muted"),
                    *(
                        Cell(text, True, strong=name == kind and len(found) > 1)
                        for name, text in zip(found, texts, strict=True)
                    ),
                ]
                for heading, *texts in zip(headings, *lines, strict=True)
            ],
        )
        self._note.say(accuracy.about_the_scores(fit))
        among = fit.document.is_test if kind == "test" else fit.document.is_training
        self._matrix.setVisible(not tree.is_regression)
        self._plot.setVisible(tree.is_regression)
        if tree.is_regression:
            self._plot.setAccessibleName(f"{kind.capitalize()} rows: predicted (up) against actual")
            self._caption.say(self._plot.accessibleName())
            self._plot.show_rows(tree.data.values[among], tree.means[fit.leaf_of_row[among]])
        else:
            self._caption.say(f"{kind.capitalize()} rows: actual (down) by predicted")
            self._show_matrix(Confusion(fit, among), fit.colours)

    def _show_matrix(self, confusion: Confusion, colours: tuple[int, ...]) -> None:
        size = len(confusion.classes)

        def cell(actual: int, place: int) -> Cell:
            if actual == size:
                return Cell(
                    ["Precision", *map(accuracy.share, confusion.precisions), ""][place],
                    place > 0,
                    "muted",
                )
            if place == 0:
                return Cell(confusion.classes[actual], dot=colours[actual])
            if place > size:
                return Cell(accuracy.share(confusion.recalls[actual]), True, "muted")
            is_right = actual == place - 1
            hint = (
                f"Actually {confusion.classes[actual]}, predicted "
                f"{confusion.classes[place - 1]}. Click to see these rows."
            )
            return Cell(
                f"{confusion.counts[actual, place - 1]:,}",
                True,
                strong=is_right,
                fill="wash" * is_right,
                hint=hint,
            )

        self._confusion = confusion
        self._matrix.fill(
            [
                Heading("", 92),
                *(Heading(name, right=True) for name in confusion.classes),
                Heading("Recall", 46, True),
            ],
            size + 1,
            cell,
        )

    def _choose_rows(self, line: int, place: int) -> None:
        self._prefers_test = place != 1
        self.refresh(Change.FIT)

    def _select_rows(self, actual: int, place: int) -> None:
        fit, confusion = self.workspace.fit, self._confusion
        if (
            fit
            and confusion
            and actual < len(confusion.classes)
            and 0 < place <= len(confusion.classes)
        ):
            rows = confusion.rows_in(actual, place - 1)
            self.workspace.select_rows(fit.table.row_ids[rows], isolate=len(rows) > 0)

    @pointed_at("scores")
    def _show_scores(self) -> QWidget:
        return self._scores
