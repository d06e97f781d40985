"""Telling which files are one pupil's. In any doubt, both files are marked.

Names and answers can be the same for two pupils, so neither is ever enough. It takes the
notebook's id as well, or a subfolder that is one pupil's own.
"""

import filecmp
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from core.document.document import Answer
from core.language import tr
from core.marks.folder import HandIn, Unmarked
from core.words import quoted


@dataclass(frozen=True)
class Deduplicated:
    """The files to mark, each with what to tell of its likeness to others, and those set aside."""

    kept: dict[HandIn, list[str]] = field(default_factory=dict)
    set_aside: list[Unmarked] = field(default_factory=list)


def without_duplicates(hand_ins: Sequence[HandIn]) -> Deduplicated:
    """Of one pupil's files, the one that holds all the others' work is kept."""
    result, owners = Deduplicated(), owners_of(hand_ins)
    names: defaultdict[str, set[str]] = defaultdict(set)
    for one in hand_ins:
        names[one.notebook.id] |= {one.signature} - {""}

    def are_one_pupils(later: HandIn, earlier: HandIn) -> bool:
        ids, folders = {later.notebook.id, earlier.notebook.id}, {owners[later], owners[earlier]}
        if len(ids - {""}) > 1 or len(folders - {""}) > 1:
            return False
        if len(folders) == 1 and owners[later] and later.signature in (earlier.signature, ""):
            return True
        if "" in ids or not (later.signature or earlier.signature):
            return False
        # A project may have been saved before Hand in asked for the name.
        return later.signature == earlier.signature or len(names[later.notebook.id]) == 1

    kept_by_tie: defaultdict[tuple[int, str], list[HandIn]] = defaultdict(list)
    for one in sorted(hand_ins, key=_recency, reverse=True):
        ties = [tie for tie in enumerate((one.notebook.id, one.signature, owners[one])) if tie[1]]
        alike = dict.fromkeys(kept for tie in ties for kept in kept_by_tie[tie])
        own = [kept for kept in alike if are_one_pupils(kept, one)]
        if later := next((kept for kept in own if _continues(kept, one)), None):
            cause = _why_set_aside(later, one)
            result.set_aside.append(Unmarked(one.file, cause, one.notebook.student))
            continue
        result.kept[one] = []
        for kept in (*own, *alike):
            if note := _likeness(one, kept, is_own=kept in own):
                result.kept[one] = [note]
                result.kept[kept] = result.kept[kept] or [_likeness(kept, one, is_own=kept in own)]
                break
        for tie in ties:
            kept_by_tie[tie].append(one)
    return result


def owners_of(hand_ins: Sequence[HandIn]) -> dict[HandIn, str]:
    """Each one's outermost subfolder that is one pupil's, as school platforms make them, or ""."""
    folders = {one: one.file.split("/")[:-1] for one in hand_ins}
    levels = zip(*folders.values(), strict=False)
    shared = len([*takewhile(lambda names: len(set(names)) == 1, levels)])
    around = {
        one: [tuple(parts[:end]) for end in range(shared + 1, len(parts) + 1)]
        for one, parts in folders.items()
    }
    names: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    unsigned: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for one, own in around.items():
        for folder in own:
            names[folder] |= {one.signature} - {""}
            unsigned[folder] |= set() if one.signature else {one.notebook.id} - {""}
    return {
        one: next((at[-1] for at in own if len(names[at]) < 2 and len(unsigned[at]) < 2), "")
        for one, own in around.items()
    }


def _amount_of_work(one: HandIn) -> tuple[int, int]:
    answers = one.notebook.answers
    return sum(len(own.attempts) + own.was_shown for own in answers), len(answers)


def _recency(one: HandIn) -> tuple[object, ...]:
    """Downloading changes the dates of files, so the work in them comes first."""
    is_handed_in = one.path.suffix.lower() == ".pdf"
    seconds = one.changed_at if _has_essay(one) else 0
    written = max((answer.written_at for answer in one.notebook.answers), default=0)
    return _amount_of_work(one), written, bool(one.signature), is_handed_in, seconds, -len(one.file)


def _has_essay(one: HandIn) -> bool:
    return any(answer.is_essay and answer.attempts for answer in one.notebook.answers)


def _answers(one: HandIn) -> dict[tuple[str, int | str], Answer]:
    return {own.key: own for own in one.notebook.answers}


def _continues(later: HandIn, earlier: HandIn) -> bool:
    """Whether every attempt of the earlier is in the later. An essay may have been rewritten."""
    answers = _answers(later)
    return all(
        key in answers
        and (
            answers[key].attempts[: len(old.attempts)] == old.attempts
            or (old.is_essay and bool(answers[key].attempts))
        )
        for key, old in _answers(earlier).items()
        if old.attempts
    )


def _why_set_aside(later: HandIn, earlier: HandIn) -> str:
    file = quoted(later.file, 120)
    if _answers(later) == _answers(earlier):
        return tr("It is a duplicate of {file}, which is marked.", file=file)
    return tr("The same pupil has later work in {file}, which is marked.", file=file)


def _likeness(one: HandIn, other: HandIn, *, is_own: bool) -> str:
    file = quoted(other.file, 120)
    if is_own:
        return tr("The same pupil has other answers in {file}. Both are marked.", file=file)
    if one.notebook.id and one.notebook.id == other.notebook.id:
        return tr("This and {file} began as one file. Both are marked.", file=file)
    with suppress(OSError):
        is_namesake = one.signature and one.signature == other.signature
        if is_namesake and filecmp.cmp(one.path, other.path, shallow=False):
            return tr("It is an exact copy of {file}. Both are marked.", file=file)
    return ""
