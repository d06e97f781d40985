"""Reading a lesson from TOML. Each mistake gets a message that names its step."""

import re
import tomllib
import uuid
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from core.document.column_edits import set_role
from core.document.cost_edits import check_settings
from core.document.document import FROM_A_LESSON, Document, Notebook
from core.errors import InputError
from core.evaluate.sampling import hold_out
from core.explain.level import Level
from core.formats import samples
from core.formats.disk import size_of
from core.formats.opening import open_named
from core.formats.samples import in_this_language
from core.language import Message, tr, translated
from core.places import RESOURCES
from core.progress import Progress
from core.table.columns import Role
from core.teach import carried
from core.teach.asking import Ask
from core.teach.forest_keys import ForestKeys
from core.teach.goals import Goals, RowName
from core.teach.lesson_wording import follow_tables, reword
from core.teach.live_text import check_slots, row_named
from core.teach.migrations import Fields, migrated
from core.teach.schema import checked, read
from core.tree.settings import Settings
from core.words import any_of, quoted

SUFFIX = ".leafwise-lesson"
SUFFIXES = (SUFFIX, ".toml")  # that open as lessons
ID_FROM_TITLE = "title:"  # starts the id of a lesson whose file gives none
SET_UP_KEYS = ("settings", "features", "forest", "test_share")  # that `applied_to` goes by

_BUILT_IN = RESOURCES / "lessons"
_BUILT_IN_ID = "leafwise:"
_MOST_BYTES = 50_000_000
_MOST_WORDS = 1_000_000  # in characters, besides the tables that it carries
_CARRIED = re.compile(r"^tables = '''[A-Za-z0-9+/=\s]*+'''", re.MULTILINE)  # not a message
_TOO_LARGE = Message("With its tables it is larger than 50 MB, which no lesson may be.")
_TOO_DEEP = Message("Its lists or tables are nested too deeply.")

_Names = Annotated[list[str], Message("{key} must be a list of names, each in quotes.")]
_Share = Annotated[float, Meta(ge=0, lt=1), Message("{key} must be a number from 0 to below 1.")]


class LessonStep(Struct, frozen=True):
    """The keys of one [[step]]."""

    title: str = ""
    text: str = ""
    table: str | None = None  # opened as the step begins
    settings: dict[str, object] = {}
    features: _Names = []  # if given, the other features are ignored from here on
    forest: ForestKeys = ForestKeys()
    test_share: _Share | None = None
    select_row: RowName | None = None
    point_at: str = ""
    done_when: Goals = Goals()
    then: str = ""  # shown once it is done
    ask: Ask | None = None

    def __post_init__(self) -> None:
        if not self.text and self.ask is None:
            raise InputError(tr("It needs text or a question to ask."))
        check_slots(f"{self.text} {self.then}")
        Settings().updated(self.settings)

    def applied_to(self, document: Document) -> Document:
        """With the step's settings and test rows, and only its features."""
        if (settings := document.settings.updated(self.settings)) != document.settings:
            document = replace(document, settings=settings).with_usable_costs()
        for column in document.table.columns if self.features else ():
            if column.name in self.features or column.role is Role.FEATURE:
                role = Role.FEATURE if column.name in self.features else Role.IGNORED
                document = set_role(document, column.id, role).document
        if (forest := self.forest.applied_to(document.forest)) != document.forest:
            document = replace(document, forest=forest)
        if self.test_share is not None:
            document = hold_out(document, self.test_share, document.sampling.seed).document
        return document


def set_up_part(keys: Mapping[str, object]) -> LessonStep:
    """The step with only the keys that set the window up, so that the rest may be unfinished."""
    own = {key: value for key, value in keys.items() if key in ("table", *SET_UP_KEYS)}
    return read(own | {"text": "…"}, LessonStep)


class _Carried(Struct, frozen=True):
    tables: str


class _LessonFile(Struct, frozen=True, kw_only=True):
    version: int
    id: str = ""
    title: str
    track: Annotated[
        Literal["", "school", "university"], Message('{key} must be "school" or "university".')
    ] = ""
    table: str
    own_table: bool = False
    extra_columns: _Names = []
    settings: dict[str, object] = {}
    level: Annotated[Level | None, Message('{key} must be "simple" or "full".')] = None
    step: list[object]  # read one at a time, so that a mistake can name its own
    carried: _Carried | None = None


