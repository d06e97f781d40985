"""Questions about reading leaves: vectors, labels, comparing and pooling."""

from collections.abc import Sequence
from fractions import Fraction

from core.explain import labels
from core.explain import node as about
from core.explain.arithmetic import result, share_text
from core.explain.pooling import Pool
from core.language import Message, tr, tr_as, tr_n
from core.teach import marking
from core.teach.exercise import HIDE_ANSWERS, Choice, Exercise, Reply, addresses, counts_text
from core.teach.marking import RIGHT, WRONG, Verdict, is_close, slipped
from core.teach.slips import Slip
from core.tree.decisions import Decision, Reason
from core.tree.ties import TieKind, TieRule
from core.tree.tree import Tree
from core.words import decimals, in_a_row, listed, measure, node_name, quoted, sentences, vector

_MOST_CHOICES = 9


def holds(tree: Tree, node: int) -> str:
    """A sentence that gives a node's counts, or its size and mean."""
    title = about.title(tree, node)
    if tree.is_regression:
        return tr_n(
            "{node} holds {count} row, with mean {mean}.",
            "{node} holds {count} rows, with mean {mean}.",
            int(tree.sizes[node]),
            node=title,
            mean=measure(tree.means[node]),
        )
    counts = counts_text(tree, tree.counts[node].tolist())
    return tr("{node} holds {counts}.", node=title, counts=counts)


def _as_choices(tree: Tree) -> tuple[Choice, ...]:
    """The classes, unless they are so many that typing one is quicker."""
    return tuple(map(Choice, tree.classes)) if len(tree.classes) <= _MOST_CHOICES else ()


def _all_that_labels(tree: Tree, nodes: Sequence[int]) -> tuple[str, ...]:
    """The facts from which these nodes' labels follow: counts, costs and choices by hand."""
    chosen = (
        tr(
            "{node} was given the label {label} by hand.",
            node=about.title(tree, node),
            label=tree.prediction(node),
        )
        for node in nodes
        if labels.is_chosen_by_hand(tree, node)
    )
    facts = (*(holds(tree, node) for node in nodes), labels.stated_costs(tree), *chosen)
    return tuple(filter(None, facts))


def _costs_worked(tree: Tree, node: int) -> list[str]:
    """Each label's expected cost, where costs decide."""
    if not labels.has_costs(tree) or labels.is_chosen_by_hand(tree, node):
        return []
    costs = labels.worked_label(tree, node).costs
    return [tr("{node}: {cost}", node=node_name(node), cost=cost.line) for cost in costs]


def _label_working(tree: Tree, node: int, decision: Decision) -> tuple[str, ...]:
    label, tied = tree.classes[decision.label], [tree.classes[one] for one in decision.tied]
    if decision.reason is Reason.BY_HAND:
        verdict = tr("A label chosen by hand stands, whatever the counts are.")
    elif labels.has_costs(tree) and tied:
        verdict = tr(
            "The labels {classes} cost the same, and the rule picks {label}.",
            classes=listed(tied),
            label=label,
        )
    elif labels.has_costs(tree):
        verdict = tr("Saying {label} costs least, so the tie rule is not needed.", label=label)
    elif tied:
        verdict = tr_n(
            "{classes} tie at {count} row each, and the rule picks {label}.",
            "{classes} tie at {count} rows each, and the rule picks {label}.",
            decision.count,
            classes=listed(tied),
            label=label,
        )
    else:
        verdict = tr_n(
            "{label} has the largest count, {count} row, so the tie rule is not needed.",
            "{label} has the largest count, {count} rows, so the tie rule is not needed.",
            decision.count,
            label=label,
        )
    return (*_costs_worked(tree, node), verdict)


def give_the_vector(tree: Tree, node: int, order: Sequence[str]) -> Exercise:
    """Ask for a node's probability vector, with its classes in this order."""
    counts = [int(tree.counts[node, tree.classes.index(name)]) for name in order]
    shares = [count / sum(counts) for count in counts]
    form = tr_n(
        "{count} number with spaces between, each to within {precision}.",
        "{count} numbers with spaces between, each to within {precision}.",
        len(order),
        precision=marking.precision(),
    )

    def judge(text: str) -> Verdict:
        given = marking.read_numbers(text, len(order))
        if given is None:
            is_label = bool(marking.names_like(text, order))
            return slipped(Slip.LABEL_FOR_VECTOR) if is_label else marking.unreadable(form)
        if is_close(given, shares):
            return RIGHT
        if is_close(sorted(given), sorted(shares)):
            return slipped(Slip.WRONG_ORDER)
        if given == counts:
            return slipped(Slip.COUNTS_FOR_SHARES)
        if sorted(given) == [0] * (len(order) - 1) + [1]:
            certain = tree.classes.index(order[given.index(1)])
            if certain in (tree.decisions[node].tied or [tree.labels[node]]):
                return slipped(Slip.LABEL_FOR_VECTOR)
        return WRONG if abs(sum(given) - 1) < 0.01 * len(given) else slipped(Slip.SUM_IS_NOT_ONE)

    return Exercise(
        prompt=tr("Give its probability vector in the class order {order}.", order=vector(order)),
        judge=judge,
        given=(holds(tree, node),),
        form=form,
        answer=vector(map(decimals, shares)),
        working=tuple(
            tr("{name}: {share}", name=name, share=share_text(count, sum(counts)))
            for name, count in zip(order, counts, strict=True)
        ),
        about=addresses(tree, node),
        veil=HIDE_ANSWERS,
    )


