"""The Node page: a heading and a chart, then one node or many, then what is folded away."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.explain import node as about
from core.explain import pooling
from core.language import Message
from core.words import counted, node_name
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.inspector.chart import MOST_COMPARED, ProbabilityChart
from gui.inspector.likelihood import WhyCount
from gui.inspector.many_nodes import ManyNodes
from gui.inspector.one_node import OneNode
from gui.inspector.review import Review
from gui.widgets.controls import STRETCH, boxed, column, scrolling
from gui.widgets.fold import Fold
from gui.widgets.text import Label, Paragraph


class NodePage(Page):
    id, place, title = "nodePage", Place.INSPECTOR, Message("Node")
    needs_tree = False  # a revealed node is shown while others are hidden
    watches = Change.OPENED | Change.FIT | Change.SELECTION

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._title, self._place = Label(role="title"), Paragraph(role="muted")
        self._chart_title, self.chart = Label(role="heading"), ProbabilityChart()
        self._one, self._many = OneNode(workspace, actions), ManyNodes(workspace)
        self._many.hide()
        self.folds = {
            "whyCount": Fold("Why count / n", "whyCountFold", partial(WhyCount, workspace)),
            "review": Fold("Ambiguous cases", "reviewFold", partial(Review, workspace, actions)),
        }
        self._body = boxed(
            column(
                8, self._chart_title, self.chart, self._one, self._many, *self.folds.values(), gap=2
            )
        )
        self.scroller = scrolling(
            boxed(
                column(self._title, self._place, self._body, STRETCH, gap=3, margins=(16, 9, 10, 4))
            )
        )
        self.setLayout(column(self.scroller))
        self._scroll_soon = QTimer(self, singleShot=True, interval=30)  # once the fold has its size
        self._scroll_soon.timeout.connect(self._scroll_to_opened)
        self._opened = self.folds["review"]
        for name, fold in self.folds.items():
            fold.heading.clicked.connect(partial(self._after_unfolding, name))

    def unfold(self, name: str) -> None:
        self.folds[name].set_open(True)
        self.folds[name].heading.setFocus()
        self._after_unfolding(name)

    def refresh(self, change: Change) -> None:
        workspace, fit = self.workspace, self.workspace.fit_at_selection
        nodes = sorted(workspace.nodes)
        if change & Change.OPENED:
            self.scroller.verticalScrollBar().setValue(0)
        if fit is None:
            self._title.setText(node_name(workspace.node) if nodes else "No tree yet")
            self._place.say(workspace.problem or workspace.hidden_because)
            self._body.hide()
            return
        tree, is_one = fit.tree, len(nodes) == 1
        self._title.setText(about.title(tree, nodes[0]) if is_one else counted(len(nodes), "node"))
        self._place.say(about.place(tree, nodes[0]) if is_one else pooling.numbers(nodes))
        title = (tree.task.chart_of_one if is_one else tree.task.chart_of_many)()
        self._chart_title.setText(
            title + f" (the first {MOST_COMPARED})" * (len(nodes) > MOST_COMPARED)
        )
        self.chart.show_nodes(fit, nodes)
        self._one.setVisible(is_one)
        self._many.setVisible(not is_one)
        self.folds["whyCount"].setVisible(is_one and not tree.is_regression)
        self.folds["review"].setVisible(not tree.is_regression)
        self._body.show()

    def _after_unfolding(self, name: str, *_: object) -> None:
        self._opened = self.folds[name]
        self._scroll_soon.start()

    def _scroll_to_opened(self) -> None:
        if self._opened.is_open:
            self.scroller.verticalScrollBar().setValue(self._body.y() + self._opened.y() - 8)
            if (focus := self.focusWidget()) is not None and self._opened.isAncestorOf(focus):
                self.scroller.ensureWidgetVisible(focus)

    @pointed_at("inspector")
    def _show_inspector(self) -> QWidget:
        return self

    @pointed_at("tie_rule")
    def _show_tie_rule(self) -> QWidget:
        return self._one.tie_rule

    @pointed_at("why_count")
    def _show_why_count(self) -> QWidget:
        self.unfold("whyCount")
        return self.folds["whyCount"]
