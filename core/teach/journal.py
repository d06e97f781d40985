"""The student's record of trees that they kept, and the paper that they hand in."""

from dataclasses import replace
from itertools import islice

import numpy as np

from core.document.document import Answer, Document, Edit, JournalEntry, Notebook, no_change
from core.document.records import Mistakes
from core.evaluate.scores import held_out_scores, training_scores
from core.explain import summary
from core.explain.changes import Difference
from core.explain.edits import differences
from core.explain.rules import fallback, rules
from core.fit import Fit, fit
from core.language import Message, tr, tr_n
from core.progress import Progress
from core.teach.paper import Block, Paper, Section, Text, TreeFigure
from core.words import listed, sentence, sentences, vector

PROMPT = Message(
    "Which row made the difference? Which case is most ambiguous? What would you try next?"
)
_MOST_RULES = 64


def entry_for(current: Fit, progress: Progress, *, with_test: bool = True) -> JournalEntry:
    """An entry for this tree, which says what has changed since the last one."""
    entries, change = current.document.notebook.entries, tr("The first entry.")
    if entries:
        last = entries[-1].snapshot
        change = _change(fit(last, progress), current)
    snapshot = replace(current.document, notebook=Notebook())
    entry = JournalEntry(snapshot, summary.first_question(current.tree), "", change)
    return scored(entry, current, with_test=with_test)


def _change(last: Fit, current: Fit) -> str:
    """The edits, and their effect. By hand, a question asked is both, so it is said once."""
    then, now = last.document, current.document
    is_built_on = now.settings.by_hand and then.pins != now.pins
    edits = list(differences(replace(then, pins=now.pins) if is_built_on else then, now))
    said = listed(edits, most=5) or ("" if is_built_on else tr("No edits"))
    return sentences(said and sentence(said), Difference(last, current).effect)


def scored(entry: JournalEntry, its_fit: Fit, *, with_test: bool) -> JournalEntry:
    """With its tree's scores, which may leave out those on the test rows."""
    training, test = training_scores(its_fit), held_out_scores(its_fit)
    mistakes = Mistakes(
        leaves=len(its_fit.tree.leaves),
        training=round(training.loss),
        training_rows=training.rows,
        test=round(test.loss) if test and with_test else None,
        test_rows=test.rows if test else 0,
    )
    return replace(
        entry,
        scores=summary.status_line(its_fit, with_test=with_test),
        mistakes=None if its_fit.tree.is_regression else mistakes,
    )


def attempt_for(current: Fit, progress: Progress, *, with_test: bool) -> JournalEntry:
    """The entry that already holds this very tree, or else a new one."""
    for entry in current.document.notebook.entries:
        if _holds(entry, current, progress):
            return scored(entry, current, with_test=True) if with_test else entry
    return entry_for(current, progress, with_test=with_test)


def _holds(entry: JournalEntry, current: Fit, progress: Progress) -> bool:
    """Whether it has the same questions and answers, on the same training and test rows."""
    now, then = current.document, entry.snapshot
    is_other_size = entry.mistakes and entry.mistakes.leaves != len(current.tree.leaves)
    if is_other_size or any(
        differences(then, replace(now, settings=then.settings, pins=then.pins))
    ):
        return False
    kept = fit(then, progress)
    trees = ([*map(one.tree.question, range(len(one.tree)))] for one in (kept, current))
    return (
        next(trees) == next(trees)
        and np.array_equal(kept.predictions, current.predictions)
        and np.array_equal(then.is_test, now.is_test)
    )


def with_attempt(document: Document, entry: JournalEntry) -> Document:
    """With the entry at the end of the journal, or if it is there already, with its scores."""
    entries = {old.snapshot: old for old in document.notebook.entries}
    words = entries.get(entry.snapshot, entry).sentence
    entries[entry.snapshot] = replace(entry, sentence=words)
    return _with_entries(document, tuple(entries.values()))


def keep(document: Document, entry: JournalEntry) -> Edit:
    """Add the entry at the end of the journal."""
    return Edit(tr("Keep this tree"), _with_entries(document, (*document.notebook.entries, entry)))


