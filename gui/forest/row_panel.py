"""What the forest's trees say about one row: their labels counted, and their vectors averaged."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from core.document import forest_edits
from core.evaluate.importance import forest_importances
from core.explain import poll as about
from core.explain.regions import has_two_axes
from core.explain.trace import typed_values
from core.forest.forest import Forest
from core.forest.poll import Poll, most_disputed, next_disagreement
from core.language import Message, tr
from core.table.entry import CellError
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.forest.subject import poll_of, selected_row
from gui.frame.actions import Actions, Command
from gui.frame.pane import Pane, Place, pointed_at
from gui.frame.sections import Section
from gui.inspector.case_form import CaseForm
from gui.inspector.chart import ProbabilityChart
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, boxed, column, named, row, rule, scrolling
from gui.widgets.text import Line, Paragraph, wrapped

_SHALLOW = 2  # a depth at which most leaves are mixed
_TALLEST_CHART = 230
_STANDS_IN_MS = 250
_Test = Callable[[Forest], bool]


def _can_disagree(forest: Forest) -> bool:
    classes = forest.data.classes
    return bool(classes) and (not forest.is_pure or forest.recipe.settings.costs.apply_to(classes))


def _work(forest: Forest) -> int:
    """Of asking every tree about every row, in cells searched."""
    return len(forest.trees) * (len(forest.document.table) + 200) * 5


def _is_deep(forest: Forest) -> bool:
    depth = forest.document.forest.max_depth
    return bool(forest.data.classes) and (depth is None or depth > _SHALLOW)


class _Figure(QWidget):
    """A chart under its heading."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._heading, self._name = Paragraph(role="heading"), name
        self._layout = column(4, self._heading, gap=0)
        self.setLayout(self._layout)

    @cached_property
    def chart(self) -> ProbabilityChart:
        """Made when it is first wanted, since a plot takes long to make."""
        chart = ProbabilityChart(self._name)
        self._layout.addWidget(chart, 1)
        return chart

    def titled(self, heading: str) -> ProbabilityChart:
        self._heading.say(heading)
        self.chart.setAccessibleName(heading)
        return self.chart


