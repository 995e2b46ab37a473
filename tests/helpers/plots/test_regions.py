"""What `plot_regions` paints, read from pixels and outlines, against the model's predictions."""

from io import BytesIO
from itertools import combinations

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from scipy.spatial.distance import pdist
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PowerTransformer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from helpers import Adaline, OneVsRest, Pairwise, SoftmaxRegression, load_dataset, plot_regions
from helpers.plots.regions import Regions
from helpers.plots.theme import pale

pytestmark = pytest.mark.filterwarnings("error")

IRIS, SPECIES = load_dataset("iris")
SEPALS = IRIS.iloc[:, :2]
PAY = np.array([[20, 2e4], [25, 3e4], [50, 9e4], [55, 12e4]])


def outlines(ax):
    return ax.artists[0].outlines


def painted(ax, points):
    """The number of the region that holds each point, or -1."""
    codes = np.full(len(points), -1)
    for code, path in outlines(ax).items():
        depth = sum(mpl.path.Path(ring).contains_points(points) for ring in path.to_polygons())
        codes[depth % 2 == 1] = code
    return codes


def scattered(ax, count=3000):
    return np.random.default_rng(0).uniform(ax.viewLim.min, ax.viewLim.max, (count, 2))


def colors_at(ax, points):
    ax.figure.canvas.draw()
    columns, rows = ax.transData.transform(points).astype(int).T
    return np.asarray(ax.figure.canvas.buffer_rgba())[-1 - rows, columns, :3] / 255


def legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def note(ax):
    return " ".join(" ".join(t.get_text() for t in ax.texts if t.get_gid() != "agreement").split())


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        GaussianNB(),
        SVC(gamma=5),
        DecisionTreeClassifier(random_state=0),
        RandomForestClassifier(5, random_state=0),
        KNeighborsClassifier(1),
    ],
    ids=lambda model: type(model).__name__,
)
def test_the_regions_are_the_predictions(model):
    ax = plot_regions(model.fit(SEPALS.to_numpy(), SPECIES), SEPALS, SPECIES)
    points = scattered(ax)
    expected = model.classes_.searchsorted(model.predict(points))
    assert (painted(ax, points) == expected).mean() > 0.998


@pytest.mark.parametrize("half_width", [1, 1e-7])
def test_a_boundary_is_straight_at_any_zoom_even_after_a_refit(half_width):
    X = np.array([[-1, 0], [3, 1], [1, 0.2], [1, 0.8]])
    model = GaussianNB(var_smoothing=0).fit(X, [0, 1, 0, 1])  # equal variances, 1 and 0.01
    ax = plot_regions(model, X, [0, 1, 0, 1])
    ax.figure.canvas.draw()
    model.fit(X + 5, [0, 1, 0, 1])
    ax.set(xlim=(1 - half_width, 1 + half_width), ylim=(0.5 - half_width, 0.5 + half_width))
    offsets = (outlines(ax)[1].vertices - [1, 0.5]) / half_width
    on_border = offsets[offsets[:, 1] < 1]
    assert len(on_border) >= 2
    assert np.abs(on_border @ [2 / 80, 1]).max() < 1e-3


def test_no_sliver_of_the_middle_class_lies_between_the_first_and_the_last():
    X = np.array([[0, 0], [0, 0.2], [2, 0], [2, 0.2], [4, 0], [4, 0.2]])
    y = [0, 0, 2, 2, 1, 1]
    ax = plot_regions(KNeighborsClassifier(1).fit(X, y), X, y)
    assert outlines(ax)[1].vertices[:, 0].min() == pytest.approx(3, abs=0.002)
    for x, points in zip((0.5, 3.5, 2.5), ax.lines, strict=True):
        assert colors_at(ax, [(x, 0.1)])[0] == pytest.approx(pale(points.get_color()), abs=0.01)


@pytest.mark.parametrize(
    "labels", [(-1, 1), (1, 2), (False, True), ("no", "yes"), ("いいえ", "はい"), ("_a", "_b")]
)
@pytest.mark.parametrize("container", [np.array, pd.Categorical])
def test_the_legend_has_the_users_labels(labels, container):
    y = container([labels[0], labels[0], labels[1], labels[1]])
    ax = plot_regions(GaussianNB().fit(PAY, y), PAY, y)
    ax.figure.canvas.draw()
    assert legend_texts(ax) == [str(label) for label in labels]
    assert painted(ax, PAY).tolist() == [0, 0, 1, 1]


