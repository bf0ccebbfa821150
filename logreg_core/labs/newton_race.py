"""Newton's method arrives in a handful of steps, in any units, while descent crawls."""

from typing import Any

import numpy as np

from ..checks import Array
from ..plots.palette import GREEN, GREY, PURPLE
from ..solvers import newton
from .examples import exams
from .kit import (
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
    log_axis,
    options,
    slider,
    step_slider,
    tabulate,
)
from .landscape import UNITS, Landscape

FINISH = 1e-6  # above the best loss
RESOLUTION = 1e-10
RATES = [float(f"{digit}e{power}") for power in range(-4, 2) for digit in (1, 2, 5)]


class NewtonLab(Lab):
    title = "Descent races Newton"

    def __init__(self, **settings: Any) -> None:
        self.landscapes = {units: Landscape(exams(), units) for units in UNITS}
        controls = [
            slider("learning_rate", "Descent's rate", sorted([*RATES, 15]), 1),
            step_slider(range(41), 40),
            options("features", "Features", UNITS),
        ]
        super().__init__(controls, settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        steps, drawn = stops["step"], by("step", stops["step"] + 1)
        maps, descent_gaps, newton_gaps = [], [], []

        def racers(descent: tuple[Any, Any], leaps: tuple[Any, Any]) -> list[Mark]:
            return [
                Line(*descent, 2, upto=drawn, tip=True, colour=PURPLE, legend="Descent"),
                Line(*leaps, 2, upto=drawn, colour=GREEN),
                Points(*leaps, "s", 4, upto=drawn, colour=GREEN, legend="Newton"),
            ]

        for units in stops["features"]:
            land = self.landscapes[units]
            start = land.start(handles)
            betas, losses = land.descend(start, stops["learning_rate"], steps)
            trace = newton(land.X, land.y, steps[-1], start=start)
            descent_gaps.append(losses - land.best_loss)
            newton_gaps.append(trace.losses[np.minimum(steps, trace.steps)] - land.best_loss)
            path = by("learning_rate", betas[..., 1]), by("learning_rate", betas[..., 2])
            maps.append(land.panel(start, racers(path, (trace.betas[:, 1], trace.betas[:, 2]))))

        def heights(controls: str, gaps: list[Array]) -> Any:
            return steps, by(controls, np.log10(np.maximum(gaps, RESOLUTION)))

        finish = np.full(2, np.log10(FINISH))
        marks = [
            Line([0, steps[-1]], finish, 1.5, True, colour=GREY, legend="Finish"),
            *racers(
                heights("features learning_rate", descent_gaps), heights("features", newton_gaps)
            ),
        ]
        gap_axis = log_axis("Loss above the best", np.log10(RESOLUTION) - 0.5, 3)
        race = Panel("The race", axis("Step", -1, steps[-1] + 1), gap_axis, marks)

        def outcome(gaps: Array) -> str:
            if gaps[-1] < FINISH:
                return f"finishes at step {np.argmax(gaps < FINISH)}"
            return f"is still {gaps[-1]:.2g} above the best loss at step {steps[-1]}"

        reading = tabulate(
            "features learning_rate",
            stops,
            lambda i, j: (
                f"Newton {outcome(newton_gaps[i])}, with no rate to choose; "
                f"descent {outcome(descent_gaps[i][j])}."
            ),
        )
        presets = {
            "Ordinary rate": {"features": "standardised", "learning_rate": 1},
            "Well-tuned rate": {"features": "standardised", "learning_rate": 15},
            "Raw features": {"features": "raw", "learning_rate": 0.0005},
        }
        return Scene([tabulate("features", stops, maps.__getitem__), race], reading, presets)
