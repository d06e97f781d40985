"""The files of one figure: itself or its steps, and an exercise's key."""

from dataclasses import dataclass
from pathlib import Path

from core.explain.figure import FigureOptions
from core.formats.disk import write_together
from core.progress import Progress
from gui.export import images
from gui.export.papers import key_path
from gui.export.subject import Subject
from gui.export.tree_picture import TreeSubject

PRINT_SCALE = 300 / images.DPI


@dataclass(frozen=True)
class FigureFiles:
    """What one export writes, when `path` is asked for."""

    subject: Subject
    options: FigureOptions
    path: Path
    scale: float = 2.0
    transparent: bool = False
    in_steps: bool = False  # a tree's growth: pages of a PDF, or else numbered files

    @property
    def paths(self) -> list[Path]:
        """All that will be written. Raises InputError if there are too many steps."""
        return [one for path, options in self._versions for one in self._numbered(path, options)]

    def save(self, progress: Progress) -> str:
        """Nothing is written until all is drawn. Returns the picture's note."""
        contents, note = {}, ""
        for path, options in self._versions:
            if self.in_steps and isinstance(self.subject, TreeSubject):
                pictures = self.subject.steps(options, progress)
            else:
                pictures = [self.subject.picture(options, progress)]
            paths, note = self._numbered(path, options), note or pictures[0].note
            for place, own in enumerate(paths):
                progress.check()
                pages = pictures if len(paths) == 1 else [pictures[place]]
                contents[own] = images.encoded(pages, own, self.scale, self.transparent)
        write_together(contents)
        return note

    @property
    def _versions(self) -> list[tuple[Path, FigureOptions]]:
        key = [(key_path(self.path), self.options.answered)] if self.options.blanks else []
        return [(self.path, self.options), *key]

    def _numbered(self, path: Path, options: FigureOptions) -> list[Path]:
        subject = self.subject
        if (
            not self.in_steps
            or not isinstance(subject, TreeSubject)
            or path.suffix.lower() == ".pdf"
        ):
            return [path]
        count = subject.step_count(options)
        digits = len(str(count))
        return [path.with_stem(f"{path.stem}-{step + 1:0{digits}}") for step in range(count)]
