"""Reading what a student types, and telling a right answer from the classic slips."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from core.language import in_every_language, tr
from core.table.cells import is_number, plain_number, tidy
from core.table.columns.base import Question
from core.table.columns.categories import category_text
from core.table.columns.cuts import CutQuestion
from core.teach.slips import Slip
from core.words import any_of, in_full, listed, localised, quoted

_PRECISION = 0.005

_WITH_MARKS = re.compile(r"\d(?:[\d.,'’\s]*\d)?")
_DECIMAL = re.compile(r"(?<![\w.])(\d*)\.(\d+)(?![\w.])")


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """How an answer was marked."""

    is_right: bool | None  # None if it is not marked
    remark: str = ""  # in place of the usual feedback
    slip: Slip | None = None
    is_attempt: bool = True  # not if it could not be read
    wrong_choice: str = ""  # the key of the option that `remark` is about

    @property
    def slip_id(self) -> str:
        """Names the diagnosis in any language, to count it by. Empty if there is none."""
        return str(self.slip or (self.wrong_choice and f"choice_{self.wrong_choice}"))

    @property
    def feedback(self) -> str:
        """What the student is told."""
        if self.slip:
            return self.remark or self.slip.explanation
        return self.remark or (tr("Right.") if self.is_right else tr("Not quite."))


Judge = Callable[[str], Verdict]
RIGHT, WRONG = Verdict(is_right=True), Verdict(is_right=False)


def slipped(slip: Slip) -> Verdict:
    """Wrong, in a way that we know."""
    return Verdict(is_right=False, slip=slip)


def unreadable(how: str) -> Verdict:
    """No attempt at all. `how` is a sentence on how to type the answer."""
    remark = tr("That could not be read. {how}", how=how)
    return Verdict(is_right=None, remark=remark, is_attempt=False)


def precision() -> str:
    """How near a number must be, as a reader sees it."""
    return in_full(_PRECISION)


def number_form() -> str:
    """How to type an answer that is one number."""
    return tr(
        "A fraction, a decimal or a percentage, to within {precision}.", precision=precision()
    )


def read_number(text: str) -> float | None:
    """A fraction, a decimal or a percentage, after any working that ends in “=”."""
    working, _, text = text.rpartition("=")
    if working.endswith(("<", ">", "!")):  # a comparison, as a keyboard writes it
        return None
    text = re.sub(r"\s*([/%])\s*", r"\1", text.strip())
    text = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    top, slash, bottom = text.removesuffix("%").partition("/")
    bottom = bottom if slash else "1"
    if not (is_number(top) and is_number(bottom) and float(bottom)):
        return None
    return float(top) / float(bottom) / (100 if text.endswith("%") else 1)


def _readings(text: str) -> list[float]:
    """The mark in 1,250 or 1.250 may be a decimal one, or part the thousands as the app does."""
    return [number for number in map(read_number, (text, _ungrouped(text))) if number is not None]


def _ungrouped(text: str) -> str:
    """With no thousands marks in any of its numbers, such as the two of 711/2,201."""

    def plain(found: re.Match[str]) -> str:
        return localised(plain_number(found[0], decimal=localised(".")) or "") or found[0]

    return _WITH_MARKS.sub(plain, text)


def read_leaf_number(text: str) -> float | None:
    """From "4", "#4" or "Leaf #4"."""
    leaf = tr("Leaf {node}", node="").strip().casefold()
    return read_number(text.casefold().replace(leaf, "").replace("#", ""))


def read_numbers(text: str, count: int) -> list[float] | None:
    """Just `count` numbers, or None. The count tells whether a comma parts them or is decimal."""
    text = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", text.strip().strip("()[]{} ")))
    every_part = re.split(r"[,;\s]+", text)
    for parts in (
        re.split(r",?[;\s]+,?\s*", text),
        every_part,
        [",".join(every_part[start : start + 2]) for start in range(0, len(every_part), 2)],
    ):
        numbers = [number for part in parts if (number := _read_part(part)) is not None]
        if len(numbers) == len(parts) == count:
            return numbers
    return None


def _read_part(text: str) -> float | None:
    """A fraction in a vector is of counts, so a mark in it parts thousands if it can."""
    return read_number(_ungrouped(text) if "/" in text else text)


def is_close(given: Sequence[float], expected: Sequence[float]) -> bool:
    """Whether each number is near enough to be marked right."""
    return all(abs(a - b) <= _tolerance(b) for a, b in zip(given, expected, strict=True))


def _tolerance(expected: float) -> float:
    """Huge figures are printed without their decimals, so none can be asked for."""
    return _PRECISION + 1e-12 if abs(expected) < 1e11 else abs(expected) / 1000


def plain_words(text: str) -> str:
    """Without what cannot change the meaning: case, spaces, closing marks and idle zeros."""
    text = tidy(text).casefold().replace("<=", "≤").replace(">=", "≥")
    text = text.replace("\N{MINUS SIGN}", "-").rstrip("?. ")
    text = re.sub(r"([≤≥<>]\s*-?\d+),(?=\d)", r"\1.", text)  # a decimal comma in a threshold
    text = _DECIMAL.sub(lambda found: f"{found[1] or 0}.{found[2]}".rstrip("0").rstrip("."), text)
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))  # "1 2" is not "12"


def names_like(text: str, names: Collection[str]) -> list[str]:
    """The name as typed, or else all those with the same plain words."""
    if tidy(text) in names:
        return [tidy(text)]
    words = plain_words(text)
    return [name for name in names if plain_words(name) == words]


def named(text: str, names: Collection[str]) -> str | None:
    """The name that was meant, unless the text could be none of them, or several."""
    found = names_like(text, names)
    return found[0] if len(found) == 1 else None


def _word_in(joining: Callable[[Sequence[str]], str]) -> str:
    """A pattern for the word that joins a list of two, such as "and", in the language in force."""
    return re.escape(joining(["", ""]).strip().casefold())


def _typed_joiner(words: str, signs: str) -> re.Pattern[str]:
    """What may part the names in a student's list: a word, a sign, punctuation or a space."""
    return re.compile(rf"\s*[,;]?\s*(?:\b(?:{words})\b|[{signs}])\s*|\s*[,;]\s*|\s+")


