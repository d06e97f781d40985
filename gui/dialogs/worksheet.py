"""Making a worksheet: its options, beside a preview of the very pages."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QRegion
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from core.document.records import LARGEST_SEED
from core.errors import InputError
from core.fit import Fit
from core.language import tr, tr_as, tr_n
from core.progress import Cancelled, Progress
from core.teach.sheet_stock import is_small
from core.teach.sheet_topics import offered
from core.teach.worksheet import MOST_QUESTIONS, MOST_VERSIONS, Plan, worksheet
from core.words import sentences
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.dialogs.dialog import MARGINS, Dialog
from gui.export import papers
from gui.export.images import Picture
from gui.export.saving import ask_where, may_replace
from gui.theme import colour, px
from gui.widgets import paint
from gui.widgets.controls import STRETCH, Choice, Whole, boxed, column, named, row, scrolling
from gui.widgets.text import Paragraph

_AROUND = 10  # each page


class _Pages(QWidget):
    """One under another, as wide as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Picture] = []
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_pages(self, pages: list[Picture]) -> None:
        self.pages = pages
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        heights = (page.height * (width - 2 * _AROUND) / page.width for page in self.pages)
        return round(sum(height + _AROUND for height in heights)) + _AROUND

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        painter.fillRect(self.rect(), colour("line"))
        width, top = self.width() - 2 * _AROUND, float(_AROUND)
        for page in self.pages:
            scale = width / page.width
            box = QRectF(_AROUND, top, width, page.height * scale)
            if exposed.intersects(box.toAlignedRect()):
                painter.fillRect(box, QColor("white"))
                painter.save()
                painter.translate(box.topLeft())
                painter.scale(scale, scale)
                page.draw(painter)
                painter.restore()
            top = box.bottom() + _AROUND