def test_names_that_look_like_mathematics_stay_text():
    X = pd.DataFrame(np.c_[PAY, PAY[:, 0]], columns=["$a^$", "b", r"$\c$"])
    y = [r"$\no$", r"$\no$", "$_$", "$_$"]
    ax = plot_regions(GaussianNB().fit(X, y), X, y, probability=True)
    ax.figure.canvas.draw()  # each of them would stop the mathematics parser
    assert ax.get_xlabel() == r"\$a^\$"


def test_colours_follow_the_models_classes_when_rows_are_left_out():
    y = SPECIES.map({"setosa": "a", "versicolor": "b", "virginica": "c"})
    ax = plot_regions(GaussianNB().fit(SEPALS, y), SEPALS[100:], y[100:])
    assert [(line.get_color(), len(line.get_xdata())) for line in ax.lines] == [
        ("class0", 0),
        ("class1", 0),
        ("class2", 50),
    ]


def test_twelve_classes_can_be_told_apart():
    X = np.array([(column, row) for column in range(4) for row in range(3)], dtype=float)
    ax = plot_regions(
        KNeighborsClassifier(1).fit(np.vstack([X, X]), [*range(12)] * 2), X, range(12)
    )
    assert len({line.get_marker() for line in ax.lines}) == 12
    assert pdist([to_rgb(line.get_color()) for line in ax.lines]).min() > 0.2
    expected = [pale(line.get_color()) for line in ax.lines]
    np.testing.assert_allclose(colors_at(ax, X + 0.12), expected, atol=0.01)


@pytest.mark.parametrize("fit_on", [SEPALS, SEPALS.to_numpy()], ids=["frame", "array"])
def test_frames_and_arrays_mix_without_a_warning(fit_on):
    model = GaussianNB().fit(fit_on, SPECIES)
    plot_regions(model, SEPALS.to_numpy(), SPECIES).figure.canvas.draw()
    ax = plot_regions(model, SEPALS, SPECIES)
    ax.figure.canvas.draw()
    assert [ax.get_xlabel(), ax.get_ylabel()] == list(SEPALS.columns)


def test_other_features_are_held_at_values_that_the_figure_states():
    model = GaussianNB().fit(IRIS, SPECIES)
    ax = plot_regions(model, IRIS, SPECIES, features=(-1, "petal length (cm)"), held={1: 2.5})
    assert note(ax) == "Held at sepal length (cm) = 5.8, sepal width (cm) = 2.5"
    points = scattered(ax)
    rows = pd.DataFrame(
        np.c_[np.tile([5.8, 2.5], (3000, 1)), points[:, ::-1]], columns=IRIS.columns
    )
    assert (model.classes_[painted(ax, points)] == model.predict(rows)).mean() > 0.998
    np.testing.assert_array_equal(ax.lines[0].get_xydata(), IRIS.iloc[:50, [3, 2]])


def test_many_held_features_are_counted():
    X, y = load_dataset("wine")
    assert note(plot_regions(GaussianNB().fit(X, y), X, y)).startswith("11 other features held")


@pytest.mark.parametrize("dtype", [object, "category"])
def test_a_pipeline_on_categories_and_gaps(dtype):
    X, y = load_dataset("penguins")
    words = list(X.select_dtypes(exclude="number"))
    X = X.astype(dict.fromkeys(words, dtype))
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    prepare = make_column_transformer((OneHotEncoder(), words), remainder=numbers)
    ax = plot_regions(make_pipeline(prepare, LogisticRegression()).fit(X, y), X, y)
    assert len(outlines(ax)) >= 2
    assert sum(len(line.get_xdata()) for line in ax.lines) == 342
    assert note(ax).endswith("not drawn: 2")


def test_one_feature_gives_a_row_for_each_class():
    X, y = [[0], [1], [3], [4]], ["a", "a", "b", "b"]
    ax = plot_regions(Adaline().fit(X, y), X, y)
    assert outlines(ax)[1].vertices[:, 0].min() == pytest.approx(2, abs=0.002)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b"]


def test_margins_and_cost_do_not_depend_on_units():
    class Counting(GaussianNB):
        def predict(self, X):
            asked.append(len(X))
            return super().predict(X)

    views, costs = [], []
    for unit in (1, 1e-8, 1e8):
        asked = []
        ax = plot_regions(Counting().fit(PAY * unit, [0, 0, 1, 1]), PAY * unit, [0, 0, 1, 1])
        assert len(outlines(ax)) == 2
        views.append(np.divide(ax.axis(), unit))
        costs.append(sum(asked))
    np.testing.assert_allclose(views, [views[0]] * 3)
    assert max(costs) < 1.05 * min(costs) < 20_000


