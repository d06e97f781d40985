"""The programs that can grow a tree again, and the writing of a script with its training rows."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from core.fit import Fit
from core.formats.disk import refuse_to_replace, unused_path, write_whole
from core.formats.scripts import rpart, scikit_learn
from core.formats.scripts.layout import comment, paragraphs
from core.formats.scripts.training import Training
from core.language import Message, in_english, tr, tr_n
from core.progress import Progress
from core.words import listed, quoted, sentences

_IMPORTED = {*sys.stdlib_module_names, "numpy", "scipy", "sklearn"}


@dataclass(frozen=True)
class Program:
    """One that a script can be written for."""

    name: str
    suffix: str
    caption: Message
    code: Callable[[Fit, Training, str], str]  # the last is the name of the file to read
    differences: Callable[[Fit, Training], Iterable[str]]

    def script(self, fit: Fit, file: str, training: Training | None = None) -> str:
        """The code, under comments on what it grows and on what will differ."""
        return in_english(lambda: self._script(fit, file, training or Training(fit.tree)))

    def _script(self, fit: Fit, file: str, training: Training) -> str:
        code = self.code(fit, training, file)
        about = tr_n(
            "It reads the {count} training row of {title} from {file}.",
            "It reads the {count} training rows of {title} from {file}.",
            training.rows,
            title=quoted(fit.document.title),
            file=quoted(file, None),
        )
        remarks = [one.remark for one in training.features]
        if computed := [one for one in fit.tree.data.features if one.origin.formula]:
            names = listed([quoted(one.name) for one in computed], most=6)
            remarks.append(tr("Computed columns are there as their values: {names}.", names=names))
        found = [comment(one, is_item=True) for one in self.differences(fit, training)]
        # Python takes an encoding from the first two lines, so no user's text may stand there.
        opening = [
            *comment(tr("A tree from Leafwise, grown in {program}.", program=self.name)),
            "#",
        ]
        return paragraphs(
            [*opening, *comment(sentences(about, *remarks))],
            [*comment(tr("What differs from Leafwise:")), *chain(*found)] if found else [],
            [code.rstrip("\n")],
        )


PROGRAMS = {
    module.NAME: Program(module.NAME, suffix, caption, module.code, module.differences)
    for module, suffix, caption in (
        (scikit_learn, ".py", Message("scikit-learn script")),
        (rpart, ".R", Message("rpart script, for R")),
    )
}


def training_path(script: Path) -> Path:
    """Where a script's rows go, unless another file is there."""
    return script.with_name(f"{script.stem}-training.csv")


@dataclass(frozen=True)
class Saved:
    """Where the rows went, and what the user should be told."""

    rows: Path
    notes: list[str]


def save_script(
    fit: Fit, program: Program, path: Path, source: Path | None, progress: Progress | None = None
) -> Saved:
    """Write the script and its rows. Raises InputError if either would replace the `source`."""
    wanted, training = training_path(path), Training(fit.tree)
    if source is not None:
        refuse_to_replace(source, path)
        refuse_to_replace(source, wanted)
    table = training.csv(progress)
    place = _place_for(table, path, source)
    script = f"{program.script(fit, place.name, training)}\n{_mark(place, table)}\n"
    # The script first: if the rows then fail, no earlier script has lost its own.
    write_whole(path, [script.encode()])
    if _contents(place) != table:
        write_whole(place, [table])
    notes = []
    if place != wanted:
        notes.append(
            tr(
                "{wanted} is another file, so the training rows went to {file}.",
                wanted=quoted(wanted.name, 80),
                file=quoted(place.name, 80),
            )
        )
    if program.suffix == ".py" and path.stem in _IMPORTED:
        notes.append(
            tr(
                "Python has a module called {name}, so rename the script before you run it.",
                name=quoted(path.stem),
            )
        )
    return Saved(place, notes)


def _place_for(table: bytes, script: Path, source: Path | None) -> Path:
    """The first name that is free, has these very rows, or has those of the script that goes."""
    others = (script.with_suffix(one.suffix) for one in PROGRAMS.values())
    siblings = [_contents(one) for one in others if one.suffix.lower() != script.suffix.lower()]

    def may_replace(place: Path) -> bool:
        with suppress(OSError):
            if source and place.samefile(source):
                return False
        mark = _mark(place, there := _contents(place)).encode()
        is_own = mark in _contents(script) and not any(mark in other for other in siblings)
        return there == table or is_own

    return unused_path(training_path(script), may_replace)


def _mark(place: Path, table: bytes) -> str:
    """A script's last line, by which its rows are known while nobody has changed them."""
    return f"# CSV {hashlib.sha256(os.fsencode(place.name) + table).hexdigest()[:32]}"


def _contents(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():
            return path.read_bytes()
    return b""
