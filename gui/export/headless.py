"""The commands that draw, with no window and no display."""

import sys
from argparse import Namespace
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from core.cli import commands
from core.cli.figures import figure_options
from core.cli.printing import node_numbered
from core.explain.level import Level
from core.formats.disk import refuse_to_replace
from core.progress import Progress
from core.teach.worksheet import Plan, worksheet
from gui import theme
from gui.export.figure_files import PRINT_SCALE, FigureFiles
from gui.export.papers import key_path, save_worksheet
from gui.export.subject import Subject
from gui.export.tree_picture import Framing, TreeSubject

# For Qt. On Windows, "offscreen" sees none of the system's fonts, and "windows" needs no display.
ARGUMENTS = ["leafwise", "-platform", "windows" if sys.platform == "win32" else "offscreen"]


def draw(options: Namespace) -> None:
    """Write the picture or the worksheet that the options ask for."""
    fit, notes = commands.fitted(options)
    app = QGuiApplication.instance() or QGuiApplication(ARGUMENTS)
    theme.load_fonts()
    path = commands.output_path(options)
    if options.command == "worksheet":
        refuse_to_replace(Path(options.file), key_path(path))
        plan = Plan(
            topics=options.topics,
            questions=options.questions,
            cards=options.cards,
            level=Level(options.level),
        )
        sheet = worksheet(fit, options.versions, options.version_seed, plan=plan)
        save_worksheet(sheet, path, options.paper)
        notes += sheet.notes
    else:
        root, sideways = node_numbered(fit.tree, options.node), options.left_to_right
        subject = TreeSubject(fit, Framing(root, sideways, may_turn=not sideways))
        notes += filter(None, [save_figure(subject, path, options)])
    commands.tell(notes)
    app.processEvents()


def save_figure(subject: Subject, path: Path, options: Namespace) -> str:
    """Returns the picture's note."""
    usual_scale = 2.0 if options.width_cm is None else PRINT_SCALE
    files = FigureFiles(
        subject,
        figure_options(options),
        path,
        usual_scale if options.scale is None else options.scale,
        options.transparent,
        options.steps,
    )
    for one in files.paths:
        refuse_to_replace(Path(options.file), one)
    return files.save(Progress())
