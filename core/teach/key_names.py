"""What a lesson calls the keys. Only the window knows the platform's names, so it supplies them."""

from collections.abc import Callable

KEYS = ("undo", "redo", "save", "enter", "shift", "escape")
_namer: list[Callable[[str], str]] = [str.capitalize]


def name_keys_by(namer: Callable[[str], str]) -> None:
    """For the whole program. It is given one of KEYS."""
    _namer[0] = namer


def key_name(key: str) -> str:
    return _namer[0](key)
