"""More features always fit the training rows better; held-out rows say when to stop."""

from typing import Any

import numpy as np

from ..checks import Array
from ..datasets import load_chips
from ..model import loss, row_losses, sigmoid
from ..penalty import penalised
from ..plots.palette import GREEN, GREY, PURPLE
from ..solvers import newton
from .examples import Scatter
from .kit import (
    Handles,
    Lab,
    Line,
    Panel,
    Points,
    Scene,
    Stops,
    by,
    contour_line,
    grid_over,
    log_axis,
    probability_image,
    slider,
    tabulate,
)

N_FOLDS = 5
LOSS_AXIS = log_axis("Mean loss (log scale)", -1.05, 0.65)


def penalty_path(X: Array, y: Array, penalties: Array) -> Array:
    """A column of β for each penalty. Each fit starts from the next stronger one's."""
    betas = [np.zeros(X.shape[1])]
    for l2 in penalties[::-1]:
        betas.append(newton(X, y, start=betas[-1], tolerance=1e-7, objective=penalised(l2)).beta)
    return np.transpose(betas[:0:-1])


def held_out_loss(X: Array, y: Array, penalties: Array) -> Array:
    scores = np.empty((len(y), len(penalties)))
    for fold in np.array_split(np.arange(len(y)), N_FOLDS):
        kept = np.delete(np.arange(len(y)), fold)
        scores[fold] = X[fold] @ penalty_path(X[kept], y[kept], penalties)
    return row_losses(scores, y[:, np.newaxis]).mean(axis=0)


class PolynomialLab(Lab):
    title = "Degree and penalty"

    def __init__(self, **settings: Any) -> None:
        chips = load_chips()
        names = ("Test 1", "Test 2"), ("Failed", "Passed")
        self.data = Scatter.of(chips[["test1", "test2"]], chips["passed"], *names)
        controls = [
            slider("degree", "Degree", range(1, 7), 1),
            slider("l2", "Penalty λ", [1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1], 1e-3),
        ]
        super().__init__(controls, settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        from sklearn.preprocessing import PolynomialFeatures  # slow to import

        data, penalties, model = self.data, stops["l2"], "degree l2"
        grid = grid_over(data.x, data.y, 64)
        maps, training, held_out, sizes = [], [], [], []
        for degree in stops["degree"]:
            expand = PolynomialFeatures(degree).fit_transform
            X = expand(data.features)
            betas = penalty_path(X, data.labels, penalties)
            maps.append((expand(grid.reshape(-1, 2)) @ betas).T.reshape(-1, *grid.shape[:2]))
            training.append(loss(betas, X, data.labels))
            held_out.append(held_out_loss(X, data.labels, penalties))
            sizes.append(X.shape[1])
        z, train, test = np.array(maps), np.array(training), np.array(held_out)

        boundary = tabulate(
            model, stops, lambda i, j: contour_line(grid, z[i, j], [0], legend="p = 0.5")
        )
        marks = [probability_image(model, sigmoid(z)), boundary, *data.points()]
        powers = np.log10(penalties)
        now = by("l2", powers)
        curves = [
            Line(by("l2", np.c_[powers, powers]), [-2, 1], 1.2, colour=GREY),
            Line(
                powers, by("degree", np.log10(train)), 3, True, colour=GREEN, legend="Training rows"
            ),
            Line(powers, by("degree", np.log10(test)), 3, colour=PURPLE, legend="Held-out rows"),
            Points(now, by(model, np.log10(train)), "s", 5.5, colour=GREEN),
            Points(now, by(model, np.log10(test)), "D", 5.5, colour=PURPLE),
        ]
        caption = f"Simulated chips. Held-out loss is by {N_FOLDS}-fold cross-validation."
        panels = [
            Panel("The fit", data.x, data.y, marks, caption=caption),
            Panel("Loss at this degree", log_axis("Penalty λ", -6.2, 0.2), LOSS_AXIS, curves),
        ]

        def reading(i: int, j: int) -> str:
            if test[i, j] < test.min() + 0.05:
                verdict = "about as good as these data allow"
            elif train[i, j] < train.flat[test.argmin()] + 0.05:
                verdict = "overfitting: it has learnt the noise"
            else:
                verdict = "underfitting: it is too stiff to follow the pattern"
            return (
                f"With {sizes[i]} coefficients the loss is {train[i, j]:.2f} on training rows and "
                f"{test[i, j]:.2f} on held-out rows, so the model is {verdict}."
            )

        presets = {
            "A straight line": {"degree": 1, "l2": 1e-3},
            "About right": {"degree": 2, "l2": 1e-3},
            "Overfitted": {"degree": 6, "l2": 1e-6},
            "Tamed by λ": {"degree": 6, "l2": 0.01},
            "Crushed by λ": {"degree": 6, "l2": 1},
        }
        return Scene(panels, tabulate(model, stops, reading), presets)
