"""Worksheets. Every key is worked again here, from what the sheet prints."""

import math
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from statistics import fmean, pvariance

import numpy as np
import pytest

from core.errors import InputError
from core.explain.figure import Blank
from core.explain.level import Level
from core.fit import fit
from core.formats.python_code import python_code
from core.formats.samples import open_sample, samples
from core.progress import Cancelled, Progress
from core.teach.paper import Beside, Cards, Frame, Grid, Text, TreeFigure
from core.teach.sheet_topics import BY_WORTH, TOPICS, offered
from core.teach.worksheet import Plan, problems_for, stocks, worksheet
from core.tree.costs import Cost, Costs
from core.tree.criteria import Criterion
from core.tree.pins import Pin
from tests.tables import diary, document_of, random_method

NAMES = list(samples())
ONE_COLUMN = [name for name, one in samples().items() if one.kind == "counts"]
DEAR = Costs((Cost("bad", "good", Fraction(5, 2)),))
CHANGED = {
    "mistakes": {"criterion": Criterion.MISTAKES},
    "ratio": {"criterion": Criterion.C45, "multiway": True},
    "costs": {"costs": DEAR},
    "weighted": {"costs": DEAR, "grow_for_costs": True},
    "weighted mistakes": {"costs": DEAR, "grow_for_costs": True, "criterion": Criterion.MISTAKES},
}
SOURCES = [*NAMES, *CHANGED, "diary", *range(12), 129, 230]


@cache
def grown(source):
    if source in CHANGED:
        credit = open_sample("credit")
        return fit(replace(credit, settings=credit.settings.changed(**CHANGED[source])))
    if source == "diary":
        return fit(diary())
    return fit(open_sample(source) if source in NAMES else random_method(source, is_pruned=True))


def asked(source, level=Level.FULL):
    return made_once(source, level)


@cache
def made_once(source, level):
    own = grown(source)
    names = {one.name for one in offered(level, is_regression=own.tree.is_regression)}
    stock = next(stocks(own, 1, level, Progress()))
    wanted = [TOPICS[name] for name in BY_WORTH if name in names]
    return {topic.name: problem for topic, problem in problems_for(stock, wanted)}


def parts(section, kind):
    found = [part for block in section for part in block]
    for pair in [one for one in found if isinstance(one, Beside)]:
        found += [pair.picture, pair.grid, *pair.rest]
    return [part for part in found if isinstance(part, kind)]


def words(section):
    cells = (cell for grid in parts(section, Grid) for row in grid.rows for cell in row)
    return "\n".join([*(part.text for part in parts(section, Text)), *cells])


def headings(section):
    return [one.text.partition(": ")[2] for one in parts(section, Text) if one.style == "heading"]


# The second calculation


def printed_rows(grid):
    header, *rows = grid.rows
    cells = ([re.sub("^blank$", "", cell) for cell in row] for row in rows)
    return [dict(zip(header, row, strict=True)) for row in cells]


def follower(drawn):
    """The exported Python, which shares no code with the tree's own routing."""
    exported = {}
    exec(python_code(drawn), exported)
    return exported["predict"]


def targets_by_node(drawn):
    tree, table, found = drawn.tree, drawn.table, {}
    for row in np.flatnonzero(drawn.document.is_training):
        node, text = 0, table.target.text(row)
        while True:
            found.setdefault(node, []).append(float(text) if tree.is_regression else text)
            if not (question := tree.question(node)):
                break
            (branch,) = question.branches(table.column(question.column), np.array([row]))
            node = tree.children(node)[branch]
    return found


def cost(settings, actual, said):
    listed = {(one.actual, one.predicted): one.amount for one in settings.costs.listed}
    return listed.get((actual, said), int(actual != said))


def label_costs(tree, targets):
    return [sum(cost(tree.settings, one, said) for one in targets) for said in tree.classes]


def weights(tree, targets):
    def weight(name):
        own = sum(cost(tree.settings, name, said) for said in tree.classes)
        return own if tree.settings.grow_for_costs else 1

    return [count * weight(name) for name, count in Counter(targets).items()]