@pytest.mark.parametrize(("weights", "n_regions"), [([1.0, 0.0], 2), ([0.0, 0.0], 1)])
def test_a_vertical_boundary_and_zero_weights(weights, n_regions):
    model = Adaline().fit(PAY, [0, 0, 1, 1])
    model.coef_, model.intercept_ = np.array([weights]), np.array([-40 * weights[0]])
    ax = plot_regions(model, PAY, [0, 0, 1, 1])
    assert len(outlines(ax)) == n_regions
    assert painted(ax, [(39.9, 5e4), (40.1, 5e4)]).tolist() == [0, n_regions - 1]


@pytest.mark.parametrize("rows", [slice(50, None), slice(None)], ids=["two", "three"])
def test_probability_contours_lie_where_their_labels_say(rows):
    X, y = SEPALS.to_numpy()[rows], SPECIES[rows]
    model = LogisticRegression().fit(X, y)
    ax = plot_regions(model, X, y, probability=True)
    labels = [part for part in ax.artists[1].refresh() if isinstance(part, Text)]
    found = model.predict_proba([label.get_position() for label in labels])
    found = found[:, 1] if len(model.classes_) == 2 else found.max(axis=1)
    assert len(labels) >= 3
    assert found == pytest.approx([float(label.get_text()) for label in labels], abs=0.002)


def test_unclaimed_and_contested_regions_at_the_end_of_a_pipeline():
    model = make_pipeline(StandardScaler(), OneVsRest(Adaline())).fit(SEPALS, SPECIES)
    ax = plot_regions(model, SEPALS, SPECIES, ambiguous=True)
    points = scattered(ax)
    scores = (points - model[0].mean_) / model[0].scale_ @ model[1].coef_.T + model[1].intercept_
    claimants = np.array([1, 1, 1, 0, 2])[painted(ax, points)]
    assert (claimants == (scores > 0).sum(axis=1)).mean() > 0.998
    assert legend_texts(ax)[3:] == ["unclaimed", "contested"]


def test_the_tied_region_is_where_the_three_matches_go_round_in_a_circle():
    model = Pairwise(Adaline()).fit(SEPALS, SPECIES)
    ax = plot_regions(model, SEPALS, SPECIES, ambiguous=True)
    points = scattered(ax)
    b_beats_a, c_beats_a, c_beats_b = (points @ model.coef_.T + model.intercept_ > 0).T
    tied = (b_beats_a == c_beats_b) & (b_beats_a != c_beats_a)
    assert tied.sum() > 10
    assert ((painted(ax, points) == 5) != tied).sum() <= 2
    assert legend_texts(ax)[3:] == ["tied"]


def test_a_kept_artist_follows_each_new_model():
    ax = plt.subplots(subplot_kw={"xlim": (0, 4), "ylim": (0, 1)})[1]
    regions = Regions(ax)
    assert regions.outlines == {}
    for middle in (1, 3):
        regions.set_model(Adaline().fit([[middle - 1, 0], [middle + 1, 0]], [0, 1]))
        assert regions.outlines[1].vertices[:, 0].min() == pytest.approx(middle, abs=0.01)
    assert ax.axis() == (0, 4, 0, 1)


def test_the_legend_and_the_note_fit_a_figure_without_a_layout_engine():
    with mpl.rc_context({"figure.constrained_layout.use": False}):
        ax = plot_regions(GaussianNB().fit(IRIS, SPECIES), IRIS, SPECIES)
        ax.figure.canvas.draw()
    assert ax.get_legend().get_window_extent().x1 < ax.figure.bbox.x1
    assert ax.texts[0].get_window_extent().y0 > 0


