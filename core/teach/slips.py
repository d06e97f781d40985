"""The classic mistakes, and what a student is told of each."""

from enum import StrEnum, auto

from core.language import Message


class Slip(StrEnum):
    """A classic mistake, with an explanation of its own. Its value is the same in any language."""

    AVERAGE_FOR_POOLED = auto()
    POOLED_FOR_AVERAGE = auto()
    WRONG_ORDER = auto()
    LABEL_FOR_VECTOR = auto()
    VECTOR_FOR_LABEL = auto()
    COUNTS_FOR_SHARES = auto()
    UNWEIGHTED_IMPURITY = auto()
    GAIN_FOR_IMPURITY = auto()
    IMPURITY_FOR_GAIN = auto()
    SQUARES_ONLY = auto()
    NATURAL_LOG = auto()
    TIE_RULE = auto()
    SAME_VECTOR = auto()
    MAJORITY_FOR_CHEAPEST = auto()
    RULE_FOR_CHOSEN = auto()
    CELL_SWAPPED = auto()
    TOTAL_FOR_CELL = auto()
    COUNT_FOR_SHARE = auto()
    ERROR_FOR_ACCURACY = auto()
    ONE_CLASS_ONLY = auto()
    PRECISION_FOR_RECALL = auto()
    RECALL_FOR_PRECISION = auto()
    ACCURACY_FOR_CLASS = auto()
    OVER_ALL_ROWS = auto()
    TRAINING_FOR_TEST = auto()
    ALL_FOR_TEST = auto()
    NO_ROOT = auto()
    COSTS_SWAPPED = auto()
    MISTAKES_FOR_COST = auto()
    MEAN_FOR_TOTAL = auto()
    HALF_FOR_CUTOFF = auto()
    ODDS_FOR_CUTOFF = auto()
    WHOLE_SAVING = auto()
    ALL_THE_LEAVES = auto()
    SAVING_FOR_CP = auto()
    STRONGEST_LINK = auto()
    BEST_ON_TRAINING = auto()
    BEST_FOR_SIMPLEST = auto()
    SIMPLEST_FOR_BEST = auto()
    LABEL_NOT_SHARED = auto()
    GAP_MISCOUNTED = auto()
    SMALLER_CLASS = auto()
    SUM_IS_NOT_ONE = auto()
    WRONG_TURN = auto()
    NOT_THE_BEST = auto()
    PERCENT_SIGN = auto()
    ROUNDED = auto()

    @property
    def explanation(self) -> str:
        """What went wrong, without the right answer."""
        return _EXPLANATIONS[self]()


