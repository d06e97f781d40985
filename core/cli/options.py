"""The command line's grammar."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from core.errors import InputError
from core.tree.setting import NONE, Setting
from core.tree.settings import SETTINGS
from core.version import VERSION

WINDOW = "window"
_COMMANDS = {
    "fit": "print the tree",
    "splits": "print all of one node's candidate questions, best first",
    "predict": "print the vector, label and leaf of each row of CASES",
    "evaluate": "print scores, baseline, cross-validation and the pruning path",
    "export": "write the tree as .png .svg .pdf, .txt .py .mmd .dot, or .leafwise",
    "worksheet": "write a printable worksheet, and its key beside it",
}
_FILE = "a table, a .leafwise project, or sample:NAME"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See: {self.prog} --help")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    command = arguments[0] if arguments and arguments[0] in _COMMANDS else WINDOW
    if command == WINDOW:
        listing = "\n".join(f"  {name:<11}{does}" for name, does in _COMMANDS.items())
        parser = _Parser(
            prog="leafwise",
            description="Open the Leafwise window.",
            epilog=f"commands, which need no display (leafwise COMMAND --help):\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="version", version=f"Leafwise {VERSION}")
        parser.add_argument("file", nargs="?", default="sample:churn", metavar="FILE", help=_FILE)
    else:
        parser = _Parser(prog=f"leafwise {command}", description=_COMMANDS[command])
        parser.add_argument("file", metavar="FILE", help=_FILE)
        _add_own_options(parser, command)
    _add_shared_options(parser)
    parser.set_defaults(command=command)
    return parser.parse_args(arguments[command != WINDOW :])


def _add_own_options(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    if command in ("export", "worksheet"):
        add("-o", "--output", required=True, metavar="OUT")
    else:
        add("--json", action="store_true", help="print JSON, with numbers unrounded")
    if command in ("splits", "export"):
        add(
            "--node",
            type=int,
            default=1,
            metavar="ID",
            help="as numbered on the canvas (default: the root)",
        )
    if command == "predict":
        add("cases", metavar="CASES", help="a table with a header; columns are matched by name")
    if command == "evaluate":
        add("--test-share", type=float, metavar="X", help="hold out this share, such as 0.25")
        add("--folds", type=int, metavar="N")
        add("--seed", type=int, metavar="N")
    if command == "export":
        add("--scale", type=float, default=2.0, metavar="X", help="of a PNG (default: 2)")
        add("--transparent", action="store_true", help="no white background")
        add("--left-to-right", action="store_true")
        add("--proportions", action="store_true", help="on the cards, in place of counts")
    if command == "worksheet":
        add("--versions", type=int, default=1, metavar="N")
        add("--seed", type=int, default=1, metavar="N", dest="version_seed")
        add("--paper", choices=("a4", "letter"), default="a4", type=str.lower)


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the table").add_argument
    add("--target", metavar="COL")
    add("--task", choices=("classification", "regression"))
    add("--ignore", action="append", default=[], metavar="COL")
    add("--feature", action="append", default=[], metavar="COL")
    add("--category", action="append", default=[], metavar="COL", help="read a column as text")
    add("--class-order", metavar="A,B,C")
    add("--encoding", metavar="NAME")
    add("--sheet", metavar="NAME")
    add("--separator", metavar="CHAR", help="or tab")
    add("--decimal", choices=(".", ","), metavar="MARK", help="a point or a comma")
    add("--header-row", type=int, metavar="N", help="0 for no header")
    add = parser.add_argument_group("the tree").add_argument
    for setting in SETTINGS.values():
        if setting.is_option:
            add(f"--{setting.name.replace('_', '-')}", **_option_for(setting))


def _option_for(setting: Setting) -> dict[str, Any]:
    """The keywords for `add_argument`."""

    def number(text: str) -> object:
        return NONE if setting.can_be_off and text.lower() == NONE else setting.holds(text)

    help_text = setting.help and setting.help()
    if setting.holds is bool:
        return {"action": argparse.BooleanOptionalAction, "help": help_text}
    if setting.parse:
        return {"metavar": setting.metavar, "help": help_text}
    letter = "N" if setting.holds is int else "X"
    return {"type": number, "metavar": f"{letter}|{NONE}" if setting.can_be_off else letter}
