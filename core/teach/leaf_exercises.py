"""Questions about reading leaves: vectors, labels, comparing and pooling."""

from collections.abc import Sequence
from fractions import Fraction

from core.explain import node as about
from core.explain.arithmetic import result, share_text
from core.explain.pooling import Pool
from core.teach import marking
from core.teach.exercise import HIDE_ANSWERS, Exercise, counts_text
from core.teach.marking import RIGHT, WRONG, Slip, Verdict, is_close, slipped
from core.tree.decisions import Decisions, Reason
from core.tree.ties import TieKind, TieRule
from core.tree.tree import Tree
from core.words import counted, decimals, listed, measure, vector


def holds(tree: Tree, node: int) -> str:
    if tree.is_regression:
        rows = f"{counted(int(tree.sizes[node]), 'row')}, with mean {measure(tree.means[node])}"
    else:
        rows = counts_text(tree, tree.counts[node].tolist())
    return f"{about.title(tree, node)} holds {rows}."


def _decided(tree: Tree, rule: TieRule) -> Decisions:
    return Decisions(tree.counts, tree.parents, tree.classes, rule)


def give_the_vector(tree: Tree, node: int, order: Sequence[str]) -> Exercise:
    counts = [int(tree.counts[node, tree.classes.index(name)]) for name in order]
    shares = [count / sum(counts) for count in counts]
    form = f"{counted(len(order), 'number')} with spaces between, each to within 0.005."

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
        is_one_class = sorted(given) == [0] * (len(order) - 1) + [1]
        return (
            slipped(Slip.LABEL_FOR_VECTOR)
            if is_one_class
            and tree.classes.index(order[given.index(1)])
            in (tree.decisions[node].tied or [tree.labels[node]])
            else WRONG
        )

    return Exercise(
        f"Give its probability vector in the class order {vector(order)}.",
        judge,
        (holds(tree, node),),
        form,
        vector(map(decimals, shares)),
        tuple(
            f"{name}: {share_text(count, sum(counts))}"
            for name, count in zip(order, counts, strict=True)
        ),
        HIDE_ANSWERS,
    )


def give_the_label(tree: Tree, node: int, rule: TieRule) -> Exercise:
    decision = _decided(tree, rule)[node]
    label = tree.classes[decision.label]
    tied = [tree.classes[one] for one in tree.decisions[node].tied]
    most = counted(decision.count, "row")
    ancestors = tree.lineage(node)[:-1] if rule.kind is TieKind.PARENT and tied else []
    form = "The name of a class."

    def judge(text: str) -> Verdict:
        name = marking.named(text, tree.classes)
        if name is None:
            is_vector = marking.read_numbers(text, len(tree.classes)) is not None
            return slipped(Slip.VECTOR_FOR_LABEL) if is_vector else marking.unreadable(form)
        return RIGHT if name == label else slipped(Slip.TIE_RULE) if name in tied else WRONG

    working = f"{label} has the largest count, {most}, so the tie rule is not needed."
    if decision.reason is Reason.NOT_THE_LARGEST:
        working = f"The labelling rule picks {label}, though its count is not the largest."
    elif tied:
        working = f"{listed(tied)} tie at {most} each, and the rule picks {label}."
    return Exercise(
        f"The class order is {vector(tree.classes)} and the tie rule is “{rule.caption}”. "
        f"What is the label of #{node + 1}?",
        judge,
        tuple(holds(tree, one) for one in (*ancestors, node)),
        form,
        label,
        (working,),
        HIDE_ANSWERS,
    )


def compare_two(tree: Tree, nodes: Sequence[int], label: int) -> Exercise:
    # A stated rule, since the tree's own may turn on counts that the question does not give.
    first, second = (tree.classes[_decided(tree, TieRule()).labels[node]] for node in nodes)
    words = ("none", "neither", "no shared label")
    nothing = next((word for word in words if not marking.names_like(word, tree.classes)), words[0])
    shared = first if first == second else nothing
    shares = [Fraction(int(tree.counts[node, label]), int(tree.sizes[node])) for node in nodes]
    gap, name = abs(shares[0] - shares[1]), tree.classes[label]
    form = f"A class or “{nothing}”, then a space and a number to within 0.005."

    def judge(text: str) -> Verdict:
        if (read := marking.read_name_and_number(text, [*tree.classes, nothing])) is None:
            return marking.unreadable(form)
        said, given = read
        if is_close([abs(given)], [float(gap)]):
            return (
                RIGHT
                if said == shared
                else Verdict(False, "The difference is right, but not the label.")
            )
        return slipped(Slip.SAME_VECTOR) if given == 0 and first == second else WRONG

    has_tie = any(tree.decisions[node].tied for node in nodes)
    return Exercise(
        f"Which label do they share, if any, and by how much do their shares of {name} differ?"
        + " (In a tie, the class that is listed first is the label.)" * has_tie,
        judge,
        tuple(holds(tree, node) for node in nodes),
        form,
        f"{shared}, {decimals(gap)}",
        (
            f"Their labels are {first} and {second}.",
            f"{max(shares)} − {min(shares)} = {result(gap)}",
        ),
        HIDE_ANSWERS,
    )


def combine(tree: Tree, nodes: Sequence[int], label: int, pooled: bool) -> Exercise:
    combined = Pool(tree, nodes).combined()[label]
    what = "mean" if tree.is_regression else f"proportion of {combined.name}"
    if pooled:
        right, other, slip = combined.pooled, combined.average, Slip.AVERAGE_FOR_POOLED
        prompt, working = f"Pool their rows. What is the pooled {what}?", combined.pooled_working
    else:
        right, other, slip = combined.average, combined.pooled, Slip.POOLED_FOR_AVERAGE
        prompt = f"Take each one's {what}. What is the unweighted average?"
        working = combined.average_working
    return Exercise(
        prompt,
        marking.number_judge(float(right), [(slip, float(other))]),
        tuple(holds(tree, node) for node in nodes),
        marking.NUMBER_FORM,
        result(right),
        (working,),
        HIDE_ANSWERS,
    )
