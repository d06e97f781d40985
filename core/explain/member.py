"""What there is to say about one tree of the forest, which grew on a draw of the rows."""

import numpy as np

from core.evaluate.scores import held_out_scores, scores_on
from core.fit import Fit
from core.language import Message, tr, tr_n, whole
from core.words import listed, sentences

NEVER_DRAWN = Message("never")
_MOST_COLUMNS_NAMED = 12


def title(number: int, trees: int) -> str:
    """Trees are numbered from 0, and shown from 1."""
    return tr("Tree {number} of {count} in the forest", number=number + 1, count=trees)


def caption(fit: Fit) -> str:
    """For an export. Like the rest here, it is empty for the document's own tree."""
    if fit.member is None:
        return ""
    return tr(
        "This is tree {number} of {count} in a forest. A row that it drew twice counts twice.",
        number=fit.member.number + 1,
        count=fit.document.forest.trees,
    )


def its_draw(fit: Fit) -> str:
    """How many of the training rows it drew once, more often, and never."""
    if fit.member is None:
        return ""
    copies = np.minimum(fit.member.copies[fit.document.is_training], 2)
    never, once, more = np.bincount(copies, minlength=3).tolist()
    return tr_n(
        "Of {count} training row, it drew {once} once, {more} twice or more, and {never} never.",
        "Of {count} training rows, it drew {once} once, {more} twice or more, and {never} never.",
        len(copies),
        once=once,
        more=more,
        never=never,
    )


def copies_tag(copies: int) -> str:
    """For the margin of a training row."""
    return f"×{whole(copies)}" if copies else NEVER_DRAWN()


def about_a_row(fit: Fit, row: int) -> str:
    """How often it drew this row, if that is a training row."""
    if fit.member is None or not fit.document.is_training[row]:
        return ""
    if copies := fit.member.copies.item(row):
        return tr_n(
            "This tree drew this row {count} time.",
            "This tree drew this row {count} times.",
            copies,
        )
    return tr("This tree never drew this row: it is out of bag.")


def about_a_node(fit: Fit, node: int) -> str:
    """The columns that its question could be about, and how many of its rows are repeats."""
    if fit.member is None:
        return ""
    tree, allowed, repeats = fit.tree, "", ""
    if not tree.is_leaf[node]:
        names = [tree.data.features[one].name for one in tree.allowed_features(node)]
        allowed = tr("It was allowed to ask about any column.")
        if len(names) < len(tree.data.features):
            allowed = tr(
                "It was allowed {count} of the {total} columns, drawn at random: {columns}.",
                count=len(names),
                total=len(tree.data.features),
                columns=listed(names, _MOST_COLUMNS_NAMED),
            )
    if (different := int(np.count_nonzero(np.bincount(tree.rows(node))))) < tree.sizes[node]:
        repeats = tr_n(
            "Its counts include repeats of {count} row.",
            "Its counts include repeats: {count} different rows reach it.",
            different,
        )
    return sentences(allowed, repeats)


def barred_columns(fit: Fit, node: int) -> set[int]:
    """The ids of the features that this node's question was not allowed to be about."""
    if fit.member is None or fit.tree.is_leaf[node]:
        return set()
    allowed = set(fit.tree.allowed_features(node))
    return {one.id for place, one in enumerate(fit.data.features) if place not in allowed}


def standings(fit: Fit, *, with_test: bool) -> list[str]:
    """Its scores on what it drew, on the training rows that it never drew, and on test rows."""
    assert fit.member is not None
    drawn, unseen = fit.tree.rows(0), fit.document.is_training & (fit.member.copies == 0)
    task, parts = fit.tree.task, []
    for rows, count, message in (
        (drawn, len(drawn), Message("its draw ({rows}): {score}")),
        (unseen, int(unseen.sum()), Message("out of bag ({rows}): {score}")),
    ):
        if count:
            score = task.score_text(scores_on(fit, rows, is_test=False).score)
            parts.append(
                message(
                    rows=tr_n("{count} row", "{count} rows", count),
                    score=tr("RMSE {error}", error=score) if fit.tree.is_regression else score,
                )
            )
    if with_test and (test := held_out_scores(fit)):
        parts.append(task.brief_standing(test.loss, test.rows, is_test=True))
    return parts
