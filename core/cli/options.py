"""The command line's grammar."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from core.cli import figures, plots
from core.document.records import ALL_COLUMNS, Measure
from core.errors import InputError
from core.explain.level import Level
from core.language import ENGLISH, Message, language_codes, tr, translated
from core.teach.sheet_topics import TOPICS
from core.tree.setting import NONE, Setting
from core.tree.settings import SETTINGS
from core.version import VERSION
from core.words import in_a_row, quoted, sentence, sentences

WINDOW = "window"
FIRST_SAMPLE = "sample:churn"
_COMMANDS = {
    "fit": Message("print the tree"),
    "splits": Message("print all of one node's candidate questions, best first"),
    "predict": Message("print the vector, label and leaf of each row of CASES"),
    "evaluate": Message("print scores, baseline, cross-validation and the pruning path"),
    "best": Message("print the tree with the fewest mistakes for so many leaves"),
    "forest": Message("print a random forest's scores, beside one tree's and a straight line's"),
    "export": Message("write the tree as .png .svg .pdf .tex, .txt .py .R .mmd .dot, or .leafwise"),
    "worksheet": Message("write a printable worksheet, and its key beside it"),
    "mark": Message("write the marks for a folder of hand-ins or projects, as CSV"),
}
_FILE = Message("a table, a .leafwise project, or sample:NAME")
_NOT_WHOLE = Message("{text} is not a whole number.")
_NOT_A_NUMBER = Message("{text} is not a number.")

# Those of argparse's own words that a user can meet, in any Python that Leafwise runs on.
_ARGPARSE_WORDS = (
    Message("usage:"),
    Message("options"),
    Message("positional arguments"),
    Message("show this help message and exit"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("unrecognized arguments: %s"),
    Message("the following arguments are required: %s"),
    Message("expected one argument"),
    Message("ignored explicit argument %r"),
    Message("not allowed with argument %s"),
    Message("ambiguous option: %(option)s could match %(matches)s"),
    Message("invalid %(type)s value: %(value)r"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
)


def _for_argparse(text: str | None) -> str | None:
    return text and translated(text.rstrip()) + text[len(text.rstrip()) :]


# argparse words "usage:" and its errors through its own `_`, which has no hook for a catalogue.
vars(argparse)["_"] = _for_argparse


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        hint = tr("See: {command} --help", command=self.prog)
        raise InputError(sentences(sentence(message), hint))


def language_asked_for(arguments: Sequence[str]) -> str | None:
    """Found first, since `parse` words its help and its refusals. JSON is always English."""
    early = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    early.add_argument("--language", type=str.lower, choices=language_codes())
    early.add_argument("--json", action="store_true")
    try:
        found, _ = early.parse_known_args(arguments)
    except argparse.ArgumentError:  # `parse` will say what is wrong
        return None
    return ENGLISH.code if found.json else found.language


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """The options, whose `command` is WINDOW if none is named. Raises InputError for a bad one."""
    command = arguments[0] if arguments and arguments[0] in _COMMANDS else WINDOW
    if command == WINDOW:
        listing = "\n".join(f"  {name:<11}{does()}" for name, does in _COMMANDS.items())
        heading = tr("commands, which need no display (leafwise COMMAND --help):")
        parser = _Parser(
            prog="leafwise",
            description=tr("Open the Leafwise window."),
            epilog=f"{heading}\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument(
            "--version",
            action="version",
            version=f"Leafwise {VERSION}",
            help=tr("show program's version number and exit"),
        )
        parser.add_argument("file", nargs="?", default=FIRST_SAMPLE, metavar="FILE", help=_FILE())
    elif command == "mark":
        parser = _Parser(prog=f"leafwise {command}", description=_COMMANDS[command]())
        _add_marking_options(parser)
    else:
        parser = _Parser(prog=f"leafwise {command}", description=_COMMANDS[command]())
        parser.add_argument("file", metavar="FILE", help=_FILE())
        _add_own_options(parser, command)
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=language_codes(),
        help=tr("default: English for a command, and the system's for the window"),
    )
    if command != "mark":  # which reads no table
        _add_shared_options(parser)
    parser.set_defaults(command=command)
    return parser.parse_args(arguments[command != WINDOW :])


def _add_marking_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", help=tr("its subfolders are read too"))
    add("-o", "--output", required=True, metavar="OUT", help=tr("a .csv file"))
    add("--lesson", metavar="FILE", help=tr("mark this lesson afresh, whatever the files say"))


def _add_own_options(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    if command in ("export", "worksheet"):
        add("-o", "--output", required=True, metavar="OUT")
    else:
        add("--json", action="store_true", help=tr("print JSON, with numbers unrounded"))
    if command in ("splits", "export"):
        add(
            "--node",
            type=int,
            default=1,
            metavar="ID",
            help=tr("as numbered on the canvas (default: the root)"),
        )
    if command == "predict":
        add("cases", metavar="CASES", help=tr("a table with a header; columns are matched by name"))
    if command in ("evaluate", "export"):
        add("--folds", type=int, metavar="N")
    if command in ("forest", "export"):
        add("--trees", type=int, metavar="N", help=tr("how many (default: 100)"))
        add(
            "--columns-per-split",
            type=_columns_per_split,
            metavar="N|all",  # not a message
            help=tr("how many each split tries; all is bagging"),
        )
    if command in ("evaluate", "forest", "export"):
        add("--test-share", type=float, metavar="X", help=tr("hold out this share, such as 0.25"))
        add("--measure", choices=[one.value for one in Measure], help=tr("what the scores are"))
        add("--seed", type=int, metavar="N")
    if command == "best":
        add(
            "--seconds",
            type=float,
            metavar="X",
            help=tr("stop searching after this long (default: 10). --max-leaves is required"),
        )
    if command == "export":
        add(
            "--code",
            choices=("scikit-learn", "rpart"),
            metavar="NAME",
            help=tr("scikit-learn or rpart: a script that grows the tree in that program"),
        )
        add(
            "--scale",
            type=float,
            metavar="X",
            help=tr("of a PNG (default: 2, or 300 dpi with --width-cm)"),
        )
        add("--transparent", action="store_true", help=tr("no white background"))
        add("--left-to-right", action="store_true")
        add("--proportions", action="store_true", help=tr("on the cards, in place of counts"))
        figures.add_options(parser)
        plots.add_options(parser)
    if command == "worksheet":
        add("--versions", type=int, default=1, metavar="N")
        add("--seed", type=int, default=1, metavar="N", dest="version_seed")
        add("--paper", choices=("a4", "letter"), default="a4", type=str.lower)
        add(
            "--topics",
            type=lambda text: tuple(filter(None, map(str.strip, text.lower().split(",")))),
            metavar="A,B,C",
            help=tr("from: {topics} (default: all that apply)", topics=in_a_row(TOPICS)),
        )
        add("--questions", type=int, metavar="N", help=tr("default: one for each topic"))
        add(
            "--cards",
            action=argparse.BooleanOptionalAction,
            help=tr("data cards to cut out (default: for a small table)"),
        )
        add(
            "--level",
            choices=[level.value for level in Level],
            default=Level.FULL.value,
            type=str.lower,
            help=tr("simple has plain words and no formulas"),
        )


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("the table")).add_argument
    add("--target", metavar="COL")
    add("--task", choices=("classification", "regression"))
    add("--ignore", action="append", default=[], metavar="COL")
    add("--feature", action="append", default=[], metavar="COL")
    add("--only", metavar="A,B,C", help=tr("these are the only features"))
    add("--category", action="append", default=[], metavar="COL", help=tr("read a column as text"))
    add("--number", action="append", default=[], metavar="COL", help=tr("read it as numbers"))
    add("--date", action="append", default=[], metavar="COL", help=tr("read it as dates or times"))
    add(
        "--order",
        action="append",
        default=[],
        metavar='"COL=A,B,C"',  # not a message
        help=tr("read it as ordered categories, lowest first"),
    )
    add(
        "--add",
        action="append",
        default=[],
        metavar='"NAME = FORMULA"',  # not a message
        help=tr("a computed column"),
    )
    add("--merge-spellings", action="store_true", help=tr("merge categories such as Yes and yes"))
    add("--class-order", metavar="A,B,C")
    add("--encoding", metavar="NAME")
    add("--sheet", metavar="NAME")
    add("--separator", metavar="CHAR", help=tr("or tab"))
    add("--decimal", choices=(".", ","), metavar="MARK", help=tr("a point or a comma"))
    add("--header-row", type=int, metavar="N", help=tr("0 for no header"))
    add = parser.add_argument_group(tr("the tree")).add_argument
    for setting in SETTINGS.values():
        if setting.is_option:
            add(f"--{setting.name.replace('_', '-')}", **_option_for(setting))
    add(
        "--cost",
        action="append",
        default=[],
        metavar="ACTUAL:PREDICTED=X",
        help=tr("what this mistake costs, such as 5 or 7/3 (default: 1)"),
    )
    add("--positive", metavar="CLASS", help=tr("the positive class (default: the rarest)"))
    add("--cutoff", metavar="X", help=tr("say the positive class above this probability"))


def _columns_per_split(text: str) -> int:
    try:
        return ALL_COLUMNS if text.lower() == "all" else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(_NOT_WHOLE(text=quoted(text))) from None


def _option_for(setting: Setting) -> dict[str, Any]:
    """The keywords for `add_argument`."""
    help_text = setting.help and setting.help()
    if setting.holds is bool:
        return {"action": argparse.BooleanOptionalAction, "help": help_text}
    if setting.parse:
        return {"metavar": setting.metavar, "help": help_text}
    letter = "N" if setting.holds is int else "X"
    return {
        "type": partial(_number_for, setting),
        "metavar": f"{letter}|{NONE}" if setting.can_be_off else letter,
    }


def _number_for(setting: Setting, text: str) -> object:
    """The number typed for a setting. argparse puts the option's name before any refusal."""
    if setting.can_be_off and text.lower() == NONE:
        return NONE
    try:
        number = setting.from_plain(setting.holds(text))
        setting.check(number)
    except ValueError:
        message = _NOT_WHOLE if setting.holds is int else _NOT_A_NUMBER
        raise argparse.ArgumentTypeError(message(text=quoted(text))) from None
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return number
