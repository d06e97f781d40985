"""The commands that draw, with no window and no display."""

from argparse import Namespace
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from core.cli import commands
from core.cli.figures import figure_options
from core.cli.printing import node_numbered
from core.formats.disk import refuse_to_replace
from core.progress import Progress
from core.teach.worksheet import worksheet
from gui import theme
from gui.export import images
from gui.export.papers import key_path, save_worksheet
from gui.export.tree_picture import Framing, TreeSubject


def draw(options: Namespace) -> None:
    """Write the picture or the worksheet that the options ask for."""
    fit, notes = commands.fitted(options)
    app = QGuiApplication.instance() or QGuiApplication(["leafwise", "-platform", "offscreen"])
    theme.load_fonts()
    path = commands.output_path(options)
    if options.command == "worksheet":
        refuse_to_replace(Path(options.file), key_path(path))
        save_worksheet(worksheet(fit, options.versions, options.version_seed), path, options.paper)
    else:
        framing = Framing(node_numbered(fit.tree, options.node), sideways=options.left_to_right)
        picture = TreeSubject(fit, framing).picture(figure_options(options), Progress())
        images.save(picture, path, options.scale, transparent=options.transparent)
    commands.tell(notes)
    app.processEvents()
