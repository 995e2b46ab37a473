"""The decision regions of any fitted classifier."""

import textwrap
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from helpers.language import N_, _
from helpers.plots.areas import OUTLINE, Areas
from helpers.plots.best_view import accepted_box, agreement, best_pair
from helpers.plots.classes import class_colors, class_styles, legend_beside, plot_points, plot_rings
from helpers.plots.plain import PlainClassifier
from helpers.plots.plane import Plane
from helpers.plots.probability import CONTOUR, UNSURE_STRENGTH, ProbabilityBands
from helpers.plots.theme import pale
from helpers.plots.tracing import FINE, QUICK
from helpers.plots.view import axes_or_new, keep_in_figure, use_few_ticks

AMBIGUITIES: dict[str, dict] = {
    N_("unclaimed"): {"facecolor": "paper"},
    N_("contested"): {"facecolor": "faint", "hatch": "x"},
    N_("tied"): {"facecolor": "faint", "hatch": "//"},
}
MOST_LANDMARKS = 2000


def plot_regions(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    features: Sequence | None = None,
    held: Mapping | None = None,
    class_names: Mapping | None = None,
    probability: bool = False,
    ambiguous: bool = False,
    highlight: Any = None,
    legend: bool = True,
) -> Axes:
    """Draw the samples over the regions in which a fitted classifier predicts each class.

    The regions follow the axis limits, so you may change those afterwards.

    Parameters
    ----------
    model : fitted scikit-learn classifier or pipeline, or a function from rows to labels
    X, y : array-like or pandas
        The samples to draw, with all the columns that `model` was fitted on.
    ax : Axes, optional
        Where to draw. The default is a new figure.
    features : two column names or positions, optional
        The axes, by default the two that show `model` best. One gives a row for each class.
    held : dict, optional
        Values for features that are not drawn, in place of their median or commonest category.
    class_names : dict, optional
        The text to show for each label.
    probability : bool
        Shade by `predict_proba`, with labelled contours.
    ambiguous : bool
        Show the unclaimed and contested regions of `OneVsRest`, or the tied ones of `Pairwise`.
    highlight : rows, or dict of rows by name, optional
        Samples to ring, such as `{"test": X_test.index}`: a pandas index, positions or a mask.
    legend : bool

    Examples
    --------
    >>> from helpers import GaussianNB, load_dataset
    >>> X, y = load_dataset("iris")
    >>> ax = plot_regions(GaussianNB().fit(X, y), X, y, features=(2, 3))
    >>> ax.get_xlabel() == X.columns[2]
    True
    """
    plane, labels = Plane(X, features, held), np.ravel(y)
    if len(labels) != len(plane.points):
        message = _("X has {rows} rows, but y has {labels} labels.")
        raise ValueError(message.format(rows=len(plane.points), labels=len(labels)))
    if callable(model) and not hasattr(model, "predict"):
        model = PlainClassifier(model, X, labels)
    if features is None and hasattr(model, "classes_"):
        plane.show(best_pair(model, plane))
    drawn = np.isfinite(plane.points).all(axis=1) & pd.notna(labels)
    points, labels = plane.points[drawn], labels[drawn]
    if not len(points):
        raise ValueError(_("Every sample has a gap in the features to draw. Choose other ones."))
    model.predict(plane.samples(points[:1], model))  # the model's own errors come now, not later
    _check(model, labels, probability, ambiguous)
    plane.box = accepted_box(model, plane, points)
    rings = _rows_by_name(highlight, plane.table, isinstance(X, pd.DataFrame))
    ax = axes_or_new(ax)
    # The labels as y writes them: a model may have turned True into 1.0.
    written = {label: label for label in pd.unique(labels)}
    classes = list(({label: label for label in model.classes_} | written).values())
    styles = class_styles(classes, class_names)

    if len(plane.shown) == 1:
        points = np.column_stack([points, pd.Index(classes).get_indexer(labels)])
        ax.set_yticks(range(len(classes)), [style.name for style in styles.values()])
        ax.set_ylim(-0.6, len(classes) - 0.4)
    ax.margins(0.08)
    use_few_ticks(ax)
    ax.set(**dict(zip(("xlabel", "ylabel"), map(plane.name, plane.shown), strict=False)))
    plot_points(points, labels, ax=ax, classes=classes, class_names=class_names, legend=False)
    handles: list[Artist] = list(ax.lines[-len(classes) :])
    handles += plot_rings(ax, {name: points[rows[drawn]] for name, rows in rings.items()})
    for ends, name, view in zip(plane.box.T, "xy", (ax.get_xlim, ax.get_ylim), strict=False):
        if np.isfinite(ends).any():
            ax.set(**{f"{name}lim": np.clip(view(), *ends)})
    _write_note(ax, plane, int((~drawn).sum()), agreement(model, plane))

    regions = Regions(
        ax, model, plane=plane, class_names=class_names, ambiguous=ambiguous, quick=False
    )
    regions.colors = [style.color for style in styles.values()]
    regions.landmarks = points[:: len(points) // MOST_LANDMARKS + 1]
    handles += regions.legend_handles()
    if probability:
        handles.append(_shade(regions, [style.name for style in styles.values()]))
    for handle in handles[len(classes) + len(rings) :]:
        ax.add_artist(handle).set_in_layout(False)  # so that any later legend finds it
    if legend:
        legend_beside(ax, handles=handles, ncols=(len(handles) + 13) // 14)
    return ax


class Regions(Areas):
    """The regions alone, as one artist that a lab can keep: `set_model` moves them.

    Parameters
    ----------
    ax : Axes
    model : fitted classifier of two features, optional
        Without one, nothing is drawn.
    plane : Plane, optional
        For a model of more features: which two are drawn.
    class_names, ambiguous
        As for `plot_regions`.
    quick : bool
        Trace to within a pixel or two, instead of a fraction of one.
    """

    def __init__(
        self,
        ax: Axes,
        model: Any = None,
        *,
        plane: Plane | None = None,
        class_names: Mapping | None = None,
        ambiguous: bool = False,
        quick: bool = True,
    ) -> None:
        super().__init__(ax, self._codes, {}, effort=QUICK if quick else FINE)
        self.plane = plane or Plane(np.zeros((1, 2)))
        self.class_names, self.ambiguous, self.strength = class_names, ambiguous, 0.22
        self.set_model(model)

    def set_model(self, model: Any) -> None:
        """Show the regions of `model` as it is now. Fitting it again later changes nothing."""
        self.model = deepcopy(model)
        self.colors = class_colors(getattr(model, "classes_", []), self.class_names)
        self.changed()

    def legend_handles(self) -> list[Patch]:
        """Return a swatch for each kind of ambiguous region that the model can have."""
        final = final_step(self.model)
        kinds = ["unclaimed", "contested"] if hasattr(final, "claims") else ["tied"]
        return [swatch(kind) for kind in kinds] if self.ambiguous else []

    def build(self) -> list[Artist]:
        if self.model is None:
            self._outlines = {}
            return []
        colors = self.colors[: len(self.model.classes_)]
        looks = [{"facecolor": pale(color, self.strength)} for color in colors]
        self.looks = dict(enumerate([*looks, *AMBIGUITIES.values()]))
        return super().build()

    def _codes(self, points: np.ndarray) -> np.ndarray:
        """Number each point by its place in `classes_`; the `AMBIGUITIES` follow the classes."""
        codes, box = self._answers(points), self.plane.box
        if box is not None and np.isfinite(box).any():
            shown = points[:, : box.shape[1]]
            codes[(shown != shown.clip(*box)).any(axis=1)] = -1
        return np.where(codes < 0, len(self.model.classes_), codes)  # blank, with no answer

    def _answers(self, points: np.ndarray) -> np.ndarray:
        model, classes = self.model, np.asarray(self.model.classes_)
        samples = self.plane.samples(points, model)
        while self.ambiguous and isinstance(model, Pipeline):
            samples, model = model[:-1].transform(samples) if model[:-1] else samples, model[-1]
        if self.ambiguous and hasattr(model, "claims"):
            claims = model.claims(samples)
            count = claims.sum(axis=1)
            return np.where(count == 1, claims.argmax(axis=1), len(classes) + (count > 1))
        if self.ambiguous and hasattr(model, "votes"):
            votes = model.votes(samples)
            leaders = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1)
            return np.where(leaders == 1, votes.argmax(axis=1), len(classes) + 2)
        if isinstance(model, PlainClassifier):
            return pd.Index(classes).get_indexer(model.predict(samples).astype(object))
        order = classes.argsort()
        return order[classes.searchsorted(np.ravel(model.predict(samples)), sorter=order)]


def swatch(kind: str) -> Patch:
    """Return the legend entry for one of the `AMBIGUITIES`."""
    return Polygon(np.empty((0, 2)), label=_(kind), **OUTLINE | AMBIGUITIES[kind])


def final_step(model: Any) -> Any:
    return final_step(model[-1]) if isinstance(model, Pipeline) else model


def _check(model: Any, labels: np.ndarray, probability: bool, ambiguous: bool) -> None:
    final = final_step(model)
    name = type(final).__name__
    if not hasattr(model, "classes_"):
        message = _("{model} is not a classifier, so it has no regions to draw.")
    elif set(model.classes_).isdisjoint(labels):
        message = _("No label of y is one of the model's classes, {classes}.")
    elif probability and not hasattr(model, "predict_proba"):
        message = _("{model} gives no probabilities. Leave out probability=True.")
    elif ambiguous and not (hasattr(final, "claims") or hasattr(final, "votes")):
        message = _("ambiguous=True is for OneVsRest and Pairwise, not for {model}.")
    elif ambiguous and probability:
        message = _("Choose probability=True or ambiguous=True: one would hide the other.")
    else:
        return
    raise ValueError(message.format(model=name, classes=getattr(model, "classes_", None)))


def _shade(regions: Regions, names: list[str]) -> Line2D:
    """Add the probability bands to `regions`, and return their entry for the legend."""
    model, n_classes = regions.model, len(regions.model.classes_)
    regions.strength = UNSURE_STRENGTH
    assert regions.landmarks is not None
    ProbabilityBands(
        regions.ax,
        lambda points: model.predict_proba(regions.plane.samples(points, model)),
        regions.colors[:n_classes],
        regions.landmarks,
    )
    label = f"P({names[1]})" if n_classes == 2 else _("P(likeliest class)")
    return Line2D([], [], label=label, **CONTOUR)


def agreement_note(share: float | None) -> str:
    """Say how well a slice shows the model, if the picture is one."""
    sentence = _("{share:.0%} of the samples lie in their predicted region")
    return "" if share is None else sentence.format(share=np.floor(100 * share + 1e-9) / 100)


def _rows_by_name(highlight: Any, table: pd.DataFrame, has_index: bool) -> dict[str, np.ndarray]:
    if not isinstance(highlight, Mapping):
        highlight = {} if highlight is None else {_("highlighted"): highlight}
    masks = {}
    for name, rows in highlight.items():
        masks[name] = mask = pd.Series(False, table.index)
        try:
            if isinstance(rows, pd.Index):
                mask.loc[rows] = True
            elif np.size(rows):
                if has_index and isinstance(rows, pd.Series) and len(rows) >= len(mask):
                    rows = rows if rows.index.equals(mask.index) else rows.loc[mask.index]
                if np.size(rows) == len(mask) and np.isin(rows, (0, 1)).all():
                    rows = np.asarray(rows, dtype=bool)
                mask.iloc[np.arange(len(mask))[np.asarray(rows)]] = True
        except (KeyError, IndexError):
            message = _("`highlight` must be rows of X: positions, a mask, or a part of X.index.")
            raise ValueError(message) from None
    return {name: mask.to_numpy() for name, mask in masks.items()}


def _write_note(ax: Axes, plane: Plane, n_missing: int, agrees: float | None) -> None:
    gaps = _("Samples with gaps, not drawn: {count}").format(count=n_missing) * bool(n_missing)
    width = max(24, int(ax.bbox.width / ax.figure.dpi * 9))  # characters that fit under the axes
    above = ax.xaxis.label
    look: dict = {"ha": "center", "va": "top", "size": 13, "color": "muted"}
    for kind, note in ("held", plane.note()), ("gaps", gaps), ("agreement", agreement_note(agrees)):
        if text := textwrap.fill(note, width, break_long_words=False):
            place: dict = {"xycoords": above, "textcoords": "offset points"}
            above = ax.annotate(text, (0.5, 0), (0, -4), gid=kind, **place | look)
            ax.xaxis.get_tightbbox()  # places the axis label, from which the notes hang
            keep_in_figure(ax, above)
