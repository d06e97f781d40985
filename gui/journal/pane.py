"""The Journal tab: trees that the student kept, their words about each, and handing in."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from core.document.document import JournalEntry
from core.fit import cells_to_fit
from core.language import Message, tr
from core.progress import Progress
from core.teach import journal
from core.words import counted
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.dialogs.side_by_side import SideBySide
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, named, row, rule, scrolling
from gui.widgets.text import Label, Paragraph


class _Sentence(QPlainTextEdit):
    """Its words are in the document's history, so it leaves undo and redo to the window."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


class JournalPane(Pane):
    id, place, title = "journalPanel", Place.JOURNAL, Message("Journal")
    watches = Change.DOCUMENT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        actions.add(
            Command(
                "keepTree",
                tr("Keep this tree in the journal"),
                self._keep,
                Section.JOURNAL,
                keys="Ctrl+J",
                enabled=lambda: workspace.fit_for_commands,
                waits_for_tree=True,
            )
        )
        self._name = named(QLineEdit(placeholderText="Your name"), "studentName", "Your name")
        self._name.textEdited.connect(
            lambda name: workspace.amend(lambda document: journal.signed(document, name))
        )
        corner = boxed(
            row(
                self._name, Button("Hand in…", actions.runner("handIn"), name="handInButton"), gap=4
            )
        )
        self._entries = CellTable("journalEntries", "Journal entries", selects=True)
        self._entries.horizontalHeader().hide()
        self._entries.selectionModel().currentRowChanged.connect(self._show_entry)
        self._answers = Label(role="small")
        self._facts = Paragraph(role="small")
        self._sentence = named(
            _Sentence(placeholderText=journal.PROMPT(), tabChangesFocus=True),
            "journalSentence",
            journal.PROMPT(),
        )
        self._sentence.setUndoRedoEnabled(False)
        self._sentence.textChanged.connect(self._write)
        self._other = Choice("compareWith", "Compare with", self._compare)
        restore = Button(
            "Restore", lambda: workspace.attempt(journal.restore, self._place), name="restoreEntry"
        )
        remove = Button(
            "Remove", lambda: workspace.attempt(journal.remove, self._place), name="removeEntry"
        )
        self._detail = boxed(
            column(
                scrolling(boxed(column(self._facts, STRETCH))),
                self._sentence,
                row(restore, self._other, STRETCH, remove),
                gap=4,
            )
        )
        self._empty = Paragraph(
            "“Keep this” records the tree, its scores and what changed, with "
            "room for a sentence of your own.",
            "muted",
        )
        keep = self._keep_button = Button(
            "Keep this", actions.runner("keepTree"), "primary", "keepButton"
        )
        self._side = boxed(column(row(keep, STRETCH, self._answers), self._entries, corner, gap=6))
        self.setLayout(
            row(
                self._side,
                rule(upright=True),
                self._detail,
                self._empty,
                gap=10,
                margins=(12, 8, 10, 6),
            )
        )
        self._side.setFixedWidth(300)
        self._count = 0

    @property
    def _place(self) -> int:
        return max(min(self._entries.currentIndex().row(), self._count - 1), 0)

    def refresh(self, change: Change) -> None:
        notebook = self.workspace.document.notebook
        entries, place = notebook.entries, self._place
        if len(entries) > self._count:
            place = len(entries) - 1
        self._count = len(entries)
        self._sentence.setFixedHeight(px(62))
        self._name.setFixedWidth(px(150))
        if self._name.text().strip() != notebook.student:
            self._name.setText(notebook.student)
        self._answers.setText(counted(len(notebook.answers), "answer") * bool(notebook.answers))
        self._entries.fill(
            [Heading("")],
            len(entries),
            lambda line, _: Cell(f"{line + 1}.  {entries[line].first_question}"),
        )
        self._entries.selectRow(min(place, len(entries) - 1))
        self._detail.setVisible(bool(entries))
        self._empty.setVisible(not entries)
        self._show_entry()

    def _show_entry(self) -> None:
        entries = self.workspace.document.notebook.entries
        if self._place >= len(entries):
            return
        entry = entries[self._place]
        self._facts.say(f"{entry.snapshot.title}: {entry.scores}\n{entry.change}")
        if self._sentence.toPlainText() != entry.sentence:
            with QSignalBlocker(self._sentence):
                self._sentence.setPlainText(entry.sentence)
        others = [
            (f"Beside entry {other + 1}", other)
            for other in range(len(entries))
            if other != self._place
        ]
        self._other.offer([("Compare…", None), *others], None)
        self._other.setVisible(bool(others))

    def _write(self) -> None:
        self.workspace.apply(
            journal.write(self.workspace.document, self._place, self._sentence.toPlainText()),
        )

    def _compare(self, other: int | None) -> None:
        if other is None:
            return
        first, second = sorted((self._place, other))
        entries = self.workspace.document.notebook.entries
        self._show_entry()
        self.workspace.jobs.start(
            Progress("Growing both trees"),
            lambda progress: journal.compared(entries[first], entries[second], progress),
            lambda difference: SideBySide(
                self, difference, (f"Entry {first + 1}", f"Entry {second + 1}")
            ).show(),
            cells_to_fit(entries[first].snapshot) + cells_to_fit(entries[second].snapshot),
        )

    def _keep(self) -> None:
        workspace, fit = self.workspace, self.workspace.fit_for_commands
        assert fit is not None
        history = workspace.history

        def made(entry: JournalEntry) -> None:
            if workspace.history is history:
                workspace.attempt(journal.keep, entry)
                self.wants_to_be_seen.emit()
                self._sentence.setFocus()  # or the words that follow would go into a cell

        keeping = Progress(tr("Keeping the tree"))
        workspace.jobs.start(
            keeping, partial(journal.entry_for, fit), made, cells_to_fit(fit.document)
        )

    @pointed_at("journal")
    def _show_journal(self) -> QWidget:
        return self._keep_button
