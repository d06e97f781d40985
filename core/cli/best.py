"""The command that prints the best possible tree."""

import json
from argparse import Namespace

from core.cli import printing
from core.cli.loading import load
from core.errors import InputError
from core.evaluate.best import USUAL_SECONDS, best_tree, greedy_tree
from core.explain.contest import standing
from core.explain.summary import advice, outline
from core.language import tr
from core.words import one_line, vector


def run(options: Namespace) -> list[str]:
    """Print the tree, and return the notes to tell the user."""
    opened = load(options)
    if (leaves := opened.document.settings.max_leaves) is None:
        raise InputError(tr("Say how many leaves the tree may have, as in --max-leaves 5."))
    greedy = greedy_tree(opened.document, leaves)
    best = best_tree(greedy, USUAL_SECONDS if options.seconds is None else options.seconds)
    notes = list(filter(None, [*(note.text for note in opened.notes), advice(greedy.tree)]))
    if opened.document.settings.costs.apply_to(greedy.tree.classes):
        notes.append(tr("The costs play no part here: every mistake counts as one."))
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
