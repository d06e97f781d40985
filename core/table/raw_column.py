"""A column's cells as the file has them."""

from collections.abc import Iterator, Sequence

from core.progress import CELLS_BETWEEN_REPORTS, Progress

JOINT = "\0"
BLOCK_ROWS = 250
_BLOCKS_IN_PIECE = CELLS_BETWEEN_REPORTS // BLOCK_ROWS


class RawColumn:
    """Cells joined into long strings: a tenth of the memory, and string methods do many at once."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._count = 0

    @classmethod
    def of(cls, cells: Sequence[str]) -> "RawColumn":
        """From these cells, of which there must be some."""
        raw = cls()
        raw.extend([cell.replace(JOINT, "") for cell in cells])
        return raw

    def __len__(self) -> int:
        return self._count

    def extend(self, cells: Sequence[str]) -> None:
        """Add a block of cells, which must not be empty, at the end."""
        self._blocks.append(JOINT.join(cells))
        self._count += len(cells)

    def last(self) -> str:
        """The last cell."""
        return self._blocks[-1].rpartition(JOINT)[2]

    def drop_last(self) -> None:
        """Remove the last cell."""
        rest, joint, _ = self._blocks.pop().rpartition(JOINT)
        if joint:
            self._blocks.append(rest)
        self._count -= 1

    def pieces(self, progress: Progress) -> Iterator[str]:
        """Runs of joined cells, each about a millisecond's work."""
        for start in range(0, len(self._blocks), _BLOCKS_IN_PIECE):
            progress.report(start / len(self._blocks))
            yield JOINT.join(self._blocks[start : start + _BLOCKS_IN_PIECE])

    def cells(self, progress: Progress) -> Iterator[str]:
        """Every cell, from the top."""
        for piece in self.pieces(progress):
            yield from piece.split(JOINT)

    def is_empty(self) -> bool:
        """Whether no cell holds more than spaces."""
        return not any(block.replace(JOINT, "").strip() for block in self._blocks)
