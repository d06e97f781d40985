"""The card over the inspector that shows one lesson step or practice question at a time."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QRegion, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from core.language import Message, tr
from core.teach.activities import Activity
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place
from gui.frame.sections import Section
from gui.theme import colour, faded, px
from gui.widgets import paint
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, scrolling
from gui.widgets.text import Label, Paragraph

_MARGINS = (16, 8, 12, 12)


class _Steps(QWidget):
    """A bar for each step of the lesson, filled as far as the one on show."""

    reached, count = 0, 1

    def sizeHint(self) -> QSize:
        return QSize(0, px(5))

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        gap = min(4.0, self.width() / self.count / 4)
        each = (self.width() + gap) / self.count
        painter.setPen(paint.NO_PEN)
        for step in range(self.count):
            painter.setBrush(colour("accent") if step <= self.reached else faded("accent", 0.18))
            painter.drawRoundedRect(QRectF(step * each, 0, each - gap, self.height()), 2, 2)


class Coach(Pane):
    """As tall as its words, as long as that leaves some of the inspector in view."""

    id, place, title, role = "coach", Place.CARD, Message("Lesson"), "lesson"
    watches = ~(Change.NOTICES | Change.FILE | Change.JOBS)
    points_at = Signal(str)  # a control's name in lesson files; empty for none
    sets_level = Signal(object)  # the lesson's Level; None when the user's own applies

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self.activity: Activity | None = None
        self._lesson, self._place, self._steps = (
            Paragraph(role="small"),
            Label(role="small"),
            _Steps(),
        )
        self._lesson.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._title, self._text = Paragraph(role="title"), Paragraph()
        self._given, self._prompt = Paragraph(role="figures"), Paragraph(role="heading")
        self._form, self._working = Paragraph(role="small"), Paragraph(role="figures")
        self._feedback, self._closing = named(Paragraph(role="heading"), "feedback"), Paragraph()
        self._answer = named(
            QLineEdit(placeholderText=tr("Your answer")), "answer", tr("Your answer")
        )
        self._answer.returnPressed.connect(self._check)
        self._send = Button("", self._check, "", "check")
        self._answer_row = boxed(row(self._answer, self._send, grow=self._answer))
        self._back = Button(tr("Back"), lambda: self._move(-1), "", "stepBack")
        self._skip = Button(tr("Skip"), lambda: self._move(1), "", "stepSkip")
        self._next = Button("", lambda: self._move(1), "primary", "stepNext")
        asking = (self._given, self._prompt, self._answer_row, self._form)
        marking = (self._feedback, self._working, self._closing)
        self._content = boxed(column(self._title, self._text, *asking, *marking, STRETCH))
        self._scroller = scrolling(self._content)
        self._scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        leave = Button(tr("Leave"), self._keep_and_leave, "quiet", "leaveLesson")
        self._layout = column(
            row(self._lesson, self._place, leave, grow=self._lesson),
            self._steps,
            4,
            self._scroller,
            row(self._back, STRETCH, self._skip, self._next),
            gap=4,
            margins=_MARGINS,
            grow=self._scroller,
        )
        self.setLayout(self._layout)
        self._settle = QTimer(self, singleShot=True, interval=0)
        self._settle.timeout.connect(self._keep_the_answer_in_view)
        actions.add(
            Command(
                "nextStep",
                tr("Next step of a lesson"),
                lambda: self._move(1),
                Section.PRACTICE,
                keys="Alt+Right",
                mac_keys="Ctrl+]",
                enabled=lambda: self.activity,
            )
        )
        workspace.typing_keepers.append(self._keep_typed_answer)
        self._pointing = ""
        self.hide()

    def sizeHint(self) -> QSize:
        # As if beside a scroll bar: one that once appears would otherwise keep itself needed.
        bar = self._scroller.verticalScrollBar().sizeHint().width()
        words = self._content.heightForWidth(self.width() - _MARGINS[0] - _MARGINS[2] - bar)
        return QSize(0, self._layout.minimumHeightForWidth(self.width()) + words + px(6))

    def hasHeightForWidth(self) -> bool:
        return False  # or the layout's own, which leaves out the words, would be used

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def is_watched(self) -> bool:
        return self.activity is not None

    def begin(self, activity: Activity) -> None:
        """Come on show, at its first step."""
        self.activity = activity
        activity.figures_arrived = lambda: self.refresh(Change.FIT)
        self.sets_level.emit(activity.level)
        self.wants_to_be_seen.emit()
        self._enter_step()

    def leave(self) -> None:
        """End the lesson or the practice, if there is one."""
        activity, self.activity = self.activity, None
        if activity is not None:
            activity.leave()
            self.sets_level.emit(None)
        self.hide()
        self._point("")

    def _keep_and_leave(self) -> None:
        self.workspace.keep_typing()
        self.leave()

    def refresh(self, change: Change) -> None:
        if (activity := self.activity) is None:
            return
        activity.follow()
        exercise, verdict = activity.exercise, activity.verdict
        place, length = activity.place + 1, activity.length
        self._lesson.say(activity.lesson_title if length else "")
        self._lesson.setMaximumHeight(px(48))  # a teacher's own title may be any length
        self._place.setText(
            tr("{place} of {count}", place=place, count=length) if length else activity.heading
        )
        self._steps.reached, self._steps.count = activity.place, length or 1
        self._steps.setVisible(length is not None)
        self._steps.update()
        self._title.say(activity.title)
        self._text.say(activity.text)
        self._given.say("\n".join(exercise.given) if exercise else activity.trouble)
        self._prompt.say(exercise.prompt if exercise else "")
        self._form.say(exercise.form if exercise and not activity.is_answered else "")
        self._answer_row.setVisible(exercise is not None)
        self._send.setText(tr("Check") if exercise and exercise.answer else tr("Keep"))
        self._feedback.say(verdict.feedback if verdict else "")
        self._working.say(exercise.worked_answer if exercise and activity.is_answered else "")
        self._closing.say(activity.closing_words and f"✓ {activity.closing_words}")
        self._back.setVisible(activity.can_go_back)
        self._skip.setVisible(not activity.is_done)
        self._next.setVisible(activity.is_done)
        self._next.setText(tr("Finish") if activity.is_last else tr("Next"))
        if activity.is_done and activity.closing_words:
            self._point("")
        self.updateGeometry()
        self._settle.start()

    def _keep_the_answer_in_view(self) -> None:
        if self.activity and self.activity.is_answered:
            self._scroller.verticalScrollBar().setValue(self._answer_row.y())

    def _enter_step(self) -> None:
        assert self.activity is not None
        self._answer.clear()
        self._point(self.activity.point_at)
        self.refresh(Change.FIT)
        self._scroller.verticalScrollBar().setValue(0)
        if self.activity.exercise is not None:
            self._answer.setFocus()
        else:  # or it would fall to "Leave"
            (self._next if self.activity.is_done else self._scroller).setFocus()

    def _point(self, control: str) -> None:
        if control or self._pointing:
            self._pointing = control
            self.points_at.emit(control)

    def _check(self) -> None:
        if self.activity is not None:
            self._answer.setModified(False)
            self.activity.answer(self._answer.text())
            self.refresh(Change.FIT)

    def _keep_typed_answer(self) -> None:
        if self.activity is not None and self._answer.isModified():
            self._answer.setModified(False)
            self.activity.keep(self._answer.text())
            self.refresh(Change.FIT)

    def _move(self, by: int) -> None:
        self.workspace.keep_typing()
        if self.activity is not None and self.activity.is_last and by > 0:
            self.activity.is_finished = True
            self.leave()
            self.workspace.announce(
                tr(
                    "That was the last step. Your answers are kept: hand them in "
                    "from the Journal tab."
                )
            )
        elif self.activity is not None:
            self.activity.move(by)
            self._enter_step()
