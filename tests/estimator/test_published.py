import json
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pytest

from logreg_core.estimator import LogisticClassifier


@pytest.fixture(scope="module")
def fitted_models(reference_data):
    models = json.loads((reference_data / "expected.json").read_text())
    for model in models:
        table = pd.read_csv(reference_data / model["file"], **model["read_csv"])
        table = table.dropna(subset=model["dropna"] or [])
        evaluate = partial(table.eval, engine="python")
        X = pd.DataFrame({feature: evaluate(feature) for feature in model["features"]})
        classifier = LogisticClassifier()
        if model["name"] == "endometrial":
            with pytest.warns(UserWarning, match="separated by 'NV' on its own"):
                classifier.fit(X, evaluate(model["target"]))
        else:
            assert classifier.fit(X, evaluate(model["target"])).warnings_ == []
        model["summary"] = classifier.summary().rename(columns={"std_err": "se"})
    assert len(models) >= 12
    return models


def test_agrees_with_published_tables_to_their_printed_digits(fitted_models):
    for model in fitted_models:
        for column in {"coef", "se"} & set(model["published"]):
            ours = model["summary"][column].items()
            for (term, value), printed in zip(ours, model["published"][column], strict=True):
                half_a_digit = 0.5 * 10.0 ** Decimal(printed).as_tuple().exponent
                expected = np.nan if term == "NV" else float(printed)
                assert value == pytest.approx(expected, abs=max(half_a_digit, 1e-4), nan_ok=True), (
                    model["name"]
                )


def test_agrees_with_statsmodels_wherever_an_estimate_exists(fitted_models):
    for model in fitted_models:
        finite = np.array([term != "NV" for term in model["summary"].index])
        for column in ("coef", "se"):
            expected = np.where(finite, model["statsmodels"][column], np.nan)
            np.testing.assert_allclose(model["summary"][column], expected, rtol=1e-6)
