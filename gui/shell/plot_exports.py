"""Answering a plot that asks to be exported or copied."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from core.explain.figure import FigureOptions
from core.language import tr
from core.progress import Progress
from core.workspace.workspace import Workspace
from gui.export import images, saving
from gui.export.requests import ExportRequests
from gui.export.subject import SlowSubject
from gui.plot_figures.on_offer import plots_on_offer


class PlotExports(ExportRequests):
    """The window's own."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.to_export.connect(lambda plot: self._draw(plot, self._save))
        self.to_copy.connect(lambda plot: self._draw(plot, self._copy))

    def _draw(self, plot: QWidget, then: Callable[[images.Picture], None]) -> None:
        _, subject = plots_on_offer(self._workspace, self._window, plot)
        if subject is not None:
            self._workspace.jobs.start(
                Progress(tr("Drawing the plot")),
                subject.prepare if isinstance(subject, SlowSubject) else lambda _: None,
                lambda _: then(subject.picture(FigureOptions(), Progress())),
            )

    def _save(self, picture: images.Picture) -> None:
        if path := saving.ask_where(self._window, picture.title, images.formats()):
            images.save(picture, path)

    def _copy(self, picture: images.Picture) -> None:
        QApplication.clipboard().setImage(images.bitmap(picture))
        self._workspace.announce(tr("The picture is on the clipboard."))
