"""Pupils by questions, and beside them all that is known of the current cell."""

from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QWidget

from core.language import tr
from core.marks import wording
from core.marks.sheet import Attempt, MarkSheet, Pupil, Question
from core.marks.slips import tally
from core.words import sentences
from gui.marks.parts import Give, MarkField, MarkingPage
from gui.theme import px
from gui.widgets.cell_model import Index
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import PAD, Cell, Heading
from gui.widgets.controls import STRETCH, boxed, column, named, row, rule, scrolling
from gui.widgets.segments import Segments
from gui.widgets.text import Label, Paragraph, elided

_NAME_WIDTH, _TOTAL_WIDTH, _LEAST_WIDTH, _DETAIL_WIDTH = 170, 76, 96, 320
_BEFORE_QUESTIONS = 2  # columns: the name and the total
_Hint = QAbstractItemView.ScrollHint
_SIGNS = {True: "✓", False: "✗", None: ""}


class _MarksTable(CellTable):
    is_ruled = True

    def lay_out_columns(self) -> None:
        super().lay_out_columns()
        for place in range(_BEFORE_QUESTIONS, len(self.cells.headings)):
            self.setColumnWidth(place, max(self.columnWidth(place), px(_LEAST_WIDTH)))

    # The names stay put, and the other columns slide under them.

    def visible_columns(self) -> list[tuple[int, int, int]]:
        edge = self.columnWidth(0)
        others = [(place, x, width) for place, x, width in super().visible_columns() if place]
        whole = [(place, x, width) for place, x, width in others if x >= edge]
        return [(0, 0, edge), *whole] if self.cells.headings else []

    def indexAt(self, point: QPoint) -> QModelIndex:
        index = super().indexAt(point)
        return index.siblingAtColumn(0) if point.x() < self.columnWidth(0) else index

    def visualRect(self, index: Index) -> QRect:
        rect = super().visualRect(index)
        if index.column() == 0:
            rect.moveLeft(0)
        return rect

    def scrollTo(self, index: Index, hint: _Hint = _Hint.EnsureVisible) -> None:
        bar = self.horizontalScrollBar()
        before = bar.value()
        super().scrollTo(index, hint)
        covered = max(self.columnWidth(0) - self.columnViewportPosition(index.column()), 0)
        bar.setValue(bar.value() - covered if index.column() else before)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()
            self.horizontalHeader().viewport().update()

    def paint_in_front(self, painter: QPainter) -> None:
        if self.currentIndex().column() not in [place for place, _, _ in self.visible_columns()]:
            return
        self.frame_current(painter)  # with or without the focus, since the side panel is about it


class TablePage(MarkingPage):
    """The first row is the whole class's."""

    def __init__(self, give: Give) -> None:
        super().__init__("marksPage")
        self._is_first = False
        self._table = _MarksTable("marksTable", tr("Marks"))
        self._detail = _Detail(give)
        attempts = {False: tr("Last attempts"), True: tr("First attempts")}
        which = Segments("whichAttempts", tr("Attempts"), attempts, self._choose)
        key = Label(tr("✓ right    ✗ wrong    – skipped    ! to check"), "small")
        left = column(self._table, row(which, STRETCH, key), grow=self._table)
        side = scrolling(self._detail)
        side.setFixedWidth(px(_DETAIL_WIDTH))
        self.setLayout(row(left, rule(upright=True), side, gap=10, grow=left))
        self._table.selectionModel().currentChanged.connect(self._show_current)

    def fill(self, sheet: MarkSheet) -> None:
        self.show_marks(sheet)
        first = min(_BEFORE_QUESTIONS, len(self._table.cells.headings) - 1)
        self._table.setCurrentIndex(self._table.cells.index(0, first))
        self._table.setFocus()

    def show_marks(self, sheet: MarkSheet) -> None:
        headings = [Heading(tr("Pupil"), _NAME_WIDTH), Heading(tr("Total"), _TOTAL_WIDTH)]
        headings += [Heading(wording.short_title(question)) for question in sheet.questions]
        self._table.fill(headings, len(sheet.pupils) + 1, partial(self._cell, sheet))
        self._show_current()

    def _choose(self, is_first: bool) -> None:
        self._is_first = is_first
        if self._sheet:
            self.show_marks(self._sheet)

    def _cell(self, sheet: MarkSheet, line: int, place: int) -> Cell:
        pupil, question = _at(sheet, line, place)
        if pupil is None:
            return self._of_the_class(sheet, place, question)._replace(strong=True, fill="wash")
        if question:
            cell = self._of_an_answer(sheet, pupil, question)
            room = self._table.columnWidth(place) - 2 * PAD - px(10) * bool(cell.mark)
            # Cut at its end, since an answer is read from its start.
            return cell._replace(text=elided(cell.text, px(13), cell.strong, room))
        if place == 0:
            notes = sentences(*sheet.file_notes(pupil))
            return Cell(pupil.name, mark="!" * bool(notes), fill="badge" * bool(notes), hint=notes)
        if (totals := sheet.totals(pupil)) is None:
            return Cell("–", tone="muted")
        total = totals.first_right if self._is_first else totals.total
        return Cell(wording.mark_text(total), strong=True)

    def _of_the_class(self, sheet: MarkSheet, place: int, question: Question | None) -> Cell:
        if question is None:
            return Cell(wording.mean_total(sheet, self._is_first) if place else tr("Whole class"))
        if question.is_essay:
            left = sheet.essays_left(question)
            return Cell(tr("{count} left", count=left), hint=wording.essays_done(sheet, question))
        own = tally(sheet, question)
        right = own.first_time if self._is_first else own.right
        return Cell("✓ " + tr("{right} of {count}", right=right, count=own.pupils))

    def _of_an_answer(self, sheet: MarkSheet, pupil: Pupil, question: Question) -> Cell:
        marked, given = pupil[question], sheet.given_mark(pupil, question)
        if not marked.attempts:
            return Cell("–" * (question in pupil.work), tone="muted")
        attempt = marked.attempts[0 if self._is_first and not question.is_essay else -1]
        if given is not None and (question.is_essay or not self._is_first):
            text = tr("Given {mark}", mark=wording.mark_text(given))
            return Cell(text, tone="accent", strong=True, hint=attempt.text)
        if question.is_essay:
            return Cell(tr("To mark"), tone="muted", hint=attempt.text)
        tone = (
            "muted"
            if attempt.is_right is None or marked.is_late
            else "ink"
            if attempt.is_right
            else "bad"
        )
        cell = Cell(_signed(attempt), tone=tone, hint=_signed(attempt))
        return cell._replace(mark="!", fill="badge", hint=marked.doubt) if marked.doubt else cell

    def _show_current(self) -> None:
        index = self._table.currentIndex()
        if self._sheet and index.isValid():
            self._detail.show_cell(self._sheet, *_at(self._sheet, index.row(), index.column()))


