"""The live tree: selecting, walking and folding its nodes."""

from collections.abc import Container
from enum import Enum, auto

from PySide6.QtCore import QEvent, QMarginsF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QRubberBand, QToolTip

from core.explain.cards import USUAL_PARTS, Part
from core.explain.veil import VisibleTree
from core.language import tr
from core.tree.folding import DEEPEST_SHOWN
from core.tree.tree import Address
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.canvas import offers
from gui.canvas.card_drawing import CardDrawing
from gui.canvas.drawing import FOLD_HANDLE, Emphasis
from gui.canvas.painter import Offer, Shape
from gui.canvas.viewer import TreeViewer
from gui.frame.pane import Manner
from gui.theme import px
from gui.widgets.text import tip


class _Move(Enum):
    PARENT = auto()
    CHILD = auto()
    BEFORE = auto()
    AFTER = auto()


_Key = Qt.Key
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_MOVES = {
    _Key.Key_Up: _Move.PARENT,
    _Key.Key_Down: _Move.CHILD,
    _Key.Key_Left: _Move.BEFORE,
    _Key.Key_Right: _Move.AFTER,
}
_SIDEWAYS_MOVES = {
    _Key.Key_Left: _Move.PARENT,
    _Key.Key_Right: _Move.CHILD,
    _Key.Key_Up: _Move.BEFORE,
    _Key.Key_Down: _Move.AFTER,
}


