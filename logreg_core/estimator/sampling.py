"""Guess the coefficients and the Hessian of a large table from some of its rows."""

from __future__ import annotations

import numpy as np

from ..checks import Array
from .minimise import Curvature, downhill
from .problem import Problem, ridge_matrix


def fit_samples(
    problem: Problem, class_sizes: Array, beta: Array, few: int
) -> tuple[Array, Curvature]:
    """A rough fit to a few rows, improved on more of them, and the last Hessian seen."""
    more = min(problem.n_samples // 5, max(problem.n_samples // 20, 500 * problem.size))
    # The closer the sample is to the whole table, the less a second look at it saves.
    for wanted, close_enough in (few, 0.7), (more, 0.7 if more > 4 * few else 2.0):
        sample = sample_of(problem, class_sizes, wanted)
        here = sample.measure(beta)
        for _ in range(8):
            curvature = Curvature(here.hessian)
            if not curvature.invertible:
                return beta, curvature
            step = curvature.solve(here.gradient)
            beta = here.beta - step
            # What is left after so small a Newton step is less than the sample's own noise.
            within_noise = np.vdot(step, here.gradient) < 20 * problem.size / len(sample.codes)
            if within_noise or not sample.moves_scores_by_more_than(close_enough, here.beta, step):
                break
            here = downhill(sample, here, step)
    return beta, curvature


def sample_of(problem: Problem, class_sizes: Array, wanted: int) -> Problem:
    """Evenly spaced rows from each class, so that sorted rows and rare classes do no harm."""
    strides = np.maximum(class_sizes * problem.n_classes // wanted, 1).astype(int)
    by_class = [np.flatnonzero(problem.codes == k)[::s].copy() for k, s in enumerate(strides)]
    rows, taken = np.concatenate(by_class), [len(members) for members in by_class]
    features, counts = problem.features[rows], class_sizes / taken
    # A sample can be separated where the whole is not. This penalty, weak in any units, says
    # that crossing a column's whole range moves the score by about 4.
    # A few rows are enough, and NumPy reduces them fastest when they are stored by columns.
    ranges = np.ptp(np.asfortranarray(features[:: len(features) // 256 + 1]), axis=0)
    unseen = ranges == 0  # rare dummies, most likely
    ranges[unseen] = 1 + np.abs(features[0, unseen])
    ridge = np.diag(np.concatenate([[0], ranges / 4]) ** 2 * counts.min() / problem.n_samples)
    ridge = ridge_matrix(ridge, problem.n_classes)
    if problem.ridge is not None:
        ridge += problem.ridge
    return Problem(features, problem.codes[rows], problem.n_classes, ridge, counts.repeat(taken))


def look_uncorrelated(features: Array) -> bool:
    """With d uncorrelated standard columns, two rows' product has a mean square of d."""
    sample = features[:: max(1, len(features) // 100)]
    sample = (sample - sample.mean(axis=0)) / sample.std(axis=0)
    products = (sample @ sample.T)[np.triu_indices(len(sample), 1)]
    return bool(products.var() < 1.5 * features.shape[1])


def uncorrelated_hessian(problem: Problem, shares: Array) -> Array:
    """The Hessian at no slopes, if the columns were uncorrelated. For tables too wide to sample."""
    sample = problem.features[:: max(1, problem.n_samples // 1000)]
    means = np.concatenate([[1], sample.mean(axis=0)])
    products = np.outer(means, means) + np.diag(np.concatenate([[0], sample.var(axis=0)]))
    hessian = np.kron(np.diag(shares[1:]) - np.outer(shares[1:], shares[1:]), products)
    return hessian if problem.ridge is None else hessian + problem.ridge
