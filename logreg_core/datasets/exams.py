"""The exam-admission data: a simulated cohort, or a file in the classic format."""

from os import PathLike

import pandas as pd

from .simulated import simulate_exams


def load_exams(path: str | PathLike[str] | None = None) -> pd.DataFrame:
    """Columns `exam1`, `exam2` and `admitted`. Without a path, 100 simulated applicants.

    The classic format has one applicant a line: two scores, then 0 or 1.
    """
    if path is None:
        return simulate_exams()
    return pd.read_csv(path, header=None, names=["exam1", "exam2", "admitted"])
