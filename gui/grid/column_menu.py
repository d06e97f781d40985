"""The menu under a column's header."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu

from core.document import column_edits
from core.document.document import Edit
from core.explain.rows import Derived, Sort
from core.language import Message, tr
from core.table.columns import Column, DateColumn, Kind, Role
from core.words import quoted
from gui.dialogs.new_column import NewColumn
from gui.grid.grid import DataGrid
from gui.widgets.controls import offer
from gui.widgets.text import menu_text, tip

_ROLES = {
    Role.FEATURE: Message("Feature: the tree may ask about it"),
    Role.TARGET: Message("Target: the tree predicts it"),
    Role.NAME: Message("Name: it names the rows"),
    Role.IGNORED: Message("Ignored"),
}
_MOST_CATEGORIES_LISTED = 60


def fill_column_menu(grid: DataGrid, place: int, menu: QMenu) -> None:
    """The kinds, roles, sorts and edits of the column at this place."""
    model = grid.rows
    key, column = model.key_of(place), model.own_column(place)

    if column is not None:
        _add_kinds_and_roles(grid, column, menu)
    sorts = {tr("Sort up"): Sort(key), tr("Sort down"): Sort(key, descending=True)}
    if column is not None and column.role is Role.TARGET and model.shows_answers:
        sorts[tr("Sort by the tree’s answer, up")] = Sort(Derived.PREDICTED)
        sorts[tr("Sort by the tree’s answer, down")] = Sort(Derived.PREDICTED, descending=True)
    for text, sort in sorts.items():
        offer(menu, text, partial(grid.sort_by, sort), model.sorting == sort)
    if model.sorting is not None:
        offer(menu, tr("Back to the table's order"), partial(grid.sort_by, None))
    if column is not None:
        menu.addSeparator()
        _add_edits(grid, column, menu)


def _add_kinds_and_roles(grid: DataGrid, column: Column, menu: QMenu) -> None:
    attempt = grid.workspace.attempt
    for kind in Kind:
        offer(
            menu,
            kind.column_class.kind_title(),
            partial(
                grid.workspace.work_out,
                partial(column_edits.set_kind, column_id=column.id, kind=kind),
                len(column),
            ),
            column.kind == kind,
        )
    if isinstance(column, DateColumn) and column.style.day_first is not None:
        menu.addSeparator()
        for day_first, title in ((True, tr("Day first")), (False, tr("Month first"))):
            turn = partial(column_edits.set_day_first, column_id=column.id, day_first=day_first)
            choose = partial(grid.workspace.work_out, turn, len(column))
            offer(menu, title, choose, column.style.day_first is day_first)
    menu.addSeparator()
    for role, text in _ROLES.items():
        offer(
            menu,
            text(),
            partial(attempt, column_edits.set_role, column.id, role),
            column.role is role,
        )
    menu.addSeparator()


def _add_edits(grid: DataGrid, column: Column, menu: QMenu) -> None:
    attempt, table = grid.workspace.attempt, grid.workspace.document.table
    place = table.place_of(column.id)

    def rename(prompt: str, old: str, make: Callable[..., Edit], *about: object) -> None:
        typed, accepted = QInputDialog.getText(grid, tr("Rename"), prompt, text=old)
        if accepted:
            attempt(make, *about, typed)

    def rename_column() -> None:
        if not grid.rename_in_place(place):
            rename(tr("The column's new name:"), column.name, column_edits.rename_column, column.id)

    offer(menu, tr("Rename…"), rename_column)
    dialog = partial(NewColumn, grid, grid.workspace)
    if column.origin.formula:
        offer(menu, tr("Edit the formula…"), lambda: dialog(editing_id=column.id).open())
    offer(menu, tr("New column from this…"), lambda: dialog(source_id=column.id).open())
    if names := column.choices(_MOST_CATEGORIES_LISTED):
        categories = menu.addMenu(tr("Categories"))
        prompt = tr("Its new name. Another category's name merges the two:")
        for order, name in enumerate(names):
            own = categories.addMenu(menu_text(name))
            offer(
                own,
                tr("Rename or merge…"),
                partial(rename, prompt, name, column_edits.rename_category, column.id, name),
            )
            for text, to in ((tr("Move earlier"), order - 1), (tr("Move later"), order + 1)):
                move = partial(attempt, column_edits.move_category, column.id, name, to)
                offer(own, text, move, enabled=0 <= to < len(names))
    if not grid.rows.is_frozen(grid.rows.place_of(column.id) or 0):
        _add_moves(grid, column, menu)
    offer(
        menu, tr("Insert a column before"), partial(grid.rearrange, column_edits.add_column, place)
    )
    offer(menu, tr("Delete the column"), partial(attempt, column_edits.delete_columns, [column.id]))


def _add_moves(grid: DataGrid, column: Column, menu: QMenu) -> None:
    """They name its neighbours in the table, which need not be those on the screen."""
    table = grid.workspace.document.table
    movable = [
        other for other in table.columns if other is not table.target or not grid.rows.shows_answers
    ]
    own = [other.id for other in movable].index(column.id)
    for text, neighbours in (
        (Message("Move left, before {column}"), movable[:own][-1:]),
        (Message("Move right, after {column}"), movable[own + 1 :][:1]),
    ):
        for other in neighbours:
            move = partial(
                grid.rearrange, column_edits.move_column, column.id, table.place_of(other.id)
            )
            offer(menu, text(column=quoted(other.name)), move).setToolTip(
                tip(tr("Of two equally good questions, the earlier column’s wins."))
            )
