"""Every text that a window shows, in widgets or painted, and what is wrong with how it stands."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter, Qt, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListView,
    QMenu,
    QMenuBar,
    QPushButton,
    QScrollArea,
    QTabBar,
    QTableView,
    QToolButton,
    QWidget,
)

from core.explain.figure import FigureOptions
from core.progress import Progress
from gui.plot_figures.on_offer import plots_on_offer
from gui.widgets import text as measuring

# What shortening may never cut into: a number on its own, or the heart of a condition.
KEPT_WHOLE = re.compile(r"(?<![^\s(#=])[−-]?\d[\d,./]*(?:e[+-]?\d+)?%?(?![^\s,;)?])|[≤>]")
_SLACK = 1.5  # pixels


@dataclass(frozen=True)
class Painted:
    widget: QWidget
    text: str
    box: QRectF  # about its ink, in the widget


class Sight:
    """Make it before the texts are, so that it sees how each was shortened."""

    def __init__(self):
        self.originals = {}

    @contextmanager
    def watching(self):
        def recording(real):
            def elided(metrics, text, *more):
                short = real(metrics, text, *more)
                if short != text:
                    self.originals.setdefault(short, set()).add(text)
                return short

            return elided

        measuring.elided.cache_clear()
        with (
            patch.object(QFontMetrics, "elidedText", recording(QFontMetrics.elidedText)),
            patch.object(QFontMetricsF, "elidedText", recording(QFontMetricsF.elidedText)),
        ):
            yield self

    def faults(self, window):
        """In words; empty if nothing is clipped, cut short or covered."""
        drawn = painted(window)
        shown = [one.text for one in drawn] + [label.text() for label in on_show(window, QLabel)]
        return [*self._cut_short(shown), *_painted_faults(drawn), *_widget_faults(window)]

    def _cut_short(self, shown):
        for text in {text for text in shown if "…" in text}:
            for short, originals in self.originals.items():
                is_source = text == short or (len(short) > 1 and text.startswith(f"{short} "))
                if is_source and all(_cuts_a_figure(whole, short) for whole in originals):
                    yield f"{min(originals)!r} is cut to {text!r}"


def _cuts_a_figure(whole, short):
    head, _, tail = short.partition("…")
    start, end = len(head), len(whole) - len(tail)
    return any(one.start() < end and one.end() > start for one in KEPT_WHOLE.finditer(whole))


def on_show(window, kind=QWidget):
    covers = [one for one in window.findChildren(QWidget, "spotlight") if one.isVisible()]
    found = (covers[0] if covers else window).findChildren(kind)
    return [one for one in found if one.isVisible() and one.window() is window]


def painted(window):
    """What our own painters draw when the window is painted afresh."""
    found, real = [], QPainter.drawText

    def recording(painter, *arguments):
        device = painter.device()
        if (
            isinstance(device, QWidget)
            and isinstance(arguments[0], QPointF)
            and arguments[1].strip()
        ):
            ink = QFontMetricsF(painter.font()).tightBoundingRect(arguments[1])
            found.append(
                Painted(
                    device, arguments[1], painter.transform().mapRect(ink.translated(arguments[0]))
                )
            )
        return real(painter, *arguments)

    with patch.object(QPainter, "drawText", recording):
        window.grab()
    return found


def every_text(window):
    """All that can be read or heard of a window or dialog as it stands, tips and menus included."""
    texts = [window.windowTitle(), *(one.text for one in painted(window))]
    for one in (window, *on_show(window)):
        texts += [one.toolTip(), one.accessibleName(), one.accessibleDescription()]
        if isinstance(one, QLabel | QAbstractButton):
            texts.append(getattr(one, "whole", one.text()))
        elif isinstance(one, QLineEdit):
            texts.append(one.placeholderText())
        elif isinstance(one, QAbstractSpinBox):
            texts.append(one.text())
        elif isinstance(one, QComboBox):
            texts += map(one.itemText, range(one.count()))
        elif isinstance(one, QTabBar):
            places = [*filter(one.isTabVisible, range(one.count()))]
            texts += [*map(one.tabText, places), *map(one.tabToolTip, places)]
        elif isinstance(one, QTableView):
            texts += _texts_of_model(one.model())
        elif isinstance(one, QGraphicsView):
            texts += (item.toPlainText() for item in one.items() if hasattr(item, "toPlainText"))
        if isinstance(one, QMenuBar) or (isinstance(one, QToolButton | QPushButton) and one.menu()):
            texts += texts_of_menu(one if isinstance(one, QMenuBar) else one.menu())
    return {_without_markup(text) for text in texts if isinstance(text, str)}


def texts_of_menu(menu):
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()
    for action in menu.actions():
        yield from (action.text(), _without_markup(action.toolTip()))
        if action.menu():
            yield from texts_of_menu(action.menu())


def _texts_of_model(model, most_rows=12):
    role = Qt.ItemDataRole
    for kind in (role.DisplayRole, role.ToolTipRole, role.AccessibleTextRole):
        for place in range(model.columnCount()):
            yield model.headerData(place, Qt.Orientation.Horizontal, kind)
            for row in range(min(model.rowCount(), most_rows)):
                yield model.index(row, place).data(kind)


def _without_markup(text):
    is_marked_up = Qt.mightBeRichText(text)
    return QTextDocumentFragment.fromHtml(text).toPlainText() if is_marked_up else text


def name_of(widget):
    while not widget.objectName() or widget.objectName().startswith("qt_"):
        if widget.parentWidget() is None:
            break
        widget = widget.parentWidget()
    return widget.objectName()


def _painted_faults(drawn):
    by_widget = {}
    for one in drawn:
        by_widget.setdefault(one.widget, []).append(one)
    for widget, texts in by_widget.items():
        room, owner = (
            QRectF(widget.rect()).adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK),
            widget.parent(),
        )
        if not isinstance(owner, QAbstractScrollArea):
            owner = None
        # A row or a card that is half scrolled out of sight is not clipped.
        if owner and (owner.verticalScrollBar().isVisible() or _in_scrolling_table(owner)):
            reach = max(owner.gridSize().height() if isinstance(owner, QListView) else 0, 100)
            room.adjust(0, -reach, 0, reach)
        table = owner.parent() if isinstance(owner, QHeaderView) else owner
        if table and table.horizontalScrollBar().isVisible():
            room.adjust(-2000, 0, 2000, 0)
        for one in texts:
            if not room.contains(one.box):
                yield f"{one.text!r} runs out of {name_of(widget)}"
        for one, other in combinations(texts, 2):
            shared = one.box & other.box
            if min(shared.width(), shared.height()) > 1 and (one.text, one.box) != (
                other.text,
                other.box,
            ):
                yield f"{one.text!r} and {other.text!r} overlap in {name_of(widget)}"


def _in_scrolling_table(header):
    table = header.parent()
    return isinstance(table, QAbstractScrollArea) and table.verticalScrollBar().isVisible()


def _widget_faults(window):
    controls = [
        one
        for one in on_show(window)
        if isinstance(one, QLabel | QAbstractButton | QComboBox | QTabBar | QAbstractScrollArea)
        and not isinstance(one, QHeaderView)  # it is part of its table
        and one.width() * one.height()
    ]
    for one in controls:
        what = (
            f"{getattr(one, 'text', str)()!r} in {name_of(one)}"
            if isinstance(one, QLabel | QAbstractButton)
            else name_of(one)
        )
        if isinstance(one, QLabel) and one.wordWrap():
            if one.heightForWidth(one.width()) > one.height() + _SLACK:
                yield f"{what} has lines cut off"
        elif (
            isinstance(one, QLabel | QAbstractButton | QTabBar)
            and (
                one.sizeHint().width() > one.width() + _SLACK + 2
                or one.fontMetrics().height() > one.height() + _SLACK
            )
            and (not isinstance(one, QLabel) or one.text())
            and not (isinstance(one, QTabBar) and _has_arrows(one))
        ):
            yield f"{what} is too small for its text"
        if not _is_inside_its_parents(one):
            yield f"{what} runs out of its pane"
    card = window.findChild(QWidget, "askCard")  # which is meant to cover the panes
    afloat = set(card.findChildren(QWidget) if card else ())
    seen = [(one, _seen(one)) for one in controls]
    for (one, box), (other, other_box) in combinations(seen, 2):
        shared = box & other_box
        is_nested = one.isAncestorOf(other) or other.isAncestorOf(one)
        floats_over = (one in afloat) != (other in afloat)
        if min(shared.width(), shared.height()) > 1 and not (is_nested or floats_over):
            yield f"{name_of(one)} and {name_of(other)} overlap"


def _has_arrows(tabs):
    return any(one.isVisible() for one in tabs.findChildren(QToolButton))


def _seen(widget):
    box, above = QRect(widget.mapTo(widget.window(), QPoint()), widget.size()), widget
    while (above := above.parentWidget()) is not None:
        box &= QRect(above.mapTo(above.window(), QPoint()), above.size())
    return box


def _is_inside_its_parents(widget):
    box = widget.rect()
    while not widget.isWindow() and (parent := widget.parentWidget()):
        box = box.translated(widget.pos())
        if isinstance(parent.parent(), QScrollArea):  # it may be scrolled up or down, not sideways
            return box.left() >= 0 and box.right() <= parent.width() + 1
        if not parent.rect().adjusted(-1, -1, 1, 1).contains(box):
            return False
        widget = parent
    return True


def figure_of(user, name, **options):
    """The picture that exporting this plot would give."""
    _, subject = plots_on_offer(user.workspace, user.window, user.find(name))
    return subject.picture(FigureOptions(**options), Progress())
