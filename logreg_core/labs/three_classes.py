"""Three scores become three probabilities, and only the differences between the scores matter."""

from typing import Any

import numpy as np

from ..model import add_intercept
from ..multiclass import SOFTMAX, one_hot, softmax
from ..penalty import penalised
from ..plots.palette import CLASS_COLOURS, PURPLE, class_tint
from ..solvers import newton
from .examples import penguins
from .kit import (
    Axis,
    Boxes,
    Handle,
    Handles,
    Image,
    Lab,
    Labels,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Stops,
    Text,
    axis,
    axis_around,
    by,
    contour_line,
    grid_over,
    slider,
    tabulate,
)

SPECIES = "Adelie", "Chinstrap", "Gentoo"
L2 = 0.01


class SoftmaxLab(Lab):
    title = "Three species"

    def __init__(self, **settings: Any) -> None:
        self.data = penguins({name: k for k, name in enumerate(SPECIES)}, SPECIES)
        X, Y = add_intercept(self.data.features), one_hot(self.data.labels, 3)
        beta = newton(X, Y, objective=penalised(L2, SOFTMAX)).beta
        self.beta = beta - beta.mean(axis=1, keepdims=True)
        controls = [
            slider("flipper", "Flipper (mm)", range(172, 232), 190),
            slider("bill", "Bill (mm)", np.arange(64, 119) / 2, 41, ".1f"),
            slider("shift", "Add to every score", range(-6, 7, 3), 0),
        ]
        super().__init__(controls, settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        data, beta, penguin = self.data, self.beta, "flipper bill"
        grid = grid_over(data.x, data.y, 120)
        scores = beta[0] + grid @ beta[1:]
        leads = [scores[..., k] - np.delete(scores, k, axis=-1).max(axis=-1) for k in range(3)]
        confidence = np.clip(2 * softmax(scores).max(axis=-1) - 1, 0, 1)
        here = by("flipper", stops["flipper"]), by("bill", stops["bill"])
        marks = [
            Image(class_tint(scores.argmax(axis=-1), confidence)),
            *(contour_line(grid, lead, [0], width=2) for lead in leads),
            *data.points(size=3),
            Points(*here, "D", 5, colour=PURPLE),
        ]

        z = beta[0] + stops["flipper"][:, None, None] * beta[1] + stops["bill"][:, None] * beta[2]
        shifted = z[:, :, np.newaxis] + stops["shift"][:, np.newaxis]
        p = softmax(shifted)

        def bars(heights: Any) -> list[Mark]:
            return [
                Boxes(k - 0.35, 0, k + 0.35, by(f"{penguin} shift", heights[..., k]), colour=colour)
                for k, colour in enumerate(CLASS_COLOURS)
            ]

        shown = p[:, :, 0]
        values = Labels(
            np.arange(3), by(penguin, shown + 0.07), by(penguin, np.char.mod("%.2f", shown))
        )
        species = Axis("Species", -0.6, 2.6, [0, 1, 2], ["Adelie", "Chinstr.", "Gentoo"])
        zero = Line([-1, 3], [0, 0], 1)
        handle = Handle("Penguin", *here, ["flipper", "bill"])
        caption = f"Drag the ring, or use the sliders. Fitted to all the penguins with λ = {L2}."
        panels = [
            Panel("Likeliest species", data.x, data.y, marks, handle, caption),
            Panel("Scores", species, axis_around("Score z", shifted), [*bars(shifted), zero]),
            Panel("Probabilities", species, axis("Probability", 0, 1.15), [*bars(p), values]),
        ]
        reading = Text(
            [
                tabulate(penguin, stops, lambda i, j: SPECIES[z[i, j].argmax()]),
                " has the highest score and so the highest probability, ",
                by(penguin, np.char.mod("%.2f", shown.max(axis=-1))),
                "; adding the same amount to all three scores changes no probability.",
            ]
        )
        i, j = np.unravel_index(shown.max(axis=-1).argmin(), z.shape[:2])
        tie = {"flipper": stops["flipper"][i], "bill": stops["bill"][j]}
        presets = {
            "A clear Gentoo": {"flipper": 220, "bill": 48},
            "Two-way doubt": {"flipper": 188, "bill": 43.5},
            "Three-way doubt": tie,
            "Shifted by 6": tie | {"shift": 6},
        }
        return Scene(panels, reading, presets)