def bits(amounts):
    return -sum(one / sum(amounts) * math.log2(one / sum(amounts)) for one in amounts)


def impurity(tree, targets):
    if tree.is_regression:
        return pvariance(targets)
    amounts = weights(tree, targets)
    if tree.settings.criterion is Criterion.MISTAKES:
        return sum(amounts) - max(amounts)
    if tree.settings.criterion is Criterion.GINI:
        return 1 - sum(Fraction(one, sum(amounts)) ** 2 for one in amounts)
    return bits(amounts)


def split_scores(tree, sides):
    """What it leaves, its gain, and its gain ratio."""
    sizes = [len(side) if tree.is_regression else sum(weights(tree, side)) for side in sides]
    is_counted = tree.settings.criterion is Criterion.MISTAKES
    shares = [1 if is_counted else size / sum(sizes) for size in sizes]
    left = sum(share * impurity(tree, side) for share, side in zip(shares, sides, strict=True))
    gain = impurity(tree, [one for side in sides for one in side]) - left
    return [float(left), float(gain), float(gain / bits(sizes))]


def figures(text):
    """The numbers in an answer, less nodes' numbers and the fractions that decimals follow."""
    text = re.sub(r"#\d+|\d+/\d+ = ", "", text)
    return [
        float(one.replace(",", ""))
        for one in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+)?", text)
    ]


def close(values, places=4):
    return pytest.approx(
        [float(one) for one in values], abs=0.51 * 10**-places, rel=1e-3 * (places < 4)
    )


def nodes_in(text):
    return [int(number) - 1 for number in re.findall(r"#(\d+)", text)]


def check_cases(problem):
    tree, predict = problem.figure.fit.tree, follower(problem.figure.fit)
    for row in printed_rows(problem.grid):
        (leaf,) = nodes_in(row["Leaf"])
        assert tree.is_leaf[leaf] and f"{row['']}: {row['Leaf']}" in problem.answer
        if tree.is_regression:
            assert [float(row["Tree says"]), tree.means[leaf]] == close([predict(row)] * 2, 2)
        else:
            assert row["Tree says"] == predict(row) == tree.prediction(leaf)


def check_fill(problem):
    drawn = problem.figure.fit
    tree, reaching = drawn.tree, targets_by_node(drawn)
    rows, said = printed_rows(problem.grid), []
    assert [row[tree.data.target.name] for row in rows] == drawn.table.target.texts()
    for node, targets in reaching.items():
        assert tree.sizes[node] == len(targets)
        assert [*tree.counts[node]][: len(tree.classes)] == [*map(targets.count, tree.classes)]
    for leaf in tree.leaves:
        if tree.is_regression:
            said.append(fmean(reaching[leaf]))
            continue
        totals = label_costs(tree, reaching[leaf])
        assert totals.count(min(totals)) == 1
        said.append(f"#{leaf + 1}: {tree.classes[totals.index(min(totals))]}")
    if tree.is_regression:
        assert figures(problem.answer) == close(map(abs, said), 2)
    else:
        assert problem.answer == ", ".join(said)


def check_probabilities(problem):
    reaching = targets_by_node(problem.figure.fit)
    (_, *classes), *rows = problem.grid.rows
    for name, *shares in rows:
        targets = reaching[nodes_in(name)[0]]
        assert len({*targets}) > 1
        assert [*map(float, shares)] == close(targets.count(one) / len(targets) for one in classes)


def check_confusion(problem):
    tree, predict = problem.figure.fit.tree, follower(problem.figure.fit)
    rows = printed_rows(problem.grid)
    assert all(row["Tree says"] == predict(row) for row in rows)
    pairs = Counter((row[tree.data.target.name], predict(row)) for row in rows)
    expected = [[f"is {a}", *(str(pairs[a, b]) for b in tree.classes)] for a in tree.classes]
    assert problem.matrix.rows == [["", *(f"says {b}" for b in tree.classes)], *expected]
    right = sum(pairs[one, one] for one in tree.classes)
    assert 0 < right < len(rows)
    assert re.search(rf"\b{right}(/| of ){len(rows)}\b", problem.answer)
    total = sum(count * cost(tree.settings, *pair) for pair, count in pairs.items())
    if "cost" in problem.closing:
        assert Fraction(problem.answer.rpartition(" ")[2][:-1].replace(",", "")) == total
    else:
        assert total == len(rows) - right


