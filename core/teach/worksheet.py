"""A printable worksheet and its key, in as many versions as there are neighbours."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from core.errors import InputError
from core.explain.summary import outline
from core.fit import Fit, fit
from core.language import tr, tr_n
from core.progress import Progress
from core.table.columns import Role
from core.teach.exercise import Exercise, free_text
from core.teach.paper import Grid, Paper, Room, Section, Text
from core.teach.practice import KINDS
from core.teach.split_exercises import best_first_question
from core.tree.candidates import Candidates
from core.tree.pins import Pin
from core.tree.settings import PRUNINGS
from core.words import measure, sentences

MOST_VERSIONS = 60
_MOST_ROWS_PRINTED, _MOST_COLUMNS_PRINTED = 30, 8
_SAMPLE_SHARE = 0.75
_LINES_TO_WORK = {"best_question": 7, "weighted_impurity": 4, "impurity": 3}


@dataclass(frozen=True)
class Worksheet:
    """The paper for students and the one for their teacher, each with a section a version."""

    questions: Paper
    key: Paper


def worksheet(first: Fit, versions: int, seed: int, progress: Progress | None = None) -> Worksheet:
    """Version 1 is about `first`. Each further one is about a sample of its training rows."""
    if not 1 <= versions <= MOST_VERSIONS:
        raise InputError(
            tr(
                "There can be from 1 to {most} versions, not {asked}.",
                most=MOST_VERSIONS,
                asked=str(versions),
            )
        )
    progress, title = progress or Progress(), first.document.title
    sheets, keys, used = [], [], {first.document.is_training.tobytes()}
    for version in range(1, versions + 1):
        progress.report((version - 1) / versions)
        draw = random.Random(f"{seed} {version}")
        own = first if version == 1 else _on_other_rows(first, draw, used, progress)
        exercises = exercises_for(own, draw)
        name = title
        if versions > 1:
            name = tr("{title}, version {number}", title=title, number=version)
        sheets.append(_sheet(own, name, exercises))
        keys.append(_key(name, exercises))
    return Worksheet(
        questions=Paper(tr("Worksheet: {title}", title=title), sheets),
        key=Paper(tr("Key: {title}", title=title), keys),
    )


def exercises_for(own: Fit, draw: random.Random) -> dict[str, Exercise]:
    """One exercise of each kind that suits the tree, by kind. None gives away another's answer."""
    found = {"best_question": _with_its_score(own, draw)}
    for kind, make in KINDS.items():
        if kind not in found:
            with suppress(InputError):
                found[kind] = (_through_another_tree if kind == "lands" else make)(own, draw)
    # Regression questions give means and errors as facts, and one may be another's answer.
    for kind, exercise in list(found.items()):
        printed = {measure(figure) for one in found.values() for figure in one.gives_away}
        if exercise.figure is not None and measure(exercise.figure) in printed:
            del found[kind]
    return found


def _with_its_score(own: Fit, draw: random.Random) -> Exercise:
    """Every sheet opens with the best first question, even if there is none."""
    try:
        return best_first_question(own.tree, draw, with_score=True)
    except InputError:
        asked = free_text(
            tr("What is the best first question, and its score? If there is none, say why.")
        )
        return replace(asked, answer=tr("There is none: no question parts these rows."))


def _through_another_tree(own: Fit, draw: random.Random) -> Exercise:
    """The real tree would give away the best first question, so the case walks a worse one."""
    candidates = Candidates(own.tree, 0)
    best = {one.question.text for one in (candidates.winner, *candidates.rivals(200)) if one}
    others = [*candidates.leaders, *(candidates[rank] for rank in range(min(candidates.count, 60)))]
    for depth in (2, 1):
        for first in [one for one in others if one.question.text not in best][:4]:
            settings = own.document.settings.changed(
                max_depth=depth, by_hand=False, **dict.fromkeys(PRUNINGS)
            )
            other = fit(replace(own.document, settings=settings, pins=(Pin((), first.question),)))
            asked = (other.tree.question(node) for node in range(len(other.tree)))
            if not best.intersection(question.text for question in asked if question):
                exercise = KINDS["lands"](other, draw)
                lines = (
                    tr("A classmate built this tree by hand:"),
                    *outline(other.tree, with_answers=False),
                )
                return replace(exercise, given=(*lines, *exercise.given))
    raise InputError(tr("Every question here is a best one."))


def _on_other_rows(first: Fit, draw: random.Random, used: set[bytes], progress: Progress) -> Fit:
    """A sample of the training rows: one that still splits and is new, if one can be found."""
    document, found = first.document, first
    rows = np.flatnonzero(document.is_training)
    for _ in range(30):
        shuffled = np.random.RandomState(draw.getrandbits(32)).permutation(rows)
        dropped = document.table.row_ids[shuffled[max(round(len(rows) * _SAMPLE_SHARE), 1) :]]
        sampled = replace(document, left_out_ids=np.append(document.left_out_ids, dropped))
        candidate = fit(sampled, progress.quiet_stage())
        if len(candidate.tree) > 1 or len(first.tree) == 1:
            found = candidate
            if sampled.is_training.tobytes() not in used:
                break
    used.add(found.document.is_training.tobytes())
    return found


def _sheet(own: Fit, name: str, exercises: dict[str, Exercise]) -> Section:
    rows = np.flatnonzero(own.document.is_training)
    columns = [column for column in own.table.columns if column.role is not Role.IGNORED]
    opening = tr_n(
        "A decision tree predicts {target} from {count} training row.",
        "A decision tree predicts {target} from {count} training rows.",
        len(rows),
        target=own.tree.data.target.name,
    )
    advice = tr("Show your working, and give fractions or four decimals.")
    blocks: Section = [
        [
            Text(name, "title"),
            Text(tr("Name {name}    Date {date}", name="_" * 44, date="_" * 16)),
            Text(sentences(opening, advice), "small"),
        ]
    ]
    if len(rows) <= _MOST_ROWS_PRINTED and len(columns) <= _MOST_COLUMNS_PRINTED:
        cells = zip(*(column.texts(rows) for column in columns), strict=True)
        blocks.append([Grid([[column.name for column in columns], *map(list, cells)])])
    for number, (kind, exercise) in enumerate(exercises.items(), 1):
        blocks.append(
            [
                Text(tr("Question {number}", number=number), "heading"),
                *map(Text, exercise.given),
                Text(exercise.prompt, "strong"),
                Room(_LINES_TO_WORK.get(kind, 2)),
            ]
        )
    return blocks


def _key(name: str, exercises: dict[str, Exercise]) -> Section:
    blocks: Section = [[Text(tr("Key: {title}", title=name), "title")]]
    for number, exercise in enumerate(exercises.values(), 1):
        blocks.append(
            [
                Text(tr("Question {number}", number=number), "heading"),
                *(Text(line, "small") for line in exercise.text.splitlines()),
                *map(Text, exercise.working),
                Text(exercise.answer_line, "strong"),
            ]
        )
    return blocks
