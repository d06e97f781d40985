"""Reading one node: its label and why, its impurity, and what the marks on its card mean."""

from functools import partial

from core.document import tree_edits
from core.explain import labels, member, stops
from core.explain import node as about
from core.explain.arithmetic import Mix
from core.explain.estimates import estimates_compared, estimates_worked
from core.explain.pruning import pruning_worked
from core.fit import Fit
from core.language import tr
from core.tree.ties import TieKind, TieRule
from core.tree.tree import Tree
from core.words import sentences
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.view import View
from gui.inspector.label_choice import LabelChoice
from gui.inspector.parts import Prediction
from gui.widgets.controls import STRETCH, Button, Choice, boxed, column, named, row
from gui.widgets.text import Label, Paragraph


class OneNode(View):
    """All that stands after the chart while one node is selected."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self._what, self._label = Label(role="heading"), Prediction("predictedLabel")
        self._label_choice, self._has_tools = LabelChoice(workspace), True
        self._why, self._costs = Paragraph(role="muted"), Paragraph(role="figures")
        self._same_label = Button(
            tr("All leaves with this label"),
            actions.runner("sameLabel"),
            "inline",
            "sameLabelButton",
        )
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
                gap=12,
                margins=(0, 4, 0, 0),
                grow=self.tie_rule,
            )
        )
        self._impurity_name, self._impurity = Label(role="heading"), Paragraph()
        self._notes, self._found = Paragraph(role="small"), Paragraph(role="small")
        self._of_forest = named(Paragraph(), "allowedColumns")
        self._of_forest.setContentsMargins(0, 0, 0, 6)
        self._searching = Latest(workspace.jobs, tr("Scoring the node's questions"))
        scores = column(6, self._impurity_name, self._impurity, 3, self._found, gap=3)
        self._compared = Paragraph(role="figures")
        self._estimates = Paragraph(role="small")
        heading = Label(tr("Estimated mistakes"), "heading")
        self._pruning = boxed(column(6, heading, self._compared, 3, self._estimates, gap=3))
        self.setLayout(
            column(
                self._of_forest,
                self._what,
                self._label,
                self._label_choice,
                self._costs,
                self._why,
                self._tie_row,
                self.full_only_box(scores),
                self._notes,
                self._pruning,
                self.full_only_box(row(self._same_label, STRETCH)),
                gap=3,
            )
        )

    def show_tools(self, are_wanted: bool) -> None:
        """Without them, the label is only to be read."""
        self._has_tools = are_wanted
        self._hear(Change.FIT)

    def refresh(self, change: Change) -> None:
        workspace, node = self.workspace, self.workspace.node
        fit, visible = workspace.fit_at_selection, workspace.visible_tree
        if fit is None or visible is None:
            return
        tree = fit.tree
        self._show_label(fit, node)
        self._of_forest.say(member.about_a_node(fit, node))
        is_one_of_many = bool(tree.classes and tree.is_leaf[node]) and len(tree) > 1
        self._same_label.setVisible(self._has_tools and is_one_of_many and bool(workspace.fit))
        test_rows = (
            about.about_its_test_rows(fit, node, workspace.level) if workspace.shows_test else ""
        )
        # The estimates tell of the nodes below, so they wait until nothing is hidden.
        has_estimates = bool(tree.estimates and workspace.fit and tree.sizes[node])
        self._pruning.setVisible(has_estimates and not workspace.is_simple)
        if has_estimates:
            self._compared.say(estimates_compared(tree, node))
            self._estimates.say(estimates_worked(tree, node))
        if workspace.is_simple:
            self._notes.say(test_rows)
            return
        self._impurity_name.setText(tree.settings.criterion.impurity.full())
        self._impurity.say(Mix.of(tree, tree.rows(node)).worked_alone)
        self._notes.say(
            sentences(
                stops.why_it_is_a_leaf(tree, node),
                pruning_worked(fit, node),
                visible.about_its_split(node) if workspace.shows_best else "",
                about.about_its_pin(fit, node)
                if workspace.shows_best and not workspace.previewed
                else "",
                test_rows,
            )
        )
        self._search_again(tree, node)

    def _show_label(self, fit: Fit, node: int) -> None:
        tree, level, is_simple = fit.tree, self.workspace.level, self.workspace.is_simple
        heading, is_leaf = tree.task.predicted(), bool(tree.is_leaf[node])
        if is_leaf and (is_simple or tree.settings.by_hand):
            heading = tr("This leaf says")
        elif is_simple:
            heading = tr("As a leaf, it would say")
        self._what.setText(heading)
        can_choose = is_leaf and bool(tree.classes) and self._has_tools and not fit.member
        self._label.show_node(fit, node, level)
        self._label.setVisible(not can_choose)
        self._label_choice.setVisible(can_choose)
        if can_choose:
            self._label_choice.show_leaf(fit, node)
        is_worked = not is_simple and labels.has_costs(tree)
        worked = labels.worked_label(tree, node).costs if is_worked else ()
        self._costs.say("\n".join(cost.line for cost in worked))
        self._why.say(about.why_this_prediction(fit, node, level))
        self._tie_row.setVisible(
            bool(tree.classes and (not is_simple or tree.decisions[node].tied))
        )
        self._offer_tie_rules(tree)

    def _offer_tie_rules(self, tree: Tree) -> None:
        rules = [TieRule(kind) for kind in TieKind if kind is not TieKind.PREFER]
        rules += [TieRule(TieKind.PREFER, name) for name in tree.classes]
        current = self.workspace.document.settings.tie_rule
        self.tie_rule.offer(
            [(one.caption, one) for one in dict.fromkeys([*rules, current])], current
        )

    def _search_again(self, tree: Tree, node: int) -> None:
        """For what growth does not keep: what Gini would have asked."""
        shows_best = self.workspace.shows_best
        has_tie = shows_best and tree.has_rivals(node)
        self._searching.drop()
        self._found.say(tr("Its question won a tie (=). Splits shows why.") if has_tie else "")
        if shows_best and not has_tie and stops.has_stalled_on_mistakes(tree, node):
            cells = int(tree.sizes[node]) * len(tree.data.features)
            work = partial(stops.what_gini_would_do, tree, node)
            self._searching.run(work, self._found.say, cells)
