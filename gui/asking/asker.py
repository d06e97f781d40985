"""The ways into the question card, and keeping it by its node for as long as that lasts."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from PySide6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QMenu, QWidget

from core.explain.asking import why_not_asked
from core.language import tr
from core.table.columns.base import Step
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.asking.card import AskCard
from gui.asking.labels import can_label, offer_labels
from gui.asking.spot import Spot
from gui.canvas.pane import CanvasPane
from gui.frame.actions import Actions, Command
from gui.frame.pane import pointed_at
from gui.frame.sections import Section
from gui.theme import look, px
from gui.widgets.controls import pop_up
from gui.widgets.entering import is_escape

_WIDTH = 400
_APART = 10  # from the node
_EDGE = QMargins(6, 6, 6, 6)  # of the window
_WATCHED = Change.DOCUMENT | Change.FIT | Change.SELECTION | Change.LEVEL


class Asker(QObject):
    """The card is a child of the window, so that it may reach over the panes beside the canvas."""

    def __init__(
        self, window: QWidget, workspace: Workspace, actions: Actions, pane: CanvasPane
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._pane = window, workspace, pane
        canvas = self._canvas = pane.canvas
        self._steps: tuple[Step, ...] | None = None  # to the node, while the card is open
        self._refusal: str | None = None  # why it last could not open
        self._is_docked = False
        self._anchor = QRect()  # where the node was when the card was placed
        actions.add(
            Command(
                "askQuestion",
                tr("Ask a question…"),
                self.open,
                Section.ASK,
                keys="Ctrl+U",
                enabled=lambda: workspace.current_fit,
            )
        )
        actions.add_list(Section.ASK, self._add_labels)
        canvas.question_wanted.connect(actions.runner("askQuestion"))
        canvas.removal_wanted.connect(actions.runner("unpin"))
        canvas.labels_wanted.connect(self._pop_up_labels)
        canvas.pressed.connect(self.close)
        look.changed.connect(canvas.moved)
        workspace.subscribe(self._hear)

    @cached_property
    def _card(self) -> AskCard:
        card = AskCard(self._window, self._workspace)
        card.finished.connect(self.close)
        card.changed.connect(self._place)
        return card

    def open(self, column_id: int | None = None) -> None:
        """At the selected node, and on this column if one is given."""
        workspace = self._workspace
        if (fit := workspace.current_fit) is None:
            return
        node = workspace.node_in(fit)
        if reason := why_not_asked(fit, node, column_id):
            workspace.say(reason)
            self._refusal = reason
            return
        if workspace.message == self._refusal:  # it would seem to be about this node
            workspace.say("")
        self.close()
        workspace.preview(None)
        workspace.select(node)
        if not self._canvas.isVisible():
            self._pane.wants_to_be_seen.emit()
        self._card.start(fit, node, column_id)
        self._steps = fit.tree.steps(node)
        self._canvas.set_asked(node)
        # Queued, since the canvas also moves half way through laying itself out.
        self._canvas.moved.connect(self._place, Qt.ConnectionType.QueuedConnection)
        self._place()
        if self._steps is not None:
            self._card.raise_()
            self._card.show()
            self._card.take_focus()
            self._card.say_what_a_dot_is()
            for watched in (self._window, self._canvas):
                watched.installEventFilter(self)

    def close(self) -> None:
        """Put the card away, if it is open."""
        if self._steps is None:
            return
        self._steps, self._is_docked, self._anchor = None, False, QRect()
        self._canvas.moved.disconnect(self._place)
        for watched in (self._window, self._canvas):
            watched.removeEventFilter(self)
        if self._card.isAncestorOf(self._window.focusWidget() or self._window):
            self._canvas.setFocus()
        self._card.hide()
        self._canvas.set_asked(None)
        self._canvas.give_way(0)
        self._workspace.ask_about(None)

    def aim_drop(self, at: QPoint | None) -> int | None:
        """Mark the node that a column would land on. The card hides those under it."""
        return self._canvas.aim_drop(None if at is not None and self._is_on_card(at) else at)

    def _is_on_card(self, at: QPoint) -> bool:
        return self._steps is not None and self._card.rect().contains(self._card.mapFromGlobal(at))

    def drop_column(self, column_id: int, at: QPoint) -> None:
        """Open the card on that column, at the node under this point of the screen."""
        node, fit = self.aim_drop(at), self._workspace.current_fit
        self._canvas.aim_drop(None)
        if self._is_on_card(at):
            self.open(column_id)
        elif node is not None and fit is not None and fit is self._workspace.fit:
            self._workspace.select(node)
            self.open(column_id)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Hide and not event.spontaneous():
            self.close()
        elif kind in (QEvent.Type.Resize, QEvent.Type.Move):
            self._canvas.moved.emit()
        elif (
            is_escape(event) and watched is self._window
        ):  # from elsewhere, where nothing wanted it
            if kind == QEvent.Type.KeyPress:
                self.close()
            event.accept()
            return True
        return False

    def _hear(self, change: Change) -> None:
        workspace = self._workspace
        if self._steps is None or not change & _WATCHED:
            return
        fit = workspace.current_fit
        if change & Change.OPENED or workspace.previewed or workspace.hidden_because:
            self.close()
        elif fit is None and workspace.is_stale:
            self._card.wait()
        elif (
            fit is None
            or fit.tree.steps(node := workspace.node_in(fit)) != self._steps
            or why_not_asked(fit, node)
        ):
            self.close()
        else:
            self._canvas.set_asked(node)
            self._card.follow(fit, node)

    def _place(self) -> None:
        """By the node. If there is no such room, at the window's right, and the tree gives way."""
        if self._steps is None:
            return
        card, room = self._card, self._window.rect().marginsRemoved(_EDGE)
        if (node := self._canvas.place_on_screen(self._workspace.node)) is None:
            self.close()
            return
        node.moveTopLeft(self._window.mapFromGlobal(node.topLeft()))
        width = min(px(_WIDTH), room.width() * 3 // 5)
        size = QSize(width, min(card.height_for(width), room.height()))
        if card.isVisible():  # it may grow, but never shrinks from under the pointer
            size = size.expandedTo(card.size().boundedTo(QSize(width, room.height())))
        kept = QRect(card.pos(), size)  # if it can, so that its controls stay under the pointer
        may_stay = node == self._anchor and room.contains(kept) and not kept.intersects(node)
        place = kept if may_stay else None if self._is_docked else self._by_node(node, size, room)
        self._anchor = node
        if place is None:
            place = QRect(QPoint(), size)
            place.moveCenter(room.center())
            place.moveRight(room.right())
            canvas_ends = self._canvas.mapTo(self._window, self._canvas.rect().topRight()).x()
            if canvas_ends < room.right():  # over the inspector, and so clear of a lesson above it
                place.moveBottom(room.bottom())
            self._is_docked = True
            self._canvas.give_way(canvas_ends - place.left() + _APART)
        card.setGeometry(place)
        card.say_what_a_dot_is()

    def _by_node(self, node: QRect, size: QSize, room: QRect) -> QRect | None:
        """A place that covers neither the panes at the sides nor the rest of the tree.

        A tree that the user has zoomed cannot give way, so there any place by the node will do.
        """
        canvas, others = self._canvas, []
        if canvas.is_fitting:
            left = canvas.mapTo(self._window, QPoint()).x()
            room = room & QRect(left, 0, canvas.width(), self._window.height())
            shift = self._window.mapFromGlobal(QPoint())
            others = [one.translated(shift) for one in canvas.places_outside(self._workspace.node)]
        places = filter(room.contains, _round_about(node, size, room, others))
        return next((place for place in places if not any(map(place.intersects, others))), None)

    @cached_property
    def _spot(self) -> Spot:
        return Spot(self._canvas)

    @pointed_at("ask")
    def _show_offer(self) -> QWidget:
        self._pane.wants_to_be_seen.emit()
        return self._spot.over(self._canvas.where_to_ask)

    @pointed_at("leaf_label")
    def _show_label(self) -> QWidget:
        self._pane.wants_to_be_seen.emit()
        return self._spot.over(self._canvas.where_to_label)

    @pointed_at("ask_card")
    def _show_card(self) -> QWidget:
        if self._steps is None:
            self.open()
        return self._show_offer() if self._steps is None else self._card

    def _add_labels(self, menu: QMenu) -> None:
        labels = menu.addMenu(tr("This leaf says"))
        labels.setEnabled(can_label(self._workspace))
        offer_labels(labels, self._workspace)

    def _pop_up_labels(self) -> None:
        if leaf := self._canvas.place_on_screen(self._workspace.node):
            pop_up(
                self._canvas, leaf.bottomLeft(), partial(offer_labels, workspace=self._workspace)
            )


def _round_about(node: QRect, size: QSize, room: QRect, others: Sequence[QRect]) -> Iterator[QRect]:
    """Under the node, the cards level with it or the whole tree; to each side; and over it."""
    width, height = size.width(), size.height()
    x = min(max(node.center().x() - width // 2, room.left()), room.right() + 1 - width)
    y = min(max(node.center().y() - height // 2, room.top()), room.bottom() + 1 - height)
    foot = max(one.bottom() for one in (node, *others) if one.top() <= node.bottom())
    corners = (
        QPoint(x, node.bottom() + _APART),
        QPoint(x, foot + _APART),
        QPoint(x, max(one.bottom() for one in (node, *others)) + _APART),
        QPoint(node.right() + _APART, y),
        QPoint(node.left() - _APART - width, y),
        QPoint(x, node.top() - _APART - height),
    )
    return (QRect(corner, size) for corner in corners)
