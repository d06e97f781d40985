"""Everyone's hand-built trees, scored on the same rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.document.document import Document
from core.errors import InputError
from core.evaluate.scores import Scores, scores_on
from core.explain.contest import loss_text
from core.fit import Fit, fit
from core.language import tr, tr_n
from core.marks.expected import table_fingerprint
from core.marks.sheet import MarkSheet, Pupil
from core.progress import Progress
from core.table.entry import filled
from core.table.table import Table
from core.tree.dataset import Dataset
from core.tree.tasks import Predictions


@dataclass(frozen=True)
class Exhibit:
    """One pupil's tree, just as they built it."""

    pupil: Pupil
    fit: Fit
    scores: Scores | None  # on the gallery's rows; None if it asks what they cannot answer
    caveat: str = ""

    @property
    def result(self) -> str:
        """As in "2 mistakes"."""
        return loss_text(self.scores) if self.scores else tr("Not scored")


@dataclass(frozen=True)
class Gallery:
    """The trees that were built on one table: the best first, and the smaller of equals."""

    title: str
    exhibits: tuple[Exhibit, ...]
    rows: int
    is_test: bool

    @property
    def caption(self) -> str:
        """What the trees are scored on."""
        if self.is_test:
            return tr_n(
                "Every tree is scored on the same test row.",
                "Every tree is scored on the same {count} test rows.",
                self.rows,
            )
        return tr("The table has no test rows, so every tree is scored on its training rows.")


@dataclass(frozen=True)
class _OnCommonRows:
    """A `Predictor`: a pupil's predictions for the class's table."""

    document: Document
    data: Dataset
    predictions: Predictions
    baseline: float


def galleries(sheet: MarkSheet, progress: Progress) -> list[Gallery]:
    """One for each table that trees were built on, the fullest first."""
    built: defaultdict[tuple[str, str], dict[Pupil, Fit]] = defaultdict(dict)
    for place, pupil in enumerate(sheet.pupils):
        progress.report(place / len(sheet.pupils))
        for document in _by_hand(pupil.hand_in.document):
            key = _subject(document)
            if pupil not in built[key]:
                try:
                    own = fit(document, progress.quiet_stage())
                except InputError:
                    continue
                if len(own.tree) > 1:
                    built[key][pupil] = own
    lessons = [table for part in sheet.parts if part.lesson for table in part.lesson.tables]
    found = [_gallery(fits, lessons, progress) for fits in built.values() if fits]
    return sorted(found, key=lambda gallery: -len(gallery.exhibits))


def has_trees(sheet: MarkSheet) -> bool:
    """Whether anyone built one. It grows none."""
    return any(next(_by_hand(pupil.hand_in.document), None) for pupil in sheet.pupils)


def _by_hand(document: Document) -> Iterator[Document]:
    """The latest first: the one that is open, a lesson's, those kept, and those asked of."""
    notebook = document.notebook
    kept = (entry.snapshot for entry in reversed(notebook.entries))
    asked = (answer.asked_of for answer in reversed(notebook.answers) if answer.asked_of)
    for own in (document, *reversed(notebook.set_aside), *kept, *asked):
        if own.settings.by_hand and any(pin.question for pin in own.pins):
            yield own


def _subject(document: Document) -> tuple[str, str]:
    target = document.table.target
    return document.title, target.name if target else ""


def _gallery(fits: dict[Pupil, Fit], lessons: Sequence[Document], progress: Progress) -> Gallery:
    """The rows are the lesson's, or else those that most of the class has."""
    documents = [own.document for own in fits.values()]
    given = [one for one in lessons if _subject(one) == _subject(documents[0])]
    tested = [one for one in (*given, *documents) if one.is_test.any()]
    among = [one for one in tested if one in given] or tested or given or documents
    counts = Counter(map(table_fingerprint, among))
    common = max(among, key=lambda one: counts[table_fingerprint(one)])
    is_test = bool(common.is_test.any())
    rows = common.is_test if is_test else common.is_training
    data = Dataset.of(common.table, common.settings.criterion.task)
    exhibits = []
    for pupil, own in fits.items():
        progress.check()
        predictions = _predictions(own, common, data)
        scores = None
        if predictions is not None:
            predictor = _OnCommonRows(common, data, predictions, own.baseline)
            scores = scores_on(predictor, rows, is_test=is_test)
        exhibits.append(Exhibit(pupil, own, scores, _caveat(own.document, common)))
    exhibits.sort(key=lambda one: (one.scores.loss if one.scores else np.inf, len(one.fit.tree)))
    return Gallery(common.title, tuple(exhibits), int(rows.sum()), is_test)


def _predictions(own: Fit, common: Document, data: Dataset) -> Predictions | None:
    """The pupil's tree on the class's cells, and with classes numbered as the class's are."""
    tree, table = own.tree, _in_their_columns(own, common.table)
    if table is None or tree.is_regression != common.settings.is_regression:
        return None
    predictions = tree.predictions[tree.route(np.arange(len(table)), table)]
    if tree.is_regression:
        return predictions
    places = [data.classes.index(name) if name in data.classes else -1 for name in tree.classes]
    return np.array(places)[predictions.astype(np.int64)]


def _in_their_columns(own: Fit, common: Table) -> Table | None:
    """The class's rows, in columns that the pupil may have computed or read in another way."""
    table, filled_in = own.table, {}
    cases = table.keeping(np.zeros(len(common), np.int64))
    for column in table.inputs_of(column.id for column in own.tree.asked_columns):
        source = common.named(column.name) or common.named(column.origin.header)
        if source is None:
            return None
        try:
            filled_in[column.id] = filled(
                cases, cases.column(column.id), np.arange(len(common)), source.texts(slice(None))
            )
        except InputError:
            return None
    return table.of_cases([filled_in.get(column.id, column) for column in cases.columns])


def _caveat(own: Document, common: Document) -> str:
    if table_fingerprint(own) == table_fingerprint(common):
        return ""
    here, there = own.table.rows_shared_with(common.table)
    if seen := int((own.is_training[here] & common.is_test[there]).sum()):
        return tr_n(
            "Built with {count} test row in sight.", "Built with {count} test rows in sight.", seen
        )
    return tr("Built on a changed table.")
