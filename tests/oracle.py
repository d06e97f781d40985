"""A slow learner that follows docs/how-the-tree-grows.md word for word, in exact fractions."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from fractions import Fraction
from itertools import combinations, pairwise, product

from core.table.columns import Kind


@dataclass
class Option:
    question: dict
    branches: list
    weights: list  # of the branches
    gain: Fraction | float
    penalty: float = 0

    @property
    def ratio(self):
        shares = [weight / sum(self.weights) for weight in self.weights if weight]
        return (self.gain - self.penalty) / -sum(share * math.log2(share) for share in shares)


@dataclass(eq=False)
class Node:
    rows: list
    path: tuple
    stop: str | None = None
    winners: list = field(default_factory=list)
    children: list = field(default_factory=list)

    @property
    def leaves(self):
        return [leaf for child in self.children for leaf in child.leaves] or [self]

    def breadth_first(self):
        queue = [self]
        for node in queue:
            queue.extend(node.children)
        return queue


def number_cuts(column):
    return Fraction, lambda low, high: {"threshold": float((low + high) / 2)}


def ordered_cuts(column):
    return column.categories.index, lambda low, high: {"up_to": column.categories[low]}


def date_cuts(column):
    """For the spellings in DATE_FORMATS."""
    texts = set(column.texts()) - {""}
    moments = {}
    for text, spelling in product(texts, DATE_FORMATS):
        with suppress(ValueError):
            moments[text] = datetime.strptime(text, spelling)
    is_time_alone = any(moment.year == 1900 for moment in moments.values())
    if is_time_alone:
        ascending, day = sorted(moments.values()), timedelta(1)
        gaps = list(pairwise([ascending[-1] - day, *ascending]))
        _, first = max(gaps, key=lambda gap: gap[1] - gap[0])
        moments = {text: one + day * (one < first) for text, one in moments.items()}
    unit = "seconds" if any(moment.second for moment in moments.values()) else "minutes"

    def asked(low, high):
        middle = low + (high - low) / 2
        if is_time_alone:
            return {"up_to": middle.time().isoformat(unit)}
        if all(moment.time() == time() for moment in moments.values()):
            return {"up_to": middle.date().isoformat()}
        return {"up_to": middle.isoformat(timespec=unit)}

    return moments.get, asked


DATE_FORMATS = ("%Y-%m-%d", "%d.%m.%Y", "%b %d, %Y", "%d.%m.%Y %H:%M", "%Y-%m-%dT%H:%M:%S", "%H:%M")
CUTS = {Kind.NUMBER: number_cuts, Kind.ORDERED: ordered_cuts, Kind.DATE: date_cuts}


class Oracle:
    def __init__(self, document):
        self.settings = document.settings
        self.features = document.table.features
        self.classes = document.classes
        target = document.table.target
        self.rows = [row for row in range(len(target)) if document.is_training[row]]
        if self.settings.is_regression:
            self.y = {row: Fraction(target.value(row)) for row in self.rows}
        else:
            self.y = {row: target.as_categories.value(row) for row in self.rows}
        self.is_c45 = self.settings.criterion == "c4.5"
        self.class_weights = {}
        if self.settings.grow_for_costs and len(self.classes) > 1:
            given = {(one.actual, one.predicted): one.amount for one in self.settings.costs.listed}
            self.class_weights = {
                actual: sum(given.get((actual, said), 1) for said in self.classes if said != actual)
                for actual in self.classes
            }
        if len(set(self.class_weights.values())) == 1:
            self.class_weights = {}

    def weight(self, rows):
        return Fraction(sum(self.class_weights.get(self.y[row], 1) for row in rows))

    def impurity(self, rows):
        values, n = [self.y[row] for row in rows], len(rows)
        if not rows:
            return 0
        if self.settings.is_regression:
            return sum((value - sum(values) / n) ** 2 for value in values) / n
        whole = self.weight(rows)
        shares = [
            count * self.class_weights.get(name, 1) / whole
            for name, count in Counter(values).items()
        ]
        if self.settings.criterion == "gini":
            return 1 - sum(share**2 for share in shares)
        if self.settings.criterion == "mistakes":
            return 1 - max(shares)
        return -sum(share * math.log2(share) for share in shares)

    def as_shown(self, impurity, rows=None):
        """Mistakes are shown as their number."""
        unit = self.weight(rows or self.rows) if self.settings.criterion == "mistakes" else 1
        return float(impurity * unit)

    def mistakes(self, rows):
        return len(rows) - max(Counter(self.y[row] for row in rows).values(), default=0)

    def cut_options(self, column, rows):
        place_of, asked = CUTS[column.kind](column)
        blanks = [row for row in rows if not column.text(row)]
        value = {row: place_of(column.text(row)) for row in rows if row not in blanks}
        for low, high in pairwise(sorted(set(value.values()))):
            yes = [row for row in rows if row in value and value[row] <= low]
            no = [row for row in rows if row in value and value[row] > low]
            question = asked(low, high)
            if self.is_c45 and column.kind == Kind.NUMBER and high - low <= Fraction(1, 10**5):
                continue
            if self.is_c45 and column.kind != Kind.ORDERED:
                known = (place_of(text) for row in self.rows if (text := column.text(row)))
                place = max(one for one in known if one <= low + (high - low) / 2)
                question = asked(place, place)
            if blanks:
                yield question | {"blanks_to": 1}, [yes, no + blanks]
                yield question | {"blanks_to": 0}, [yes + blanks, no]
            else:
                yield question, [yes, no]
        if blanks and value:
            yield {"is_blank": True}, [blanks, [row for row in rows if row in value]]

    def category_options(self, column, rows):
        members = {c: [r for r in rows if column.value(r) == c] for c in (*column.categories, None)}
        present = [category for category in members if members[category]]
        if len(present) < 2:
            return
        if self.settings.multiway:
            if self.settings.empty_branches:
                present = [c for c in members if c is not None or members[c]]
            yield {"groups": [[c] for c in present]}, [members[c] for c in present]
            return
        places = range(len(present))
        if len(present) <= 10:
            sides = [side for size in places[1:] for side in combinations(places, size)]
        else:
            sides = list(self.sorted_cuts([members[c] for c in present], rows))
        pairs = [(tuple(sorted(side)), tuple(p for p in places if p not in side)) for side in sides]
        yes_groups = {min(pair, key=lambda group: (len(group), group)) for pair in pairs}
        for yes in sorted(yes_groups, key=lambda group: (len(group), group)):
            groups = [[present[p] for p in places if (p in yes) == side] for side in (True, False)]
            yield {"groups": groups}, [[r for c in group for r in members[c]] for group in groups]

    def sorted_cuts(self, members, rows):
        if self.settings.is_regression:
            sortings = [[sum(self.y[r] for r in own) / len(own) for own in members]]
        else:
            sortings = [
                [Fraction(sum(self.y[r] == label for r in own), len(own)) for own in members]
                for label in {self.y[row] for row in rows}
            ]
        for shares in sortings:
            order = sorted(range(len(members)), key=shares.__getitem__)
            yield from (order[:cut] for cut in range(1, len(order)))

    def is_grouped(self, column):
        is_multiway_scale = column.kind == Kind.ORDERED and self.settings.multiway
        return column.kind == Kind.CATEGORY or is_multiway_scale

    def is_allowed(self, column, branches):
        sizes, least = sorted(filter(None, map(len, branches))), self.settings.min_samples_leaf
        if not self.is_c45:
            return sizes[0] >= least
        if self.is_grouped(column):
            return sizes[-2] >= least
        return sizes[0] >= max(least, min(25, Fraction(sum(sizes), 10 * len(self.classes))))

    def options(self, rows):
        """In tie order."""
        found, whole, weight = [], self.impurity(rows), self.weight(rows)
        for column in self.features:
            ways = self.category_options if self.is_grouped(column) else self.cut_options
            allowed = [way for way in ways(column, rows) if self.is_allowed(column, way[1])]
            cuts = len({str(question | {"blanks_to": 0}) for question, _ in allowed})
            is_charged = self.is_c45 and not self.is_grouped(column)
            for question, branches in allowed:
                weights = [self.weight(branch) for branch in branches]
                below = sum(self.weight(b) / weight * self.impurity(b) for b in branches)
                penalty = math.log2(cuts) / len(rows) if is_charged else 0
                named = {"column": column.name} | question
                found.append(Option(named, branches, weights, whole - below, penalty))
        return found

    def winners(self, rows):
        """The winning question, then its rivals. Under C4.5 there may be none."""
        options, tolerance = self.options(rows), self.impurity(rows) * Fraction(1, 10**10)

        def level(among, score):
            best = max(map(score, among))
            return [option for option in among if score(option) >= best - tolerance]

        if self.settings.criterion not in ("gain_ratio", "c4.5"):
            return level(options, lambda option: option.gain)
        bests, gains, averaged = {}, {}, []
        for column in self.features:
            if own := [one for one in options if one.question["column"] == column.name]:
                bests[column.name] = best = level(own, lambda option: option.gain)
                gain = best[0].gain - best[0].penalty
                if gain > tolerance or not self.is_c45 or self.is_grouped(column):
                    gains[column.name] = gain
                    if not self.has_many(column) or all(map(self.has_many, self.features)):
                        averaged.append(gain)
        if not averaged:
            return []
        least = sum(averaged) / len(averaged) - tolerance - (0.001 if self.is_c45 else 0)
        running = [bests[name][0] for name, gain in gains.items() if gain >= least]
        first, *others = level(running, lambda option: option.ratio)
        if self.is_c45 and first.ratio <= tolerance:
            return []
        return bests[first.question["column"]] + others

    def has_many(self, column):
        is_counted = self.is_c45 and self.is_grouped(column)
        return is_counted and 10 * len(column.categories) >= 3 * len(self.rows)

    def stop(self, rows, depth):
        settings = self.settings
        if not rows:
            return "empty"
        if len({self.y[row] for row in rows}) == 1:
            return "pure"
        if settings.max_depth is not None and depth >= settings.max_depth:
            return "max_depth"
        if len(rows) < max(settings.min_samples_split, 2 * settings.min_samples_leaf * self.is_c45):
            return "min_samples_split"
        if all(len(set(one.ordering.ranks[rows])) == 1 for one in self.features):
            return "no_question"
        if not self.options(rows):
            return "min_samples_leaf"
        winners = self.winners(rows)
        if not winners or (settings.criterion == "mistakes" and winners[0].gain == 0):
            return "no_gain"
        gain = winners[0].gain * self.weight(rows) / self.weight(self.rows) + 1e-12
        if gain < settings.min_gain:
            return "min_gain"
        if gain < settings.min_relative_gain * self.impurity(self.rows):
            return "min_relative_gain"
        return None

    def decided(self, rows, path):
        stop = self.stop(rows, len(path))
        return Node(rows, path, stop or "max_leaves", [] if stop else self.winners(rows))

    def tree(self):
        """Grown best first, which without a limit on the leaves comes to the same."""
        root, most = self.decided(self.rows, ()), self.settings.max_leaves or math.inf
        while able := [
            leaf
            for leaf in root.breadth_first()
            if leaf.stop == "max_leaves"
            and len(root.leaves) - 1 + len(leaf.winners[0].branches) <= most
        ]:
            leaf = max(able, key=lambda one: round(one.winners[0].gain * self.weight(one.rows), 9))
            branches = enumerate(leaf.winners[0].branches)
            leaf.stop = None
            leaf.children = [self.decided(rows, (*leaf.path, side)) for side, rows in branches]
        for node in root.breadth_first() if self.is_c45 else ():
            below = sum(self.mistakes(leaf.rows) for leaf in node.leaves)
            if node.children and below >= self.mistakes(node.rows):
                node.stop, node.children = "no_fewer_mistakes", []
        return root

    def nodes(self):
        """(rows, stop, winners) breadth first."""
        for node in self.tree().breadth_first():
            yield node.rows, node.stop, node.winners if node.children else []


def bare(question):
    """A Question in the oracle's form."""
    return {k: v for k, v in question.as_json().items() if k not in ("text", "multiway")}
