"""Lessons and marking under another language and locale, and the template for translators."""

import gettext
import shutil

import pytest

from core.document.column_edits import rename_column
from core.explain import plain
from core.explain.level import Level
from core.fit import fit
from core.formats.samples import open_sample
from core.language import (
    ENGLISH,
    Language,
    in_every_language,
    language_codes,
    speaking,
    use_language,
    whole,
)
from core.progress import Progress
from core.teach import marking, practice
from core.teach.asking import AskBestQuestion, AskCompare, AskGain, AskInWords, AskLands
from core.teach.lesson_file import built_in, load_lesson
from core.teach.sheet_topics import offered
from core.teach.worksheet import problems_for, stocks
from core.tree.candidates import Candidates
from core.words import decimals, percent
from tests.messages import catalogue
from tests.tables import document_of, shape


class Catalogue(gettext.NullTranslations):
    def __init__(self, word):
        super().__init__()
        self.gettext = word
        self.pgettext = lambda sense, message: word(message)
        self.ngettext = lambda singular, plural, count: word(singular if count == 1 else plural)


@pytest.fixture
def speak():
    yield lambda locale, word=str: use_language(Language(locale, Catalogue(word)))
    use_language(ENGLISH)


def test_only_our_own_lessons_are_translated(speak, tmp_path):
    english = [load_lesson(path) for path in built_in().values()]
    speak("de", "«{}»".format)
    assert [*built_in()] == [f"«{lesson.title}»" for lesson in english]
    paths = [*built_in().values()]
    first, step = load_lesson(paths[1]), english[1].steps[1]
    assert first.title == f"«{english[1].title}»"
    assert (first.steps[1].title, first.steps[1].text, first.steps[1].then) == tuple(
        f"«{text}»" for text in (step.title, step.text, step.then)
    )
    asked = first.steps[3].ask
    assert (asked.text[0], asked.choices[0]) == ("«", "«The yes branch»")
    assert load_lesson(paths[6]).steps[0].ask.answer == "32/3"
    assert load_lesson(shutil.copy(paths[1], tmp_path / "mine.toml")).steps == english[1].steps


@pytest.mark.parametrize("locale", ["de", "fr", "de_CH", "es", "ru"])
def test_numbers_are_read_as_they_are_printed(speak, locale):
    speak(locale)
    for number, printed in ((1250, whole(1250)), (0.25, percent(0.25)), (-1.25, decimals(-1.25))):
        assert marking.number_judge(number)(printed).is_right, printed
    for sample in ("penguins", "auto_mpg"):
        grown = fit(open_sample(sample))
        for turn in range(len(practice.KINDS)):
            exercise, _ = practice.next_exercise(grown, turn, 1)
            assert exercise.judge(exercise.answer).is_right, exercise.answer


def test_the_words_that_a_student_types_are_the_languages(speak):
    german = {
        "{column} is {values}": "{column} ist {values}",
        "Leaf {node}": "Blatt {node}",
        "none": "keine",
    }
    speak("de", lambda message: german.get(message, message))
    churn, letters = fit(open_sample("churn")), fit(document_of({"x": [*"pqrs"], "y": [*"nnyy"]}))
    for ask, grown, right, wrong in (
        (AskInWords("?", "A und C"), None, "C und A", "C oder A"),
        (AskInWords("?", "A oder C"), None, "C oder A", "C und A"),
        (AskInWords("?", "0,6; 0,4"), None, "3/5 2/5", "0,4; 0,6"),
        (AskLands(row="H"), churn, "Blatt #4", "Blatt #5"),
        (AskCompare(), churn, "keine; 0,6667", "stay; 0,6667"),
        (AskBestQuestion(), letters, "x ist q oder p", "x ist p oder r"),
    ):
        judge = ask.exercise(grown).judge
        assert judge(right).is_right and not judge(wrong).is_right, right


def test_a_worksheet_asks_the_same_questions_in_any_language(speak):
    columns = {"x": [*"ppqqq"], "z": [1, 2, 3, 1, 2], "y": [0.5, 4, 12, 15.5, 18.5]}
    grown = fit(document_of(columns, criterion="squared_error"))

    def kinds():
        stock = next(stocks(grown, 1, Level.FULL, Progress()))
        asked = problems_for(stock, offered(Level.FULL, is_regression=True))
        return [(topic, one.figure and shape(one.figure.fit.tree)) for topic, one in asked]

    english = kinds()
    assert len(english) > 3
    speak("de", lambda message: message.replace(" ", "_"))
    assert kinds() == english


def test_the_template_has_messages_from_every_source():
    messages = {message.id for message in catalogue()}
    assert {
        "Write a few words first.",
        "Sharing a label does not make the shares equal.",
        ("{count} step", "{count} steps"),
        "H differs from G in one answer, and the prediction is {row.H.label}.",
        "The yes branch",
        "Palmer penguins",
        "An invented textbook example.",
    } <= messages
    assert "32/3" not in messages


@pytest.mark.parametrize("name", ["Visitas?", "¿Visitas?"])
def test_a_spanish_question_is_opened_once(name):
    churn = open_sample("churn")
    tree = fit(rename_column(churn, churn.table.named("visits").id, name).document).tree
    with speaking("es"):
        assert plain.wording(tree, 0, Level.FULL).asked == "¿Visitas? ≤ 3?"
        assert tree.question(0).asked == "¿Visitas? ≤ 3?"


@pytest.mark.parametrize("code", language_codes())
@pytest.mark.parametrize(
    ("answer", "rights", "wrongs"),
    [
        ("sleep and phone", ["phone, sleep", "phone and sleep", "phone und sleep"], ["phone"]),
        ("sleep, phone", ["phone and sleep", "phone y sleep"], ["phone or sleep"]),
        ("Bus oder Rad", ["Rad oder Bus", "Rad or Bus"], ["Rad und Bus"]),
        ("sol y mar", ["mar y sol", "mar, sol"], ["mar o sol"]),
        ("x and y", ["y x", "y, x", "y y x"], ["x", "y"]),
        ("x, y and z", ["z, y, x"], ["x and z"]),
        ("(x, y)", ["x y", "(x and y)"], ["(y, x)", "x"]),
        ("(a and b)", ["a, b"], ["b, a"]),
    ],
)
def test_a_teachers_list_is_marked_alike_in_every_language(code, answer, rights, wrongs):
    with speaking(code):
        assert [one for one in rights + wrongs if marking.means(one, answer)] == rights


@pytest.mark.parametrize("teachers", language_codes())
def test_a_candidate_that_the_teacher_worded_is_found_in_any_language(teachers):
    grown = fit(document_of({"x": [*"pqrspq"], "y": [*"nnyyny"]}))
    with speaking(teachers):
        asks = [AskGain(question=one.question.text) for one in Candidates(grown.tree, 0)]
    for ask in asks:
        gains = in_every_language(lambda ask=ask: ask.exercise(grown).answer.split(" = ")[0])
        assert len({marking.read_number(one) for one in gains}) == 1
