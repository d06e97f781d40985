"""The pages that are only read: the class's slips, and the files that need a look."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.language import tr, tr_n
from core.marks import wording
from core.marks.sheet import MarkSheet
from core.marks.slips import CommonSlip, commonest_slips
from core.words import one_line, quoted
from gui.marks.parts import CARD_MARGINS, MarkingPage, refill, refillable
from gui.theme import px
from gui.widgets.controls import STRETCH, Item, boxed, column, row
from gui.widgets.text import Label, Line, Paragraph

_MOST_SLIPS = 20
_MOST_FILES = 300
_COUNT_WIDTH = 110


class _ListPage(MarkingPage):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._area = refillable()
        self.setLayout(column(self._area))

    def show_items(self, items: Sequence[Item]) -> None:
        refill(self._area, boxed(column(*items, STRETCH, margins=(0, 0, 6, 0))))


class SlipsPage(_ListPage):
    """It names nobody, so that it can be shown to the class."""

    def __init__(self) -> None:
        super().__init__("slipsPage")

    def fill(self, sheet: MarkSheet) -> None:
        cards = [_slip_card(sheet, slip) for slip in commonest_slips(sheet)[:_MOST_SLIPS]]
        self.show_items(cards or [Paragraph(tr("Nobody gave a wrong answer."), "muted")])


def _slip_card(sheet: MarkSheet, slip: CommonSlip) -> QWidget:
    count = Label(tr_n("{count} pupil", "{count} pupils", len(slip.pupils)), "title")
    count.setMinimumWidth(px(_COUNT_WIDTH))
    said = tr("Answered {answer}", answer=quoted(one_line(slip.answer), 80))
    title = Line(wording.question_title(sheet, slip.question), "muted")
    what = column(Paragraph(said, "heading"), Paragraph(slip.diagnosis), STRETCH, gap=2)
    asked = Paragraph(wording.with_answer(slip.question), "small")
    both = row(
        column(count, STRETCH),
        what,
        column(title, asked, STRETCH, gap=2),
        gap=16,
        margins=CARD_MARGINS,
    )
    both.setStretch(1, 1)
    both.setStretch(2, 1)
    return boxed(both, "card")


class ChecksPage(_ListPage):
    """Files that have no marks, and those that disagree with the lesson or with each other."""

    def __init__(self) -> None:
        super().__init__("checksPage")

    def fill(self, sheet: MarkSheet) -> None:
        groups = {
            tr("Marked, but worth a look"): [
                _file_card(pupil.name, pupil.hand_in.file, sheet.notes(pupil))
                for pupil in sheet.doubted[:_MOST_FILES]
            ],
            tr("Not marked"): [
                _file_card(one.name, one.file, [one.cause]) for one in sheet.unmarked[:_MOST_FILES]
            ],
        }
        items: list[Item] = []
        for title, cards in groups.items():
            items += [Label(title, "heading"), *cards, 8] if cards else []
        if max(len(sheet.doubted), len(sheet.unmarked)) > _MOST_FILES:
            items.append(Paragraph(tr("There are more. Save as CSV lists them all."), "muted"))
        self.show_items(items)


def _file_card(name: str, file: str, notes: Sequence[str]) -> QWidget:
    whose = column(
        Paragraph(name, "heading"), Paragraph(file, "small" if name else ""), STRETCH, gap=0
    )
    both = row(whose, column(*map(Paragraph, notes), STRETCH, gap=4), gap=16, margins=CARD_MARGINS)
    both.setStretch(0, 1)
    both.setStretch(1, 2)
    return boxed(both, "card")
