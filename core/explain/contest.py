"""The user's tree against the computer's trees of the same size."""

from dataclasses import dataclass, replace
from enum import Enum
from math import isclose

import numpy as np

from core.document.document import Document, Edit
from core.evaluate.best import Best, why_no_best
from core.evaluate.sampling import hold_out
from core.evaluate.scores import Scores, held_out_scores, training_scores
from core.explain.summary import leaf_count
from core.fit import Fit
from core.language import Message, tr, tr_n
from core.tree.pins import Pin
from core.tree.settings import PRUNINGS
from core.tree.tasks import REGRESSION
from core.words import in_a_row, measure, percent, sentences

TEST_SHARE = 0.25


class Side(Enum):
    """Whose tree it is. The value is its caption."""

    YOURS = Message("Your tree")
    GREEDY = Message("The greedy search")
    BEST = Message("The best possible")


_TEST_VERDICTS = {
    (Side.YOURS,): Message("On rows that no tree has seen, your tree does best."),
    (Side.GREEDY,): Message("On rows that no tree has seen, the greedy search does best."),
    (Side.BEST,): Message("On rows that no tree has seen, the third tree does best."),
    (Side.YOURS, Side.GREEDY): Message(
        "On rows that no tree has seen, your tree and the greedy search share first place."
    ),
    (Side.YOURS, Side.BEST): Message(
        "On rows that no tree has seen, your tree and the third share first place."
    ),
    (Side.GREEDY, Side.BEST): Message(
        "On rows that no tree has seen, the computer's two trees share first place."
    ),
    tuple(Side): Message("On rows that no tree has seen, all three trees do equally well."),
}


@dataclass(frozen=True)
class Contest:
    """`best` is None until the exact search gives a tree, and wherever it cannot."""

    yours: Fit
    greedy: Fit
    best: Best | None = None

    @property
    def fits(self) -> dict[Side, Fit]:
        """The two or three trees."""
        third = {Side.BEST: self.best.fit} if self.best else {}
        return {Side.YOURS: self.yours, Side.GREEDY: self.greedy, **third}

    @property
    def verdict(self) -> str:
        """How the user's tree stands on the training rows, in a sentence."""
        yours, greedy = (training_scores(one).loss for one in (self.yours, self.greedy))
        is_level, best = isclose(yours, greedy), self.best
        if best is None:
            if is_level:
                return tr("You are level with the greedy search.")
            if yours < greedy:
                return tr("You beat the greedy search.")
            return tr("The greedy search beats your tree.")
        if yours <= best.mistakes:
            return self._unbeaten(best, round(yours), round(greedy))
        gap = round(yours) - best.mistakes
        if yours < greedy:
            return tr_n(
                "You beat the greedy search, but a tree of this size can make {count} "
                "mistake fewer.",
                "You beat the greedy search, but a tree of this size can make {count} "
                "fewer mistakes.",
                gap,
            )
        if is_level:
            return tr_n(
                "You are level with the greedy search, but a tree of this size can make {count} "
                "mistake fewer.",
                "You are level with the greedy search, but a tree of this size can make {count} "
                "fewer mistakes.",
                gap,
            )
        if best.mistakes < greedy:
            return tr("The greedy search beats your tree, but even it is not the best.")
        return tr_n(
            "The computer makes {count} mistake fewer than you.",
            "The computer makes {count} fewer mistakes than you.",
            gap,
        )

    def _unbeaten(self, best: Best, yours: int, greedy: int) -> str:
        if yours < best.mistakes:
            return tr("You beat every tree that the computer has found.")
        if (leaves := len(best.fit.tree.leaves)) < len(self.yours.tree.leaves):
            return tr_n(
                "The computer does just as well as you with only {count} leaf.",
                "The computer does just as well as you with only {count} leaves.",
                leaves,
            )
        if not best.is_proven:
            return tr("The computer has found no tree of this size that beats yours.")
        if yours < greedy:
            return tr("You beat the greedy search, and no tree of this size does better.")
        return tr("No tree of this size makes fewer mistakes than yours.")

    @property
    def caveats(self) -> str:
        """Why there is no third tree, and where the user's plays by other rules."""
        tree = self.yours.tree
        is_two_way = len(tree) == 2 * len(tree.leaves) - 1
        return sentences(
            why_no_best(self.greedy),
            "" if is_two_way else tr("The computer asks only questions with two answers."),
            about_costs(self.yours.document),
        )

    @property
    def test_winners(self) -> tuple[Side, ...]:
        """The trees that do best on the test rows; none if there are no test rows."""
        scores = {side: held_out_scores(fit) for side, fit in self.fits.items()}
        losses = {side: own.loss for side, own in scores.items() if own}
        return tuple(side for side in losses if isclose(losses[side], min(losses.values())))

    @property
    def test_verdict(self) -> str:
        """Who wins on the test rows, or why no one can."""
        if winners := self.test_winners:
            return _TEST_VERDICTS[winners]()
        return tr("These trees were built on every row, so no row is left to test them fairly.")


def about_costs(document: Document) -> str:
    """A warning, if the document sets costs."""
    if document.settings.costs.apply_to(document.classes):
        return tr("The costs play no part here: every mistake counts as one.")
    return ""


def mistake_count(count: int) -> str:
    """As in "6 mistakes"."""
    return tr_n("{count} mistake", "{count} mistakes", count)


def loss_text(scores: Scores) -> str:
    """Its mistakes, or for regression its typical error."""
    if scores.task is REGRESSION:
        return tr("off by about {error}", error=measure(scores.score, 2))
    return mistake_count(round(scores.loss))


def standing(fit: Fit) -> str:
    """As in "6 mistakes, 2 leaves"."""
    return in_a_row([loss_text(training_scores(fit)), leaf_count(fit.tree)])


def rows_caption(count: int, *, is_test: bool) -> str:
    """What a count of mistakes was made on."""
    if is_test:
        return tr_n("on {count} test row", "on {count} test rows", count)
    return tr_n("on {count} training row", "on {count} training rows", count)


def take(document: Document, other: Fit) -> Edit:
    """Make another tree of this table the user's own, to go on with by hand."""
    tree = other.tree
    pins = tuple(
        Pin(tree.steps(node), tree.question(node))
        for node in np.flatnonzero(~tree.is_leaf).tolist()
    )
    settings = document.settings.changed(by_hand=True, max_leaves=None, **dict.fromkeys(PRUNINGS))
    return Edit(tr("Take the computer's tree"), replace(document, settings=settings, pins=pins))


def fresh_start_name() -> str:
    """What `fresh_start` is called."""
    return tr("Hold out {share} and build again", share=percent(TEST_SHARE))


def fresh_start(document: Document) -> Edit:
    """Hold rows out, and drop the pins, which were chosen with those rows in sight."""
    held_out = hold_out(document, TEST_SHARE, document.sampling.seed).document
    return Edit(fresh_start_name(), replace(held_out, pins=()))
