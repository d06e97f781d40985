"""What the window and the command say of a class's marks."""

from collections.abc import Sequence

from core.language import tr, tr_n
from core.marks.sheet import Marked, MarkSheet, Pupil, Question
from core.marks.slips import tally
from core.words import listed, measure, one_line, quoted, sentences


def summary(sheet: MarkSheet) -> str:
    """How many were marked, how they did, and what is left to do."""
    totals = [own.questions for pupil in sheet.pupils if (own := sheet.totals(pupil))]
    count, left, files = len(sheet.pupils), sheet.essays_left(*sheet.essays), len(sheet.unmarked)
    said = [tr_n("{count} pupil.", "{count} pupils.", count)]
    if not count:
        said = [tr("This folder has no hand-ins or projects.")]
    if totals and sheet.out_of:
        mean = _mean(totals)
        said.append(
            tr("Without essays, the mean is {mean} out of {most}.", mean=mean, most=sheet.out_of)
            if sheet.essays
            else tr("The mean is {mean} out of {most}.", mean=mean, most=sheet.out_of)
        )
    if left:
        said.append(tr("Essays to mark: {count}.", count=left))
    if files:
        said.append(tr("Files not marked: {count}.", count=files))
    return sentences(*said)


def on_trust(sheet: MarkSheet) -> str:
    """A warning, if any marks are only what the pupils' files say."""
    if titles := [quoted(part.title, 80) for part in sheet.parts if part.lesson is None]:
        return tr(
            "For {lessons}, the marks are those in the pupils' files. "
            "Give the lesson to mark afresh.",
            lessons=listed(titles, most=3),
        )
    return ""


def about_file(file: str, note: str) -> str:
    """The note, after the file's name unless it starts with that."""
    if note.startswith(quoted(file, 200)):
        return note
    return tr("{file}: {cause}", file=quoted(file, 200), cause=note)


def mark_text(mark: float | None) -> str:
    """As in "2" or "1.5"."""
    return "" if mark is None else measure(mark)


def outcome(marked: Marked) -> str:
    """How a question that has a right answer ended."""
    if not marked.attempts:
        return tr("Pressed Show me without trying.") if marked.was_shown else tr("Skipped.")
    if marked.is_late:
        return tr("Right after a skip: no mark")
    if marked.is_right:
        return tr("Right first time.") if marked.is_first_right else tr("Right in the end.")
    return tr("Wrong, and then pressed Show me.") if marked.was_shown else tr("Wrong.")


def how_it_went(sheet: MarkSheet, question: Question) -> str:
    """How many of the class were right, wrong or skipped it, a line each."""
    own = tally(sheet, question)
    lines = (
        tr("Right first time: {count}", count=own.first_time),
        tr("Right later: {count}", count=own.later),
        tr("Wrong: {count}", count=own.wrong),
        tr("Skipped: {count}", count=own.skipped),
    )
    return "\n".join(lines)


def question_title(sheet: MarkSheet, question: Question) -> str:
    """Its number, and its title if it has one."""
    name = sheet.heading(question)
    return tr("{name}: {note}", name=name, note=question.title) if question.title else name


def short_title(question: Question) -> str:
    """A question's number and title, for a narrow column."""
    return f"{question.number}.  {question.title or one_line(question.text)}"


def with_answer(question: Question) -> str:
    """The question, and its answer if that is known."""
    answer = question.answer and tr("Answer: {answer}", answer=question.answer)
    return "\n".join(filter(None, (question.text, answer)))


def essays_done(sheet: MarkSheet, essay: Question) -> str:
    """As in "4 of 28 marked"."""
    count = len(sheet.writers(essay))
    return tr("{done} of {count} marked", done=count - sheet.essays_left(essay), count=count)


def mean_total(sheet: MarkSheet, of_first_attempts: bool) -> str:
    """Over those who began these questions."""
    totals = [own for pupil in sheet.pupils if (own := sheet.totals(pupil))]
    return _mean([own.first_right if of_first_attempts else own.total for own in totals])


def _mean(values: Sequence[float]) -> str:
    return measure(sum(values) / len(values), 1) if values else ""


def standing(sheet: MarkSheet, pupil: Pupil) -> str:
    """What their total is made of, a line each."""
    lines = []
    if totals := sheet.totals(pupil):
        marks, essays = mark_text(totals.questions), mark_text(totals.essays)
        lines.append(tr("Questions: {marks} out of {most}", marks=marks, most=sheet.out_of))
        lines.append(tr("Right first time: {count}", count=totals.first_right))
        lines += [tr("Essays: {marks}", marks=essays)] if sheet.essays else []
    right, tried = pupil.practice
    lines += [tr("Practice: {right} of {count} right", right=right, count=tried)] if tried else []
    return "\n".join(lines)
