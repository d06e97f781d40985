"""Orange's headers: rows of names, kinds and flags, or one row of names such as `cD#species`."""

import re
from dataclasses import replace
from itertools import zip_longest

from core.document.opening import Note
from core.formats.tables.sheet import Declared, Row, Sheet
from core.language import tr
from core.table.cells import category_entry
from core.table.columns import Kind, Role
from core.words import listed, quoted

_STRINGS = ("s", "string", "text")
_KINDS = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), Kind.NUMBER),
    **dict.fromkeys(("d", "discrete", "categorical", *_STRINGS), Kind.CATEGORY),
    **dict.fromkeys(("t", "time"), Kind.DATE),
}
_ROLES = {
    **dict.fromkeys(("c", "class"), Role.TARGET),
    **dict.fromkeys(("m", "meta"), Role.NAME),
    **dict.fromkeys(("i", "ignore", "w", "weight"), Role.IGNORED),
}
_WORD = re.compile(r"(?:\\ |[^ ])+")
_PREFIXED = re.compile(r"(?=[^#])(?P<role>[cmi]?)(?P<kind>[CDTS]?)(?P<late>[cmi]?)#(?P<name>\S.*)")
_BLANKS = ("~", ".")


def read_header(sheet: Sheet, *, is_tab_file: bool) -> None:
    """Fill in what the sheet declares, if it has such a header."""
    head = sheet.head
    if len(head) >= 3 and _are_kinds_and_flags(head[1], head[2], is_tab_file=is_tab_file):
        described = zip_longest(head[0], head[1], head[2], fillvalue="")
        declared = [_declared(kind.strip(), flags) for _, kind, flags in described]
        sheet.header_height = 3
    elif head and _has_flags(head[0], is_tab_file=is_tab_file):
        found = [_PREFIXED.fullmatch(name) for name in head[0]]
        declared = [
            _declared(m["kind"].lower(), m["role"] or m["late"]) if m else Declared() for m in found
        ]
        head[0] = [m["name"] if m else name for m, name in zip(found, head[0], strict=True)]
        sheet.header_height = 1
    else:
        return
    for role in (Role.TARGET, Role.NAME):  # Orange allows several of each
        places = [place for place, column in enumerate(declared) if column.role is role]
        for place in places[1:]:
            declared[place] = replace(declared[place], role=Role.IGNORED)
        if role is Role.TARGET and len(places) > 1:
            names = [quoted(name) for place, name in enumerate(head[0]) if place in places[1:]]
            text = tr(
                "A tree has one target, so the file's others are ignored: {columns}.",
                columns=listed(names),
            )
            sheet.notes.append(Note(text))
    head[sheet.header_height :] = map(_with_blanks, head[sheet.header_height :])
    sheet.rows = map(_with_blanks, sheet.rows)
    sheet.declared = declared
    sheet.points_are_decimal = lambda: True


def _has_flags(names: Row, *, is_tab_file: bool) -> bool:
    found = filter(None, map(_PREFIXED.fullmatch, names))
    # In other files, C#4 may be a note and S#1 a sample.
    return any(is_tab_file or flags["name"][0].isalpha() for flags in found)


def _with_blanks(row: Row) -> Row:
    return ["?" if cell.strip() in _BLANKS else cell for cell in row]


def _are_kinds_and_flags(kinds: Row, flags: Row, *, is_tab_file: bool) -> bool:
    kinds = [kind.strip() for kind in kinds if kind.strip()]
    words = [word for cell in flags for word in _words(cell)]
    if not all(kind in _KINDS or " " in kind for kind in kinds):
        return False
    if not all(word in _ROLES or "=" in word for word in words):
        return False
    if is_tab_file:
        return bool(kinds or words)
    # Orange writes this header into CSV files too, where single letters could well be data.
    return any(kind in _KINDS for kind in kinds) and bool({"class", "meta"} & set(words))


def _declared(kind: str, flags: str) -> Declared:
    role = next((_ROLES[word] for word in _words(flags) if word in _ROLES), Role.FEATURE)
    if kind in _STRINGS and role is Role.FEATURE:
        role = Role.NAME
    elif kind not in _STRINGS and role is Role.NAME:
        role = Role.IGNORED
    if " " in kind:
        order = filter(None, map(category_entry, _words(kind)))
        return Declared(Kind.CATEGORY, role, tuple(dict.fromkeys(order)))
    return Declared(_KINDS.get(kind), role)


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in _WORD.findall(cell)]
