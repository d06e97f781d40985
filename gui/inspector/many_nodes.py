"""Several nodes: compared, then pooled beside their unweighted average."""

from core.explain import node as about
from core.explain import pooling
from core.explain.arithmetic import four_places
from core.fit import Fit
from core.language import tr, whole
from core.words import decimals, node_name
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.view import View
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import column
from gui.widgets.text import Label, Paragraph

_MOST_LISTED = 64
_MOST_CLASSES_ACROSS = 2


class ManyNodes(View):
    """All that stands after the chart while several nodes are selected."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "comparison")
        self._vectors = CellTable("vectorTable", tr("The selected nodes"))
        self._sentence, self._vector_lines = Paragraph(), Paragraph(role="figures")
        self._nesting = Paragraph(role="muted")
        self._pooled = CellTable("poolTable", tr("Pooled beside averaged"), selects=True)
        self._working, self._meanings = Paragraph(role="figures"), Paragraph(role="small")
        self._pool: pooling.Pool | None = None
        self._pooled.selectionModel().currentRowChanged.connect(self._show_working)
        working = column(
            self._vectors,
            self._vector_lines,
            6,
            Label(tr("Pooled, or averaged"), "heading"),
            self._nesting,
            self._pooled,
            self._working,
            self._meanings,
        )
        self.setLayout(column(self._sentence, self.full_only_box(working)))

    def refresh(self, change: Change) -> None:
        fit, nodes = self.workspace.fit_at_selection, sorted(self.workspace.nodes)
        if fit is None or len(nodes) < 2:
            return
        if self.workspace.is_simple:
            self._sentence.say(pooling.together(fit.tree, nodes))
            return
        self._sentence.say(pooling.comparison(fit.tree, nodes))
        self._show_vectors(fit, nodes[:_MOST_LISTED])
        pool = self._pool = pooling.Pool(fit.tree, nodes)
        self._nesting.say(pool.note)
        rows = [
            [
                Cell(one.name, dot=fit.colours[label] if fit.colours else None),
                Cell(four_places(one.pooled), right=True),
                Cell(four_places(one.average), right=True),
            ]
            for label, one in enumerate(pool.combined())
        ]
        ways = [Heading(tr("Pooled"), 72, right=True), Heading(tr("Unweighted"), 84, right=True)]
        self._pooled.show_rows([Heading(""), *ways], rows)
        self._pooled.setVisible(bool(rows))
        if not self._pooled.currentIndex().isValid():
            self._pooled.selectRow(0)
        self._meanings.say(pool.meanings if rows else "")
        self._show_working()

    def _show_vectors(self, fit: Fit, nodes: list[int]) -> None:
        tree = fit.tree
        across = tree.classes if len(tree.classes) <= _MOST_CLASSES_ACROSS else ()
        rows = []
        for node in nodes:
            label = Cell(
                about.prediction(tree, node) if tree.classes else four_places(tree.means[node]),
                dot=fit.colours[tree.labels[node]] if fit.colours else None,
            )
            name, size = node_name(node), Cell(whole(tree.sizes[node]), right=True)
            if across:
                shares = [Cell(decimals(share), right=True) for share in tree.probabilities[node]]
                rows.append([label._replace(text=name, hint=label.text), size, *shares])
            else:
                rows.append([Cell(name), size, label])
        last = [Heading(name, right=True) for name in across] or [Heading(tr("Predicts"))]
        first = [Heading(tr("Node"), 58), Heading(tr("n"), 56, right=True)]
        self._vectors.show_rows([*first, *last], rows)
        listed = [] if across or tree.is_regression else nodes
        self._vector_lines.say(
            "\n".join(f"{node_name(node)}  {about.vector_text(tree, node)}" for node in listed)
        )

    def _show_working(self) -> None:
        """For the class that is selected in the table."""
        self._working.say("")
        if self._pool is not None and (combined := self._pool.combined()):
            one = combined[min(max(self._pooled.currentIndex().row(), 0), len(combined) - 1)]
            self._working.say("\n".join([*one.working, self._pool.weights]))
