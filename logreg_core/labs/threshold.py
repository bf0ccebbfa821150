"""One threshold, seen three ways, and how the cost of a miss moves the best one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..checks import Array, as_labels, as_numbers, check_same_rows
from ..datasets import load_tumours
from ..model import add_intercept, predict_proba
from ..plots.palette import BLUE, GREY, ORANGE, PURPLE
from ..solvers import newton
from .kit import (
    Axis,
    Boxes,
    Handle,
    Handles,
    Lab,
    Labels,
    Line,
    Panel,
    Points,
    Scene,
    Stops,
    axis,
    by,
    slider,
    tabulate,
)

COSTS = 0.1, 0.25, 0.5, 1, 2, 4, 9, 19


def tumour_predictions() -> tuple[Array, Array]:
    """Fit on every other tumour, and predict the rest."""
    tumours = load_tumours()
    X, y = add_intercept(tumours[["mean radius", "mean texture"]]), tumours["malignant"].to_numpy()
    return y[1::2], predict_proba(newton(X[::2], y[::2]).beta, X[1::2])


class ThresholdLab(Lab):
    """`y` holds 0/1 labels and `p` the predicted probabilities of 1. `names` name 0 and 1."""

    title = "Choosing a threshold"

    def __init__(
        self, y: Any = None, p: Any = None, names: Sequence[object] | None = None, **settings: Any
    ) -> None:
        if y is None and p is None:
            (y, p), names = tumour_predictions(), names or ("benign", "malignant")
        check_same_rows(p, y, "p")
        p = as_numbers(p, "p")
        if p.ndim != 1 or not np.all((p >= 0) & (p <= 1)):
            raise ValueError(
                "p must hold one probability, from 0 to 1, for each row. "
                "From predict_proba's two columns, take [:, 1]."
            )
        y = as_labels(y, len(p))
        self.by_class = np.sort(p[y == 0]), np.sort(p[y == 1])
        if not all(map(len, self.by_class)):
            raise ValueError("y holds only one class. A threshold needs both to choose between.")
        self.names = [str(name) for name in (("y = 0", "y = 1") if names is None else names)]
        controls = [
            slider("threshold", "Threshold", np.arange(101) / 100, 0.5, ".2f"),
            slider("cost", "A miss costs (false alarms)", COSTS, 1),
        ]
        super().__init__(controls, settings)

    def compute(self, stops: Stops, handles: Handles) -> Scene:
        cuts, costs = stops["threshold"], stops["cost"]
        n_negative, n_positive = map(len, self.by_class)
        cleared, missed = (np.asarray(np.searchsorted(p, cuts)) for p in self.by_class)
        alarms, caught = n_negative - cleared, n_positive - missed
        mean_cost = (alarms + costs[:, np.newaxis] * missed) / (n_negative + n_positive)
        theory, now = 1 / (1 + costs), by("threshold", cuts)

        edges = np.linspace(0, 1, 11)
        down, up = (np.histogram(p, edges)[0] / len(p) for p in self.by_class)
        top = 1.32 * max(down.max(), up.max())
        counts = tabulate(
            "threshold",
            stops,
            lambda i: np.array([f"{missed[i]:,} missed", f"{cleared[i]:,} cleared"]),
        )
        flagged = tabulate(
            "threshold",
            stops,
            lambda i: np.array([f"{caught[i]:,} caught", f"{alarms[i]:,} false"]),
        )
        rows = 0.88 * np.array([top, -top])
        histogram = [
            Boxes(
                edges[:-1] + 0.003,
                0,
                edges[1:] - 0.003,
                up,
                colour=ORANGE,
                legend=f"{self.names[1]} (up)",
            ),
            Boxes(
                edges[:-1] + 0.003,
                0,
                edges[1:] - 0.003,
                -down,
                colour=BLUE,
                legend=f"{self.names[0]} (down)",
            ),
            Line(by("threshold", np.c_[cuts, cuts]), [-0.78 * top, 0.78 * top], colour=PURPLE),
            Labels(-0.02, rows, counts, "left"),
            Labels(1.02, rows, flagged, "right"),
        ]
        share = axis("Share of class", -top, top)
        share.tick_labels = [text.lstrip("−") for text in share.tick_labels]

        false_rate, recall = alarms / n_negative, caught / n_positive
        roc = [
            Line([0, 1], [0, 1], 1.2, True, colour=GREY, legend="Guessing"),
            Line(np.append(false_rate, 0), np.append(recall, 0), legend="Model"),
            Points(by("threshold", false_rate), by("threshold", recall), "D", 6, colour=PURPLE),
        ]
        bill = [
            Line(
                by("cost", np.c_[theory, theory]),
                [0, 20],
                1.5,
                True,
                colour=GREY,
                legend="Best in theory",
            ),
            Line(cuts, by("cost", mean_cost), legend="These rows"),
            Points(now, by("cost threshold", mean_cost), "D", 6, colour=PURPLE),
        ]
        height = tabulate(
            "cost", stops, lambda j: axis("Cost per row", 0, 1.08 * mean_cost[j].max())
        )
        handle = Handle("Threshold", now, 0, ["threshold"])
        panels = [
            Panel("Predictions", unit_axis("Predicted probability"), share, histogram, handle),
            Panel("ROC curve", unit_axis("False-alarm rate"), unit_axis("Recall"), roc),
            Panel("Mean cost", unit_axis("Threshold"), height, bill),
        ]

        def reading(j: int, i: int) -> str:
            n_flagged = caught[i] + alarms[i]
            precision = f"is {caught[i] / n_flagged:.2f}" if n_flagged else "is undefined"
            return (
                f"Recall is {recall[i]:.2f}, precision {precision} and the mean cost is "
                f"{mean_cost[j, i]:.3f}; at this price of a miss, the best threshold in theory "
                f"is 1 / (1 + {costs[j]:g}) = {theory[j]:.2f}."
            )

        presets = {
            "Equal costs": {"cost": 1, "threshold": 0.5},
            "Misses cost 9": {"cost": 9, "threshold": 0.5},
            "Move the threshold": {"cost": 9, "threshold": 0.1},
            "Flag everyone": {"cost": 9, "threshold": 0},
        }
        return Scene(panels, tabulate("cost threshold", stops, reading), presets)


def unit_axis(label: str) -> Axis:
    return Axis(label, -0.05, 1.05, [0, 0.5, 1], ["0", "0.5", "1"])
