"""The Journal tab: a card for each tree that the student kept, and handing in."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from core.document.document import Document, JournalEntry
from core.fit import cells_to_fit
from core.language import Message, tr, tr_n
from core.progress import Progress
from core.teach import journal
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.journal.entry_card import EntryCard
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, rule, scrolling
from gui.widgets.text import Line, Paragraph

_CARD_WIDTH = 420  # at the least, unless there is room for only one


class JournalPane(Pane):
    """The newest card comes first."""

    id, place, title, role = "journalPanel", Place.JOURNAL, Message("Journal"), "canvas"
    watches = Change.DOCUMENT | Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        actions.add(
            Command(
                "keepTree",
                tr("Keep this tree"),
                self._keep,
                Section.JOURNAL,
                keys="Ctrl+J",
                enabled=lambda: workspace.fit_for_commands,
                waits_for_tree=True,
            )
        )
        self._keep_button = Button(
            tr("Keep this tree"), actions.runner("keepTree"), "primary", "keepButton"
        )
        self._hand_in = Button(tr("Hand in…"), actions.runner("handIn"), "", "handInButton")
        self._name = named(
            QLineEdit(placeholderText=tr("Your name")), "studentName", tr("Your name")
        )
        self._name.textEdited.connect(
            lambda name: workspace.amend(partial(journal.signed, student=name))
        )
        self._answers, self._empty = Line(role="muted"), Paragraph(role="muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._cards: dict[Document, EntryCard] = {}  # by their entries' snapshots, in order
        self._grid, self._columns = QGridLayout(), 0
        self._grid.setSpacing(14)
        self._scroller = scrolling(boxed(column(self._grid, STRETCH, margins=(16, 14, 16, 14))))
        top = row(
            self._keep_button,
            self._answers,
            self._name,
            self._hand_in,
            gap=10,
            margins=(16, 6, 16, 6),
            grow=self._answers,
        )
        body = column(self._scroller, self._empty)
        self.setLayout(column(boxed(top, "paper"), rule(), body, gap=0, grow=body))

    def refresh(self, change: Change) -> None:
        notebook, entries = self.workspace.document.notebook, self.workspace.journal_entries
        self._name.setFixedWidth(px(170))
        if self._name.text().strip() != notebook.student:
            self._name.setText(notebook.student)
        count = len(notebook.answers)
        self._answers.say(
            tr_n("{count} answer to hand in", "{count} answers to hand in", count) if count else ""
        )
        for button in (self._keep_button, self._hand_in):
            button.setEnabled(self.commands.can("keepTree"))
        self._show_cards(entries)
        self._scroller.setVisible(bool(entries))
        if self.workspace.hidden_because:
            self._empty.say(tr("Hidden, since it would give the answers away."))
        else:
            invitation = tr(
                "Keep a tree to record it here, with its scores, what changed, and a sentence "
                "of your own."
            )
            self._empty.say("" if entries else invitation)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out(has_changed=False)

    def _show_cards(self, entries: tuple[JournalEntry, ...]) -> None:
        before = dict(self._cards)
        self._cards = {
            entry.snapshot: before.get(entry.snapshot) or EntryCard(self.workspace, entry)
            for entry in entries
        }
        for snapshot in before.keys() - self._cards.keys():
            before[snapshot].discard()
        self._lay_out(has_changed=list(before) != list(self._cards))
        for place, card in enumerate(self._cards.values()):
            card.follow(place, entries)

    def _lay_out(self, *, has_changed: bool) -> None:
        columns = max(self.width() // px(_CARD_WIDTH), 1)
        if columns == self._columns and not has_changed:
            return
        while self._grid.takeAt(0):
            pass
        for place in range(max(columns, self._columns)):
            self._grid.setColumnStretch(place, place < columns)
        for place, card in enumerate(reversed(self._cards.values())):
            self._grid.addWidget(card, *divmod(place, columns))
            card.show()
        self._columns = columns

    def _keep(self) -> None:
        workspace, fit = self.workspace, self.workspace.fit_for_commands
        assert fit is not None
        history = workspace.history

        def made(entry: JournalEntry) -> None:
            if workspace.history is history:
                workspace.attempt(journal.keep, entry)
                self.wants_to_be_seen.emit()
                if card := self._cards.get(entry.snapshot):
                    self._scroller.verticalScrollBar().setValue(0)
                    card.sentence.setFocus()  # or the words that follow would go astray

        keeping = Progress(tr("Keeping the tree"))
        workspace.jobs.start(
            keeping,
            partial(journal.entry_for, fit, with_test=workspace.shows_test),
            made,
            cells_to_fit(fit.document),
        )

    @pointed_at("journal")
    def _show_keep_button(self) -> QWidget:
        return self._keep_button
