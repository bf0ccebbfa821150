"""Set two exam marks, and read the probability of admission off the map."""

from typing import Any

import numpy as np
import pandas as pd

from ..model import add_intercept, sigmoid
from ..plots.palette import GREY, PURPLE
from ..solvers import newton
from .examples import exams
from .kit import (
    PROBABILITY_AXIS,
    Handle,
    Handles,
    Lab,
    Line,
    Panel,
    Points,
    Scene,
    Stops,
    Text,
    axis_around,
    by,
    contour_labels,
    contour_line,
    grid_over,
    number,
    shading,
    slider,
    tabulate,
)

LEVELS = 0.1, 0.9


class AdmissionLab(Lab):
    """`table` has the columns of `load_exams()`, which is the default."""

    title = "Reading the probability map"

    def __init__(self, table: pd.DataFrame | None = None, **settings: Any) -> None:
        self.data = exams(table)
        self.beta = newton(add_intercept(self.data.features), self.data.labels).beta
        controls = []
        for n, scores in enumerate(self.data.features.T, start=1):
            low, high = 10 * np.floor(scores.min() / 10), 10 * np.ceil(scores.max() / 10)
            values = np.linspace(low, high, 71)
            controls.append(
                slider(f"exam{n}", f"Exam {n}", values, values[15 + 30 * (n - 1)], ".4g")
            )
        super().__init__(controls, settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        data, beta, first, second = self.data, self.beta, stops["exam1"], stops["exam2"]
        x, y = axis_around(data.x.label, first, 0.04), axis_around(data.y.label, second, 0.04)
        z = beta[0] + beta[1] * first[:, np.newaxis] + beta[2] * second
        p, applicant = sigmoid(z), "exam1 exam2"

        grid = grid_over(x, y, 71)
        heights = sigmoid(beta[0] + grid @ beta[1:])
        here = by("exam1", first), by("exam2", second)
        marks = [
            shading("", beta, x, y),
            contour_line(grid, heights, LEVELS, colour=GREY, width=1.5, dashed=True),
            *data.points(size=3.8),
            contour_labels(grid, heights, LEVELS, data.features.mean(axis=0)),
            Points(*here, "D", 5, colour=PURPLE),
        ]
        scores = np.linspace(z.min(), z.max(), 120)
        curve = [
            Line(scores, sigmoid(scores)),
            Points(
                by(applicant, z), by(applicant, p), "D", 7, colour=PURPLE, legend="This applicant"
            ),
        ]
        handle = Handle("Applicant", *here, ["exam1", "exam2"])
        panels = [
            Panel(
                "Probability of admission",
                x,
                y,
                marks,
                handle,
                "Drag the ring, or use the sliders.",
            ),
            Panel(
                "The same point on the sigmoid",
                axis_around("Score z", scores),
                PROBABILITY_AXIS,
                curve,
            ),
        ]
        gain = sigmoid(z + 5 * beta[2]) - p
        reading = Text(
            [
                "The score is z = ",
                tabulate(applicant, stops, lambda i, j: number(z[i, j])),
                ", so the probability of admission is ",
                tabulate(applicant, stops, lambda i, j: number(p[i, j], ".3f")),
                "; five more points in exam 2 would change it by ",
                tabulate(applicant, stops, lambda i, j: number(gain[i, j], "+.3f")),
                ".",
            ]
        )
        diagonal = np.diag(p)
        targets = {"A long shot": 0.02, "On the fence": 0.5, "A safe bet": 0.98}
        nearest = {name: np.abs(diagonal - target).argmin() for name, target in targets.items()}
        presets = {name: {"exam1": first[i], "exam2": second[i]} for name, i in nearest.items()}
        return Scene(panels, reading, presets)
