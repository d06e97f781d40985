"""The fields that edit the selected column, or several at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QLayout, QSizePolicy, QWidget

from core.document import column_edits, computed, many_columns
from core.document.document import Document, Edit
from core.document.guesses import notes_on
from core.document.leaks import leak_notes
from core.document.note import Note
from core.document.value_edits import rename_value
from core.explain.column_values import ColumnValues, values_of
from core.language import Message, tr, tr_as, tr_n
from core.table.columns import Column, Kind, Role
from core.table.short_names import short_names
from core.words import listed, quoted, sentences
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.data.value_list import ValueList
from gui.dialogs.new_column import NewColumn
from gui.theme import colour, look, px
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, named, row
from gui.widgets.entering import Field, enter_what_is_typed
from gui.widgets.paint import draw_text
from gui.widgets.text import Label, Line, Paragraph, elided, menu_text, tip

_USES = {
    Role.FEATURE: Message("Feature"),
    Role.TARGET: Message("Target"),
    Role.NAME: Message("Names the rows"),
    Role.IGNORED: Message("Ignored"),
}
_LONGEST_TITLE = 26  # letters that the name's field is sure to show
_MOST_NAMED = 8
_LINK_WIDTH = 200  # pixels at normal text size


class _Title(Field):
    """Until it has the focus, a name that is too long ends in an ellipsis, not mid-letter."""

    def paintEvent(self, event: QPaintEvent) -> None:
        text = elided(self.text(), px(16), True, self.width() - 4)
        if self.hasFocus() or text == self.text():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            draw_text(painter, 0, self.height() / 2 - 1, text, px(16), colour("ink"), True)


class ColumnForm(QWidget):
    """With no column selected, it shows the target."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._ids: list[int] = []  # of the columns on show
        self._shown: object = None  # all that the last refresh depended on
        self._table_id = ""
        self._proposed = ""

        self._name = named(_Title(self._rename), "columnTitle", tr("The column’s name"))
        self._name.setToolTip(tr("Click to rename the column"))
        self._count = named(Line(role="title"), "columnCount")
        self._header = named(Paragraph(role="muted"), "columnHeader")
        self._shorten = Button("", lambda: self._rename(self._proposed), "inline", "shortenName")
        shorten_all = partial(workspace.attempt, many_columns.shorten_names)
        self._shorten_all = Button("", shorten_all, "inline", "shortenNames")
        self._use = Choice("columnUse", tr_as("noun: a column's role", "Use"), self._choose_use, 8)
        self._kind = Choice("columnKind", tr("Kind"), self._choose_kind, 8)
        self._choices = boxed(_form(gap=8))
        for choice in (self._use, self._kind):
            choice.setPlaceholderText(tr("Mixed"))
            _add_row(self._choices, choice.accessibleName(), choice)

        self._formula = named(Paragraph(), "columnFormula")
        self._computed = boxed(self._formula_layout())
        self._heading, self._hint = Label(role="heading"), Line(role="muted")
        self._values = ValueList()
        self._values.reordered.connect(self._reorder)
        self._values.renamed.connect(self._rename_value)
        heading = boxed(row(self._heading, self._hint, gap=4, grow=self._hint))
        heading.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        listing = column(heading, self._values, gap=4)
        listing.setSizeConstraint(QLayout.SizeConstraint.SetMaximumSize)  # no taller than its rows
        self._listing = boxed(listing)
        self._figures = named(boxed(_form(gap=4)), "columnFigures")
        self._figures.setContentsMargins(0, 4, 0, 4)
        self._notes = named(boxed(column(gap=4)), "columnNotes")
        self._derive = Button(tr("New column from this…"), self._open_new, "", "columnFromThis")

        naming = column(self._name, self._count, self._header, gap=1)
        for link in (self._shorten, self._shorten_all):
            link.setMinimumWidth(1)  # or a long one would widen the whole panel
            naming.addWidget(link, 0, Qt.AlignmentFlag.AlignLeft)
        self.setLayout(
            column(
                *(naming, self._choices, self._computed, self._listing, self._figures),
                *(self._notes, row(self._derive, STRETCH), STRETCH),
                gap=7,
                margins=(16, 8, 16, 6),
                grow=self._listing,
            )
        )

    def _formula_layout(self) -> QLayout:
        def edit() -> None:
            NewColumn(self, self._workspace, editing_id=self._ids[0]).open()

        def keep() -> None:
            self._workspace.attempt(computed.keep_values, self._ids[0])

        hint = tr("Drop the formula, so that the cells can be typed in")
        links = (
            Button(tr("Edit the formula…"), edit, "inline", "editFormula"),
            Button(tr("Keep only the values"), keep, "inline", "keepOnlyValues", hint),
        )
        return column(
            Label(tr("Formula"), "heading"),
            self._formula,
            *(row(link, STRETCH) for link in links),
            gap=1,
        )

    # Showing

    def refresh(self, change: Change) -> None:
        """Show the selected columns. What was being typed goes to the column that it was for."""
        workspace = self._workspace
        if [one.id for one in self._selected()] != self._ids or change & Change.OPENED:
            is_there = all(map(workspace.document.table.has_column, self._ids))
            keep = is_there and self._table_id == workspace.document.table_id
            self._name.finish_typing(keep=keep)
            self._values.finish_typing(keep=keep)
            self._values.setCurrentIndex(self._values.rootIndex())
        document, columns = workspace.document, self._selected()
        self._ids, self._table_id = [one.id for one in columns], document.table_id
        self._show_choices(columns)
        shown = document, self._ids, workspace.hidden_because, look.scale
        if shown != self._shown or change & Change.NOTICES:
            self._shown = shown
            only = columns[0] if len(columns) == 1 else None
            self._show_name(columns, only)
            self._show_contents(document, only)

    def whole_height(self, width: int) -> int:
        """With every value in view."""
        out_of_view = self._values.content_height() - self._values.sizeHint().height()
        return max(self.heightForWidth(width), self.minimumSizeHint().height()) + out_of_view

    def _selected(self) -> list[Column]:
        target = self._workspace.document.table.target
        return self._workspace.columns or ([] if target is None else [target])

    def _show_choices(self, columns: Sequence[Column]) -> None:
        self._choices.setVisible(bool(columns))
        uses = _USES if len(columns) == 1 else (Role.FEATURE, Role.IGNORED)
        roles, kinds = {one.role for one in columns}, {one.kind for one in columns}
        self._use.offer(
            [(_USES[role](), role) for role in uses], roles.pop() if len(roles) == 1 else None
        )
        self._kind.offer(
            [(kind.column_class.kind_title(), kind) for kind in Kind],
            kinds.pop() if len(kinds) == 1 else None,
        )

    def _show_name(self, columns: Sequence[Column], only: Column | None) -> None:
        self._name.setVisible(only is not None)
        self._count.setVisible(only is None)
        if only is not None:
            self._name.show_text(only.name)
            in_full = only.name if len(only.name) > _LONGEST_TITLE else ""
            header = only.origin.header
            self._header.say(
                tr("In the file: {header}", header=quoted(header, 300)) if header else in_full
            )
        elif columns:
            self._count.say(tr_n("{count} column", "{count} columns", len(columns)))
            self._header.say(listed([quoted(one.name) for one in columns], most=_MOST_NAMED))
        else:
            self._count.say(tr("No column is selected"))
            self._header.say(tr("Click a column’s header to change it here."))
        table = self._workspace.document.table
        names = short_names(table)
        self._proposed = names.get(only.id, "") if only is not None else ""
        self._shorten.setText(menu_text(tr("Call it {name}", name=quoted(self._proposed, 24))))
        self._shorten.setVisible(bool(self._proposed))
        self._shorten_all.setText(
            tr_n("Shorten {count} long name", "Shorten all {count} long names", len(names))
        )
        self._shorten_all.setToolTip(tip(listed([quoted(one) for one in names.values()], most=20)))
        self._shorten_all.setVisible(len(names) > bool(self._proposed))  # if there are others

    def _show_contents(self, document: Document, only: Column | None) -> None:
        held = ColumnValues() if only is None else values_of(document, only)
        formula = "" if only is None else only.origin.formula
        self._formula.say(formula)
        self._computed.setVisible(bool(formula))
        self._values.show_values(held, can_rename=not formula)
        self._listing.setVisible(bool(held.values))
        is_ordered = only is not None and only.kind == Kind.ORDERED
        self._heading.setText(tr_as("noun: of values", "Order") if is_ordered else tr("Values"))
        if held.can_reorder and (is_ordered or formula):
            self._hint.say(tr("· drag to change") if is_ordered else tr("· drag to reorder"))
        else:
            self._hint.say("" if formula else tr("· double-click to rename"))
        _empty(self._figures)
        for caption, amount in held.figures:
            _add_row(self._figures, caption, Label(amount))
        self._figures.setVisible(bool(held.figures))
        self._derive.setVisible(only is not None)
        notes = [] if only is None else notes_on(document, only)
        if only is not None and not self._workspace.hidden_because:
            notes = [*leak_notes(document, [only]), *notes]
        if held.remark:  # on the first note's line, which leaves the values more room
            first, *others = notes or [Note("")]
            notes = [replace(first, text=sentences(held.remark, first.text)), *others]
        self._show_notes(notes)

    def _show_notes(self, notes: Sequence[Note]) -> None:
        _empty(self._notes)
        layout = self._notes.layout()
        assert layout is not None
        for place, note in enumerate(notes):
            parts = column(Paragraph(note.text, "small"), gap=0)
            if note.edit is not None:
                undo = partial(self._work_out, note.edit)
                text = elided(note.choice, px(12), True, px(_LINK_WIDTH))
                link = Button(menu_text(text), undo, "inline", f"columnNote{place}")
                link.setProperty("small", True)
                parts.addWidget(link, 0, Qt.AlignmentFlag.AlignLeft)
            layout.addWidget(boxed(parts))
        self._notes.setVisible(bool(notes))

    # Editing

    def _work_out(self, make: Callable[[Document], Edit]) -> None:
        self._workspace.work_out(make, len(self._workspace.document.table) * len(self._ids))

    def _rename(self, typed: str) -> None:
        self._workspace.attempt(column_edits.rename_column, self._ids[0], typed)

    def _choose_use(self, role: Role) -> None:
        self._workspace.attempt(many_columns.set_use, self._ids, role)

    def _choose_kind(self, kind: Kind) -> None:
        self._work_out(partial(many_columns.set_kinds, column_ids=self._ids, kind=kind))

    def _reorder(self, names: list[str]) -> None:
        self._workspace.attempt(column_edits.order_categories, self._ids[0], names)

    def _rename_value(self, old: str, typed: str) -> None:
        # Never in the background, since a save that is waiting must include it.
        self._workspace.attempt(rename_value, self._ids[0], old, typed)

    def _open_new(self) -> None:
        enter_what_is_typed(self.window())
        NewColumn(self, self._workspace, source_id=self._ids[0]).open()


def _form(gap: int) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(18)
    layout.setVerticalSpacing(gap)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    return layout


def _add_row(form: QWidget, caption: str, field: QWidget) -> None:
    layout = form.layout()
    assert isinstance(layout, QFormLayout)
    layout.addRow(Label(caption, "muted"), field)


def _empty(holder: QWidget) -> None:
    """Later, since one of its buttons may be what asked for this."""
    layout = holder.layout()
    assert layout is not None
    while layout.count() and (item := layout.takeAt(0)) and (part := item.widget()):
        part.hide()
        part.deleteLater()