@dataclass(frozen=True)
class Lesson:
    """A lesson file that has been checked, with its tables opened."""

    title: str
    document: Document  # the one that it starts with
    steps: tuple[LessonStep, ...]
    tables: tuple[Document, ...]  # the one that each step is about
    level: Level | None = None  # None leaves the user's own
    id: str = ""  # the same in every language, and from one revision to the next
    track: str = ""  # "school" or "university", for our own
    own_table: bool = False  # whether a table of the user's may take the place of its first
    extra_columns: tuple[str, ...] = ()  # that the editor keeps, though no step uses them

    @property
    def is_built_in(self) -> bool:
        """Whether its id is that of one of our own."""
        return self.id.startswith(_BUILT_IN_ID)

    def in_its_words(self, work: Document) -> Document:
        """Work that was begun in another language, with the names that its steps now use."""
        follows_the_language = all(in_this_language(one) is one for one in set(self.tables))
        return in_this_language(work) if follows_the_language else work


def is_a_lesson(path: Path) -> bool:
    """Whether the path ends as a lesson file's does."""
    return path.suffix.lower() in SUFFIXES


def built_in_by_id() -> dict[str, Path]:
    """The files of our own lessons, by id and in order."""
    return {_id_of_built_in(path): path for path in sorted(_BUILT_IN.glob("*.toml"))}


def _id_of_built_in(path: Path) -> str:
    """Its file's name, less the number that gives its place."""
    return _BUILT_IN_ID + path.stem.partition("-")[2]


def built_in() -> dict[str, Path]:
    """The files of our own lessons, by title and in order."""
    return {
        translated(_parsed(_text_of(path))["title"]): path for path in built_in_by_id().values()
    }


def load_lesson(
    path: Path, progress: Progress | None = None, *, controls: Collection[str] | None = None
) -> Lesson:
    """Raises InputError for any mistake. With `controls`, a step may point only at one of them."""
    return _lesson(_text_in(path), path.name, path, progress, controls)


def load_unfinished(
    path: Path, progress: Progress | None = None
) -> tuple[Lesson, list[dict[str, object]]]:
    """For the editor: a lesson whose steps only set the window up, and each one's keys in full."""
    steps: list[dict[str, object]] = []

    def set_up_only(plain: object) -> LessonStep:
        steps.append(checked(plain, LessonStep))
        return set_up_part(steps[-1])

    return _lesson(_text_in(path), path.name, path, progress, None, set_up_only), steps


def _text_in(path: Path) -> str:
    try:
        return _text_of(path)
    except InputError as error:
        raise InputError(_located(str(error), path.name, 0, None)) from None


def lesson_from_text(
    text: str,
    name: str = "",
    progress: Progress | None = None,
    *,
    controls: Collection[str] | None = None,
) -> Lesson:
    """As `load_lesson`, but it never opens a file. Messages call it `name`."""
    return _lesson(text, name or tr("Lesson"), None, progress, controls)


class _Tables:
    """Opens what a lesson's `table` keys name. Without a folder, no file may be named."""

    def __init__(self, file: _LessonFile, folder: Path | None, progress: Progress | None) -> None:
        self._lesson_id, self._folder, self._progress = file.id, folder, progress
        inside = carried.unpacked(file.carried.tables, progress) if file.carried else []
        self._opened = {
            f"{carried.PREFIX}{number}": _as_lesson_table(one, one.table_id)
            for number, one in enumerate(inside, 1)
        }

    def named(self, name: str) -> Document:
        """Each is opened once. Two projects saved from one table are two tables here."""
        if name not in self._opened:
            document = open_named(self._location(name), progress=self._progress).document
            # The same at every opening, so that saved work is known to be on this table.
            own = uuid.uuid5(uuid.NAMESPACE_URL, f"{self._lesson_id!a} {name!a}")
            self._opened[name] = _as_lesson_table(document, own.hex)
        return self._opened[name]

    def _location(self, name: str) -> str:
        if name.startswith(samples.PREFIX):
            return name
        if self._folder is None or name.startswith(carried.PREFIX):
            raise InputError(tr("It does not carry the table {name}.", name=quoted(name)))
        return str(self._folder / name)


