"""A leaf's label chosen by hand, and a tree grown by hand that nothing judges."""

from fractions import Fraction

from core.document import tree_edits
from core.formats.samples import open_sample
from core.tree.candidates import Candidates
from core.tree.costs import Cost, Costs
from gui.canvas.painter import Face
from tests.tables import document_of

POND = {"legs": [0] * 6 + [4] * 2, "kind": ["fish"] * 5 + ["bird"] + ["newt"] * 2}


def arrows(user):
    faces = (one for one in user.canvas.drawing.shapes(user.canvas.emphasis) if type(one) is Face)
    return [one.card.title for one in faces if one.box.arrow and one.standing.offers_labels]


def test_choosing_a_label_says_what_it_costs_and_leaves_the_vector(launch):
    user = launch(document_of(POND))
    user.click_node(2)
    vector = user.find("probabilityChart").accessibleDescription()
    user.choose("leafLabel", "bird")
    assert "You chose bird. That makes 4 more mistakes than fish." in user.text("inspector")
    assert user.find("probabilityChart").accessibleDescription() == vector
    assert user.card(2).badges == ("label chosen by hand", "not the majority")
    user.menu("Tree", "Pins…")
    assert user.table("pinTable") == [["At #2", "A leaf that says bird, where legs is low"]]
    user.find("pinsDialog").reject()
    user.activate()
    user.choose("leafLabel", "Let the count decide")
    assert (user.card(2).title, user.workspace.document.pins) == ("fish", ())
    user.undo()
    assert user.find("leafLabel").currentText() == "bird"


def test_costs_are_worked_and_can_be_left_to_decide_again(launch):
    user = launch(document_of(POND, costs=Costs((Cost("bird", "fish", Fraction(9)),))))
    user.click_node(2)
    assert "Saying fish costs 9 × 1/6 = 1.5000" in user.text("inspector")
    user.choose("leafLabel", "fish")
    user.choose("leafLabel", "Let the costs decide")
    assert (user.card(2).title, user.card(2).badges) == ("bird", ("not the majority",))


def test_an_arrow_follows_the_selected_label_or_by_hand_every_one(launch):
    user = launch(document_of(POND))
    assert arrows(user) == []
    user.click_node(3)
    assert arrows(user) == ["newt"]
    user.choose("growChoice", "By hand")
    user.window.commands["nextSplit"].trigger()
    user.settle()
    assert arrows(user) == ["fish", "newt"]


def test_by_hand_nothing_tells_of_the_best_question_until_it_is_asked_for(launch):
    user = launch(open_sample("penguins"))
    user.choose("growChoice", "By hand")
    tree = user.workspace.fit.tree
    worst = Candidates(tree, 0).leaders[-1].question
    user.workspace.attempt(tree_edits.pin, tree, 0, worst)
    user.settle()
    visible, content = user.workspace.visible_tree, user.canvas.drawing.placed[0].content
    said = user.text("inspector") + visible.in_brief(0, content) + visible.spoken(0, content)
    assert user.card(1).marks == ()
    assert not any(word in said.lower() for word in ("pinned", "loses", "flipper"))
    user.workspace.show_scores()
    assert "in gain against flipper" in user.text("inspector")
    assert user.card(1).marks == ()