_EXPLANATIONS = {
    Slip.AVERAGE_FOR_POOLED: Message(
        "That is the unweighted average. Pooling weighs a larger leaf more."
    ),
    Slip.POOLED_FOR_AVERAGE: Message(
        "That is the pooled figure. The average gives each leaf one vote."
    ),
    Slip.WRONG_ORDER: Message(
        "Those are the right numbers, but the classes are in the wrong order."
    ),
    Slip.LABEL_FOR_VECTOR: Message("That is the label. The vector gives every class its share."),
    Slip.VECTOR_FOR_LABEL: Message("That is a vector. The label is the name of one class."),
    Slip.COUNTS_FOR_SHARES: Message("Those are counts. Divide each by the number of rows."),
    Slip.UNWEIGHTED_IMPURITY: Message(
        "That is unweighted. Weight each branch by its share of the rows."
    ),
    Slip.GAIN_FOR_IMPURITY: Message(
        "That is the gain: how far the impurity fell, not what is left."
    ),
    Slip.IMPURITY_FOR_GAIN: Message(
        "That is the impurity that is left. The gain is how far it fell."
    ),
    Slip.SQUARES_ONLY: Message("That is the sum of the squared shares. Gini is 1 minus that."),
    Slip.NATURAL_LOG: Message("That uses the natural logarithm. Entropy is in bits, so use log₂."),
    Slip.TIE_RULE: Message("That class is among the tied, but the stated rule picks another."),
    Slip.SAME_VECTOR: Message("Sharing a label does not make the shares equal."),
    Slip.MAJORITY_FOR_CHEAPEST: Message(
        "That class has the most rows, but the label is the one that costs least."
    ),
    Slip.CELL_SWAPPED: Message(
        "That is the opposite mistake. Keep what a row is apart from what the tree says."
    ),
    Slip.TOTAL_FOR_CELL: Message(
        "That is a whole line of the matrix. Count only the rows that fit both parts."
    ),
    Slip.COUNT_FOR_SHARE: Message(
        "That is a count. Divide it by the number of rows that it is out of."
    ),
    Slip.ERROR_FOR_ACCURACY: Message(
        "That is the share that it gets wrong. Accuracy is the share that it gets right."
    ),
    Slip.ONE_CLASS_ONLY: Message(
        "That counts one class. Accuracy counts the right answers of every class."
    ),
    Slip.PRECISION_FOR_RECALL: Message(
        "That is the precision. Recall is out of the rows that really are that class."
    ),
    Slip.RECALL_FOR_PRECISION: Message(
        "That is the recall. Precision is out of the rows that the tree calls that class."
    ),
    Slip.ACCURACY_FOR_CLASS: Message(
        "That is the accuracy, over every class. This score is about one class."
    ),
    Slip.OVER_ALL_ROWS: Message(
        "That is out of all the rows. This score is out of only some of them."
    ),
    Slip.TRAINING_FOR_TEST: Message("That is the training score. The tree has seen those rows."),
    Slip.ALL_FOR_TEST: Message("That takes in the training rows too. Use the test rows alone."),
    Slip.NO_ROOT: Message("That is the mean squared error. Take its square root."),
    Slip.COSTS_SWAPPED: Message(
        "That has the costs the wrong way round. Check which mistake costs what."
    ),
    Slip.MISTAKES_FOR_COST: Message(
        "That is the number of mistakes. Multiply each kind by its cost."
    ),
    Slip.MEAN_FOR_TOTAL: Message("That is the cost for each row, not the total."),
    Slip.HALF_FOR_CUTOFF: Message(
        "One half is the cut-off only while both mistakes cost the same."
    ),
    Slip.ODDS_FOR_CUTOFF: Message(
        "That divides one cost by the other. Divide it by the sum of both."
    ),
    Slip.WHOLE_SAVING: Message(
        "That goes by all that the branch saves. Divide by the leaves that it adds."
    ),
    Slip.ALL_THE_LEAVES: Message(
        "That divides by all its leaves. Pruning keeps one, so it adds one fewer."
    ),
    Slip.SAVING_FOR_CP: Message(
        "That is what each added leaf saves. Divide it by the root's risk."
    ),
    Slip.STRONGEST_LINK: Message(
        "That branch saves most for each added leaf. The weakest goes first."
    ),
    Slip.BEST_ON_TRAINING: Message(
        "That does best on the training rows, as the largest tree always does."
    ),
    Slip.BEST_FOR_SIMPLEST: Message(
        "That has the best score. The rule takes the smallest tree that comes near it."
    ),
    Slip.SIMPLEST_FOR_BEST: Message(
        "That tree comes near, but another has a better cross-validated score."
    ),
    Slip.RULE_FOR_CHOSEN: Message("The counts would say that, but a label chosen by hand stands."),
    Slip.LABEL_NOT_SHARED: Message("The difference is right, but not the label."),
    Slip.GAP_MISCOUNTED: Message("The label is right, but not the difference."),
    Slip.SMALLER_CLASS: Message("Another class has more rows there."),
    Slip.SUM_IS_NOT_ONE: Message("The shares in a vector add up to 1, and those do not."),
    Slip.WRONG_TURN: Message("It takes another branch on the way down."),
    Slip.NOT_THE_BEST: Message("Another question does better. Score each one, and compare."),
    Slip.PERCENT_SIGN: Message("That is 100 times too large. A percentage needs its % sign."),
    Slip.ROUNDED: Message("That is close, but not close enough. Keep more decimals as you work."),
}