def check_pooling(problem):
    tree, reaching = problem.figure.fit.tree, targets_by_node(problem.figure.fit)
    sides = [reaching[node] for node in nodes_in(problem.prompt)]
    if tree.is_regression:
        sides = [[float(f"{fmean(side) + 1e-9:.2f}")] * len(side) for side in sides]
    else:
        name = re.search(r"proportion of (.*) \(a\)", problem.prompt)[1]
        sides = [[one == name for one in side] for side in sides]
    pooled, average = fmean(sides[0] + sides[1]), fmean(map(fmean, sides))
    assert figures(problem.answer) == close([abs(pooled), abs(average)]) and pooled != average


def check_costs(problem):
    tree, reaching = problem.figure.fit.tree, targets_by_node(problem.figure.fit)
    for one in tree.settings.costs.listed:
        if {one.actual, one.predicted} <= {*tree.classes} and one.amount != 1:
            assert f"Saying {one.predicted} for a row that is {one.actual} costs" in problem.prompt
    for row in problem.grid.rows[1:]:
        totals = label_costs(tree, reaching[nodes_in(row[0])[0]])
        assert [Fraction(cell.replace(",", "")) for cell in row[-len(totals) :]] == totals
        assert totals.count(min(totals)) == 1
        assert f"{row[0]}: {tree.classes[totals.index(min(totals))]}" in problem.answer


def check_impurity(problem):
    tree, reaching = problem.figure.fit.tree, targets_by_node(problem.figure.fit)
    scores = {node: impurity(tree, reaching[node]) for node in nodes_in(problem.prompt)}
    assert figures(problem.answer) == close(scores.values()) and all(scores.values())
    if "purer" in problem.prompt:
        assert nodes_in(problem.answer)[-1] == min(scores, key=scores.get)


def check_gain(problem):
    tree, reaching = problem.figure.fit.tree, targets_by_node(problem.figure.fit)
    sides = [reaching[leaf] for leaf in tree.leaves]
    scores = split_scores(tree, sides)[: 2 + tree.settings.criterion.by_ratio]
    assert figures(problem.answer) == close(scores) and min(scores) > 1e-9
    assert all(len({*side}) > 1 for side in sides)


def check_best(problem):
    if problem.secret is None:
        assert problem.answer.startswith("There is none")
        return
    tree, scores = problem.secret.fit.tree, {}
    for letter, _, branches, score in problem.grid.rows[1:]:
        sides = [line.rpartition(": ")[2].split(", ") for line in branches.splitlines()]
        if tree.is_regression:
            sides = [[*map(float, side)] for side in sides]
        else:
            pairs = ([one.replace(" of class", "").split(" ", 1) for one in side] for side in sides)
            sides = [[name for count, name in side for _ in range(int(count))] for side in pairs]
        left, _, ratio = split_scores(tree, sides)
        scores[letter] = -ratio if tree.settings.criterion.by_ratio else left
        assert figures(score) == close([abs(scores[letter])])
    assert problem.answer[0] == min(scores, key=scores.get)
    assert len({round(one, 9) for one in scores.values()}) == len(scores) > 1


def check_draw(problem):
    tree, predict = problem.figure.fit.tree, follower(problem.figure.fit)
    rows, target = printed_rows(problem.grid), tree.data.target.name
    assert f"at most {len(tree) - len(tree.leaves)} question" in problem.prompt
    if tree.is_regression:
        for said in {*map(predict, rows)}:
            assert said == pytest.approx(
                fmean(float(r[target]) for r in rows if predict(r) == said)
            )
        return
    right = sum(predict(row) == row[target] for row in rows)
    assert f"gets {right} of the {len(rows)} rows right" in problem.answer
    assert ("every row" if right == len(rows) else f"at least {right} of") in problem.prompt


