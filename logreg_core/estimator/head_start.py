"""Get near the answer cheaply, so that a large table needs only one full Hessian.

Nothing here decides the result. A poor guess costs time, and Newton's method then corrects it.
"""

from __future__ import annotations

import numpy as np

from ..checks import Array
from .minimise import WORTH_SHORTCUTS, Curvature, downhill, quasi_newton
from .problem import Point, Problem, ridge_matrix


def first_point(problem: Problem, class_sizes: Array) -> Point:
    """Where Newton's method starts: a guess, if it beats the model that has no slopes."""
    beta = np.zeros(problem.shape)
    beta[:, 0] = np.log(class_sizes[1:] / class_sizes[0])
    if problem.n_samples * problem.size <= WORTH_SHORTCUTS:
        return problem.measure(beta)
    shares, few = class_sizes / problem.n_samples, max(30 * problem.size, 600)
    if few <= problem.n_samples // 8:
        guess, curvature = fit_samples(problem, class_sizes, beta, few)
    elif problem.size > 100:
        guess, curvature = beta, Curvature(uncorrelated_hessian(problem, shares))
    else:
        return problem.measure(beta)
    if curvature.invertible:
        there = problem.measure(quasi_newton(problem, guess, problem.gradient(guess), curvature))
        if there.loss <= -shares @ np.log(shares):  # the loss with no slopes
            return there
    return problem.measure(beta)


def fit_samples(
    problem: Problem, class_sizes: Array, beta: Array, few: int
) -> tuple[Array, Curvature]:
    """A rough fit to a few rows, then one Newton step on more of them, and that step's Hessian."""
    more = min(problem.n_samples // 5, max(problem.n_samples // 20, 400 * problem.size))
    sample = sample_of(problem, class_sizes, few)
    here = sample.measure(beta)
    for _ in range(12):
        curvature = Curvature(here.hessian)
        step = curvature.solve(here.gradient) if curvature.invertible else np.zeros_like(beta)
        if not np.vdot(step, here.gradient) > 0.05 * here.loss:
            break
        here = downhill(sample, here, step)
    here = sample_of(problem, class_sizes, more).measure(here.beta - step)
    curvature = Curvature(here.hessian)
    step = curvature.solve(here.gradient) if curvature.invertible else 0 * step
    return here.beta - step, curvature


def sample_of(problem: Problem, class_sizes: Array, wanted: int) -> Problem:
    """Evenly spaced rows from each class, so that sorted rows and rare classes do no harm."""
    strides = np.maximum(class_sizes * problem.n_classes // wanted, 1).astype(int)
    by_class = [np.flatnonzero(problem.codes == k)[::s].copy() for k, s in enumerate(strides)]
    rows, taken = np.concatenate(by_class), [len(members) for members in by_class]
    features, counts = problem.features[rows], class_sizes / taken
    # A sample can be separated where the whole is not. This penalty, weak in any units, says
    # that crossing a column's whole range moves the score by about 4.
    ranges = np.concatenate([[0], column_ranges(features)])
    ridge = np.diag((ranges / 4) ** 2 * counts.min() / problem.n_samples)
    ridge = ridge_matrix(ridge, problem.n_classes)
    if problem.ridge is not None:
        ridge += problem.ridge
    return Problem(features, problem.codes[rows], problem.n_classes, ridge, counts.repeat(taken))


def column_ranges(features: Array) -> Array:
    # NumPy is slow to reduce down the columns of a narrow table that is stored by rows.
    return np.ptp(np.asfortranarray(features) if features.shape[1] < 32 else features, axis=0)


def uncorrelated_hessian(problem: Problem, shares: Array) -> Array:
    """The Hessian at no slopes, if the columns were uncorrelated. For tables too wide to sample."""
    sample = problem.features[:: max(1, problem.n_samples // 1000)]
    means = np.concatenate([[1], sample.mean(axis=0)])
    products = np.outer(means, means) + np.diag(np.concatenate([[0], sample.var(axis=0)]))
    hessian = np.kron(np.diag(shares[1:]) - np.outer(shares[1:], shares[1:]), products)
    return hessian if problem.ridge is None else hessian + problem.ridge
