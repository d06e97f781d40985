"""Keeping a fit in step with the document, or with a preview of it."""

from collections.abc import Callable
from dataclasses import dataclass

from core.document.document import Document
from core.errors import InputError
from core.explain.changes import Difference
from core.fit import Fit, cells_to_fit, fit
from core.language import tr, tr_n
from core.progress import Cancelled, Progress
from core.workspace.jobs import Jobs, Latest


@dataclass(frozen=True)
class LastEdit:
    """An edit's name, and what it did to the tree."""

    name: str
    difference: Difference


class Fitter:
    """It calls `arrived` whenever `shown` or `problem` has changed."""

    def __init__(self, jobs: Jobs, arrived: Callable[[], None]) -> None:
        self._latest, self._arrived = Latest(jobs, tr("Searching for splits")), arrived
        self.shown: Fit | None = None  # it may be a preview's, or stale
        self.problem = ""  # why none is shown
        self.settled: Fit | None = None  # of the latest document in the history that had one
        self.last_edit: LastEdit | None = None
        self._edits: list[str] = []  # since `settled`
        self._is_previewing = False
        self._next_preview: Document | None = None

    @property
    def is_running(self) -> bool:
        return self._latest.is_running

    def of(self, document: Document) -> Fit | None:
        """The document's own fit, if it is ready. The notebook in a fit may be out of date."""
        is_its = self.settled and self.settled.document.differs_only_in_notebook(document)
        return self.settled if is_its else None

    def is_showing(self, document: Document) -> bool:
        """Whether the document's own fit is on show, with no other on its way."""
        return not self.is_running and self.shown is not None and self.shown is self.of(document)

    def stop(self) -> None:
        self._latest.drop()

    def settle(self, document: Document, edit: str | None = None) -> None:
        """Fit the document itself, which this edit has just made."""
        self._edits += [] if edit is None else [edit]
        before = self.settled if self._edits else None
        if before is not None and before.document.table_id != document.table_id:
            before = self.last_edit = None  # two tables have nothing to compare
        known = self._known(document)
        if known is not None and known is self.settled and not self._edits[1:]:
            before = None  # only the notebook has changed
        elif known is None and self.settled:
            known = self.settled.relabelled(document)
            if known and known.tree is self.settled.tree:
                before = None  # only the notebook has changed

        def work(progress: Progress) -> tuple[Fit, Difference | None]:
            after = known or fit(document, progress)
            return after, Difference(before, after) if before else None

        def done(result: tuple[Fit, Difference | None]) -> None:
            self.settled, difference = result
            if difference:
                name = (
                    self._edits[0]
                    if len(self._edits) == 1
                    else tr_n("{count} edit", "{count} edits", len(self._edits))
                )
                self.last_edit = LastEdit(name, difference)
            self._edits = []
            self._show(self.settled)

        self._is_previewing, self._next_preview = False, None
        self._latest.run(work, done, 0 if known else cells_to_fit(document), self._fail)

    def preview(self, document: Document) -> None:
        """Fit a document that is not in the history, leaving `settled` as it is."""
        # Cancelling at every move of a drag would never show a tree, so the running fit ends first.
        if self._is_previewing and self.is_running:
            self._next_preview = document
            return
        self._is_previewing, self._next_preview = True, None
        known = self.settled and self.settled.relabelled(document)
        cells = 0 if known else cells_to_fit(document)
        self._latest.run(
            lambda progress: known or fit(document, progress), self._show, cells, self._fail
        )

    def _known(self, document: Document) -> Fit | None:
        recent = (self.settled, self.last_edit and self.last_edit.difference.before)
        return next(
            (one for one in recent if one and one.document.differs_only_in_notebook(document)), None
        )

    def _fail(self, error: Exception) -> None:
        self.last_edit = None
        if isinstance(error, Cancelled):
            self._show(None, tr("The search was cancelled. Undo, or choose a smaller depth."))
        elif isinstance(error, InputError):
            self._show(None, str(error))
        else:
            self._show(None, tr("The search failed. Undo the last edit."))
            raise error

    def _show(self, shown: Fit | None, problem: str = "") -> None:
        self.shown, self.problem = shown, problem
        self._arrived()
        if self._next_preview is not None and not self.is_running:
            self.preview(self._next_preview)
