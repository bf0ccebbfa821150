import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import softmax


@pytest.fixture
def simulate():
    def simulated(n_rows=300, n_columns=3, n_classes=2, seed=0, lean=0.0):
        """Normal features called x0, x1..., and labels drawn from a softmax model of them."""
        random = np.random.default_rng(seed)
        X = random.normal(size=(n_rows, n_columns))
        z = X @ random.normal(0, n_columns**-0.5, (n_columns, n_classes))
        z[:, 0] += lean
        y = (softmax(z, axis=1).cumsum(axis=1) < random.random((n_rows, 1))).sum(axis=1)
        return pd.DataFrame(X).add_prefix("x"), y

    return simulated


@pytest.fixture
def assert_matches_statsmodels():
    def compare(summary, X, y, terms=None, rtol=1e-6):
        """The summary's rows for `terms` (or all of them) against statsmodels' fit to X and y."""
        design = pd.DataFrame(X).astype(float)
        design.insert(0, "intercept", 1.0)
        family = sm.Logit if len(np.unique(y)) == 2 else sm.MNLogit
        result = family(np.asarray(y), design.to_numpy()).fit(disp=False, tol=1e-11, maxiter=100)
        chosen = np.isin(design.columns, design.columns if terms is None else terms)
        if terms is not None:
            summary = summary[summary.index.get_level_values("term").isin(terms)]
        for column, expected in [("coef", result.params), ("std_err", result.bse)]:
            np.testing.assert_allclose(summary[column], expected[chosen].T.ravel(), rtol=rtol)

    return compare
