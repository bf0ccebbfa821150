"""What to tell a student whose answer passes, but may surprise them outside the checker."""

import numpy as np

from .attempt import Attempt
from .running import run


def remarks(attempt: Attempt) -> list[str]:
    found = []
    if any(call.warnings for call in attempt.extreme):
        found.append("On extreme inputs NumPy gives a RuntimeWarning, but your values are right.")
    for name in ("z", "features", "beta", "start"):
        if name in attempt.exercise.parameters and not works_on_integers(attempt, name):
            found.append(
                f"It would go wrong if `{name}` held integers, because a copy of an integer array "
                f"cannot hold fractions. `{name} = np.asarray({name}, dtype=float)` prevents that."
            )
    return found


def works_on_integers(attempt: Attempt, name: str) -> bool:
    whole = {name: lambda values: np.ceil(values).astype(int)}
    case = attempt.exercise.changed(attempt.ordinary[0].case, whole)
    return attempt.is_right(run(attempt.function, case).values, case)
