"""The rule that picks a label from classes that are level."""

from dataclasses import dataclass
from enum import StrEnum

from core.errors import InputError
from core.language import tr
from core.words import quoted


class TieKind(StrEnum):
    """The rules, by their names in files and options."""

    FIRST = "first"
    LAST = "last"
    PARENT = "parent"
    PREFER = "prefer"


@dataclass(frozen=True)
class TieRule:
    """Which class is the label when several have an equal claim."""

    kind: TieKind = TieKind.FIRST
    preferred: str = ""

    @classmethod
    def parse(cls, text: str) -> "TieRule":
        """The reverse of `str`."""
        kind, _, preferred = text.partition(":")
        if kind not in tuple(TieKind) or (kind == TieKind.PREFER) != bool(preferred):
            raise InputError(
                tr(
                    "The tie rule is first, last, parent or prefer:CLASS, not {text}.",
                    text=quoted(text),
                )
            )
        return cls(TieKind(kind), preferred)

    def __str__(self) -> str:
        return f"{self.kind}:{self.preferred}" if self.preferred else str(self.kind)

    @property
    def caption(self) -> str:
        """As a list of rules has it."""
        return {
            TieKind.FIRST: tr("First in class order"),
            TieKind.LAST: tr("Last in class order"),
            TieKind.PARENT: tr("Follow the parent"),
            TieKind.PREFER: tr("Prefer {name}", name=self.preferred),
        }[self.kind]
