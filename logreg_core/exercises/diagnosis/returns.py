"""Explain a result of the wrong kind or shape, or one that is wrong only in part."""

import numpy as np

from ..attempt import Attempt
from ..running import agree, as_values


def not_numbers(attempt: Attempt) -> list[str]:
    call = attempt.example
    if call.error:
        return []
    if isinstance(call.returned, tuple):
        for position in range(len(call.returned)):
            if all(
                isinstance(each.returned, tuple)
                and len(each.returned) > position
                and attempt.is_right(as_values(each.returned[position]), each.case)
                for each in attempt.ordinary
            ):
                return [
                    f"Your function returns a tuple. Item {position} of it is the right answer: "
                    "return that alone."
                ]
    if call.values is not None:
        return []
    if call.returned is None:
        if call.printed:
            return ["Your function prints but returns nothing. Hand the value back with `return`."]
        return ["Your function returns nothing: a `return` is missing, or is not always reached."]
    if callable(call.returned):
        return ["You return a function, not its result. Call it, with brackets and arguments."]
    kind = f"a `{type(call.returned).__name__}`"
    if isinstance(call.returned, tuple | list):
        kind += " whose items are not all numbers, or differ in shape"
    return [f"You return {kind}. Return {described(attempt.expected(call.case).shape)}."]


def wrong_shape(attempt: Attempt) -> list[str]:
    call = attempt.example
    assert call.values is not None  # crashes and other kinds of result are explained earlier
    shape, wanted = call.values.shape, attempt.expected(call.case).shape
    if shape == wanted:
        return []
    if len(shape) == 2 > len(wanted) and shape[0] == shape[1]:
        cause = "A column, (n, 1), and a flat array, (n,), broadcast to a square. Keep both flat."
    elif not wanted and np.asarray(call.returned).dtype == bool:
        cause = "That is a verdict for each row. `np.all` makes one of them, and `np.mean` a share."
    elif len(shape) > len(wanted):
        cause = "A sum or a mean is missing, or a `*` stands where the matrix product `@` belongs."
    elif len(shape) < len(wanted):
        cause = "Look for a sum, a mean or an `@` too many, or a `return` inside a loop."
    else:
        cause = (
            "Look for a missing or extra entry, or for rows and columns changing places. "
            "`+` adds arrays up, and `np.append` joins them."
        )
    return [f"You return {described(shape)}, but the answer is {described(wanted)}. {cause}"]


def not_finite(attempt: Attempt) -> list[str]:
    if (values := attempt.example.values) is None or np.isfinite(values).all():
        return []
    return [
        "You get NaN or an infinity on an ordinary input, so something divides by 0 or takes the "
        "log or root of a number that is not positive. If you work out a probability, see that "
        "it is strictly between 0 and 1. A missing or garbled sigmoid or softmax breaks that, "
        "and so does turning p into 0s and 1s."
    ]


def wrong_order(attempt: Attempt) -> list[str]:
    for call in attempt.ordinary:
        if call.values is None or call.values.ndim == 0:
            return []
        if not agree(np.sort(call.values), np.sort(attempt.expected(call.case)), 1e-4, 1e-9):
            return []
    return ["You have the right values in the wrong order. Compare yours with those expected."]


def partly_right(attempt: Attempt) -> list[str]:
    """Narrow the search, when the mistake itself is not one that the checker knows."""
    if "beta" not in attempt.exercise.parameters:
        return []
    wrong_entries = set()
    for call in attempt.ordinary:
        expected, beta = attempt.expected(call.case), attempt.arguments(call)["beta"]
        if call.values is None or not call.values.shape == expected.shape == beta.shape:
            return []
        wrong_entries |= set(np.nonzero(~np.isclose(call.values, expected))[0])
    if wrong_entries == {0}:
        return ["Only entry 0, the intercept's, is wrong. The others are right."]
    if 0 not in wrong_entries:
        return ["Entry 0, the intercept's, is right. The mistake is in the features' entries."]
    return []


def described(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"
