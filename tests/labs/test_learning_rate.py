import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

import logreg_core as core
from logreg_core.datasets import load_exams, load_penguins
from logreg_core.labs import LearningRateLab
from tests.labs.frames import marks, named, shaded_beta

pytestmark = pytest.mark.filterwarnings("error")
EXAMS = load_exams()
SCORES, Y = EXAMS[["exam1", "exam2"]].to_numpy(), EXAMS["admitted"].to_numpy()
DESIGNS = {
    "raw": sm.add_constant(SCORES),
    "standardised": sm.add_constant((SCORES - SCORES.mean(0)) / SCORES.std(0)),
}


@pytest.fixture(scope="module")
def lab():
    return LearningRateLab()


@pytest.mark.parametrize("features", DESIGNS)
@pytest.mark.parametrize("rate", [0.0001, 100])
@pytest.mark.parametrize("step", [0, 3])
def test_the_three_views_show_the_same_textbook_descent(lab, features, rate, step):
    X, beta = DESIGNS[features], lab.landscapes[features].home
    for _ in range(step):
        beta = beta - rate * X.T @ (expit(X @ beta) - Y) / len(Y)
    boundary, contours, history = lab.frame(features=features, learning_rate=rate, step=step).panels
    path, curve, z = named(contours, "Path"), named(history, "Loss"), X @ beta
    assert path.upto == curve.upto == step + 1
    assert [path.x[step], path.y[step]] == pytest.approx(beta[1:])
    assert 10 ** curve.y[step] == pytest.approx(np.mean(np.logaddexp(0, z) - Y * z))
    assert DESIGNS["raw"] @ shaded_beta(boundary) == pytest.approx(z)


@pytest.mark.parametrize("features", DESIGNS)
def test_contours_lie_at_the_levels_of_their_labels(lab, features):
    reference = sm.Logit(Y, DESIGNS[features])
    best = reference.fit(disp=0).params
    panel = lab.frame(features=features).panels[1]
    star, (labels,) = named(panel, "Optimum"), marks(panel, "Labels")
    assert [star.x, star.y] == pytest.approx(best[1:])
    heights = [
        -reference.loglike([best[0], *at]) / 100 for at in zip(labels.x, labels.y, strict=True)
    ]
    assert len(heights) >= 4
    assert heights == pytest.approx([float(text) for text in labels.texts], rel=0.02)


def test_each_preset_does_what_it_says(lab):
    presets, X = lab.frame().presets, DESIGNS["standardised"]
    statuses = {
        "Crawling": "out of steps",
        "Converging": "converged",
        "Overshooting": "converged",
        "Never settling": "oscillating",
    }
    for name, status in statuses.items():
        assert lab.frame(**presets[name]).reading.startswith(name)
        start = lab.landscapes["standardised"].home
        assert (
            core.gradient_descent(X, Y, presets[name]["learning_rate"], 2000, start=start).status
            == status
        )
    assert re.match("Crawling.*so narrow", lab.frame(**presets["Raw features"]).reading)


@settings(max_examples=6)
@given(st.integers(0, 1000), st.sampled_from([1e-4, 1, 1e8]), st.sampled_from([0, 1.7e9]))
def test_any_two_features_in_any_units(seed, unit, offset):
    random = np.random.default_rng(seed)
    plain = random.normal(size=(60, 2))
    y = random.uniform(size=60) < expit(plain @ [1, -1])
    features = plain * [unit, 1e5] + [0, offset]
    lab = LearningRateLab(features, y)
    frame = lab.frame(**lab.frame().presets["Converging"])
    expected = sm.Logit(y, sm.add_constant(plain)).fit(disp=0).predict()
    shown = expit(sm.add_constant(features) @ shaded_beta(frame.panels[0]))
    assert shown == pytest.approx(expected, abs=0.05)
    assert len(lab.to_html()) < 2_000_000


def test_separated_classes_have_no_optimum_to_show():
    penguins = load_penguins().dropna()
    features = penguins[["bill_depth_mm", "flipper_length_mm"]]
    frame = LearningRateLab(features, penguins["species"] == "Gentoo").frame()
    assert frame.reading.startswith("No optimum")
    assert "Optimum" not in [mark.legend for mark in frame.panels[1].marks]
    assert frame.panels[0].x.label == "bill_depth_mm"


def test_a_right_gradient_arrives_and_a_wrong_one_walks_away(lab):
    def right(beta, X, y):
        return list(X.T @ (expit(X @ beta) - y) / len(y))

    def no_sigmoid(beta, X, y):
        return X.T @ (X @ beta - y) / len(y)

    assert LearningRateLab(gradient=right).frame().reading == lab.frame().reading
    wrong = LearningRateLab(gradient=no_sigmoid)
    frame = wrong.frame(learning_rate=0.5)
    path, least_squares = named(frame.panels[1], "Path"), sm.OLS(Y, DESIGNS["standardised"]).fit()
    assert [path.x[-1], path.y[-1]] == pytest.approx(least_squares.params[1:])
    assert frame.reading.startswith("Off course")
    wrong.learning_rate = 100
    data, _ = wrong._repr_mimebundle_()
    assert "stopped being numbers" in data["text/plain"]


def test_an_unwritten_gradient_is_said_to_be_replaced():
    frame = LearningRateLab(gradient=lambda beta, X, y: None).frame()
    assert "library's" in frame.panels[0].caption


def test_thinning_is_announced():
    many = LearningRateLab(np.tile(SCORES, (15, 1)), np.tile(Y, 15), steps=20).frame().panels[0]
    assert "1,000 of the 1,500 rows" in many.caption
    assert sum(len(points.x) for points in marks(many, "Points")) == 1000
    long = LearningRateLab(steps=1000)
    assert "One step in 5" in long.frame().panels[0].caption
    assert long.controls["step"].values[-2:] == [995, 1000]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((SCORES,), {}, "both X and y"),
        ((DESIGNS["raw"], Y), {}, "without the column of ones"),
        ((SCORES, Y + 1), {}, "only 0 and 1"),
        ((SCORES, Y * 0), {}, "both classes"),
        ((SCORES * [1, 0], Y), {}, "constant"),
        ((pd.DataFrame(SCORES), pd.Series(Y)[::-1]), {}, "different indexes"),
        ((np.tile(SCORES, (51, 1)), np.tile(Y, 51)), {}, "at most 5,000 rows"),
        ((), {"steps": 10**6}, "10,000"),
        ((), {"gradient": lambda *_: 1.0}, "one number for each coefficient"),
    ],
)
def test_refusals_name_their_cause(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        LearningRateLab(*arguments, **options)
