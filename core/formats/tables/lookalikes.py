"""Categories that differ only in letter case, spacing or a full stop, such as Yes and yes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from core.document.column_edits import rename_category
from core.document.document import Document, Edit
from core.document.opening import Note
from core.language import tr
from core.table.cells import loosely
from core.table.columns import CategoryColumn, Role
from core.table.limits import MAX_FEATURE_CATEGORIES
from core.table.origin import Guess
from core.table.table import Table
from core.words import listed, quoted


def merge_spellings(document: Document) -> Document:
    """Take the offer of every note, for the target and the features."""
    for role in (Role.TARGET, Role.FEATURE):
        for note in spelling_notes(document.table, role):
            assert note.edit is not None
            document = note.edit(document).document
    return document


def spelling_notes(table: Table, role: Role) -> Iterator[Note]:
    """A note for each column of this role that has lookalikes, which offers to merge them."""
    for column in table.with_role(role):
        if (
            column.category_count
            and (not column.declared or Guess.SCALE in column.origin.guesses)
            and (merges := _merges(column.as_categories))
        ):
            yield _note(column.as_categories, merges)


def _merges(column: CategoryColumn) -> dict[str, str]:
    """Each rarer spelling, and the commonest one that it resembles."""
    if len(column.words) > MAX_FEATURE_CATEGORIES:
        return {}
    groups = [group for group in _grouped(column.words) if len(group) > 1]
    if not groups:
        return {}
    counts = np.bincount(column.word_of_row + 1, minlength=len(column.words) + 1)[1:]
    count_of = dict(zip(column.words, counts.tolist(), strict=True))
    merges: dict[str, str] = {}
    for group in groups:
        commonest = max(group, key=count_of.__getitem__)
        merges |= {word: commonest for word in group if word != commonest}
    return merges


def _grouped(words: Iterable[str]) -> Iterable[list[str]]:
    groups = defaultdict(list)
    for word in words:
        groups[loosely(word)].append(word)
    return groups.values()


def _note(column: CategoryColumn, merges: dict[str, str]) -> Note:
    column_id, name = column.id, column.name

    def remaining(document: Document) -> dict[str, str]:
        now = document.table.column(column_id) if document.table.has_column(column_id) else None
        if not isinstance(now, CategoryColumn):
            return {}
        return {old: new for old, new in merges.items() if {old, new} <= now.code_of.keys()}

    def merge(document: Document) -> Edit:
        for old, new in remaining(document).items():
            document = rename_category(document, column_id, old, new).document
        return Edit(tr("Merge spellings in {column}", column=name), document)

    pairs = [
        tr("{rare} beside {common}", rare=quoted(old), common=quoted(new))
        for old, new in merges.items()
    ]
    old, new = map(quoted, next(iter(merges.items())))
    return Note(
        tr(
            "{column} has {pairs}; they count as different categories.",
            column=quoted(name),
            pairs=listed(pairs, most=3),
        ),
        tr("Merge {old} into {new}", old=old, new=new) if len(merges) == 1 else tr("Merge them"),
        merge,
        lambda document: bool(remaining(document)),
    )
