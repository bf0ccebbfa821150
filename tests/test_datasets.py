"""The course's data give the figures that the notebooks teach from."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

import logreg_core as core
from logreg_core.datasets import load_exams, load_penguins, load_tumours


def test_penguins_are_in_seaborns_order():
    penguins = load_penguins()
    assert (len(penguins), len(penguins.dropna())) == (344, 333)
    row = penguins.loc[122, ["species", "flipper_length_mm", "bill_length_mm"]]
    assert list(row) == ["Adelie", 176, 40.2]


def test_malignant_tumours_are_the_ones():
    assert load_tumours()["malignant"].sum() == 212


def test_the_simulated_cohort_is_like_the_classic_one():
    exams = load_exams()
    assert list(exams) == ["exam1", "exam2", "admitted"]
    assert (len(exams), exams["admitted"].sum()) == (100, 62)
    assert exams[["exam1", "exam2"]].stack().between(30, 100).all()
    X = core.add_intercept(exams[["exam1", "exam2"]])
    assert core.newton(X, exams["admitted"]).losses[-1] > 0.1  # so not separable


@pytest.fixture(scope="module")
def classic(reference_data):
    exams = load_exams(reference_data / "ex2data1.txt")
    scores = exams[["exam1", "exam2"]].to_numpy()
    standardised = core.add_intercept(core.standardise(scores)[0])
    return core.add_intercept(scores), standardised, exams["admitted"].to_numpy()


def test_classic_loss_and_optimum(classic):
    X, _, y = classic
    assert core.loss(np.zeros(3), X, y) == pytest.approx(0.693, abs=5e-4)
    assert core.gradient(np.zeros(3), X, y) == pytest.approx([-0.1, -12.0092, -11.2628], abs=5e-5)
    assert core.loss(np.ones(3), X, y) == pytest.approx(43.06, abs=5e-3)
    bfgs = minimize(core.loss, np.zeros(3), (X, y), "BFGS", core.gradient)
    for beta in core.newton(X, y).beta, bfgs.x:
        assert beta == pytest.approx([-25.16133, 0.206232, 0.201472], rel=1e-5)
        assert core.loss(beta, X, y) == pytest.approx(0.2034977016, abs=1e-10)
        assert np.mean((X @ beta >= 0) == y) == 0.89


def test_classic_scikit_learn_default(classic):
    X, _, y = classic
    model = LogisticRegression().fit(X[:, 1:], y)
    beta = np.append(model.intercept_, model.coef_)
    assert beta == pytest.approx([-25.0522, 0.20535, 0.20058], rel=5e-5)
    gaps = core.predict_proba(beta, X) - core.predict_proba(core.newton(X, y).beta, X)
    assert np.abs(gaps).max() == pytest.approx(0.0011, abs=5e-5)


def test_classic_conditioning(classic):
    *designs, y = classic
    raw, scaled = (np.linalg.eigvalsh(core.hessian(core.newton(X, y).beta, X, y)) for X in designs)
    assert raw[-1] / raw[0] == pytest.approx(1.6e6, abs=0.05e6)
    assert scaled[-1] / scaled[0] == pytest.approx(16.85, abs=0.005)
    assert [2 / raw[-1], 2 / scaled[-1]] == pytest.approx([0.0042, 20.5], rel=0.01)
    past_the_limit = core.gradient_descent(designs[1], y, 21, 3000)
    assert past_the_limit.status == "oscillating"


def test_classic_steps_to_arrive(classic):
    _, X, y = classic
    traces = [core.gradient_descent(X, y, rate) for rate in (0.1, 1, 15)] + [core.newton(X, y)]
    arrivals = [np.argmax(trace.losses < 0.2034977016 + 1e-6) for trace in traces]
    assert arrivals == [7930, 790, 22, 6]
