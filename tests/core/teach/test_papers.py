from core.document import cell_edits, tree_edits
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach import journal
from core.teach.paper import Text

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
    assert restored.table is CHURN.table and restored.notebook == document.notebook
    kept = journal.remove(document, 1).document.notebook.entries
    assert [entry.change[:8] for entry in kept] == ["The firs", "No edits"]
