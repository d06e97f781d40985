"""The card on which a question is put together: its controls, and what they would do."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.document import tree_edits
from core.errors import InputError
from core.explain import by_hand
from core.explain.asking import Asking, Draft, Outcome
from core.explain.foresight import with_what_is_below
from core.explain.piles import CategoryPiles, LinePiles
from core.fit import Fit
from core.language import tr, tr_n
from core.table.columns import CutColumn, OrderedColumn
from core.table.columns.base import Question, yes_or_no
from core.table.columns.cuts import Comparison, CutQuestion
from core.words import quoted
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.asking.dot_line import DotLine, dot_key
from gui.asking.side_bars import SideBars
from gui.asking.tick_list import TickList
from gui.asking.two_piles import TwoPiles
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, named, row
from gui.widgets.entering import is_escape
from gui.widgets.shadow import Shadow
from gui.widgets.text import Label, Line, Paragraph, tip, width_of

_Key = Qt.Key
_UNDO_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
_LONGEST_BESIDE, _LONGEST_VALUE = 150, 60  # for a column's name and a value to share a line
_HEIGHT, _NAME_LINE = 324, 36
_STEPS = {_Key.Key_Up: 1, _Key.Key_Down: -1}


class _ValueField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """With no typing to take back, Undo is the window's."""
        is_undo = isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS))
        if is_undo and event.type() == QEvent.Type.ShortcutOverride and not self.isUndoAvailable():
            return False
        return super().event(event)


