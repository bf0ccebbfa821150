"""Watch a model learn, and try each kind of control that the labs have."""

from typing import Any

import numpy as np

from ..model import add_intercept
from ..plots.palette import BLUE, PURPLE
from ..scaling import standardise
from .examples import exams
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
    shading,
    step_slider,
    tabulate,
)
from .runs import descent_path

NEWCOMER = "One more rejected applicant"
POOR_GUESS = 0, 1.5, -1.5


class FirstLookLab(Lab):
    title = "A first look"

    def __init__(self, **settings: Any) -> None:
        self.data = exams()
        super().__init__([step_slider(range(41), 0)], settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        data, steps = self.data, stops["step"]
        newcomer = new_x, new_y = handles.get(NEWCOMER, (48, 52))
        standardised, scaling = standardise(np.vstack([data.features, newcomer]))
        X, y = add_intercept(standardised), np.append(data.labels, 0)
        betas = descent_path(np.array(POOR_GUESS), X, y, 0.7, steps[-1])
        mistakes = ((betas @ X.T >= 0) != y).sum(axis=1)

        boundary = shading("step", scaling.raw_beta(betas.T).T, data.x, data.y)
        marks = [boundary, *data.points(), Points(new_x, new_y, colour=BLUE)]
        caption = "Simulated applicants. Deeper shading is a surer model. Drag the ring to retrain."
        handle = Handle(NEWCOMER, new_x, new_y)
        history = Line(steps, mistakes, upto=by("step", steps + 1), tip=True, colour=PURPLE)
        panels = [
            Panel("Who is admitted?", data.x, data.y, marks, handle, caption),
            Panel("Mistakes", axis("Step", -1, 41), axis("On the wrong side", 0, 60), [history]),
        ]
        reading = tabulate(
            "step",
            stops,
            lambda t: (
                f"At step {t} the line puts {mistakes[t]} of the {len(y)} applicants on the "
                "wrong side."
            ),
        )
        presets = {"First guess": {"step": 0}, "Learning": {"step": 5}, "Trained": {"step": 40}}
        return Scene(panels, reading, presets)
