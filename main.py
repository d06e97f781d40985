"""Leafwise's entry point: reads the arguments and dispatches. Qt loads only to draw."""

import errno
import gc
import io
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from core import children
from core.errors import InputError
from core.language import language, language_of, use_language
from core.words import one_line


def main(arguments: Sequence[str] | None = None) -> int:
    """Run Leafwise with these arguments, or the process's own, and return the exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if list(arguments) == [children.COMMAND]:
        children.serve()
        return 0
    _prepare_streams()
    usual = language()
    try:
        return _dispatch(arguments)
    except InputError as error:
        print(f"leafwise: {one_line(str(error))}", file=sys.stderr)
        return 2
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    finally:
        use_language(usual)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # a windowed program on Windows
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w")))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # "≤" is in none of Windows's own code pages.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader, such as `head`, has all it wants. Windows says "Invalid argument"."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


@contextmanager
def _importing() -> Iterator[None]:
    """Modules are never garbage, and walking them again and again is a tenth of a launch."""
    loaded = len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > loaded:
            gc.freeze()
        gc.enable()


def _dispatch(arguments: Sequence[str]) -> int:
    # Not at the top, since a child process needs neither and should start quickly.
    with _importing():
        from core.cli import options as grammar
        from gui import startup

    if code := grammar.language_asked_for(arguments):
        use_language(language_of(code))
    options = grammar.parse(arguments)
    # Before Qt, which inspects the source of every module that is imported after it.
    with _importing():
        from core.cli import commands

    if options.command == grammar.WINDOW:
        startup.check_display()
        with _importing():
            from gui.app import run_window

        return run_window(options)

    if commands.draws(options):
        startup.check_libraries()
        if getattr(options, "plot", None):
            from gui.plot_figures.headless import draw_plot as draw
        else:
            from gui.export.headless import draw

        draw(options)
    else:
        commands.run(options)
        sys.stdout.flush()
    return 0


if __name__ == "__main__":
    sys.exit(main())