def _at(sheet: MarkSheet, line: int, place: int) -> tuple[Pupil | None, Question | None]:
    question = sheet.questions[place - _BEFORE_QUESTIONS] if place >= _BEFORE_QUESTIONS else None
    return sheet.pupils[line - 1] if line else None, question


def _signed(attempt: Attempt) -> str:
    return f"{_SIGNS[attempt.is_right]} {attempt.text}".strip()


class _Detail(QWidget):
    """A question, a pupil's file, or their answer with a place for the teacher's own mark."""

    def __init__(self, give: Give) -> None:
        super().__init__()
        named(self, "markDetail")
        self._give = give
        self._about: tuple[Pupil, Question] | None = None
        self._who, self._file = Paragraph(role="title"), Paragraph(role="small")
        self._title, self._question = Paragraph(role="heading"), Paragraph(role="muted")
        self._outcome, self._work = Paragraph(role="heading"), Paragraph()
        self._doubt = Paragraph()
        self._warning = boxed(column(self._doubt, margins=(8, 6, 8, 6)), "warning")
        self._field = MarkField("ownMark", tr("Your mark"), self._enter)
        self._marking = boxed(row(Label(tr("Your mark")), self._field, STRETCH))
        who = column(self._who, self._file, gap=0)
        parts = (self._title, self._question, self._outcome, self._work, self._warning)
        self.setLayout(column(who, *parts, self._marking, STRETCH, gap=8, margins=(0, 0, 4, 0)))

    def show_cell(self, sheet: MarkSheet, pupil: Pupil | None, question: Question | None) -> None:
        self._about = (pupil, question) if pupil and question else None
        self._who.say(pupil.name if pupil else tr("Whole class"))
        self._file.say(pupil.hand_in.file if pupil else "")
        self._title.say(wording.question_title(sheet, question) if question else "")
        asked = outcome = work = doubt = ""
        if pupil and question:
            marked = pupil[question]
            asked, doubt = marked.own_question or wording.with_answer(question), marked.doubt
            outcome = "" if question.is_essay and marked.attempts else wording.outcome(marked)
            lines = [
                sentences(_signed(one), one.diagnosis and f"– {one.diagnosis}")
                for one in marked.attempts
            ]
            work = marked.last if question.is_essay else "\n".join(lines)
            self._field.show_mark(sheet.given_mark(pupil, question))
            self._field.setPlaceholderText("" if question.is_essay else str(int(marked.is_right)))
        elif question:
            asked = wording.with_answer(question)
            work = "" if question.is_essay else wording.how_it_went(sheet, question)
        elif pupil:
            work, doubt = wording.standing(sheet, pupil), "\n\n".join(sheet.notes(pupil))
        else:
            work = tr("Click an answer to see every attempt, or to give it your own mark.")
        self._question.say(asked)
        self._outcome.say(outcome)
        self._work.say(work)
        self._doubt.say(doubt)
        self._warning.setVisible(bool(doubt))
        self._marking.setVisible(bool(pupil and question and pupil[question].attempts))

    def _enter(self, typed: str) -> None:
        if self._about:
            self._give(*self._about, typed)
