"""The strip under the table that shows one lesson step or practice question at a time."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit

from core.language import Message
from core.teach.activities import Activity
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place
from gui.frame.sections import Section
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, scrolling
from gui.widgets.text import Label, Line, Paragraph


class Coach(Pane):
    id, place, title, role = "coach", Place.CARD, Message("Lesson"), "notice"
    watches = ~(Change.NOTICES | Change.FILE | Change.JOBS)
    points_at = Signal(str)  # a control's name in lesson files; empty for none

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self.activity: Activity | None = None
        self._title, self._heading = Line(role="heading"), Label(role="small")
        self._text = Paragraph()
        self._given = Paragraph(role="figures")
        self._prompt = Paragraph(role="heading")
        self._form = Paragraph(role="small")
        self._feedback = Paragraph(role="heading")
        self._working = Paragraph(role="figures")
        self._feedback.setObjectName("feedback")
        self._closing = Paragraph()
        self._answer = named(QLineEdit(placeholderText="Your answer"), "answer", "Your answer")
        self._answer.returnPressed.connect(self._check)
        self._send = Button("Check", self._check, name="check")
        self._answer_row = boxed(row(self._answer, self._send, grow=self._answer))
        self._back = Button("Back", lambda: self._move(-1), "quiet", "stepBack")
        self._skip = Button("Skip", lambda: self._move(1), "quiet", "stepSkip")
        self._next = Button("Next", lambda: self._move(1), "primary", "stepNext")
        self._content = boxed(
            column(
                self._text,
                self._given,
                self._prompt,
                self._answer_row,
                self._form,
                self._feedback,
                self._working,
                self._closing,
                STRETCH,
                gap=5,
            )
        )
        self._scroller = scrolling(self._content)
        self.setLayout(
            column(
                row(self._title, self._heading, grow=self._title),
                self._scroller,
                row(
                    Button("Leave", self._keep_and_leave, "quiet", "leaveLesson"),
                    STRETCH,
                    self._back,
                    self._skip,
                    self._next,
                ),
                margins=(14, 10, 10, 8),
            )
        )
        self._settle = QTimer(self, singleShot=True, interval=0)
        self._settle.timeout.connect(self._fit_to_content)
        actions.add(
            Command(
                "nextStep",
                "Next step of a lesson",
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

    def is_watched(self) -> bool:
        return self.activity is not None

    def begin(self, activity: Activity) -> None:
        self.activity = activity
        self.wants_to_be_seen.emit()
        self._enter_step()

    def leave(self) -> None:
        activity, self.activity = self.activity, None
        if activity is not None:
            activity.end()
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
        self._title.say(activity.title)
        self._heading.setText(activity.heading)
        self._text.say(activity.text)
        self._given.say("\n".join(exercise.given) if exercise else activity.trouble)
        self._prompt.say(exercise.prompt if exercise else "")
        self._form.say(exercise.form if exercise and not activity.is_answered else "")
        self._answer_row.setVisible(exercise is not None)
        self._send.setText("Check" if exercise and exercise.answer else "Keep")
        self._feedback.say(verdict.feedback if verdict else "")
        self._working.say(exercise.worked_answer if exercise and activity.is_answered else "")
        self._closing.say(activity.closing_words and f"✓ {activity.closing_words}")
        self._back.setVisible(activity.can_go_back)
        self._skip.setVisible(not activity.is_done)
        self._next.setVisible(activity.is_done)
        self._next.setText("Finish" if activity.is_last else "Next")
        if activity.is_done and activity.closing_words:
            self._point("")
        self._settle.start()

    def _fit_to_content(self) -> None:
        """As tall as its words, but always leaving some of the table in view."""
        wanted = self._content.heightForWidth(self.width() - 36)
        self._scroller.setFixedHeight(max(min(wanted, self.window().height() - px(330)), px(60)))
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
            self.leave()
            self.workspace.announce(
                "That was the last step. Your answers are kept: hand them in from the Journal tab."
            )
        elif self.activity is not None:
            self.activity.move(by)
            self._enter_step()
