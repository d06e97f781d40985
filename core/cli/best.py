"""The command that prints the best possible tree."""

import json
import signal
import sys
from argparse import Namespace

from core.cli import printing
from core.cli.loading import load
from core.errors import InputError
from core.evaluate.best import USUAL_SECONDS, best_tree, greedy_tree
from core.explain.contest import about_costs, standing
from core.explain.summary import advice, outline
from core.language import tr
from core.progress import Progress
from core.tree.best.effort import OutOfTime
from core.words import one_line, percent, vector


class _Terminal(Progress):
    """Within `with`, a terminal shows the time used, and the first Ctrl+C only ends the search."""

    def __init__(self) -> None:
        super().__init__()
        self._line, self._is_interrupted = "", False

    def __enter__(self) -> Progress:
        self._usual = signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGINT, self._usual)
        self._show("")

    def report(self, fraction: float) -> None:
        if self._is_interrupted:
            raise OutOfTime
        if used := round(fraction, 2):
            line = tr(
                "{share} of the time used. Ctrl+C gives the best so far.", share=percent(used)
            )
            self._show(line)

    def _interrupt(self, *_: object) -> None:
        self._is_interrupted = True
        signal.signal(signal.SIGINT, self._usual)

    def _show(self, line: str) -> None:
        if line != self._line and sys.stderr.isatty():
            wipe = " " * (len(self._line) + 2)  # with the terminal's own ^C
            print("", wipe, line, sep="\r", end="", file=sys.stderr, flush=True)
            self._line = line


def run(options: Namespace) -> list[str]:
    """Print the tree, and return the notes to tell the user."""
    opened = load(options)
    if (leaves := opened.document.settings.max_leaves) is None:
        raise InputError(tr("Say how many leaves the tree may have, as in --max-leaves 5."))
    greedy = greedy_tree(opened.document, leaves)
    seconds = USUAL_SECONDS if options.seconds is None else options.seconds
    with _Terminal() as progress:
        best = best_tree(greedy, seconds, progress)
    told = advice(greedy.tree), about_costs(opened.document)
    notes = list(filter(None, [*(note.text for note in opened.notes), *told]))
    if options.json:
        tree = printing.tree_json(best.fit, options, notes)
        print(json.dumps(tree | {"mistakes": best.mistakes, "proven": best.is_proven}))
        return notes
    if best.is_proven:
        verdict = tr("The best possible, proven: {standing}.", standing=standing(best.fit))
    else:
        verdict = tr("The best so far, not proven: {standing}.", standing=standing(best.fit))
    rival = tr("The greedy search: {standing}.", standing=standing(greedy))
    heading = tr(
        "Predicting {target} with the fewest mistakes, class order {classes}",
        target=greedy.data.target.name,
        classes=vector(greedy.tree.classes),
    )
    print(one_line(heading), *outline(best.fit.tree), verdict, rival, sep="\n")
    return notes
