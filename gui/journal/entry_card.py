"""One kept tree or plot, with the student's sentence."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QRegion
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from core.document.document import JournalEntry
from core.explain.contest import mistake_count
from core.explain.veil import VisibleTree
from core.fit import Fit, cells_to_fit, fit
from core.language import tr, tr_n
from core.progress import Progress
from core.teach import journal
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.canvas.drawing import Emphasis
from gui.canvas.legend import Legend
from gui.canvas.viewer import TreeViewer
from gui.dialogs.mistakes import MistakesPair
from gui.dialogs.side_by_side import SideBySide
from gui.export.images import Picture
from gui.journal import kept_plots
from gui.theme import LIGHT, colour, px
from gui.widgets import paint
from gui.widgets.controls import STRETCH, Button, column, menu_button, named, offer, row
from gui.widgets.text import Label, Line, Paragraph


class _Sentence(QPlainTextEdit):
    """Its words are in the document's history, so it leaves undo and redo to the window."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


class EntryCard(QWidget):
    """It stays with its entry, whose place in the journal may change."""

    def __init__(self, workspace: Workspace, entry: JournalEntry) -> None:
        super().__init__()
        self.setObjectName("journalEntry")
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._workspace, self._place = workspace, 0
        self._number, self._aside = Label(role="heading"), Label(role="muted")
        prompt = tr("What does this plot show?") if entry.plot else journal.PROMPT()
        self.sentence = named(
            _Sentence(placeholderText=prompt, tabChangesFocus=True), "journalSentence", prompt
        )
        self.sentence.setUndoRedoEnabled(False)
        self.sentence.textChanged.connect(
            lambda: workspace.attempt(journal.write, self._place, self.sentence.toPlainText())
        )
        restore = Button(
            tr("Restore"),
            lambda: workspace.attempt(journal.restore, self._place),
            name="restoreEntry",
        )
        remove = Button(
            tr("Remove"),
            lambda: workspace.attempt(journal.remove, self._place),
            "quiet",
            "removeEntry",
        )
        table = Line(entry.snapshot.title, "muted")
        self._body, self._tools = column(), row(restore)
        self.setLayout(
            column(
                row(self._number, table, self._aside, gap=10, grow=table),
                self._body,
                STRETCH,
                self.sentence,
                row(self._tools, STRETCH, remove),
                margins=(14, 12, 14, 8),
            )
        )
        self._drawing = Latest(workspace.jobs, tr("Growing a kept tree"))

    def follow(self, place: int, entries: tuple[JournalEntry, ...]) -> None:
        """Show the entry at this place, which must be its own."""
        self._place = place
        self._number.setText(_entry_name(place))
        self.sentence.setFixedHeight(px(62))
        if self.sentence.toPlainText() != entries[place].sentence:
            with QSignalBlocker(self.sentence):
                self.sentence.setPlainText(entries[place].sentence)

    def discard(self) -> None:
        """Leave the window, for good."""
        self._drawing.drop()
        self.hide()
        self.deleteLater()


class _Figure(QWidget):
    """A picture on white, as it will be printed, and as large as there is room for."""

    picture: Picture | None = None

    @paint.painting
    def paintEvent(self, painter: QPainter, exposed: QRegion) -> None:
        if (picture := self.picture) is None:
            return
        scale = min(self.width() / picture.width, self.height() / picture.height, px(13) / 10)
        painter.translate((self.width() - picture.width * scale) / 2, 0)
        painter.scale(scale, scale)
        painter.fillRect(QRectF(0, 0, picture.width, picture.height), colour("paper", LIGHT))
        picture.draw(painter)


class PlotCard(EntryCard):
    """A kept plot."""

    def __init__(self, workspace: Workspace, entry: JournalEntry) -> None:
        super().__init__(workspace, entry)
        assert entry.plot is not None
        self._figure = named(_Figure(), "keptPlot", entry.plot.name)
        self._trouble = Paragraph(role="muted")
        name = Paragraph(entry.plot.name if entry.plot.choice else "")  # a PNG holds its own
        for part in (name, self._figure, self._trouble):
            self._body.addWidget(part)
        self._drawing = Latest(workspace.jobs, tr("Drawing"))
        self._drawing.run(partial(kept_plots.prepared, entry), self._draw)

    def follow(self, place: int, entries: tuple[JournalEntry, ...]) -> None:
        super().follow(place, entries)
        self._figure.setFixedHeight(px(300))

    def _draw(self, drawn: Callable[[], Picture | str]) -> None:
        if isinstance(picture := drawn(), str):
            self._trouble.say(picture)
            self._figure.hide()
        else:
            self._figure.picture = picture
            self._figure.update()


class TreeCard(EntryCard):
    """A kept tree: its thumbnail, its scores, and what changed."""

    def __init__(self, workspace: Workspace, entry: JournalEntry) -> None:
        super().__init__(workspace, entry)
        self._legend, self._thumbnail = Legend(), TreeViewer("thumbnail", entry.first_question)
        self._thumbnail.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._thumbnail.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._compare = menu_button(tr("Compare…"), self._list_others, "link", "compareMenu")
        self._tools.addWidget(self._compare)
        self._mistakes, self._scores = MistakesPair("entryMistakes"), Paragraph(role="figures")
        change = Paragraph(entry.change, "small")
        for part in (self._legend, self._thumbnail, self._mistakes, self._scores, change):
            self._body.addWidget(part)
        self._drawing.run(partial(fit, entry.snapshot), self._draw, cells_to_fit(entry.snapshot))

    def follow(self, place: int, entries: tuple[JournalEntry, ...]) -> None:
        super().follow(place, entries)
        self._compare.setVisible(sum(one.plot is None for one in entries) > 1)
        self._show_scores(entries[place])
        self._legend.setFixedHeight(px(18))
        self._thumbnail.setFixedHeight(px(230))

    def _show_scores(self, entry: JournalEntry) -> None:
        made = entry.mistakes
        self._mistakes.setVisible(made is not None)
        self._scores.say("" if made else entry.scores)
        if made:
            self._aside.setText(tr_n("{count} leaf", "{count} leaves", made.leaves))
            test = "" if made.test is None else mistake_count(made.test)
            self._mistakes.show_figures(
                mistake_count(made.training), made.training_rows, test, made.test_rows
            )

    def _draw(self, grown: Fit) -> None:
        tree = VisibleTree(grown, level=self._workspace.level)
        self._legend.show_key(tree.key)
        self._thumbnail.show_contents(tree.in_small(), Emphasis())
        self._thumbnail.setAccessibleDescription(tree.description)

    def _list_others(self, menu: QMenu) -> None:
        for other, entry in enumerate(self._workspace.journal_entries):
            if other != self._place and entry.plot is None:
                offer(menu, _entry_name(other), partial(self._show_beside, other))

    def _show_beside(self, other: int) -> None:
        places, window = sorted((self._place, other)), self.window()
        first, second = (self._workspace.journal_entries[place] for place in places)
        names = _entry_name(places[0]), _entry_name(places[1])
        self._workspace.jobs.start(
            Progress(tr("Growing both trees")),
            partial(journal.compared, first, second),
            lambda difference: SideBySide(window, self._workspace, difference, names).show(),
            cells_to_fit(first.snapshot) + cells_to_fit(second.snapshot),
        )


def _entry_name(place: int) -> str:
    return tr("Entry {number}", number=place + 1)
