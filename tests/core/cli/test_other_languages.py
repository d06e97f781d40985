"""The commands, in a language that puts every message in brackets."""

import csv
import gettext
import runpy

import pytest

from core.formats.samples import samples
from core.language import ENGLISH, Language, use_language


class Bracketing(gettext.NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(super().ngettext(singular, plural, count))


@pytest.fixture(autouse=True)
def bracketing():
    samples()  # listed while the language is still English
    use_language(Language("en_GB", Bracketing()))
    yield
    use_language(ENGLISH)


def test_the_parser_speaks_it_too(leafwise, capsys):
    with pytest.raises(SystemExit):
        leafwise.run("fit", "--help")
    shown = capsys.readouterr().out
    assert all(part in shown for part in ("⟦usage:⟧ ", "⟦options⟧", "⟦print the tree⟧"))
    assert "⟦unrecognized arguments: --x⟧" in leafwise.refusal("fit", "sample:churn", "--x")


def test_a_sample_is_worded_when_it_is_used():
    document = samples()["churn"].document()
    assert document.title == "⟦Customer churn⟧"
    assert document.credit == "⟦An invented textbook example.⟧"


def test_exported_python_knows_a_column_that_was_named_in_it(leafwise, write, tmp_path):
    table = write(",label\n1,a\n2,a\n8,b\n9,b\n")
    leafwise.text("export", table, "--feature", "⟦column 1⟧", "-o", tmp_path / "tree.py")
    predict = runpy.run_path(tmp_path / "tree.py")["predict"]
    assert [*map(predict, csv.DictReader(table.read_text("utf-8").splitlines()))] == [*"aabb"]
