"""A walk through every tab and page, by position, so that it works in any language."""

from PySide6.QtTest import QTest

from gui.frame.page_group import PageGroup
from tests.gui.user import LEFT


def turn_through(user, bar):
    """Click each tab in turn, giving its caption, and end on the first."""
    places = [place for place in range(bar.count()) if bar.isTabVisible(place)]
    for place in (*places[1:], places[0]):
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
        user.come_to_rest()
        yield bar.tabText(place)


def every_page(user):
    """Stops at each page of each tab, giving its name."""
    for tab in turn_through(user, user.find("tabs")):
        groups = [one for one in user.window.findChildren(PageGroup) if one.isVisible()]
        if not groups:
            yield tab
        for group in groups:
            yield from (f"{tab} / {page}" for page in turn_through(user, group.tabs))
