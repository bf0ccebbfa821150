"""The model, its loss, and the loss's first two derivatives.

X is the design matrix, of shape (N, d + 1), with its column of ones first. y holds N labels, each
0 or 1. beta holds d + 1 coefficients, the intercept first. To try many models at once, give
`predict_proba`, `loss` or `gradient` a beta with one column for each.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .checks import Array, as_design, as_features, as_numbers, as_problem

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def add_intercept(features: ArrayLike) -> Array:
    """The design matrix: a column of ones, then the features."""
    features = as_features(features)
    return np.column_stack([np.ones(len(features)), features])


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ), which turns a score into a probability."""
    z = as_numbers(z, "z")
    # e⁻ᶻ overflows for very negative z, so there we use the equal form eᶻ / (1 + eᶻ).
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def predict_proba(beta: ArrayLike, X: ArrayLike) -> Array:
    """p = σ(Xβ), each row's probability that y = 1."""
    beta, X = as_design(beta, X)
    return sigmoid(X @ beta)


def row_losses(z: Array, y: Array) -> Array:
    """log(1 + eᶻ) − yz, the loss of each row."""
    # That equals log(1 + eʷ), where w is z for y = 0 and −z for y = 1: nothing to cancel.
    wrongness = (1 - 2 * y) * z
    # Taking max(w, 0) outside the logarithm keeps the exponential from overflowing.
    return np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(wrongness)))


def residuals(z: Array, y: Array) -> Array:
    """p − y, the slope of each row's loss with respect to its score."""
    # For y = 1 this is −σ(−z), which keeps its digits where p would round to 1.
    sign = 1 - 2 * y
    return sign * sigmoid(sign * z)


def curvatures(z: Array) -> Array:
    """p(1 − p), the second derivative of each row's loss with respect to its score."""
    smaller = sigmoid(-np.abs(z))  # the smaller of p and 1 − p is the accurate one
    return smaller * (1 - smaller)


def loss(beta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float | Array:
    """L = mean(log(1 + eᶻ) − yz), the mean cross-entropy."""
    beta, X, y = as_problem(beta, X, y)
    return row_losses(X @ beta, y).mean(axis=0)


def gradient(beta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """∇L = Xᵀ(p − y) / N."""
    beta, X, y = as_problem(beta, X, y)
    return X.T @ residuals(X @ beta, y) / len(X)


def hessian(beta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """H = Xᵀ diag(p(1 − p)) X / N. The labels drop out of it."""
    beta, X, y = as_problem(beta, X, y)
    if beta.ndim != 1:
        raise ValueError(f"beta has shape {beta.shape}, but must be flat. Use np.ravel(beta).")
    return (X.T * curvatures(X @ beta)) @ X / len(X)
