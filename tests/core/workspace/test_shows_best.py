from core.document import tree_edits
from core.formats.opening import open_named
from core.workspace.workspace import Workspace
from tests.core.hand_runner import HandRunner


def test_by_hand_hides_the_best_until_asked_and_again_when_entered_anew():
    workspace = Workspace(HandRunner(), open_named("sample:play_tennis").document)
    assert workspace.shows_best
    workspace.attempt(tree_edits.change_setting, "by_hand", True)
    assert not workspace.shows_best
    workspace.show_scores()
    workspace.attempt(tree_edits.change_setting, "max_depth", 3)
    assert workspace.shows_best
    workspace.attempt(tree_edits.change_setting, "by_hand", False)
    workspace.attempt(tree_edits.change_setting, "by_hand", True)
    assert not workspace.shows_best
