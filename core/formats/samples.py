"""The tables that come with Leafwise, as resources/samples/samples.toml lists them."""

import csv
import tomllib
from dataclasses import replace
from enum import StrEnum
from functools import cache

import msgspec

from core.document.column_edits import set_order, set_role
from core.document.counts import Counts
from core.document.document import Document
from core.document.records import Population, Sampling
from core.document.rewording import reworded
from core.errors import InputError
from core.evaluate import population
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import read_table
from core.formats.tables.source import Source
from core.language import in_every_language, language, tr, translated
from core.places import RESOURCES
from core.table.cells import is_number
from core.table.columns import Role
from core.words import listed, quoted, sentences

PREFIX = "sample:"
SAMPLE_SENSE = "table: {name}"  # not a message, but the context of those in a table
_FOLDER = RESOURCES / "samples"


class SampleKind(StrEnum):
    """Where a sample's rows come from."""

    FILE = "file"
    COUNTS = "counts"
    SIMULATED = "simulated"


class Sample(
    msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"
):
    """One entry of samples.toml. Each kind is a subclass, with the fields that make its rows."""

    name: str
    english_title: str = msgspec.field(name="title")
    english_credit: str = msgspec.field(name="credit")
    english_licence: str = msgspec.field(name="licence", default="")
    licence_link: str = ""
    link: str = ""  # to the source of the data
    settings: dict[str, str | bool | int | float] = {}
    is_listed: bool = True  # in the Samples menu

    @property
    def kind(self) -> SampleKind:
        """The entry's `kind`, which chose its subclass."""
        return SampleKind(str(self.__struct_config__.tag))

    @property
    def title(self) -> str:
        """In the language in force."""
        return translated(self.english_title)

    @property
    def credit(self) -> str:
        """A sentence or two on whose table it is, and what was changed."""
        return translated(self.english_credit)

    @property
    def licence(self) -> str:
        """Empty for an invented table."""
        return translated(self.english_licence)

    @property
    def full_credit(self) -> str:
        """The credit, the licence and the links, as one text."""
        if self.licence_link:
            terms = tr("Licence: {licence} ({link}).", licence=self.licence, link=self.licence_link)
        else:
            terms = self.licence and tr("Licence: {licence}.", licence=self.licence)
        return sentences(self.credit, terms, self.link and tr("Source: {link}", link=self.link))

    @property
    def words(self) -> list[str]:
        """The English names and categories in its table, if those are translated."""
        return []

    def wording(self) -> dict[str, str]:
        """Each of its `words` in the language in force."""
        return {word: translated(word, SAMPLE_SENSE.format(name=self.name)) for word in self.words}

    def wording_from_any(self) -> dict[str, str]:
        """As `wording`, but from its words in every language."""
        now = self.wording()
        every = in_every_language(self.wording) if now else []
        kept = {word: word for word in now.values()}
        return {own[key]: now[key] for own in every for key in own} | kept

    def is_source_of(self, document: Document) -> bool:
        """In whichever language it was opened."""
        own = in_every_language(lambda: (self.title, self.full_credit))
        return (document.title, document.credit) in own

    def document(self) -> Document:
        """A fresh copy, with its title, full credit and settings."""
        made = self._rows()
        settings = made.settings.updated(self.settings)
        made = replace(made, title=self.title, credit=self.full_credit, settings=settings)
        return reworded(made, self.wording())

    def _rows(self) -> Document:
        raise NotImplementedError


class _FileSample(Sample, frozen=True, tag=SampleKind.FILE.value):
    orders: dict[str, tuple[str, ...]] = {}  # of its ordered columns, lowest first
    names: str = ""  # the column that names the rows, where that would not be guessed
    test_rows: int = 0  # so many of the last rows are held out
    is_translated: bool = False

    @property
    def words(self) -> list[str]:
        if not self.is_translated:
            return []
        rows = csv.reader((_FOLDER / f"{self.name}.csv").read_text("utf-8").splitlines())
        cells = (cell for column in zip(*rows, strict=True) for cell in column)
        return [cell for cell in dict.fromkeys(cells) if len(cell) > 1 and not is_number(cell)]

    def _rows(self) -> Document:
        source = Source.from_path(_FOLDER / f"{self.name}.csv")
        document = read_table(source, ImportOptions(encoding="utf-8")).document
        for column in document.table.columns:
            if order := self.orders.get(column.name):
                document = set_order(document, column.id, order).document
        table = document.table
        for own, role in ((table.target, Role.TARGET), (table.named(self.names), Role.NAME)):
            if own is not None:  # which makes the role a choice, and no guess
                document = set_role(document, own.id, role).document
        return replace(document, test_ids=table.row_ids[len(table) - self.test_rows :])


class _CountsSample(Sample, frozen=True, tag=SampleKind.COUNTS.value):
    classes: tuple[str, ...]
    leaves: dict[str, tuple[int, ...]]  # each leaf's counts, in class order
    column: str = ""  # that the root asks about, in place of "leaf"

    @property
    def words(self) -> list[str]:
        return [self.column] if self.column else []

    def wording(self) -> dict[str, str]:
        return (super().wording() or {"leaf": tr("leaf")}) | {"class": tr("class")}

    def _rows(self) -> Document:
        counts = Counts(self.classes, tuple(self.leaves), tuple(self.leaves.values()))
        return counts.document((self.column or "leaf", "class"))


class _SimulatedSample(Sample, frozen=True, tag=SampleKind.SIMULATED.value):
    test_share: float

    def _rows(self) -> Document:
        unfilled = Document("", population.draw(Population()), sampling=Sampling(self.test_share))
        return population.redraw(unfilled, Population()).document


@cache
def samples() -> dict[str, Sample]:
    """Every sample by name, in the order of the Samples menu."""
    entries = tomllib.loads((_FOLDER / "samples.toml").read_text("utf-8"))
    kinds = _FileSample | _CountsSample | _SimulatedSample
    return {name: msgspec.convert({"name": name, **own}, kinds) for name, own in entries.items()}


def open_sample(name: str) -> Document:
    """Raises InputError, listing the samples, if none has this name."""
    if name not in samples():
        known = listed([*samples()])
        raise InputError(
            tr("There is no sample {name}. There are {known}.", name=quoted(name), known=known)
        )
    return samples()[name].document()


def in_this_language(document: Document) -> Document:
    """A sample that was opened under another language, with all that has been done to it since.

    Any other document is given back as it is.
    """
    sample = next((one for one in samples().values() if one.is_source_of(document)), None)
    if sample is None:
        return document
    document = reworded(document, sample.wording_from_any())
    if (sample.title, sample.full_credit) == (document.title, document.credit):
        return document
    return replace(document, title=sample.title, credit=sample.full_credit)


def sample_behind(document: Document) -> Document | None:
    """The sample that it began as, if it did."""
    sources = (one for one in samples().values() if document.credit and one.is_source_of(document))
    return next((_opened(one.name, language().code) for one in sources), None)


@cache
def _opened(name: str, language_code: str) -> Document:
    return open_sample(name)
