"""Reading what a student types, and telling a right answer from the classic slips."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from core.language import Message, tr
from core.table.cells import is_number, plain_number, tidy
from core.table.columns.base import Question
from core.table.columns.categories import category_text
from core.table.columns.cuts import CutQuestion
from core.words import any_of, in_full, listed, localised, quoted

_PRECISION = 0.005

_DECIMAL = re.compile(r"(?<![\w.])(\d*)\.(\d+)(?![\w.])")


class Slip(StrEnum):
    """A classic mistake, with an explanation of its own. Its value is the same in any language."""

    AVERAGE_FOR_POOLED = auto()
    POOLED_FOR_AVERAGE = auto()
    WRONG_ORDER = auto()
    LABEL_FOR_VECTOR = auto()
    VECTOR_FOR_LABEL = auto()
    COUNTS_FOR_SHARES = auto()
    UNWEIGHTED_IMPURITY = auto()
    GAIN_FOR_IMPURITY = auto()
    IMPURITY_FOR_GAIN = auto()
    SQUARES_ONLY = auto()
    NATURAL_LOG = auto()
    TIE_RULE = auto()
    SAME_VECTOR = auto()
    MAJORITY_FOR_CHEAPEST = auto()
    RULE_FOR_CHOSEN = auto()
    CELL_SWAPPED = auto()
    TOTAL_FOR_CELL = auto()
    COUNT_FOR_SHARE = auto()
    ERROR_FOR_ACCURACY = auto()
    ONE_CLASS_ONLY = auto()
    PRECISION_FOR_RECALL = auto()
    RECALL_FOR_PRECISION = auto()
    ACCURACY_FOR_CLASS = auto()
    OVER_ALL_ROWS = auto()
    TRAINING_FOR_TEST = auto()
    ALL_FOR_TEST = auto()
    NO_ROOT = auto()
    COSTS_SWAPPED = auto()
    MISTAKES_FOR_COST = auto()
    MEAN_FOR_TOTAL = auto()
    HALF_FOR_CUTOFF = auto()
    ODDS_FOR_CUTOFF = auto()
    WHOLE_SAVING = auto()
    ALL_THE_LEAVES = auto()
    SAVING_FOR_CP = auto()
    STRONGEST_LINK = auto()
    BEST_ON_TRAINING = auto()
    BEST_FOR_SIMPLEST = auto()
    SIMPLEST_FOR_BEST = auto()
    LABEL_NOT_SHARED = auto()
    GAP_MISCOUNTED = auto()
    SMALLER_CLASS = auto()
    SUM_IS_NOT_ONE = auto()
    WRONG_TURN = auto()
    NOT_THE_BEST = auto()
    PERCENT_SIGN = auto()
    ROUNDED = auto()

    @property
    def explanation(self) -> str:
        """What went wrong, without the right answer."""
        return _EXPLANATIONS[self]()


_EXPLANATIONS = {
    Slip.AVERAGE_FOR_POOLED: Message(
        "That is the unweighted average. Pooling weighs a larger leaf more."
    ),
    Slip.POOLED_FOR_AVERAGE: Message(
        "That is the pooled figure. The average gives each leaf one vote."
    ),
    Slip.WRONG_ORDER: Message(
        "Those are the right numbers, but the classes are in the wrong order."
    ),
    Slip.LABEL_FOR_VECTOR: Message("That is the label. The vector gives every class its share."),
    Slip.VECTOR_FOR_LABEL: Message("That is a vector. The label is the name of one class."),
    Slip.COUNTS_FOR_SHARES: Message("Those are counts. Divide each by the number of rows."),
    Slip.UNWEIGHTED_IMPURITY: Message(
        "That is unweighted. Weight each branch by its share of the rows."
    ),
    Slip.GAIN_FOR_IMPURITY: Message(
        "That is the gain: how far the impurity fell, not what is left."
    ),
    Slip.IMPURITY_FOR_GAIN: Message(
        "That is the impurity that is left. The gain is how far it fell."
    ),
    Slip.SQUARES_ONLY: Message("That is the sum of the squared shares. Gini is 1 minus that."),
    Slip.NATURAL_LOG: Message("That uses the natural logarithm. Entropy is in bits, so use log₂."),
    Slip.TIE_RULE: Message("That class is among the tied, but the stated rule picks another."),
    Slip.SAME_VECTOR: Message("Sharing a label does not make the shares equal."),
    Slip.MAJORITY_FOR_CHEAPEST: Message(
        "That class has the most rows, but the label is the one that costs least."
    ),
    Slip.CELL_SWAPPED: Message(
        "That is the opposite mistake. Keep what a row is apart from what the tree says."
    ),
    Slip.TOTAL_FOR_CELL: Message(
        "That is a whole line of the matrix. Count only the rows that fit both parts."
    ),
    Slip.COUNT_FOR_SHARE: Message(
        "That is a count. Divide it by the number of rows that it is out of."
    ),
    Slip.ERROR_FOR_ACCURACY: Message(
        "That is the share that it gets wrong. Accuracy is the share that it gets right."
    ),
    Slip.ONE_CLASS_ONLY: Message(
        "That counts one class. Accuracy counts the right answers of every class."
    ),
    Slip.PRECISION_FOR_RECALL: Message(
        "That is the precision. Recall is out of the rows that really are that class."
    ),
    Slip.RECALL_FOR_PRECISION: Message(
        "That is the recall. Precision is out of the rows that the tree calls that class."
    ),
    Slip.ACCURACY_FOR_CLASS: Message(
        "That is the accuracy, over every class. This score is about one class."
    ),
    Slip.OVER_ALL_ROWS: Message(
        "That is out of all the rows. This score is out of only some of them."
    ),
    Slip.TRAINING_FOR_TEST: Message("That is the training score. The tree has seen those rows."),
    Slip.ALL_FOR_TEST: Message("That takes in the training rows too. Use the test rows alone."),
    Slip.NO_ROOT: Message("That is the mean squared error. Take its square root."),
    Slip.COSTS_SWAPPED: Message(
        "That has the costs the wrong way round. Check which mistake costs what."
    ),
    Slip.MISTAKES_FOR_COST: Message(
        "That is the number of mistakes. Multiply each kind by its cost."
    ),
    Slip.MEAN_FOR_TOTAL: Message("That is the cost for each row, not the total."),
    Slip.HALF_FOR_CUTOFF: Message(
        "One half is the cut-off only while both mistakes cost the same."
    ),
    Slip.ODDS_FOR_CUTOFF: Message(
        "That divides one cost by the other. Divide it by the sum of both."
    ),
    Slip.WHOLE_SAVING: Message(
        "That goes by all that the branch saves. Divide by the leaves that it adds."
    ),
    Slip.ALL_THE_LEAVES: Message(
        "That divides by all its leaves. Pruning keeps one, so it adds one fewer."
    ),
    Slip.SAVING_FOR_CP: Message(
        "That is what each added leaf saves. Divide it by the root's risk."
    ),
    Slip.STRONGEST_LINK: Message(
        "That branch saves most for each added leaf. The weakest goes first."
    ),
    Slip.BEST_ON_TRAINING: Message(
        "That does best on the training rows, as the largest tree always does."
    ),
    Slip.BEST_FOR_SIMPLEST: Message(
        "That has the best score. The rule takes the smallest tree that comes near it."
    ),
    Slip.SIMPLEST_FOR_BEST: Message(
        "That tree comes near, but another has a better cross-validated score."
    ),
    Slip.RULE_FOR_CHOSEN: Message("The counts would say that, but a label chosen by hand stands."),
    Slip.LABEL_NOT_SHARED: Message("The difference is right, but not the label."),
    Slip.GAP_MISCOUNTED: Message("The label is right, but not the difference."),
    Slip.SMALLER_CLASS: Message("Another class has more rows there."),
    Slip.SUM_IS_NOT_ONE: Message("The shares in a vector add up to 1, and those do not."),
    Slip.WRONG_TURN: Message("It takes another branch on the way down."),
    Slip.NOT_THE_BEST: Message("Another question does better. Score each one, and compare."),
    Slip.PERCENT_SIGN: Message("That is 100 times too large. A percentage needs its % sign."),
    Slip.ROUNDED: Message("That is close, but not close enough. Keep more decimals as you work."),
}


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
    ungrouped = plain_number(text.strip(), decimal=localised(".")) or ""
    return [number for number in map(read_number, (text, ungrouped)) if number is not None]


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
        numbers = [number for part in parts if (number := read_number(part)) is not None]
        if len(numbers) == len(parts) == count:
            return numbers
    return None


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
    and_word, or_word = _word_in(listed), _word_in(any_of)
    typed = _typed_joiner(and_word, "&+")
    if answer[:1] + answer[-1:] in ("()", "[]"):
        given_names = typed.split(tidy(text).casefold().strip("()[] "))
        names = typed.split(answer.strip("()[] "))
        return [*map(plain_words, given_names)] == [*map(plain_words, names)]
    # A space does not part the names in a teacher's list, or any phrase would be a list.
    written = rf"[,;]?\s+(?:{and_word}|&|\+)\s+|[,;]|(?<=\w)[&+](?=\w)"
    if re.search(f" {or_word} ", answer):
        written, typed = rf"[,;]?\s+{or_word}\s+|[,;]", _typed_joiner(or_word, "/")
    return is_list_of(text, re.split(written, answer), typed)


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
