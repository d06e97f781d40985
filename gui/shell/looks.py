"""The commands that choose a theme and a text size."""

from collections.abc import Callable, Iterator
from functools import partial

from gui import preferences
from gui.frame.actions import Command
from gui.frame.sections import Section
from gui.theme import THEMES, Theme, look


def look_commands(restyle: Callable[[], None]) -> Iterator[Command]:
    """`restyle` applies the preferences, once one has changed."""

    def use_theme(theme: Theme) -> None:
        preferences.set_theme(theme)
        restyle()

    def use_size(name: str) -> None:
        preferences.set_text_size(name)
        restyle()

    for name, theme in THEMES.items():
        is_in_use = partial(lambda own: look.theme is own, theme)
        yield Command(
            f"theme:{name}",
            theme.caption(),
            partial(use_theme, theme),
            Section.THEME,
            checked=is_in_use,
        )
    for name, size in preferences.TEXT_SIZES.items():
        is_in_use = partial(lambda own: preferences.text_scale() == own.scale, size)
        yield Command(
            f"text:{name}",
            size.caption(),
            partial(use_size, name),
            Section.TEXT_SIZE,
            checked=is_in_use,
        )
