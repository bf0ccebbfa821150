"""What the classifier accepts, and what it refuses by name."""

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import DataConversionWarning, NotFittedError

from logreg_core.estimator import LogisticClassifier

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [
        ([False, True], None),
        ([False, True], "boolean"),
        ([False, True], object),
        (["no", "yes"], None),
        (["no", "yes"], "category"),
        (["no", "yes"], "string"),
        ([1, 2], "Int64"),
        ([-1, 1], None),
        ([0.0, 1.0], None),
    ],
)
@pytest.mark.parametrize("wrap", [lambda y: y, list, np.asarray], ids=["Series", "list", "array"])
def test_any_kind_of_label(simulate, labels, dtype, wrap):
    X, y = simulate(60)
    model = LogisticClassifier().fit(X, wrap(pd.Series([labels[k] for k in y], dtype=dtype)))
    plain = LogisticClassifier().fit(X, y)
    assert model.classes_.tolist() == labels
    assert model.predict(X).tolist() == [labels[k] for k in plain.predict(X)]
    np.testing.assert_allclose(model.coef_, plain.coef_)


def test_a_column_shaped_y_gives_the_flat_result(simulate):
    X, y = simulate()
    with pytest.warns(DataConversionWarning, match="column-vector"):
        model = LogisticClassifier().fit(X, y[:, np.newaxis])
    np.testing.assert_allclose(model.coef_, LogisticClassifier().fit(X, y).coef_)


@pytest.mark.parametrize("extra", ["Float64", object])
def test_pandas_types_fit_and_predict(simulate, assert_matches_statsmodels, extra):
    X, y = simulate(n_columns=4)
    X = X.assign(x0=X.x0 > 0, x1=(X.x1 > 0).astype("boolean"), x2=X.x2.round().astype("Int64"))
    X = X.astype({"x3": extra})
    model = LogisticClassifier().fit(X, y)
    assert_matches_statsmodels(model.summary(), X, y)
    np.testing.assert_array_equal(model.predict_proba(X), model.predict_proba(X.astype(float)))


def test_swapped_columns_are_refused(simulate):
    X, y = simulate()
    with pytest.raises(ValueError, match="same order"):
        LogisticClassifier().fit(X, y).predict(X[["x1", "x0", "x2"]])


def test_shuffled_labels_are_refused(simulate):
    X, y = simulate()
    shuffled = pd.Series(y).sample(frac=1, random_state=0)
    model = LogisticClassifier().fit(X, y)
    for method in (model.score, model.fit):
        with pytest.raises(ValueError, match=r"different indexes.*y.loc\[X.index\]"):
            method(X, shuffled)


@pytest.mark.parametrize(
    ("gap", "dtype"), [(np.nan, float), (np.inf, float), (pd.NA, "Float64"), (None, object)]
)
def test_a_gap_is_refused_with_its_column(simulate, gap, dtype):
    X, y = simulate()
    model = LogisticClassifier().fit(X, y)
    X = X.astype({"x1": dtype})
    X.loc[7, "x1"] = gap
    for call in (lambda: model.predict(X), lambda: model.fit(X, y)):
        with pytest.raises(ValueError, match="column 'x1', row 7"):
            call()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda X, y: (X, 0 * y), "only one class, 0"),
        (lambda X, y: (X[:0], y[:0]), "no rows"),
        (lambda X, y: (X, y[1:]), "inconsistent numbers of samples"),
        (lambda X, y: (X.x0, y), "2-dimensional"),
        (lambda X, y: (X.assign(town="Leeds"), y), "'town' holds text"),
        (lambda X, y: (X.assign(day=pd.Timestamp(0)), y), "'day' has type datetime"),
        (lambda X, y: (X.assign(rank=pd.Categorical(y)), y), "'rank' has type category"),
        (lambda X, y: (np.ma.masked_less(X.to_numpy(), 0), y), "masked"),
        (lambda X, y: (X, pd.Series(y, name="paid").mask(X.x0 > 1)), "'paid'.*gap"),
        (lambda X, y: (X, ["yes", "no", np.nan] * 100), "gap"),
        (lambda X, y: (X, ["Yes", "no", "yes "] * 100), "'Yes' and 'yes '"),
        (lambda X, y: (X, pd.Series([1, "1", 0] * 100)), "mixes text"),
        (lambda X, y: (X, y + 0.5), "continuous"),
        (lambda X, y: (X, X.index), "300 different values.*an ID"),
        (lambda X, y: (X[:20], range(20)), "20 different values.*an ID"),
        (lambda X, y: (np.broadcast_to(1, (300, 10**9)), y), "limit is 2,000"),
        (lambda X, y: (np.ones((300, 200)), np.arange(300) % 50), "50 classes the limit is 101"),
    ],
)
def test_refusals_name_their_cause_and_leave_no_stale_model(simulate, spoil, message):
    X, y = simulate()
    model = LogisticClassifier().fit(X, y)
    with pytest.raises(ValueError, match=message):
        model.fit(*spoil(X, y))
    with pytest.raises(NotFittedError):
        model.summary()


@pytest.mark.parametrize("l2", [-1, np.nan, np.inf, "0.1", None])
def test_a_bad_penalty_is_refused(simulate, l2):
    with pytest.raises(ValueError, match="l2 must be zero or a positive number"):
        LogisticClassifier(l2).fit(*simulate())