def _as_lesson_table(document: Document, table_id: str) -> Document:
    marked = FROM_A_LESSON + table_id.removeprefix(FROM_A_LESSON)
    return replace(document, table_id=marked, notebook=Notebook())


def _lesson(
    text: str,
    name: str,
    path: Path | None,
    progress: Progress | None,
    controls: Collection[str] | None,
    read_step: Callable[[object], LessonStep] = lambda plain: read(plain, LessonStep),
) -> Lesson:
    number, plain_step = 0, None
    try:
        plain = migrated(_parsed(text))
        if path and path.parent == _BUILT_IN:
            reword(plain)
            plain["id"] = _id_of_built_in(path)
        else:
            follow_tables(plain)
        file = read(plain, _LessonFile)
        file = structs.replace(file, id=file.id or ID_FROM_TITLE + file.title.strip().casefold())
        table = _Tables(file, path.parent if path else None, progress).named
        first = table(file.table)
        check_settings(first, file.settings)
        document = first = replace(first, settings=first.settings.updated(file.settings))
        if not file.step:
            raise InputError(tr("It has no [[step]]."))
        steps, tables = [], []
        for plain_step in file.step:
            number += 1
            step = read_step(plain_step)
            document = document if step.table is None else table(step.table)
            check_settings(document, step.settings)
            _check_names(step, document, controls)
            steps.append(step)
            tables.append(document)
    except InputError as error:
        raise InputError(_located(str(error), name, number, plain_step)) from None
    except RecursionError:  # from the parser, or from printing what dotted keys have nested
        raise InputError(_located(_TOO_DEEP(), name, number, plain_step)) from None
    return Lesson(
        file.title,
        first,
        tuple(steps),
        tuple(tables),
        file.level,
        file.id,
        file.track,
        file.own_table,
        tuple(file.extra_columns),
    )


def _located(cause: str, name: str, number: int, step: object) -> str:
    """The cause, after the file's name and the step's. Number 0 is for the file as a whole."""
    file, title = quoted(name, 80), step.get("title") if isinstance(step, dict) else None
    if not number:
        return tr("{file}: {cause}", file=file, cause=cause)
    if not title or not isinstance(title, str):
        return tr("{file}, step {number}: {cause}", file=file, number=number, cause=cause)
    return tr(
        "{file}, step {number} ({title}): {cause}",
        file=file,
        number=number,
        title=quoted(title),
        cause=cause,
    )


def _check_names(step: LessonStep, document: Document, controls: Collection[str] | None) -> None:
    """The control, the row and the features that a step names must exist."""
    if controls is not None and step.point_at and step.point_at not in controls:
        known, name = any_of([*controls]), quoted(step.point_at)
        raise InputError(tr("point_at must be {known}, not {name}.", known=known, name=name))
    if step.select_row is not None:
        row_named(document.table, str(step.select_row))
    usable = (*document.table.features, *document.table.with_role(Role.IGNORED))
    for name in step.features:
        if name not in [column.name for column in usable]:
            raise InputError(tr("Its table has no feature {name}.", name=quoted(name)))


def check_length(text: str) -> None:
    """Raises InputError for a text that is too long to be a lesson's."""
    if len(text) > _MOST_BYTES:
        raise InputError(_TOO_LARGE())
    if len(_CARRIED.sub("", text, count=1)) > _MOST_WORDS:
        raise InputError(tr("It is larger than 1 MB, which no lesson is."))


def _text_of(path: Path) -> str:
    if size_of(path) > _MOST_BYTES + _MOST_WORDS * 4:  # a character is up to four bytes
        raise InputError(_TOO_LARGE())
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(tr("It could not be opened: {cause}.", cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise InputError(tr("A lesson must be saved as UTF-8.")) from None


def _parsed(text: str) -> Fields:
    check_length(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = str(error).partition("at line ")[2].partition(",")[0]  # not a message
        above = text.splitlines()[: int(line) if line.isdecimal() else None]
        steps = sum(own.strip().startswith("[[step]") for own in above)
        raise InputError(
            tr("Its step {number} is not valid TOML: {cause}.", number=steps, cause=error)
            if steps
            else tr("It is not valid TOML: {cause}.", cause=error)
        ) from None
    except ValueError:
        raise InputError(tr("It has a number with too many digits.")) from None
