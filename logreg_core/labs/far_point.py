"""One very diligent student tips the least-squares line, and leaves the logistic curve alone."""

from typing import Any

import numpy as np

from ..model import add_intercept, sigmoid
from ..plots.palette import GREEN, GREY, ORANGE, PURPLE
from ..solvers import newton
from .examples import HOURS_AXIS, STUDY_OUTCOMES, study_hours
from .kit import (
    Handle,
    Handles,
    Lab,
    Line,
    Panel,
    Points,
    Scene,
    Stops,
    axis,
    by,
    class_points,
    slider,
    tabulate,
)


class FarPointLab(Lab):
    title = "A far point"

    def __init__(self, **settings: Any) -> None:
        super().__init__([slider("hours", "Far student's hours", range(10, 61), 10)], settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        studied, passed = study_hours()
        y = np.append(passed, 1)
        designs = [add_intercept(np.append(studied, far)) for far in stops["hours"]]
        lines = np.array([np.linalg.lstsq(X, y)[0] for X in designs])
        curves = np.array([newton(X, y).beta for X in designs])
        line_cut, curve_cut = (0.5 - lines[:, 0]) / lines[:, 1], -curves[:, 0] / curves[:, 1]

        hours = np.append(np.linspace(0, 16, 65), 63)
        grid, far = add_intercept(hours).T, by("hours", stops["hours"])
        marks = [
            Line([0, 63], [0.5, 0.5], 1.2, True, colour=GREY),
            Line(hours, by("hours", lines @ grid), 3, True, colour=GREEN, legend="Least squares"),
            Line(hours, by("hours", sigmoid(curves @ grid)), 3, colour=PURPLE, legend="Logistic"),
            Points(by("hours", line_cut), 0.5, "s", 5.5, colour=GREEN),
            Points(by("hours", curve_cut), 0.5, "D", 5.5, colour=PURPLE),
            *class_points(studied, passed, passed, STUDY_OUTCOMES),
            Points(far, 1, "^", colour=ORANGE),
        ]
        prediction = axis("Prediction", -0.3, 1.3)
        handle = Handle("Far student", far, 1, ["hours"])
        caption = (
            "Drag the ringed student, who passed. The square and diamond mark the 0.5 crossings."
        )
        panels = [
            Panel("Everyone", axis(HOURS_AXIS.label, 0, 63), prediction, marks, handle, caption),
            Panel("Close up", axis(HOURS_AXIS.label, 0, 14), prediction, marks),
        ]

        def reading(i: int) -> str:
            x = designs[i][:, 1]
            wrong = [np.sum((x >= cut[i]) != y) for cut in (line_cut, curve_cut)]
            return (
                f"Least squares predicts a pass from {line_cut[i]:.1f} hours and gets {wrong[0]} "
                f"of {len(y)} wrong; the logistic curve does so from {curve_cut[i]:.1f} hours and "
                f"gets {wrong[1]} wrong."
            )

        presets = {
            "With the others": {"hours": 10},
            "Far": {"hours": 30},
            "Very far": {"hours": 60},
        }
        return Scene(panels, tabulate("hours", stops, reading), presets)
