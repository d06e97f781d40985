"""What happens to an error that nobody expected: a plain message and a log."""

import logging
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from core.errors import InputError
from core.language import tr
from core.places import USER_FOLDERS
from core.version import VERSION
from core.words import sentences

Hook = Callable[[type[BaseException], BaseException, TracebackType | None], None]


def exception_hook(say: Callable[[str], None]) -> Hook:
    """For `sys.excepthook`."""

    def hook(
        kind: type[BaseException], error: BaseException, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, InputError):
            say(str(error))
            return
        path, where = USER_FOLDERS.user_log_path / "errors.log", f"({kind.__name__})"
        record = logging.makeLogRecord(
            {"msg": f"Leafwise {VERSION}", "exc_info": (kind, error, traceback)}
        )
        formatter = logging.Formatter("%(asctime)s %(message)s")
        logging.StreamHandler().emit(record)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            log = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
            log.setFormatter(formatter)
            log.emit(record)
            log.close()
            where = tr("The details are in {file}.", file=path)
        say(
            sentences(
                tr("Something went wrong, but your work is still here and can be saved."), where
            )
        )

    return hook
