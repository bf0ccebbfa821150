"""How far to trust an unpenalised fit: Wald standard errors, intervals and p-values."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from .checks import Array, as_numbers
from .model import hessian

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def covariance(H: Array, n_samples: int) -> Array:
    """(N H)⁻¹, the estimate's covariance. N undoes the mean in the loss."""
    # Scaling H to a unit diagonal takes the features' units out of the rounding error.
    scale = np.outer(np.sqrt(np.diag(H)), np.sqrt(np.diag(H)))
    if not scale.all() or np.linalg.cond(H / scale) > 1e14:
        raise ValueError(
            "The Hessian cannot be inverted, so there are no standard errors: "
            "the columns are collinear, or the classes are separated."
        )
    return np.linalg.inv(H / scale) / scale / n_samples


def standard_errors(beta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """The standard error of each coefficient, where beta is the maximum-likelihood fit."""
    return np.sqrt(np.diag(covariance(hessian(beta, X, y), np.size(y))))


def confidence_interval(
    estimate: ArrayLike, std_err: ArrayLike, level: float = 0.95
) -> tuple[Array, Array]:
    """estimate ± 1.96 standard errors, or the multiple that suits another level."""
    from statistics import NormalDist  # slow to import, and needed only here

    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level}.")
    estimate = as_numbers(estimate, "estimate")
    margin = NormalDist().inv_cdf((1 + level) / 2) * as_numbers(std_err, "std_err")
    return estimate - margin, estimate + margin


def p_values(z: ArrayLike) -> Array:
    """The chance that a standard normal lies further from 0 than z = estimate / standard error."""
    return np.vectorize(math.erfc, otypes=[float])(np.abs(as_numbers(z, "z")) / math.sqrt(2))
