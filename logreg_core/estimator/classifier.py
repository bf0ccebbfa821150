"""The estimator that users meet."""

from __future__ import annotations

import warnings
from contextlib import nullcontext
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from ..checks import Array, check_same_rows
from ..model import sigmoid
from ..multiclass import softmax
from .fitting import Fit, fit
from .inputs import Labels, check_features, check_training
from .problem import with_reference
from .report import summary_table, troubles
from .threads import own_threads


class LogisticClassifier(ClassifierMixin, BaseEstimator):
    """Logistic regression for two or more classes, by maximum likelihood unless `l2` is set.

    Parameters
    ----------
    l2 : float, default 0
        λ in the penalty (λ/2) Σ βⱼ², which is added to the mean loss and spares the intercept.
        A penalty depends on the features' units, so standardise them first.

    Attributes
    ----------
    classes_ : the labels, sorted.
    coef_, intercept_ : one row for two classes, or else one for each class, summing to zero.
        They always give the fitted probabilities. Read `summary()` to interpret them.
    warnings_ : what `fit` warned of, as a list of sentences. Empty after a healthy fit.
    """

    classes_: Labels
    coef_: Array
    intercept_: Array
    warnings_: list[str]
    _fit: Fit

    def __init__(self, l2: float = 0.0) -> None:
        self.l2 = l2

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to features X, without a column of ones, and labels y of any kind."""
        self.__dict__.pop("_fit", None)  # a refused refit must not leave the old model answering
        if not (isinstance(self.l2, Real) and 0 <= float(self.l2) < np.inf):
            raise ValueError(f"l2 must be zero or a positive number, not {self.l2!r}.")
        training = check_training(self, X, y)
        threads = own_threads() if training.features.size > 5_000 else nullcontext()
        with threads, np.errstate(all="ignore"):  # a trial step that overflows is turned down
            self._fit = fit(training, float(self.l2))
        beta = self._fit.beta
        if len(training.classes) > 2:
            beta = with_reference(beta)
            beta -= beta.mean(axis=0)
        self.classes_ = training.classes
        self.intercept_, self.coef_ = beta[:, 0].copy(), beta[:, 1:].copy()
        found = troubles(self._fit, self._terms())
        self.warnings_ = [str(trouble) for trouble in found]
        for trouble in found:
            warnings.warn(trouble, stacklevel=2)
        return self

    def decision_function(self, X: Any) -> Array:
        """The score z of each row: the log-odds of `classes_[1]`, or one score for each class."""
        check_is_fitted(self)
        z = self.coef_ @ check_features(self, X, reset=False).T
        z += self.intercept_[:, np.newaxis]
        return z[0] if len(z) == 1 else z.T

    def predict_proba(self, X: Any) -> Array:
        """The probability of each class, in the order of `classes_`."""
        z = self.decision_function(X)
        return np.column_stack([sigmoid(-z), sigmoid(z)]) if z.ndim == 1 else softmax(z)

    def predict(self, X: Any) -> Labels:
        """The most probable class of each row."""
        z = self.decision_function(X)
        return self.classes_[(z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that `predict` gets right."""
        check_same_rows(X, y)
        return super().score(X, y, sample_weight)

    def summary(self) -> pd.DataFrame:
        """Coefficients with Wald standard errors, p-values, 95% intervals and odds ratios.

        With more than two classes, each is set against the first. A term with no finite or unique
        estimate is NaN, and `warnings_` says why. A penalised fit has only `coef` and
        `odds_ratio`, because the other columns' formulas do not hold for it.
        """
        check_is_fitted(self)
        with own_threads():
            return summary_table(self._fit, self._terms(), self.classes_)

    def _terms(self) -> list[str]:
        names = getattr(self, "feature_names_in_", (f"x{j}" for j in range(self.n_features_in_)))
        return ["intercept", *map(str, names)]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fit")
