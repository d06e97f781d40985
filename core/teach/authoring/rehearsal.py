"""What a step will say and ask on its own set-up, with the right answer, for its writer to see."""

from dataclasses import dataclass

from core.errors import InputError
from core.fit import fit
from core.language import Message
from core.progress import Progress
from core.teach.authoring.draft import Draft, DraftStep
from core.teach.exercise import Exercise
from core.teach.live_text import filled_in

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

    text: str = ""  # with its figures, if it has any
    exercise: Exercise | None = None
    trouble: str = ""


def needs_a_tree(step: DraftStep) -> bool:
    """Whether rehearsing it grows one."""
    return "ask" in step.keys or "{" in step.keys.get("text", "")


def rehearse(step: DraftStep, progress: Progress | None = None) -> Rehearsal:
    """A step that is unfinished, or whose question cannot be put, gives the reason as `trouble`."""
    try:
        own = step.finished()
        if not needs_a_tree(step):
            return Rehearsal()
        grown = fit(step.set_up, progress)
        text = filled_in(own.text, grown, 0)
        return Rehearsal("" if text == own.text else text, own.ask and own.ask.exercise(grown))
    except InputError as error:
        return Rehearsal(trouble=str(error))


def first_trouble(draft: Draft, progress: Progress | None = None) -> tuple[int, str] | None:
    """The place of the first step that a pupil would stumble on, and the reason."""
    troubles = (rehearse(step, progress).trouble for step in draft.steps)
    return next(((place, one) for place, one in enumerate(troubles) if one), None)
