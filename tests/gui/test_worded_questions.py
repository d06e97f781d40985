import pytest

from core.document import tree_edits
from core.fit import fit
from core.table.columns.cuts import Comparison
from tests.gui.touring import every_page
from tests.tables import diary


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("phone", "Often", "phone at least Often"),
        ("bedtime", "23:00", "bedtime no earlier than 23:00"),
    ],
)
def test_every_page_shows_a_tree_whose_yes_is_the_high_side(launch, name, value, text):
    document = diary()
    column = document.table.named(name)
    question = column.question_worded(Comparison.AT_LEAST, column.scale.read(value))
    user = launch(tree_edits.pin(document, fit(document).tree, 0, question).document)
    for _ in every_page(user):
        user.window.grab()
    assert f"First question: {text}." in user.tree
    assert user.workspace.document.pins[0].question == question
