"""The form for one step: its words, its set-up, and its question and goals."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from core.document.document import Document
from core.errors import InputError
from core.explain.level import Level
from core.language import tr, tr_as
from core.teach.authoring import form_values
from core.teach.authoring.desk import Desk
from core.teach.authoring.draft import Draft, DraftStep
from core.teach.authoring.rehearsal import FIGURES, Rehearsal, cells_to_rehearse, rehearse
from core.teach.authoring.set_ups import note_on_left_out, put_on_show, summary
from core.teach.kinds import ASK_KINDS, GOALS, Holds, Key
from core.teach.schema import TAG
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.theme import px
from gui.widgets.controls import (
    STRETCH,
    Choice,
    boxed,
    column,
    menu_button,
    named,
    offer,
    row,
    rule,
    scroll_to,
)
from gui.widgets.fold import Fold
from gui.widgets.icons import IconButton
from gui.widgets.text import Label, Paragraph
from gui.writing import targets
from gui.writing.fields import TYPED, Box, Field, OneLine, field, side_by_side

_PAUSE_MS = 200  # in the typing, before the answer is worked out again
_CAPTION_WIDTH = 80
# These stand under their captions, and not beside them.
_TALL = (Holds.LINES, Holds.ANSWERS, Holds.CLASS_ORDER, Holds.COSTS, Holds.TWO_NODES)
_ASK, _GOALS = "ask", "done_when"


class StepForm(QWidget):
    """It shows the open step of `desk()`, and gives each edited draft to `change`."""

    def __init__(
        self,
        workspace: Workspace,
        desk: Callable[[], Desk],
        change: Callable[[Draft, Hashable], None],
        known: targets.Targets,
    ) -> None:
        super().__init__()
        self._workspace, self._desk, self._change, self._targets = workspace, desk, change, known
        self.title = OneLine("stepTitle", tr("The step's title"), partial(self._type, "title"))
        self._text = Box("stepText", tr("What the pupil reads"), partial(self._type, "text"), 3)
        self._reads = named(Paragraph(role="small"), "stepReads")
        self._summary = named(Paragraph(role="small"), "stepSetUp")
        self._left_out = named(Paragraph(role="small"), "leftOut")
        self._extras = menu_button(tr("Include a column"), self._list_spare, "inline", "extras")
        self._start = Choice("stepStart", tr("Set-up"), self._choose_start, letters=8)
        self._kind = Choice("askKind", tr("Question"), self._choose_kind, letters=8)
        self._kind.setMaxVisibleItems(len(ASK_KINDS) + 1)
        self._prompt = named(Paragraph(role="small"), "stepPrompt")
        self._answer = named(Paragraph(role="heading"), "stepAnswer")
        self._trouble = named(Paragraph(role="bad"), "stepTrouble")
        self._holders = {_ASK: column(), _GOALS: column()}
        self._fields: dict[str, list[Field]] = {_ASK: [], _GOALS: []}
        self._built_for: dict[str, object] = {}
        self._point = menu_button("", self._list_targets, "inline", "stepPoint")
        self._then = Box(
            "stepThen", tr("What is said once it is done"), partial(self._type, "then")
        )
        self._row = field(
            "select_row",
            GOALS["row"],
            workspace.document,
            partial(self._type, "select_row"),
            partial(self._take, GOALS["row"], partial(self._set, "select_row")),
            prefix="step",
            is_optional=True,
        )
        self._level = Choice(
            "lessonLevel", tr_as("simple or full", "Level"), self._choose_level, letters=8
        )
        self._table = Choice("lessonTable", tr("Table"), self._choose_table, letters=8)
        more = boxed(
            column(
                self._then,
                _captioned(tr("A row to select as the step begins"), self._row.control),
                _captioned(tr("The level of the whole lesson"), self._level),
                _captioned(tr("The table that it starts with"), self._table),
            )
        )
        fold = Fold(tr("More"), "stepMore", lambda: more)
        more.setParent(fold)
        figures = menu_button(tr("Insert a figure"), self._list_figures, "inline", "insertFigure")
        add_goal = menu_button(tr("Add a goal"), self._list_goals, "inline", "addGoal")
        self.setLayout(
            column(
                self.title,
                self._text,
                self._reads,
                side_by_side(figures, add_goal),
                self._holders[_GOALS],
                self._kind,
                self._holders[_ASK],
                self._trouble,
                self._prompt,
                self._answer,
                2,
                rule(),
                2,
                self._start,
                self._summary,
                self._left_out,
                row(self._extras, STRETCH),
                side_by_side(Label(tr("Point at"), "small"), self._point),
                row(fold.link, STRETCH),
                fold,
                STRETCH,
                gap=5,
                margins=(0, 0, 4, 0),
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._rehearsing = Latest(workspace.jobs, tr("Making a question"))
        self._rehearsed: DraftStep | None = None
        self._rehearsal = Rehearsal()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._rehearse)

    @property
    def _step(self) -> DraftStep:
        step = self._desk().step
        assert step is not None
        return step

    def refresh(self, *, is_typing: bool = False) -> None:
        """Show the open step."""
        desk, step = self._desk(), self._step
        keys = dict(step.keys)
        for control, name in ((self.title, "title"), (self._text, "text"), (self._then, "then")):
            control.show_value(keys.get(name))
        self._row.show(keys)
        self._point.setText(targets.caption(keys.get("point_at", ""), self._targets))
        levels = [(tr("The pupil's own"), None), *((one.caption, one) for one in Level)]
        self._level.offer(levels, desk.draft.level)
        tables = [(tr("The first step's"), False), (tr("The pupil's own, if one is open"), True)]
        self._table.offer(tables, desk.draft.own_table)
        starts = [
            (tr("Carry on from the step before"), True),
            (tr("Start from this set-up"), False),
        ]
        self._start.offer(starts, desk.draft.carries_on(desk.place))
        self._start.setVisible(desk.place > 0)
        self._summary.say(summary(step.set_up))
        self._left_out.say(note_on_left_out(desk.draft.left_out))
        self._extras.setVisible(bool(desk.draft.spare_columns))
        self._show_question(step)
        goals = keys.get(_GOALS, {})
        self._show_form(_GOALS, {name: GOALS[name] for name in goals}, goals)
        if step is not self._rehearsed:
            self._rehearsing.drop()
            (self._pause.start if is_typing else self._rehearse)()
        self._show_rehearsal()

    def stop(self) -> None:
        """There is no longer a step to show."""
        self._pause.stop()
        self._rehearsing.drop()
        self._rehearsed = None

    # The question and the goals

    def _show_question(self, step: DraftStep) -> None:
        ask = step.keys.get(_ASK)
        kind = None if ask is None else ask.get(TAG, "")
        suitable = [
            (one.caption(), name)
            for name, one in ASK_KINDS.items()
            if name == kind or not (one.needs_classes and step.set_up.settings.is_regression)
        ]
        self._kind.offer([(tr("No question"), None), *suitable], kind)
        if ask is None or kind is None:
            self._show_form(_ASK, {}, {})
        else:
            self._show_form(_ASK, ASK_KINDS[kind].keys, form_values.defaults_of(kind) | ask)

    def _show_form(self, part: str, keys: dict[str, Key], values: dict[str, Any]) -> None:
        """Its controls are made again only if other ones are needed, so typing is undisturbed."""
        negated = [name for name, value in values.items() if part == _GOALS and value is False]
        wanted = (keys, self._step.set_up, self._desk().place, negated)
        if wanted != self._built_for.get(part):
            self._built_for[part], self._fields[part] = wanted, []
            while (old := self._holders[part].takeAt(0)) and (widget := old.widget()):
                widget.hide()
                widget.deleteLater()
            for name, key in keys.items():
                line = boxed(self._line(part, name, key, values.get(name)))
                self._holders[part].addWidget(line)
                line.show()
        for own in self._fields[part]:
            own.show(values)

    def _line(self, part: str, name: str, key: Key, value: object) -> QLayout:
        if part == _GOALS:
            return self._goal_line(name, key, value)
        control = self._control(part, name, key)
        if key.holds in (Holds.TEXT, Holds.FLAG):  # which say what they are
            return column(control)
        if key.holds in _TALL:
            return _captioned(key.caption(), control)
        words = Paragraph(key.caption(), "small")
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        words.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        words.setFixedWidth(px(_CAPTION_WIDTH))
        return row(words, control, grow=control)

    def _goal_line(self, name: str, key: Key, value: object) -> QLayout:
        caption = tr("Goal: {goal}", goal=key.caption())
        if value is False:  # only a file that was written by hand has this
            caption = tr("Goal, to be undone: {goal}", goal=key.caption())
        words, drop = Paragraph(caption, "heading"), partial(self._set_within, _GOALS, name, None)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        remove = IconButton("close", tr("Remove this goal"), drop, f"drop:{name}")
        heading = row(words, remove, grow=words)
        if key.holds is Holds.FLAG:
            return heading
        return column(heading, self._control(_GOALS, name, key), gap=0)

    def _control(self, part: str, name: str, key: Key) -> QWidget | QLayout:
        changed = partial(self._set_within, part, name)
        own = field(
            name,
            key,
            self._step.set_up,
            partial(changed, run=(part, name)) if key.holds in TYPED else changed,
            partial(self._take, key, changed),
            prefix=part,
            is_optional=part == _ASK and name not in form_values.defaults_of(self._kind.value),
        )
        self._fields[part].append(own)
        return own.control

    def _choose_kind(self, kind: str | None) -> None:
        step = self._step
        old = step.keys.get(_ASK, {})
        ask = None if kind is None else form_values.new_ask(kind, self._workspace, step.set_up, old)
        self._set(_ASK, ask)
        QTimer.singleShot(30, self, self._scroll_to_the_answer)  # once it is laid out

    def _scroll_to_the_answer(self) -> None:
        for widget in (self._trouble, self._answer, self._kind):
            if widget.isVisible():
                scroll_to(widget)

    def _list_goals(self, menu: QMenu) -> None:
        for name, key in GOALS.items():
            if name not in self._step.keys.get(_GOALS, {}):
                offer(menu, key.caption(), partial(self._add_goal, name))

    def _add_goal(self, name: str) -> None:
        first_value = partial(form_values.new_goal, name)
        self._from_the_window(first_value, partial(self._set_within, _GOALS, name))

    def _take(self, key: Key, changed: Callable[[object], None]) -> None:
        self._from_the_window(partial(form_values.taken, key), changed)

    def _from_the_window(
        self, read: Callable[[Workspace, Document], object], changed: Callable[[object], None]
    ) -> None:
        try:
            value = read(self._workspace, self._step.set_up)
        except InputError as error:
            self._workspace.say(str(error))
        else:
            self._workspace.say("")
            changed(value)

    # The right answer

    def _rehearse(self) -> None:
        def arrive(rehearsal: Rehearsal) -> None:
            self._rehearsal = rehearsal
            self._show_rehearsal()

        self._pause.stop()
        step = self._rehearsed = self._step
        self._rehearsal = Rehearsal()
        work = partial(rehearse, step, at_hand=self._workspace.current_fit)
        self._rehearsing.run(work, arrive, cells_to_rehearse(step))

    def _show_rehearsal(self) -> None:
        keys, own = self._step.keys, self._rehearsal
        exercise = None if self._workspace.hidden_because else own.exercise
        is_worked_out = "text" not in keys.get(_ASK, {})
        self._reads.say("" if self._workspace.hidden_because else own.figures)
        self._trouble.say(own.trouble if "text" in keys or _ASK in keys else "")
        self._prompt.say(exercise.text if exercise and is_worked_out else "")
        self._answer.say(exercise.answer_line if exercise and is_worked_out else "")

    # Edits

    def _set(self, name: str, value: object, run: Hashable = None) -> None:
        desk = self._desk()
        self._change(desk.draft.with_keys(desk.place, **{name: value}), run)

    def _type(self, name: str, text: str) -> None:
        self._set(name, text, run=name)

    def _set_within(self, part: str, name: str, value: object, run: Hashable = None) -> None:
        keys = form_values.with_value(self._step.keys.get(part, {}), name, value, self._workspace)
        self._set(part, keys, run)

    def _choose_start(self, carries_on: bool) -> None:
        desk = self._desk()
        try:
            self._change(desk.draft.with_carrying_on(desk.place, carries_on=carries_on), None)
        except InputError as error:
            self._workspace.say(str(error))
            self.refresh()
        if carries_on:
            put_on_show(self._step.set_up, self._workspace)

    def _choose_level(self, level: Level | None) -> None:
        self._change(replace(self._desk().draft, level=level), None)

    def _choose_table(self, is_own: bool) -> None:
        self._change(replace(self._desk().draft, own_table=is_own), None)

    def _list_spare(self, menu: QMenu) -> None:
        draft = self._desk().draft
        for name in dict.fromkeys(name for _, name in draft.spare_columns):
            turned = replace(draft, extra_columns=tuple(sorted({*draft.extra_columns} ^ {name})))
            offer(menu, name, partial(self._change, turned, None), name in draft.extra_columns)

    def _list_targets(self, menu: QMenu) -> None:
        targets.list_targets(self._targets, partial(self._set, "point_at"), menu)

    def _list_figures(self, menu: QMenu) -> None:
        def insert(slot: str) -> None:
            self._text.insertPlainText(f"{{{slot}}}")
            self._text.setFocus()

        for slot, caption in FIGURES.items():
            offer(menu, caption(), partial(insert, slot))


def _captioned(caption: str, control: QWidget | QLayout) -> QLayout:
    return column(Paragraph(caption, "small"), control, gap=1)
