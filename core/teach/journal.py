"""The student's record of trees that they kept, and the paper that they hand in."""

from dataclasses import replace
from itertools import islice

from core.document.document import Document, Edit, JournalEntry, Notebook, no_change
from core.document.records import Answer
from core.explain import summary
from core.explain.changes import Difference
from core.explain.edits import differences
from core.explain.rules import FALLBACK, rules
from core.fit import Fit, fit
from core.progress import Progress
from core.teach.paper import Block, Paper, Section, Text, TreeFigure
from core.words import counted, listed, sentence, vector

PROMPT = "Which row made the difference? Which case is most ambiguous? What would you try next?"
_MOST_RULES = 64


def entry_for(current: Fit, progress: Progress) -> JournalEntry:
    entries, change = current.document.notebook.entries, "The first entry."
    if entries:
        last = entries[-1].snapshot
        edits = listed(list(differences(last, current.document)), most=5) or "No edits"
        change = f"{sentence(edits)} {Difference(fit(last, progress), current).effect}"
    snapshot = replace(current.document, notebook=Notebook())
    return JournalEntry(
        snapshot, summary.first_question(current.tree), summary.status_line(current), change
    )


def keep(document: Document, entry: JournalEntry) -> Edit:
    return Edit("Keep this tree", _with_entries(document, (*document.notebook.entries, entry)))


def write(document: Document, place: int, text: str) -> Edit:
    entries = list(document.notebook.entries)
    if entries[place].sentence == text:
        return no_change(document)
    entries[place] = replace(entries[place], sentence=text)
    return Edit(
        f"Write in entry {place + 1}",
        _with_entries(document, tuple(entries)),
        run=("sentence", place),
    )


def remove(document: Document, place: int) -> Edit:
    entries = document.notebook.entries
    return Edit(
        f"Remove entry {place + 1}", _with_entries(document, entries[:place] + entries[place + 1 :])
    )


def restore(document: Document, place: int) -> Edit:
    notebook = document.notebook
    return Edit(
        f"Restore entry {place + 1}", replace(notebook.entries[place].snapshot, notebook=notebook)
    )


def signed(document: Document, student: str) -> Document:
    return replace(document, notebook=replace(document.notebook, student=student.strip()))


def compared(first: JournalEntry, second: JournalEntry, progress: Progress) -> Difference:
    return Difference(fit(first.snapshot, progress), fit(second.snapshot, progress))


def hand_in(current: Fit, progress: Progress) -> Paper:
    document, tree = current.document, current.tree
    notebook = document.notebook
    lines = list(islice(rules(tree), _MOST_RULES))
    if (more := len(tree.leaves) - len(lines)) > 0:
        lines.append(f"and {counted(more, 'more rule')}")
    order = f"Class order {vector(tree.classes)}. Tie rule: {tree.settings.tie_rule.caption}."
    blocks: Section = [
        [Text(document.title, "title"), Text(f"Handed in by {notebook.student}", "strong")],
        [
            Text("The tree now", "heading"),
            Text(summary.status_line(current)),
            *[Text(order)] * bool(tree.classes),
            TreeFigure(current),
        ],
        [Text("Its rules", "heading"), *map(Text, lines), Text(FALLBACK(), "small")],
    ]
    for number, entry in enumerate(notebook.entries, 1):
        progress.report(number / (len(notebook.entries) + 1))
        blocks.append(
            [
                Text(f"Journal entry {number}: {entry.snapshot.title}", "heading"),
                Text(f"First question: {sentence(entry.first_question)} {entry.scores}"),
                Text(entry.change),
                *(Text(line, "strong") for line in entry.sentence.splitlines()),
                TreeFigure(fit(entry.snapshot, progress.quiet_stage())),
            ]
        )
    blocks += [_answer(number, answer) for number, answer in enumerate(notebook.answers, 1)]
    return Paper(f"{document.title}: {notebook.student}", [blocks])


def _answer(number: int, answer: Answer) -> Block:
    first, *later = answer.attempts
    mark = {True: " (right)", False: " (not right)", None: ""}[answer.is_right]
    attempts = [f"First attempt: {first}{mark * (not later)}"]
    attempts += [f"Last of {len(answer.attempts)} attempts: {text}{mark}" for text in later[-1:]]
    return [
        Text(f"Answer {number}", "heading"),
        *map(Text, answer.question.splitlines()),
        *(Text(line, "strong") for line in attempts),
        *(Text(line, "small") for line in answer.working.splitlines()),
    ]


def _with_entries(document: Document, entries: tuple[JournalEntry, ...]) -> Document:
    return replace(document, notebook=replace(document.notebook, entries=entries))
