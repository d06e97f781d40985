"""The menu bar, made from the commands' own declarations."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from gui.frame.actions import Actions
from gui.frame.sections import Menu, Section


def fill_menu_bar(bar: QMenuBar, actions: Actions) -> None:
    """Each menu is filled again as it opens, so that it is never out of date."""
    for which in Menu:
        menu = bar.addMenu(which.value())
        menu.setObjectName(f"{which.name.lower()}MenuBar")
        menu.aboutToShow.connect(partial(_fill, menu, which, actions))
        _fill(menu, which, actions)  # a native menu bar leaves out an empty menu


def _fill(menu: QMenu, which: Menu, actions: Actions) -> None:
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
    submenus: dict[tuple[str, ...], QMenu] = {(): menu}
    for section in Section:
        if section.value.menu is not which:
            continue
        path = tuple(title() for title in section.value.submenus)
        if path not in submenus:  # sections may share one
            submenus[path] = submenus[path[:-1]].addMenu(path[-1])
            submenus[path].setToolTipsVisible(True)
        actions.fill(submenus[path], section)
    for submenu in reversed([*submenus.values()][1:]):
        entries = (one for one in submenu.actions() if one.isVisible() and not one.isSeparator())
        submenu.menuAction().setVisible(any(entries))
    if which is not Menu.EDIT:  # where the guess makes Copy and Paste work in a Mac's own dialogs
        _stop_guessing_roles(menu)


def _stop_guessing_roles(menu: QMenu) -> None:
    """On a Mac, Qt would move away any entry that starts like "Options" or "About"."""
    for action in menu.actions():
        if action.menuRole() == QAction.MenuRole.TextHeuristicRole:
            action.setMenuRole(QAction.MenuRole.NoRole)
