"""Move the curve by hand, and see one model as probability, odds and log-odds."""

from typing import Any

import numpy as np

from ..model import sigmoid
from ..plots.palette import GREY, PURPLE
from .examples import HOURS_AXIS, STUDY_OUTCOMES, study_hours
from .kit import (
    PROBABILITY_AXIS,
    Handles,
    Lab,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Stops,
    axis,
    by,
    class_points,
    number,
    slider,
    tabulate,
)

COMPARED_HOURS = np.array([1, 2, 6, 7])


class SigmoidLab(Lab):
    title = "Probability, odds and log-odds"

    def __init__(self, **settings: Any) -> None:
        controls = [
            slider("intercept", "Intercept β₀", np.arange(-24, 13) / 2, -3, ".1f"),
            slider("slope", "Slope β₁", np.arange(-10, 21) / 10, 0.5, ".1f"),
        ]
        super().__init__(controls, settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        model = "intercept slope"
        intercepts, slopes = stops["intercept"][:, None, None], stops["slope"][:, None]
        hours = np.linspace(0, 10.5, 64)
        z, marked_z = intercepts + slopes * hours, intercepts + slopes * COMPARED_HOURS

        def view(scale: Any) -> list[Mark]:
            return [
                Line(hours[[0, -1]], np.full(2, scale(0)), 1.2, True, colour=GREY),
                Line(hours, by(model, scale(z)), 3, colour=PURPLE),
                Points(COMPARED_HOURS, by(model, scale(marked_z)), "D", 4),
            ]

        studied, passed = study_hours()
        students = class_points(studied, passed, passed, STUDY_OUTCOMES)
        caption = "Diamonds mark 1, 2, 6 and 7 hours. Each dashed line is an even chance."
        panels = [
            Panel("Probability p", HOURS_AXIS, PROBABILITY_AXIS, view(sigmoid) + students),
            Panel("Odds p / (1 − p)", HOURS_AXIS, axis("Odds", -0.6, 8.6), view(np.exp)),
            Panel(
                "Log-odds z", HOURS_AXIS, axis("Log-odds", -8, 8), view(np.positive), None, caption
            ),
        ]

        def reading(i: int, j: int) -> str:
            slope, p = stops["slope"][j], sigmoid(marked_z[i, j])
            return (
                f"Every extra hour adds {number(slope, '.1f')} to the log-odds and multiplies the "
                f"odds by {np.exp(slope):.2f}; the probability changes by {number(p[1] - p[0])} "
                f"from 1 to 2 hours, and by {number(p[3] - p[2])} from 6 to 7."
            )

        presets = {
            "A good fit": {"intercept": -4.5, "slope": 0.7},
            "Steep": {"intercept": -12, "slope": 1.9},
            "Flat": {"intercept": -0.5, "slope": 0},
            "Falling": {"intercept": 4, "slope": -0.7},
        }
        return Scene(panels, tabulate(model, stops, reading), presets)
