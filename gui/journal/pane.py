"""The Journal tab: the answers, a card for each kept tree or plot, and handing in."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from core.document.document import Document, JournalEntry, Notebook
from core.errors import InputError
from core.fit import cells_to_fit
from core.language import Message, tr
from core.progress import Progress
from core.teach import journal
from core.teach.answer_list import AnswerGroup, answer_groups, total_of
from core.teach.tracks import score_text
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.export.subject import Subject
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.journal import kept_plots
from gui.journal.answers_card import AnswersCard
from gui.journal.entry_card import EntryCard, PlotCard, TreeCard
from gui.journal.handing_in import hand_in
from gui.plot_figures.on_offer import plots_on_offer
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, rule, scrolling
from gui.widgets.text import Line, Paragraph

_CARD_WIDTH = 380  # at the least, unless there is room for only one
_MARGIN, _GAP = 16, 14


class JournalPane(Pane):
    """Answers on the left, and on the right what was kept, the newest first."""

    id, place, title, role = "journalPanel", Place.JOURNAL, Message("Journal"), "canvas"
    watches = Change.DOCUMENT | Change.FIT | Change.NOTEBOOK
    lesson_wanted = Signal(str)  # by its id

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._declare(actions)
        self._keep_button = Button(
            tr("Keep this tree"), actions.runner("keepTree"), "primary", "keepButton"
        )
        self._hand_in = Button(tr("Hand in…"), actions.runner("handIn"), "", "handInButton")
        self._afresh = Button(tr("Not you?"), actions.runner("startAfresh"), name="afreshButton")
        self._name = named(
            QLineEdit(placeholderText=tr("Your name")), "studentName", tr("Your name")
        )
        self._name.textEdited.connect(
            lambda name: workspace.amend(partial(journal.signed, student=name))
        )
        self._total, self._empty = Line(role="muted"), Paragraph(role="muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._cards: dict[Document, EntryCard] = {}  # by their entries' snapshots, in order
        self._answer_cards: dict[tuple[AnswerGroup, bool], AnswersCard] = {}
        self._grid, self._columns, self._answer_list = QGridLayout(), 0, column(gap=_GAP)
        self._grid.setSpacing(_GAP)
        margins = (_MARGIN, _GAP, _MARGIN, _GAP)
        self._scroller = scrolling(boxed(column(self._grid, STRETCH, margins=margins)))
        self._answers = scrolling(boxed(column(self._answer_list, STRETCH, margins=margins)))
        top = row(
            self._keep_button,
            self._total,
            self._afresh,
            self._name,
            self._hand_in,
            gap=10,
            margins=(16, 6, 16, 6),
            grow=self._total,
        )
        body = row(gap=0)
        self._invitation = boxed(column(self._empty, margins=margins))
        for part, share in ((self._answers, 4), (self._scroller, 6), (self._invitation, 3)):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            body.addWidget(part, share)
        self.setLayout(column(boxed(top, "paper"), rule(), body, gap=0, grow=body))

    def _declare(self, actions: Actions) -> None:
        workspace = self.workspace
        actions.add(
            Command(
                "keepTree",
                tr("Keep this tree"),
                self._keep,
                Section.JOURNAL,
                keys="Ctrl+J",
                enabled=lambda: workspace.fit_for_commands,
                waits_for_tree=True,
            ),
            Command(
                "keepPlot",
                tr("Keep this plot"),
                lambda: self.keep_plot(self.window()),
                Section.JOURNAL,
                enabled=lambda: workspace.current_fit and self._plot_in(self.window()),
                waits_for_tree=True,
            ),
            Command(
                "handIn",
                tr("Hand in…"),
                lambda: hand_in(self.window(), workspace),
                Section.JOURNAL,
                enabled=lambda: workspace.fit_for_commands or workspace.document.notebook.has_work,
                waits_for_tree=True,
            ),
        )

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        notebook, entries = workspace.document.notebook, workspace.journal_entries
        self._name.setFixedWidth(px(170))
        if self._name.text().strip() != notebook.student:
            self._name.setText(notebook.student)
        groups = answer_groups(notebook)
        total = total_of(groups)
        is_news = total.out_of and (len(groups) > 1 or workspace.hidden_because)
        self._total.say(tr("Total: {score}", score=score_text(total)) if is_news else "")
        self._keep_button.setEnabled(self.commands.can("keepTree"))
        self._hand_in.setEnabled(self.commands.can("handIn"))
        self._afresh.setVisible(notebook.has_work)
        self._show_answers([] if workspace.hidden_because else groups, notebook)
        self._show_cards(entries)
        self._scroller.setVisible(bool(entries))
        self._invitation.setVisible(not entries)
        if workspace.hidden_because:
            self._empty.say(tr("Hidden, since it would give the answers away."))
        else:
            invitation = tr(
                "Keep a tree to record it here, with its scores, what changed, and a sentence "
                "of your own."
            )
            self._empty.say(sentences(invitation, tr("Right-click a plot to keep that.")))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out(has_changed=False)

    def _show_answers(self, groups: list[AnswerGroup], notebook: Notebook) -> None:
        def can_go_on(group: AnswerGroup) -> bool:
            own = notebook.lesson(group.lesson_id)
            return own is not None and own.id != notebook.running

        def card(group: AnswerGroup, has_button: bool) -> AnswersCard:
            go_on = partial(self.lesson_wanted.emit, group.lesson_id)
            return AnswersCard(group, go_on if has_button else None)

        wanted, before = [(one, can_go_on(one)) for one in groups], self._answer_cards
        if wanted == list(before):
            return
        self._answer_cards = {key: before.get(key) or card(*key) for key in wanted}
        for key, old in before.items():
            self._answer_list.removeWidget(old)
            if key not in self._answer_cards:
                old.hide()
                old.deleteLater()
        for one in self._answer_cards.values():
            self._answer_list.addWidget(one)

    def _show_cards(self, entries: tuple[JournalEntry, ...]) -> None:
        self._answers.setVisible(bool(self._answer_cards))
        before = dict(self._cards)
        self._cards = {
            entry.snapshot: before.get(entry.snapshot)
            or (PlotCard if entry.plot else TreeCard)(self.workspace, entry)
            for entry in entries
        }
        for snapshot in before.keys() - self._cards.keys():
            before[snapshot].discard()
        self._lay_out(has_changed=list(before) != list(self._cards))
        for place, card in enumerate(self._cards.values()):
            card.follow(place, entries)

    def _lay_out(self, *, has_changed: bool) -> None:
        columns = max(self.width() * (6 if self._answer_cards else 10) // 10 // px(_CARD_WIDTH), 1)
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
        history, own = workspace.history, journal.with_notebook(fit, workspace.document)
        workspace.jobs.start(
            Progress(tr("Keeping the tree")),
            partial(journal.entry_for, own, with_test=workspace.shows_test),
            lambda entry: self._add(entry) if workspace.history is history else None,
            cells_to_fit(fit.document),
        )

    def keep_plot(self, widget: QWidget) -> None:
        """The plot that this widget is, or else the largest within it."""
        workspace = self.workspace
        if not ((fit := workspace.current_fit) and (subject := self._plot_in(widget))):
            workspace.say(tr("Only a plot of your own tree, with nothing hidden, can be kept."))
            return
        try:
            self._add(kept_plots.entry_for(fit, subject))
        except InputError as error:
            workspace.say(str(error))

    def _plot_in(self, widget: QWidget) -> Subject | None:
        return plots_on_offer(self.workspace, self.window(), widget)[1]

    def _add(self, entry: JournalEntry) -> None:
        self.workspace.attempt(journal.keep, entry)
        self.wants_to_be_seen.emit()
        if card := self._cards.get(entry.snapshot):
            self._scroller.verticalScrollBar().setValue(0)
            card.sentence.setFocus()  # or the words that follow would go astray

    @pointed_at("journal")
    def _show_keep_button(self) -> QWidget:
        return self._keep_button
