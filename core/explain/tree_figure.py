"""What a figure of a tree says: its cards with their blanks, its key and its caption."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from heapq import heappop, heappush

from core.explain import cards, member, plain
from core.explain import node as about
from core.explain.cards import Card, ColourKey, Part, Tint
from core.explain.figure import Blank, FigureOptions, Style
from core.explain.level import Level
from core.explain.trace import Trace
from core.explain.veil import Content, VisibleTree
from core.fit import Fit
from core.language import tr
from core.progress import heed_cancel
from core.table.columns.base import with_question_mark, yes_or_no
from core.words import sentence, sentences, vector

GAP = "______"  # to write a number in
BLANK_ANSWER = "\N{NO-BREAK SPACE}" * 18  # a branch's label, to write a value in
_TELL_THE_SIZE = frozenset({Part.COUNTS, Part.N, Part.BAR, Part.PROPORTIONS})
_THIN = 0.05  # the share that every branch is drawn with, where its own may not be told


@dataclass(frozen=True)
class Framing:
    """Which part of a tree a figure shows, and which way it runs."""

    root: int = 0
    sideways: bool = False
    may_turn: bool = False  # if the other direction suits the page or the slide better
    trace: Trace | None = None
    level: Level = Level.FULL


class TreeFigure:
    """Nothing that it gives is hidden or left blank, so neither is anything drawn from it."""

    def __init__(self, fit: Fit, framing: Framing, options: FigureOptions) -> None:
        self._fit, self._framing, self._options = fit, framing, options
        self._visible = VisibleTree(fit, options.veil, framing.level)
        self._show = options.show & frozenset(cards.parts_for(fit, framing.level))

    @cached_property
    def contents(self) -> dict[int, Content]:
        """By node, parents first."""
        options = self._options
        shown = self._visible.contents(
            root=self._framing.root, show=self._show, places=options.decimals
        )
        heed_cancel()
        has_widths = Blank.COUNTS not in options.blanks and self._show & _TELL_THE_SIZE
        return {
            node: replace(
                own,
                share=own.share if has_widths else _THIN,
                tint=Tint(),
                make_card=partial(self._card, own),
                make_label=partial(self._answer, own),
            )
            for node, own in shown.items()
        }

    @property
    def is_whole(self) -> bool:
        """Whether it has every node from its root down."""
        return self._options.veil.depth is None

    @property
    def splits(self) -> list[int]:
        """The nodes that ask, in the order of growth: always the one that gains most."""
        tree, contents = self._fit.tree, self.contents
        # The order of the gains would tell of what is hidden.
        is_open = not (self._options.hides or self._options.blanks)
        order, waiting = [], [(0.0, self._framing.root)]
        while waiting:
            node = heappop(waiting)[1]
            order += [node] * bool(contents[node].children)
            for child in contents[node].children:
                heappush(waiting, (-tree.gains[child] * tree.weights[child] * is_open, child))
        return order

    def before_its_split(self, node: int) -> Card:
        """The card of the leaf that this node once was."""
        card = self._visible.before_its_split(node, self._show, self._options.decimals)
        return self._with_blanks(card)

    @property
    def key(self) -> ColourKey | None:
        """None if no colour or pattern needs one."""
        shown, is_print = [own.card for own in self.contents.values()], self._is_print
        if any(
            (card.mix or card.tint.position is not None) and (card.has_bar or not is_print)
            for card in shown
        ):
            return self._visible.key
        return None

    @property
    def lit(self) -> frozenset[int]:
        """The traced case's path."""
        trace = self._framing.trace
        return frozenset(self._fit.tree.lineage(trace.leaf) if trace else ())

    @property
    def captions(self) -> list[str]:
        """The paragraphs under the tree."""
        fit, framing, options = self._fit, self._framing, self._options
        if Part.CAPTION not in self._show:
            return []
        captions = [self._about_the_figures(), member.caption(fit)]
        if not (options.hides or options.blanks):  # these quote questions and counts
            captions += [about.place(fit.tree, framing.root, framing.level)] * bool(framing.root)
            captions += [*framing.trace.steps, framing.trace.outcome] if framing.trace else []
        return list(filter(None, captions))

    @property
    def _is_print(self) -> bool:
        return self._options.style is Style.PRINT

    def _about_the_figures(self) -> str:
        tree, show = self._fit.tree, self._show
        target, classes = tree.data.target.name, vector(tree.classes)
        predicting = sentence(tr("Predicting {target}", target=target))
        if self._framing.level is Level.SIMPLE:
            return predicting
        if tree.is_regression and any(own.card.has_bar for own in self.contents.values()):
            return tr(
                "Leaves predict the mean {target}; bars show it within its range.", target=target
            )
        if tree.is_regression:
            return sentence(tr("Leaves predict the mean {target}", target=target))
        order = ""
        if Part.COUNTS in show:
            order = tr("Counts are in class order {classes}.", classes=classes)
        elif Part.PROPORTIONS in show:
            order = tr("Proportions are in class order {classes}.", classes=classes)
        return sentences(predicting, order)

    def _card(self, content: Content) -> Card:
        return self._with_blanks(content.card)

    def _with_blanks(self, card: Card) -> Card:
        blanks = self._options.blanks
        if not blanks or card.is_hidden:
            return card
        card = replace(card, marks=())  # they tell of ties, majorities and gains
        if Blank.COUNTS in blanks:
            card = self._with_gaps(card)
        if not card.is_leaf:
            return replace(card, title="", column="") if Blank.QUESTIONS in blanks else card
        if Blank.LEAVES in blanks:
            has_bar = card.has_bar and bool(card.mix)
            return replace(card, title="", tint=Tint(), verdict="", has_bar=has_bar)
        return card

    def _with_gaps(self, card: Card) -> Card:
        """A gap for each of its figures."""
        tree, show, is_simple = self._fit.tree, self._show, self._framing.level is Level.SIMPLE
        lines = []
        if not tree.is_regression and not is_simple:
            each_class = "  ".join([GAP] * len(tree.classes))
            lines += [each_class] * len(show & {Part.COUNTS, Part.PROPORTIONS})
        elif Part.COUNTS in show and not is_simple:
            lines.append(tr("sd {sd}", sd=GAP) if card.is_leaf else tr("mean {mean}", mean=GAP))
        if Part.IMPURITY in show:
            lines.append(cards.impurity_text(tree, GAP))
        size = tr("{gap} rows", gap=GAP) if is_simple else tr("n = {count}", count=GAP)
        return replace(
            card.without_figures(),
            figures=lines[0] if lines else "",
            more=tuple(lines[1:]),
            size=size if Part.N in show or not lines else "",
            has_bar=False,
            has_gaps=True,
        )

    def _answer(self, content: Content) -> str:
        """A branch's label, but for any value in it that would give a blank question away."""
        if Blank.QUESTIONS not in self._options.blanks or content.parent is None:
            return content.label
        tree, parent = self._fit.tree, content.parent
        asked = plain.wording(tree, parent, self._framing.level).asked
        if asked == with_question_mark(tree.column(parent).name):  # its answers are values
            return BLANK_ANSWER
        is_bare = content.label in (yes_or_no(0), yes_or_no(1))
        return content.label if is_bare else yes_or_no(content.address[-1])
