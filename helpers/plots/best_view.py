"""Fit a plane to a model: which two features show it best, and how far it can be drawn."""

import warnings
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_selection import f_classif

from helpers.plots.plane import Plane

MOST_CANDIDATES = 10
SAMPLES_TO_CHOOSE, SAMPLES_TO_REPORT = 150, 2000
MARGIN = 0.1  # a little more than the view reaches beyond the samples, as a share of their range


def best_pair(model: Any, plane: Plane) -> list[int]:
    """Return the two features in whose plane most samples lie in the region of their prediction."""
    table = _some_rows(plane, SAMPLES_TO_CHOOSE)
    if len(plane.candidates) <= 2 or table.empty:
        return plane.shown
    predicted, candidates = _predict(model, plane, table), np.array(plane.candidates)
    if len(candidates) > MOST_CANDIDATES:
        with warnings.catch_warnings(action="ignore"):  # of features that are constant here
            telling = f_classif(table.iloc[:, candidates].astype(float), predicted)[0]
        candidates = np.sort(candidates[np.argsort(-telling, kind="stable")[:MOST_CANDIDATES]])
    pairs = list(combinations(candidates.tolist(), 2))
    columns = {j: np.tile(table.iloc[:, j].to_numpy(dtype=float), len(pairs)) for j in candidates}
    values = plane.typical | {
        j: np.where(np.repeat([j in pair for pair in pairs], len(table)), column, plane.typical[j])
        for j, column in columns.items()
    }
    in_plane = np.reshape(model.predict(plane.rows(values, model)), (len(pairs), -1))
    return list(pairs[(in_plane == predicted).sum(axis=1).argmax()])


def agreement(model: Any, plane: Plane) -> float | None:
    """Return the share of the samples that lie in the region of the class predicted for them."""
    table = _some_rows(plane, SAMPLES_TO_REPORT)
    if not plane.held or table.empty:
        return None
    points = table.iloc[:, plane.shown].to_numpy(dtype=float)
    in_plane = np.ravel(model.predict(plane.samples(points, model)))
    return float(np.mean(in_plane == _predict(model, plane, table)))


def accepted_box(model: Any, plane: Plane, points: np.ndarray) -> np.ndarray:
    """Return the lows and the highs beyond which `model` refuses a point, as logarithms do 0."""
    edges = np.array([points.min(axis=0), points.max(axis=0)])
    margins = MARGIN * np.outer([-1, 1], np.ptp(points, axis=0))
    box = np.outer([-np.inf, np.inf], np.ones(points.shape[1]))
    if _accepts(model, plane, edges + margins):
        return box
    for side, axis in np.ndindex(box.shape):
        for share in (1, 1 / 2, 1 / 4, 1 / 8, 0):
            probe = points[:1].copy()
            probe[0, axis] = edges[side, axis] + share * margins[side, axis]
            if _accepts(model, plane, probe):
                box[side, axis] = probe[0, axis] if share < 1 else box[side, axis]
                break
    return box


def _accepts(model: Any, plane: Plane, points: np.ndarray) -> bool:
    try:
        with np.errstate(all="ignore"):
            model.predict(plane.samples(points, model))
    except ValueError:
        return False
    return True


def _some_rows(plane: Plane, most: int) -> pd.DataFrame:
    table = plane.table
    return (table.sample(most, random_state=0) if len(table) > most else table).dropna()


def _predict(model: Any, plane: Plane, table: pd.DataFrame) -> np.ndarray:
    values = {j: column.to_numpy() for j, (_name, column) in enumerate(table.items())}
    return np.ravel(model.predict(plane.rows(values, model)))
