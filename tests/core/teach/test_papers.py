import random
import re

import pytest

from core.document import cell_edits, tree_edits
from core.errors import InputError
from core.fit import fit
from core.formats.samples import open_sample, samples
from core.progress import Progress
from core.teach import journal, practice
from core.teach.asking import AskImpurity
from core.teach.paper import Grid, Text, TreeFigure
from core.teach.worksheet import exercises_for, worksheet
from tests.tables import document_of, random_method

CHURN = open_sample("churn")


def parts(section, kind):
    return [part for block in section for part in block if isinstance(part, kind)]


def words(section):
    return "\n".join(part.text for part in parts(section, Text))


@pytest.mark.parametrize("name", samples())
def test_every_sample_makes_versions_that_differ(name):
    grown = fit(open_sample(name))
    made = worksheet(grown, 3, 1)
    sheets = [words(section).partition("\n")[2] for section in made.questions.sections]
    assert len(set(sheets)) == 3
    for sheet, key in zip(sheets, made.key.sections, strict=True):
        assert "best first question" in sheet and "Answer:" not in sheet
        assert words(key).count("\nAnswer: ") == sheet.count("\nQuestion ") > 2
    assert worksheet(grown, 3, 1) == made != worksheet(grown, 3, 2)


def test_version_1_prints_the_training_rows_and_its_key_has_fractions():
    made = worksheet(fit(CHURN), 1, 1)
    (grid,) = parts(made.questions.sections[0], Grid)
    assert [row[0] for row in grid.rows] == ["customer", *"ABCDEF"]
    assert "Answer: visits ≤ 3, with weighted Gini 2/9 = 0.2222." in words(made.key.sections[0])
    with pytest.raises(InputError, match="1 to 60 versions"):
        worksheet(fit(CHURN), 0, 1)


@pytest.mark.parametrize("seed", range(60))
def test_no_question_prints_the_answer_to_another(seed):
    names = list(samples())
    grown = fit(
        open_sample(names[seed]) if seed < len(names) else random_method(seed, is_pruned=True)
    )
    exercises = exercises_for(grown, random.Random(seed))
    printed = "\n".join(exercise.text for exercise in exercises.values())
    figures = set(map(float, re.findall(r"(?:MSE|error|mean) (-?\d+(?:\.\d+)?)", printed)))
    for kind in exercises.keys() & {"impurity", "weighted_impurity", "pooled", "average"}:
        assert float(exercises[kind].answer.rpartition("= ")[2]) not in figures
    if "vector" in exercises:
        assert exercises["vector"].answer not in printed
    if "lands" in exercises:
        assert f" {exercises['best_question'].answer} ?" not in exercises["lands"].text


def test_a_question_is_not_dropped_for_digits_that_only_look_like_its_answer():
    columns = {"x": [*"ppqqq"], "y": [0, 4, 12, 15.5, 18.5]}
    grown = fit(document_of(columns, criterion="squared_error"))
    assert exercises_for(grown, random.Random(1))["pooled"].answer == "10"


def keeping(document):
    return journal.keep(document, journal.entry_for(fit(document), Progress())).document


def test_the_journal_says_what_changed_and_restores_it():
    document = cell_edits.set_cell(keeping(CHURN), 5, 3, "churn").document
    document = keeping(keeping(tree_edits.change_setting(document, "max_depth", 2).document))
    assert [entry.change for entry in document.notebook.entries] == [
        "The first entry.",
        "F, label: stay → churn and Max depth: 3 → 2. "
        "The first question changed from visits ≤ 3 to late_payment ≤ 0.5.",
        "No edits. The tree is the same.",
    ]
    restored = journal.restore(document, 0).document
    assert restored.table is CHURN.table and restored.notebook is document.notebook
    kept = journal.remove(document, 1).document.notebook.entries
    assert [entry.change[:8] for entry in kept] == ["The firs", "No edits"]


def test_the_hand_in_shows_entries_and_first_attempts():
    document = journal.write(journal.signed(keeping(CHURN), " Zoë "), 0, "F mattered.").document
    exercise = AskImpurity().exercise(fit(document))
    for typed in ("5/9", "0.5", "4/9"):
        document = practice.with_attempt(document, exercise, typed, exercise.judge(typed))
    (section,) = journal.hand_in(fit(document), Progress()).sections
    assert len(parts(section, TreeFigure)) == 2
    assert {
        "Handed in by Zoë",
        "#3: If visits > 3, then predict stay (3 rows, probabilities (0.0000, 1.0000)).",
        "F mattered.",
        "First attempt: 5/9",
        "Last of 3 attempts: 4/9 (right)",
    } <= set(words(section).splitlines())
