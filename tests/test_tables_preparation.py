"""From a table to odds ratios: the steps of notebook 10, and then the notebook itself."""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from nbclient import NotebookClient

from logreg_core.datasets import load_penguins
from logreg_core.datasets.encoding import TableEncoder
from logreg_core.datasets.review import overview, review_table
from logreg_core.estimator import LogisticClassifier, SeparationWarning
from logreg_core.plots.odds import odds_ratios

NOTEBOOK = Path(__file__).resolve().parents[1] / "notebooks" / "10_your_own_data.ipynb"


@pytest.fixture
def penguins():
    return load_penguins().dropna().reset_index(drop=True)


def test_overview():
    lines = overview(load_penguins())
    assert lines.loc["body_mass_g"].tolist() == ["number", 2, 94, "2700 to 6300"]
    assert lines.loc["sex"].tolist() == ["label", 11, 2, "male, female"]


def test_honest_columns_stay_and_unlabelled_rows_go():
    X, y, notes = review_table(load_penguins(), " Sex")
    assert X.shape == (333, 6)
    assert X.index.equals(y.index)
    assert notes == ["Left out 11 rows that have no 'sex'."]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda t: t.sex.str[0], "gives the answer away"),
        (lambda t: 1.7e9 + t.bill_depth_mm + 50 * (t.sex == "male"), "gives the answer away"),
        (lambda t: t.bill_depth_mm.where(t.sex == "male"), "gives the answer away"),
        (lambda t: t.index[::-1] + 1000, "an ID"),
        (lambda t: "N" + t.index.astype(str), "333 different labels"),
        (lambda t: t.island.str.len(), "worked out from 'island'"),
        (lambda t: "2008", "same in every row"),
        (lambda t: np.nan, "empty"),
    ],
)
def test_a_misleading_column_is_left_out_unless_kept(penguins, make, reason):
    table = penguins.assign(extra=make)
    X, _, (note,) = review_table(table, "sex")
    assert list(X) == list(penguins.drop(columns="sex"))
    assert "'extra'" in note
    assert reason in note
    assert "extra" in review_table(table, "sex", keep=["extra"]).X


def test_a_near_leak_is_pointed_out(penguins):
    X, _, notes = review_table(penguins.assign(guess=penguins.sex.mask(penguins.index < 2)), "sex")
    assert "guess" in X
    assert "'guess': alone it gets all but 1 " in notes[0]


def test_settings(penguins):
    table = penguins.assign(plot=penguins.index % 3)
    X, y, _ = review_table(table, "species", positive="adelie", drop="island", categories=["plot"])
    assert y.tolist() == (table.species == "Adelie").tolist()
    assert "island" not in X
    assert "plot: 2 vs 0" in TableEncoder().fit_transform(X)


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("specis", {}, "Did you mean 'species'"),
        ("body_mass_g", {}, "a measurement cannot be the target"),
        ("sex", {"positive": "yes"}, "never 'yes'"),
        ("sex", {"drop": ["zzz"]}, "no column called 'zzz'"),
    ],
)
def test_bad_settings_are_refused(penguins, target, options, message):
    with pytest.raises(ValueError, match=message):
        review_table(penguins, target, **options)


def test_encoded_odds_ratios_match_a_statsmodels_formula(penguins):
    X, y = penguins[["species", "body_mass_g"]], (penguins.sex == "male").astype(int)
    summary = LogisticClassifier().fit(TableEncoder().fit_transform(X), y).summary()
    expected = smf.logit("y ~ species + body_mass_g", X.assign(y=y)).fit(disp=False).params
    assert summary.coef["species: Gentoo vs Adelie"] == pytest.approx(expected["species[T.Gentoo]"])
    assert summary.coef["body_mass_g (+100)"] == pytest.approx(100 * expected["body_mass_g"])


def test_gaps_and_new_labels_are_handled_with_what_training_showed():
    ages = [20, 21, 22, 23, 29] * 3 + [None] * 5
    train = pd.DataFrame({"age": ages, "town": list("aaaaaaaabbbbbbcdefgh")})
    new = pd.DataFrame({"town": ["b", "unseen", "a"], "age": [None, 90, 90]})
    assert TableEncoder().fit(train).transform(new).to_dict("list") == {
        "age (+1)": [22, 90, 90],
        "age: (gap)": [1, 0, 0],
        "town: b vs a": [1, 0, 0],
        "town: (rare) vs a": [0, 1, 0],
    }


def test_columns_with_gaps_in_the_same_rows_share_one_flag(penguins):
    X = penguins[["bill_depth_mm", "body_mass_g"]].copy()
    X[:10] = np.nan
    assert TableEncoder().fit_transform(X).filter(like="(gap)").shape[1] == 1


def test_the_plot_shows_the_summary_and_takes_names_literally(penguins):
    X = pd.DataFrame({"$a^$": penguins.bill_depth_mm, "big": penguins.body_mass_g > 5900})
    with pytest.warns(SeparationWarning):
        summary = LogisticClassifier().fit(X, penguins.sex).summary()
    ax = odds_ratios(summary)
    ax.figure.canvas.draw()  # "$a^$" is not a valid formula
    plt.close(ax.figure)
    intervals, points = ax.collections
    row = summary.loc["$a^$"]
    assert points.get_offsets()[0, 0] == pytest.approx(row.odds_ratio)
    assert intervals.get_segments()[0][:, 0] == pytest.approx(np.exp([row.ci_low, row.ci_high]))
    assert ax.get_yticklabels()[1].get_text() == "big (no estimate)"


@pytest.mark.parametrize("l2", [0, 0.01])
@pytest.mark.filterwarnings("ignore:The classes are separated")
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_plot_copes_with_three_classes_and_no_intervals(penguins, l2):
    model = LogisticClassifier(l2).fit(penguins.select_dtypes("number"), penguins.species)
    ax = odds_ratios(model.summary())
    ax.figure.canvas.draw()
    plt.close(ax.figure)
    assert ax.get_legend_handles_labels()[1] == ["Chinstrap", "Gentoo"]
    assert "interval" not in ax.get_xlabel()


@pytest.mark.parametrize(
    ("file", "target", "said"),
    [
        ("titanic.csv", "survived", "'alive': it gives the answer away"),
        ("Default.csv", "default", "from: student, balance, income"),
        ("hsbdemo.csv", "prog", "general or vocation against academic"),
    ],
)
def test_the_notebook_needs_only_a_path_and_a_target(reference_data, file, target, said):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    (settings,) = (cell for cell in notebook.cells if "settings" in cell.metadata.get("tags", []))
    settings.source += f"\nPATH, TARGET = {str(reference_data / file)!r}, {target!r}"
    NotebookClient(notebook, store_widget_state=False).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert said in printed
    assert "beats the baseline in 5 of 5 folds" in printed
    assert "Warning" not in printed