class TreeCanvas(TreeViewer):
    """The workspace's tree. A screen reader hears each node that the selection moves to."""

    menu_wanted = Signal(QPoint)
    question_wanted = Signal()  # these three are for the selected node
    removal_wanted = Signal()
    labels_wanted = Signal()
    pressed = Signal()
    node_picked = Signal(int)  # by a plain click or Enter, and not by walking past it

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("treeCanvas", tr("Decision tree"))
        self.workspace = workspace
        self.parts = USUAL_PARTS
        self.folds: dict[Address, bool] = {}
        self._band = QRubberBand(QRubberBand.Shape.Rectangle, self.viewport())
        self._band_start: QPoint | None = None
        self._drop_target: int | None = None
        self._offers: dict[offers.Wish, Offer] = {}
        self._hovered_offer: offers.Wish | None = None
        self._asked: int | None = None  # the node at which a question is being put together
        self._taken_at_right = 0
        self._drawn: VisibleTree | None = None
        self.viewport().setMouseTracking(True)
        self._was_chosen = False  # here, rather than being the root that is selected to begin with
        self._heard: tuple[Address, bool] = (
            (),
            False,
        )  # the selected node, and whether it was hidden

    def take_manner(self, manner: Manner) -> None:
        """Start again from the whole tree, in the form that suits its new room."""
        self.manner, self._was_chosen, self.emphasis = manner, False, Emphasis()
        self._keep_clear()
        self.fit()
        self.emphasise(self._emphasis())

    def refresh(self, change: Change) -> None:
        """Catch up with the workspace."""
        if change & Change.WHOSE_TREE:
            change |= Change.OPENED
        if change & Change.OPENED:
            self.folds, self.is_fitting, self._was_chosen = {}, True, False
        if change & Change.SELECTION and self._unfold_to(self.workspace.node):
            change |= Change.FIT
        if change & Change.FIT:
            if change & (Change.SELECTION | Change.OPENED) or not self._recolour():
                self.redraw(glides=not change & Change.OPENED)
        elif (emphasis := self._emphasis()) != self.emphasis:
            self.emphasise(emphasis)
        if change & Change.SELECTION:
            self.bring_into_view(self.workspace.node)
        self._announce()

    def redraw(self, *, glides: bool = True) -> None:
        """Lay the tree out afresh."""
        self._drawn = tree = self.workspace.visible_tree
        if tree is None:
            self.show_contents({}, Emphasis())
            self.setAccessibleDescription(self.workspace.problem)
            return
        self._keep_clear()
        contents = tree.contents(self.folds, show=self.parts, with_truth=True)
        self.show_contents(contents, self._emphasis(contents), glides=glides)
        self.setAccessibleDescription(tree.description)

    def _recolour(self) -> bool:
        """If only labels differ in a preview, as under a dragged cut-off, an outline is kept."""
        tree, before = self.workspace.visible_tree, self._drawn
        if not (tree and before and self.workspace.previewed and self.is_still_outline):
            return False
        if (changed := tree.retinted(self._contents, before)) is None:
            return False
        self._drawn = tree
        self.recolour(changed)
        if (emphasis := self._emphasis()) != self.emphasis:
            self.emphasise(emphasis)
        self.setAccessibleDescription(tree.description)
        return True

    def toggle_part(self, part: Part) -> None:
        """Put it on the cards, or take it off."""
        self.parts ^= {part}
        self.redraw()

    def toggle_fold(self, node: int) -> None:
        """Fold away what is below the node, or bring it back."""
        if self.drawing and node in self.drawing.placed:
            content = self.drawing.placed[node].content
            if content.children or content.folded:
                self.folds[content.address] = not content.children
                self.redraw()
                self._announce(even_if_heard=True)

    def _announce(self, *, even_if_heard: bool = False) -> None:
        """Tell a screen reader of the selected node, if it is another or has just been revealed."""
        node, tree = self.workspace.node, self.workspace.visible_tree
        if tree is None or self.drawing is None or node not in self.drawing.placed:
            return
        content, heard = self.drawing.placed[node].content, self._heard
        self._heard = content.address, content.is_hidden
        if even_if_heard or self._heard != heard:
            QAccessible.updateAccessibility(
                QAccessibleAnnouncementEvent(self, tree.spoken(node, content))
            )

    def _unfold_to(self, node: int) -> bool:
        tree = self.workspace.visible_tree
        if tree is None or self.drawing is None or node in self.drawing.placed:
            return False
        address, depth = tree.address(node), len(tree.address(self._on_show(node)))
        wanted = len(address) if len(address) <= depth + 1 else min(len(address), DEEPEST_SHOWN)
        self.folds.update((address[:above], True) for above in range(wanted))
        return wanted > depth

    def _on_show(self, node: int, contents: Container[int] | None = None) -> int:
        """The node, or the one into which it is folded."""
        tree, shown = self.workspace.visible_tree, self._contents if contents is None else contents
        if tree is None or node in shown:
            return node
        return next((one for one in reversed(tree.lineage(node)) if one in shown), 0)

    def _emphasis(self, contents: Container[int] | None = None) -> Emphasis:
        workspace, tree = self.workspace, self.workspace.visible_tree
        leaf, edit = workspace.lit_leaf, workspace.last_edit
        shows_edit = edit and edit.difference.after is workspace.fit
        selected = workspace.nodes if self._drop_target is None else [self._drop_target]
        if self.manner is Manner.PRESENTED and selected == [0] and not self._was_chosen:
            selected = []
        if tree and len(selected) == 1 and len(tree.lineage(selected[0])) > DEEPEST_SHOWN + 1:
            selected = [self._on_show(selected[0], contents)]
        return Emphasis(
            selected=frozenset(selected),
            lit=frozenset(tree.lineage(leaf) if tree and leaf is not None else ()),
            changed=edit.difference.changed_nodes if edit and shows_edit else frozenset(),
            fading=workspace.marks.fading_nodes,
            by_hand=workspace.document.settings.by_hand and workspace.opened_tree is None,
        )

    def aim_drop(self, at: QPoint | None) -> int | None:
        """Mark the node under this screen position as where a column would land."""
        point = QPoint(-1, -1) if at is None else self.viewport().mapFromGlobal(at)
        self._drop_target = None
        if self.viewport().rect().contains(point):
            wish = self._offer_at(QPointF(point))
            self._drop_target = wish.node if wish else self.node_at(QPointF(point))
        self.emphasise(self._emphasis())
        return self._drop_target

    # Asking and labelling

    def place_on_screen(self, node: int) -> QRect | None:
        """Where the node is, if any of it is in view."""
        if self.drawing is None or node not in self.drawing.placed or not self.isVisible():
            return None
        rect = self.mapFromScene(self.drawing.placed[node].rect).boundingRect()
        seen = rect & self.viewport().rect()
        return None if seen.isEmpty() else seen.translated(self.viewport().mapToGlobal(QPoint()))

    def places_outside(self, node: int) -> list[QRect]:
        """Where all the other nodes are on screen."""
        assert self.drawing is not None
        others = (one for one in self.drawing.placed if one != node)
        return list(filter(None, map(self.place_on_screen, others)))

    def set_asked(self, node: int | None) -> None:
        """Withdraw the offers while a node is being asked."""
        if node != self._asked:
            self._asked = node
            self.emphasise(self.emphasis)

    def give_way(self, pixels: int) -> None:
        """Fit the tree into what this leaves at the right. 0 takes the room back."""
        if pixels != self._taken_at_right:
            self._taken_at_right = pixels
            self._keep_clear()
            self.fit()

    @property
    def _makes_offers(self) -> bool:
        fit = self.workspace.fit
        has_room = self.manner not in (Manner.BESIDE, Manner.CORNER)
        return has_room and fit is not None and fit.document.settings.by_hand

    def _keep_clear(self) -> None:
        is_large = self.manner in (Manner.ENLARGED, Manner.PRESENTED)
        room = px(offers.ROOM * (1.5 if is_large else 1)) * self._makes_offers
        self.kept_clear = QMarginsF(0, 0, max(self._taken_at_right, 0) + room, room)
        # So that the root holds still as the tree grows, and the card has room under a leaf.
        self.hangs_from_top = self._makes_offers

    def _shapes_for(self, emphasis: Emphasis) -> list[Shape]:
        shapes, self._offers = super()._shapes_for(emphasis), {}
        fit = self.workspace.fit
        if fit and self.drawing and self._makes_offers and self._asked is None:
            leaves = [
                node
                for node, own in self.drawing.placed.items()
                if own.content.is_leaf and node < len(fit.tree) and fit.tree.sizes[node] > 1
            ]
            if len(leaves) > offers.MOST:
                leaves = [node for node in leaves if node in emphasis.selected][: offers.MOST]
            chosen = self.drawing.placed.get(min(emphasis.selected, default=-1))
            if len(emphasis.selected) == 1 and chosen and not chosen.content.is_leaf:
                leaves += emphasis.selected
            view = self.mapToScene(self.viewport().rect()).boundingRect()
            self._offers = offers.placed(
                self.drawing,
                [node for node in leaves if node not in emphasis.shifts],
                shapes,
                view if self.is_fitting else None,
                self._hovered_offer,
            )
        return [*shapes, *self._offers.values()]

    def _offer_at(self, point: QPointF) -> offers.Wish | None:
        at = self.to_scene(point)
        return next((wish for wish, own in self._offers.items() if own.bounds().contains(at)), None)

    def _is_on_a_label(self, point: QPointF) -> bool:
        """Whether it is on the title of a leaf whose label can be chosen."""
        if not isinstance(self.drawing, CardDrawing) or self.workspace.current_fit is None:
            return False
        if (node := self.node_at(point)) is None:
            return False
        own = self.drawing.placed[node]
        if not (own.content.card.has_label and self.emphasis.standing(node).offers_labels):
            return False
        return self._title_of(node).contains(self.to_scene(point))

    def _title_of(self, node: int) -> QRectF:
        """The whole node, if it is drawn without a title."""
        assert self.drawing is not None
        card = self.drawing.placed[node].rect
        if not isinstance(self.drawing, CardDrawing):
            return card
        return self.drawing.boxes[node].title_rect.translated(card.topLeft())

    def _leaf_in_hand(self) -> int | None:
        """The selected leaf; failing that, the one on show with the most left to sort out."""
        if self.drawing is None or (fit := self.workspace.fit) is None:
            return None
        placed, losses = self.drawing.placed, fit.tree.own_losses
        leaves = (node for node in placed if placed[node].content.is_leaf and node < len(losses))
        return max(
            leaves, key=lambda node: (node in self.emphasis.selected, losses[node]), default=None
        )

    def where_to_ask(self) -> QRectF | None:
        """A leaf's button in the drawing, or without one the leaf. None while the card is open."""
        if (
            self._asked is not None
            or self.drawing is None
            or (leaf := self._leaf_in_hand()) is None
        ):
            return None
        offer = self._offers.get(offers.Wish(leaf))
        return offer.bounds() if offer else self.drawing.placed[leaf].rect

    def where_to_label(self) -> QRectF | None:
        """A leaf's title in the drawing."""
        return None if (leaf := self._leaf_in_hand()) is None else self._title_of(leaf)

    def _hover(self, point: QPointF) -> None:
        offer = self._offer_at(point)
        if offer is not None or self._is_on_a_label(point):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().unsetCursor()
        self._light_offer(offer)

    def _light_offer(self, offer: offers.Wish | None) -> None:
        if offer != self._hovered_offer:
            self._hovered_offer = offer
            self.emphasise(self.emphasis)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node, adds = self.node_at(event.position()), bool(event.modifiers() & _ADDING)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not adds
        offer = self._offer_at(event.position())
        is_on_label = self._is_on_a_label(event.position())
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()
        if event.button() == Qt.MouseButton.MiddleButton:
            super().mousePressEvent(event)
        elif is_plain and offer is not None:
            self._light_offer(None)
            self._choose(offer.node)
            (self.removal_wanted if offer.removes else self.question_wanted).emit()
        elif node is not None:
            self._choose(node, adds=adds)
            if is_plain and is_on_label:
                self.labels_wanted.emit()
            elif is_plain:
                self.node_picked.emit(node)
        elif (folded := self._fold_handle_at(event.position())) is not None:
            self.toggle_fold(folded)
        elif event.button() == Qt.MouseButton.LeftButton and (adds or self.is_fitting):
            # While the whole tree is in view there is nowhere to pan to, so a drag selects.
            self._band_start = event.position().toPoint()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(event.position())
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
        if (node := self.node_at(event.position())) is None or not (fit := self.workspace.fit):
            return
        if self._makes_offers and fit.tree.is_leaf[node] and self.workspace.node == node:
            self.question_wanted.emit()
        else:
            self.toggle_fold(node)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def _choose(self, node: int, *, adds: bool = False) -> None:
        assert self.drawing is not None
        self._was_chosen = True
        workspace, address = self.workspace, self.drawing.placed[node].content.address
        (workspace.toggle if adds else workspace.select)(node)
        workspace.reveal(address)

    def _fold_handle_at(self, point: QPointF) -> int | None:
        if self.drawing is None:
            return None
        for node, own in self.drawing.placed.items():
            handle = FOLD_HANDLE.translated(self.drawing.fold_handle(own.rect))
            if own.content.folded and handle.contains(self.to_scene(point)):
                return node
        return None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            node, tree = self.node_at(QPointF(event.pos())), self.workspace.visible_tree
            wish = self._offer_at(QPointF(event.pos()))
            text = tr("Ask a question") if wish and not wish.removes else ""
            if node is not None and tree is not None and self.drawing is not None:
                text = tree.in_brief(node, self.drawing.placed[node].content)
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._light_offer(None)
        return super().viewportEvent(event)

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        node, key = self._on_show(self.workspace.node), _Key(event.key())
        if self.drawing is None:
            event.ignore()
        elif move := (_SIDEWAYS_MOVES if self.drawing.sideways else _MOVES).get(key):
            target, self._was_chosen = self._neighbour(node, move), True
            kept = [other for other in self.workspace.nodes if other != target]
            self.workspace.select(*(kept if event.modifiers() & _ADDING else []), target)
        elif key == _Key.Key_Home:
            self._was_chosen = True
            self.workspace.select(0)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._choose(node)
            self.node_picked.emit(node)
        elif key == _Key.Key_Space:
            self.toggle_fold(node)
        else:
            event.ignore()

    def _neighbour(self, node: int, move: _Move) -> int:
        assert self.drawing is not None
        placed = self.drawing.placed
        content = placed[node].content
        if move is _Move.PARENT:
            return content.parent or 0
        if move is _Move.CHILD:
            has_child = content.children or content.folded
            return content.first_child if has_child else node
        level = [
            other
            for other, own in placed.items()
            if len(own.content.address) == len(content.address)
        ]
        place = level.index(node) + (1 if move is _Move.AFTER else -1)
        return level[min(max(place, 0), len(level) - 1)]
