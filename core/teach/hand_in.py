"""What a student hands in: one short paper, and the project that rides inside it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from core.document.document import Document, JournalEntry
from core.errors import InputError
from core.explain import plain, summary
from core.explain.level import Level
from core.fit import Fit, fit
from core.formats.project import attachment
from core.formats.project.writing import project_bytes
from core.language import tr, tr_n
from core.progress import Progress
from core.teach import journal
from core.teach.answer_list import AnswerGroup, answer_groups, total_of
from core.teach.notebook import Score
from core.teach.paper import Abreast, Block, Captioned, Drawn, Paper, Text, TreeFigure
from core.teach.tracks import score_text
from core.words import date_and_time, sentences
from core.workspace.workspace import Workspace


@dataclass(frozen=True)
class HandIn:
    """The work as it stands in the window, and how much of it may be shown."""

    document: Document
    current: Fit | None = None  # its tree, if it has one
    is_simple: bool = False  # the window's level
    shows_test: bool = True
    is_asking: bool = False  # a question is open, which this table's pictures would answer
    when: datetime = field(default_factory=datetime.now)

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        """The work in this workspace, at its level and with what it hides."""
        return cls(
            workspace.document,
            workspace.fitter.of(workspace.document),
            is_simple=workspace.is_simple,
            shows_test=workspace.shows_test,
            is_asking=workspace.veil.locked,
        )

    @property
    def title(self) -> str:
        """Its lessons' titles, or else its table's."""
        groups = answer_groups(self.document.notebook)
        return " · ".join(one.title for one in groups if one.lesson_id) or self.document.title

    @property
    def level(self) -> Level:
        """Simple in a Simple window, and for work on Simple lessons alone."""
        notebook = self.document.notebook
        lessons = filter(None, (notebook.lesson(one.lesson_id) for one in answer_groups(notebook)))
        are_simple = {one.is_simple for one in lessons}
        return Level.SIMPLE if self.is_simple or are_simple == {True} else Level.FULL

    def may_show(self, entry: JournalEntry) -> bool:
        """Whether its picture gives no open question away."""
        return not (self.is_asking and entry.snapshot.table_id == self.document.table_id)

    def paper(
        self, progress: Progress, plots: Mapping[JournalEntry, Drawn | Text] | None = None
    ) -> Paper:
        """`plots` has each kept plot's picture, or why it has none."""
        student, groups = self.document.notebook.student, answer_groups(self.document.notebook)
        by = tr("Handed in by {student}", student=student)
        head: Block = [Text(self.title, "title"), Text(by, "heading")]
        head.append(Text(date_and_time(self.when), "small"))
        if (total := total_of(groups)).out_of:
            head.append(Text(tr("Total: {score}", score=score_text(total)), "heading"))
        head += [Text(said, "small") for said in [_about(total)] if said]
        blocks = [head]
        for group in groups:
            blocks += _answers(group, is_alone=len(groups) == 1)
        pictures = self._pictures(progress, plots or {})
        blocks += [[Abreast(tuple(pictures[at : at + 2]))] for at in range(0, len(pictures), 2)]
        if self.is_asking:
            left_out = tr("Pictures of this table are left out, since a question on it is open.")
            blocks.append([Text(left_out, "small")])
        return Paper(tr("{title}: {student}", title=self.title, student=student), [blocks])

    def with_project(self, pdf: bytes, progress: Progress) -> bytes:
        """The paper's PDF, with the project inside. A teacher's lesson stays out of it."""
        notebook = self.document.notebook
        lessons = tuple(replace(one, text="") for one in notebook.lessons)
        handed_in = replace(notebook, lessons=lessons, running="")
        contents = project_bytes(replace(self.document, notebook=handed_in), progress)
        if len(contents) > attachment.MOST_BYTES:
            raise InputError(
                tr(
                    "This work is too large to go inside a PDF. Save the project and hand that "
                    "in, or remove journal entries of large tables."
                )
            )
        return attachment.with_project(pdf, contents)

    def _pictures(
        self, progress: Progress, plots: Mapping[JournalEntry, Drawn | Text]
    ) -> list[Captioned]:
        notebook, pictures = self.document.notebook, []
        for number, entry in enumerate(notebook.entries, 1):
            progress.report(number / (len(notebook.entries) + 1))
            title = entry.snapshot.title
            name = tr("Journal entry {number}: {title}", number=number, title=title)
            about: list[Text] = []
            picture: TreeFigure | Drawn | Text | None = None
            if entry.plot:
                about += [Text(entry.plot.name)] * (not entry.plot.png)  # a PNG holds its own
                picture = plots.get(entry)
            elif self.may_show(entry):
                grown, made = fit(entry.snapshot, progress.quiet_stage()), entry.mistakes
                with_test = made.test is not None if made else not grown.tree.settings.by_hand
                about.append(self._scores(grown, with_test=with_test))
                about += [Text(entry.change, "small")] * (entry is not notebook.trees[0])
                picture = TreeFigure(grown, level=self.level)
            words = [Text(line, "strong") for line in entry.sentence.splitlines()]
            shown = picture if self.may_show(entry) else None
            pictures.append(Captioned((Text(name, "heading"), *about), shown, tuple(words)))
        pictures += self._left_by_hand(progress)
        now = self.current and journal.with_notebook(self.current, self.document)
        if now and not self.is_asking and not journal.entry_holding(now, progress):
            name = tr("The tree now: {title}", title=self.document.title)
            above = Text(name, "heading"), self._scores(now, with_test=self.shows_test)
            pictures.append(Captioned(above, TreeFigure(now, level=self.level)))
        return pictures

    def _left_by_hand(self, progress: Progress) -> list[Captioned]:
        """The hand-built trees of lessons' tables that have been left, if not in the journal."""
        notebook, pictures = self.document.notebook, []
        for left in notebook.set_aside:
            if left.table_id == self.document.table_id or not (left.settings.by_hand and left.pins):
                continue
            with suppress(InputError):
                grown = fit(replace(left, notebook=notebook), progress.quiet_stage())
                if not journal.entry_holding(grown, progress):
                    name = Text(tr("Built by hand: {title}", title=left.title), "heading")
                    above = name, self._scores(grown, with_test=False)
                    pictures.append(Captioned(above, TreeFigure(grown, level=self.level)))
        return pictures

    def _scores(self, grown: Fit, *, with_test: bool) -> Text:
        status = plain.status if self.level is Level.SIMPLE else summary.brief_status
        return Text(status(grown, with_test=with_test))


def _about(total: Score) -> str:
    """What the total leaves unsaid."""
    first = tr_n(
        "{count} was right at the first try.",
        "{count} were right at the first try.",
        total.first_right,
    )
    skipped = tr_n(
        "{count} question has no answer.", "{count} questions have no answer.", total.skipped
    )
    essays = tr_n(
        "{count} written answer is for the teacher to mark.",
        "{count} written answers are for the teacher to mark.",
        total.essays,
    )
    parts = (first, total.first_right), (skipped, total.skipped), (essays, total.essays)
    return sentences(*(said for said, count in parts if count))


def _answers(group: AnswerGroup, *, is_alone: bool) -> list[Block]:
    """A lesson that is alone has its title and score at the head of the paper already."""
    blocks: list[Block] = [[line] for line in group.lines]
    if blocks and not (is_alone and group.lesson_id):
        scored = tr("{title}: {score}", title=group.title, score=score_text(group.score))
        blocks[0].insert(0, Text(scored if group.score.out_of else group.title, "heading"))
    return blocks