def is_list_of(text: str, names: Sequence[str], joiner: re.Pattern[str]) -> bool:
    """Whether the text has just these names, in any order.

    A name may itself hold a joiner, as "R&D" does, so every place to part the text is tried.
    """

    def has(rest: str, wanted: Counter[str]) -> bool:
        if wanted.total() == 1:
            return plain_words(rest) in wanted
        for last_letter in re.finditer(r"\S", rest):
            if gap := joiner.match(rest, last_letter.end()):
                name = plain_words(rest[: gap.start()])
                if name in wanted and has(rest[gap.end() :], wanted - Counter([name])):
                    return True
        return False

    return has(tidy(text).casefold(), Counter(map(plain_words, names)))


def means(text: str, answer: str) -> bool:
    """Whether the text is a teacher's written answer: the same number, words or list."""
    if any(number_judge(number)(text).is_right for number in _readings(answer)):
        return True
    if read_number(answer) is not None:
        return False
    if plain_words(text) == plain_words(answer):
        return True
    answer = tidy(answer).casefold()
    count = len(answer.split(";" if ";" in answer else ","))  # beside ";", a comma is decimal
    if count > 1 and (numbers := read_numbers(answer, count)):  # a vector, so in order
        given = read_numbers(text, count)
        return given is not None and is_close(given, numbers)
    if answer[:1] + answer[-1:] in ("()", "[]"):
        return _is_in_order(tidy(text).casefold().strip("()[] "), answer.strip("()[] "))
    return _is_in_any_order(text, answer)


def _words_in(joining: Callable[[Sequence[str]], str]) -> list[str]:
    """`_word_in` each language, since a pupil's need not be the teacher's. The longest first."""
    words = set(in_every_language(lambda: _word_in(joining)))
    return sorted(words, key=lambda word: (-len(word), word))


def _is_in_order(text: str, answer: str) -> bool:
    def names(written: str, joiner: re.Pattern[str]) -> list[str]:
        return [*map(plain_words, joiner.split(written))]

    joiners = [_typed_joiner(word, "&+") for word in _words_in(listed)]
    own = max((names(answer, one) for one in joiners), key=lambda own: (all(own), -len(own)))
    return any(names(text, one) == own for one in joiners)


