"""Turn a table with labels and gaps into numbers whose odds ratios can be read."""

from __future__ import annotations

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .review import is_measurement

MIN_ROWS = 5  # fewer rows than this cannot support a coefficient of their own
GAP, RARE = "(gap)", "(rare)"


class Measurement(NamedTuple):
    """Counted in steps of a power of ten. Gaps get the median, and a flag if they are common."""

    median: float
    step: float
    flag_gaps: bool

    @classmethod
    def learn(cls, column: pd.Series[Any]) -> Self:
        values = column.dropna().astype(float)
        spread = values.std() if values.nunique() > 2 else 1.0
        step = float(10 ** np.floor(np.log10(1.2 * spread)))
        if (values % 1 == 0).all():
            step = max(step, 1.0)
        median = values.median() if len(values) else 0.0
        return cls(median, step, len(column) - len(values) >= MIN_ROWS)

    def terms(self, column: pd.Series[Any]) -> dict[str, Any]:
        terms = {f"{column.name} (+{self.step:g})": column.fillna(self.median) / self.step}
        return terms | ({f"{column.name}: {GAP}": column.isna()} if self.flag_gaps else {})


class Category(NamedTuple):
    """A 0/1 column for each level but the commonest, which the others are set against."""

    common: list[str]  # the reference first
    pool_rare: bool

    @classmethod
    def learn(cls, column: pd.Series[Any]) -> Self:
        counts = as_levels(column).value_counts().sort_index()
        counts = counts.sort_values(ascending=False, kind="stable")
        # Neither the gaps nor True makes a natural reference, however common.
        common = sorted(counts.index[counts >= MIN_ROWS], key=lambda level: level in (GAP, "True"))
        return cls(common, bool(common) and counts[counts < MIN_ROWS].sum() >= MIN_ROWS)

    def terms(self, column: pd.Series[Any]) -> dict[str, Any]:
        positions = pd.Index(self.common).get_indexer(pd.Index(as_levels(column)))
        flags = {level: positions == j for j, level in enumerate(self.common) if j > 0}
        if self.pool_rare:
            flags[RARE] = positions < 0
        return {f"{column.name}: {level} vs {self.common[0]}": flags[level] for level in flags}


def as_levels(column: pd.Series[Any]) -> pd.Series[Any]:
    codes, distinct = pd.factorize(column)
    names = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in distinct]
    return pd.Series(np.array([*names, GAP], dtype=object)[codes], dtype=object)


class TableEncoder(TransformerMixin, BaseEstimator):
    """Learns medians and levels from the training rows, and applies them to any rows."""

    def fit(self, X: pd.DataFrame, y: Any = None) -> Self:
        self.rules_ = {
            name: (Measurement if is_measurement(column) else Category).learn(column)
            for name, column in X.items()
        }
        # Terms that are constant, or repeat another (as gaps in the same rows do), add nothing.
        self.terms_, seen = [], set()
        for term, values in self.all_terms(X).items():
            content = hash(values.tobytes())
            if content not in seen and np.ptp(values) > 0:
                self.terms_.append(term)
            seen.add(content)
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        check_is_fitted(self)
        terms = self.all_terms(X)
        return pd.DataFrame({term: terms[term] for term in self.terms_}, X.index)

    def all_terms(self, X: pd.DataFrame) -> dict[str, Any]:
        if missing := [name for name in self.rules_ if name not in X.columns]:
            raise ValueError(f"These columns were there in fitting, but are missing: {missing}.")
        terms: dict[str, Any] = {}
        for name, rule in self.rules_.items():
            column = X[name].astype(float) if isinstance(rule, Measurement) else X[name]
            terms |= rule.terms(column)
        return {term: np.asarray(values, dtype=float) for term, values in terms.items()}
