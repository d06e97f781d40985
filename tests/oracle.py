"""A slow learner that follows docs/how-the-tree-grows.md word for word, in exact fractions."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from fractions import Fraction
from itertools import combinations, pairwise, product

from core.table.columns import Kind


@dataclass
class Option:
    question: dict
    branches: list
    gain: Fraction | float = 0

    @property
    def ratio(self):
        n = sum(map(len, self.branches))
        return self.gain / -sum(len(b) / n * math.log2(len(b) / n) for b in self.branches)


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

    def impurity(self, rows):
        values, n = [self.y[row] for row in rows], len(rows)
        if self.settings.is_regression:
            return sum((value - sum(values) / n) ** 2 for value in values) / n
        counts = Counter(values).values()
        if self.settings.criterion == "gini":
            return 1 - sum(Fraction(count, n) ** 2 for count in counts)
        return -sum(count / n * math.log2(count / n) for count in counts)

    def cut_options(self, column, rows):
        place_of, asked = CUTS[column.kind](column)
        blanks = [row for row in rows if not column.text(row)]
        value = {row: place_of(column.text(row)) for row in rows if row not in blanks}
        for low, high in pairwise(sorted(set(value.values()))):
            yes = [row for row in value if value[row] <= low]
            no = [row for row in value if value[row] > low]
            question = asked(low, high)
            if blanks:
                yield question | {"blanks_to": 1}, [yes, no + blanks]
                yield question | {"blanks_to": 0}, [yes + blanks, no]
            else:
                yield question, [yes, no]
        if blanks and value:
            yield {"is_blank": True}, [blanks, list(value)]

    def category_options(self, column, rows):
        members = {c: [r for r in rows if column.value(r) == c] for c in (*column.categories, None)}
        present = [category for category in members if members[category]]
        if len(present) < 2:
            return
        if self.settings.multiway:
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

    def options(self, rows, min_leaf=None):
        """In tie order."""
        found, whole = [], self.impurity(rows)
        for column in self.features:
            is_grouped = column.kind == Kind.CATEGORY or (
                column.kind == Kind.ORDERED and self.settings.multiway
            )
            ways = self.category_options if is_grouped else self.cut_options
            for question, branches in ways(column, rows):
                if min(map(len, branches)) >= (min_leaf or self.settings.min_samples_leaf):
                    below = sum(Fraction(len(b), len(rows)) * self.impurity(b) for b in branches)
                    found.append(
                        Option({"column": column.name} | question, branches, whole - below)
                    )
        return found

    def winners(self, rows):
        """The winning question, then its rivals."""
        options, tolerance = self.options(rows), self.impurity(rows) * Fraction(1, 10**10)

        def level(among, score):
            best = max(map(score, among))
            return [option for option in among if score(option) >= best - tolerance]

        if self.settings.criterion != "gain_ratio":
            return level(options, lambda option: option.gain)
        by_column = {}
        for option in options:
            by_column.setdefault(option.question["column"], []).append(option)
        bests = {name: level(own, lambda option: option.gain) for name, own in by_column.items()}
        average = sum(best[0].gain for best in bests.values()) / len(bests)
        running = [best[0] for best in bests.values() if best[0].gain >= average - tolerance]
        first, *others = level(running, lambda option: option.ratio)
        return bests[first.question["column"]] + others

    def stop(self, rows, depth):
        settings = self.settings
        if len({self.y[row] for row in rows}) == 1:
            return "pure"
        if settings.max_depth is not None and depth >= settings.max_depth:
            return "max_depth"
        if len(rows) < settings.min_samples_split:
            return "min_samples_split"
        if not self.options(rows, min_leaf=1):
            return "no_question"
        if not self.options(rows):
            return "min_samples_leaf"
        if self.winners(rows)[0].gain * len(rows) / len(self.rows) < settings.min_gain - 1e-12:
            return "min_gain"
        return None

    def nodes(self):
        """(rows, stop, winners) breadth first."""
        queue = [(self.rows, 0)]
        for rows, depth in queue:
            stop = self.stop(rows, depth)
            winners = [] if stop else self.winners(rows)
            yield rows, stop, winners
            if winners:
                queue.extend((branch, depth + 1) for branch in winners[0].branches)


def bare(question):
    """A Question in the oracle's form."""
    return {k: v for k, v in question.as_json().items() if k not in ("text", "multiway")}
