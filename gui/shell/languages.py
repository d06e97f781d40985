"""The commands that choose a language."""

from collections.abc import Callable, Iterator
from functools import partial

from core.language import language, language_codes, language_name
from gui.frame.actions import Command
from gui.frame.sections import Section


def language_commands(choose: Callable[[str], None]) -> Iterator[Command]:
    """Each under its own name, so that it can be found by one who cannot read the rest."""
    for code in language_codes():
        yield Command(
            f"language:{code}",
            language_name(code),
            partial(choose, code),
            Section.LANGUAGE,
            checked=partial(lambda own: language().code == own, code),
        )
