"""Two trees side by side, with why they differ and the rows that moved."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from core.explain.changes import Difference
from core.explain.divergence import cells_to_explain
from core.explain.level import Level
from core.explain.veil import VisibleTree
from core.explain.why_different import Answer, why_different
from core.fit import Fit
from core.language import tr, tr_n
from core.tree.folding import folds_around
from core.words import sentences
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.canvas.drawing import Emphasis
from gui.canvas.legend import Legend
from gui.canvas.viewer import TreeViewer
from gui.dialogs.dialog import Dialog
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, boxed, column, named, row
from gui.widgets.text import Label, Paragraph

_MOST_LEAVES_UNFOLDED = 6


class SideBySide(Dialog):
    """`names` are the two trees' captions, and `edit` is what came between them."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        difference: Difference,
        names: tuple[str, str],
        edit: str = "",
    ) -> None:
        super().__init__(
            parent, tr("{first} and {second}", first=names[0], second=names[1]), "sideBySide"
        )
        self._level, fits = workspace.level, (difference.before, difference.after)
        self._trees = [
            _Tree(name, caption, fit, self._level)
            for name, caption, fit in zip(("treeBefore", "treeAfter"), names, fits, strict=True)
        ]
        changed = difference.changed_nodes
        self._trees[0].ring(frozenset(int(difference.twin[node]) for node in changed))
        self._trees[1].ring(changed)
        is_explained = difference.comes_from_settings
        self._trying = Paragraph(role="muted")
        self._answers = named(
            boxed(column(self._trying, gap=4, margins=(12, 8, 12, 4)), "notice"), "whyDifferent"
        )
        self._answers.setVisible(False)
        below = row(gap=12)
        if self._level is Level.FULL and not is_explained:  # an answer has its own figures
            below.addLayout(column(_scores(difference, names), STRETCH), 1)
        below.addWidget(_moved_rows(difference, names, 96 if is_explained else 146), 1)
        trees = row(*self._trees, gap=12)
        # An answer says what the effect would, and more.
        heading = edit if is_explained else sentences(edit, difference.effect)
        self.setLayout(
            column(
                *(Paragraph(heading, "heading"), trees, self._answers, below, self.buttons()),
                gap=8,
                margins=(14, 12, 14, 10),
                grow=trees,
            )
        )
        self.resize(parent.window().size() * 0.92)
        if is_explained:
            self.setWindowTitle(tr("Why do they differ?"))
            self._answers.show()
            self._trying.say(tr("Trying each of the changed settings…"))
            trials = Latest(workspace.jobs, tr("Trying the changed settings"))
            self.destroyed.connect(lambda: trials.drop())
            work, failed = partial(why_different, *fits), partial(self._give_up, workspace)
            trials.run(work, self._answer, cells_to_explain(*fits), failed)

    def _give_up(self, workspace: Workspace, error: Exception) -> None:
        self._trying.say(tr("The trials were stopped before they found the cause."))
        workspace.jobs.report(error)

    def _answer(self, answers: list[Answer]) -> None:
        self._trying.say("" if answers else tr("Only the wording differs."))
        layout = self._answers.layout()
        assert isinstance(layout, QBoxLayout)
        for answer in answers:
            verdict = Paragraph(sentences(answer.verdict, answer.trial), "heading")
            layout.addWidget(verdict)
            if self._level is Level.FULL:
                layout.addLayout(row(*map(Paragraph, answer.reasons), gap=24))
            layout.addSpacing(4)
        if answers:
            for side, tree in enumerate(self._trees):
                tree.lead_to([answer.nodes[side] for answer in answers])


class _Tree(QWidget):
    """A tree under its caption and its key."""

    def __init__(self, name: str, caption: str, fit: Fit, level: Level) -> None:
        super().__init__()
        self._tree, self._visible = fit.tree, VisibleTree(fit, level=level)
        self._viewer, legend = TreeViewer(name, caption), Legend()
        self._viewer.show_contents(self._visible.contents(folds={}), Emphasis())
        legend.show_key(self._visible.key)
        top = row(Label(caption, "title"), legend, gap=16, grow=legend)
        self.setLayout(column(top, self._viewer, grow=self._viewer))

    def ring(self, nodes: frozenset[int]) -> None:
        """Mark these nodes as changed."""
        self._viewer.emphasise(Emphasis(changed=nodes))

    def lead_to(self, nodes: list[int]) -> None:
        """Ring only these, and fold the rest of a large tree away so that they can be read."""
        is_large = len(self._tree.leaves) > _MOST_LEAVES_UNFOLDED
        folds = folds_around(self._tree, nodes) if is_large else {}
        self._viewer.show_contents(
            self._visible.contents(folds), Emphasis(changed=frozenset(nodes))
        )


def _scores(difference: Difference, names: tuple[str, str]) -> CellTable:
    scores = CellTable("bothScores", tr("Weighted impurity of both questions"))
    scores.show_rows(
        [Heading(tr("Weighted impurity of")), *map(Heading, names)],
        [[*map(Cell, line)] for line in difference.scores()],
    )
    return scores


def _moved_rows(difference: Difference, names: tuple[str, str], height: int) -> CellTable:
    moved, count = (
        CellTable("movedRows", tr("Rows that changed leaf or prediction")),
        difference.moved_count,
    )
    title = tr_n(
        "{count} row changed leaf or prediction", "{count} rows changed leaf or prediction", count
    )
    moved.fill(
        [Heading(title, 230), *map(Heading, names)],
        count,
        lambda line, place: Cell(difference.moved_row(line)[place]),
    )
    moved.setFixedHeight(px(height))
    return moved