class RowPanel(Pane):
    """At the right of the Forest tab, under a lesson's card."""

    id, place, title = "forestRowPanel", Place.VOTES, Message("Row")
    watches = Change.OPENED | Change.FOREST | Change.ROWS | Change.CASE | Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._searching = Latest(workspace.jobs, tr("Looking for the row"))
        self._counting = Latest(workspace.jobs, tr("Counting the trees that drew it"))
        self._searched_in_vain: Forest | None = None
        self._ranking: tuple[object, list[str]] = None, []  # of a table's features, for the form
        self._declare(actions)
        self._title, self._values = Line(role="title"), Paragraph(role="muted")
        self._steps = [
            Button(sign, actions.runner(name), "quiet", name, actions.commands[name].text)
            for sign, name in (("‹", "previousForestRow"), ("›", "nextForestRow"))
        ]
        self._refusal, self._trained = Paragraph(role="bad"), Paragraph(role="muted")
        self._count, self._average = _Figure("voteChart"), _Figure("averageChart")
        self._says = named(Paragraph(role="heading"), "forestSays")
        self._costs, self._why = Paragraph(role="figures"), Paragraph()
        self._none_found = Paragraph(role="muted")
        self._disputed, self._disagree, self._shallow = (
            Button(actions.commands[name].text, actions.runner(name), "inline", name)
            for name in ("findDisputed", "findDisagreement", "shallowForest")
        )
        self._told = boxed(column(4, self._says, self._costs, self._why, gap=3))
        self._links = self._disputed, self._disagree, self._shallow
        self._reading = column(
            column(self._values, self._trained, gap=0),
            self._refusal,
            self._count,
            self._average,
            self._told,
            self._none_found,
            column(*(row(link, STRETCH) for link in self._links), gap=0),
            STRETCH,
            margins=(16, 0, 12, 4),
        )
        for figure in (self._count, self._average):
            self._reading.setStretchFactor(figure, 100)
        self._form = CaseForm(self._type, "forestCase")
        self._try = Button("", self._toggle_form, "inline", "forestTryCase")
        self._reset = Button(
            tr("Start again"), partial(workspace.try_case, None), "inline", "forestResetCase"
        )
        self._form.hide()
        head = row(self._title, *self._steps, gap=0, margins=(16, 8, 8, 2), grow=self._title)
        whole = column(head, gap=0)
        self._reading_area = boxed(self._reading)
        self._scroller = scrolling(self._reading_area)
        whole.addWidget(self._scroller, 13)
        whole.addWidget(rule())
        whole.addLayout(row(self._try, STRETCH, self._reset, margins=(16, 2, 12, 2)))
        whole.addWidget(self._form, 6)
        self._body = boxed(whole)
        self.setLayout(column(self._body))
        self._body.hide()
        self._expiry = QTimer(self, singleShot=True, interval=_STANDS_IN_MS)
        self._expiry.timeout.connect(self._reading_area.hide)

    def _declare(self, actions: Actions) -> None:
        workspace = self.workspace

        def add(name: str, text: str, run: Callable[[], object], test: _Test) -> None:
            def applies() -> bool:
                return self.isVisible() and workspace.forest is not None and test(workspace.forest)

            actions.add(
                Command(name, text, run, Section.FOREST_TREES, enabled=applies, full_only=True)
            )

        add("previousForestRow", tr("Previous row"), partial(self._step, -1), lambda _: True)
        add("nextForestRow", tr("Next row"), partial(self._step, 1), lambda _: True)
        add("findDisputed", tr("Show the most disputed row"), self._find_disputed, lambda _: True)
        add(
            "findDisagreement",
            tr("Show a row where they disagree"),
            self._find_disagreement,
            _can_disagree,
        )
        add(
            "shallowForest",
            tr("Limit the forest to depth {depth}", depth=_SHALLOW),
            partial(workspace.attempt, forest_edits.set_forest_depth, _SHALLOW),
            _is_deep,
        )

    def refresh(self, change: Change) -> None:
        workspace, forest = self.workspace, self.workspace.forest
        self._counting.drop()
        if change & Change.OPENED:
            self._form.hide()
        if change & (Change.FOREST | Change.ROWS | Change.CASE):
            self._searching.drop()
        if forest or workspace.hides_forest or workspace.forester.problem or change & Change.OPENED:
            self._body.setVisible(forest is not None)
        if forest is None:
            # Old figures stand in for a moment, so that nothing flickers. The form stays.
            if not self._expiry.isActive():
                self._expiry.start()
            return
        self._expiry.stop()
        self._reading_area.show()
        poll, refusal = None, ""
        try:
            poll = poll_of(workspace, forest)
        except CellError as error:
            refusal = tr("{column}: {reason}", column=error.column_name, reason=error.reason)
        self._refusal.say(refusal)
        self._show_form(forest)
        if poll is None:
            self._show_nothing(forest, is_refused=bool(refusal))
        else:
            self._show(poll)
        is_fruitless = self._searched_in_vain is forest
        self._none_found.say(
            tr("Counting and averaging give the same label for every row of this table.")
            if is_fruitless
            else ""
        )
        self._disputed.setVisible(poll is None and not refusal)
        self._disagree.setVisible(_can_disagree(forest) and not is_fruitless)
        is_alike = is_fruitless or bool(poll and poll.is_all_pure)
        self._shallow.setVisible(_is_deep(forest) and is_alike)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A button does not wrap by itself, and would widen all that scrolls with it."""
        for link in self._links:
            text = self.commands.commands[link.objectName()].text
            link.setText("\n".join(wrapped(text, px(13), True, self.width() - px(24) - 32)))

    def hideEvent(self, event: QHideEvent) -> None:
        self._searching.drop()
        self._counting.drop()
        self.miss(Change.FOREST)

    def _show_nothing(self, forest: Forest, *, is_refused: bool) -> None:
        self._title.say(tr("A typed case") if is_refused else tr("Ask the forest"))
        how = (
            tr("Click a point, and see what each tree says about that row.")
            if has_two_axes(forest.document)
            else tr("Step to a row with the arrows above, and see what each tree says about it.")
        )
        two_ways = tr("You can count the trees’ labels, or average their vectors.")
        self._values.say(
            "" if is_refused else sentences(how, two_ways if _can_disagree(forest) else "")
        )
        self._trained.say("")
        for part in (self._count, self._average, self._told):
            part.hide()

    def _show(self, poll: Poll) -> None:
        document, trees = poll.forest.document, len(poll.forest.trees)
        self._title.say(about.title(poll))
        is_told = poll.row is None or self.workspace.shows_truth(document, poll.row)
        self._values.say(about.about_the_row(poll, with_truth=is_told))
        has_two = bool(document.classes) and not poll.is_all_pure
        if not document.classes:
            self._count.titled(tr("The trees’ answers")).show_spread(
                poll.forest.data, poll.vectors[:, 0], poll.average.item(), tr("trees")
            )
        else:
            tallies = [tr("{count} of {size}", count=n, size=trees) for n in poll.votes.tolist()]
            heading = tr("Count the trees’ labels") if has_two else tr("The trees’ labels")
            self._count.titled(heading).show_shares(document.colours, poll.vote_shares, tallies)
        if has_two:
            self._average.titled(tr("Average their vectors")).show_shares(
                document.colours, poll.average, [""] * len(document.classes)
            )
        for figure, is_shown in ((self._count, True), (self._average, has_two)):
            figure.setMaximumHeight(
                max(px(_TALLEST_CHART), figure.chart.sizeHint().height() + px(40))
            )
            figure.setVisible(is_shown)
        self._says.say(about.says(poll))
        self._costs.say("\n".join(about.worked_costs(poll)))
        self._why.say(sentences(about.why(poll), about.counting_compared(poll)))
        self._told.show()
        self._trained.say(about.whether_trained_on(poll))
        if poll.row is not None and document.is_training[poll.row]:
            self._counting.run(
                poll.trees_that_drew_it,
                lambda count: self._trained.say(about.whether_trained_on(poll, count)),
                _work(poll.forest),
            )

    # Choosing what is asked about

    def _step(self, by: int) -> None:
        ids, now = self.workspace.shown.table.row_ids, selected_row(self.workspace)
        self._select((min(by, 0) if now is None else now + by) % len(ids))

    def _select(self, place: int) -> None:
        self.workspace.select_rows(self.workspace.shown.table.row_ids[place : place + 1])

    def _find_disputed(self) -> None:
        if forest := self.workspace.forest:
            self._searching.run(partial(most_disputed, forest), self._select, _work(forest))

    def _find_disagreement(self) -> None:
        if (forest := self.workspace.forest) is None:
            return

        def found(place: int | None) -> None:
            if place is None:
                self._searched_in_vain = forest
                self.refresh(Change.FIT)
                return
            self._select(place)
            QTimer.singleShot(0, self, self._show_both_charts)
            if place == start:
                self.workspace.announce(tr("This is the only such row."))

        start = selected_row(self.workspace)
        self._searching.run(partial(next_disagreement, forest, start), found, _work(forest))

    def _show_both_charts(self) -> None:
        """Under a lesson's card, the second would be out of sight."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for part in (self._average, self._says, self._count):
            self._scroller.ensureWidgetVisible(part, 0, 0)

    def _typed(self) -> Mapping[int, str]:
        workspace, place = self.workspace, selected_row(self.workspace)
        if workspace.typed_case is not None:
            return workspace.typed_case
        return {} if place is None else typed_values(workspace.shown.table, place)

    def _type(self, column_id: int, text: str) -> None:
        self.workspace.try_case({**self._typed(), column_id: text})

    def _toggle_form(self) -> None:
        self._form.setHidden(not self._form.isHidden())
        self.refresh(Change.FIT)

    def _show_form(self, forest: Forest) -> None:
        is_open = not self._form.isHidden()
        self._try.setText(tr("Hide the case") if is_open else tr("Try a case"))
        self._reset.setVisible(self.workspace.typed_case is not None)
        if is_open:
            if self._ranking[0] is not forest.recipe:
                self._ranking = forest.recipe, list(forest_importances(forest))
            self._form.show_fields(forest.document.table, self._ranking[1], (), self._typed())

    @pointed_at("votes")
    def _show_votes(self) -> QWidget:
        return self

    @pointed_at("disagree")
    def _show_disagree(self) -> QWidget:
        return self._disagree
