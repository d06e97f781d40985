"""The tree as rules or code, to read, copy and save."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from core.errors import InputError
from core.explain.level import Level
from core.explain.rules import rules
from core.fit import Fit
from core.formats.disk import write_whole
from core.formats.tree_text import TEXT_FORMATS
from core.language import Message, tr
from core.progress import Progress
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.export.saving import ask_where
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.widgets.controls import STRETCH, Button, Choice, column, named, row

_MOST_SHOWN = 30_000  # characters; copying and saving take them all
_MOST_RULES = 1_000  # even the shortest come to more than can be shown
_CELLS_A_NODE = 400  # wording a node takes as long as searching this many cells


class RulesPage(Page):
    """The whole tree as text, in any of the export formats."""

    id, place, title = "rulesPage", Place.INSPECTOR, Message("Rules")
    keys = "Ctrl+R"
    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._format = Choice("rulesFormat", tr("Format"), lambda _: self.refresh(Change.FIT), 3)
        self._format.offer([(one.name, suffix) for suffix, one in TEXT_FORMATS.items()], ".txt")
        self._shown = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "rulesText", self.title()
        )
        self._copy = Button(
            tr("Copy"),
            partial(self._when_written, QApplication.clipboard().setText),
            "inline",
            "copyRules",
        )
        self._save = Button(
            tr("Save…"), partial(self._when_written, self._save_as), "inline", "saveRules"
        )
        self._writing = Latest(workspace.jobs, tr("Writing the rules"))
        formats = self.full_only_box(row(self._format))
        self.setLayout(
            column(
                row(formats, STRETCH, self._copy, self._save, gap=10, grow=formats),
                self._shown,
                margins=(16, 10, 12, 12),
            )
        )

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        write = self._writer()
        if fit and self._suffix == ".txt" and len(fit.tree.leaves) > _MOST_RULES:
            # Wording them all would keep the window waiting.
            write = partial(_rule_lines, level=self.workspace.level, most=_MOST_RULES)
        modes = QPlainTextEdit.LineWrapMode
        self._shown.setLineWrapMode(modes.WidgetWidth if self._suffix == ".txt" else modes.NoWrap)
        self._show("")
        if fit is not None:
            self._writing.run(
                lambda _: write(fit), self._show, len(fit.tree) * _CELLS_A_NODE, self._fail
            )

    @property
    def _suffix(self) -> str:
        return ".txt" if self.workspace.is_simple else str(self._format.value)

    def _writer(self) -> Callable[[Fit], str]:
        if self.workspace.is_simple:
            return partial(_rule_lines, level=Level.SIMPLE)
        return TEXT_FORMATS[self._suffix].write

    def _show(self, text: str) -> None:
        if len(text) > _MOST_SHOWN:
            text = "\n".join([text[:_MOST_SHOWN], tr("… Copy or save to see the rest.")])
        self._shown.setPlainText(text)
        for action in (self._copy, self._save):
            action.setEnabled(bool(text))

    def _fail(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._shown.setPlainText(str(error))
        else:
            self.workspace.jobs.report(error)

    def _when_written(self, use: Callable[[str], None]) -> None:
        """Hands over the whole text, for the tree as it is once all that is typed counts."""

        def write() -> None:
            if fit := self.workspace.fit:
                self.workspace.jobs.start(
                    Progress(tr("Writing the rules")),
                    lambda _: text_of(fit),
                    use,
                    len(fit.tree) * _CELLS_A_NODE,
                )

        text_of = self._writer()
        self.workspace.when_up_to_date(write)

    def _save_as(self, text: str) -> None:
        suffix, data = self._suffix, text.encode()
        fit = self.workspace.fit
        title = (fit.document if fit else self.workspace.document).title
        if path := ask_where(self, title, {suffix: TEXT_FORMATS[suffix].name}):
            self.workspace.write(path, lambda _: write_whole(path, [data]), cells=0)

    @pointed_at("rules")
    def _show_rules(self) -> QWidget:
        return self._shown


def _rule_lines(fit: Fit, level: Level, most: int | None = None) -> str:
    apart = "\n\n" if level is Level.SIMPLE else "\n"
    return apart.join(islice(rules(fit.tree, level), most))
