"""What nbval cannot see: cells never run, stale stubs, broken links and half-written votes."""

import inspect
import re

import nbformat
import pytest

from logreg_core.classroom.command import course_notebooks
from logreg_core.exercises import EXERCISES

NOTEBOOKS = {path: nbformat.read(path, as_version=4) for path in course_notebooks()}
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def tagged(path, tag):
    return [cell for cell in NOTEBOOKS[path].cells if tag in cell.metadata.get("tags", [])]


@each_notebook
def test_it_was_run_once_from_top_to_bottom_without_warnings(path):
    nbformat.validate(NOTEBOOKS[path])
    code = [cell for cell in NOTEBOOKS[path].cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [out for cell in code for out in cell.outputs if out.get("name") == "stderr"]
    assert "widgets" not in NOTEBOOKS[path].metadata


@each_notebook
def test_every_picture_has_a_description(path):
    for cell in NOTEBOOKS[path].cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                assert output.metadata["image/png"]["alt"]


@each_notebook
def test_links_lead_to_notebooks_and_the_last_to_the_next(path):
    text = "".join(cell.source for cell in NOTEBOOKS[path].cells if cell.cell_type == "markdown")
    links = [path.parent / name for name in re.findall(r"\]\((\w+\.ipynb)\)", text)]
    assert set(links) <= set(NOTEBOOKS)
    following = [other for other in NOTEBOOKS if other > path][:1]
    assert not following or links[-1:] == following


@each_notebook
def test_votes_give_a_reason_for_every_choice(path):
    votes = tagged(path, "vote")
    assert len(votes) >= 2
    for vote in votes:
        question, answer = vote.source.split("<details>")
        right, wrong = (
            re.findall(r"\*\*(\w) is right", answer),
            re.findall(r"\*\*(\w):\*\*", answer),
        )
        assert len(right) == 1
        assert sorted(right + wrong) == re.findall(r"- \*\*(\w)\.\*\*", question)


def test_every_exercise_has_a_stub_with_its_parameters():
    stubs = {}
    for path in NOTEBOOKS:
        for cell in tagged(path, "exercise"):
            name, parameters = re.search(r"def (\w+)\((.*)\):", cell.source).groups()
            assert cell.source.endswith(f"check({name})")
            assert "not attempted" in cell.outputs[0].data["text/plain"]
            stubs[name] = [parameter.split("=")[0] for parameter in parameters.split(", ")]
    references = {name: exercise.reference for name, exercise in EXERCISES.items()}
    assert stubs == {name: list(inspect.signature(f).parameters) for name, f in references.items()}
