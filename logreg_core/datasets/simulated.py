"""Small simulated data sets. They use RandomState because NumPy promises never to change it."""

import numpy as np
import pandas as pd

from ..model import add_intercept, predict_proba, sigmoid

# The fit to the classic exam data, from which the simulated cohort is drawn.
EXAM_TRUE_BETA = (-25.16133, 0.206232, 0.201472)


def simulate_exams() -> pd.DataFrame:
    random = np.random.RandomState(17)
    scores = random.uniform(30, 100, (100, 2)).round(1)
    admitted = random.uniform(size=100) < predict_proba(EXAM_TRUE_BETA, add_intercept(scores))
    return pd.DataFrame(scores, columns=["exam1", "exam2"]).assign(admitted=admitted.astype(int))


def load_study_hours() -> pd.DataFrame:
    """20 simulated students: `hours` of study, and `passed` with probability σ(−5 + 0.8 hours)."""
    random = np.random.RandomState(9)
    hours = np.arange(1, 21) / 2
    passed = random.uniform(size=20) < sigmoid(-5 + 0.8 * hours)
    return pd.DataFrame({"hours": hours, "passed": passed.astype(int)})


def load_chips() -> pd.DataFrame:
    """80 simulated microchips, which tend to have `passed` when `test1` and `test2` are near 0."""
    random = np.random.RandomState(5)
    tests = random.uniform(-1, 1, (80, 2)).round(2)
    passed = random.uniform(size=80) < sigmoid(4 - 6.5 * (tests**2).sum(axis=1))
    return pd.DataFrame(tests, columns=["test1", "test2"]).assign(passed=passed.astype(int))
