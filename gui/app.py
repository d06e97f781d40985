"""Starting the application and its windows."""

import ctypes
import gc
import signal
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QDialog

from core.cli.loading import load
from core.cli.options import FIRST_SAMPLE
from core.document.cell_edits import empty_document
from core.document.document import Document
from core.errors import InputError
from core.formats.disk import stamp_of
from core.formats.tables.workbooks import reading_cost
from core.language import language, language_of, tr, use_language
from core.places import RESOURCES
from core.teach.lesson_file import is_a_lesson
from core.tree import engine
from core.version import VERSION
from core.words import quoted
from gui import preferences
from gui.files.crash_log import exception_hook
from gui.style import apply_look
from gui.teaching.welcome import Welcome
from gui.translation import system_language, translate_qt
from gui.window import Window

SIZE = QSize(1366, 768)
_FRAME = QSize(16, 48)
_MOST_BYTES_READ_FIRST = 1_000_000  # a larger file loads behind the window, with progress
_COMPILE_DELAY_MS = 150  # after the first paint
_M_ARENA_MAX = -8
_windows: list[Window] = []
_greeting: list[Document] = []  # the sample that a launch with no file shows, until it makes way


class Application(QApplication):
    """A Mac names a double-clicked file in an event, even at launch, and not in the arguments."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            open_for_the_system(Path(event.file()))
            return True
        return super().event(event)


def application() -> QApplication:
    """The one QApplication, in the preferred look."""
    # A Mac sends each argument as a file to open too, and Qt drops only those that it knows of.
    app = QApplication.instance() or Application(
        sys.argv[: None if sys.platform == "darwin" else 1]
    )
    assert isinstance(app, QApplication)
    app.setApplicationName("Leafwise")
    app.setApplicationVersion(VERSION)
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "leafwise.svg")))
    translate_qt(app)
    apply_look(preferences.theme(), preferences.text_scale())
    # Each call into Qt gives up the interpreter; by default a busy worker then keeps it for 5 ms,
    # and a repaint makes hundreds of such calls.
    sys.setswitchinterval(0.00003)
    return app


def new_window(document: Document | None = None) -> Window:
    """Shown, and kept alive until it closes."""
    window = _kept_window(document or empty_document())
    is_offscreen = QApplication.platformName() == "offscreen"
    if len(_windows) == 1 and not is_offscreen and window.restoreGeometry(preferences.geometry()):
        window.show()
    else:
        show_within(window, SIZE + _FRAME if is_offscreen else window.screen().availableSize())
    return window


def _kept_window(document: Document) -> Window:
    window = Window(document, new_window)
    _windows.append(window)
    window.destroyed.connect(partial(_forget, id(window)))
    # Queued, so that its menu has closed before the window does.
    window.language_chosen.connect(change_language, Qt.ConnectionType.QueuedConnection)
    return window


def change_language(code: str) -> None:
    """Captions are set as widgets are made, so each window hands its work to a new one."""
    windows = sorted((one for one in _windows if one.isVisible()), key=Window.isActiveWindow)
    is_new = code != language().code
    if is_new and not all(window.close_marking() for window in windows):
        return
    preferences.set_language(code)
    if not is_new:
        return
    for window in windows:
        if window.workspace.jobs.is_writing:
            window.workspace.jobs.after_writing(partial(change_language, code))
            return
        if dialog := next(filter(QDialog.isVisible, window.findChildren(QDialog)), None):
            _change_language_after(dialog, code, windows[-1])
            return
        window.workspace.keep_typing()
    use_language(language_of(code))
    application()
    for window in windows:
        _kept_window(empty_document()).take_over(window)


def _change_language_after(dialog: QDialog, code: str, asking: Window) -> None:
    """What is typed in a dialog would close with its window."""
    title = quoted(dialog.windowTitle())
    asking.workspace.say(tr("The language will change once {dialog} is closed.", dialog=title))

    def change() -> None:
        if preferences.language() == code:  # or another has been chosen since
            change_language(code)

    dialog.finished.connect(lambda: QTimer.singleShot(0, change))


def show_within(window: Window, screen: QSize) -> None:
    """The title bar needs room too, or it would push the status line off a small screen."""
    size = SIZE.boundedTo(screen - _FRAME)
    window.resize(size)
    (window.show if size == SIZE else window.showMaximized)()


def run_window(options: Namespace) -> int:
    """Open the file that the options name, and return when the last window closes."""
    use_language(language_of(options.language or preferences.language() or system_language()))
    path = Path(options.file)
    opened = refusal = None
    is_lesson = is_a_lesson(path) and stamp_of(path) is not None
    try:
        if not is_lesson and reading_cost(path) <= _MOST_BYTES_READ_FIRST:
            opened = load(options)
    except InputError as error:
        # A mistyped name or command is best answered where it was typed, if there is a console.
        if not stamp_of(path) and sys.__stderr__ is not None:
            raise
        refusal = error
    app = application()
    window = new_window(opened.document if opened else None)
    if refusal is not None:
        window.files.refused(refusal)
    elif is_lesson:
        window.files.open(path)
    elif opened is None:
        prepare_for_speed()
        window.files.read(partial(load, options), path, reading_cost(path))
    else:
        window.files.adopt(opened, path if path.is_file() else None)
    if options.file == FIRST_SAMPLE:
        window.stage.pane(Welcome).greet()
        _greeting[:] = [window.workspace.document]
    window.autosave.offer_what_was_left()
    window.spare_copy.offer_what_was_left()
    sys.excepthook = exception_hook(_say)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    QTimer.singleShot(_COMPILE_DELAY_MS, prepare_for_speed)
    status = app.exec()
    for left_open in _windows:
        left_open.shut_down()
    return status


def open_for_the_system(path: Path) -> None:
    """In a window of its own, unless one has it already or holds only the untouched greeting."""
    showing = [one for one in _windows if one.isVisible()]
    window = next((one for one in showing if _has_project(one, path)), None)
    if window is None:
        spare = (one for one in showing for sample in _greeting if one.workspace.document is sample)
        window = next(spare, None) or new_window()
        _greeting.clear()
        window.files.open(path)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()


def _has_project(window: Window, path: Path) -> bool:
    file = window.workspace.file
    return file is not None and file.path.resolve() == path.resolve()


def prepare_for_speed() -> None:
    """Start compiling the search, and keep memory and the garbage collector out of its way."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(_M_ARENA_MAX, 1)  # or each worker thread hoards the arrays that it has freed
    # A full collection would otherwise walk every module, Numba's above all, and drop frames.
    engine.start_compiling().add_done_callback(lambda _: gc.freeze())


def _forget(window_id: int, *_: object) -> None:
    _windows[:] = [window for window in _windows if id(window) != window_id]


def _say(message: str) -> None:
    for window in [one for one in _windows if one.isActiveWindow()] or _windows[-1:]:
        window.workspace.say(message)
