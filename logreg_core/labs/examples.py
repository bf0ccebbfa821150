"""The course's data sets, with the axes and names under which the labs show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..checks import Array, as_labels, as_table, check_same_rows
from ..datasets import load_exams, load_penguins, load_study_hours
from .kit import Axis, Mark, axis, axis_around, class_points

MAX_POINTS_DRAWN = 1_000

HOURS_AXIS = axis("Study (hours)", 0, 10.5)
STUDY_OUTCOMES = ("Failed", "Passed")


def study_hours() -> tuple[Array, Array]:
    hours, passed = load_study_hours().to_numpy().T
    return hours, passed


@dataclass
class Scatter:
    """Labelled points in the plane of two features."""

    features: Array
    labels: Array
    x: Axis
    y: Axis
    names: Sequence[str]

    @classmethod
    def of(
        cls, features: Any, labels: Any, axis_labels: Sequence[str], names: Sequence[str]
    ) -> "Scatter":
        features = np.asarray(features, dtype=float)
        x, y = map(axis_around, axis_labels, features.T)
        return cls(features, np.asarray(labels, dtype=float), x, y, names)

    def points(self, rows: Any = slice(None), **style: Any) -> list[Mark]:
        chosen = np.arange(len(self.labels))[rows]
        if len(chosen) > MAX_POINTS_DRAWN:
            chosen = np.random.default_rng(0).choice(chosen, MAX_POINTS_DRAWN, replace=False)
        x, y = self.features[chosen].T
        return class_points(x, y, self.labels[chosen], self.names, **style)

    @property
    def thinning_note(self) -> str:
        if len(self.labels) <= MAX_POINTS_DRAWN:
            return ""
        return (
            f"A random {MAX_POINTS_DRAWN:,} of the {len(self.labels):,} rows are drawn; all count."
        )


def exams(table: pd.DataFrame | None = None) -> Scatter:
    table = load_exams() if table is None else table
    axis_labels = "Exam 1 (points)", "Exam 2 (points)"
    features = as_table(table[["exam1", "exam2"]])
    return Scatter.of(features, table["admitted"], axis_labels, ("Rejected", "Admitted"))


def penguins(classes: dict[str, int], names: Sequence[str]) -> Scatter:
    """The complete rows of the species in `classes`, which gives each species its label."""
    table = load_penguins().dropna()
    table = table[table["species"].isin(list(classes))]
    features = table[["flipper_length_mm", "bill_length_mm"]]
    axis_labels = "Flipper length (mm)", "Bill length (mm)"
    return Scatter.of(features, table["species"].map(classes), axis_labels, names)


def own_data_or_exams(X: Any, y: Any) -> Scatter:
    """A student's two raw feature columns and 0/1 labels; with neither, the exams."""
    if X is None and y is None:
        return exams()
    if X is None or y is None:
        raise ValueError("Give both X and y, or neither to use the course's exam data.")
    features = as_table(X)
    if features.shape[1] != 2:
        raise ValueError(
            f"X has {features.shape[1]} columns, but this lab draws exactly two features. "
            "Pass them raw, without the column of ones."
        )
    labels = as_labels(y, len(features))
    check_same_rows(X, y)
    if np.ptp(labels) == 0:
        raise ValueError(f"Every label is {labels[0]:.0f}. The lab needs both classes.")
    axis_labels = [str(name) for name in getattr(X, "columns", ["x₁", "x₂"])]
    for label, spread in zip(axis_labels, np.ptp(features, axis=0), strict=True):
        if spread == 0:
            raise ValueError(f"Column {label!r} is constant. The lab needs two that vary.")
    return Scatter.of(features, labels, axis_labels, ("y = 0", "y = 1"))
