"""The card, where a lesson's own would be, in which a lesson is written a step at a time."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.language import Message, tr
from core.teach.authoring.desk import Desk
from core.teach.authoring.draft import Draft, DraftStep
from core.teach.authoring.set_ups import are_alike, put_on_show
from core.teach.kinds import ASK_KINDS
from core.teach.schema import TAG
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place
from gui.frame.sections import Section
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, named, row, rule, scrolling
from gui.widgets.icons import IconButton
from gui.widgets.text import Line, Paragraph
from gui.writing.fields import OneLine, side_by_side
from gui.writing.own_keys import OwnKeys
from gui.writing.step_form import StepForm
from gui.writing.targets import Targets

_TALL = 900  # pixels at normal text size, or as much of that as the inspector leaves


class LessonEditor(Pane):
    """Its controls are made when first needed. `Writer` opens, saves and closes its drafts."""

    id, place, title, role = "lessonEditor", Place.CARD, Message("Writing a lesson"), "lesson"
    watches = Change.DOCUMENT | Change.FIT
    edited = Signal()
    points_at = Signal(str)  # as the coach's two do
    sets_level = Signal(object)

    # The window gives it these.
    targets: Targets
    target_on_show: Callable[[], str]  # the `point_at` name of the tab or page

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self.desk: Desk | None = None
        self._pointing = ""

        def has_step() -> object:
            return self.desk and self.desk.step

        def can_move(by: int) -> object:
            return self.desk and 0 <= self.desk.place + by < len(self.desk.draft.steps)

        for name, text, run, enabled in (
            ("addStep", tr("Add a step"), self._add_step, lambda: self.desk),
            ("useSetUp", tr("Start the step as the window is"), self._use_window, self._differs),
            ("showSetUp", tr("Show the step's set-up"), self._open_step, self._differs),
            (
                "stepEarlier",
                tr("Move the step earlier"),
                partial(self._move, -1),
                partial(can_move, -1),
            ),
            ("stepLater", tr("Move the step later"), partial(self._move, 1), partial(can_move, 1)),
            ("deleteStep", tr("Delete the step"), self._delete_step, has_step),
            (
                "undoLesson",
                tr("Undo in the lesson"),
                partial(self._travel, Desk.undo),
                lambda: self.desk and self.desk.can_undo,
            ),
            (
                "redoLesson",
                tr("Redo in the lesson"),
                partial(self._travel, Desk.redo),
                lambda: self.desk and self.desk.can_redo,
            ),
        ):
            actions.add(Command(name, text, run, Section.DRAFT, enabled=enabled))
        self.hide()

    @property
    def _desk(self) -> Desk:
        assert self.desk is not None
        return self.desk

    def _build(self) -> None:
        run = self.commands.runner
        OwnKeys(self, run)
        self._icons = {
            name: IconButton(picture, self.commands.commands[name].text, run(name), name)
            for name, picture in (
                ("undoLesson", "undo"),
                ("redoLesson", "redo"),
                ("closeLesson", "close"),
                ("stepEarlier", "earlier"),
                ("stepLater", "later"),
                ("deleteStep", "bin"),
            )
        }
        undo, redo, close, *arranging = self._icons.values()
        self._title = OneLine("lessonTitle", tr("The lesson's title"), self._retitle)
        self._steps = Choice("lessonSteps", tr("Steps"), self.turn_to, letters=6)
        self._steps_row = boxed(
            column(row(self._steps, 2, *arranging, gap=0, grow=self._steps), rule(), gap=7)
        )
        self._hint = Paragraph(
            tr(
                "Set the window up as the pupil should find it: the table, the target, the "
                "settings and the tab. Then add a step, and write what they are to do."
            )
        )
        self._changed = named(
            boxed(
                column(
                    Paragraph(tr("The window is no longer as this step starts."), "small"),
                    side_by_side(
                        Button(tr("Start it like this"), run("useSetUp"), "inline", "useSetUp"),
                        Button(tr("Put it back"), run("showSetUp"), "inline", "showSetUp"),
                    ),
                    gap=0,
                    margins=(10, 6, 6, 4),
                ),
                "card",
            ),
            "windowChanged",
        )
        self._form = StepForm(self.workspace, lambda: self._desk, self._change, self.targets)
        self._scroller = scrolling(self._form)
        self._scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._first = Button(tr("Add a step"), run("addStep"), "primary", "addStep")
        self._footer = boxed(
            row(
                Button(tr("Add a step"), run("addStep"), "", "addStep"),
                STRETCH,
                Button(tr("Try it"), run("tryLesson"), "", "tryLesson"),
                Button(tr("Save"), run("saveLesson"), "primary", "saveLesson"),
                gap=4,
            )
        )
        self._heading = named(Line(role="small"), "editorHeading")
        self.setLayout(
            column(
                row(self._heading, undo, redo, close, gap=0, grow=self._heading),
                self._title,
                self._hint,
                row(self._first, STRETCH),
                self._steps_row,
                self._scroller,
                self._changed,
                self._footer,
                gap=5,
                margins=(12, 4, 8, 8),
                grow=self._scroller,
            )
        )

    def sizeHint(self) -> QSize:
        if self.desk and self.desk.step:
            return QSize(0, px(_TALL))
        layout = self.layout()
        return QSize(0, layout.minimumHeightForWidth(self.width()) if layout else 0)

    def hasHeightForWidth(self) -> bool:
        return False  # or the layout's own, which leaves out the form, would be used

    def begin(self, desk: Desk) -> None:
        """Come on show with this draft, and set the window up as its first step does."""
        if self.layout() is None:
            self._build()
        self.desk = desk
        self.come_back()
        self._open_step()
        self._title.setFocus()

    def take_over(self, old: "LessonEditor") -> None:
        """Carry on with another window's draft, and leave this window set up as it is."""
        if old.desk is not None:
            self._build()
            self.desk = old.desk
            self.come_back()
            self._point(old._pointing)
            self.edited.emit()

    def come_back(self) -> None:
        """After a lesson or practice has had the card's place."""
        if self.desk is not None:
            self.wants_to_be_seen.emit()
            self.sets_level.emit(self.desk.draft.level)
            self.refresh(Change.FIT)

    def end(self) -> None:
        """Put the draft away, saved or not."""
        self.desk = None
        self._form.stop()
        if not self.isHidden():
            self._point("")
            self.sets_level.emit(None)
        self.hide()

    def make_way_for(self, card: QWidget) -> None:
        """Hide for as long as that other card is on show."""
        card.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShowToParent:
            self._pointing = ""
            self.hide()
        elif event.type() == QEvent.Type.HideToParent:
            self.come_back()
        return False

    def refresh(self, change: Change, *, is_typing: bool = False) -> None:
        if (desk := self.desk) is None:
            return
        has_steps = desk.step is not None
        self._heading.say(tr("Writing a lesson (not saved)") if desk.is_unsaved else self.title())
        self._title.show_value(desk.draft.title)
        names = [f"{at + 1}.  {_name(step)}" for at, step in enumerate(desk.draft.steps)]
        self._steps.offer([(name, at) for at, name in enumerate(names)], desk.place)
        for name, icon in self._icons.items():
            icon.setEnabled(self.commands.can(name))
        for part in (self._hint, self._first):
            part.setVisible(not has_steps)
        for box in (self._steps_row, self._scroller, self._footer):
            box.setVisible(has_steps)
        self._changed.setVisible(self._differs())
        if has_steps:
            self._form.refresh(is_typing=is_typing)
        else:
            self._form.stop()
        self.updateGeometry()

    def turn_to(self, place: int) -> None:
        """Open that step, and set the window up as it does."""
        self._desk.turn_to(place)
        self._open_step()
        self._scroller.verticalScrollBar().setValue(0)

    def _open_step(self) -> None:
        if step := self._desk.step:
            self.workspace.keep_typing()
            put_on_show(step.set_up, self.workspace)
        self._point(step.keys.get("point_at", "") if step else "")
        self.refresh(Change.FIT)

    def _differs(self) -> bool:
        step = self.desk.step if self.desk else None
        return step is not None and not are_alike(step.set_up, self.workspace.document)

    def _point(self, control: str) -> None:
        if control or self._pointing:
            self._pointing = control
            self.points_at.emit(control)

    # Edits

    def _change(self, draft: Draft, run: Hashable = None, place: int | None = None) -> None:
        desk = self._desk
        level = desk.draft.level
        desk.change(draft, place, run)
        if draft.level is not level:
            self.sets_level.emit(draft.level)
        if (control := desk.step.keys.get("point_at", "") if desk.step else "") != self._pointing:
            self._point(control)
        self.refresh(Change.FIT, is_typing=run is not None)
        self.edited.emit()

    def _retitle(self, title: str) -> None:
        self._change(replace(self._desk.draft, title=title), "lesson")

    def _add_step(self) -> None:
        desk, workspace = self._desk, self.workspace
        workspace.keep_typing()
        draft, place = desk.draft, desk.place + 1 if desk.step else 0
        if not draft.steps:
            draft = replace(draft, level=workspace.level)
        # A pupil starts on the Tree tab, and stays wherever they were last sent.
        sent = [one.keys["point_at"] for one in draft.steps[:place] if "point_at" in one.keys]
        target = self.target_on_show()
        is_there = target == (sent[-1] if sent else "tree")
        draft = draft.with_new_step(
            place, workspace.document, point_at=None if is_there else target
        )
        self._change(draft, place=place)
        self._scroller.verticalScrollBar().setValue(0)
        self._form.title.setFocus()

    def _use_window(self) -> None:
        self.workspace.keep_typing()
        self._change(self._desk.draft.with_set_up(self._desk.place, self.workspace.document))

    def _move(self, by: int) -> None:
        desk = self._desk
        self._change(desk.draft.moved(desk.place, desk.place + by), place=desk.place + by)
        self._steps.setFocus()  # so that the undo key is the lesson's

    def _delete_step(self) -> None:
        self._change(self._desk.draft.without(self._desk.place))
        self._open_step()
        (self._steps if self._desk.step else self._title).setFocus()

    def _travel(self, through_history: Callable[[Desk], None]) -> None:
        desk = self._desk
        before, level = desk.step, desk.draft.level
        through_history(desk)
        if desk.draft.level is not level:
            self.sets_level.emit(desk.draft.level)
        if desk.step and (before is None or desk.step.set_up is not before.set_up):
            self._open_step()
        self._point(desk.step.keys.get("point_at", "") if desk.step else "")
        self.refresh(Change.FIT)
        self.edited.emit()


def _name(step: DraftStep) -> str:
    if step.name or "ask" not in step.keys:
        return step.name or tr("New step")
    return ASK_KINDS[step.keys["ask"].get(TAG, "")].caption()
