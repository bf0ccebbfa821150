"""When the last point crosses, the slope runs away, until λ holds it."""

from typing import Any

import numpy as np

from ..model import add_intercept, sigmoid
from ..penalty import penalised
from ..plots.palette import BLUE, PURPLE
from ..solvers import newton
from .examples import HOURS_AXIS, STUDY_OUTCOMES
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
    axis,
    by,
    class_points,
    slider,
    step_slider,
    tabulate,
)

FAILED, PASSED = [1, 2, 3, 4], [6, 7, 8, 9, 10]


class SeparationLab(Lab):
    title = "Separation"

    def __init__(self, **settings: Any) -> None:
        controls = [
            slider("hours", "Last failure (hours)", np.arange(16, 37) / 4, 8, ".2f"),
            slider("l2", "Penalty λ", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1], 0),
            step_slider(range(21), 20),
        ]
        super().__init__(controls, settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        steps, fixed = stops["step"], np.array(FAILED + PASSED)
        outcomes = np.isin(fixed, PASSED).astype(float)
        betas = np.empty((len(stops["hours"]), len(stops["l2"]), len(steps), 2))
        for i, j in np.ndindex(betas.shape[:2]):
            X, y = add_intercept(np.append(fixed, stops["hours"][i])), np.append(outcomes, 0)
            trace = newton(X, y, steps[-1], tolerance=1e-13, objective=penalised(stops["l2"][j]))
            betas[i, j] = trace.betas[np.minimum(steps, trace.steps)]

        # A curve is drawn through fixed scores, so that it stays smooth however steep it gets.
        z = np.concatenate([[-1e3], np.linspace(-6, 6, 25), [1e3]])
        with np.errstate(divide="ignore", invalid="ignore"):
            hours = np.clip(np.nan_to_num((z - betas[..., :1]) / betas[..., 1:]), 0, 10.5)
        heights = sigmoid(betas[..., :1] + betas[..., 1:] * hours)
        moment, last = "hours l2 step", by("hours", stops["hours"])
        marks = [
            Line(by(moment, hours), by(moment, heights), 3, colour=PURPLE),
            *class_points(fixed, outcomes, outcomes, STUDY_OUTCOMES, size=5.5),
            Points(last, 0, size=5.5, colour=BLUE),
        ]
        slopes = by("hours l2", betas[..., 1])
        growth = Line(steps, slopes, 3, upto=by("step", steps + 1), tip=True, colour=PURPLE)
        handle = Handle("Last failure", last, 0, ["hours"])
        caption = "Ten made-up students; drag the ringed one. The steps are Newton's (notebook 08)."
        panels = [
            Panel("The fit", HOURS_AXIS, PROBABILITY_AXIS, marks, handle, caption),
            Panel(
                "The slope, step by step", axis("Step", 0, 20.5), axis("Slope β₁", -1, 25), [growth]
            ),
        ]

        def reading(i: int, j: int) -> str:
            gap, slope = PASSED[0] - stops["hours"][i], betas[i, j, -1, 1]
            state = "overlap" if gap < 0 else "only touch" if gap == 0 else "are separated"
            if stops["l2"][j] > 0:
                effect = (
                    "and the penalty shrinks the slope to"
                    if gap < 0
                    else "but the penalty holds the slope at"
                )
                return f"The classes {state}, {effect} {slope:.2f}."
            if gap < 0:
                return (
                    f"The classes {state}, so a best fit exists: the slope settles at {slope:.2f}."
                )
            return (
                f"The classes {state}, so a steeper curve is always better: the slope is "
                f"{slope:.0f} after {steps[-1]} steps, and would grow for ever."
            )

        presets = {
            "Overlapping": {"hours": 8, "l2": 0},
            "Barely overlapping": {"hours": 6.25, "l2": 0},
            "Separated": {"hours": 4.25, "l2": 0},
            "Held by λ": {"hours": 4.25, "l2": 0.01},
        }
        return Scene(panels, tabulate("hours l2", stops, reading), presets)
