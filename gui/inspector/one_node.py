"""Reading one node: its counts, label, tie rule, report and impurity."""

from PySide6.QtWidgets import QApplication

from core.document import column_edits, tree_edits
from core.explain import node as about
from core.explain.arithmetic import Mix, share_text
from core.explain.splits import about_the_winner
from core.fit import Fit
from core.tree.candidates import Candidates
from core.tree.ties import TieKind, TieRule
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, row, rule
from gui.widgets.text import Label, Paragraph, width_of

_REORDERING_COLUMN = 3


class OneNode(View):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self.figures = CellTable("classTable", "Counts and proportions, in class order")
        self.figures.is_ruled = True
        self.figures.picked.connect(self._move_class)
        self._tested = Paragraph(role="small")
        self._what = Label(role="heading")
        self._label = CellTable("predictedLabel", "Prediction")
        self._label.text_size, self._label.row_height = 20, 26
        self._label.horizontalHeader().hide()
        self._label.setEnabled(False)
        self._same_label = Button(
            "All leaves with it", actions.runner("sameLabel"), name="sameLabelButton"
        )
        self._why = Paragraph(role="small")
        self.tie_rule = Choice(
            "tieRule",
            "Tie rule",
            lambda rule: workspace.attempt(tree_edits.change_setting, "tie_rule", rule),
            8,
        )
        self._tie_row = boxed(
            row(Label("Tie rule", "heading"), self.tie_rule, gap=20, grow=self.tie_rule)
        )
        self._report, self._report_text = Paragraph(role="figures"), ""
        copy = Button(
            "Copy", lambda: QApplication.clipboard().setText(self._report_text), name="copyReport"
        )
        self._impurity_name, self._impurity = Label(role="heading"), Paragraph()
        self._story = Paragraph()
        self._rivals = Paragraph(role="small")
        self._caution = Paragraph(role="small")
        self._finding_rivals = Latest(workspace.jobs, "Finding the tied questions")
        self.setLayout(
            column(
                self.figures,
                self._tested,
                2,
                row(self._what, STRETCH, self._same_label),
                self._label,
                self._why,
                self._tie_row,
                2,
                boxed(
                    column(self._report, row(STRETCH, copy), gap=0, margins=(11, 8, 7, 1)), "card"
                ),
                2,
                self._impurity_name,
                self._impurity,
                self._story,
                self._rivals,
                self._caution,
                2,
                rule(),
                gap=6,
            )
        )

    def refresh(self, change: Change) -> None:
        fit, node = self.workspace.fit_at_selection, self.workspace.node
        if fit is None:
            return
        tree, criterion = fit.tree, fit.tree.settings.criterion
        if tree.is_regression:
            rows = [
                [Cell(name, tone="muted"), Cell(text, True)]
                for name, text in about.spread(tree, node).items()
            ]
            self.figures.show_rows(
                [Heading("Figure"), Heading(tree.data.target.name, right=True)], rows
            )
        else:
            self._show_classes(fit, node)
        dot = None if tree.is_regression else fit.colours[tree.labels[node]]
        self._label.show_rows(
            [Heading("")], [[Cell(about.prediction(tree, node), strong=True, dot=dot)]]
        )
        self._what.setText(tree.task.predicted())
        self._why.say(about.why_this_prediction(fit, node))
        self._same_label.setVisible(
            not tree.is_regression and bool(tree.is_leaf[node]) and len(tree) > 1
        )
        self._tie_row.setVisible(not tree.is_regression)
        self._tested.say(about.about_its_test_rows(fit, node))
        self._report_text = about.report(tree, node)
        self._report.say(self._report_text)
        self._impurity_name.setText(criterion.impurity.full())
        self._impurity.say(Mix.of(tree, tree.rows(node)).worked)
        stopped = (
            f"Why it is a leaf: {about.why_it_stopped(tree, node)}" if tree.is_leaf[node] else ""
        )
        self._story.say(
            " ".join(
                filter(
                    None,
                    (stopped, about.about_its_split(tree, node), about.about_its_pin(fit, node)),
                )
            )
        )
        self._caution.say(tree.task.caution())
        if tree.has_rivals(node):
            cells = int(tree.sizes[node]) * len(tree.data.features)
            self._finding_rivals.run(
                lambda progress: about_the_winner(Candidates(tree, node, progress)),
                self._rivals.say,
                cells,
            )
        else:
            self._finding_rivals.drop()
        if self._finding_rivals.is_running or not tree.has_rivals(node):
            self._rivals.say("")

    def _show_classes(self, fit: Fit, node: int) -> None:
        tree, size = fit.tree, int(fit.tree.sizes[node])
        tested = about.held_out_counts(fit, node)
        rows = []
        for label, (name, count) in enumerate(
            zip(tree.classes, tree.counts[node].tolist(), strict=True)
        ):
            rows.append(
                [
                    Cell(name, dot=fit.colours[label]),
                    Cell(f"{tested[label]}/{sum(tested)}" if tested else f"{count:,}", True),
                    Cell(share_text(count, size), True),
                    Cell(
                        "↑" * (label > 0),
                        tone="muted",
                        hint="Move earlier in the class order" * (label > 0),
                    ),
                ]
            )
        widths = [
            round(max(width_of(line[place].text, 13) for line in rows)) + 14 for place in (1, 2)
        ]
        # The fraction has the count too, so the names may take its room.
        longest = round(max(width_of(name, 13) for name in tree.classes)) + 26
        counts = Heading(
            "Test" if tested else "Count", max(widths[0], 44), True, is_optional=not tested
        )
        shares = Heading("Training" if tested else "Proportion", widths[1], True)
        names = Heading("Class order", least=min(max(longest, 76), 112))
        self.figures.show_rows([names, counts, shares, Heading("", 25)], rows)
        rules = [TieRule(kind) for kind in TieKind if kind is not TieKind.PREFER]
        rules += [TieRule(TieKind.PREFER, name) for name in tree.classes]
        current = self.workspace.document.settings.tie_rule
        self.tie_rule.offer(
            [(one.caption, one) for one in dict.fromkeys([*rules, current])], current
        )

    def _move_class(self, label: int, place: int) -> None:
        document = self.workspace.document
        if (
            place == _REORDERING_COLUMN
            and 0 < label < len(document.classes)
            and document.table.target is not None
        ):
            self.workspace.attempt(
                column_edits.move_category,
                document.table.target.id,
                document.classes[label],
                label - 1,
            )
