"""Learn what an answer assumes, by running it again on other inputs or seeing where it works."""

import dis
import inspect
from typing import Any

import numpy as np

from ..attempt import Attempt
from ..record import Changes
from ..running import EndlessLoop, agree, as_values, evaluate, namespace_of, run
from .lookalikes import rows_and_columns

# What the student assumed, and how to change the arguments so that the assumption holds.
CONVENTIONS: dict[str, Changes] = {
    "You add a column of ones, or the intercept, yourself. `X` already has its column of ones, "
    "so `X @ beta` includes the intercept.": {"X": lambda X: X[:, 1:]},
    "You treat the columns of `X` as the samples. Each row is a sample, so the scores are "
    "`X @ beta`: a transpose is missing or in the wrong place.": {"X": np.transpose},
    "Your formula is for labels −1 and +1. Here they are 0 and 1; `2 * y - 1` converts them.": {
        "y": lambda y: 2 * y - 1
    },
    "Your code needs boolean labels, but these are the integers 0 and 1. On integers `~` gives −1 "
    "and −2, and `a[y]` picks positions 0 and 1. Compare first, as in `y == 1`.": dict.fromkeys(
        ("y", "predicted", "Y"), lambda labels: labels == 1
    ),
    "Your code stores fractions in an array made from the labels, which are integers, so they are "
    "cut down to whole numbers. Start from an array of floats.": dict.fromkeys(
        ("y", "Y"), lambda labels: labels.astype(float)
    ),
    "You treat `Y` as a list of class numbers. It is one-hot: a row of 0s and one 1 per sample.": {
        "Y": lambda Y: Y.argmax(axis=1)
    },
}


def can_rerun(attempt: Attempt) -> bool:
    return not isinstance(attempt.calls[-1].error, EndlessLoop | RecursionError)


def other_convention(attempt: Attempt) -> list[str]:
    exercise = attempt.exercise
    return [
        message
        for message, changes in CONVENTIONS.items()
        if can_rerun(attempt)
        and changes.keys() & exercise.parameters
        and all(
            attempt.is_right(run(attempt.function, exercise.changed(case, changes)).values, case)
            for case in exercise.cases
        )
    ][:1]


def not_repeatable(attempt: Attempt) -> list[str]:
    call = attempt.example
    again = run(attempt.function, call.case).values if call.values is not None else None
    if again is None or call.values is None or np.array_equal(again, call.values, equal_nan=True):
        return []
    return [
        "Your function gives different answers to the same input. It uses random numbers, or "
        "keeps a value from one call to the next."
    ]


def notebook_variables(attempt: Attempt, least_ndim: int) -> list[str]:
    """Numbers or arrays that the answer takes from outside, as a copied worked example does."""
    function = inspect.unwrap(attempt.function)
    steps = dis.get_instructions(function) if inspect.isfunction(function) else ()
    names = dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    values = {name: as_values(namespace_of(function).get(name)) for name in names}
    read = [f"`{name}`" for name, v in values.items() if v is not None and v.ndim >= least_ndim]
    if not read:
        return []
    return [
        f"Your function reads {', '.join(read)} from the rest of the notebook. The checker passes "
        "in other data, so work out what you need from the parameters."
    ]


def ignored_argument(attempt: Attempt) -> list[str]:
    exercise, messages = attempt.exercise, []
    for name in exercise.parameters:
        matters = False
        for call in attempt.ordinary:
            case = exercise.changed(call.case, {name: nudged})
            if not agree(run(attempt.function, case).values, call.values, 0, 0):
                break
            expected = evaluate(exercise.reference, case)
            matters |= expected is not None and not attempt.is_right(expected, call.case)
        else:
            if matters:
                messages.append(f"Your result stays the same when `{name}` changes. It should not.")
    return messages


def nudged(value: Any) -> Any:
    """Another value of the same kind."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "i":
        return 1 - value
    return value if callable(value) else value + 1 if isinstance(value, int) else 0.9 - value / 2


def special_inputs_only(attempt: Attempt) -> list[str]:
    """Name what the cases that work have in common, if none that fails has it too."""
    right = [traits(attempt.arguments(c)) for c in attempt.ordinary if c not in attempt.wrong]
    wrong = [traits(attempt.arguments(c)) for c in attempt.ordinary if c in attempt.wrong]
    shared = set.intersection(*right).difference(*wrong) if len(right) > 1 else set()
    return [
        f"Your function is right only when {trait}. It must work for other inputs too."
        for trait in sorted(shared)[:1]
    ]


def traits(arguments: dict[str, Any]) -> set[str]:
    rows, columns = rows_and_columns(arguments)
    holds = {
        f"the data have {columns} columns": columns > 0,
        "the data have as many rows as columns": rows == columns,
        "half the labels are 1": np.mean(arguments.get("y", 0)) == 0.5,
    }
    return {trait for trait, is_true in holds.items() if is_true}