@pytest.mark.parametrize("source", SOURCES)
def test_every_answer_in_the_key_is_right(source):
    levels = Level if source in ("churn", "animals", "auto_mpg", "weighted") else [Level.FULL]
    for level in levels:
        for name, problem in asked(source, level).items():
            globals()[f"check_{name}"](problem)


def test_a_table_of_one_column_gets_what_it_can_and_its_own_counts():
    assert asked("pooling")["pooling"].grid.rows[1:] == [["#2", "(12, 8)"], ["#3", "(56, 24)"]]
    assert "68" not in words([asked("pooling")["pooling"].on_the_sheet()])
    assert asked("inspections")["probabilities"].answer == "#1: (0.4500, 0.3500, 0.2000)"
    assert "“Choose the best question”" in worksheet(grown("pooling"), 1, 1).notes[0]


@pytest.mark.parametrize("source", [*(one for one in NAMES if one not in ONE_COLUMN), *CHANGED])
def test_real_tables_have_every_topic_from_easy_to_hard_with_small_numbers(source):
    is_regression = grown(source).tree.is_regression
    topics = offered(Level.FULL, is_regression=is_regression)
    assert [*asked(source)] == [topic.name for topic in topics]
    assert ("confusion" in asked(source)) == ("costs" in asked(source)) == (not is_regression)
    for name, problem in asked(source).items():
        assert len(problem.grid.rows if problem.grid else ()) <= 21
        if problem.figure:
            tree = problem.figure.fit.tree
            assert len(tree.leaves) <= 6 and (name == "cases" or tree.sizes[0] <= 100)


def piles(question, table):
    branches = question.branches(table.column(question.column), np.arange(len(table)))
    return {frozenset(np.flatnonzero(branches == branch).tolist()) for branch in {*branches}}


@pytest.mark.parametrize("source", SOURCES)
def test_the_sheet_holds_no_answer(source):
    problems = asked(source)
    sheet = [problem.on_the_sheet() for problem in problems.values()]
    trees = [figure.fit.tree for figure in parts(sheet, TreeFigure)]
    questions = [*filter(None, (tree.question(n) for tree in trees for n in range(len(tree))))]
    for name, problem in problems.items():
        block = [problem.on_the_sheet()]
        assert problem.answer not in words(sheet)
        for grid in parts(block, Grid):
            assert not any(any(row[len(row) - grid.answers :]) for row in grid.rows[1:])
        if name in ("fill", "costs"):
            assert Blank.LEAVES in parts(block, TreeFigure)[0].options.blanks
        if name == "draw":
            assert parts(block, Frame) and not parts(block, TreeFigure)
        if problem.secret:
            table = problem.secret.fit.table
            known = [one for one in questions if table.has_column(one.column)]
            assert piles(problem.secret.question, table) not in [piles(q, table) for q in known]
        filled = parts([problem.in_the_key()], TreeFigure)
        assert [one.options.blanks for one in filled] == [frozenset()] * bool(problem.figure)


@pytest.mark.parametrize("source", ["churn", "play_tennis", "animals"])
def test_no_tree_to_follow_is_the_tree_to_fill_in(source):
    def rules(problem):
        tree = problem.figure.fit.tree
        paths = ({q.condition(branch) for _, q, branch in tree.turns(one)} for one in tree.leaves)
        return {*zip(map(frozenset, paths), map(tree.prediction, tree.leaves), strict=True)}

    for level in Level:
        problems = asked(source, level)
        if "made up" not in problems["fill"].prompt:
            shown = rules(problems["cases"]) | rules(problems["confusion"])
            assert not rules(problems["fill"]) & shown


def test_a_small_table_is_asked_about_whole_and_gets_cards():
    best = asked("play_tennis")["best"]
    assert best.answer[1:] == ", “Outlook?”, with 0.6935."
    sheet, cards = worksheet(grown("churn"), 1, 1, plan=Plan(topics=("draw",))).questions.sections
    (grid,) = parts(sheet, Grid)
    assert [row[0] for row in grid.rows[1:]] == [*"ABCDEF"] and parts(cards, Cards) == [Cards(grid)]
    for name, wish, sections in (("churn", False, 1), ("iris", None, 1), ("iris", True, 2)):
        made = worksheet(grown(name), 1, 1, plan=Plan(topics=("cases",), cards=wish))
        assert len(made.questions.sections) == sections


