"""The menu under a column's header."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu

from core.document import column_edits
from core.document.document import Edit
from core.explain.rows import Sort
from core.table.columns import Column, Kind, Role
from gui.grid.grid import DataGrid
from gui.widgets.controls import offer
from gui.widgets.text import menu_text

_ROLES = {
    Role.FEATURE: "Feature: the tree may ask about it",
    Role.TARGET: "Target: the tree predicts it",
    Role.NAME: "Name: it names the rows",
    Role.IGNORED: "Ignored",
}
_MOST_CATEGORIES_LISTED = 60


def fill_column_menu(grid: DataGrid, place: int, menu: QMenu) -> None:
    model = grid.rows
    key, column = model.key_of(place), model.own_column(place)

    if column is not None:
        _add_kinds_and_roles(grid, column, menu)
    for text, sort in (("Sort up", Sort(key)), ("Sort down", Sort(key, descending=True))):
        offer(menu, text, partial(grid.sort_by, sort), model.sorting == sort)
    if model.sorting is not None:
        offer(menu, "Back to the table's order", partial(grid.sort_by, None))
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
    menu.addSeparator()
    for role, text in _ROLES.items():
        offer(
            menu,
            text,
            partial(attempt, column_edits.set_role, column.id, role),
            column.role is role,
        )
    menu.addSeparator()


def _add_edits(grid: DataGrid, column: Column, menu: QMenu) -> None:
    attempt, table = grid.workspace.attempt, grid.workspace.document.table
    place = table.place_of(column.id)

    def rename(prompt: str, old: str, make: Callable[..., Edit], *about: object) -> None:
        typed, accepted = QInputDialog.getText(grid, "Rename", prompt, text=old)
        if accepted:
            attempt(make, *about, typed)

    offer(
        menu,
        "Rename…",
        partial(
            rename, "The column's new name:", column.name, column_edits.rename_column, column.id
        ),
    )
    if names := column.choices(_MOST_CATEGORIES_LISTED):
        categories = menu.addMenu("Categories")
        prompt = "Its new name. Another category's name merges the two:"
        for order, name in enumerate(names):
            own = categories.addMenu(menu_text(name))
            offer(
                own,
                "Rename or merge…",
                partial(rename, prompt, name, column_edits.rename_category, column.id, name),
            )
            for text, to in (("Move earlier", order - 1), ("Move later", order + 1)):
                move = partial(attempt, column_edits.move_category, column.id, name, to)
                offer(own, text, move, enabled=0 <= to < len(names))
    movable = [table.place_of(other.id) for other in table.columns if other.role is not Role.TARGET]
    for text, places in (
        ("Move left", [p for p in movable if p < place][-1:]),
        ("Move right", [p for p in movable if p > place][:1]),
    ):
        offer(
            menu,
            text,
            partial(attempt, column_edits.move_column, column.id, *places),
            enabled=bool(places) and place in movable,
        )
    offer(menu, "Insert a column before", partial(attempt, column_edits.add_column, place))
    offer(menu, "Delete the column", partial(attempt, column_edits.delete_columns, [column.id]))
