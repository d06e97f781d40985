"""What a step will say and ask on its own set-up, with the right answer, for its writer to see."""

from dataclasses import dataclass

from core.errors import InputError
from core.fit import Fit, cells_to_fit, fit
from core.language import Message
from core.progress import Progress
from core.teach.authoring.draft import Draft, DraftStep
from core.teach.authoring.set_ups import are_alike
from core.teach.exercise import Exercise
from core.teach.live_text import SLOT, filled_in

_MOST_TREES = 12

# The figures that can be put in a step's text from a menu.
FIGURES = {
    "root.question": Message("The first question"),
    "leaves": Message("The number of leaves"),
    "training_score": Message("The training score"),
    "test_score": Message("The test score"),
    "mistakes": Message("The training mistakes"),
    "cost": Message("The total cost"),
    "selected.question": Message("The question of the node that the pupil selects"),
    "selected.label": Message("Its label"),
    "selected.vector": Message("Its probability vector"),
    "selected.n": Message("Its number of rows"),
    "selected.impurity": Message("Its impurity"),
}


@dataclass(frozen=True)
class Rehearsal:
    """Only one of `exercise` and `trouble` is given."""

    figures: str = ""  # what each one in its text reads as, a line each
    exercise: Exercise | None = None
    trouble: str = ""


def cells_to_rehearse(*steps: DraftStep) -> int:
    """As a measure of the work. A question may cross-validate."""
    return sum(_MOST_TREES * cells_to_fit(one.set_up) for one in steps if _needs_a_tree(one))


def _needs_a_tree(step: DraftStep) -> bool:
    return "ask" in step.keys or "{" in step.keys.get("text", "")


def rehearse(
    step: DraftStep, progress: Progress | None = None, at_hand: Fit | None = None
) -> Rehearsal:
    """A step that is unfinished, or cannot ask, has `trouble`. `at_hand` may save a fit."""
    try:
        own = step.finished()
        if not _needs_a_tree(step):
            return Rehearsal()
        is_own = at_hand is not None and are_alike(at_hand.document, step.set_up)
        grown = at_hand if at_hand and is_own else fit(step.set_up, progress)
        slots = dict.fromkeys(slot[0] for slot in SLOT.finditer(own.text))
        figures = "\n".join(f"{slot} → {filled_in(slot, grown, 0)}" for slot in slots)
        exercise = own.ask.exercise(grown) if own.ask else None
        return Rehearsal(figures, exercise)
    except InputError as error:
        return Rehearsal(trouble=str(error))


def first_trouble(draft: Draft, progress: Progress | None = None) -> tuple[int, str] | None:
    """The place of the first step that a pupil would stumble on, and the reason."""
    troubles = (rehearse(step, progress).trouble for step in draft.steps)
    return next(((place, one) for place, one in enumerate(troubles) if one), None)
