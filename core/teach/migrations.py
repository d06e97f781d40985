"""Bringing an older lesson up to today's version, one version at a time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from core.errors import InputError
from core.language import tr

VERSION = 2

Fields = dict[str, Any]


def migrated(lesson: Fields) -> Fields:
    """Raises InputError for a version that we do not know. Other mistakes are the schema's."""
    version = lesson.setdefault("version", 1)
    if type(version) is int:
        if not 1 <= version <= VERSION:
            raise InputError(
                tr(
                    "It is a version {version} lesson. This Leafwise reads versions 1 to {last}.",
                    version=str(version),
                    last=VERSION,
                )
            )
        with suppress(LookupError, TypeError, AttributeError):
            for older in range(version, VERSION):
                _FROM_VERSION[older](lesson)
    return lesson


def _from_version_1(lesson: Fields) -> None:
    """An empty `ask` stood for no question."""
    for step in lesson["step"]:
        if step.get("ask") == {}:
            del step["ask"]


_FROM_VERSION: dict[int, Callable[[Fields], None]] = {1: _from_version_1}
