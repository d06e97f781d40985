import random

import pytest

from core.errors import InputError
from core.formats.tables.options import ImportOptions, RereadNote
from core.formats.tables.reading import Source, preview, read_cases, read_table
from core.formats.tables.source import MAX_BYTES
from core.progress import Cancelled, Progress
from core.table import limits
from tests.core.formats.tables.helpers import read, source_of
from tests.core.formats.tables.test_declared import ARFF, TAB

PROSE = (
    "Trees are grown from the top, one question at a time.\n"
    "Each question parts the rows into two groups.\n"
    "The growing stops when a group is pure, or small, or deep enough.\n"
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (" \n,,\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a workbook"),
        (b"%PDF-1.4\n", "neither text nor a workbook"),
        ('[{"a": 1}, {"a": 2}]', "is JSON"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        (PROSE, "sentences"),
        ('a,b\n1,"x\n2,y\n', "quote that is not closed in row 2"),
        ('a,b\n1,x\n2,"y', "quote that is not closed in row 3"),
        ('a,b\n1,"x\n2,y\n3,"z"\n', "quote that is not closed in row 2"),
        ("a,b\n" + "1,2\n" * 500 + "\0\n", "not text"),
        ("a,b\n1," + "x" * 200_000, "too long"),
        (",".join(f"c{n}" for n in range(1001)), "1,000 columns"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "no encoding called “klingon”"),
        ({"encoding": "ascii"}, "not ascii text"),
        ({"separator": "ab"}, "one character"),
        ({"decimal": ";"}, "point or a comma"),
        ({"header_row": 9}, "the file has 2 rows"),
    ],
)
def test_options_that_do_not_fit(options, cause):
    with pytest.raises(InputError, match=cause):
        read("a,b\n1,é\n", **options)


@pytest.mark.parametrize(("limit", "most"), [("MAX_ROWS", 300), ("MAX_CELLS", 600)])
def test_limits_are_exact(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    assert len(read("a,b\n" + "1,2\n" * 300).document.table) == 300
    with pytest.raises(InputError, match=f"more than {most}"):
        read("a,b\n" + "1,2\n" * 301)


def test_paths_that_cannot_be_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for name, cause in (("nope.csv", "does not exist"), ("", "folder"), ("huge.csv", "200 MB")):
        with pytest.raises(InputError, match=cause):
            Source.from_path(tmp_path / name)


class Watched(Progress):
    def __init__(self, cancel_at=2.0):
        super().__init__()
        self.fractions, self.cancel_at = [], cancel_at

    def report(self, fraction):
        self.fractions.append(fraction)
        self.cancelled = fraction > self.cancel_at
        super().report(fraction)


LONG = source_of("a,b,c\n" + "1.5,x,3\n" * 12_000)


def test_progress_rises_to_the_end():
    read_table(LONG, progress=(progress := Watched()))
    assert progress.fractions == pytest.approx(sorted(progress.fractions))
    assert len(progress.fractions) > 20 and progress.fractions[-1] == 1


@pytest.mark.parametrize("fraction", [0.2, 0.5, 0.8])
def test_cancelling(fraction):
    with pytest.raises(Cancelled):
        read_table(LONG, progress=Watched(fraction))


SEEDS = {
    "a.csv": 'Title\n\nname,x,y\n,cm,\n"a, b",1.5,yes\nc,"1,234",No\nd,NA,no\nTotal,3,\n',
    "b.csv": "1,5;a;5%\n2.000;b;6%\n?;'c';7%\n",
    "c.csv": '\ufeff"x","y"\r\n1,\'=a\r\n,"b\nc"\r\n',
    "d.data": "1  2 a\n3  4 b\n5  6 a\n",
    "e.arff": ARFF + "sand,1,1,grow\n{1 5, 3 grow}\n'heavy, wet',?,2,wilt,{2}\n",
    "f.tab": TAB,
}
SCRAPS = [*"\"',;\t \n\r{}%@#\\?-.e0\1é²", "\n\n", "1e999", "NA", "Total", "sep=", ",,,", "class"]


@pytest.mark.parametrize("name", SEEDS)
def test_mangled_files_give_a_table_or_a_clear_error(name):
    chance = random.Random(name)
    like = read(SEEDS[name], name).document.table
    opened = 0
    for _ in range(120):
        text = SEEDS[name]
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(text) + 1)
            cut = chance.choice([0, 0, 1, 3, 20])
            text = text[:at] + chance.choice(SCRAPS) + text[at + cut :]
        source = source_of(text, name)
        options = ImportOptions(
            separator=chance.choice([None] * 6 + [",", " "]),
            decimal=chance.choice([None, None, ",", "."]),
            header_row=chance.choice([None] * 5 + [0, 1, 2]),
        )
        try:
            preview(source, options)
            imported = read_table(source, options)
            table = imported.document.table
            assert {len(column) for column in table.columns} == {len(table)}
            assert len({column.name for column in table.columns}) == len(table.columns)
            opened += 1
            for note in imported.notes:
                if isinstance(note, RereadNote):
                    read_table(source, note.options)
            read_cases(source, like)
        except InputError as error:
            assert str(error).endswith(".")
    assert opened > 10
