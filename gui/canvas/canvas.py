"""The live tree: selecting, walking and folding its nodes."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QRubberBand, QToolTip

from core.tree.tree import Address
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.canvas.painter import Emphasis
from gui.canvas.viewer import TreeViewer
from gui.widgets.text import tip

_Key = Qt.Key
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_MOVES = {
    _Key.Key_Up: "parent",
    _Key.Key_Down: "child",
    _Key.Key_Left: "before",
    _Key.Key_Right: "after",
}
_SIDEWAYS_MOVES = {
    _Key.Key_Left: "parent",
    _Key.Key_Right: "child",
    _Key.Key_Up: "before",
    _Key.Key_Down: "after",
}


class TreeCanvas(TreeViewer):
    menu_wanted = Signal(QPoint)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("treeCanvas", "Decision tree")
        self.workspace = workspace
        self.proportions = False
        self.folds: dict[Address, bool] = {}
        self._band = QRubberBand(QRubberBand.Shape.Rectangle, self.viewport())
        self._band_start: QPoint | None = None
        self._drop_target: int | None = None

    def refresh(self, change: Change) -> None:
        if change & Change.OPENED:
            self.folds, self.is_fitting = {}, True
        if change & Change.SELECTION and self._unfold_to(self.workspace.node):
            change |= Change.FIT
        if change & Change.FIT:
            self.redraw(glides=not change & Change.OPENED)
        elif (emphasis := self._emphasis()) != self.emphasis:
            self.emphasise(emphasis)
        if change & Change.SELECTION:
            self.bring_into_view(self.workspace.node)

    def redraw(self, glides: bool = True) -> None:
        if (tree := self.workspace.visible_tree) is None:
            self.show_contents({}, Emphasis())
            self.setAccessibleDescription(self.workspace.problem)
            return
        contents = tree.contents(self.folds, proportions=self.proportions, with_truth=True)
        self.show_contents(contents, self._emphasis(), glides)
        self.setAccessibleDescription(tree.description)

    def toggle_proportions(self) -> None:
        self.proportions = not self.proportions
        self.redraw()

    def toggle_fold(self, node: int) -> None:
        if self.drawing and node in self.drawing.placed:
            content = self.drawing.placed[node].content
            if content.children or content.folded:
                self.folds[content.address] = not content.children
                self.redraw()

    def _unfold_to(self, node: int) -> bool:
        tree = self.workspace.visible_tree
        if tree is None or self.drawing is None or node in self.drawing.placed:
            return False
        address = tree.address(node)
        self.folds.update((address[:depth], True) for depth in range(len(address)))
        return True

    def _emphasis(self) -> Emphasis:
        workspace, tree = self.workspace, self.workspace.visible_tree
        leaf, edit = workspace.lit_leaf, workspace.last_edit
        shows_edit = edit and edit.difference.after is workspace.fit
        return Emphasis(
            selected=frozenset(
                workspace.nodes if self._drop_target is None else [self._drop_target]
            ),
            lit=frozenset(tree.lineage(leaf) if tree and leaf is not None else ()),
            changed=edit.difference.changed_nodes if edit and shows_edit else frozenset(),
            fading=workspace.marks.fading_nodes,
        )

    def aim_drop(self, at: QPoint | None) -> int | None:
        """Mark the node under this screen position as where a column would land."""
        point = QPoint(-1, -1) if at is None else self.viewport().mapFromGlobal(at)
        self._drop_target = (
            self.node_at(QPointF(point)) if self.viewport().rect().contains(point) else None
        )
        self.emphasise(self._emphasis())
        return self._drop_target

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node, adds = self.node_at(event.position()), bool(event.modifiers() & _ADDING)
        if event.button() == Qt.MouseButton.MiddleButton:
            super().mousePressEvent(event)
        elif node is not None:
            self._choose(node, adds)
        elif (folded := self._fold_handle_at(event.position())) is not None:
            self.toggle_fold(folded)
        elif event.button() == Qt.MouseButton.LeftButton and (adds or self.is_fitting):
            # While the whole tree is in view there is nowhere to pan to, so a drag selects.
            self._band_start = event.position().toPoint()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._band_start is None:
            super().mouseMoveEvent(event)
        else:
            self._band.setGeometry(QRect(self._band_start, event.position().toPoint()).normalized())
            self._band.show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._band.isVisible() and self.drawing:
            area = self.mapToScene(self._band.geometry()).boundingRect()
            self.workspace.select(
                *(node for node, own in self.drawing.placed.items() if area.intersects(own.rect))
            )
        self._band.hide()
        self._band_start = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (node := self.node_at(event.position())) is not None and self.workspace.fit:
            self.toggle_fold(node)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def _choose(self, node: int, adds: bool = False) -> None:
        assert self.drawing is not None
        workspace, address = self.workspace, self.drawing.placed[node].content.address
        (workspace.toggle if adds else workspace.select)(node)
        workspace.reveal(address)

    def _fold_handle_at(self, point: QPointF) -> int | None:
        if self.drawing is None:
            return None
        for node, own in self.drawing.placed.items():
            handle = QRectF(-22, -10, 44, 20).translated(self.drawing.fold_handle(own.rect))
            if own.content.folded and handle.contains(self.to_scene(point)):
                return node
        return None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            node, tree = self.node_at(QPointF(event.pos())), self.workspace.visible_tree
            text = "" if node is None or tree is None else tree.in_brief(node)
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().viewportEvent(event)

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        node, key = self.workspace.node, _Key(event.key())
        if self.drawing is None or node not in self.drawing.placed:
            node = 0
        if self.drawing is None:
            event.ignore()
        elif move := (_SIDEWAYS_MOVES if self.drawing.sideways else _MOVES).get(key):
            target = self._neighbour(node, move)
            kept = [other for other in self.workspace.nodes if other != target]
            self.workspace.select(*(kept if event.modifiers() & _ADDING else []), target)
        elif key == _Key.Key_Home:
            self.workspace.select(0)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._choose(node)
        elif key == _Key.Key_Space:
            self.toggle_fold(node)
        else:
            event.ignore()

    def _neighbour(self, node: int, move: str) -> int:
        assert self.drawing is not None
        placed = self.drawing.placed
        content = placed[node].content
        if move == "parent":
            return placed[node].parent or 0
        if move == "child":
            has_child = content.children or content.folded
            return content.first_child if has_child else node
        level = [
            other
            for other, own in placed.items()
            if len(own.content.address) == len(content.address)
        ]
        place = level.index(node) + (1 if move == "after" else -1)
        return level[min(max(place, 0), len(level) - 1)]
