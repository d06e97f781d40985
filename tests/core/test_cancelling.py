"""A job stops at Cancel even in work that was never handed its `Progress`."""

import pytest

from core.fit import fit
from core.formats.samples import open_sample
from core.formats.tree_text import TEXT_FORMATS
from core.progress import Cancelled, Progress, heed_cancel, on_all_cores
from core.teach.practice import next_exercise
from core.tree.candidates import Candidates

WORK = {
    "a fit": lambda grown: fit(grown.document),
    "candidates": lambda grown: Candidates(grown.tree, 0),
    "rules": TEXT_FORMATS[".txt"].write,
    "practice": lambda grown: next_exercise(grown, 6, 1),
}


@pytest.mark.parametrize("name", WORK)
def test_only_the_cancelled_job_stops(name):
    grown, progress = fit(open_sample("churn")), Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        progress.run(lambda _: WORK[name](grown))
    assert WORK[name](grown)


def test_the_threads_of_a_job_stop_with_it(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    finished = []

    def part(number):
        progress.cancel()
        heed_cancel()
        finished.append(number)

    progress = Progress()
    with pytest.raises(Cancelled):
        progress.run(lambda own: list(on_all_cores(part, range(4), own)))
    assert not finished
