"""The project file that Save goes on writing to while a student moves from table to table."""

from dataclasses import dataclass, replace
from typing import Self

from core.document.document import FROM_A_LESSON, Document, Notebook
from core.explain.edits import differences
from core.formats.project.file import ProjectFile
from core.formats.samples import sample_behind


@dataclass(frozen=True)
class WorkFile:
    """A file that holds a notebook, and what is known of the table that is saved with it."""

    file: ProjectFile
    table_id: str
    is_table_given: bool  # by a lesson, or as a sample opens, so that it can be had again

    @classmethod
    def of(cls, file: ProjectFile | None, saved: Document) -> Self | None:
        """None for a project that is only a table."""
        if file is None or not (saved.notebook.has_work or saved.notebook.lessons):
            return None
        is_given = saved.table_id.startswith(FROM_A_LESSON)
        if not is_given and (sample := sample_behind(saved)):
            is_given = not any(differences(replace(sample, table_id=saved.table_id), saved))
        return cls(file, saved.table_id, is_given)

    def follows(self, notebook: Notebook) -> bool:
        """Whether saving that notebook with another table would lose no table of the user's."""
        is_set_aside = any(one.table_id == self.table_id for one in notebook.set_aside)
        return notebook.has_work and (self.is_table_given or is_set_aside)
