"""One tree of the forest, grown in full and kept in step with the document on show."""

from collections.abc import Callable

from core.document.document import Document
from core.errors import InputError
from core.fit import Fit
from core.forest.recipe import Recipe, cells_for_a_tree, settings_of_its_trees
from core.language import tr
from core.progress import Cancelled
from core.workspace.jobs import Jobs, Latest


class OpenedTree:
    """It calls `arrived` whenever `shown` or `problem` has changed."""

    def __init__(self, jobs: Jobs, arrived: Callable[[], None], number: int) -> None:
        self._latest, self._arrived = Latest(jobs, tr("Growing the tree")), arrived
        self.number = number  # from 0
        self.shown: Fit | None = None  # it may be stale, but is never another number's
        self.problem = tr("Growing tree {number}…", number=number + 1)
        self._wanted: Document | None = None

    @property
    def is_running(self) -> bool:
        return self._latest.is_running

    def is_of_use_for(self, document: Document) -> bool:
        """False once its forest has gone, or after an edit that only the user's own tree shows."""
        before = self._wanted or document
        is_own_edit = before.table is document.table and (
            before.pins != document.pins
            or (
                before.settings != document.settings
                and settings_of_its_trees(before) == settings_of_its_trees(document)
            )
        )
        is_in_forest = before.table_id == document.table_id and self.number < document.forest.trees
        return is_in_forest and not is_own_edit

    def follow(self, document: Document, *, is_preview: bool) -> None:
        """Cancelling at every move of a drag would never show a tree, so a preview waits."""
        if document is not self._wanted:
            self._wanted = document
            if not (is_preview and self.is_running):
                self._grow(document)

    def stop(self) -> None:
        self._latest.drop()

    def _grow(self, document: Document) -> None:
        def show(fit: Fit) -> None:
            self.shown, self.problem = fit, ""
            if self._wanted is not None and self._wanted is not document:
                self._grow(self._wanted)
            self._arrived()

        self._latest.run(
            lambda progress: Recipe.of(document).opened(document, self.number, progress),
            show,
            cells_for_a_tree(document),
            self._fail,
        )

    def _fail(self, error: Exception) -> None:
        self.shown, self.problem = None, tr("The search failed. Undo the last edit.")
        if isinstance(error, Cancelled):
            self.problem = tr("The search was cancelled. Go back to the forest.")
        elif isinstance(error, InputError):
            self.problem = str(error)
        self._arrived()
        if not isinstance(error, Cancelled | InputError):
            raise error
