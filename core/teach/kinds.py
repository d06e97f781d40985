"""Every kind of question and every goal, with a caption and the keys that a form for it needs."""

from dataclasses import dataclass, field
from enum import Enum, auto

from msgspec import structs

from core.language import Message
from core.teach import asking


class Holds(Enum):
    """The sort of value that a key takes, as a lesson file writes it."""

    TEXT = auto()
    LINES = auto()  # a list of texts
    ANSWERS = auto()  # a text or a number, or a list of them
    PLACE = auto()  # of one of the question's choices, from 1
    COUNT = auto()
    SHARE = auto()  # from 0 to 1
    FLAG = auto()
    OPTION = auto()  # one of the key's `options`
    NODE = auto()  # its number, from 1
    TWO_NODES = auto()
    SELECTION = auto()  # a node's number, a list of them, or "leaf"
    CLASS = auto()
    CLASS_ORDER = auto()
    COLUMN = auto()
    CANDIDATE = auto()  # a question for a node, as it is worded
    ROW = auto()  # its name, or its number from 1
    CELL = auto()  # [row, column, value]
    TIE_RULE = auto()
    COSTS = auto()  # [[actual, predicted, cost], …]
    SETTINGS = auto()
    FOREST = auto()


@dataclass(frozen=True)
class Key:
    """One line of a form."""

    caption: Message
    holds: Holds
    options: dict[str, Message] = field(default_factory=dict)


_ASK_KEYS = {
    "text": Key(Message("Question"), Holds.TEXT),
    "answer": Key(Message("Right answers"), Holds.ANSWERS),
    "choices": Key(Message("Choices"), Holds.LINES),
    "hints": Key(Message("A hint for each choice"), Holds.LINES),
    "hide": Key(Message("Hide labels and scores until it is answered"), Holds.FLAG),
    "node": Key(Message("Node"), Holds.NODE),
    "nodes": Key(Message("Nodes"), Holds.TWO_NODES),
    "order": Key(Message("Class order"), Holds.CLASS_ORDER),
    "tie_rule": Key(Message("Tie rule"), Holds.TIE_RULE),
    "class": Key(Message("Class"), Holds.CLASS),
    "column": Key(Message("Column"), Holds.COLUMN),
    "question": Key(Message("Question"), Holds.CANDIDATE),
    "row": Key(Message("Row"), Holds.ROW),
    "rows": Key(
        Message("Rows"),
        Holds.OPTION,
        {"training": Message("Training rows"), "test": Message("Test rows")},
    ),
    "actual": Key(Message("Actual class"), Holds.CLASS),
    "predicted": Key(Message("Predicted class"), Holds.CLASS),
    "costs": Key(Message("Costs"), Holds.COSTS),
    "always": Key(Message("One label for every row"), Holds.CLASS),
    "by": Key(Message("Prune by"), Holds.OPTION, {"alpha": Message("Alpha"), "cp": Message("cp")}),
    "one_error": Key(Message("One standard error"), Holds.FLAG),
}
_RIGHT_CHOICE = Key(Message("Right choice"), Holds.PLACE)


@dataclass(frozen=True)
class AskKind:
    """One kind of `ask`."""

    shape: type[asking.Ask]
    caption: Message
    needs_classes: bool = False

    @property
    def keys(self) -> dict[str, Key]:
        """By their names in a file. Only those without a default in `shape` must be given."""
        keys = {one.encode_name: _ASK_KEYS[one.encode_name] for one in structs.fields(self.shape)}
        return keys | {"answer": _RIGHT_CHOICE} if self.shape is asking.AskChoice else keys


# By `kind`, which the first has none of.
ASK_KINDS = {
    str(kind.shape.__struct_config__.tag or ""): kind
    for kind in (
        AskKind(asking.AskInWords, Message("Your own question")),
        AskKind(asking.AskChoice, Message("Multiple choice")),
        AskKind(asking.AskLands, Message("Which leaf a row lands in")),
        AskKind(asking.AskLabel, Message("A node's label"), True),
        AskKind(asking.AskVector, Message("A node's probability vector"), True),
        AskKind(asking.AskCompare, Message("Compare two nodes"), True),
        AskKind(asking.AskPooled, Message("Pool two nodes")),
        AskKind(asking.AskAverage, Message("Average two nodes")),
        AskKind(asking.AskImpurity, Message("A node's impurity")),
        AskKind(asking.AskWeightedImpurity, Message("A question's weighted impurity")),
        AskKind(asking.AskGain, Message("A question's gain")),
        AskKind(asking.AskBestQuestion, Message("The best first question")),
        AskKind(asking.AskTestScore, Message("The score on the test rows")),
        AskKind(asking.AskCell, Message("A cell of the confusion matrix"), True),
        AskKind(asking.AskAccuracy, Message("Accuracy"), True),
        AskKind(asking.AskRecall, Message("Recall"), True),
        AskKind(asking.AskPrecision, Message("Precision"), True),
        AskKind(asking.AskTotalCost, Message("The total cost"), True),
        AskKind(asking.AskCheaperLabel, Message("The label that costs least"), True),
        AskKind(asking.AskCutoff, Message("The cut-off"), True),
        AskKind(asking.AskBranchWorth, Message("A branch's alpha or cp")),
        AskKind(asking.AskPrunedFirst, Message("Which branch is pruned first")),
        AskKind(asking.AskBestSize, Message("The best size of tree")),
    )
}

# The keys of `done_when`.
GOALS = {
    "selected": Key(Message("Select a node"), Holds.SELECTION),
    "row": Key(Message("Select a row"), Holds.ROW),
    "cell": Key(Message("Change a cell"), Holds.CELL),
    "table_edited": Key(Message("Edit the table"), Holds.FLAG),
    "first_column": Key(Message("Ask first about a column"), Holds.COLUMN),
    "settings": Key(Message("Choose settings"), Holds.SETTINGS),
    "pinned": Key(Message("Choose a question or a label by hand"), Holds.FLAG),
    "labelled": Key(Message("Label a leaf by hand"), Holds.FLAG),
    "pruned": Key(Message("Prune the tree"), Holds.FLAG),
    "traced": Key(Message("Try a case"), Holds.FLAG),
    "compared": Key(Message("Compare with the computer"), Holds.FLAG),
    "tested": Key(Message("Compare, and then test"), Holds.FLAG),
    "leaves_at_least": Key(Message("Have at least so many leaves"), Holds.COUNT),
    "leaves_at_most": Key(Message("Have at most so many leaves"), Holds.COUNT),
    "mistakes_at_most": Key(Message("Make at most so many mistakes"), Holds.COUNT),
    "has_test_rows": Key(Message("Hold out test rows"), Holds.FLAG),
    "test_share_at_least": Key(Message("Hold out at least this share"), Holds.SHARE),
    "test_accuracy_at_least": Key(Message("Reach this accuracy on the test rows"), Holds.SHARE),
    "recall_at_least": Key(Message("Reach this recall"), Holds.SHARE),
    "precision_at_least": Key(Message("Reach this precision"), Holds.SHARE),
    "cost_at_most": Key(Message("Bring the total cost down to this"), Holds.COUNT),
    "entries_at_least": Key(Message("Keep so many trees in the journal"), Holds.COUNT),
    "forest": Key(Message("Choose the forest's settings"), Holds.FOREST),
    "trees_at_least": Key(Message("Grow at least so many trees"), Holds.COUNT),
    "opened_tree": Key(Message("Open one of the forest's trees"), Holds.FLAG),
    "votes_disagree": Key(Message("Find a row where counting and averaging disagree"), Holds.FLAG),
}
