"""Several nodes: compared, then pooled beside their unweighted average."""

from core.explain import node as about
from core.explain import pooling
from core.explain.arithmetic import four_places
from core.fit import Fit
from core.words import decimals
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.view import View
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import column, rule
from gui.widgets.text import Label, Paragraph

_MOST_LISTED = 64
_MOST_CLASSES_ACROSS = 3


class ManyNodes(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "comparison")
        self._vectors = CellTable("vectorTable", "The selected nodes")
        self._sentence, self._vector_lines = Paragraph(), Paragraph(role="figures")
        self._nesting = Paragraph(role="heading")
        self._pooled = CellTable("poolTable", "Pooled beside averaged", selects=True)
        self._working, self._meanings = Paragraph(role="figures"), Paragraph(role="small")
        self._pool: pooling.Pool | None = None
        self._pooled.selectionModel().currentRowChanged.connect(self._show_working)
        self.setLayout(
            column(
                self._sentence,
                self._vectors,
                self._vector_lines,
                rule(),
                Label("Pooled, or averaged", "heading"),
                self._nesting,
                self._pooled,
                self._working,
                self._meanings,
                rule(),
            )
        )

    def refresh(self, change: Change) -> None:
        fit, nodes = self.workspace.fit_at_selection, sorted(self.workspace.nodes)
        if fit is None or len(nodes) < 2:
            return
        self._sentence.say(pooling.comparison(fit.tree, nodes))
        self._show_vectors(fit, nodes[:_MOST_LISTED])
        pool = self._pool = pooling.Pool(fit.tree, nodes)
        self._nesting.say(pool.nesting_note)
        rows = [
            [
                Cell(one.name, dot=fit.colours[label] if fit.colours else None),
                Cell(four_places(one.pooled), True),
                Cell(four_places(one.average), True),
            ]
            for label, one in enumerate(pool.combined())
        ]
        self._pooled.show_rows(
            [Heading(""), Heading("Pooled", 72, True), Heading("Unweighted", 84, True)], rows
        )
        self._meanings.say(pool.meanings)
        self._show_working()

    def _show_vectors(self, fit: Fit, nodes: list[int]) -> None:
        tree = fit.tree
        across = tree.classes if len(tree.classes) <= _MOST_CLASSES_ACROSS else ()
        rows = []
        for node in nodes:
            label = Cell(
                about.prediction(tree, node),
                dot=fit.colours[tree.labels[node]] if fit.colours else None,
            )
            size = Cell(f"{tree.sizes[node]:,}", True)
            if across:
                shares = [Cell(decimals(share), True) for share in tree.probabilities[node]]
                rows.append([label._replace(text=f"#{node + 1}", hint=label.text), size, *shares])
            else:
                rows.append([Cell(f"#{node + 1}"), size, label])
        last = [Heading(name, right=True) for name in across] or [Heading("Predicts")]
        self._vectors.show_rows([Heading("Node", 54), Heading("n", 52, True), *last], rows)
        lines = [f"#{node + 1}  {about.vector_text(tree, node)}" for node in nodes]
        self._vector_lines.say("" if across or tree.is_regression else "\n".join(lines))

    def _show_working(self) -> None:
        """For every class if they are few; otherwise for the selected one."""
        if self._pool is None:
            return
        combined = self._pool.combined()
        if len(combined) > _MOST_CLASSES_ACROSS:
            combined = [combined[min(max(self._pooled.currentIndex().row(), 0), len(combined) - 1)]]
        lines = [self._pool.weights]
        for one in combined:
            lines += [
                "",
                f"{one.name}, pooled: {one.pooled_working}",
                f"Unweighted: {one.average_working}",
            ]
        self._working.say("\n".join(lines))
