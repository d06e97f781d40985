"""Two trees side by side, with both questions' scores and the rows that moved."""

from PySide6.QtWidgets import QWidget

from core.explain.changes import Difference
from core.explain.level import Level
from core.explain.veil import VisibleTree
from core.fit import Fit
from core.language import tr, tr_n
from core.words import sentences
from gui.canvas.drawing import Emphasis
from gui.canvas.legend import Legend
from gui.canvas.viewer import TreeViewer
from gui.dialogs.dialog import Dialog
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Item, column, row
from gui.widgets.text import Label, Paragraph


class SideBySide(Dialog):
    """`names` are the two trees' captions, and `edit` is what came between them."""

    def __init__(
        self,
        parent: QWidget,
        difference: Difference,
        names: tuple[str, str],
        edit: str = "",
        *,
        level: Level,
    ) -> None:
        super().__init__(
            parent, tr("{first} and {second}", first=names[0], second=names[1]), "sideBySide"
        )
        changed = difference.changed_nodes
        trees = row(
            _tree(
                "treeBefore",
                difference.before,
                names[0],
                frozenset(int(difference.twin[node]) for node in changed),
                level,
            ),
            _tree("treeAfter", difference.after, names[1], changed, level),
            gap=12,
        )
        sides = [Heading(name) for name in names]
        scores = CellTable("bothScores", tr("Weighted impurity of both questions"))
        scores.show_rows(
            [Heading(tr("Weighted impurity of")), *sides],
            [[*map(Cell, line)] for line in difference.scores()],
        )
        moved = CellTable("movedRows", tr("Rows that changed leaf or prediction"))
        count = difference.moved_count
        moved.fill(
            [
                Heading(
                    tr_n(
                        "{count} row changed leaf or prediction",
                        "{count} rows changed leaf or prediction",
                        count,
                    ),
                    230,
                ),
                *sides,
            ],
            count,
            lambda line, place: Cell(difference.moved_row(line)[place]),
        )
        moved.setFixedHeight(px(146))
        below = row(column(scores, STRETCH), moved, gap=12)
        if level is Level.SIMPLE:
            scores.hide()
        below.setStretch(0, level is Level.FULL)
        below.setStretch(1, 1)
        self.setLayout(
            column(
                Paragraph(sentences(edit, difference.effect), "heading"),
                trees,
                below,
                self.buttons(),
                gap=8,
                margins=(14, 12, 14, 10),
                grow=trees,
            )
        )
        self.resize(parent.window().size() * 0.92)


def _tree(name: str, fit: Fit, caption: str, changed: frozenset[int], level: Level) -> Item:
    viewer, legend, tree = TreeViewer(name, caption), Legend(), VisibleTree(fit, level=level)
    viewer.show_contents(tree.contents(folds={}), Emphasis(changed=changed))
    legend.show_key(tree.key)
    return column(row(Label(caption, "title"), legend, gap=16, grow=legend), viewer, grow=viewer)
