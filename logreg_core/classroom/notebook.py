"""What every notebook's first cell does."""

import numpy as np


def setup() -> None:
    """Print short numbers, and give figures the course's look."""
    np.set_printoptions(precision=4, suppress=True, legacy="1.25")
