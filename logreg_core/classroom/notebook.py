"""What every notebook's first cell does."""

import sys


def setup() -> None:
    """Set up short numbers, the course's look and one thread. Call it after the imports."""
    # Imported here so that the logreg-course command, in this package too, starts at once.
    import matplotlib as mpl
    import numpy as np
    from threadpoolctl import threadpool_limits

    from ..plots.figures import STYLE

    np.set_printoptions(precision=4, suppress=True, legacy="1.25")
    mpl.rcParams.update(STYLE)
    # On a busy or shared machine, threads that wait for each other slow small fits a hundredfold.
    threadpool_limits(1)
    if "altair" in sys.modules:  # slow to import, so only for the notebooks that use it
        from ..plots import charts

        charts.enable()