class AskCard(QWidget):
    """It knows nothing of where it stands, or of when its node has gone: `Asker` sees to that."""

    finished = Signal()
    changed = Signal()  # so it may want another size

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        named(self, "askCard", tr("Ask a question")).hide()
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._workspace, self._shadow = workspace, Shadow(self)
        self._hinting = Latest(workspace.jobs, tr("Looking for a hint"))
        self._hinted: Question | None = None
        self._has_more_to_hint = False

        self._title, self._key = Label(role="heading"), Line(role="small")
        self._key.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._column = Choice("askColumn", tr("Column"), self.turn_to, letters=6)
        self._comparison = Choice(
            "askComparison", tr("Comparison"), lambda new: self._amend(comparison=new)
        )
        self._value = named(_ValueField(), "askValue", tr("Value"))
        self._category = Choice(
            "askCategory", tr("Value"), lambda new: self._amend(typed=new), letters=4
        )
        self._tick_caption = Label(tr("is one of these:"), "muted")
        self._dots, self._ticks, self._sides = DotLine(), TickList(), SideBars()
        self._two_piles = TwoPiles()
        self._blank_count = Label(role="muted")
        self._blanks = Choice(
            "askBlanks", tr("Where blanks go"), lambda new: self._amend(blanks_to=new)
        )
        self._blanks_line = boxed(row(self._blank_count, self._blanks, STRETCH))
        self._advice = named(Paragraph(role="news"), "askHintText")
        self._below = named(Paragraph(role="muted"), "askBelow")
        self._trouble = named(Paragraph(role="muted"), "askTrouble")
        self._score = named(Paragraph(role="heading"), "askScore")
        self._gain = named(Paragraph(role="small"), "askGain")
        self._ask = Button(tr("Ask it"), self._ask_it, "primary", "askIt")
        close = Button("×", self.finished.emit, "quiet", "askClose", tr("Close (Esc)"))
        self._sentence = row(
            self._column, self._comparison, self._value, self._category, self._tick_caption, gap=8
        )
        self._own_line = row()  # for the column, if names or values are long
        verdict = column(STRETCH, self._trouble, self._score, self._gain, STRETCH, gap=0)
        hint = self._hint_button = Button(tr("Hint"), self._hint, "", "askHint")
        rows = column(self._dots, self._ticks, self._two_piles, gap=0)
        self.setLayout(
            column(
                row(self._title, self._key, close, grow=self._key),
                self._own_line,
                self._sentence,
                rows,
                self._blanks_line,
                self._sides,
                self._advice,
                self._below,
                row(verdict, hint, self._ask, gap=8, grow=verdict),
                margins=(14, 8, 14, 12),
                grow=rows,
            )
        )
        self._stops = (
            *(self._column, self._comparison, self._value, self._category, self._dots),
            *(self._ticks, self._blanks, hint, self._ask, close),
        )
        self._value.textEdited.connect(lambda text: self._amend(typed=text))
        self._dots.dragged.connect(lambda to: self._show(self._asking.moved_to(self._draft, to)))
        self._dots.stepped.connect(self._step)
        self._ticks.toggled.connect(
            lambda name: self._show(self._asking.toggled(self._draft, name))
        )

    def start(self, fit: Fit, node: int, column_id: int | None) -> None:
        """On that column; without one, on the node's own question if it has one."""
        question = fit.tree.question(node)
        self._load(fit, node, question.column if question and column_id is None else column_id)
        self._forget_hint()
        is_own = question is not None and question.column == self._asking.column.id
        self._show(
            self._asking.draft_of(question) if question and is_own else self._asking.first_draft()
        )

    def follow(self, fit: Fit, node: int) -> None:
        """Put the same draft to the node as it now is."""
        was = self._asking.column
        if fit is not self._fit:
            self._load(fit, node, was.id)
            self._forget_hint()
        now = self._asking.column
        is_same = (now.id, now.kind) == (was.id, was.kind)
        if self._asking.is_yes_or_no and self._asking.outcome(self._draft).trouble:
            is_same = False  # there are no ticks left to put it right with
        self._show(self._draft if is_same else self._asking.first_draft())

    def wait(self) -> None:
        """While the tree is being grown again, there is no node to ask."""
        self._forget_hint()
        self._ask.setEnabled(False)

    def turn_to(self, column_id: int) -> None:
        """Start afresh on another column."""
        self._load(self._fit, self._asking.node, column_id)
        self._advise("")
        self._show(self._asking.first_draft())

    def take_focus(self) -> None:
        """Where typing or ticking goes."""
        controls = (self._value, self._dots, self._ticks, self._column)
        next(one for one in controls if one.isVisible()).setFocus()
        self._value.selectAll()

    def height_for(self, width: int) -> int:
        """The same whatever the column or hint, so that its buttons stay under the pointer."""
        layout = self.layout()
        assert layout is not None
        layout.activate()
        usual = px(_HEIGHT + _NAME_LINE * self._has_long_names)
        return max(usual, layout.totalMinimumHeightForWidth(width))

    def _load(self, fit: Fit, node: int, column_id: int | None) -> None:
        self._fit, self._asking = fit, Asking(fit.tree, node, column_id)
        asked = self._asking.column
        is_cut, is_ordered = isinstance(asked, CutColumn), isinstance(asked, OrderedColumn)
        has_ticks = not (is_cut or self._asking.is_yes_or_no)
        self._piles = (LinePiles if is_cut else CategoryPiles)(fit, self._asking)
        self._title.setText(self._asking.title)
        self._column.offer([(one.name, one.id) for one in fit.data.features], asked.id)
        self._column.setToolTip(tip(asked.name))
        blanks = self._asking.blank_count
        self._blank_count.setText(
            tr_n("{count} blank row answers", "{count} blank rows answer", blanks)
        )
        focused = self.window().focusWidget()
        for control, applies in (
            (self._comparison, is_cut),
            (self._value, is_cut and not is_ordered),
            (self._category, is_ordered),
            (self._tick_caption, has_ticks),
            (self._dots, is_cut),
            (self._ticks, has_ticks),
            (self._two_piles, self._asking.is_yes_or_no),
            (self._blanks_line, is_cut and blanks > 0),
        ):
            control.setVisible(applies)
        if focused in self._stops and self.isVisible() and not focused.isVisible():
            self.take_focus()
        is_long = any(width_of(one.name[:80], 13) > _LONGEST_BESIDE for one in fit.data.features)
        self._has_long_names = is_long
        if isinstance(asked, CutColumn):
            is_long |= width_of(asked.scale.entry(self._asking.span[1]), 13) > _LONGEST_VALUE
        if (line := self._own_line if is_long else self._sentence).indexOf(self._column) < 0:
            (self._sentence if is_long else self._own_line).removeWidget(self._column)
            line.insertWidget(0, self._column)
        self._sentence.setStretchFactor(self._column, 5)
        self._sentence.setStretchFactor(self._value, 3)
        self._sentence.setStretchFactor(self._category, 4)
        self._workspace.ask_about(asked.id)

    def _amend(self, **changes: Any) -> None:
        self._show(replace(self._draft, **changes))

    def _step(self, steps: int) -> None:
        self._show(self._asking.stepped(self._draft, steps))

    def _show(self, draft: Draft) -> None:
        self._draft: Draft = draft
        level = self._workspace.level
        outcome = self._outcome = with_what_is_below(
            self._asking.outcome(draft, level), self._fit, self._asking.node, level
        )
        if isinstance(self._piles, LinePiles):
            self._show_cut(self._piles, outcome)
        elif self._asking.is_yes_or_no:
            piles = zip(self._asking.categories, self._piles.each, strict=True)
            in_order = sorted(piles, key=lambda one: one[0] not in draft.ticked)
            self._two_piles.show_piles(self._piles, [(name or "", one) for name, one in in_order])
        else:
            self._ticks.show_ticks(self._piles, self._asking.categories, draft.ticked)
        self._sides.show_sides(self._fit, outcome.sides, self._asking.counts)
        self._trouble.say(outcome.trouble)
        self._score.say(outcome.score)
        self._gain.say(outcome.gain)
        self._below.say(outcome.below)
        if bool(self._value.property("mistyped")) != outcome.is_mistyped:
            self._value.setProperty("mistyped", outcome.is_mistyped)
            self._value.setStyleSheet("/**/")  # has Qt match the rules again
        self._ask.setEnabled(not outcome.trouble)
        self.changed.emit()

    def _show_cut(self, piles: LinePiles, outcome: Outcome) -> None:
        draft, asked = self._draft, self._asking.column
        captions = [(piles.scale.caption(one), one) for one in Comparison]
        self._comparison.offer(captions, draft.comparison)
        self._blanks.offer([(yes_or_no(side), side) for side in range(2)], draft.blanks_to)
        if isinstance(asked, OrderedColumn):
            self._category.offer([(name, name) for name in asked.categories], draft.typed)
        elif self._value.text() != draft.typed:
            self._value.setText(draft.typed)
        question = outcome.question
        self._dots.show_question(piles, question if isinstance(question, CutQuestion) else None)

    def say_what_a_dot_is(self) -> None:
        """Call it once the card has its size, on which that depends."""
        views: tuple[DotLine | TickList | TwoPiles, ...] = self._dots, self._ticks, self._two_piles
        self._key.say(dot_key(next(one for one in views if not one.isHidden()).stacking()[-1]))

    def _ask_it(self) -> None:
        fit, question = self._fit, self._outcome.question
        if question and not self._outcome.trouble and fit is self._workspace.current_fit:
            edit = tree_edits.pin(fit.document, fit.tree, self._asking.node, question)
            self.finished.emit()
            if set(edit.document.pins) != set(fit.document.pins):
                self._workspace.apply(edit)

    # Hints

    def _forget_hint(self) -> None:
        self._hinting.drop()
        self._hinted = None
        self._advise("")

    def _advise(self, advice: str, *, has_more: bool = False) -> None:
        self._advice.say(advice)
        self._has_more_to_hint = has_more
        self._hint_button.setText(tr("Show me") if has_more else tr("Hint"))

    def _hint(self) -> None:
        """First the column, and once the card is on it, the rest."""
        tree, node = self._fit.tree, self._asking.node
        if self._hinted is None:
            self._hinting.run(
                lambda progress: by_hand.hint(tree, node, progress),
                self._name_column,
                len(self._asking.rows) * len(tree.data.features) * 10,
                self._say_why_no_hint,
            )
        elif not self._has_more_to_hint:
            self._name_column(self._hinted)
        else:
            self._advise(tr("Here is a good question. Ask it, or try another."))
            self._show(self._asking.draft_of(self._hinted))

    def _name_column(self, question: Question) -> None:
        self._hinted = question
        if not self.isVisible():
            return
        if question.column != self._asking.column.id:
            self.turn_to(question.column)
        name, has_more = quoted(question.name), True
        if isinstance(self._piles, LinePiles):
            advice = tr("Try {column}. Where should the line go?", column=name)
        elif len(self._asking.categories) > 2:
            advice = tr("Try {column}. Which should be ticked?", column=name)
        else:
            advice, has_more = tr("Try {column}.", column=name), False
        self._advise(advice, has_more=has_more)
        self.changed.emit()

    def _say_why_no_hint(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._advise(str(error))
            self.changed.emit()
        else:
            self._workspace.jobs.report(error)

    # The keyboard and the mouse

    def event(self, event: QEvent) -> bool:
        """Keep Esc and Space, which are also commands of the window."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(is_escape(event) or event.key() == _Key.Key_Space)
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        if is_escape(event):
            self.finished.emit()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._ask_it()
        elif key in _STEPS and self._value.hasFocus():
            self._step(_STEPS[key])
        elif self._dots.hasFocus() and self._value.isVisible() and event.text().isdigit():
            self._value.setFocus()
            self._amend(typed=event.text())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes round the card."""
        order, current = self._stops[:: 1 if forwards else -1], self.window().focusWidget()
        if not self.isVisible() or current not in order:
            return super().focusNextPrevChild(forwards)
        after = order.index(current) + 1
        stops = (
            one for one in order[after:] + order[:after] if one.isVisible() and one.isEnabled()
        )
        next(stops).setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()