def _is_in_any_order(text: str, answer: str) -> bool:
    """A space does not part the names in a teacher's list, or any phrase would be a list."""
    ands, ors = _words_in(listed), _words_in(any_of)
    # One word joins it, and "y" in "x, y and z" is a name.
    found = [one for one in ors + ands if f" {one} " in answer]
    word = max(found, key=lambda one: len(one) > 1, default=ands[0])
    if word in ors:
        written, words, signs = rf"[,;]?\s+{word}\s+|[,;]", ors, "/"
    else:
        written = rf"[,;]?\s+(?:{word}|&|\+)\s+|[,;]|(?<=\w)[&+](?=\w)"
        words, signs = ands, "&+"
    names = re.split(written, answer)
    return any(is_list_of(text, names, _typed_joiner(one, signs)) for one in words)


def asks(text: str, question: Question) -> bool:
    """Whether the text words this question, from either side and with categories in any order."""
    sides = range(2) if question.branch_count == 2 else ()
    if names_like(text, [question.text, *map(question.condition, sides)]):
        return True
    if isinstance(question, CutQuestion) and _cuts_alike(text, question):
        return True
    if not (groups := question.named_categories):
        return False
    unquoted = re.sub('[“”"]', "", text)
    is_word = re.escape(tr("{column} is {values}", column="", values="").strip())
    joiner = _typed_joiner(f"{_word_in(any_of)}|{_word_in(listed)}", "/&+")
    return any(
        plain_words(unquoted[: verb.start()]) == plain_words(question.name)
        and is_list_of(unquoted[verb.end() :], [*map(category_text, groups[side])], joiner)
        for verb in re.finditer(rf"\s+{is_word}\s+|\s*=\s*", unquoted, re.IGNORECASE)
        for side in sides
    )


def _cuts_alike(text: str, question: CutQuestion) -> bool:
    """Whether the text words it with a sign, or with its value written another way."""
    scale, value = question.scale, question.scale.text(question.place)
    wordings = [question.condition(side).replace(quoted(value, None), value) for side in range(2)]
    if question.blanks_to is None:
        wordings += [
            f"{question.name} {question.comparison.sign(side)} {value}" for side in range(2)
        ]
    for start in (gap.end() for gap in re.finditer(r"[\s≤≥<=>]+", text)):
        place = scale.place_of(text[start:].rstrip("? "))
        is_its_value = place is not None and scale.text(place) == value
        if is_its_value and names_like(text[:start] + value, wordings):
            return True
    return False


def read_name_and_number(text: str, names: Collection[str]) -> tuple[str, float] | None:
    """As in "stay, 0.1". A name may hold the marks that part it from the number: each is tried."""
    for gap in re.finditer(r"[,;]?\s+|[,;]", text):
        name, number = named(text[: gap.start()], names), read_number(text[gap.end() :])
        if name is not None and number is not None:
            return name, number
    return None


def figure_form() -> str:
    """How to type an answer for `figure_judge`."""
    return tr("A number, to three significant figures.")


def figure_judge(expected: float, slips: Sequence[tuple[Slip, float]]) -> Judge:
    """Marks a number that may be very small or very large, to within its own 0.5%."""
    return number_judge(expected, slips, unit=abs(expected) or 1.0)


def number_judge(
    expected: float, slips: Sequence[tuple[Slip, float]] = (), *, unit: float = 1.0
) -> Judge:
    """Marks one number. `slips` has the number that each classic mistake would give."""

    def judge(text: str) -> Verdict:
        if not (given := _readings(text)):
            return unreadable(number_form())
        for verdict, value in [(RIGHT, expected), *((slipped(slip), own) for slip, own in slips)]:
            if any(is_close([number / unit], [value / unit]) for number in given):
                return verdict
        if 0 < expected < 1 and "%" not in text and is_close([given[0] / 100], [expected]):
            return slipped(Slip.PERCENT_SIGN)
        is_near = abs(given[0] - expected) <= min(10 * _PRECISION, abs(expected) / 10)
        return slipped(Slip.ROUNDED) if is_near and "/" not in text else WRONG

    return judge
