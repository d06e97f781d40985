"""Keeping a forest in step with the document on show, for as long as some view wants one."""

from collections.abc import Callable
from dataclasses import replace

from core.document.document import Document
from core.errors import InputError
from core.forest.forest import Forest, grow_forest
from core.forest.recipe import cells_for_a_tree
from core.language import tr
from core.progress import Cancelled
from core.workspace.jobs import Jobs, Latest


class Forester:
    """It calls `changed` whenever `forest` or `problem` has."""

    def __init__(self, jobs: Jobs, changed: Callable[[], None]) -> None:
        self._latest, self._changed = Latest(jobs, tr("Growing the forest")), changed
        self.forest: Forest | None = None  # never that of an earlier document
        self.problem = ""  # why there is none, unless it is growing or unwanted
        self.is_cancelled = False
        self._wanted: Document | None = None
        self._growing: Document | None = None
        self._earlier: Forest | None = None  # whose trees may serve again

    @property
    def is_growing(self) -> bool:
        return self._latest.is_running

    @property
    def last_grown(self) -> Forest | None:
        """Perhaps an earlier document's, for `grow_forest` to keep trees from."""
        return self._earlier

    def follow(self, document: Document | None) -> None:
        """Have this document's forest. With None, stop, but keep the trees for next time."""
        if document is self._wanted:
            return
        self._wanted, self.forest, self.problem = document, None, ""
        self.is_cancelled = False
        if document is None:
            self._latest.drop()
        elif not self._is_on_the_way_to(document):
            self._grow(document)
        if self.forest is None and not self.problem:
            self._changed()

    def forget(self) -> None:
        """Stop, and let the trees go."""
        self._latest.drop()
        self._wanted = self._growing = self._earlier = self.forest = None
        self.problem, self.is_cancelled = "", False

    def restart(self) -> None:
        """Grow the forest that was cancelled, if it was."""
        if self.is_cancelled:
            wanted, self._wanted = self._wanted, None
            self.follow(wanted)

    def _is_on_the_way_to(self, document: Document) -> bool:
        """Cancelling at every move of the slider would throw away trees that are still wanted."""
        growing = self._growing
        return (
            self.is_growing
            and growing is not None
            and _has_the_trees_of(growing, document)
            and growing.forest.trees <= document.forest.trees
        )

    def _grow(self, document: Document) -> None:
        earlier, self._growing = self._earlier, document
        is_kept = earlier is not None and _has_the_trees_of(earlier.document, document)
        missing = document.forest.trees - (len(earlier.grown) if earlier and is_kept else 0)
        self._latest.run(
            lambda progress: grow_forest(document, progress, earlier),
            self._arrive,
            max(missing, 0) * cells_for_a_tree(document),
            self._fail,
        )

    def _arrive(self, forest: Forest) -> None:
        self._earlier = forest
        if self._wanted is not None and self._wanted is not forest.document:
            self._grow(self._wanted)
        else:
            self.forest = forest
            self._changed()

    def _fail(self, error: Exception) -> None:
        self.is_cancelled = isinstance(error, Cancelled)
        if self.is_cancelled:
            self.problem = tr("The forest was cancelled. Fewer trees, or less depth, are quicker.")
        elif isinstance(error, InputError):
            self.problem = str(error)
        else:
            self.problem = tr("The forest could not be grown. Undo the last edit.")
        self._changed()
        if not isinstance(error, Cancelled | InputError):
            raise error


def _has_the_trees_of(one: Document, other: Document) -> bool:
    """Whether their forests differ at most in the number of trees."""
    return one.differs_only_in(other, "forest", "notebook") and other.forest == replace(
        one.forest, trees=other.forest.trees
    )
