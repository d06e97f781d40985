"""Marking every file in a folder."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from core.document.document import Answer
from core.errors import InputError
from core.language import speaking, tr, tr_n
from core.marks import judging, old_answers
from core.marks.duplicates import owners_of, without_duplicates
from core.marks.examiner import Examiner
from core.marks.folder import HandIn, Unmarked, cause_of, read_folder
from core.marks.given import GivenMarks
from core.marks.sheet import Marked, MarkSheet, Part, Pupil, Question
from core.progress import Cancelled, Progress
from core.table.cells import natural_key
from core.teach.lesson_file import (
    ID_FROM_TITLE,
    Lesson,
    built_in_by_id,
    lesson_from_text,
    load_lesson,
)
from core.teach.notebook import questions_and_answers
from core.teach.revisions import new_steps, questions_of, renumbered
from core.words import listed, one_line, quoted, sentences

_NO_LESSON = ""  # in place of a lesson's id, for questions that belong to none


@dataclass
class _Work:
    """One file's answers, by lesson and step. Those of no lesson are numbered across the class."""

    hand_in: HandIn
    notes: list[str]
    lessons: dict[str, defaultdict[int, list[Answer]]] = field(default_factory=dict)
    practice: list[Answer] = field(default_factory=list)
    moved_from: dict[int, int] = field(default_factory=dict)  # by the given lesson's step

    def begin(self, lesson_id: str) -> defaultdict[int, list[Answer]]:
        return self.lessons.setdefault(lesson_id, defaultdict(list))


def mark_folder(
    path: Path, progress: Progress, lesson: Path | None = None, but: Collection[Path] = ()
) -> MarkSheet:
    """With a lesson, only that one is marked. Raises InputError for a bad folder or lesson."""
    marker = _Marker(lesson, progress.quiet_stage())
    lessons = [lesson] if lesson else []
    folder = read_folder(path, progress.stage(0, 0.6), [*but, *lessons])
    files, owners = without_duplicates(folder.hand_ins), owners_of(folder.hand_ins)
    works = marker.gather(files.kept)
    pupils, unmarked = [], [*folder.unread, *files.set_aside]
    for place, work in enumerate(works):
        progress.stage(0.6, 1).report(place / len(works))
        own = work.hand_in
        name = one_line(own.notebook.student).strip()
        try:
            pupils.append(marker.pupil(work, name or owners[own] or PurePosixPath(own.file).stem))
        except Cancelled:
            raise
        except Exception as error:  # whatever is in one file, the others are marked
            unmarked.append(Unmarked(own.file, cause_of(error), name))
    return MarkSheet(
        folder=path,
        parts=tuple(marker.parts.values()),
        pupils=tuple(
            sorted(pupils, key=lambda one: (_in_the_register(one.name), one.hand_in.file))
        ),
        unmarked=tuple(sorted(unmarked, key=lambda one: natural_key(one.file))),
        given=GivenMarks(path),
        sources=[
            *lessons,
            *(one.path for one in folder.hand_ins),
            *(path / one.file for one in folder.unread),
        ],
    )


