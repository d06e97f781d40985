"""`export --plot`, with no window and no display."""

from argparse import Namespace

from PySide6.QtWidgets import QApplication

from core.cli import commands
from core.cli.plots import plot_choice
from gui import theme
from gui.export.headless import ARGUMENTS, save_figure
from gui.plot_figures.subjects import PlotOfKind


def draw_plot(options: Namespace) -> None:
    """Write the figure that the options ask for."""
    fit, notes = commands.fitted(options)
    subject = PlotOfKind(*plot_choice(fit, options))
    app = QApplication.instance() or QApplication(ARGUMENTS)
    theme.load_fonts()
    save_figure(subject, commands.output_path(options), options)
    commands.tell(notes)
    app.processEvents()
