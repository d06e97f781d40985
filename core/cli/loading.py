"""FILE and the options, as a document. An option that is given wins over what the file holds."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace

from core.cli.additions import additions, with_addition
from core.cli.classes import with_classes, with_costs
from core.cli.columns import named, with_kinds, with_roles
from core.document import column_edits, tree_edits
from core.document.computed import notes_on_formulas
from core.document.document import Document
from core.document.records import Measure
from core.errors import InputError
from core.evaluate import sampling
from core.evaluate.measures import set_measure
from core.formats.opening import Opened, open_named, open_source
from core.formats.tables.lookalikes import merge_spellings
from core.formats.tables.options import ImportOptions
from core.language import Message, tr
from core.progress import Progress
from core.table.cells import tidy
from core.tree.criteria import Criterion
from core.tree.settings import SETTINGS

_WRONG_CRITERION = {
    "classification": Message("The criterion {criterion} is not one for classification."),
    "regression": Message("The criterion {criterion} is not one for regression."),
}


def load(options: Namespace, progress: Progress | None = None) -> Opened:
    """Open FILE and apply the options. Notes that the options have answered are dropped."""
    added, target = additions(options.add), options.target and tidy(options.target)
    reading = ImportOptions(
        separator="\t" if options.separator in ("tab", "\\t") else options.separator,
        decimal=options.decimal,
        encoding=options.encoding,
        header_row=options.header_row,
        sheet=options.sheet,
        target=None if target in added else target,
        number_columns=frozenset(map(tidy, options.number)),
    )
    as_text = [name for name in options.category if tidy(name) not in added]
    opened = _with_text_columns(open_named(options.file, reading, progress), as_text, progress)
    document = merge_spellings(opened.document) if options.merge_spellings else opened.document
    document = with_roles(_with_columns(document, options, added), options)
    document = _with_task(document, options)
    given = {
        name: value
        for name, value in vars(options).items()
        if name in SETTINGS and value is not None
    }
    document = replace(document, settings=document.settings.updated(given))
    document = with_costs(_with_sampling(with_classes(document, options), options), options)
    notes = [note for note in opened.notes if note.stands(document)] + notes_on_formulas(document)
    return replace(opened, document=document, notes=notes)


def _with_text_columns(opened: Opened, names: list[str], progress: Progress | None) -> Opened:
    """Read again, since a column that was read as numbers has lost any text among them."""
    columns = [named(opened.document, name) for name in names]
    numbers = frozenset(column.name for column in columns if column.holds_amounts)
    if opened.source is None or not numbers:
        return opened
    again = open_source(opened.source, replace(opened.options, text_columns=numbers), progress)
    roles = {column.name: column.role for column in opened.document.table.columns}
    table = again.document.table
    table = table.replacing(*(one.headed(role=roles.get(one.name)) for one in table.columns))
    document = column_edits.with_task_for_target(replace(again.document, table=table))
    return replace(again, document=document)


def _with_columns(document: Document, options: Namespace, added: Mapping[str, str]) -> Document:
    """Each column is given its kind before any formula that uses it."""
    awaited = set(added)
    for name, formula in added.items():
        document = with_addition(with_kinds(document, options, awaited), name, formula)
        awaited.remove(name)
    return with_kinds(document, options, awaited)


def _with_task(document: Document, options: Namespace) -> Document:
    criterion = None if options.criterion is None else Criterion.parse(options.criterion)
    if options.task is not None:
        wants_regression = options.task == "regression"
        if criterion and (criterion is Criterion.SQUARED_ERROR) != wants_regression:
            raise InputError(_WRONG_CRITERION[options.task](criterion=options.criterion))
        if not criterion and wants_regression != document.settings.is_regression:
            criterion = Criterion.SQUARED_ERROR if wants_regression else Criterion.GINI
    elif criterion and document.settings.is_regression and criterion is not Criterion.SQUARED_ERROR:
        raise InputError(
            tr(
                "The criterion {criterion} is for classification, and this target is a "
                "number to predict. Add --task classification to treat its values as classes.",
                criterion=options.criterion,
            )
        )
    return (
        tree_edits.change_setting(document, "criterion", criterion).document
        if criterion
        else document
    )


def _with_sampling(document: Document, options: Namespace) -> Document:
    share, folds, seed = (getattr(options, name, None) for name in ("test_share", "folds", "seed"))
    if measure := getattr(options, "measure", None):
        if document.settings.is_regression:
            raise InputError(tr("--measure is for classes. A number target is scored by RMSE."))
        document = set_measure(document, Measure(measure)).document
    if folds is not None:
        document = sampling.set_folds(document, folds).document
    if seed is not None:
        document = sampling.set_seed(document, seed).document
    if share is not None:
        document = sampling.hold_out(document, share, document.sampling.seed).document
    return document
