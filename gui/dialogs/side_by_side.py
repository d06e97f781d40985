"""Two trees side by side, with both questions' scores and the rows that moved."""

from PySide6.QtWidgets import QWidget

from core.explain.changes import Difference
from core.explain.veil import VisibleTree
from core.fit import Fit
from core.words import counted
from gui.canvas.legend import Legend
from gui.canvas.painter import Emphasis
from gui.canvas.viewer import TreeViewer
from gui.dialogs.dialog import Dialog
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Item, column, row
from gui.widgets.text import Label, Paragraph


class SideBySide(Dialog):
    def __init__(
        self, parent: QWidget, difference: Difference, names: tuple[str, str], edit: str = ""
    ) -> None:
        super().__init__(parent, " and ".join(names).capitalize(), "sideBySide")
        changed = difference.changed_nodes
        trees = row(
            _tree(
                difference.before,
                names[0],
                frozenset(int(difference.twin[node]) for node in changed),
            ),
            _tree(difference.after, names[1], changed),
            gap=12,
        )
        sides = [Heading(name) for name in names]
        scores = CellTable("bothScores", "Weighted impurity of both questions")
        scores.show_rows(
            [Heading("Weighted impurity of"), *sides],
            [[*map(Cell, line)] for line in difference.scores()],
        )
        moved = CellTable("movedRows", "Rows that changed leaf or prediction")
        count = difference.moved_count
        moved.fill(
            [Heading(f"{counted(count, 'row')} changed leaf or prediction", 230), *sides],
            count,
            lambda line, place: Cell(difference.moved_row(line)[place]),
        )
        moved.setFixedHeight(px(146))
        below = row(column(scores, STRETCH), moved, gap=12)
        below.setStretch(0, 1)
        below.setStretch(1, 1)
        self.setLayout(
            column(
                Paragraph(f"{edit} {difference.effect}".strip(), "heading"),
                trees,
                below,
                self.buttons(),
                gap=8,
                margins=(14, 12, 14, 10),
                grow=trees,
            )
        )
        self.resize(parent.window().size() * 0.92)


def _tree(fit: Fit, name: str, changed: frozenset[int]) -> Item:
    viewer, legend = TreeViewer(f"tree{name}", name), Legend()
    viewer.show_contents(VisibleTree(fit).contents(folds={}), Emphasis(changed=changed))
    legend.show_classes(fit.document.colours, "")
    return column(row(Label(name, "title"), legend, gap=16, grow=legend), viewer, grow=viewer)
