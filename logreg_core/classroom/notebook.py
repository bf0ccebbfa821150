"""What every notebook's first cell does."""

import sys


def setup() -> None:
    """Print short numbers, and give figures the course's look. Call it after the imports."""
    # Imported here so that the logreg-course command, in this package too, starts at once.
    import matplotlib as mpl
    import numpy as np

    from ..plots.figures import STYLE

    np.set_printoptions(precision=4, suppress=True, legacy="1.25")
    mpl.rcParams.update(STYLE)
    if "altair" in sys.modules:  # slow to import, so only for the notebooks that use it
        from ..plots import charts

        charts.enable()