def test_the_documents_score_and_costs_are_used():
    assert "Gini" not in words([one.in_the_key() for one in asked("mistakes").values()])
    assert "mistakes" in asked("mistakes")["gain"].prompt
    assert "gain ratio" in asked("ratio")["best"].prompt
    for name in ("fill", "costs"):
        assert "Saying good for a row that is bad costs 2.5." in asked("costs")[name].prompt
    for name in ("impurity", "gain", "best"):
        assert "weighted by class: bad 2.5 and good 1" in asked("weighted")[name].prompt
    assert "though more of its rows are" in " ".join(asked("credit")["costs"].working)


def test_the_top_of_a_tree_built_by_hand_keeps_its_questions():
    own = grown("credit").tree
    pins = tuple(Pin(own.steps(n), own.question(n)) for n in range(len(own)) if own.question(n))
    by_hand = fit(replace(open_sample("credit"), pins=pins))
    (sheet,) = worksheet(by_hand, 1, 1, plan=Plan(topics=("cases",))).questions.sections
    top = parts(sheet, TreeFigure)[0].fit.tree
    assert 2 < len(top.leaves) < len(own.leaves)
    for node in range(len(top)):
        asks = None if top.is_leaf[node] else own.question(own.find(top.address(node)))
        assert top.question(node) == asks


@pytest.mark.parametrize("name", ["churn", "penguins"])
def test_versions_differ_and_a_seed_gives_the_same_sheets(name):
    def sheets(versions, seed):
        plan = Plan(topics=("cases", "best", "draw"), cards=False)
        made = worksheet(grown(name), versions, seed, plan=plan)
        assert all(words(key).count("Answer: ") == 3 for key in made.key.sections)
        return [words(section).partition("\n")[2] for section in made.questions.sections]

    three = sheets(3, 1)
    assert len({*three}) == 3 and three == sheets(3, 1) != sheets(3, 2)
    assert three[:1] == sheets(1, 1)


def test_topics_and_length():
    def made(**plan):
        return worksheet(grown("penguins"), 1, 1, plan=Plan(**plan))

    longer = made(topics=("gain", "cases"), questions=5)
    assert (
        headings(longer.key.sections[0])
        == ["Send cases down a tree"] * 3 + ["Score a question"] * 2
    )
    answers = re.findall("Answer: .*", words(longer.key.sections[0]))
    assert len({*answers}) == 5 and not longer.notes
    shorter = made(topics=("pooling", "draw"), questions=1)
    assert headings(shorter.key.sections[0]) == ["Draw a tree"]
    assert "no place for “Pool two leaves”" in shorter.notes[0]


@pytest.mark.parametrize(
    ("name", "versions", "plan", "cause"),
    [
        ("churn", 0, Plan(), "1 to 60 versions"),
        ("churn", 1, Plan(questions=21), "1 to 20 questions"),
        ("churn", 1, Plan(topics=()), "at least one topic"),
        ("churn", 1, Plan(topics=("gain",), level=Level.SIMPLE), "no topic “gain”"),
        ("auto_mpg", 1, Plan(topics=("costs",)), "no topic “costs”.*cases, fill, pooling"),
    ],
)
def test_a_bad_plan_is_refused(name, versions, plan, cause):
    with pytest.raises(InputError, match=cause):
        worksheet(grown(name), versions, 1, plan=plan)


@pytest.mark.parametrize(
    "columns",
    [
        {"x": [1], "y": ["p"]},
        {"x": [1, 2], "y": [*"pp"]},
        {"y": [*"pp"]},
    ],
)
def test_a_table_with_no_question_still_makes_a_sheet(columns):
    made = worksheet(fit(document_of(columns)), 2, 1)
    assert "There is none" in words(made.key.sections[1]) and made.notes


def test_a_column_that_differs_only_in_its_blanks_is_asked_about():
    assert "draw" in asked(230, Level.SIMPLE)


def test_it_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        worksheet(grown("churn"), 1, 1, progress)
