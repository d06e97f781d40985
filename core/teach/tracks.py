"""Our own lessons as two courses, and how far a student has come in each."""

import tomllib
from dataclasses import dataclass

from core.document.document import Notebook
from core.language import Message, tr, tr_n, translated
from core.teach.lesson_file import built_in_by_id
from core.teach.notebook import Score, score_of
from core.words import sentences

TRACKS = {"school": Message("A first course, for schools"), "university": Message("For university")}


@dataclass(frozen=True)
class Listing:
    """What is known of one of our lessons without opening its tables."""

    id: str
    number: int  # among all of them, from 1
    title: str
    track: str
    steps: int

    def is_finished(self, notebook: Notebook) -> bool:
        """Whether it gets a tick."""
        progress = notebook.lesson(self.id)
        return progress is not None and progress.is_finished

    def standing(self, notebook: Notebook) -> str:
        """Its length, the step that was reached, or the score."""
        if (progress := notebook.lesson(self.id)) is None:
            return tr_n("{count} step", "{count} steps", self.steps)
        if not progress.is_finished:
            return tr("Step {number} of {steps}", number=progress.place + 1, steps=self.steps)
        score = score_of(notebook, self.id)
        return score_text(score) if score.out_of else tr("Finished")


def listings() -> list[Listing]:
    """In order."""
    found = []
    for number, (lesson_id, path) in enumerate(built_in_by_id().items(), 1):
        keys = tomllib.loads(path.read_text("utf-8"))
        title, track = translated(keys["title"]), keys.get("track", "school")
        found.append(Listing(lesson_id, number, title, track, len(keys["step"])))
    return found


def following(lesson_id: str) -> Listing | None:
    """The next of its track. None after the last, and after a teacher's own."""
    remaining = iter(listings())
    own = next((one for one in remaining if one.id == lesson_id), None)
    return next((one for one in remaining if own and one.track == own.track), None)


def score_text(score: Score) -> str:
    """As in "3 of 4 right"."""
    return tr("{right} of {count} right", right=score.right, count=score.out_of)


def about_the_score(score: Score) -> str:
    """What the total leaves unsaid."""
    first = tr_n(
        "{count} was right at the first try.",
        "{count} were right at the first try.",
        score.first_right,
    )
    skipped = tr_n("You skipped {count} question.", "You skipped {count} questions.", score.skipped)
    essays = tr_n(
        "{count} answer in your own words is kept for your teacher.",
        "{count} answers in your own words are kept for your teacher.",
        score.essays,
    )
    parts = ((first, score.right), (skipped, score.skipped), (essays, score.essays))
    return sentences(*(words for words, count in parts if count))
