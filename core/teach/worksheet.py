"""A printable worksheet and its key, in as many versions as there are neighbours."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from core.errors import InputError
from core.explain.summary import outline
from core.fit import Fit, fit
from core.progress import Progress
from core.table.cells import PLAIN_NUMBER
from core.table.columns import Role
from core.teach.exercise import Exercise, free_text
from core.teach.marking import read_number
from core.teach.paper import Grid, Paper, Room, Section, Text
from core.teach.practice import KINDS
from core.tree.candidates import Candidates
from core.tree.pins import Pin
from core.words import counted

MOST_VERSIONS = 60
_MOST_ROWS_PRINTED, _MOST_COLUMNS_PRINTED = 30, 8
_SAMPLE_SHARE = 0.75
_FIGURE = re.compile(rf"(?:with mean|squared error|MSE) ({PLAIN_NUMBER.pattern})")
_LINES_TO_WORK = {"best_question": 7, "weighted_impurity": 4, "impurity": 3}


@dataclass(frozen=True)
class Worksheet:
    questions: Paper
    key: Paper


def worksheet(first: Fit, versions: int, seed: int, progress: Progress | None = None) -> Worksheet:
    if not 1 <= versions <= MOST_VERSIONS:
        raise InputError(f"There can be from 1 to {MOST_VERSIONS} versions, not {versions}.")
    progress, title = progress or Progress(), first.document.title
    sheets, keys, used = [], [], {first.document.is_training.tobytes()}
    for version in range(1, versions + 1):
        progress.report((version - 1) / versions)
        draw = random.Random(f"{seed} {version}")
        own = first if version == 1 else _on_other_rows(first, draw, used, progress)
        exercises = exercises_for(own, draw)
        name = f"{title}, version {version}" if versions > 1 else title
        sheets.append(_sheet(own, name, exercises))
        keys.append(_key(name, exercises))
    return Worksheet(Paper(f"Worksheet: {title}", sheets), Paper(f"Key: {title}", keys))


def exercises_for(own: Fit, draw: random.Random) -> dict[str, Exercise]:
    found = {"best_question": _with_its_score(own, draw)}
    for kind, make in KINDS.items():
        if kind not in found:
            with suppress(InputError):
                found[kind] = (_through_another_tree if kind == "lands" else make)(own, draw)
    # Regression questions give means and errors as facts, and one may be another's answer.
    for kind in ("impurity", "weighted_impurity", "pooled", "average"):
        facts = _FIGURE.findall(" ".join(exercise.text for exercise in found.values()))
        if kind in found and read_number(found[kind].answer) in map(read_number, facts):
            del found[kind]
    return found


def _with_its_score(own: Fit, draw: random.Random) -> Exercise:
    try:
        exercise = KINDS["best_question"](own, draw)
    except InputError:
        asked = free_text(
            "What is the best first question, and its score? If there is none, say why."
        )
        return replace(asked, answer="There is none: no question parts these rows.")
    *working, best, margin = exercise.working
    return replace(
        exercise,
        prompt=f"{exercise.prompt} Give its score too.",
        working=tuple(working),
        answer=f"{best.removeprefix('Best: ')} {margin}",
    )


def _through_another_tree(own: Fit, draw: random.Random) -> Exercise:
    """The real tree would give away the best first question, so the case walks a worse one."""
    candidates = Candidates(own.tree, 0)
    best = {one.question.text for one in (candidates.winner, *candidates.rivals(200)) if one}
    others = [*candidates.leaders, *(candidates[rank] for rank in range(min(candidates.count, 60)))]
    for depth in (2, 1):
        for first in [one for one in others if one.question.text not in best][:4]:
            settings = replace(
                own.document.settings, max_depth=depth, by_hand=False, ccp_alpha=None
            )
            other = fit(replace(own.document, settings=settings, pins=(Pin((), first.question),)))
            asked = (other.tree.question(node) for node in range(len(other.tree)))
            if not best.intersection(question.text for question in asked if question):
                exercise = KINDS["lands"](other, draw)
                lines = (
                    "A classmate built this tree by hand:",
                    *outline(other.tree, with_answers=False),
                )
                return replace(exercise, given=(*lines, *exercise.given))
    raise InputError("Every question here is a best one.")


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
    opening = (
        f"A decision tree predicts {own.tree.data.target.name} from "
        f"{counted(len(rows), 'training row')}."
    )
    blocks: Section = [
        [
            Text(name, "title"),
            Text(f"Name {'_' * 44}    Date {'_' * 16}"),
            Text(f"{opening} Show your working, and give fractions or four decimals.", "small"),
        ]
    ]
    if len(rows) <= _MOST_ROWS_PRINTED and len(columns) <= _MOST_COLUMNS_PRINTED:
        cells = zip(*(column.texts(rows) for column in columns), strict=True)
        blocks.append([Grid([[column.name for column in columns], *map(list, cells)])])
    for number, (kind, exercise) in enumerate(exercises.items(), 1):
        blocks.append(
            [
                Text(f"Question {number}", "heading"),
                *map(Text, exercise.given),
                Text(exercise.prompt, "strong"),
                Room(_LINES_TO_WORK.get(kind, 2)),
            ]
        )
    return blocks


def _key(name: str, exercises: dict[str, Exercise]) -> Section:
    blocks: Section = [[Text(f"Key: {name}", "title")]]
    for number, exercise in enumerate(exercises.values(), 1):
        blocks.append(
            [
                Text(f"Question {number}", "heading"),
                *(Text(line, "small") for line in exercise.text.splitlines()),
                *map(Text, exercise.working),
                Text(f"Answer: {exercise.answer}", "strong"),
            ]
        )
    return blocks
