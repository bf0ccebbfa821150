"""Choose the target, and set aside the columns that would mislead a model."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

MAX_LEVELS = 60
MIN_CLASS_ROWS = 5  # one for each of five folds
ID_NAME = re.compile(r"(?i:(.*[ _.])?id|row[ _.]?names?)|.*[a-z](ID|Id)")
COUNTER_NAME = re.compile(r"(?i:unnamed.*|index|(.*[ _.])?(no|number|key|code))")


class Review(NamedTuple):
    """The features, the labels, and a sentence for each decision behind them."""

    X: pd.DataFrame
    y: pd.Series[Any]
    notes: list[str]


def is_measurement(column: pd.Series[Any]) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def overview(table: pd.DataFrame) -> pd.DataFrame:
    """One row for each column: its kind, its gaps, and the values it takes."""

    def describe(column: pd.Series[Any]) -> tuple[str, int, int, str]:
        counts = column.value_counts(sort=False).sort_values(ascending=False, kind="stable")
        if is_measurement(column) and len(counts):
            kind, values = "number", f"{column.min():.6g} to {column.max():.6g}"
        else:
            shown = [str(label)[:20] for label in counts.index[:3]]
            kind, values = "label", ", ".join(shown + ["..."] * (len(counts) > 3))
        return kind, int(column.isna().sum()), len(counts), values

    rows = [describe(column) for _, column in table.items()]
    return pd.DataFrame(rows, table.columns, ["kind", "gaps", "distinct", "values"])


def review_table(
    table: pd.DataFrame,
    target: str,
    *,
    positive: Any = None,
    drop: Collection[str] = (),
    keep: Collection[str] = (),
    categories: Collection[str] = (),
) -> Review:
    """Split a table into X and y, leaving out IDs, restatements and columns that leak the answer.

    positive: one class of the target, to set against all the others.
    drop, keep: columns to leave out, and columns to use whatever the review finds.
    categories: columns whose numbers are only codes.
    """
    target = find_column(table, target)
    drop, keep, categories = (
        [find_column(table, name) for name in ([names] if isinstance(names, str) else names)]
        for names in (drop, keep, categories)
    )
    labelled = table[table[target].notna()]
    y = checked_target(labelled[target], positive)
    X = labelled.drop(columns=[target, *drop])
    X = X.astype({name: "category" for name in categories if name in X})
    notes = []
    if len(labelled) < len(table):
        notes.append(f"Left out {len(table) - len(labelled)} rows that have no {target!r}.")

    left_out = {}
    for name in X.columns:
        column = X[name]
        if is_measurement(column) and np.isinf(column).any():
            raise ValueError(f"Column {name!r} holds an infinite value. Correct it or empty it.")
        if name in keep:
            continue
        if reason := why_useless(column):
            left_out[name] = reason
        elif (errors := errors_alone(column, y)) == 0:
            left_out[name] = f"it gives the answer away, as it alone fixes {target!r} in every row"
        elif errors <= 0.05 * (len(y) - y.value_counts().max()):
            notes.append(
                f"Check {name!r}: alone it gets all but {errors} rows right. "
                "Drop it if it is known only after the outcome."
            )
    left_out |= restatements(X.drop(columns=list(left_out)), keep)
    notes += [f"Left out {name!r}: {reason}." for name, reason in left_out.items()]
    X = X.drop(columns=list(left_out))
    if X.columns.empty:
        raise ValueError(" ".join(["No column is left to predict from.", *notes]))
    return Review(X, y, notes)


def find_column(table: pd.DataFrame, name: str) -> str:
    if name in table.columns:
        return name
    by_spelling = {str(column).casefold(): column for column in table.columns}
    spelling = str(name).strip().casefold()
    if spelling in by_spelling:
        return by_spelling[spelling]
    close = [by_spelling[match] for match in get_close_matches(spelling, by_spelling)]
    hint = f"Did you mean {close[0]!r}?" if close else f"The columns are {list(table.columns)}."
    raise ValueError(f"There is no column called {name!r}. {hint}")


def checked_target(y: pd.Series[Any], positive: Any) -> pd.Series[Any]:
    if is_bool_dtype(y):
        y = y.astype(bool)
    elif is_numeric_dtype(y):
        y = y.astype(int if (y % 1 == 0).all() else str)
    if positive is not None:
        matches = y.astype(str).str.casefold() == str(positive).casefold()
        if not matches.any():
            raise ValueError(f"{y.name!r} is never {positive!r}. It is {y.unique()[:8].tolist()}.")
        y = matches.rename(f"{y.name} is {positive}")
    counts = y.value_counts()
    if len(counts) < 2:
        raise ValueError(f"The target {y.name!r} needs two classes or more, and has {len(counts)}.")
    if counts.min() < MIN_CLASS_ROWS:
        raise ValueError(
            f"The target {y.name!r} has {len(counts)} classes, and {counts.index.tolist()[-1]!r} "
            f"has only {counts.min()} of the {MIN_CLASS_ROWS} rows needed to fit and test. Correct "
            "or merge rare classes, or name a positive one. An ID or a measurement cannot be the "
            "target."
        )
    return y


def why_useless(column: pd.Series[Any]) -> str | None:
    name, values = str(column.name), column.dropna()
    n_distinct = values.nunique()
    if column.nunique(dropna=False) < 2:
        return "it is the same in every row" if n_distinct else "it is empty"
    if not is_measurement(column):
        if n_distinct > min(MAX_LEVELS, len(column) / 2):
            return f"with {n_distinct} different labels it looks like a name, a date or an ID"
    elif (values % 1 == 0).all():
        counts_rows = n_distinct == len(column) and (
            COUNTER_NAME.fullmatch(name) or values.max() - values.min() < 1.1 * len(column)
        )
        if counts_rows or (n_distinct > 2 and ID_NAME.fullmatch(name)):
            return "it looks like an ID or a row number"
    return None


def errors_alone(column: pd.Series[Any], y: pd.Series[Any]) -> int:
    """How many rows a simple rule on this one column gets wrong. A gap counts as a value."""
    from sklearn.tree import DecisionTreeClassifier  # slow to import, and needed only here

    labels, classes = pd.factorize(y)
    if is_measurement(column) and column.nunique() > min(10, len(y) // 10):
        # Ranks, because the tree's single precision would merge close timestamps.
        ranks = column.rank().to_numpy(dtype=float, na_value=np.nan)[:, np.newaxis]
        cuts = DecisionTreeClassifier(max_leaf_nodes=len(classes), random_state=0)
        return int((cuts.fit(ranks, labels).predict(ranks) != labels).sum())
    levels, distinct = pd.factorize(column, use_na_sentinel=False)
    counts = np.bincount(levels * len(classes) + labels, minlength=len(distinct) * len(classes))
    return len(y) - int(counts.reshape(len(distinct), -1).max(axis=1).sum())


def restatements(X: pd.DataFrame, keep: Collection[str]) -> dict[str, str]:
    """Columns that can be worked out from a column of labels, and so would be collinear with it."""
    levels = {
        name: pd.factorize(X[name], use_na_sentinel=False)[0]
        for name in X.columns
        if X[name].nunique() <= MAX_LEVELS
    }
    sources = [name for name in levels if not is_measurement(X[name])]
    found: dict[str, str] = {}
    for name in reversed(levels):
        for source in sources:
            if name in keep or source == name or source in found:
                continue
            first_rows = levels[source][:100], levels[name][:100]  # these settle most pairs
            if determines(*first_rows) and determines(levels[source], levels[name]):
                found[name] = f"it can be worked out from {source!r}"
                break
    return dict(reversed(found.items()))


def determines(source: Any, other: Any) -> bool:
    lookup = np.empty(source.max() + 1, dtype=other.dtype)
    lookup[source] = other
    return bool((lookup[source] == other).all())
