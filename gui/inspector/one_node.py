"""Reading one node: its label and why, its impurity, and what the marks on its card mean."""

from core.document import tree_edits
from core.explain import node as about
from core.explain.arithmetic import Mix
from core.explain.pruning import pruning_worked
from core.explain.splits import about_the_winner
from core.language import tr
from core.tree.candidates import Candidates
from core.tree.ties import TieKind, TieRule
from core.tree.tree import Tree
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.inspector.parts import Prediction
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, row
from gui.widgets.text import Label, Paragraph


class OneNode(View):
    """All that stands after the chart while one node is selected."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self._what, self._label = Label(role="heading"), Prediction("predictedLabel")
        self._why = Paragraph(role="muted")
        self._same_label = Button(
            tr("All leaves with this label"),
            actions.runner("sameLabel"),
            "inline",
            "sameLabelButton",
        )
        self.tools = boxed(row(self._same_label, STRETCH))
        self.tie_rule = Choice(
            "tieRule",
            tr("Tie rule"),
            lambda rule: workspace.attempt(tree_edits.change_setting, "tie_rule", rule),
            8,
        )
        self._tie_row = boxed(
            row(
                Label(tr("Tie rule"), "heading"),
                self.tie_rule,
                gap=20,
                margins=(0, 4, 0, 0),
                grow=self.tie_rule,
            )
        )
        self._impurity_name, self._impurity = Label(role="heading"), Paragraph()
        self._notes, self._rivals = Paragraph(role="small"), Paragraph(role="small")
        self._finding_rivals = Latest(workspace.jobs, tr("Finding the tied questions"))
        self.setLayout(
            column(
                self._what,
                self._label,
                self._why,
                self._tie_row,
                6,
                self._impurity_name,
                self._impurity,
                3,
                self._rivals,
                self._notes,
                self.tools,
                gap=3,
            )
        )

    def refresh(self, change: Change) -> None:
        workspace, node = self.workspace, self.workspace.node
        fit, visible = workspace.fit_at_selection, workspace.visible_tree
        if fit is None or visible is None:
            return
        tree = fit.tree
        self._what.setText(tree.task.predicted())
        self._label.show_node(fit, node)
        self._why.say(about.why_this_prediction(fit, node))
        is_one_of_many = bool(tree.classes and tree.is_leaf[node]) and len(tree) > 1
        self._same_label.setVisible(is_one_of_many and workspace.fit is not None)
        self._tie_row.setVisible(bool(tree.classes))
        self._offer_tie_rules(tree)
        self._impurity_name.setText(tree.settings.criterion.impurity.full())
        self._impurity.say(Mix.of(tree, tree.rows(node)).worked)
        self._notes.say(
            sentences(
                about.why_it_is_a_leaf(tree, node),
                pruning_worked(fit, node),
                visible.about_its_split(node),
                about.about_its_pin(fit, node),
                about.about_its_test_rows(fit, node),
            )
        )
        self._find_rivals(tree, node)

    def _offer_tie_rules(self, tree: Tree) -> None:
        rules = [TieRule(kind) for kind in TieKind if kind is not TieKind.PREFER]
        rules += [TieRule(TieKind.PREFER, name) for name in tree.classes]
        current = self.workspace.document.settings.tie_rule
        self.tie_rule.offer(
            [(one.caption, one) for one in dict.fromkeys([*rules, current])], current
        )

    def _find_rivals(self, tree: Tree, node: int) -> None:
        if tree.has_rivals(node):
            self._finding_rivals.run(
                lambda progress: about_the_winner(Candidates(tree, node, progress)),
                lambda tie: self._rivals.say(tr("Its question won a tie. {tie}", tie=tie)),
                int(tree.sizes[node]) * len(tree.data.features),
            )
        else:
            self._finding_rivals.drop()
        if self._finding_rivals.is_running or not tree.has_rivals(node):
            self._rivals.say("")
