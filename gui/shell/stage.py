"""Which panes are on show: by tab, hidden, enlarged or presented."""

from collections.abc import Sequence
from enum import Enum
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui import preferences
from gui.below.drawer import Drawer
from gui.canvas.pane import CanvasPane
from gui.forest.pane import ForestPane
from gui.frame.actions import Actions, Command
from gui.frame.pane import Manner, Page, Pane, Place, lesson_targets
from gui.frame.sections import Section
from gui.shell.panes import GROUPS, PAGES, PANES
from gui.shell.room import Room
from gui.shell.spotlight import Spotlight
from gui.widgets.controls import boxed, column
from gui.widgets.enlarging import EnlargeButton, Enlarger
from gui.writing.targets import CAPTIONS

P = TypeVar("P", bound=Pane)


class Tab(Enum):
    """Each gives one job the room."""

    DATA = Message("Data"), (Place.DATA, Place.COLUMN, Place.CANVAS), "9"
    TREE = Message("Tree"), (Place.TABLE, Place.CANVAS, Place.BELOW, Place.INSPECTOR), "0"
    TEST = Message("Test"), (Place.CANVAS, Place.TEST), "3"
    FOREST = Message("Forest"), (Place.FOREST, Place.VOTES), "5"
    JOURNAL = Message("Journal"), (Place.JOURNAL,), "4"

    def __init__(self, title: Message, places: tuple[Place, ...], digit: str) -> None:
        self.title, self.places, self.digit = title, places, digit

    @property
    def full_only(self) -> bool:
        """Whether the Simple level leaves it out."""
        return self is Tab.FOREST