class WorksheetDialog(Dialog):
    """The preview is of version 1, and is made again whenever a choice changes it."""

    def __init__(self, parent: QWidget, workspace: Workspace, fit: Fit) -> None:
        super().__init__(parent, tr("Make a worksheet"), "worksheetDialog")
        self._workspace, self._fit, self._level = workspace, fit, workspace.level
        self._making = Latest(workspace.jobs, tr("Making the worksheet"))
        self._made: dict[bool, list[Picture]] = {}  # by whether it is the key
        self._topics = {
            topic.name: self._tick(f"topic:{topic.name}", topic.caption(self._level))
            for topic in offered(self._level, is_regression=fit.tree.is_regression)
        }
        self._cards = self._tick("worksheetCards", tr("Data cards to cut out"))
        self._cards.setChecked(is_small(fit))
        self._cards.clicked.connect(self._update)
        self._questions = Whole(
            "questions",
            tr_as("on a worksheet", "Questions"),
            1,
            MOST_QUESTIONS,
            lambda _: self._update(),
        )
        self._questions.show_value(len(self._topics))
        self._ticked = len(self._topics)
        for tick in self._topics.values():
            tick.clicked.connect(self._choose_topics)
        self._versions = Whole("versions", tr("Versions"), 1, MOST_VERSIONS, lambda _: None)
        self._versions.setToolTip(
            tr("Each version has other rows and numbers. The preview shows the first.")
        )
        self._seed = Whole("worksheetSeed", tr("Seed"), 1, LARGEST_SEED, lambda _: self._update())
        self._seed.setToolTip(tr("Another seed gives other questions."))
        self._paper = Choice("paper", tr("Paper"), lambda _: self._update())
        self._paper.offer(
            [("A4", "a4"), (tr_as("paper size", "Letter"), "letter")], papers.local_paper()
        )
        self._shown = Choice("worksheetShown", tr("Preview"), lambda _: self._show())
        self._shown.offer(
            [(tr("Worksheet"), False), (tr_as("a worksheet's answers", "Key"), True)], False
        )
        self._pages = named(_Pages(), "worksheetPreview", tr("Preview"))
        self._note = named(Paragraph(role="small"), "worksheetNote")
        self._lay_out()
        self._versions.setFocus()
        self._update()

    def _lay_out(self) -> None:
        form = QFormLayout(labelAlignment=Qt.AlignmentFlag.AlignLeft)
        for field in (self._questions, self._versions, self._seed, self._paper, self._shown):
            form.addRow(field.accessibleName(), field)
        heading = Paragraph(tr("Topics, from easy to hard"), "small")
        topics = column(heading, *self._topics.values(), gap=3)
        choices = boxed(column(topics, self._cards, form, STRETCH, gap=12, margins=(0, 0, 4, 0)))
        side, preview = scrolling(choices), scrolling(self._pages)
        bar = side.verticalScrollBar().sizeHint().width()
        side.setFixedWidth(choices.sizeHint().width() + bar)
        preview.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        preview.setMinimumSize(px(320), px(240))
        both = row(preview, side, gap=16, grow=preview)
        buttons = self.buttons(accept=tr("Save…"))
        foot = row(self._note, buttons, gap=16, grow=self._note)
        self.setLayout(column(both, foot, gap=12, margins=MARGINS, grow=both))
        self.resize(QSize(px(960), px(660)).boundedTo(self.screen().availableSize() * 0.92))

    def _tick(self, name: str, caption: str) -> QCheckBox:
        tick = named(QCheckBox(caption), name, caption)
        tick.setChecked(True)
        return tick

    def done(self, result: int) -> None:
        self._making.drop()
        super().done(result)

    def accept(self) -> None:
        name = tr("{title} worksheet", title=self._fit.document.title)
        path = ask_where(self, name, {".pdf": "PDF"})
        if path and may_replace(self, papers.key_path(path)):
            self._save(path)
            super().accept()

    def _save(self, path: Path) -> None:
        workspace, fit, plan, size = self._workspace, self._fit, self._plan(), self._paper.value
        versions, seed = self._versions.value(), self._seed.value()

        def work(progress: Progress) -> tuple[str, ...]:
            sheet = worksheet(fit, versions, seed, progress.stage(0, 0.6), plan)
            papers.save_worksheet(sheet, path, size, progress)
            return sheet.notes

        news = tr("Saved {file}, with {key} beside it.", file=path, key=papers.key_path(path).name)
        workspace.jobs.start(
            Progress(tr("Saving {file}", file=path.name), writes_file=True),
            work,
            lambda notes: workspace.announce(sentences(news, *notes)),
        )

    def _plan(self) -> Plan:
        return Plan(
            topics=tuple(name for name, tick in self._topics.items() if tick.isChecked()),
            questions=self._questions.value(),
            cards=self._cards.isChecked(),
            level=self._level,
        )

    def _choose_topics(self) -> None:
        """The length keeps to one question a topic, until the user sets another."""
        ticked = sum(tick.isChecked() for tick in self._topics.values())
        if self._questions.value() == max(self._ticked, 1):
            self._questions.show_value(ticked)
        self._ticked = ticked
        self._update()

    def _update(self) -> None:
        fit, plan, seed, size = self._fit, self._plan(), self._seed.value(), self._paper.value

        def work(progress: Progress) -> tuple[list[Picture], list[Picture], tuple[str, ...]]:
            sheet = worksheet(fit, 1, seed, progress, plan)
            questions = papers.pages(sheet.questions, size, progress)
            return questions, papers.pages(sheet.key, size, progress), sheet.notes

        self._note.say(tr("Making the preview…"))
        self.go.setEnabled(True)
        self._making.run(work, lambda made: self._take(*made), failed=self._refuse)

    def _take(self, questions: list[Picture], key: list[Picture], notes: tuple[str, ...]) -> None:
        self._made = {False: questions, True: key}
        length = tr_n(
            "{count} page. The key is saved beside it.",
            "{count} pages. The key is saved beside it.",
            len(questions),
        )
        self._note.say(sentences(length, *notes))
        self._show()

    def _refuse(self, error: Exception) -> None:
        self._made = {}
        self._show()
        if isinstance(error, Cancelled):
            self._note.say(tr("The preview was cancelled."))
        elif isinstance(error, InputError):
            self._note.say(str(error))
            self.go.setEnabled(False)
        else:
            raise error

    def _show(self) -> None:
        self._pages.show_pages(self._made.get(self._shown.value, []))