def give_the_label(tree: Tree, node: int, rule: TieRule) -> Exercise:
    """Ask for a node's label under this tie rule."""
    decisions = tree.decided_by(rule)
    decision = decisions[node]
    label = tree.classes[decision.label]
    tied = [tree.classes[one] for one in tree.decisions[node].tied]
    ancestors = tree.lineage(node)[:-1] if rule.kind is TieKind.PARENT and tied else []
    form = tr("The name of a class.")

    def judge(text: str) -> Verdict:
        name = marking.named(text, tree.classes)
        if name is None:
            is_vector = marking.read_numbers(text, len(tree.classes)) is not None
            return slipped(Slip.VECTOR_FOR_LABEL) if is_vector else marking.unreadable(form)
        if name == label:
            return RIGHT
        if name in tied:
            return slipped(Slip.TIE_RULE)
        if decision.reason is Reason.BY_HAND:
            is_by_rule = name == tree.classes[decisions.labels_by_rule[node]]
            return slipped(Slip.RULE_FOR_CHOSEN) if is_by_rule else WRONG
        counts = labels.counts_of(tree, node)
        is_commonest = counts[tree.classes.index(name)] == max(counts)
        if is_commonest:
            return slipped(Slip.MAJORITY_FOR_CHEAPEST)
        return WRONG if labels.has_costs(tree) else slipped(Slip.SMALLER_CLASS)

    return Exercise(
        prompt=tr(
            "The class order is {order} and the tie rule is {rule}. What is the label of {node}?",
            order=vector(tree.classes),
            rule=quoted(rule.caption, most=None),
            node=node_name(node),
        ),
        judge=judge,
        given=_all_that_labels(tree, [*ancestors, node]),
        form=form,
        answer=label,
        working=_label_working(tree, node, decision),
        reply=Reply.CHOICE if _as_choices(tree) else Reply.TYPED,
        choices=_as_choices(tree),
        about=addresses(tree, node),
        veil=HIDE_ANSWERS,
    )


def compare_two(tree: Tree, nodes: Sequence[int], label: int) -> Exercise:
    """Ask which label two nodes share, and how far apart their shares of one class are."""
    # A stated rule, since the tree's own may turn on counts that the question does not give.
    first, second = (tree.classes[tree.decided_by(TieRule()).labels[node]] for node in nodes)
    words = (
        tr_as("no label", "none"),
        tr("neither"),
        tr("no shared label"),
    )  # a class may be called "none"
    nothing = next((word for word in words if not marking.names_like(word, tree.classes)), words[0])
    shared = first if first == second else nothing
    shares = [Fraction(int(tree.counts[node, label]), int(tree.sizes[node])) for node in nodes]
    gap, name = abs(shares[0] - shares[1]), tree.classes[label]
    form = tr(
        "A class or {nothing}, then a space and a number to within {precision}.",
        nothing=quoted(nothing),
        precision=marking.precision(),
    )
    sign = "∅" + max((name for name in tree.classes if "∅" in name), key=len, default="")
    if choices := _as_choices(tree):
        choices += (Choice(sign, nothing),)
        form = tr(
            "Choose the label, and type the difference to within {precision}.",
            precision=marking.precision(),
        )

    def judge(text: str) -> Verdict:
        names = [*tree.classes, nothing, sign]
        if (read := marking.read_name_and_number(text, names)) is None:
            return marking.unreadable(form)
        said, given = nothing if read[0] == sign else read[0], read[1]
        if is_close([abs(given)], [float(gap)]):
            return RIGHT if said == shared else slipped(Slip.LABEL_NOT_SHARED)
        if given == 0 and first == second:
            return slipped(Slip.SAME_VECTOR)
        return slipped(Slip.GAP_MISCOUNTED) if said == shared else WRONG

    prompt = tr(
        "Which label do they share, if any, and by how much do their shares of {name} differ?",
        name=name,
    )
    if any(tree.decisions[node].tied for node in nodes):
        prompt = sentences(prompt, tr("(In a tie, the class that is listed first is the label.)"))
    return Exercise(
        prompt=prompt,
        judge=judge,
        given=_all_that_labels(tree, nodes),
        form=form,
        answer=in_a_row([shared, decimals(gap)]),
        working=(
            *(line for node in nodes for line in _costs_worked(tree, node)),
            tr("Their labels are {first} and {second}.", first=first, second=second),
            f"{max(shares)} − {min(shares)} = {result(gap)}",
        ),
        choices=choices,
        about=addresses(tree, *nodes),
        veil=HIDE_ANSWERS,
    )


def combine(tree: Tree, nodes: Sequence[int], label: int, *, pooled: bool) -> Exercise:
    """Ask for a class's share, or the mean, over some nodes: pooled, or else averaged."""
    combined = Pool(tree, nodes).combined()[label]
    if pooled:
        right, other, slip = combined.pooled, combined.average, Slip.AVERAGE_FOR_POOLED
        of_means = Message("Pool their rows. What is the pooled mean?")
        of_shares = Message("Pool their rows. What is the pooled proportion of {name}?")
    else:
        right, other, slip = combined.average, combined.pooled, Slip.POOLED_FOR_AVERAGE
        of_means = Message("Take each one's mean. What is the unweighted average?")
        of_shares = Message("Take each one's proportion of {name}. What is the unweighted average?")
    return Exercise(
        prompt=of_means() if tree.is_regression else of_shares(name=combined.name),
        judge=marking.number_judge(float(right), [(slip, float(other))]),
        given=tuple(holds(tree, node) for node in nodes),
        form=marking.number_form(),
        answer=result(right),
        working=(combined.pooled_working if pooled else combined.average_working,),
        about=addresses(tree, *nodes),
        veil=HIDE_ANSWERS,
    )
