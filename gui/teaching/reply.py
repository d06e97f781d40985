"""Where a question is answered: a line, some buttons or a box, and the verdict under them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from core.language import tr
from core.teach.activity import Activity
from core.teach.exercise import Choice, Exercise, Reply
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row
from gui.widgets.text import Label, Paragraph, width_of

MARKS = {"right": "✓", "wrong": "✗"}
_PAUSE = 1_500  # milliseconds without typing, after which an essay is kept
_ROOM = 270  # across which short choices stand side by side


def set_outcome(widget: QWidget, outcome: str) -> None:
    """One of MARKS, or empty. The style sheet reads it."""
    if widget.property("outcome") != outcome:
        widget.setProperty("outcome", outcome)
        for part in (widget, *widget.findChildren(Label)):
            part.style().unpolish(part)
            part.style().polish(part)


class WideButton(Button):
    """A button whose words wrap, with a note and a mark after them."""

    def __init__(self, text: str, pressed: Callable[[], object], name: str, role: str = "") -> None:
        super().__init__("", pressed, role, name)
        self._text, self._mark, self._note = text, Label(role="mark"), Label(role="small")
        words = Paragraph(text)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._row = row(words, self._note, self._mark, margins=(10, 6, 8, 6), grow=words)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.mark("")

    def mark(self, outcome: str, note: str = "") -> None:
        """A screen reader hears both."""
        for label, text in ((self._mark, MARKS.get(outcome, "")), (self._note, note)):
            label.setText(text)
            label.setVisible(bool(text))
        self.setAccessibleName(f"{self._mark.text()} {self._text}".strip())
        self.setAccessibleDescription(note)
        set_outcome(self, outcome)

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._row.minimumSize()


class ReplyBox(QWidget):
    """It sends what is answered to the activity, and then says that it has `changed`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._activity: Activity | None = None
        self._choices: dict[Choice, WideButton] = {}
        self._picked = ""  # the key of the choice that a typed number goes with
        self._is_filled = self._is_written = False  # with the earlier answer; since it was kept
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)
        self._buttons = boxed(self._grid)
        caption = tr("Your answer")
        self._line = named(QLineEdit(placeholderText=caption), "answer", caption)
        self._line.returnPressed.connect(self._check)
        self._send = Button(tr("Check"), self._check, "", "check")
        self._typing = boxed(row(self._line, self._send, grow=self._line))
        self._essay = named(QPlainTextEdit(tabChangesFocus=True), "essay", caption)
        self._essay.setPlaceholderText(tr("In your own words."))
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.keep)
        self._essay.textChanged.connect(self._write)
        self._form = Paragraph(role="small")
        self._mark, self._feedback = Label(role="mark"), named(Paragraph(), "feedback")
        self._mark.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = row(self._mark, self._feedback, gap=8, margins=(10, 7, 8, 7), grow=self._feedback)
        self._verdict = named(boxed(words, "verdict"), "verdict")
        again = Label(tr("Have another try."), "small")
        self._show = Button(tr("Show me"), self._show_answer, "link", "showMe")
        self._show.installEventFilter(self)
        self._way_out = boxed(row(again, STRETCH, self._show))
        parts = (self._buttons, self._typing, self._essay, self._form, self._verdict, self._way_out)
        self.setLayout(column(*parts))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A click can bring another button under the pointer, for a double click's second half.
        return event.type() == QEvent.Type.MouseButtonDblClick

    def begin(self, activity: Activity | None) -> None:
        """Empty, for another question."""
        self._activity, self._picked = activity, ""
        self._is_filled = self._is_written = False
        self._pause.stop()
        self._line.clear()
        self._line.setModified(False)
        self._essay.setPlainText("")

    def first_control(self) -> QWidget | None:
        """Where to type, if anywhere. Never a choice, which an Enter too many would take."""
        return next((one for one in (self._line, self._essay) if one.isVisibleTo(self)), None)

    def refresh(self) -> None:
        """Catch up with the activity."""
        activity = self._activity
        exercise = activity.exercise if activity else None
        self.setVisible(exercise is not None)
        if activity is None or exercise is None:
            return
        reply, is_open = exercise.reply, not activity.is_settled
        if not self._is_filled:
            self._fill_in(exercise, activity.attempts[-1] if activity.attempts else "")
        self._offer(exercise, activity)
        self._typing.setVisible(reply is Reply.TYPED)
        self._line.setReadOnly(not is_open)
        self._send.setVisible(is_open)
        self._essay.setVisible(reply is Reply.ESSAY)
        self._essay.setFixedHeight(px(130))
        self._form.say(_guidance(exercise, activity))
        verdict = activity.verdict if exercise.is_marked else None
        outcome = _outcome(verdict.is_right) if verdict else ""
        self._verdict.setVisible(verdict is not None)
        self._feedback.say(verdict.feedback if verdict else "")
        self._mark.setText(MARKS.get(outcome, ""))
        self._mark.setVisible(bool(outcome))
        set_outcome(self._verdict, outcome)
        self._way_out.setVisible(activity.can_show_answer)

    def keep(self) -> None:
        """Have what is typed, and was never sent, count."""
        self._pause.stop()
        if self._activity is None:
            return
        if self._is_written:
            self._is_written = False
            self._activity.keep(self._essay.toPlainText())
            self.changed.emit()
        elif self._line.isModified():
            self._line.setModified(False)
            self._activity.keep(self._typed())
            self.changed.emit()

    def _fill_in(self, exercise: Exercise, given: str) -> None:
        if exercise.reply is Reply.ESSAY:
            self._essay.setPlainText(given)
        elif exercise.reply is Reply.TYPED:
            self._picked, number = exercise.parted(given)
            self._line.setText(number)
        self._is_filled = True

    def _offer(self, exercise: Exercise, activity: Activity) -> None:
        if tuple(self._choices) != exercise.choices:
            self._lay_out(exercise.choices)
        self._buttons.setVisible(bool(exercise.choices))
        is_whole = exercise.reply is Reply.CHOICE
        for choice, button in self._choices.items():
            is_right = exercise.judge(choice.key).is_right
            is_told = choice.key in activity.attempts or (activity.was_shown and is_right)
            button.mark(_outcome(is_right) if is_whole and is_told else "")
            button.setCheckable(not is_whole)
            button.setChecked(choice.key == self._picked)
            button.setEnabled(not activity.is_settled)

    def _lay_out(self, choices: tuple[Choice, ...]) -> None:
        for old in self._choices.values():
            self._grid.removeWidget(old)
            old.hide()
            old.deleteLater()
        widest = max((width_of(one.text, px(13)) for one in choices), default=0) + px(44)
        across = min(max(int(_ROOM // widest), 1), 3)
        self._choices = {}
        for place, choice in enumerate(choices):
            button = WideButton(choice.text, partial(self._choose, choice), f"choice:{choice.key}")
            self._grid.addWidget(button, *divmod(place, across))
            button.installEventFilter(self)
            button.show()
            self._choices[choice] = button

    def _choose(self, choice: Choice) -> None:
        if self._activity is None or (exercise := self._activity.exercise) is None:
            return
        if exercise.reply is Reply.CHOICE:
            self._activity.answer(choice.key)
        else:
            self._picked = choice.key
            self._line.setFocus()
        self.changed.emit()

    def _typed(self) -> str:
        return Exercise.joined(self._picked, self._line.text())

    def _check(self) -> None:
        if self._activity is not None:
            self._line.setModified(False)
            self._activity.answer(self._typed())
            if not self._activity.is_settled:
                self._line.selectAll()
            self.changed.emit()

    def _write(self) -> None:
        """The first word counts at once, so that the window knows there is something to save."""
        if self._activity is not None and self._is_filled:
            self._is_written = True
            self._pause.start(_PAUSE if self._activity.attempts else 0)

    def _show_answer(self) -> None:
        if self._activity is not None:
            self._line.setModified(False)
            self._activity.show_answer()
            self.changed.emit()


def _outcome(is_right: bool | None) -> str:
    return "" if is_right is None else "right" if is_right else "wrong"


def _guidance(exercise: Exercise, activity: Activity) -> str:
    """The small print under the answer."""
    verdict = activity.verdict
    if exercise.reply is Reply.ESSAY:
        return verdict.feedback if verdict and activity.is_answered else ""
    if exercise.reply is Reply.LEAF and activity.attempts:
        return tr("You chose leaf {node}.", node=activity.attempts[-1])
    if exercise.reply is Reply.LEAF:
        return tr("Click it in the tree, or go to it with the arrow keys and press Enter.")
    is_repeated = verdict is not None and not verdict.is_attempt  # by the verdict
    is_typing = exercise.reply is Reply.TYPED and not activity.is_settled
    return exercise.form if is_typing and not is_repeated else ""
