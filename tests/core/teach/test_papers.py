from core.document import cell_edits, tree_edits
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach import journal
from core.teach.asking import AskImpurity
from core.teach.notebook import Asking, with_attempt
from core.teach.paper import Text, TreeFigure

CHURN = open_sample("churn")


def parts(section, kind):
    return [part for block in section for part in block if isinstance(part, kind)]


def words(section):
    return "\n".join(part.text for part in parts(section, Text))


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
        document = with_attempt(document, exercise, typed, exercise.judge(typed), Asking(document))
    (section,) = journal.hand_in(fit(document), Progress()).sections
    assert len(parts(section, TreeFigure)) == 2
    assert {
        "Handed in by Zoë",
        "#3: If visits > 3, then predict stay (3 rows, probabilities (0.0000, 1.0000)).",
        "F mattered.",
        "First attempt: 5/9",
        "Last of 3 attempts: 4/9 (right)",
    } <= set(words(section).splitlines())
