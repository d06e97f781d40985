"""Plots and tables of scores as figures."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QWidget

from core.cli.options import parse
from core.document import tree_edits
from core.errors import InputError
from core.evaluate import sampling
from core.explain.figure import PlotKind
from core.explain.veil import Veil
from gui import theme
from gui.below.regions import RegionsPage
from gui.export import images
from gui.plot_figures.headless import draw_plot
from gui.plot_figures.on_offer import plots_on_offer
from gui.plots.label_room import spread_out
from tests.gui.seeing import figure_of, painted

SVG = "{http://www.w3.org/2000/svg}"
MPG = ("sample:auto_mpg", "--only", "weight,horsepower", "--max-leaves", "4")
TITLES = {  # of an axis, or of a table's lines
    "regions": "months",
    "threshold": "Weighted Gini",
    "size": "Leaves (on a logarithmic scale)",
    "confusion": "Actual risk",
    "roc": "False positive rate",
    "importance": "Share of the total gain",
    "forest": "Forest of 5",
    "scores": "Baseline",
    "baseline": "Rows scored",
    "predicted": "Predicted mpg",
    "cutoff": "Probability of bad",
    "costs": "Specificity",
    "truth": "Missed by",
    "probabilities": "Test share",
    "stability": "Share of the samples",
    "shuffled": "Accuracy lost",
    "forest-curve": "Number of trees",
}


@pytest.fixture
def export(qapp, tmp_path):
    def run(*arguments, ending=".svg"):
        path = tmp_path / f"figure{ending}"
        draw_plot(parse(["export", *arguments, "-o", str(path)]))
        return path

    return run


def texts(path):
    """Each with its size and place, in pixels of the page."""
    found = []
    for group in ElementTree.parse(path).iter(f"{SVG}g"):
        for text in group.findall(f"{SVG}text"):
            a, b, c, d, e, f = map(float, re.findall(r"[-\d.e]+", group.get("transform")[7:]))
            x, y, size = (float(text.get(name)) for name in ("x", "y", "font-size"))
            found.append((text.text, size * np.hypot(a, b), a * x + c * y + e, b * x + d * y + f))
    return found


def words(path):
    return [text for text, *_ in texts(path)]


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return (
        np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)
    )


def names_on_offer(user):
    return {one.name for one in plots_on_offer(user.workspace, user.window, None)[0]}


@pytest.mark.parametrize("kind", [one.value for one in PlotKind])
def test_every_plot_prints_in_grey_with_titles_and_text_of_8_points(export, kind):
    tables = {"predicted": MPG, "truth": ("sample:simulated", "--max-depth", "3")}
    table = tables.get(kind, ("sample:credit", "--only", "months,age"))
    cm = 14 if kind in ("costs", "truth") else 9
    forest = ("--trees", "5") if "forest" in kind else ()
    asked = (*table, *forest, "--plot", kind, "--test-share", "0.3", "--style", "print")
    path = export(*asked, "--width-cm", str(cm))
    _, _, width, height = map(float, ElementTree.parse(path).getroot().get("viewBox").split())
    assert width == pytest.approx(cm / 2.54 * 96, abs=1)
    assert TITLES[kind] in words(path) and "<image" not in path.read_text("utf-8")
    for text, size, x, y in texts(path):
        assert size * 72 / 96 >= 8 and 0 <= x <= width and 0 <= y <= height, text
        assert "‹" not in text
    slide = pixels(QImage(str(export(*asked, "--slide", "--scale", "0.5", ending=".png"))))
    assert slide.shape[:2] == (360, 640)
    assert np.ptp(slide, axis=2).max() <= 2 and slide.min() < 90


def test_regions_have_their_thresholds_and_predictions(export):
    path = export(*MPG, "--plot", "regions", "--slide")
    assert {"weight", "horsepower", "2764.5", "70.5", "127", "33.68", "14.72"} <= {*words(path)}
    assert not any(text.startswith("#") for text in words(path))
    assert "34" in words(export(*MPG, "--plot", "regions", "--decimals", "0"))
    page = PdfReader(export(*MPG, "--plot", "regions", "--width-cm", "14", ending=".pdf")).pages[0]
    assert "2764.5" in page.extract_text()
    assert float(page.mediabox.width) == pytest.approx(14 / 2.54 * 72, abs=1.5)


def test_with_the_leaves_hidden_regions_have_only_boundaries(export):
    shown = words(export(*MPG, "--plot", "regions", "--hide", "leaves"))
    assert "2764.5" in shown and not {"33.68", "14.72"} & {*shown}


def test_regions_left_blank_have_a_key(export, tmp_path):
    assert "14.72" not in words(export(*MPG, "--plot", "regions", "--blank", "leaves"))
    assert "14.72" in words(tmp_path / "figure-key.svg")


def test_options_say_what_a_plot_is_of(export):
    iris = ("sample:iris", "--test-share", "0.2", "--plot")
    assert "30 test rows." in words(export(*iris, "confusion"))
    assert "120 training rows." in words(export(*iris, "confusion", "--rows", "training"))
    assert "sepal_width" in words(export(*iris, "threshold", "--axes", "sepal_width"))
    assert "depth 1" in words(export(*iris, "size"))
    assert "cp 0" in words(export(*iris, "size", "--vary", "cp"))
    assert "In a forest of 4 trees." in words(export(*iris, "importance", "--trees", "4"))


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ("sample:iris --plot truth", "only for the simulated sample"),
        ("sample:simulated --plot truth --max-depth none", "can list 40 leaves"),
        ("sample:iris --plot roc", "two classes, and “species” has 3"),
        ("sample:auto_mpg --plot confusion", "“mpg” is a number"),
        ("sample:iris --plot predicted", "“species” has classes"),
        ("sample:voting --plot regions", "two features with an order"),
        ("sample:voting --plot threshold", "Only a feature with an order"),
        ("sample:iris --plot probabilities", "needs test rows"),
        ("sample:iris --plot confusion --rows test", "--test-share"),
        ("sample:penguins --plot regions --axes island,body_mass_g", "“island” is not a feature"),
        ("sample:iris --plot regions --axes sepal_width", "two different columns"),
        ("sample:iris --plot size --steps", "--steps does nothing"),
        ("sample:iris --plot confusion --blank counts", "only the regions"),
        ("sample:iris --plot roc --vary cp", "--vary is only for --plot size"),
        ("sample:iris --plot confusion --hide leaves", "give away"),
        ("sample:iris --plot regions --hide below-root", "give away"),
        ("sample:zoo --plot confusion --width-cm 6", "needs a width of"),
    ],
)
def test_a_plot_that_cannot_be_is_refused(export, tmp_path, asked, reason):
    with pytest.raises(InputError, match=reason):
        export(*asked.split())
    assert not list(tmp_path.glob("figure*"))


@pytest.mark.parametrize("name", ["regionPlot", "confusionMatrix", "scoreTable"])
def test_a_figure_ignores_the_theme_the_text_size_and_the_selected_rows(user, name):
    user.open_sample("iris")
    user.tab(*(["Regions"] if name == "regionPlot" else ["Test"]))
    windows, before = QApplication.topLevelWidgets(), images.bitmap(figure_of(user, name))
    assert len(QApplication.topLevelWidgets()) <= len(windows)
    user.workspace.select_rows(user.workspace.document.table.row_ids[:9])
    user.menu("View", "Theme", "Dark")
    user.menu("View", "Text size", "Larger")
    assert images.bitmap(figure_of(user, name)) == before
    assert theme.look.theme is theme.DARK and theme.px(10) == 13


def opened_on(user):
    dialog = user.window.findChildren(QDialog, "exportDialog")[-1]
    user.wait_until(dialog.go.isEnabled)
    name = dialog.findChild(QComboBox, "exportSubject").currentText()
    assert dialog.findChild(QWidget, "exportPreview").picture is not None
    dialog.reject()
    return name


def right_click(widget):
    at = widget.rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at))
    QApplication.sendEvent(widget.viewport(), event)


def test_export_opens_on_what_is_right_clicked_enlarged_or_presented(user):
    user.tab("Test")
    right_click(user.find("confusionMatrix"))
    user.pick("Export")
    assert opened_on(user) == "Confusion matrix"
    user.tab("Tree size")
    user.wait_until(lambda: user.find("sizePlot").curve)
    user.window.stage.toggle_enlarged(user.find("sizeTile"))
    user.menu("File", "Export")
    assert opened_on(user) == "Tree size"
    user.tab("Tree")
    user.window.presenter.toggle()
    user.menu("File", "Export")
    assert opened_on(user) == "The tree"
    user.window.presenter.show(RegionsPage)
    user.settle()
    user.menu("File", "Export")
    assert opened_on(user) == "Regions"


def test_a_right_click_copies_a_plot(user):
    right_click(user.find("thresholdPlot"))
    user.pick("Copy picture")
    user.wait_until(lambda: "clipboard" in user.workspace.message)
    assert b"Weighted Gini" in QApplication.clipboard().mimeData().data("image/svg+xml").data()
    QApplication.clipboard().clear()


def test_a_figure_has_the_axes_on_screen(user, tmp_path):
    user.open_sample("iris")
    user.tab("Regions")
    user.choose("regionsY", "sepal_width")
    images.save(figure_of(user, "regionPlot"), tmp_path / "plot.svg")
    assert "sepal_width" in words(tmp_path / "plot.svg")


def test_on_screen_regions_have_thresholds_and_predictions_clear_of_the_rows(user):
    user.open_sample("iris")
    user.tab("Regions")
    plot = user.reach("regionPlot")
    labels = {one.text: one.box for one in painted(user.window) if one.widget is plot.viewport()}
    assert {"2.45", "1.75", "setosa", "virginica"} <= {*labels}
    assert labels["2.45"].center().x() == pytest.approx(plot.x_pixel(2.45), abs=2)
    dots = plot.points(*plot.plane.at(plot.plane.rows)).toList()
    for box in labels.values():
        assert not any(box.adjusted(-2, -2, 2, 2).contains(dot) for dot in dots)


def test_what_the_window_hides_is_not_on_offer(user):
    user.open_sample("credit")
    assert {"Regions", "Threshold", "ROC curve", "Tree size"} <= names_on_offer(user)
    assert "Predicted against actual" not in names_on_offer(user)
    user.workspace.set_veil(Veil(labels=True))
    assert names_on_offer(user) == set()
    user.workspace.set_veil(Veil())
    user.workspace.attempt(tree_edits.change_setting, "by_hand", True)
    user.settle()
    assert "Regions" in names_on_offer(user)
    assert not {"Threshold", "Tree size", "Stability", "Tree, forest and line"} & names_on_offer(
        user
    )
    user.workspace.attempt(sampling.hold_out, 0.3, 1)
    user.settle()
    assert names_on_offer(user) == {"Regions"}


def test_crowded_labels_move_apart_and_the_first_is_kept():
    random = np.random.default_rng(3)
    for _ in range(50):
        wanted = [*zip(random.uniform(10, 190, 9), random.uniform(8, 20, 9), strict=True)]
        middles = spread_out(wanted, (0, 200), 9)
        assert 0 in middles and all(abs(at - wanted[one][0]) <= 9 for one, at in middles.items())
        ends = [at + way * wanted[one][1] / 2 for one, at in middles.items() for way in (-1, 1)]
        assert (np.diff([0, *ends, 200]) > -1e-9).all()


def test_a_figure_wraps_long_names_and_keeps_them_as_text(export, tmp_path):
    name = "How many <b>hours</b> do you sleep & rest on a school night, as a rule?"
    rows = "".join(f"{n},{n * 7 % 11},{'ab'[n > 5]}\n" for n in range(12))
    (tmp_path / "survey.csv").write_text(f'"{name}",x,y\n{rows}', "utf-8")
    for plot in (["importance"], ["regions", "--axes", f'x,"{name}"']):
        path = export(str(tmp_path / "survey.csv"), "--feature", name, "--plot", *plot)
        assert name in " ".join(words(path))


def test_a_keys_colour_does_not_fill_the_plot(export):
    image = QImage(str(export("sample:churn", "--plot", "threshold", ending=".png")))
    assert image.pixelColor(image.width() // 4, image.height() // 4).lightness() > 230
