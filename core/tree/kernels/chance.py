"""A forest's random draws. Each is a hash of a seed and a number, and so the same everywhere.

They take arrays as well as single numbers. Products stay below 2⁶³, so nothing overflows.
"""

from typing import TypeVar

from core.arrays import Ints

Whole = TypeVar("Whole", int, Ints)
_LOW_HALF = 0xFFFFFFFF


def scrambled(bits: Whole) -> Whole:
    """A shuffle of all 32-bit numbers, in which each bit changes about half of the others."""
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & _LOW_HALF
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & _LOW_HALF
    return bits ^ (bits >> 15)


def draw(seed: int, number: Whole) -> Whole:
    """This seed's draw of that number, which can be a seed in its turn."""
    return scrambled(scrambled(number + 1) ^ seed)


def draw_below(seed: int, number: Whole, limit: int) -> Whole:
    """`draw`, as one of the numbers from 0 to below the limit."""
    return (draw(seed, number) * limit) >> 32


def draw_column(columns: Ints, luck: int, turn: int) -> int:
    """The next of a node's columns. `columns` holds those of the earlier turns, then the rest."""
    if turn == 0:
        for place in range(len(columns)):
            columns[place] = place
    place = turn + draw_below(luck, turn, len(columns) - turn)
    columns[turn], columns[place] = columns[place], columns[turn]
    return int(columns[turn])


def child_luck(luck: int, branch: int) -> int:
    """It follows from the way down alone, so a change elsewhere in the tree does not alter it."""
    return draw(luck, _LOW_HALF - 1 - branch)
