"""One lesson's answers, each by its own number."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from core.language import tr, whole
from core.teach.answer_list import AnswerGroup, AnswerLine
from core.teach.tracks import score_text
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, row, rule
from gui.widgets.text import Label, Paragraph


class AnswersCard(QWidget):
    """It is made afresh when its answers change. `go_on` opens the lesson, if that can be done."""

    def __init__(self, group: AnswerGroup, go_on: Callable[[], object] | None) -> None:
        super().__init__()
        self.setObjectName("journalAnswers")
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        title = Paragraph(group.title, "title")
        head: list[QWidget] = [title]
        if group.score.out_of:
            head.append(Label(score_text(group.score), "heading"))
        if go_on is not None:
            head.append(Button(tr("Continue"), go_on, name="continueLesson"))
        title.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        lines = (part for line in group.lines for part in (rule(), _line(line)))
        self.setLayout(column(row(*head, gap=10, grow=title), *lines, margins=(14, 10, 14, 10)))


def _line(line: AnswerLine) -> QWidget:
    number = Label(whole(line.number), "heading")
    number.setMinimumWidth(px(18))
    mark = Label(line.mark, "mark" if line.outcome in ("right", "wrong") else "muted")
    texts = (line.question, ""), (line.reply, "heading"), (line.history, "small")
    words = column(*(Paragraph(text, role) for text, role in texts), gap=2)
    made = boxed(row(_at_top(number), words, _at_top(mark), gap=10, grow=words))
    made.setProperty("outcome", line.outcome)
    return made


def _at_top(label: Label) -> QLayout:
    return column(label, STRETCH, gap=0)
