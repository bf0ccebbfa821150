"""`check`: find the exercise, try the answer, and put the feedback together."""

import warnings

import numpy as np

from .attempt import Attempt
from .catalogue import EXERCISES
from .diagnosis import diagnose
from .evidence import evidence
from .feedback import Feedback
from .record import Exercise, Function
from .remarks import remarks
from .running import is_stub, namespace_of


def check(function: Function) -> Feedback:
    """Try your function on the exercise of the same name, and say what is wrong with it."""
    exercise = find_exercise(function)
    if is_stub(function):
        return Feedback(exercise, "not attempted")
    # The checker runs functions that are wrong on purpose. Their warnings are not the student's.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        return feedback_on(Attempt(exercise, function))


def feedback_on(attempt: Attempt) -> Feedback:
    exercise = attempt.exercise
    if attempt.passed:
        return Feedback(exercise, "passed", remarks(attempt))
    messages, call = diagnose(attempt)
    earlier = earlier_exercises(attempt)
    if stubs := [each.__name__ for each in earlier if is_stub(each)]:
        messages = [
            f"This calls your `{name}`, which you have not written yet, so it gets no value back. "
            f"Finish `{name}` and run its cell again, then check this one."
            for name in stubs
        ]
    else:
        messages += [
            f"This calls your `{each.__name__}`, which does not pass its own check. Start there."
            for each in earlier
            if not Attempt(find_exercise(each), each).passed
        ]
    return Feedback(exercise, "not right yet", messages, evidence(attempt, call))


def find_exercise(function: Function) -> Exercise:
    if not callable(function):
        raise TypeError(
            "check needs the function itself, with no quotes or arguments, as in check(sigmoid). "
            f"It was given a value of type {type(function).__name__}."
        )
    name = getattr(function, "__name__", type(function).__name__)
    if name not in EXERCISES:
        raise ValueError(
            f"No exercise is called {name!r}. Define your function with def, under one of these "
            f"names: {', '.join(EXERCISES)}."
        )
    return EXERCISES[name]


def earlier_exercises(attempt: Attempt) -> list[Function]:
    """The student's answers to other exercises that this one called."""
    used = {name for call in attempt.calls for name in call.functions_used}
    return [
        function
        for name in EXERCISES
        if name in used - {attempt.exercise.name}
        and getattr(function := namespace_of(attempt.function).get(name), "__name__", "") == name
        and callable(function)
    ]
