"""`export --plot`, with no window and no display."""

from argparse import Namespace

from PySide6.QtWidgets import QApplication

from core.cli import commands
from core.cli.figures import figure_options
from core.cli.plots import plot_choice
from core.progress import Progress
from gui import theme
from gui.export import images
from gui.plot_figures.subjects import PlotSubject


def draw_plot(options: Namespace) -> None:
    """Write the figure that the options ask for."""
    figure, path = figure_options(options), commands.output_path(options)
    fit, notes = commands.fitted(options)
    subject = PlotSubject(*plot_choice(fit, options))
    app = QApplication.instance() or QApplication(["leafwise", "-platform", "offscreen"])
    theme.load_fonts()
    picture = subject.picture(figure, Progress())
    images.save(picture, path, options.scale, transparent=options.transparent)
    commands.tell(notes)
    app.processEvents()
