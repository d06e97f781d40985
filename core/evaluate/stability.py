"""How often the first question would be another, on other samples."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.evaluate import population
from core.fit import Fit
from core.progress import Progress, on_all_cores
from core.table.columns import CutColumn
from core.table.columns.base import Question
from core.tree.dataset import Dataset
from core.tree.grow import grow
from core.tree.pruning import pruned
from core.tree.settings import Settings
from core.tree.tree import Stop

DRAWS = 200
_BATCHES = 10  # the draws come in order from one generator, and wait in memory for a thread
_CELLS_WORTH_THREADS = 200_000


@dataclass(frozen=True, eq=False)
class FirstQuestions:
    """The draws on which one column asked first."""

    column: str | None  # None for the draws whose root stayed a leaf
    questions: list[Question | None]
    along: CutColumn | None  # the column itself, if it is one that is cut

    @property
    def share(self) -> float:
        """The share of the draws that chose this column."""
        return len(self.questions) / DRAWS

    @property
    def thresholds(self) -> Floats:
        """The threshold of each of its questions that has one."""
        return np.array([one.cut_at for one in self.questions if one and one.cut_at is not None])

    @property
    def places(self) -> Floats:
        """The thresholds, from 0 to 1 along the column's range."""
        if self.along is None:
            return self.thresholds
        return np.asarray(np.interp(self.thresholds, self.along.span, (0, 1)))

    @property
    def commonest(self) -> list[tuple[str, int]]:
        """Each question's text and how often it came, most frequent first."""
        return Counter(question.text for question in self.questions if question).most_common()


@dataclass(frozen=True)
class Stability:
    """The first questions of all the draws, grouped by column."""

    columns: list[FirstQuestions]  # most frequent first
    from_population: bool


def stability(fit: Fit, progress: Progress) -> Stability:
    """New samples of a simulated population; otherwise bootstrap samples of the training rows."""
    document, data = fit.document, fit.tree.data
    settings = replace(document.settings, by_hand=False)
    training = np.flatnonzero(document.is_training)
    source = document.population if population.true_shares(fit) is not None else None
    random = np.random.RandomState(document.sampling.seed)

    def draw() -> tuple[Dataset, Ints]:
        progress.check()
        if source is None:
            return data, random.choice(training, len(training))
        table = population.draw(replace(source, seed=int(random.randint(2**31 - 1))))
        features = tuple(table.column(own.id).headed(name=own.name) for own in data.features)
        return Dataset(features, table.columns[-1]), np.arange(min(len(training), len(table)))

    def ask(drawn: tuple[Dataset, Ints]) -> Question | None:
        return _first_question(*drawn, settings, progress.quiet_stage())

    is_large = len(training) * len(data.features) >= _CELLS_WORTH_THREADS
    found: dict[str | None, list[Question | None]] = {}
    for batch in range(_BATCHES):
        draws, own_share = (
            [draw() for _ in range(DRAWS // _BATCHES)],
            progress.share(batch, _BATCHES),
        )
        for question in on_all_cores(ask, draws, own_share, is_worth=is_large):
            found.setdefault(question.name if question else None, []).append(question)
    cut = {own.name: own for own in data.features if isinstance(own, CutColumn)}
    columns = [
        FirstQuestions(name, questions, cut.get(name or "")) for name, questions in found.items()
    ]
    return Stability(sorted(columns, key=lambda column: -column.share), source is not None)


def _first_question(
    data: Dataset, rows: Ints, settings: Settings, progress: Progress
) -> Question | None:
    """After any pruning. Alpha and cp never take a root's question that pays for itself alone."""
    if settings.confidence is None:
        stump = grow(data, rows, replace(settings, max_depth=1, max_leaves=None), progress=progress)
        if len(pruned(stump)) == len(stump) and stump.stop(0) is not Stop.NO_FEWER_MISTAKES:
            return stump.question(0)
    return pruned(grow(data, rows, settings, progress=progress)).question(0)