class Stage(Enlarger):
    """It makes the panes. Every tab shows some of the same ones, so none is ever made twice."""

    turned = Signal()
    # By their keys, while presenting
    asked_for = Signal(Place)
    page_asked_for = Signal(type)

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self.tab = workspace, Tab.TREE
        self._hidden = {place for place in Place if place.name in preferences.hidden_places()}
        self._alone: Sequence[Place] = ()  # if any, they stand in for the tab's own
        self._is_presented = self._has_opened_tree = False
        self._panes = {kind: kind(workspace, actions) for kind in PANES}
        self._groups = {
            kind.place: kind(workspace, actions, [one for one in PAGES if one.place is kind.place])
            for kind in GROUPS
        }
        self._panes |= {type(group): group for group in self._groups.values()}
        self.holders = {place: self._groups.get(place) or self._holder(place) for place in Place}
        self._room, self.spotlight = Room(self.holders), Spotlight(self)
        self.setLayout(column(self._room))
        self.spotlight.stand_in.installEventFilter(self)
        for kind, pane in self._panes.items():
            pane.wants_to_be_seen.connect(partial(self.bring_up, kind))
            if pane.place is Place.CARD:
                pane.installEventFilter(self)
        self._drawer = self.pane(Drawer)
        self._drawer.toggled.connect(partial(self._toggle, Place.BELOW))
        self._drawer.height_limited.connect(self._room.share_out)
        self._declare(actions, workspace)
        self._arrange()
        workspace.subscribe(self._hear)

    def pane(self, kind: type[P]) -> P:
        """The one pane of that class, on show or not. For a page, use `bring_up`."""
        pane = self._panes[kind]
        assert isinstance(pane, kind)
        return pane

    def turn_to(self, tab: Tab) -> None:
        """Also puts back whatever is enlarged, and closes a tree of the forest."""
        self.tab = tab
        self._workspace.open_tree(None)
        self._turned()

    @property
    def _layout(self) -> Tab:
        """A tree of the forest opens within the Forest tab, laid out as the user's own is."""
        return self.tab if self._workspace.opened_tree is None else Tab.TREE

    def _lay_out_as(self, tab: Tab) -> None:
        if tab is self._layout:
            self._turned()
        else:
            self.turn_to(tab)

    def _turned(self) -> None:
        self._alone = self._alone if self._is_presented else ()
        self._arrange()
        self.turned.emit()

    def bring_up(self, kind: type[P]) -> P:
        """Put the pane on show, by whatever turning and unhiding that takes, and return it."""
        pane = (
            self._groups[kind.place].turn_to(kind) if issubclass(kind, Page) else self._panes[kind]
        )
        assert isinstance(pane, kind)
        pane.show()
        self._hidden.discard(kind.place)
        if kind.place in self._alone:
            self._arrange()
        else:
            tabs = (tab for tab in (self._layout, Tab.TREE, *Tab) if kind.place in tab.places)
            self._lay_out_as(next(tabs, self._layout))
        return pane

    def control(self, name: str) -> QWidget | None:
        """What a lesson points at by this name, put on show; None if no pane has it now."""
        for kind in (*self._panes, *PAGES):
            if find := lesson_targets(kind).get(name):
                applies = not issubclass(kind, Page) or kind.is_offered(self._workspace)
                applies &= not self._is_left_out(kind.place)
                return find(self.bring_up(kind)) if applies else None
        return None

    def target_on_show(self) -> str:
        """The `point_at` name that brings back the tab, and the page, that are on show."""
        if self.tab is Tab.TEST:
            return _main_target(self._groups[Place.TEST].current)
        place = Place.CANVAS if self.tab is Tab.TREE else self.tab.places[0]
        return _main_target(next(kind for kind in PANES if kind.place is place))

    # Giving one thing the room

    def present(self, *places: Place) -> None:
        """Show only these, without their tools. With none, go back to the tab."""
        self._alone, self._is_presented = places, bool(places)
        self._arrange()

    def toggle_enlarged(self, widget: QWidget) -> None:
        """A pane or a plot fills the window, or if it does already, goes back."""
        was_enlarged = widget is self._enlarged
        if self.spotlight.lent or isinstance(widget, Pane):
            self.put_back()
        if was_enlarged:
            return
        if not isinstance(widget, Pane):
            self.spotlight.take(widget)
            self._mark_enlarged()
        elif not self._is_presented:
            self._alone = (widget.place,)
            self._arrange()

    def put_back(self) -> bool:
        """Undo the last enlarging. False if nothing is enlarged."""
        was_enlarged = self._enlarged is not None
        if self.spotlight.lent is None and not self._is_presented:
            self._alone = ()
        self._arrange()
        return was_enlarged

    @property
    def _enlarged(self) -> QWidget | None:
        if self.spotlight.lent or not self._alone or self._is_presented:
            return self.spotlight.lent
        return next(pane for pane in self._panes.values() if pane.place is self._alone[0])

    @property
    def in_front(self) -> QWidget | None:
        """What is enlarged or presented, if anything is."""
        return self._enlarged or (self if self._is_presented else None)

    def _toggle_what_has_focus(self) -> None:
        """The innermost thing with an Enlarge button that has the focus, or else the tab's own."""
        if not self.put_back():
            targets = [one.target for one in self.findChildren(EnlargeButton)]
            widget: QWidget | None = self.window().focusWidget()
            while widget is not None and widget not in targets:
                widget = widget.parentWidget()
            if widget := widget or next((one for one in targets if one.isVisible()), None):
                self.toggle_enlarged(widget)

    def _mark_enlarged(self) -> None:
        for one in self.findChildren(EnlargeButton):
            one.show_enlarged(one.target is self._enlarged)

    # Arranging

    def _hear(self, change: Change) -> None:
        if change & Change.WHOSE_TREE:
            self._follow_the_opened_tree()
        if change & Change.LEVEL:
            self._arrange()
            if self.tab.full_only and self._workspace.is_simple:
                self.turn_to(Tab.TREE)

    def _follow_the_opened_tree(self) -> None:
        """Into a tree of the forest, or back to the gallery, with the focus."""
        was_open, self._has_opened_tree = (
            self._has_opened_tree,
            self._workspace.opened_tree is not None,
        )
        if self._has_opened_tree and not was_open:
            self.tab = Tab.FOREST
            self._turned()
            self.pane(CanvasPane).setFocus()
        elif was_open and not self._has_opened_tree and self.tab is Tab.FOREST:
            self._turned()
            self.pane(ForestPane).gallery.setFocus()

    def _is_left_out(self, place: Place) -> bool:
        tabs = [tab for tab in Tab if place in tab.places]
        return self._workspace.is_simple and bool(tabs) and all(tab.full_only for tab in tabs)

    def _holder(self, place: Place) -> QWidget:
        first, *others = (pane for pane in self._panes.values() if pane.place is place)
        return boxed(column(first, *others, gap=0, grow=first))

    def _arrange(self) -> None:
        self.spotlight.give_back()
        empty = {place for place, group in self._groups.items() if not group.offered}
        empty |= set(filter(self._is_left_out, Place))
        if not empty.isdisjoint(self._alone):
            self._alone = (Place.CANVAS,) if self._is_presented else ()
        places = {
            *(self._alone or set(self._layout.places) - (self._hidden - {Place.BELOW}) - empty)
        }
        cards = (pane for pane in self._panes.values() if pane.place is Place.CARD)
        if not self._alone and not all(card.isHidden() for card in cards):
            places.add(Place.CARD)
        for pane in self._panes.values():
            if pane.manner is not (manner := self._manner(pane.place)):
                pane.take_manner(manner)
        self._drawer.set_open(Place.BELOW not in self._hidden or bool(self._alone))
        self._room.show_only(places)
        self._mark_enlarged()

    def _manner(self, place: Place) -> Manner:
        if place in self._alone:
            return Manner.PRESENTED if self._is_presented else Manner.ENLARGED
        if place is not Place.CANVAS or self._layout is Tab.TREE:
            return Manner.USUAL
        return Manner.CORNER if self.tab is Tab.DATA else Manner.BESIDE

    def _toggle(self, place: Place) -> None:
        if self._is_presented:
            self.asked_for.emit(place)
            return
        if self._layout is Tab.TREE and not self._alone:
            self._hidden ^= {place}
        else:
            self._hidden.discard(place)
        preferences.set_hidden_places({one.name for one in self._hidden})
        self._lay_out_as(Tab.TREE)

    def _declare(self, actions: Actions, workspace: Workspace) -> None:
        def is_current(tab: Tab) -> bool:
            return self.tab is tab

        def is_on_show(place: Place) -> bool:
            return place not in self._hidden

        def go_to(kind: type[Page]) -> None:
            if self._is_presented:
                self.page_asked_for.emit(kind)
            else:
                self.bring_up(kind).take_focus()

        for tab in Tab:
            actions.add(
                Command(
                    f"show{tab.name.title()}",  # not a message
                    tab.title(),
                    partial(self.turn_to, tab),
                    Section.TABS,
                    keys=f"Alt+{tab.digit}",
                    mac_keys=f"Ctrl+Alt+{tab.digit}",
                    checked=partial(is_current, tab),
                    full_only=tab.full_only,
                )
            )
        for kind in PAGES:
            actions.add(
                Command(
                    f"show:{kind.id}",
                    kind.title(),
                    partial(go_to, kind),
                    Section.PAGES,
                    keys=kind.keys,
                    mac_keys=kind.mac_keys,
                    enabled=partial(kind.applies, workspace),
                    full_only=kind.full_only,
                )
            )
        for name, text, place, key in (
            ("toggleGrid", tr("Table"), Place.TABLE, "Ctrl+1"),
            ("toggleInspector", tr("Inspector"), Place.INSPECTOR, "Ctrl+2"),
            ("toggleDrawer", tr("Pages under the tree"), Place.BELOW, "Ctrl+3"),
        ):
            toggle, checked = partial(self._toggle, place), partial(is_on_show, place)
            actions.add(
                Command(
                    name,
                    text,
                    toggle,
                    Section.PANES,
                    keys=key,
                    checked=checked,
                    full_only=place is Place.BELOW,
                )
            )
        actions.add(
            Command(
                "enlarge",
                tr("Enlarge or put back"),
                self._toggle_what_has_focus,
                Section.PANES,
                keys="Ctrl+Shift+E",
            )
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.spotlight.stand_in:
            # Its pane is hiding its contents, perhaps because they would give an answer away.
            if event.type() == QEvent.Type.Hide and not event.spontaneous() and self.spotlight.lent:
                self.spotlight.hide()
                QTimer.singleShot(0, self, self._arrange)
        elif event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._arrange()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.spotlight.setGeometry(self.rect())


def _main_target(kind: type[Pane]) -> str:
    """The one that stands for the whole pane, or else its first."""
    return min(lesson_targets(kind), key=CAPTIONS.__contains__, default="")
