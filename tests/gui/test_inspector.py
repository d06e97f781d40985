"""A probability vector is not a label."""

import pytest
from PySide6.QtWidgets import QApplication

from core.document.tree_edits import change_setting
from core.explain.veil import Veil
from core.formats.opening import open_named
from core.formats.samples import open_sample
from core.tree.criteria import Criterion
from core.tree.methods import Method
from tests.gui.seeing import painted
from tests.gui.user import CTRL, SHIFT, Key
from tests.tables import CASES, document_of


def counts_table(user, classes, leaves):
    user.menu("File", "New table from counts")
    for _ in classes[2:]:
        user.click("addClass")
    if len(leaves) == 1:
        user.click("removeLeaf")
    for place, name in enumerate(classes, 1):
        user.edit(0, place, name, "countsTable")
    for row, counts in enumerate(leaves, 1):
        for place, count in enumerate(counts, 1):
            user.edit(row, place, str(count), "countsTable")
    user.click("countsDone")


def both_leaves(user):
    user.click_node(2)
    user.click_node(3, CTRL)


def test_one_label_two_vectors(user):
    user.open_sample("service_requests")
    user.click_node(2)
    user.click("sameLabelButton")
    assert user.table("vectorTable") == [
        ["#2", "25", "0.6000", "0.4000"],
        ["#3", "50", "0.7000", "0.3000"],
    ]
    assert "one label, Routine" in user.report
    assert "differs by 0.1000" in user.report


def test_three_classes(user):
    user.open_sample("inspections")
    assert user.report == (
        "Class order (Low, Moderate, High): probabilities (0.4500, 0.3500, "
        "0.2000), predicted label Low."
    )
    assert "22 of the 40 rows are not Low" in user.text("inspector")


def test_pooled_beside_averaged(user):
    user.open_sample("pooling")
    both_leaves(user)
    assert user.table("poolTable")[0] == ["Routine", "0.6800", "0.6500"]
    for words in ("68/100 = 0.6800", "#2 20/100 = 0.2", "#3 80/100 = 0.8", "(12/20 + 56/80) / 2"):
        assert words in user.text("comparison")
    user.click_node(1, CTRL)
    assert "Each row counts once" in user.text("comparison")
    assert user.table("poolTable")[0] == ["Routine", "0.6800", "0.6800"]


def test_pooling_typed_counts(user):
    counts_table(user, ["X", "other"], [(15, 10), (42, 18)])
    both_leaves(user)
    assert "57/85 = 0.6706" in user.text("comparison")
    assert user.table("poolTable")[0] == ["X", "0.6706", "0.6500"]


def test_gini_of_typed_counts(user):
    counts_table(user, ["churn", "stay"], [(4, 1), (1, 4)])
    assert "= 1/2 = 0.5000" in user.text("inspector")
    assert "= 8/25 = 0.3200" in user.text("splitsPanel")


@pytest.mark.parametrize(
    ("classes", "counts", "ending"),
    [
        ("AB", (14, 6), "(0.7000, 0.3000), predicted label A."),
        (("Red", "Blue", "Green"), (6, 9, 5), "(0.3000, 0.4500, 0.2500), predicted label Blue."),
    ],
)
def test_one_leaf_of_typed_counts(user, classes, counts, ending):
    counts_table(user, classes, [counts])
    assert user.report.endswith(ending)


def test_counts_reopen_and_the_bars_follow(user):
    user.open_sample("inspections")
    user.menu("Table", "Edit as counts")
    user.edit(1, 3, "48", "countsTable")
    assert list(user.find("probabilityChart").bars.opts["height"]) == [18 / 80, 14 / 80, 48 / 80]
    user.edit(1, 3, "-2", "countsTable")
    assert "whole number" in user.text("notices")
    user.undo()
    assert user.table("countsTable")[1] == ["A", "18", "14", "8"]


def test_pooling_means(user):
    user.open_sample("auto_mpg")
    both_leaves(user)
    assert user.table("poolTable")[0][1] == "23.4459"


def test_why_count_over_n(user):
    user.click_node(2)
    user.click("whyCountFold")
    assert "p = 2/3 = 0.6667" in user.text("inspector")
    viewport = user.reach("likelihoodPlot").viewport()
    user.drag(
        viewport, user.plot_point("likelihoodPlot", 0.6), user.plot_point("likelihoodPlot", 0.5)
    )
    assert "At p = 0.5000, these counts are 0.844 times as likely" in user.text("inspector")
    user.click_node(3)
    assert user.find("likelihoodPlot").marker == 0


def test_trying_a_case(user, replies, tmp_path):
    user.tab("Row")
    user.fill("case:visits", "2", enter=False)
    assert "never saw a blank" in user.text("tryCaseForm")
    user.fill("case:late_payment", "0", enter=False)
    assert "Leaf #4, with" in user.text("tryCaseForm")
    assert user.canvas.emphasis.lit == {0, 1, 3}
    replies.file = tmp_path / "case.svg"
    user.click("exportButton")
    user.click("go")
    user.activate()
    assert "It is 2: yes." in replies.file.read_text("utf-8")
    user.click("keepCase")
    assert user.table("dataGrid")[-1] == ["", "2", "0", ""]
    assert user.column("predicted")[-1] == "stay"
    user.click_cell(user.grid, 8, "visits")
    assert user.find("case:visits").text() == "5"
    user.fill("case:visits", "few", enter=False)
    assert "“few” is not a number" in user.text("tryCaseForm")


