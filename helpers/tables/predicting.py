"""`predict_table`: the classes of new rows, with their probabilities."""

import json
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from helpers.language import _
from helpers.tables.form import Form, Missing, spellings
from helpers.tables.new_rows import read_new_rows
from helpers.tables.report import listing, refusal, warn
from helpers.tables.saving import save_beside
from helpers.tables.values import ALWAYS_GAPS, tidy


def predict_table(
    model: Any,
    path: str | Path,
    like: pd.DataFrame,
    *,
    save_as: Literal["csv", "xlsx", ""] | None = None,
    sheet: str | int | None = None,
    header: bool | Literal["auto"] | None = "auto",
    skip_rows: int | None = None,
    sep: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    missing: Missing = (),
) -> pd.DataFrame:
    """Classify the rows of a file, reading it as `read_table` read the training file.

    Parameters
    ----------
    model : fitted classifier
        Usually a pipeline, since it is given the columns as they are in `like`.
    path : str or Path
        The new rows, in any format that `read_table` reads. Their columns may be in any order,
        with or without the labels.
    like : DataFrame
        What `model` was fitted on: the `X` of `read_table`, or some of its rows and columns.
    save_as : {"csv", "xlsx"}, optional
        Also write the result beside `path`, under a name that no other file has.
    sheet, header, skip_rows, sep, decimal, encoding, missing : optional
        As in `read_table`, and needed only where this file differs from the training file.

    Returns
    -------
    DataFrame
        The file's own columns, the predicted class and, if `model` has `predict_proba`, the
        probability of that class. The index is the row in the file. `attrs["notes"]` lists the
        decisions that were taken, how many labels were matched, and where the result was saved.

    Warns
    -----
    TableWarning
        Of values unlike any in `like`. A further column then names them in each row.

    Examples
    --------
    >>> from helpers import GaussianNB, read_table
    >>> from helpers.datasets import DATA
    >>> X, y = read_table(DATA / "iris.csv")
    >>> result = predict_table(GaussianNB().fit(X, y), DATA / "iris.csv", like=X)
    >>> print(result.loc[2, "predicted species"], result.loc[2, "probability"].round(3))
    setosa 1.0
    """
    form = Form(sheet, header, skip_rows, sep, decimal, encoding, spellings(missing))
    if save_as not in ("csv", "xlsx", "", None):
        raise refusal(_("save_as is 'csv' or 'xlsx'. The file's name is chosen for you."))
    if "form" not in getattr(like, "attrs", {}):
        raise refusal(_("like is the X that read_table returned, or some of its rows and columns."))
    training, path = Form(**json.loads(like.attrs["form"])), Path(path).expanduser()
    used = [name for name in getattr(model, "feature_names_in_", ()) if name in like]
    like = like[used] if used else like
    result, X = read_new_rows(path, like, form, training)
    answers = _answers(model, X, _doubts(X, like), training.target)
    if training.target in result:
        _count_right(result[training.target], next(iter(answers.values())), form)
    for name, column in answers.items():
        while name in result:  # as when a saved result is read again
            name += "'"
        result[name] = column
    if save_as:
        saved = save_beside(path, result, save_as, semicolons=form.sep == ";")
        form.note(_("The predictions are in {path}."), path=saved)
    result.attrs["notes"] = form.notes
    return result


def _doubts(X: pd.DataFrame, like: pd.DataFrame) -> pd.Series:
    """Warn of values unlike any that the model learnt from, and name their columns in each row."""
    doubts = pd.Series("", X.index, dtype=object)
    for name, new in X.items():
        old = like[name]
        if is_numeric_dtype(old):
            low, high = old.min(), old.max()
            strange = (new < 2.0 * low - high) | (new > 2.0 * high - low)
        else:
            strange = new.notna() & ~new.isin(old.unique())
        strange |= new.isna() & old.notna().all()
        if strange.any():
            warning = _(
                "The model has seen nothing like {values} in the column {name!r}. "
                "Check these rows before you trust their classes: {rows}."
            )
            values = ["" if pd.isna(value) else value for value in new[strange].unique()]
            warn(warning, values=listing(values), name=name, rows=listing(X.index[strange]))
            doubts[strange] += f", {name}"
    return doubts.str.removeprefix(", ")


def _answers(model: Any, X: pd.DataFrame, doubts: pd.Series, target: str) -> dict[str, np.ndarray]:
    # A model that was fitted on an array would warn of the names.
    rows = X if hasattr(model, "feature_names_in_") else X.to_numpy()
    classes = model.predict(rows)
    answers = {_("predicted {target}").format(target=target): classes}
    if hasattr(model, "predict_proba"):
        chosen = pd.Index(model.classes_).get_indexer(classes)
        # The last digits vary with the number of threads, and a rerun must give the same file.
        answers[_("probability")] = model.predict_proba(rows)[np.arange(len(X)), chosen].round(6)
    if (doubts != "").any():
        answers[_("check")] = doubts.to_numpy()
    return answers


def _count_right(labels: pd.Series, classes: np.ndarray, form: Form) -> None:
    gaps = ALWAYS_GAPS | form.missing
    pairs = zip(map(tidy, labels), map(tidy, classes), strict=True)
    if right := [label == predicted for label, predicted in pairs if label not in gaps]:
        note = _("Of the {count:,} rows that have a label, {right:,} are predicted rightly.")
        form.note(note, count=len(right), right=sum(right))
