"""What the text of a script looks like, in either language. Both start a comment with #."""

import textwrap
from collections.abc import Iterable, Sequence

_WIDTH = 88


def comment(text: str, *, is_item: bool = False) -> list[str]:
    """As lines. Nothing in it can end the comment, or hide what follows."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    first, rest = ("# - ", "#   ") if is_item else ("# ", "# ")
    return textwrap.wrap(
        plain, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def bracketed(opening: str, items: Sequence[str], closing: str, step: int) -> list[str]:
    """On one line if it fits, or else filled in between the brackets, `step` spaces further in."""
    if len(whole := f"{opening}{', '.join(items)}{closing}") <= _WIDTH:
        return [whole]
    margin = " " * (len(opening) - len(opening.lstrip()))
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 2 <= _WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{margin}{' ' * step}{item},")
    lines[-1] = lines[-1].removesuffix(",")  # which R does not allow
    return [opening, *lines, margin + closing]


def paragraphs(*parts: Iterable[str]) -> str:
    """Runs of lines, with an empty one between."""
    return "\n\n".join(filter(None, map("\n".join, parts))) + "\n"
