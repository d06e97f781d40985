"""A printable worksheet and its key, in as many versions as there are neighbours."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from core.explain.level import Level
from core.fit import Fit
from core.language import tr
from core.progress import Progress
from core.teach.paper import Block, Cards, Grid, Paper, Section, Text
from core.teach.sheet_problem import Problem
from core.teach.sheet_stock import Stock, is_small
from core.teach.sheet_sums import no_question
from core.teach.sheet_topics import BY_WORTH, TOPICS, Topic, offered
from core.words import any_of, listed, quoted, sentences

MOST_VERSIONS, MOST_QUESTIONS = 60, 20
_SAMPLE_SHARE = 0.75
_MOST_COMPARED = 50  # questions of one topic, in search of one with no flaw

Asked = tuple[Topic, Problem]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What a sheet is to hold."""

    topics: tuple[str, ...] | None = None  # None is all that apply
    questions: int | None = None  # None is one for each topic
    cards: bool | None = None  # None prints them for a small table
    level: Level = Level.FULL


@dataclass(frozen=True)
class Worksheet:
    """The paper for students, the one for their teacher, and what could not be as planned."""

    questions: Paper
    key: Paper
    notes: tuple[str, ...] = ()


def worksheet(
    own: Fit, versions: int, seed: int, progress: Progress | None = None, plan: Plan = Plan()
) -> Worksheet:
    """A version depends on the seed and its number, and not on how many there are."""
    if not 1 <= versions <= MOST_VERSIONS:
        raise InputError(
            tr(
                "There can be from 1 to {most} versions, not {asked}.",
                most=MOST_VERSIONS,
                asked=str(versions),
            )
        )
    progress, title = progress or Progress(), own.document.title
    wanted, notes = _wanted(own, plan)
    sheets, keys = [], []
    for version, stock in enumerate(islice(stocks(own, seed, plan.level, progress), versions), 1):
        progress.report((version - 1) / versions)
        asked, name = problems_for(stock, wanted), title
        if versions > 1:
            name = tr("{title}, version {number}", title=title, number=version)
        notes += _shortfall(wanted, asked, plan.level)
        sheets.append([_opening(name, asked, plan.level), *_numbered(asked, plan.level)])
        if is_small(own) if plan.cards is None else plan.cards:
            sheets += _cards(stock, name, asked)
        heading: Block = [Text(tr("Key: {title}", title=name), "title")]
        keys.append([heading, *_numbered(asked, plan.level, is_key=True)])
    return Worksheet(
        questions=Paper(tr("Worksheet: {title}", title=title), sheets),
        key=Paper(tr("Key: {title}", title=title), keys),
        notes=tuple(dict.fromkeys(notes)),
    )


def stocks(own: Fit, seed: int, level: Level, progress: Progress) -> Iterator[Stock]:
    """For each version in turn. After the first, a small table gives three quarters of its rows."""
    training = np.flatnonzero(own.document.is_training)
    used: set[bytes] = set()
    for version in range(1, MOST_VERSIONS + 1):
        draw = random.Random(f"{seed} {version}")
        rows = _other_rows(own, training, draw, used) if version > 1 and is_small(own) else training
        yield Stock(own, rows, level, draw, progress)


def problems_for(stock: Stock, wanted: Sequence[Topic]) -> list[Asked]:
    """From easy to hard. None gives away another's answer; one that must is left out."""
    asked: list[Asked] = []
    # A large table has samples to spare, so the question about its own tree need not give way.
    has_priority = set() if is_small(stock.own) else {"cases"}
    turns = sorted(
        enumerate(wanted),
        key=lambda turn: (wanted[: turn[0]].count(turn[1]), turn[1].name not in has_priority),
    )
    for _, topic in turns:
        if problem := _least_flawed(topic.problems(stock), [one for _, one in asked]):
            asked.append((topic, problem))
            stock.secrets += filter(None, [problem.secret])
    if not asked and not (stock.can_split and stock.own.tree.impurities[0]):
        return [(TOPICS["best"], no_question(stock))]
    if not asked:
        raise InputError(
            tr("This table has no question worth asking on those topics. Choose others.")
        )
    return sorted(asked, key=lambda one: [*TOPICS].index(one[0].name))