def test_rules_follow_edits_and_can_be_copied_and_saved(user, replies, tmp_path):
    user.press(Key.Key_R, CTRL)
    assert (
        "If visits ≤ 3 and late_payment > 0.5, then predict churn"
        in user.find("rulesText").toPlainText()
    )
    user.edit(5, "label", "churn")
    user.choose("rulesFormat", "Python")
    user.click("copyRules")
    assert "visits" not in QApplication.clipboard().text()
    replies.file = tmp_path / "tree.py"
    user.click("saveRules")
    assert replies.file.read_text("utf-8") == QApplication.clipboard().text()


def page(user):
    tabs = user.find("inspectorTabs")
    return tabs.tabText(tabs.currentIndex())


def chart_texts(user):
    return [one.text for one in painted(user.find("probabilityChart"))]


@pytest.mark.parametrize("sample", ["churn", "penguins", "credit", "voting", "auto_mpg"])
def test_a_node_is_read_without_scrolling(user, sample):
    user.window.resize(1366, 720)
    user.workspace.open(open_sample(sample))
    user.settle()
    for node in range(len(user.workspace.fit.tree)):
        user.workspace.select(node)
        user.settle()
        user.settle()
        assert user.find("nodePage").scroller.verticalScrollBar().maximum() == 0, node


def test_each_bar_has_its_share_and_its_count(user):
    user.open_sample("penguins")
    user.click_node(2)
    assert chart_texts(user)[3:6] == ["0.6977", "Adelie", "150 of 215"]
    assert "0.6977" not in user.text("inspector")


def test_fifty_classes_with_long_names_are_all_read(user):
    names = [f"a class with a long name {number}" for number in range(50)]
    user.workspace.open(document_of({"x": [1] * 50, "y": names}))
    user.settle()
    user.settle()
    texts = " ".join(chart_texts(user))
    assert all(f"{number} " in texts for number in range(50))
    assert (texts.count("1 of 50"), texts.count("0.0200"), texts.count("…")) == (50, 50, 0)


def test_a_revealed_node_says_nothing_of_hidden_children(user):
    user.open_sample("service_requests")
    assert "Every branch says Routine" in user.text("inspector")
    user.workspace.set_veil(Veil(labels=True))
    user.click_node(1)
    assert "Largest share" in user.text("inspector")
    assert "Every branch" not in user.text("inspector")
    user.click_cell(user.grid, 0, 1)
    assert page(user) == "Node"


def test_a_click_on_a_row_explains_it_and_one_on_a_node_turns_back(user):
    report = user.report
    user.click_cell(user.grid, 6, "visits")
    for words in ("Why does the tree say churn for G?", "visits ≤ 3?", "It is 2: yes.", "Leaf #5"):
        assert words in user.text("inspector")
    assert user.report == report
    user.press(Key.Key_Up)
    assert "Right: F is stay." in user.text("inspector")
    user.click_node(2)
    assert page(user) == "Node"


def test_typing_in_a_cell_keeps_the_node_in_sight(user):
    user.click_cell(user.grid, 5, "label")
    user.type("churn")
    assert page(user) == "Node"
    user.press(Key.Key_Return)
    assert page(user) == "Node"
    assert chart_texts(user)[3:6] == ["0.5000", "churn", "3 of 6"]


def test_a_chosen_row_page_follows_edits(user):
    user.tab("Row")
    user.edit(6, "visits", "9")
    user.press(Key.Key_Up)
    assert "Why does the tree say stay for G?" in user.text("inspector")


def test_the_page_holds_still_for_rules_many_rows_and_lessons(user):
    user.click_cell(user.grid, 1, "visits")
    user.click_cell(user.grid, 3, "visits", SHIFT)
    assert page(user) == "Node"
    user.window.point_at("tie_rule")
    user.click_cell(user.grid, 0, "visits")
    assert page(user) == "Node"
    user.window.point_at("")
    user.press(Key.Key_2, CTRL)
    user.click_cell(user.grid, 1, "visits")
    user.press(Key.Key_2, CTRL)
    assert page(user) == "Node"
    user.tab("Rules")
    user.click_cell(user.grid, 2, "visits")
    user.click_node(2)
    assert page(user) == "Rules"


def test_the_smallest_change_is_one_click_away_and_only_then_is_a_case_tried(user):
    user.click_cell(user.grid, 6, "visits")
    assert "visits 2 → above 3 would make it stay." in user.text("inspector")
    assert user.workspace.marks.trace is None
    user.click("tryChange")
    assert "Why does the tree say stay for this case?" in user.text("inspector")
    assert (user.find("case:visits").text(), user.workspace.marks.trace.leaf) == ("4", 2)
    user.click("resetCase")
    assert (user.find("case:visits").text(), user.workspace.marks.trace) == ("2", None)


def test_the_rules_of_a_huge_tree_are_shown_in_part_and_copied_whole(launch):
    user = launch(
        document_of({"x": range(1100), "y": range(1100)}, criterion="squared_error", max_depth=None)
    )
    user.tab("Rules")
    assert user.find("rulesText").toPlainText().endswith("Copy or save to see the rest.")
    user.click("copyRules")
    assert QApplication.clipboard().text().count("then predict") == 1100


def test_c45_shows_its_estimates_unless_something_is_hidden(launch):
    document = open_named(str(CASES / "textbook" / "raising.arff")).document
    user = launch(change_setting(document, "like", Method.J48).document)
    assert "so the branch was raised" in user.text("inspector")
    assert "As a leaf: 10.2182" in user.text("inspector")
    user.window.commands["hideLabels"].trigger()
    user.settle()
    assert "Estimated mistakes" not in user.text("inspector")


def test_it_says_when_gini_would_have_gone_on(launch):
    document = open_named(str(CASES / "textbook" / "loans.csv")).document
    user = launch(change_setting(document, "criterion", Criterion.MISTAKES).document)
    user.wait_until(lambda: "Gini would have gone on" in user.text("inspector"))
    assert "10 − 7 = 3" in user.text("inspector")
