"""What a setting's declaration holds, and how its value is read, checked, saved and worded."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.errors import InputError
from core.language import Message, tr, tr_as
from core.words import measure, quoted

NONE = "none"  # TOML and the command line have no null


@dataclass(frozen=True)
class Setting:
    """All that files, lessons, options and controls need to know of one setting."""

    name: str
    default: Any
    holds: type  # bool, int, float, str, or a class with `parse`, `caption` and `__str__`
    can_be_off: bool  # whether None is a value
    caption: Message
    least: int = 0
    too_low: Message | None = None  # with the slots `least` and `value`
    metavar: str | None = None
    help: Message | None = None  # for its option, and beside its tick box
    is_option: bool = True  # of the commands
    in_limits: bool = False  # whether the window's form of limits has a field for it
    full_only: bool = False  # whether the Simple level leaves that field out

    @property
    def parse(self) -> Callable[[str], Any] | None:
        """From its name, for a setting whose values are named."""
        return getattr(self.holds, "parse", None)

    def from_plain(self, plain: object) -> Any:
        """The value that a file or an option stands for."""
        if self.can_be_off and plain in (None, NONE):
            return None
        if hasattr(self.holds, "from_plain"):
            return self.holds.from_plain(plain)
        accepted = [str] if self.parse else [float, int] if self.holds is float else [self.holds]
        if type(plain) not in accepted:
            raise InputError(
                tr(
                    "The setting {name} cannot be {value}.",
                    name=self.name,
                    value=quoted(str(plain)),
                )
            )
        if isinstance(plain, int) and plain > sys.float_info.max:
            raise InputError(tr("The setting {name} is too large.", name=self.name))
        return self.parse(str(plain)) if self.parse else plain

    def to_plain(self, value: Any) -> object:
        """The reverse of `from_plain`."""
        if hasattr(value, "plain"):
            return value.plain()
        return str(value) if self.parse and value is not None else value

    def check(self, value: Any) -> None:
        """Raises InputError for a number that is out of range."""
        if self.too_low and value is not None and not self.least <= value < math.inf:
            raise InputError(self.too_low(least=self.least, value=value))

    def worded(self, value: Any) -> str:
        """A value as a reader sees it."""
        if value is None:
            return tr_as("no limit", "none")
        if self.holds is bool:
            return tr("on") if value else tr("off")
        if self.holds is str:
            return str(value) or tr("automatic")
        return measure(value, 6) if self.holds in (int, float) else str(value.caption)
