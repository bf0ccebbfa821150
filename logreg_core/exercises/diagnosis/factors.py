"""Find out whether one function's values are a multiple of another's, and put that into words."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from ...checks import Array

TOLERANCE = 1e-4
SUM_FOR_MEAN = (
    "Your result is N times too large, for N rows: it is a sum where a mean is needed. Divide by N."
)
SIGN = "The sign is reversed. Look for a lost minus, or a subtraction the wrong way round."

# Factors that depend on the input's size: n rows and d columns.
DIVISORS: dict[str, Callable[[float, float], float]] = {
    "": lambda n, d: 1,
    SUM_FOR_MEAN: lambda n, d: n,
    "You divide by N, the number of rows, once too often. A mean has already done so.": (
        lambda n, d: 1 / n
    ),
    "You multiply by N, the number of rows, where you should divide by it.": lambda n, d: n**2,
    "You divide by N − 1. The mean of N rows divides by N.": lambda n, d: n / (n - 1 or math.nan),
    "You divide by N + 1. The mean of N rows divides by N.": lambda n, d: n / (n + 1),
    "You divide by the number of columns, or of coefficients. Divide by the number of rows.": (
        lambda n, d: n / d
    ),
    "You divide by the number of features. Divide by the number of rows.": lambda n, d: (
        n / (d - 1 or math.nan)
    ),
    "You divide by rows times columns, as `.size` does. Divide by the number of rows alone.": (
        lambda n, d: 1 / d
    ),
}
CONSTANTS = {
    2: "Your result is twice what it should be. Look for a stray 2, or a missing ½.",
    1 / 2: "Your result is half what it should be. Look for a stray ½, or a missing 2.",
    100: "Your result is a percentage, 100 times too large. Leave it as a fraction.",
    1 / math.log(10): "You use the logarithm to base 10. Use the natural one, `np.log`.",
    1 / math.log(2): "You use the logarithm to base 2. Use the natural one, `np.log`.",
}


def factor_between(
    comparisons: Iterable[tuple[Array | None, Array | None, tuple[float, float]]],
) -> list[str] | None:
    """Messages for the one factor that fits every (seen, guess, size), or None if none does."""
    constants = dict.fromkeys(DIVISORS, math.nan)
    numbers_compared = 0
    for seen, guess, size in comparisons:
        if (found := ratio(seen, guess)) is None:
            return None
        if seen is not None and guess is not None:
            numbers_compared += int(np.sum(np.isfinite(guess) | (seen == guess)))
        if math.isnan(found):
            continue
        implied = {message: found / DIVISORS[message](*size) for message in constants}
        constants = {
            message: constant
            for message, constant in implied.items()
            if 0 < abs(constant) < math.inf
            and (math.isnan(constants[message]) or is_close(constant, constants[message]))
        }
        if not constants:
            return None
    if numbers_compared < 2:  # any one number is a multiple of any other
        return None
    if math.isnan(constants.get("", 0)):  # zeros and infinities, which no factor changes
        return []
    return min((in_words(*each) for each in constants.items()), key=vagueness)


def ratio(seen: Array | None, guess: Array | None) -> float | None:
    """The c in seen = c × guess: None if there is none, and NaN if any would do."""
    if seen is None or guess is None:
        other = guess if seen is None else seen  # `math` raises where NumPy gives NaN
        return math.nan if other is None or not np.isfinite(other).all() else None
    if seen.shape != guess.shape:
        return None
    finite = np.isfinite(guess)
    if seen.ndim == 0 and not finite and float(seen) not in (0, 1):
        return math.nan  # a clip can turn an infinite loss into any number, but not a verdict
    if (finite != np.isfinite(seen)).any():
        return None
    seen, guess = seen[finite], guess[finite]
    if np.abs(guess).max(initial=0) < 1e-13:
        return math.nan if np.abs(seen).max(initial=0) < 1e-6 else None
    largest = np.abs(guess).argmax()
    c = float(seen[largest] / guess[largest])
    return c if np.abs(seen - c * guess).max() <= TOLERANCE * abs(seen[largest]) else None


def in_words(divisor: str, constant: float) -> list[str]:
    sign, size = SIGN if constant < 0 else "", abs(constant)
    known = [message for value, message in {1: "", **CONSTANTS}.items() if is_close(size, value)]
    if not known and divisor == SUM_FOR_MEAN and is_close(1 / size, round(1 / size)):
        divisor, known = "", [f"You always divide by {1 / size:.0f}. Divide by the number of rows."]
    scale = known[0] if known else f"Your result is {size:.4g} times what it should be."
    return [message for message in (sign, divisor, scale) if message]


def vagueness(messages: list[str]) -> float:
    """Fewer slips make a likelier story, and a named slip a better one than a bare number."""
    return len(messages) + sum(0.5 for message in messages if "times what" in message)


def is_close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=TOLERANCE)
