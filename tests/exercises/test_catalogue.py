"""What must hold for every exercise. A new record is covered as soon as it is registered."""

import pytest

from logreg_core.exercises import EXERCISES, check
from tests.exercises.batches import as_answer, define

every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@every_exercise
def test_the_reference_passes_without_a_remark(exercise):
    feedback = check(exercise.reference)
    assert feedback.passed
    assert not feedback.messages


@every_exercise
@pytest.mark.parametrize("body", ["...", "pass", "raise NotImplementedError"])
def test_a_stub_is_not_attempted(exercise, body):
    stub = f'def {exercise.name}({", ".join(exercise.parameters)}):\n    """Do it."""\n    {body}'
    feedback = check(define(stub))
    assert feedback.status == "not attempted"
    assert not feedback.passed
    assert len(str(feedback).splitlines()) == 2


@every_exercise
def test_each_mistake_gets_its_own_message(exercise):
    singles = {
        message: wrong for message, wrong in exercise.mistakes.items() if "\n" not in message
    }
    assert singles
    for message, wrong in singles.items():
        assert check(as_answer(exercise, wrong)).messages == [message]


@every_exercise
def test_two_mistakes_together_are_recognised(exercise):
    pairs = [wrong for message, wrong in exercise.mistakes.items() if "\n" in message]
    for wrong in pairs[::12]:
        feedback = check(as_answer(exercise, wrong))
        assert not feedback.passed
        assert "does not recognise" not in str(feedback)


@every_exercise
def test_no_constant_answer_passes(exercise):
    for case in exercise.cases:
        assert not check(as_answer(exercise, lambda *_, case=case: exercise.reference(*case)))


@every_exercise
def test_there_are_at_least_two_hints(exercise):
    assert len(exercise.hints) >= 2


@every_exercise
def test_the_solution_passes_when_pasted_into_a_notebook(exercise):
    assert check(define(check(exercise.reference).solution())).passed
