"""The card over the inspector that shows one lesson step or practice question at a time."""

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QRegion, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.language import Message, tr
from core.teach.activities import LessonActivity
from core.teach.activity import Activity
from core.teach.exercise import Reply
from core.words import node_name
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place
from gui.frame.sections import Section
from gui.teaching.ending import Ending
from gui.teaching.reply import ReplyBox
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
    wants_a_leaf = Signal()  # so the keyboard belongs in the tree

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
        self._working = named(Paragraph(role="figures"), "working")
        self._closing, self._late = Paragraph(), named(Paragraph(role="small"), "late")
        self._reply, self._ending = ReplyBox(), Ending(actions)
        self._reply.changed.connect(self._follow_the_reply)
        self._back = Button(tr("Back"), lambda: self._move(-1), "", "stepBack")
        self._skip = Button(tr("Skip"), lambda: self._move(1), "", "stepSkip")
        self._next = Button("", lambda: self._move(1), "primary", "stepNext")
        asking = (self._given, self._prompt, self._reply, self._late, self._working, self._closing)
        self._content = boxed(column(self._title, self._text, *asking, self._ending, STRETCH))
        self._scroller = scrolling(self._content)
        self._content.installEventFilter(self)
        self._skip.installEventFilter(self)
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
                enabled=lambda: self.activity and not self.activity.is_finished,
            )
        )
        workspace.typing_keepers.append(self._keep_the_work)
        self._pointing = ""
        self._awaits_question = False  # which is to get the keyboard when it comes
        self.hide()

    def sizeHint(self) -> QSize:
        # As if beside a scroll bar: one that once appears would otherwise keep itself needed.
        bar = self._scroller.verticalScrollBar().sizeHint().width()
        words = self._content.heightForWidth(self.width() - _MARGINS[0] - _MARGINS[2] - bar)
        # The first is -1 while nothing in the frame wraps, as in practice, which has no title.
        frame = max(
            self._layout.minimumHeightForWidth(self.width()), self._layout.minimumSize().height()
        )
        return QSize(0, frame + words + px(6))

    def hasHeightForWidth(self) -> bool:
        return False  # or the layout's own, which leaves out the words, would be used

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # its parts tell their new heights late
            self.updateGeometry()
        # Skip takes the place of Next, where the second half of a double click would land.
        return watched is self._skip and event.type() == QEvent.Type.MouseButtonDblClick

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
        self._reply.begin(None)
        self.hide()
        self._point("")

    def take_node(self, node: int) -> None:
        """A node was clicked in the tree, which answers a question about a leaf."""
        activity = self.activity if self.isVisible() else None  # or its verdict would go unseen
        if activity and activity.exercise and activity.exercise.reply is Reply.LEAF:
            activity.answer(node_name(node))
            self._follow_the_reply()

    def _keep_and_leave(self) -> None:
        self.workspace.keep_typing()
        self.leave()

    def refresh(self, change: Change) -> None:
        if (activity := self.activity) is None:
            return
        activity.follow()
        exercise, is_over = activity.exercise, activity.is_finished
        place, length = activity.place + 1, activity.length
        self._lesson.say(activity.lesson_title if length else "")
        self._lesson.setMaximumHeight(px(48))  # a teacher's own title may be any length
        self._place.setText(
            tr("{place} of {count}", place=place, count=length) if length else activity.heading
        )
        self._steps.reached, self._steps.count = activity.place, length or 1
        self._steps.setVisible(length is not None)
        self._steps.update()
        self._title.say(tr("Lesson finished") if is_over else activity.title)
        self._text.say(activity.text)
        self._given.say("\n".join(exercise.given) if exercise else activity.trouble)
        self._prompt.say(exercise.prompt if exercise else "")
        self._reply.refresh()
        is_late = exercise and activity.is_late
        self._late.say(tr("You skipped this question, so it earns no mark.") if is_late else "")
        is_ticked = exercise and exercise.reply is Reply.CHOICE and not exercise.working
        is_news = activity.is_settled and not is_ticked
        self._working.say(exercise.worked_answer if exercise and is_news else "")
        tick = "" if exercise else "✓ "  # an answer has a mark of its own
        self._closing.say(activity.closing_words and tick + activity.closing_words)
        self._ending.setVisible(is_over)
        self._back.setVisible(activity.can_go_back)
        self._skip.setVisible(not activity.is_done and not is_over)
        self._skip.setText(tr("Skip, for no mark") if activity.skip_costs_the_mark else tr("Skip"))
        self._next.setVisible(activity.is_done and not is_over)
        self._next.setText(tr("Finish") if activity.is_last else tr("Next"))
        if activity.is_done and activity.closing_words:
            self._point("")
        if self._awaits_question and exercise is not None:
            self._awaits_question = False
            self._give_the_keyboard()
        self.updateGeometry()
        self._settle.start()

    def _keep_the_answer_in_view(self) -> None:
        if self.activity and self.activity.is_settled:
            # Long choices would push the verdict, and the working under it, out of sight.
            verdict = self._reply.geometry().bottom() - self._scroller.viewport().height() // 2
            self._scroller.verticalScrollBar().setValue(max(self._reply.y(), verdict))
        elif self.activity and self.activity.verdict:
            self._scroller.ensureVisible(0, self._reply.geometry().bottom(), 0, 0)

    def _enter_step(self) -> None:
        activity = self.activity
        assert activity is not None
        self._reply.begin(activity)
        if isinstance(activity, LessonActivity) and activity.is_finished:
            self._ending.sum_up(activity)
        self._point(activity.point_at)
        self._awaits_question = True
        self.refresh(Change.FIT)
        self._scroller.verticalScrollBar().setValue(0)
        if activity.exercise is None:
            self._give_the_keyboard()

    def _give_the_keyboard(self) -> None:
        """To where the step is done. It would otherwise fall to "Leave"."""
        activity = self.activity
        assert activity is not None
        exercise = None if activity.is_settled else activity.exercise
        if activity.is_finished:
            (self._ending.onward or self._scroller).setFocus()
        elif exercise and exercise.reply is Reply.LEAF:
            self.wants_a_leaf.emit()
        elif exercise and (control := self._reply.first_control()):
            control.setFocus()
        else:
            (self._next if activity.is_done else self._scroller).setFocus()

    def _follow_the_reply(self) -> None:
        self.refresh(Change.FIT)
        if self.activity and self.activity.is_settled and self.activity.is_done:
            self._next.setFocus()

    def _point(self, control: str) -> None:
        if control or self._pointing:
            self._pointing = control
            self.points_at.emit(control)

    def _keep_the_work(self) -> None:
        self._reply.keep()
        if self.activity is not None:
            self.activity.record_progress()

    def _move(self, by: int) -> None:
        self.workspace.keep_typing()
        if self.activity is not None:
            self.activity.move(by)
            self._enter_step()
