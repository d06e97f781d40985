"""The inspector's tabs, and what a screen reader hears of the selected nodes."""

from collections.abc import Sequence

from core.explain import node as about
from core.explain import pooling
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.page_group import PageGroup
from gui.frame.pane import Page, Place
from gui.frame.sections import Section
from gui.widgets.enlarging import EnlargeButton


class Inspector(PageGroup):
    """Its accessible description is the selected node's report, whichever page is on show."""

    id, place, title = "inspector", Place.INSPECTOR, Message("Inspector")
    watches = Change.FIT | Change.SELECTION

    def __init__(self, workspace: Workspace, actions: Actions, kinds: Sequence[type[Page]]) -> None:
        super().__init__(workspace, actions, kinds)
        self.last_controls.addWidget(EnlargeButton(self))
        actions.add(
            Command(
                "sameLabel",
                tr("Compare all leaves with this label"),
                self._select_same_label,
                Section.READING,
                enabled=lambda: workspace.fit and workspace.fit.tree.classes,
            )
        )

    def refresh(self, change: Change) -> None:
        super().refresh(change)
        workspace, nodes = self.workspace, sorted(self.workspace.nodes)
        if (fit := workspace.fit_at_selection) is None:
            self.setAccessibleDescription(workspace.problem or workspace.hidden_because)
        elif len(nodes) == 1:
            self.setAccessibleDescription(about.report(fit.tree, nodes[0]))
        else:
            self.setAccessibleDescription(pooling.comparison(fit.tree, nodes))

    def _select_same_label(self) -> None:
        if fit := self.workspace.fit:
            self.workspace.select(*pooling.leaves_like(fit.tree, self.workspace.node))
