"""Reading what a student types, and telling a right answer from the classic slips."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from core.table.cells import is_number, plain_number, tidy
from core.table.columns.base import Question
from core.table.columns.categories import GroupQuestion, category_text

PRECISION = 0.005
NUMBER_FORM = "A fraction, a decimal or a percentage, to within 0.005."

_DECIMAL = re.compile(r"(?<![\w.])(\d*)\.(\d+)(?![\w.])")
# What parts the names in a teacher's list. A space does not, or any phrase would be a list.
_WRITTEN_AND = re.compile(r"[,;]?\s+(?:and|&|\+)\s+|[,;]|(?<=\w)[&+](?=\w)")
_WRITTEN_OR = re.compile(r"[,;]?\s+or\s+|[,;]")
# What may part them in a student's.
_AND = re.compile(r"\s*[,;]?\s*(?:\band\b|[&+])\s*|\s*[,;]\s*|\s+")
_OR = re.compile(r"\s*[,;]?\s*(?:\bor\b|/)\s*|\s*[,;]\s*|\s+")
_EITHER = re.compile(r"\s*[,;]?\s*(?:\b(?:or|and)\b|[/&+])\s*|\s*[,;]\s*|\s+")


class Slip(StrEnum):
    AVERAGE_FOR_POOLED = "That is the unweighted average. Pooling weighs a larger leaf more."
    POOLED_FOR_AVERAGE = "That is the pooled figure. The average gives each leaf one vote."
    WRONG_ORDER = "Those are the right numbers, but the classes are in the wrong order."
    LABEL_FOR_VECTOR = "That is the label. The vector gives every class its share."
    VECTOR_FOR_LABEL = "That is a vector. The label is the name of one class."
    COUNTS_FOR_SHARES = "Those are counts. Divide each by the number of rows."
    UNWEIGHTED_IMPURITY = "That is unweighted. Weight each branch by its share of the rows."
    GAIN_FOR_IMPURITY = "That is the gain: how far the impurity fell, not what is left."
    IMPURITY_FOR_GAIN = "That is the impurity that is left. The gain is how far it fell."
    SQUARES_ONLY = "That is the sum of the squared shares. Gini is 1 minus that."
    NATURAL_LOG = "That uses the natural logarithm. Entropy is in bits, so use log₂."
    TIE_RULE = "That class is among the tied, but the stated rule picks another."
    SAME_VECTOR = "Sharing a label does not make the shares equal."


@dataclass(frozen=True)
class Verdict:
    is_right: bool | None  # None if it is not marked
    feedback: str
    slip: Slip | None = None
    is_attempt: bool = True  # not if it could not be read


Judge = Callable[[str], Verdict]
RIGHT, WRONG = Verdict(True, "Right."), Verdict(False, "Not quite.")


def slipped(slip: Slip) -> Verdict:
    return Verdict(False, slip.value, slip)


def unreadable(how: str) -> Verdict:
    return Verdict(None, f"That could not be read. {how}", is_attempt=False)


def read_number(text: str) -> float | None:
    text = re.sub(r"\s*([/%])\s*", r"\1", text.rpartition("=")[2].strip())
    text = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    top, slash, bottom = text.removesuffix("%").partition("/")
    bottom = bottom if slash else "1"
    if not (is_number(top) and is_number(bottom) and float(bottom)):
        return None
    return float(top) / float(bottom) / (100 if text.endswith("%") else 1)


def read_numbers(text: str, count: int) -> list[float] | None:
    """A comma may part the numbers or be a decimal mark; the count that is wanted tells which."""
    text = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", text.strip().strip("()[]{} ")))
    every_part = re.split(r"[,;\s]+", text)
    for parts in (
        re.split(r",?[;\s]+,?\s*", text),
        every_part,
        [",".join(every_part[start : start + 2]) for start in range(0, len(every_part), 2)],
    ):
        numbers = [number for part in parts if (number := read_number(part)) is not None]
        if len(numbers) == len(parts) == count:
            return numbers
    return None


def is_close(given: Sequence[float], expected: Sequence[float]) -> bool:
    return all(abs(a - b) <= _tolerance(b) for a, b in zip(given, expected, strict=True))


def _tolerance(expected: float) -> float:
    """Huge figures are printed without their decimals, so none can be asked for."""
    return PRECISION + 1e-12 if abs(expected) < 1e11 else abs(expected) / 1000


def plain_words(text: str) -> str:
    """Without what cannot change the meaning: case, spaces, closing marks and idle zeros."""
    text = tidy(text).casefold().replace("<=", "≤").replace("\N{MINUS SIGN}", "-").rstrip("?. ")
    text = re.sub(r"([≤>]\s*-?\d+),(?=\d)", r"\1.", text)  # a decimal comma in a threshold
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
    if (number := read_number(answer)) is not None:
        return bool(number_judge(number)(text).is_right)
    if plain_words(text) == plain_words(answer):
        return True
    answer = tidy(answer).casefold()
    count = len(re.split(r"[,;]", answer))
    if count > 1 and (numbers := read_numbers(answer, count)):  # a vector, so in order
        given = read_numbers(text, count)
        return given is not None and is_close(given, numbers)
    if answer[:1] + answer[-1:] in ("()", "[]"):
        given_names = re.split(_AND, tidy(text).casefold().strip("()[] "))
        names = re.split(_AND, answer.strip("()[] "))
        return [*map(plain_words, given_names)] == [*map(plain_words, names)]
    written, typed = (_WRITTEN_OR, _OR) if " or " in answer else (_WRITTEN_AND, _AND)
    return is_list_of(text, written.split(answer), typed)


def asks(text: str, question: Question) -> bool:
    """Whether the text words this question, from either side and with categories in any order."""
    sides = range(2) if question.branch_count == 2 else ()
    if names_like(text, [question.text, *map(question.condition, sides)]):
        return True
    if not isinstance(question, GroupQuestion):
        return False
    unquoted = re.sub('[“”"]', "", text)
    return any(
        plain_words(unquoted[: verb.start()]) == plain_words(question.name)
        and is_list_of(
            unquoted[verb.end() :], [*map(category_text, question.groups[side])], _EITHER
        )
        for verb in re.finditer(r"\s+is\s+|\s*=\s*", unquoted, re.IGNORECASE)
        for side in sides
    )


def read_name_and_number(text: str, names: Collection[str]) -> tuple[str, float] | None:
    """A name may hold the very marks that part it from the number, so each is tried."""
    for gap in re.finditer(r"[,;]?\s+|[,;]", text):
        name, number = named(text[: gap.start()], names), read_number(text[gap.end() :])
        if name is not None and number is not None:
            return name, number
    return None


def number_judge(expected: float, slips: Sequence[tuple[Slip, float]] = ()) -> Judge:
    def judge(text: str) -> Verdict:
        # The comma in 1,250 may be a decimal mark, or part the thousands as the app does.
        readings = (read_number(text), read_number(plain_number(text.strip(), ".") or ""))
        given = [number for number in readings if number is not None]
        if not given:
            return unreadable(NUMBER_FORM)
        for verdict, value in [(RIGHT, expected), *((slipped(slip), own) for slip, own in slips)]:
            if any(is_close([number], [value]) for number in given):
                return verdict
        return WRONG

    return judge
