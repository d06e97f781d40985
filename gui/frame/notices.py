"""The strip under the toolbar: one warning, offer or note at a time, and nothing modal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt, Signal

from core.document.column_edits import set_role
from core.document.first_notes import FoldedNotes, TargetQuestion
from core.document.leaks import LeakWatch
from core.document.opening import Note
from core.formats.tables.options import RereadNote
from core.language import tr
from core.table.columns import Role
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.widgets.controls import Button, Choice, row
from gui.widgets.icons import IconButton
from gui.widgets.text import Label, Paragraph, menu_text

_LEAST_LETTERS, _MOST_LETTERS = 12, 36  # that the choice of a target has room for
_Choices = Mapping[str, Callable[[], object]]


@dataclass(frozen=True, eq=False)
class Offer:
    """Outlives the open document. Each choice is handed the way to withdraw the offer."""

    text: str
    choices: Mapping[str, Callable[[Callable[[], None]], None]]


@dataclass(frozen=True)
class EditNote(Note):
    """A note on what the user has just done, rather than on the file, with its own choices."""

    choices: _Choices = field(default_factory=dict)


def _turn_of(one: Offer | Note) -> int:
    """A note on the latest edit is shown first, and those on single columns last."""
    if isinstance(one, EditNote):
        return 0
    return 2 if isinstance(one, Note) and one.column_id is not None else 1


class NoticeStrip(View):
    """A warning comes first, then a note on the latest edit, offers, and notes on the table."""

    # A leak would give a hidden tree away, and a note on a lesson ends with its step.
    watches = Change.NOTICES | Change.FIT | Change.NOTEBOOK
    read_again = Signal(object)  # with these import options

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "notices", "notice")
        self._actions = actions
        self._offers: list[Offer] = []
        self._leaks = LeakWatch()
        self._place, self._is_presenting = 0, False
        self._first: Offer | Note | None = None  # a new one is shown at once
        self._with_message: tuple[str, _Choices] = ("", {})
        self._choices: list[Callable[[], object]] = []
        self._dismiss: Callable[[], object] = lambda: None
        self.text = Paragraph()
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._question = Label(role="heading")
        self._target = Choice("noticeTarget", tr("Predict"), self._predict, _LEAST_LETTERS)
        self._target.setMinimumWidth(120)
        self._confirm = Button("", lambda: self._predict(self._target.value), "", "confirmTarget")
        self.buttons = [
            Button("", partial(self._choose, place), name=f"noticeChoice{place}")
            for place in range(2)
        ]
        self._next = Button("", self._turn, "quiet", "nextNote")
        close = IconButton("close", tr("Dismiss"), lambda: self._dismiss(), "dismissNotice")
        self.setLayout(
            row(
                self.text,
                self._question,
                self._target,
                self._confirm,
                None,
                *self.buttons,
                self._next,
                close,
                margins=(14, 3, 8, 3),
                grow=self.text,
            )
        )
        self.hide()

    def is_watched(self) -> bool:
        return True

    def offer(self, offer: Offer) -> None:
        self._offers.append(offer)
        self.refresh(Change.NOTICES)

    def present(self, *, is_presenting: bool) -> None:
        """A class sees only what is said of the latest edit. The rest waits until afterwards."""
        self._is_presenting = is_presenting
        self.refresh(Change.NOTICES)

    def add_to_message(self, text: str, chosen: Callable[[], object]) -> None:
        """Put a choice beside the warning on show, for as long as it is."""
        self._with_message = self.workspace.message, {text: chosen}
        self.refresh(Change.NOTICES)

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        leaks = [] if workspace.hidden_because else self._leaks.notes(workspace.document)
        waiting: list[Offer | Note] = [*self._offers, *workspace.notes, *leaks]
        if self._is_presenting:
            waiting = [one for one in waiting if isinstance(one, EditNote)]
        waiting.sort(key=_turn_of)
        if waiting and waiting[0] is not self._first:
            self._first, self._place = waiting[0], 0
        self._place %= len(waiting) or 1
        trouble = workspace.message if workspace.is_trouble else ""
        if trouble:
            about, choices = self._with_message
            self._show(
                trouble,
                choices if about == trouble else {},
                partial(workspace.say, ""),
            )
        elif waiting:
            self._show_waiting(waiting[self._place])
        self.setVisible(bool(trouble or waiting))
        self._next.setVisible(len(waiting) > 1 and not trouble)
        self._next.setText(tr("{place} of {count} ›", place=self._place + 1, count=len(waiting)))
        role = "warning" if trouble else "notice"
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)

    def _show_waiting(self, one: Offer | Note) -> None:
        if isinstance(one, Offer):
            withdraw = partial(self._withdraw, one)
            self._show(
                one.text,
                {text: partial(run, withdraw) for text, run in one.choices.items()},
                withdraw,
            )
            return
        if isinstance(one, EditNote):
            self._show(one.text, one.choices, partial(self.workspace.dismiss, one))
            return
        if isinstance(one, TargetQuestion):
            self._ask(one)
            return
        choices: dict[str, Callable[[], object]] = {}
        if isinstance(one, FoldedNotes):
            choices[one.choice] = partial(self._go_to_columns, one)
        elif isinstance(one, RereadNote):
            choices[one.choice] = partial(self.read_again.emit, one.options)
        elif one.edit is not None:
            choices[one.choice] = partial(self.workspace.attempt, one.edit)
        if self._actions.can("importOptions") and one in self.workspace.notes:
            choices[tr("Import options…")] = self._actions.runner("importOptions")
        self._show(one.text, choices, partial(self._dismiss_note, one))

    def _ask(self, question: TargetQuestion) -> None:
        self._show("", {}, partial(self._dismiss_note, question))
        table = self.workspace.document.table
        assert table.target is not None
        self._question.setText(question.text)
        self._confirm.setText(question.choice)
        options = [(one.name, one.id) for one in table.columns if one.can_be_target]
        letters = min(max(len(table.target.name), _LEAST_LETTERS), _MOST_LETTERS)
        self._target.setMinimumContentsLength(letters)
        self._target.offer(options, table.target.id)

    def _predict(self, column_id: int) -> None:
        self.workspace.attempt(set_role, column_id, Role.TARGET)

    def _go_to_columns(self, note: FoldedNotes) -> None:
        assert note.column_id is not None
        self.workspace.select_columns(note.column_id)
        self._dismiss_note(note)
        self._actions.runner("showData")()

    def _dismiss_note(self, note: Note) -> None:
        self._leaks.dismiss(note)
        self.workspace.dismiss(note)

    def _show(self, text: str, choices: _Choices, dismiss: Callable[[], object]) -> None:
        """Without a text, it shows the question instead."""
        self.text.say(text)
        for part in (self._question, self._target, self._confirm):
            part.setVisible(not text)
        self._choices, self._dismiss = list(choices.values()), dismiss
        for own, caption in zip(self.buttons, [*choices, "", ""], strict=False):
            own.setText(menu_text(caption))
            own.setVisible(bool(caption))

    def _choose(self, place: int) -> None:
        self._choices[place]()

    def _turn(self) -> None:
        self._place += 1
        self.refresh(Change.NOTICES)

    def _withdraw(self, offer: Offer) -> None:
        if offer in self._offers:
            self._offers.remove(offer)
        self.refresh(Change.NOTICES)