class _Marker:
    """Finds the class's questions, and then marks one file at a time."""

    def __init__(self, lesson: Path | None, progress: Progress) -> None:
        self._progress, self._built_in = progress, built_in_by_id()
        self._given = lesson and Examiner(partial(load_lesson, lesson, progress), progress)
        self._examiners = {self._given.lesson.id: self._given} if self._given else {}
        self._asked_now = questions_of(self._given.lesson) if self._given else ()
        self._carried: dict[str, Examiner | None] = {}
        self._loose: dict[str, int] = {}
        self.parts: dict[str, Part] = {}

    def gather(self, files: dict[HandIn, list[str]]) -> list[_Work]:
        """Sort every answer to its question, and make `parts`."""
        works = [self._work(one, files[one]) for one in sorted(files, key=lambda one: one.file)]
        self._place_old_answers(works)
        if not self._given and not any(work.lessons for work in works):
            for work in works:  # practice is all there is to mark
                self._place_loose(work, work.practice)
                work.practice = []
        begun = Counter([*self._examiners] if self._given else [])
        begun.update(lesson_id for work in works for lesson_id in work.lessons)
        for lesson_id, _ in begun.most_common():
            examiner = self._examiner(lesson_id)
            own = [work for work in works if lesson_id in work.lessons]
            self.parts[lesson_id] = _part_of(examiner) if examiner else _part_in(own, lesson_id)
        return works

    def pupil(self, work: _Work, name: str) -> Pupil:
        """Mark one file, after `gather`."""
        marked, notes = {}, list(work.notes)
        for lesson_id, answers in work.lessons.items():
            part = self.parts[lesson_id]
            for question in part.questions:
                own = answers.get(question.number, [])
                marked[question] = self._marked(work, lesson_id, question, own) if own else Marked()
            begun = work.hand_in.notebook.lesson(lesson_id)
            if begun and begun.title != part.title and lesson_id not in self._built_in:
                notes.append(tr("Its lesson is called {title}.", title=quoted(begun.title, 80)))
            if invented := sorted(answers.keys() - {one.number for one in part.questions}):
                notes.append(
                    tr_n(
                        "It answers step {steps} of {lesson}, which asks nothing.",
                        "It answers steps {steps} of {lesson}, which ask nothing.",
                        len(invented),
                        steps=listed([*map(str, invented)], most=6),
                        lesson=quoted(part.title, 80),
                    )
                )
        tried = [answer for answer in work.practice if answer.attempts]
        practice = sum(bool(answer.is_right) for answer in tried), len(tried)
        return Pupil(name, work.hand_in, marked, tuple(notes), practice)

    def _marked(
        self, work: _Work, lesson_id: str, question: Question, answers: Sequence[Answer]
    ) -> Marked:
        answer, examiner = answers[0], self._examiner(lesson_id)
        by = examiner or self._carried_in(work, lesson_id)
        marked = Marked()
        if by and question.number in by.steps:
            asked = by.asked(question.number, answer, work.hand_in.document)
            with speaking(answer.language):
                usual = by.as_set(question.number)
            marked = judging.afresh(answer, asked, question, usual, by.as_set(question.number))
        if examiner is None:
            marked = judging.as_the_file_says(answer, question, marked)
        was = work.moved_from.get(question.number)
        key = _key_of_step(lesson_id, was) if was else question.key
        marked = replace(marked, in_file=(key, "".join(answer.said[-1:])))
        if len(answers) == 1:
            return marked
        twice = tr("The file answers it more than once, and the first answer counts.")
        return replace(marked, doubt=sentences(marked.doubt, twice))

    def _work(self, hand_in: HandIn, notes: list[str]) -> _Work:
        work, notebook = _Work(hand_in, notes), hand_in.notebook
        titles = {one.lesson_id: one.lesson_title for one in notebook.answers if one.lesson_id}
        titles |= {one.id: one.title for one in notebook.lessons if one.id}
        ids = {own: own for own in titles}
        if self._given:
            wanted = self._given.lesson
            by_title = [own for own in titles if _goes_by_title(wanted, own, titles[own])]
            ids = dict.fromkeys([wanted.id] if wanted.id in titles else by_title[:1], wanted.id)
            for own in ids:
                steps = new_steps(notebook, own, self._asked_now)
                work.moved_from = {new: old for old, new in steps.items()}
                notebook = renumbered(notebook, own, self._asked_now)
        for lesson_id in ids.values():
            work.begin(lesson_id)
        for answer in notebook.answers:
            if answer.lesson_id in ids:
                work.begin(ids[answer.lesson_id])[answer.step].append(answer)
            elif not (answer.lesson_id or old_answers.is_from_version_1(answer) or self._given):
                work.practice.append(answer)
        return work

    def _place_old_answers(self, works: Sequence[_Work]) -> None:
        """Find the steps that version 1 answers belong to.

        It takes two matches to recognise a built-in lesson, since practice may ask one by chance.
        """
        begun = {lesson_id for work in works for lesson_id in work.lessons}
        left = {
            id(one): [*filter(old_answers.is_from_version_1, one.hand_in.notebook.answers)]
            for one in works
        }
        if not any(left.values()):
            return
        for lesson_id in [*self._examiners] if self._given else self._built_in:
            examiner = self._examiner(lesson_id)
            assert examiner is not None
            is_given = self._given is not None  # our own lessons have changed since version 1
            found = [
                old_answers.matched(left[id(work)], examiner, is_given=is_given) for work in works
            ]
            if not (is_given or lesson_id in begun or any(len(own) > 1 for own in found)):
                continue
            for work, own in zip(works, found, strict=True):
                for step, answer in own:
                    work.begin(lesson_id)[step].append(answer)
                taken = [answer for _, answer in own]
                left[id(work)] = [one for one in left[id(work)] if one not in taken]
        for work in works:
            if not self._given:
                self._place_loose(work, left[id(work)])
            elif count := len(left[id(work)]):
                work.notes.append(
                    tr_n(
                        "{count} answer is to a question that the lesson does not ask.",
                        "{count} answers are to questions that the lesson does not ask.",
                        count,
                    )
                )

    def _place_loose(self, work: _Work, answers: Iterable[Answer]) -> None:
        for answer in answers:
            number = self._loose.setdefault(
                old_answers.wording(answer.question), len(self._loose) + 1
            )
            work.begin(_NO_LESSON)[number].append(answer)

    def _examiner(self, lesson_id: str) -> Examiner | None:
        """For the teacher's lesson or one of our own, and never for one out of a pupil's file."""
        if lesson_id not in self._examiners and lesson_id in self._built_in:
            load = partial(load_lesson, self._built_in[lesson_id], self._progress)
            self._examiners[lesson_id] = Examiner(load, self._progress)
        return self._examiners.get(lesson_id)

    def _carried_in(self, work: _Work, lesson_id: str) -> Examiner | None:
        """For the lesson in the pupil's file, which is good for naming slips and nothing else."""
        begun = work.hand_in.notebook.lesson(lesson_id)
        text = begun.text if begun else ""
        if text and text not in self._carried:
            try:
                load = partial(lesson_from_text, text, progress=self._progress)
                self._carried[text] = Examiner(load, self._progress)
            except InputError:
                self._carried[text] = None
        return self._carried.get(text)


