"""Put features on one scale, and carry coefficients between the two scales."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .checks import Array, as_features, as_numbers

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Scaling(NamedTuple):
    """The mean and the standard deviation of each feature."""

    mean: Array
    std: Array

    def apply(self, features: ArrayLike) -> Array:
        """(x − mean) / std. New rows must be scaled just as the training rows were."""
        features = as_features(features)
        if features.shape[1] != len(self.mean):
            raise ValueError(
                f"features has shape {features.shape}, but needs {len(self.mean)} columns: "
                "the features that were standardised, without the column of ones."
            )
        return (features - self.mean) / self.std

    def raw_beta(self, beta: ArrayLike) -> Array:
        """The coefficients that give the same scores from the raw features."""
        beta = as_numbers(beta, "beta")
        slopes = (beta[1:].T / self.std).T
        return np.concatenate([beta[:1] - self.mean @ slopes, slopes])

    def standardised_beta(self, beta: ArrayLike) -> Array:
        """The inverse of `raw_beta`."""
        beta = as_numbers(beta, "beta")
        return np.concatenate([beta[:1] + self.mean @ beta[1:], (beta[1:].T * self.std).T])


def standardise(features: ArrayLike) -> tuple[Array, Scaling]:
    """The features shifted and stretched to mean 0 and standard deviation 1, and that scaling."""
    features = as_features(features)
    constant = np.flatnonzero(np.ptp(features, axis=0) == 0)
    if constant.size:
        raise ValueError(
            f"Column {constant[0]} is constant, so it has no spread to divide by. "
            "Standardise the features first, and call add_intercept afterwards."
        )
    scaling = Scaling(features.mean(axis=0), features.std(axis=0))
    return scaling.apply(features), scaling