def _least_flawed(problems: Iterator[Problem], others: Sequence[Problem]) -> Problem | None:
    fair = (
        problem
        for problem in problems
        if not any(problem.gives_away(one) or one.gives_away(problem) for one in others)
    )
    best = None
    for problem in islice(fair, _MOST_COMPARED):
        if not problem.flaws:
            return problem
        if best is None or problem.flaws < best.flaws:
            best = problem
    return best


def _wanted(own: Fit, plan: Plan) -> tuple[list[Topic], list[str]]:
    """The topic of each question, the worthiest first, and a note if some find no place."""
    known = [topic.name for topic in offered(plan.level, is_regression=own.tree.is_regression)]
    names = known if plan.topics is None else plan.topics
    for name in names:
        if name not in known:
            raise InputError(
                tr(
                    "There is no topic {name} for this worksheet. Choose from {known}.",
                    name=quoted(name),
                    known=any_of(known),
                )
            )
    if not (topics := [TOPICS[name] for name in BY_WORTH if name in names]):
        raise InputError(tr("Choose at least one topic."))
    count = len(topics) if plan.questions is None else plan.questions
    if not 1 <= count <= MOST_QUESTIONS:
        raise InputError(
            tr(
                "A worksheet can have from 1 to {most} questions, not {asked}.",
                most=MOST_QUESTIONS,
                asked=str(count),
            )
        )
    left_out = _captions(topics[count:], plan.level)
    note = tr("So few questions leave no place for {topics}.", topics=left_out)
    return list(islice(cycle(topics), count)), [note] if left_out else []


def _shortfall(wanted: Sequence[Topic], asked: Sequence[Asked], level: Level) -> list[str]:
    found = [topic for topic, _ in asked]
    short = [topic for topic in TOPICS.values() if found.count(topic) < wanted.count(topic)]
    note = tr(
        "This table has too few questions worth asking for {topics}.",
        topics=_captions(short, level),
    )
    return [note] if short else []


def _captions(topics: Sequence[Topic], level: Level) -> str:
    return listed([quoted(topic.caption(level), None) for topic in topics])


def _other_rows(own: Fit, rows: Ints, draw: random.Random, used: set[bytes]) -> Ints:
    """A sample whose targets still differ and that is new, if one can be found."""
    found = rows
    for _ in range(30):
        sample = np.sort(draw.sample(rows.tolist(), math.ceil(len(rows) * _SAMPLE_SHARE)))
        if len({*own.data.actual[sample].tolist()}) > 1:
            found = sample
            if sample.tobytes() not in used:
                break
    used.add(found.tobytes())
    return found


def _opening(name: str, asked: Sequence[Asked], level: Level) -> Block:
    block: Block = [
        Text(name, "title"),
        Text(""),
        Text(tr("Name {name}    Date {date}", name="_" * 44, date="_" * 16)),
    ]
    if level is Level.FULL and any(problem.lines for _, problem in asked):
        block.append(Text(tr("Show your working, and give fractions or four decimals."), "small"))
    return block


def _numbered(asked: Sequence[Asked], level: Level, *, is_key: bool = False) -> Section:
    return [
        [
            Text(
                tr("Question {number}: {topic}", number=number, topic=topic.caption(level)),
                "heading",
            ),
            *(problem.in_the_key() if is_key else problem.on_the_sheet()),
        ]
        for number, (topic, problem) in enumerate(asked, 1)
    ]


def _cards(stock: Stock, name: str, asked: Sequence[Asked]) -> list[Section]:
    """The rows that a tree is to be drawn for. They have a page of their own, to be cut up."""
    grid: Grid | None = None
    advice = tr(
        "Cut them out. Ask a question, and sort them into piles. Do the same with each pile."
    )
    for number, (_, problem) in enumerate(asked, 1):
        if problem.is_to_draw and grid is None:
            grid = problem.grid
            advice = sentences(advice, tr("They are the rows of question {number}.", number=number))
    if grid is None and (table := stock.whole_table() or next(stock.listed_tables(12), None)):
        grid = stock.listing(table.table, table.table.columns)
    title = Text(tr("Cards: {title}", title=name), "title")
    return [[[title, Text(advice, "small"), Cards(grid)]]] if grid else []
