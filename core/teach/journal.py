"""The student's record of the trees and plots that they kept."""

from dataclasses import replace

import msgspec
import numpy as np

from core.document.document import Document, Edit, JournalEntry, Notebook, no_change
from core.document.records import KeptPlot, Mistakes
from core.errors import InputError
from core.evaluate.scores import held_out_scores, training_scores
from core.explain import summary
from core.explain.changes import Difference
from core.explain.edits import differences
from core.explain.plot_choice import PlotChoice
from core.fit import Fit, fit
from core.language import Message, tr
from core.progress import Progress
from core.tree.settings import SETTINGS
from core.words import listed, sentence, sentences

PROMPT = Message(
    "Which row made the difference? Which case is most ambiguous? What would you try next?"
)


def with_notebook(current: Fit, document: Document) -> Fit:
    """A fit from the workspace, whose notebook may be out of date, with the document's."""
    return replace(current, document=replace(current.document, notebook=document.notebook))


def entry_for(current: Fit, progress: Progress, *, with_test: bool = True) -> JournalEntry:
    """An entry for this tree, which says what has changed since the last one."""
    entries, change = current.document.notebook.trees, tr("The first entry.")
    if entries:
        last = entries[-1].snapshot
        change = _change(fit(last, progress), current)
    snapshot = replace(current.document, notebook=Notebook())
    entry = JournalEntry(snapshot, summary.first_question(current.tree), "", change)
    return scored(entry, current, with_test=with_test)


def plot_entry(current: Fit, name: str, shown: PlotChoice | bytes) -> JournalEntry:
    """An entry for a plot of this tree: one of a kind, or else a PNG of it."""
    plot = (
        KeptPlot(name, png=shown)
        if isinstance(shown, bytes)
        else KeptPlot(name, msgspec.json.decode(msgspec.json.encode(shown)))
    )
    snapshot = replace(current.document, notebook=Notebook())
    return JournalEntry(snapshot, summary.first_question(current.tree), "", "", plot=plot)


def choice_of(plot: KeptPlot, its_fit: Fit) -> PlotChoice:
    """Raises InputError if a file has given it one that is not of this tree."""
    unknown = InputError(tr("This plot cannot be drawn: what was saved of it is damaged."))
    try:
        choice = msgspec.convert(plot.choice, PlotChoice, str_keys=True)
    except msgspec.ValidationError:
        raise unknown from None
    table = its_fit.table
    if not (
        0 <= choice.node < len(its_fit.tree)
        and 0 <= (choice.row or 0) < len(table)
        and choice.setting in (None, *SETTINGS)
        and all(map(table.has_column, (*choice.axes, *(choice.typed or ()))))
    ):
        raise unknown
    return choice


def _change(last: Fit, current: Fit) -> str:
    """The edits, and their effect. By hand, a question asked is both, so it is said once."""
    then, now = last.document, current.document
    if then.table_id != now.table_id:  # so that the two trees have nothing to compare
        return sentence(listed(list(differences(then, now))))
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
    if entry := entry_holding(current, progress):
        return scored(entry, current, with_test=True) if with_test else entry
    return entry_for(current, progress, with_test=with_test)


def entry_holding(current: Fit, progress: Progress) -> JournalEntry | None:
    """The first that holds this very tree."""
    trees = current.document.notebook.trees
    return next((entry for entry in trees if _holds(entry, current, progress)), None)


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
    return Edit(
        tr("Keep this plot") if entry.plot else tr("Keep this tree"),
        _with_entries(document, (*document.notebook.entries, entry)),
        changes_notebook=True,
    )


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
        changes_notebook=True,
    )


def remove(document: Document, place: int) -> Edit:
    """Take an entry out of the journal."""
    entries = document.notebook.entries
    return Edit(
        tr("Remove entry {number}", number=place + 1),
        _with_entries(document, entries[:place] + entries[place + 1 :]),
        changes_notebook=True,
    )


def restore(document: Document, place: int) -> Edit:
    """Go back to an entry's table and settings. The journal stays as it is."""
    notebook = document.notebook_to_carry
    return Edit(
        tr("Restore entry {number}", number=place + 1),
        replace(notebook.entries[place].snapshot, notebook=notebook),
        changes_notebook=True,
    )


def signed(document: Document, student: str) -> Document:
    """With the student's name on it."""
    if student.strip() == document.notebook.student:
        return document
    return replace(document, notebook=replace(document.notebook, student=student.strip()))


def compared(first: JournalEntry, second: JournalEntry, progress: Progress) -> Difference:
    """How the second entry's tree differs from the first's."""
    return Difference(fit(first.snapshot, progress), fit(second.snapshot, progress))


def _with_entries(document: Document, entries: tuple[JournalEntry, ...]) -> Document:
    return replace(document, notebook=replace(document.notebook, entries=entries))
