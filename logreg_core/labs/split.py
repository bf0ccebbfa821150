"""Split the penguins again and again, and see how much of an accuracy is luck."""

from typing import Any

import numpy as np

from ..model import add_intercept
from ..penalty import penalised
from ..plots.palette import GREY, PURPLE
from ..solvers import newton
from .examples import penguins
from .kit import (
    Boxes,
    Handles,
    Lab,
    Panel,
    Points,
    Scene,
    Stops,
    axis,
    by,
    shading,
    slider,
    tabulate,
)


class SplitLab(Lab):
    title = "One split among many"

    def __init__(self, **settings: Any) -> None:
        self.data = penguins({"Adelie": 0, "Gentoo": 0, "Chinstrap": 1}, ("Other", "Chinstrap"))
        super().__init__([slider("seed", "random_state", range(201), 42)], settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        from sklearn.model_selection import train_test_split  # slow to import

        data, seeds = self.data, stops["seed"]
        X, y = add_intercept(data.features), data.labels
        splits = [train_test_split(np.arange(len(y)), test_size=0.3, random_state=s) for s in seeds]
        trains, tests = (np.array(side) for side in zip(*splits, strict=True))
        default = penalised(1 / trains.shape[1])  # scikit-learn's, as the notebook fits it
        start = newton(X, y).beta
        betas = np.array([newton(X[i], y[i], start=start, objective=default).beta for i in trains])
        wrong = (np.einsum("srj,sj->sr", X[tests], betas) > 0) != y[tests]
        accuracy = 100 - 100 * wrong.mean(axis=1)

        rings = np.where(wrong[..., np.newaxis], data.features[tests], np.nan)
        by_class = [data.points(rows) for rows in tests]
        marks = [
            shading("seed", betas, data.x, data.y),
            *(tabulate("seed", stops, lambda s, k=k: by_class[s][k]) for k in range(2)),
            Points(
                by("seed", rings[..., 0]), by("seed", rings[..., 1]), "o", 9, True, legend="Wrong"
            ),
        ]
        scores, which, counts = np.unique(accuracy.round(), return_inverse=True, return_counts=True)
        left, right, height = (by("seed", v[which]) for v in (scores - 0.4, scores + 0.4, counts))
        bars = [
            Boxes(
                scores - 0.4, 0, scores + 0.4, counts, colour=GREY, opacity=0.5, legend="All splits"
            ),
            Boxes(left, 0, right, height, colour=PURPLE, legend="Scores as this split does"),
        ]
        spread = (
            axis("Test accuracy (%)", scores[0] - 1, 100.5),
            axis("Splits", 0, 1.1 * counts.max()),
        )
        panels = [
            Panel(f"The {tests.shape[1]} test penguins", data.x, data.y, marks),
            Panel(f"{len(seeds)} splits", *spread, bars),
        ]
        reading = tabulate(
            "seed",
            stops,
            lambda s: (
                f"This split scores {accuracy[s]:.0f}%; {np.sum(accuracy >= accuracy[s])} splits "
                f"do at least as well, and the mean of all {len(seeds)} is "
                f"{accuracy.mean():.0f}%: the same method on the same penguins."
            ),
        )
        order = seeds[np.argsort(accuracy, kind="stable")]
        picks = {
            "Our split": 42,
            "Typical": order[len(order) // 2],
            "Worst": order[0],
            "Best": order[-1],
        }
        return Scene(panels, reading, {name: {"seed": seed} for name, seed in picks.items()})