def test_iris_is_a_small_true_vector_picture():
    ax = plot_regions(GaussianNB().fit(SEPALS, SPECIES), SEPALS, SPECIES, probability=True)
    svg = BytesIO()
    ax.figure.savefig(svg, format="svg")
    assert svg.tell() < 100_000
    assert b"<image" not in svg.getvalue()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"features": ("petal", 0)}, "no feature 'petal'.*sepal length"),
        ({"features": (0, 0)}, "different columns"),
        ({"features": (0, 1), "held": {0: 1.0}}, "both drawn and held"),
        ({"y": SPECIES[:10]}, "150 rows, but y has 10"),
        ({"y": np.zeros(150)}, "No label of y"),
        ({"X": np.arange(150)}, "a row a sample"),
        ({"X": IRIS.astype(str)}, "numeric feature"),
        ({"X": IRIS * np.nan}, "Every sample has a gap"),
        ({"ambiguous": True}, "OneVsRest and Pairwise"),
        ({"model": SVC().fit(IRIS, SPECIES), "probability": True}, "no probabilities"),
        ({"model": LinearRegression().fit(IRIS, range(150))}, "not a classifier"),
        ({"model": GaussianNB()}, "not fitted"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(change, words):
    arguments = {"model": GaussianNB().fit(IRIS, SPECIES), "X": IRIS, "y": SPECIES} | change
    with pytest.raises((ValueError, NotFittedError), match=words):
        plot_regions(**arguments)
    assert plt.get_fignums() == []


def test_the_default_view_is_the_pair_that_shows_the_model_best():
    model = SoftmaxRegression().fit(IRIS, SPECIES)

    def share_in_place(pair):
        held = IRIS.assign(**IRIS.drop(columns=list(pair)).median())
        return np.mean(model.predict(held) == model.predict(IRIS))

    shares = {pair: share_in_place(pair) for pair in combinations(IRIS, 2)}
    ax = plot_regions(model, IRIS, SPECIES)
    best = shares[ax.get_xlabel(), ax.get_ylabel()]
    assert best == max(shares.values()) > 0.9
    assert ax.texts[-1].get_text().startswith(f"{int(100 * best)}% of the samples lie in")


def test_the_two_telling_columns_are_found_among_many():
    X = np.random.default_rng(0).normal(size=(300, 40))
    y = X[:, 17] + X[:, 31] > 0
    ax = plot_regions(LogisticRegression().fit(X, y), X, y)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("feature 18", "feature 32")


@pytest.mark.parametrize("probability", [False, True])
def test_a_model_that_refuses_zero_is_drawn_as_far_as_it_answers(probability):
    petals = IRIS.iloc[:, 2:]
    model = make_pipeline(PowerTransformer("box-cox"), LogisticRegression()).fit(petals, SPECIES)
    ax = plot_regions(model, petals, SPECIES, probability=probability)
    ax.figure.canvas.draw()
    assert 0 < ax.get_ylim()[0] < 0.1 and set(outlines(ax)) >= {0, 1, 2}
    ax.set_ylim(-1, 3)
    ax.figure.canvas.draw()


@pytest.mark.parametrize("form", ["positions", "mask", "index", "series", "ones"])
def test_highlighted_rows_are_ringed_and_named(form):
    X, y, test = SEPALS[::-1], SPECIES[::-1], SEPALS[::-1].iloc[[3, 70]]
    rows = {"positions": [3, 70], "mask": X.index.isin(test.index), "index": test.index}
    rows |= {"series": SPECIES.index.to_series().isin(test.index), "ones": rows["mask"].astype(int)}
    ax = plot_regions(GaussianNB().fit(X, y), X, y, highlight={"test": rows[form]})
    np.testing.assert_array_equal(ax.lines[3].get_xydata(), test)
    assert [text.get_text() for text in ax.get_legend().texts][3:] == ["test"]
    with pytest.raises(ValueError, match="`highlight` must be rows of X"):
        plot_regions(GaussianNB().fit(X, y), X, y, highlight=[150])


def test_a_plain_function_is_drawn_with_the_values_that_it_had():
    X, y, axes = SEPALS[:100], np.repeat([-1, 1], 50), []
    for cut in 5.0, 6.0:
        axes.append(plot_regions(lambda rows: np.sign(rows["sepal length (cm)"] - cut), X, y))  # noqa: B023
    for ax, cut in zip(axes, (5, 6), strict=True):
        ax.figure.canvas.draw()
        assert outlines(ax)[0].vertices[:, 0].max() == pytest.approx(cut, abs=0.01)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda rows: rows @ [1.0, 0.1], "labels like those of y"),
        (lambda rows: rows[:, 0] > 5, "labels like those of y"),
        (lambda rows: np.where(rows[:, 0] > 5, 1, 0), "labels like those of y"),
        (lambda rows: 1, "many rows at once"),
    ],
)
def test_a_function_that_gives_no_labels_is_explained(function, words):
    with pytest.raises(ValueError, match=words):
        plot_regions(function, SEPALS[:100].to_numpy(), np.repeat([-1, 1], 50))