def _key_of_step(lesson_id: str, step: int) -> str:
    return f"{lesson_id} {step}"


def _in_the_register(name: str) -> tuple[object, ...]:
    """É comes among the Es, and not after Z."""
    letters = unicodedata.normalize("NFKD", name)
    return natural_key("".join(one for one in letters if not unicodedata.combining(one)))


def _goes_by_title(lesson: Lesson, other_id: str, other_title: str) -> bool:
    """Two lessons with ids of their own are different, even if both are called “My lesson”."""
    lacks_id = any(one.startswith(ID_FROM_TITLE) for one in (lesson.id, other_id))
    return lacks_id and other_title == lesson.title


def _part_of(examiner: Examiner) -> Part:
    lesson, questions = examiner.lesson, []
    for step in examiner.steps:
        made = next(iter(examiner.as_set(step)), None)
        questions.append(
            Question(
                key=_key_of_step(lesson.id, step),
                number=step,
                text=made.text if made else "",
                is_essay=made is not None and not made.is_marked,
                title=lesson.steps[step - 1].title,
                answer=made.answer if made else "",
            )
        )
    return Part(lesson.title, tuple(questions), lesson)


def _part_in(works: Sequence[_Work], lesson_id: str) -> Part:
    """The questions as most of the files have them, so that no one file can add to them."""
    if lesson_id == _NO_LESSON:
        return _loose_part(works)
    pairs = defaultdict(list)
    for work in works:
        for question, answer in questions_and_answers(work.hand_in.notebook, lesson_id):
            pairs[question.step].append((question, answer))
    questions = [
        Question(
            key=_key_of_step(lesson_id, step),
            number=step,
            text=_commonest(answer.question for _, answer in own),
            is_essay=2 * sum(not question.marks for question, _ in own) > len(own),
            title=_commonest(question.title for question, _ in own),
        )
        for step, own in sorted(pairs.items())
        if 2 * len(own) >= len(works)
    ]
    title = _commonest(answer.lesson_title for own in pairs.values() for _, answer in own)
    begun = (work.hand_in.notebook.lesson(lesson_id) for work in works)
    return Part(_commonest(one.title for one in begun if one) or title, tuple(questions))


def _loose_part(works: Sequence[_Work]) -> Part:
    answers: defaultdict[int, list[Answer]] = defaultdict(list)
    for work in works:
        for number, own in work.lessons[_NO_LESSON].items():
            answers[number] += own
    questions = (
        Question(
            key=old_answers.wording(own[0].question),
            number=number,
            text=own[0].question,
            is_essay=all(map(old_answers.is_essay, own)),
        )
        for number, own in sorted(answers.items())
    )
    return Part(tr("Other questions"), tuple(questions))


def _commonest(texts: Iterable[str]) -> str:
    counts = Counter(filter(None, texts))
    return max(counts, key=counts.__getitem__, default="")
