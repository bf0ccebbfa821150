"""Say in a sentence what a run of gradient descent did, and why."""

from typing import NamedTuple

import numpy as np

from ..checks import Array
from ..trace import judge
from .landscape import Landscape

CLOSE = 0.001  # a loss this near the best counts as having arrived


class Verdict(NamedTuple):
    kind: str
    why: str

    @property
    def sentence(self) -> str:
        return f"{self.kind}: {self.why}."


def describe_run(
    land: Landscape, rate: float, steps: Array, betas: Array, losses: Array
) -> Verdict:
    gaps, last = losses - land.best_loss, f"{steps[-1]:,}"
    if not np.isfinite(losses[-1]):
        return Verdict("Diverging", "the gradient overflowed, so the run has no numbers left")
    if not land.has_optimum:
        return Verdict(
            "No optimum",
            "a line splits the classes, apart from any rows on it, so the loss has no lowest "
            f"point for any rate to reach; after {last} steps the loss is {losses[-1]:.3g}",
        )
    limit = land.settling_limit
    if rate > limit:
        return Verdict(
            "Never settling",
            f"from a rate of about {limit:.3g} upwards, a step across the steepest direction at "
            "the optimum overshoots by more than it corrects, so the path is thrown out again",
        )
    moves = np.diff(betas, axis=0)
    # Only steps that still matter: near the optimum, rounding turns the path every which way.
    turns_back = ((moves[1:] * moves[:-1]).sum(axis=1) < 0) & (gaps[1:-1] > 1e-9)
    if gaps[-2:].max() < CLOSE:
        arrival = steps[np.flatnonzero(gaps >= CLOSE).max(initial=-1) + 1]
        arrived = f"from step {arrival:,} the loss stays within {CLOSE} of the best"
        if turns_back.sum() > 1 or np.diff(losses).max() > 1e-9:
            return Verdict(
                "Overshooting",
                "steps jump across the valley, but the jumps shrink and the path settles; "
                + arrived,
            )
        return Verdict("Converging", f"every step goes downhill and makes headway, and {arrived}")
    if judge(betas, losses, converged=False) != "out of steps":
        return Verdict(
            "Still bouncing",
            f"after {last} steps the path is still jumping across the valley, because the rate "
            "is too large for the steep ground that it is crossing",
        )
    cause = (
        f"the valley is long, and so narrow that no rate above {limit:.2g} can settle"
        if land.is_narrow
        else "each step is too short for the distance to go"
    )
    return Verdict(
        "Crawling", f"after {last} steps the loss is still {gaps[-1]:.2g} above the best; {cause}"
    )


def describe_wrong_gradient(
    land: Landscape, rate: float, steps: Array, betas: Array, losses: Array
) -> Verdict:
    ending = (
        f"after {steps[-1]:,} steps the loss is {losses[-1]:.3g}, and the best is "
        f"{land.best_loss:.3g}"
        if np.isfinite(losses[-1])
        else "the coefficients have stopped being numbers"
    )
    kind = "Arrived anyway" if losses[-1] < land.best_loss + CLOSE else "Off course"
    return Verdict(kind, f"your function is not the gradient of the loss; {ending}")