def write(document: Document, place: int, text: str) -> Edit:
    """Set the student's own words in an entry."""
    entries = list(document.notebook.entries)
    if entries[place].sentence == text:
        return no_change(document)
    entries[place] = replace(entries[place], sentence=text)
    return Edit(
        tr("Write in entry {number}", number=place + 1),
        _with_entries(document, tuple(entries)),
        run=("sentence", place),
    )


def remove(document: Document, place: int) -> Edit:
    """Take an entry out of the journal."""
    entries = document.notebook.entries
    return Edit(
        tr("Remove entry {number}", number=place + 1),
        _with_entries(document, entries[:place] + entries[place + 1 :]),
    )


def restore(document: Document, place: int) -> Edit:
    """Go back to an entry's table and settings. The journal stays as it is."""
    notebook = document.notebook_to_carry
    return Edit(
        tr("Restore entry {number}", number=place + 1),
        replace(notebook.entries[place].snapshot, notebook=notebook),
    )


def signed(document: Document, student: str) -> Document:
    """With the student's name on it."""
    return replace(document, notebook=replace(document.notebook, student=student.strip()))


def compared(first: JournalEntry, second: JournalEntry, progress: Progress) -> Difference:
    """How the second entry's tree differs from the first's."""
    return Difference(fit(first.snapshot, progress), fit(second.snapshot, progress))


def hand_in(current: Fit, progress: Progress) -> Paper:
    """The tree, its rules, the journal and the answers, under the student's name."""
    document, tree = current.document, current.tree
    notebook = document.notebook
    lines = list(islice(rules(tree), _MOST_RULES))
    if (more := len(tree.leaves) - len(lines)) > 0:
        lines.append(tr_n("and {count} more rule", "and {count} more rules", more))
    order = tr(
        "Class order {classes}. Tie rule: {rule}.",
        classes=vector(tree.classes),
        rule=tree.settings.tie_rule.caption,
    )
    blocks: Section = [
        [
            Text(document.title, "title"),
            Text(tr("Handed in by {student}", student=notebook.student), "strong"),
        ],
        [
            Text(tr("The tree now"), "heading"),
            Text(summary.status_line(current)),
            *([Text(order)] if tree.classes else []),
            TreeFigure(current),
        ],
        [Text(tr("Its rules"), "heading"), *map(Text, lines), Text(fallback(tree), "small")],
    ]
    for number, entry in enumerate(notebook.entries, 1):
        progress.report(number / (len(notebook.entries) + 1))
        heading = tr("Journal entry {number}: {title}", number=number, title=entry.snapshot.title)
        first = sentence(tr("First question: {question}", question=entry.first_question))
        blocks.append(
            [
                Text(heading, "heading"),
                Text(sentences(first, entry.scores)),
                Text(entry.change),
                *(Text(line, "strong") for line in entry.sentence.splitlines()),
                TreeFigure(fit(entry.snapshot, progress.quiet_stage())),
            ]
        )
    blocks += [_answer(number, answer) for number, answer in enumerate(notebook.answers, 1)]
    return Paper(tr("{title}: {student}", title=document.title, student=notebook.student), [blocks])


def _answer(number: int, answer: Answer) -> Block:
    """A question with its first attempt and its last, of which only the last is marked."""
    *earlier, last = answer.said or ("",)
    if answer.is_right is not None:
        last = (
            tr("{answer} (right)", answer=last)
            if answer.is_right
            else tr("{answer} (not right)", answer=last)
        )
    attempts = [tr("First attempt: {answer}", answer=earlier[0] if earlier else last)]
    if earlier:
        attempts.append(
            tr_n(
                "Last of {count} attempt: {answer}",
                "Last of {count} attempts: {answer}",
                len(answer.attempts),
                answer=last,
            )
        )
    return [
        Text(tr("Answer {number}", number=number), "heading"),
        *map(Text, answer.question.splitlines()),
        *(Text(line, "strong") for line in attempts),
        *(Text(line, "small") for line in answer.working.splitlines()),
    ]


def _with_entries(document: Document, entries: tuple[JournalEntry, ...]) -> Document:
    return replace(document, notebook=replace(document.notebook, entries=entries))
