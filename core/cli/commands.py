"""Running the commands that need no Qt."""

import json
import sys
from argparse import Namespace
from itertools import islice
from pathlib import Path

from core.cli import best, evaluation, figures, forest, mark, plots, printing, splits
from core.cli.loading import load
from core.errors import InputError
from core.explain.methods import about_blanks
from core.explain.summary import advice, pin_text
from core.fit import Fit, fit
from core.formats import project
from core.formats.disk import refuse_to_replace, write_whole
from core.formats.project.writing import save_project
from core.formats.scripts.programs import PROGRAMS, Program, save_script
from core.formats.tree_text import TEXT_FORMATS
from core.language import tr
from core.words import any_of, one_line, quoted

IMAGE_SUFFIXES = (".png", ".svg", ".pdf", ".tex")
_LINES_AT_ONCE = 20_000
_PRINTERS = {
    "fit": (printing.tree_lines, printing.tree_json),
    "splits": (splits.splits_lines, splits.splits_json),
    "predict": (printing.predictions_lines, printing.predictions_json),
    "evaluate": (evaluation.evaluation_lines, evaluation.evaluation_json),
}


def draws(options: Namespace) -> bool:
    """Whether the command makes a picture or a paper, and so needs Qt."""
    if options.command == "export":
        return not options.code and Path(options.output).suffix.lower() in IMAGE_SUFFIXES
    return bool(options.command == "worksheet")


def fitted(options: Namespace) -> tuple[Fit, list[str]]:
    """The tree for FILE and the options, and the notes to tell the user."""
    if options.command == "export":
        plots.refuse_idle_options(options)
    opened = load(options)
    result = fit(opened.document)
    notes = [note.text for note in opened.notes]
    notes += [advice(result.tree), about_blanks(result.document)]
    notes += [
        tr("A pin is asleep: {pin}.", pin=pin_text(result.document, pin))
        for pin in result.sleeping_pins
    ]
    return result, list(filter(None, notes))


def output_path(options: Namespace) -> Path:
    """Where a command writes, which may not be the file that it reads."""
    refuse_to_replace(Path(options.file), Path(options.output))
    return Path(options.output)


def tell(notes: list[str]) -> None:
    """Print the notes on standard error, one a line."""
    for note in notes:
        print(tr("note: {note}", note=one_line(note)), file=sys.stderr)


def run(options: Namespace) -> None:
    """Run a command that prints, or that exports text or a project."""
    if own := {"best": best, "forest": forest, "mark": mark}.get(options.command):
        tell(own.run(options))
        return
    result, notes = fitted(options)
    if options.command == "export":
        if stray := ["--node"] * (options.node != 1) + figures.given(options):
            raise InputError(
                tr(
                    "{option} is only for pictures: {endings}.",
                    option=stray[0],
                    endings=any_of(IMAGE_SUFFIXES),
                )
            )
        path = output_path(options)
        if program := _program_for(path, options.code):
            notes += save_script(result, program, path, Path(options.file)).notes
        else:
            _export(result, path)
    else:
        as_lines, as_json = _PRINTERS[options.command]
        if options.json:
            found = as_json(result, options, notes)
            sys.stdout.writelines([json.dumps(found)] if isinstance(found, dict) else found)
            print()
        else:
            lines = as_lines(result, options, notes)
            while some := list(islice(lines, _LINES_AT_ONCE)):
                print("\n".join(some))
    tell(notes)


def _program_for(path: Path, name: str | None) -> Program | None:
    """The one that `--code` names, or that the ending alone means."""
    suffix = path.suffix.lower()
    by_suffix = {one.suffix.lower(): one for one in PROGRAMS.values()}
    if name is None:
        return None if suffix in TEXT_FORMATS else by_suffix.get(suffix)
    if by_suffix.get(suffix) is not PROGRAMS[name]:
        raise InputError(
            tr(
                "A script for {program} ends in {ending}, and {file} does not.",
                program=name,
                ending=PROGRAMS[name].suffix,
                file=quoted(path.name, most=None),
            )
        )
    return PROGRAMS[name]


def _export(result: Fit, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == project.SUFFIX:
        save_project(result.document, path)
    elif suffix in TEXT_FORMATS:
        write_whole(path, [TEXT_FORMATS[suffix].write(result).encode()])
    else:
        scripts = (one.suffix for one in PROGRAMS.values() if one.suffix not in TEXT_FORMATS)
        known = any_of([*IMAGE_SUFFIXES, *TEXT_FORMATS, *scripts, project.SUFFIX])
        raise InputError(
            tr(
                "{file} does not end in {endings}.",
                file=quoted(path.name, most=None),
                endings=known,
            )
        )
