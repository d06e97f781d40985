"""What the Splits page is looking at: one node's candidates, and the one being tried."""

from PySide6.QtCore import QObject, Signal

from core.document import tree_edits
from core.explain.splits import scored
from core.fit import Fit
from core.language import tr
from core.tree.candidates import Candidate, Candidates
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace

MOST_LISTED_AT_FIRST = 40


class Exploration(QObject):
    """It reads the document's own fit, so a preview leaves the candidates where they are."""

    dropped = Signal()  # so that two sets of candidates are never in memory at once
    loaded = Signal()
    moved = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.fit: Fit | None = None
        self.candidates: Candidates | None = None
        self.chosen: Candidate | None = None
        self.is_unfolded = False
        self._node = 0
        self._asked: Candidate | None = None  # the node's own question, or for a leaf the best
        self._scanning = Latest(workspace.jobs, tr("Scoring the candidates"))

    @property
    def lists_all(self) -> bool:
        """Whether the list has every candidate, or only each column's best."""
        return self.candidates is not None and (
            self.is_unfolded or self.candidates.count <= MOST_LISTED_AT_FIRST
        )

    def follow(self, *, is_new_selection: bool) -> None:
        """Catch up with the workspace's tree and selected node."""
        fit = self.workspace.fit_to_explore if self.workspace.shows_best else None
        node = self.workspace.node_in(fit) if fit else 0
        if fit is not self.fit or node != self._node:
            self.fit, self._node = fit, node
            self.is_unfolded &= not is_new_selection
            self._scan()
        elif self.workspace.previewed is None and self.chosen is not self._asked:
            self.chosen = self._asked
            self.moved.emit()

    def toggle_unfolded(self) -> None:
        """Between every candidate and each column's best."""
        self.is_unfolded ^= True
        self._scan()

    def try_out(self, candidate: Candidate) -> None:
        """Choose it, and preview the tree that asks it, unless the tree is the forest's."""
        fit = self.fit
        if fit is None or not (fit.member or self.workspace.is_still(fit.document)):
            return
        if candidate.question == fit.tree.question(self._node):
            self.chosen = self._asked
            self.workspace.preview(None)
        elif fit.member:
            self.chosen = candidate
        elif candidate != self.chosen or self.workspace.previewed is None:
            self.chosen = candidate
            self.workspace.preview(
                tree_edits.pin(fit.document, fit.tree, self._node, candidate.question)
            )
        self.moved.emit()

    def use(self) -> None:
        """Pin the chosen question."""
        fit, chosen = self.fit, self.chosen
        if fit is not None and chosen is not None and self.workspace.is_still(fit.document):
            self.workspace.apply(
                self.workspace.previewed
                or tree_edits.pin(fit.document, fit.tree, self._node, chosen.question)
            )

    def use_if_tried(self) -> None:
        """Pin the chosen question, unless the node asks it already."""
        if self.workspace.previewed is not None:
            self.use()

    def _scan(self) -> None:
        fit, node, is_unfolded = self.fit, self._node, self.is_unfolded
        self.candidates = self.chosen = self._asked = None
        known = self.workspace.scored.at(fit.tree, node) if fit else None
        self.workspace.scored.forget()
        self.dropped.emit()
        if fit is None:
            self._scanning.drop()
        else:
            cells = (
                int(fit.tree.sizes[node]) * len(fit.tree.data.features) * (20 if is_unfolded else 3)
            )
            self._scanning.run(
                lambda progress: _prepared(
                    known or Candidates(fit.tree, node, progress), is_unfolded
                ),
                self._scanned,
                cells,
            )
        if self.candidates is None:
            self.loaded.emit()

    def _scanned(self, found: tuple[Candidates, Candidate | None]) -> None:
        self.candidates, self._asked = found
        self.chosen = self._asked
        self.workspace.scored.keep(self.candidates)
        self.loaded.emit()


def _prepared(candidates: Candidates, is_unfolded: bool) -> tuple[Candidates, Candidate | None]:
    """The slow parts are done here, off the window's thread."""
    if candidates.count and is_unfolded:
        candidates[0]
    question, best = candidates.tree.question(candidates.node), next(iter(candidates.leaders), None)
    return candidates, best if question is None or (best and best.question == question) else scored(
        candidates, question
    )
