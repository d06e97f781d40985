"""The Node page: a heading and a chart, then one node or many, then what is folded away."""

from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.document import column_edits
from core.explain import node as about
from core.explain import pooling
from core.language import Message, tr, tr_n
from core.words import node_name
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Manner, Page, Place, pointed_at
from gui.inspector.chart import MOST_COMPARED, ProbabilityChart
from gui.inspector.likelihood import WhyCount
from gui.inspector.many_nodes import ManyNodes
from gui.inspector.one_node import OneNode
from gui.inspector.parts import spread_out
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, menu_button, offer, row, scrolling
from gui.widgets.ends import Ends
from gui.widgets.fold import Fold
from gui.widgets.text import Label, Line, Paragraph


class NodePage(Page):
    """The chart gives way, down to its size hint, before the page begins to scroll."""

    id, place, title = "nodePage", Place.INSPECTOR, Message("Node")
    needs_tree = False  # a revealed node is shown while others are hidden
    watches = Change.OPENED | Change.FIT | Change.SELECTION
    least_room = QSize(680, 330)

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._title, self._place = Label(role="title"), Paragraph(role="muted")
        self._order = menu_button(tr("Class order"), self._offer_moves, "quiet", "classOrder")
        self._copy = Button(tr("Copy report"), self._copy_report, "inline", "copyReport")
        self._chart_title, self.chart = Line(role="heading"), ProbabilityChart()
        self._one, self._many = OneNode(workspace, actions), ManyNodes(workspace)
        self._many.hide()
        self._caution = Paragraph(role="small")
        self._why_count = Fold(tr("Why count / n?"), "whyCountFold", partial(WhyCount, workspace))
        self._figure = boxed(
            column(row(self._chart_title, self._copy), self.chart, gap=2, grow=self.chart)
        )
        self._reading = boxed(
            column(
                self._one,
                self._many,
                self._caution,
                self.full_only_box(column(row(self._why_count.link, STRETCH), self._why_count)),
                STRETCH,
                gap=4,
            )
        )
        heading = Ends(self._title, self._order)
        self._halves = column(
            column(heading, self._place, 6, self._figure, STRETCH, gap=2, grow=self._figure),
            self._reading,
        )
        self.scroller = scrolling(boxed(self._halves))
        self.setLayout(column(self.scroller))
        self._why_count.link.clicked.connect(partial(self._scroll_soon_to, self._why_count))

    def take_manner(self, manner: Manner) -> None:
        super().take_manner(manner)
        is_wide = spread_out(self._halves, manner)
        self._halves.setSpacing(40 if is_wide else 10)
        self._halves.setContentsMargins(*((32, 20, 32, 20) if is_wide else (16, 8, 12, 6)))
        for half, share in enumerate((6, 5) if is_wide else (3, 2)):
            self._halves.setStretch(half, share)
        self._one.show_tools(manner is not Manner.PRESENTED)
        self._hear(Change.FIT)

    def refresh(self, change: Change) -> None:
        workspace, fit = self.workspace, self.workspace.fit_at_selection
        nodes = sorted(workspace.nodes)
        if change & Change.OPENED:
            self.scroller.verticalScrollBar().setValue(0)
        has_tools = (
            fit is not None and self.manner is not Manner.PRESENTED and not workspace.is_simple
        )
        has_classes, is_one = bool(fit and fit.tree.classes), len(nodes) == 1
        is_empty = fit is not None and is_one and not fit.tree.sizes[nodes[0]]
        self._copy.setVisible(has_tools and is_one)
        self._order.setVisible(has_tools and has_classes)
        self._why_count.set_offered(has_tools and has_classes and is_one and not is_empty)
        for part in (self._figure, self._reading):
            part.setVisible(fit is not None)
        if fit is None:
            self._title.setText(node_name(workspace.node) if nodes else tr("No tree yet"))
            self._place.say(workspace.hidden_because)  # the canvas says why there is no tree
            return
        tree = fit.tree
        several = tr_n("{count} node", "{count} nodes", len(nodes))
        self._title.setText(about.title(tree, nodes[0]) if is_one else several)
        self._place.say(
            about.place(tree, nodes[0], workspace.level) if is_one else pooling.numbers(nodes)
        )
        title = (tree.task.chart_of_one if is_one else tree.task.chart_of_many)()
        if workspace.is_simple:
            title = tr("Its rows") if is_one else tr("Their rows")
        if is_empty:
            title = tr("Taken from the node above")
        if len(nodes) > MOST_COMPARED:
            title = tr("{title} (the first {count})", title=title, count=MOST_COMPARED)
        self._chart_title.say(title)
        self.chart.show_nodes(fit, nodes, workspace.level)
        self._one.setVisible(is_one)
        self._many.setVisible(not is_one)
        self._caution.say(tree.task.caution() if is_one and not workspace.is_simple else "")

    def _copy_report(self) -> None:
        if fit := self.workspace.fit_at_selection:
            QApplication.clipboard().setText(about.report(fit.tree, self.workspace.node))

    def _offer_moves(self, menu: QMenu) -> None:
        document = self.workspace.document
        if (target := document.table.target) is None:
            return
        for place, name in enumerate(document.classes):
            move = partial(
                self.workspace.attempt, column_edits.move_category, target.id, name, place - 1
            )
            offer(menu, tr("Move {name} earlier", name=name), move, enabled=place > 0)

    def _scroll_soon_to(self, fold: Fold, *_: object) -> None:
        def scroll() -> None:
            if fold.isVisible():
                self.scroller.verticalScrollBar().setValue(self._reading.y() + fold.y() - px(36))
                if (focus := self.focusWidget()) is not None and fold.isAncestorOf(focus):
                    self.scroller.ensureWidgetVisible(focus)

        QTimer.singleShot(30, self, scroll)  # once the fold has its size

    @pointed_at("inspector")
    def _show_inspector(self) -> QWidget:
        return self

    @pointed_at("tie_rule")
    def _show_tie_rule(self) -> QWidget:
        return self._one.tie_rule

    @pointed_at("label")
    def _show_label(self) -> QWidget:
        return self._one

    @pointed_at("why_count")
    def _show_why_count(self) -> QWidget:
        self._why_count.set_open(True)
        self._scroll_soon_to(self._why_count)
        return self._why_count
