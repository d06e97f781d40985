"""What there is to say about the method that a tree is grown like."""

from core.document.document import Document
from core.document.tree_edits import setting_change
from core.language import tr, tr_n
from core.tree.settings import Settings
from core.words import listed, quoted


def growth_caption(settings: Settings) -> str:
    """As in "like rpart, changed" or "6 leaves". Empty for plain automatic growth."""
    if settings.like and settings.departures:
        return tr("like {method}, changed", method=settings.like.caption)
    if settings.like:
        return tr("like {method}", method=settings.like.caption)
    if settings.max_leaves is not None:
        return tr_n("{count} leaf", "{count} leaves", settings.max_leaves)
    return ""


def departures(settings: Settings) -> list[str]:
    """Each change to the method's own settings, as in "Max depth: 30 → 2"."""
    own = settings.like.settings(is_regression=settings.is_regression) if settings.like else {}
    return [
        setting_change(name, own[name], getattr(settings, name)) for name in settings.departures
    ]


def about_blanks(document: Document) -> str:
    """A warning, if it is grown like another program and a training row has a blank."""
    method = document.settings.like
    if method is None or document.settings.by_hand:
        return ""
    training = document.is_training
    names = [quoted(one.name) for one in document.table.features if (one.blanks & training).any()]
    if not names:
        return ""
    return tr(
        "There are blanks in {columns}. Leafwise keeps its own rule for them, so {method} itself "
        "may grow another tree.",
        columns=listed(names, most=3),
        method=method.caption,
    )


def names_for(before: Settings, after: Settings) -> tuple[str, str]:
    """Captions for the trees on either side of an edit, which name any method."""
    old, new = (growth_caption(one) if one.like else "" for one in (before, after))
    return (
        tr("Before: {method}", method=old) if old else tr("Before"),
        tr("After: {method}", method=new) if new else tr("After"),
    )
