"""The strip under the toolbar: one warning, offer or note at a time, and nothing modal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt, Signal

from core.document.opening import Note
from core.formats.tables.options import RereadNote
from core.language import tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.widgets.controls import Button, row
from gui.widgets.icons import IconButton
from gui.widgets.text import Paragraph, menu_text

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


class NoticeStrip(View):
    """A warning comes first, then a note on the latest edit, offers, and notes on the file."""

    watches = Change.NOTICES
    read_again = Signal(object)  # with these import options

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, "notices", "notice")
        self._actions = actions
        self._offers: list[Offer] = []
        self._place = 0
        self._first: Offer | Note | None = None  # a new one is shown at once
        self._with_message: tuple[str, _Choices] = ("", {})
        self._choices: list[Callable[[], object]] = []
        self._dismiss: Callable[[], object] = lambda: None
        self.text = Paragraph()
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.buttons = [
            Button("", partial(self._choose, place), name=f"noticeChoice{place}")
            for place in range(2)
        ]
        self._next = Button("", self._turn, "quiet", "nextNote")
        close = IconButton("close", tr("Dismiss"), lambda: self._dismiss(), "dismissNotice")
        self.setLayout(
            row(
                self.text,
                None,
                *self.buttons,
                self._next,
                close,
                margins=(14, 3, 8, 3),
                grow=self.text,
            )
        )
        self.refresh(Change.NOTICES)

    def is_watched(self) -> bool:
        return True

    def offer(self, offer: Offer) -> None:
        self._offers.append(offer)
        self.refresh(Change.NOTICES)

    def add_to_message(self, text: str, chosen: Callable[[], object]) -> None:
        """Put a choice beside the warning on show, for as long as it is."""
        self._with_message = self.workspace.message, {text: chosen}
        self.refresh(Change.NOTICES)

    def refresh(self, change: Change) -> None:
        workspace = self.workspace
        waiting: list[Offer | Note] = [*self._offers, *workspace.notes]
        waiting.sort(key=lambda one: not isinstance(one, EditNote))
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
        choices: dict[str, Callable[[], object]] = {}
        if isinstance(one, RereadNote):
            choices[one.choice] = partial(self.read_again.emit, one.options)
        elif one.edit is not None:
            choices[one.choice] = partial(self.workspace.attempt, one.edit)
        if self._actions.can("importOptions"):
            choices[tr("Import options…")] = self._actions.runner("importOptions")
        self._show(one.text, choices, partial(self.workspace.dismiss, one))

    def _show(self, text: str, choices: _Choices, dismiss: Callable[[], object]) -> None:
        self.text.say(text)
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
