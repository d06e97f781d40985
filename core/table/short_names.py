"""Short names for columns that are headed by a whole survey question, in English."""

import re
from collections import Counter
from functools import lru_cache

from core.table.table import Table

_LONGEST_KEPT = 24  # letters in a name that needs no shortening
_MAIN_WORDS = (2, 3, 4)  # tried in turn, until the name is like no other
_WORD = re.compile(r"\w+(?:['’.-]\w+)*")
_ASIDE = re.compile(r"\([^()]*\)|^\W*[Qq]?\d+[.):]")  # instructions, and a question's number
_GRID_ROW = re.compile(r"\[([^\[\]]+)\]$")  # as forms head each row of a grid of questions
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        "how many much often what which who where when why do does did is are was were have has "
        "had would will can could you your i my we our it a an the this that these those any "
        "usually normally typically currently approximately roughly please use following",
    )  # not a message
)
_LINKS = frozenset(
    re.findall(r"\w+", "in on at to of for with by from per after before and or not no never")
)  # not a message


def short_names(table: Table) -> dict[int, str]:
    """By column id, for each long name that can be shortened to one that no other column has."""
    taken = {column.name.casefold() for column in table.columns}
    waiting = [
        column
        for column in table.columns
        if len(column.name) > _LONGEST_KEPT and not (column.origin.header or column.origin.formula)
    ]
    names: dict[int, str] = {}
    for main_words in _MAIN_WORDS:
        tried = {one.id: _gist(one.name, main_words) for one in waiting if one.id not in names}
        uses = Counter(name.casefold() for name in tried.values())
        for id, name in tried.items():
            if name and uses[name.casefold()] == 1 and name.casefold() not in taken:
                names[id] = name
        taken.update(name.casefold() for name in names.values())
    return names


@lru_cache(4_000)
def _gist(header: str, main_words: int) -> str:
    """Its first few words that carry meaning, with those that link them. Empty if no question."""
    if row := _GRID_ROW.search(header):
        return row[1].strip()
    words = _WORD.findall(_ASIDE.sub(" ", header))
    if sum(word.lower() in _FILLERS for word in words) < 2:
        return ""
    kept: list[str] = []
    for word in words:
        if word.lower() not in _FILLERS and (kept or word.lower() != "of"):
            kept.append(word)
        if sum(one.lower() not in _LINKS for one in kept) == main_words:
            break
    while kept and kept[-1].lower() in _LINKS:
        kept.pop()
    return " ".join(kept)
