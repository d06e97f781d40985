"""One question's essays side by side, each with a place for its mark."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from core.language import tr
from core.marks import wording
from core.marks.sheet import MarkSheet, Pupil, Question
from gui.marks.parts import CARD_MARGINS, Give, MarkField, MarkingPage, refill, refillable
from gui.theme import px
from gui.widgets.controls import STRETCH, Choice, boxed, column, named, row
from gui.widgets.text import Label, Line, Paragraph

_CARD_WIDTH = 380


class EssaysPage(MarkingPage):
    """Enter keeps a mark, and goes on to the next essay."""

    def __init__(self, give: Give) -> None:
        super().__init__("essaysPage")
        self._give, self._is_refused = give, False
        self._cards: dict[Pupil, tuple[Line, MarkField]] = {}
        self._which = Choice("whichEssay", tr("Question"), self._show_essays)
        self._asked, self._done = Paragraph(role="heading"), Label(role="muted")
        self._asked.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._hide = named(QCheckBox(tr("Hide names")), "hideWriters")
        self._hide.toggled.connect(self._show_names)
        self._area = refillable()
        top = row(self._which, self._asked, self._done, self._hide, gap=14, grow=self._asked)
        self.setLayout(column(top, self._area, gap=8, grow=self._area))

    def fill(self, sheet: MarkSheet) -> None:
        essays = [(wording.question_title(sheet, one), one) for one in sheet.essays]
        self._which.offer(essays, sheet.essays[0])
        self._which.setVisible(len(essays) > 1)
        self._show_essays(sheet.essays[0])

    def show_marks(self, sheet: MarkSheet) -> None:
        essay = self._which.value
        self._done.setText(wording.essays_done(sheet, essay))
        for pupil, (_, field) in self._cards.items():
            field.show_mark(sheet.mark(pupil, essay))

    def _show_essays(self, essay: Question) -> None:
        assert self._sheet is not None
        self._asked.say(essay.text)
        self._cards, grid = {}, QGridLayout()
        across = max(self.window().width() // px(_CARD_WIDTH), 1)
        for place, pupil in enumerate(self._sheet.writers(essay)):
            grid.addWidget(self._card(pupil, essay), *divmod(place, across))
        for place in range(across):
            grid.setColumnStretch(place, 1)
        nobody = Paragraph("" if self._cards else tr("Nobody answered this question."), "muted")
        refill(self._area, boxed(column(nobody, grid, STRETCH, margins=(0, 0, 6, 0))))
        self._show_names()
        self.show_marks(self._sheet)

    def _card(self, pupil: Pupil, essay: Question) -> QWidget:
        name = Line(role="heading")
        field = MarkField("essayMark", tr("Mark"), partial(self._enter, pupil, essay))
        field.setPlaceholderText(tr("Mark"))
        field.returnPressed.connect(partial(self._go_on, pupil))
        self._cards[pupil] = name, field
        text = Paragraph(pupil[essay].last)
        return boxed(
            column(row(name, field, grow=name), text, STRETCH, gap=2, margins=CARD_MARGINS), "card"
        )

    def _enter(self, pupil: Pupil, essay: Question, typed: str) -> None:
        self._is_refused = not self._give(pupil, essay, typed)

    def _go_on(self, pupil: Pupil) -> None:
        pupils, self._is_refused = [*self._cards], False
        self._cards[pupil][1].finish_typing(keep=True)
        if not self._is_refused and pupil is not pupils[-1]:
            field = self._cards[pupils[pupils.index(pupil) + 1]][1]
            field.setFocus()
            field.selectAll()
            self._area.ensureWidgetVisible(field.parentWidget() or field)

    def _show_names(self) -> None:
        for number, (pupil, (name, _)) in enumerate(self._cards.items(), 1):
            name.say(tr("Answer {number}", number=number) if self._hide.isChecked() else pupil.name)
