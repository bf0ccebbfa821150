"""Add bill length to the model, and the flipper's coefficient changes sign."""

from typing import Any

import numpy as np

from ..model import add_intercept, sigmoid
from ..plots.palette import GREY, PURPLE
from ..solvers import newton
from .examples import penguins
from .kit import (
    PROBABILITY_AXIS,
    Boxes,
    Handles,
    Lab,
    Line,
    Mark,
    Panel,
    Scene,
    Stops,
    by,
    class_points,
    number,
    options,
    shading,
    slider,
    tabulate,
)

ALONE, BOTH = "flipper alone", "flipper and bill"
BAND = 2  # mm on either side of the chosen bill length


class SignFlipLab(Lab):
    title = "A sign that flips"

    def __init__(self, **settings: Any) -> None:
        self.data = penguins({"Adelie": 0, "Chinstrap": 1}, ("Adelie", "Chinstrap"))
        bill = slider("bill", "Bill held at (mm)", np.arange(72, 105) / 2, 44, ".1f")
        super().__init__([options("model", "Model", [ALONE, BOTH]), bill], settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        data, bills = self.data, stops["bill"]
        X, y = add_intercept(data.features), data.labels
        fits = {ALONE: [*newton(X[:, :2], y).beta, 0], BOTH: newton(X, y).beta}
        betas = np.array([fits[model] for model in stops["model"]])
        uses_bill = stops["model"] == BOTH

        low, high = by("bill", bills - BAND), by("bill", bills + BAND)
        band = Boxes(data.x.low, low, data.x.high, high, colour=GREY, opacity=0.25)
        marks = [shading("model", betas, data.x, data.y), band, *data.points(size=3.8)]

        flippers = np.linspace(data.x.low, data.x.high, 40)
        b0, b1, b2 = betas.T[..., np.newaxis, np.newaxis]
        curves = sigmoid(b0 + b1 * flippers + b2 * bills[:, np.newaxis])

        def compared(m: int, i: int, k: int) -> Mark:
            rows = (np.abs(X[:, 2] - bills[i]) <= BAND) | ~uses_bill[m]
            return class_points(X[rows, 1], y[rows], y[rows], data.names, opacity=0.7)[k]

        profile = [
            Line(flippers, by("model bill", curves), 3, colour=PURPLE, legend="P(Chinstrap)"),
            *(tabulate("model bill", stops, lambda m, i, k=k: compared(m, i, k)) for k in range(2)),
        ]
        title = by("model", np.where(uses_bill, "Penguins in the grey band", "All penguins"))
        panels = [
            Panel("Adelie against Chinstrap", data.x, data.y, marks),
            Panel(title, data.x, PROBABILITY_AXIS, profile),
        ]

        def reading(m: int, i: int) -> str:
            coefficient = f"The flipper coefficient is {number(betas[m, 1], '+.3f')}"
            if uses_bill[m]:
                return (
                    f"{coefficient}: among penguins whose bill is {bills[i]:g} mm, a longer "
                    "flipper makes a Chinstrap less likely."
                )
            return (
                f"{coefficient}: knowing nothing else, a longer flipper makes a Chinstrap more "
                "likely. This model ignores the bill, so moving the band changes nothing."
            )

        presets = {
            "Flipper alone": {"model": ALONE},
            "Add the bill": {"model": BOTH, "bill": 44},
            "Longer bills": {"model": BOTH, "bill": 46.5},
        }
        return Scene(panels, tabulate("model bill", stops, reading), presets)
