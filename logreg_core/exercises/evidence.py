"""Set out one failing call as text: what went in, what should have come out, and what did."""

import inspect
import linecache
import traceback

import numpy as np

from .attempt import Attempt
from .running import Call, as_values, namespace_of

MAX_CHARACTERS = 600


def evidence(attempt: Attempt, call: Call) -> dict[str, str]:
    """Headings, and the text that goes under each."""
    arguments, names = attempt.arguments(call), attempt.exercise.parameters
    rows = {
        "Input": "\n".join(assignment(name, value) for name, value in arguments.items()),
        "Expected": shown(attempt.exercise.reference(*call.case)),
    }
    if call.error is None:
        rows["Yours"] = shown(call.returned)
    else:
        rows["Error"] = clipped(f"{type(call.error).__name__}: {call.error}")
        rows["Where"] = own_line(attempt, call.error)
        rows["Shapes"] = ", ".join(
            f"{name} {value.shape}" for name, value in arguments.items() if np.ndim(value)
        )
    rows["Afterwards"] = "\n".join(assignment(names[at], new) for at, new in call.changed.items())
    rows["Warnings"] = clipped("\n".join(dict.fromkeys(call.warnings)))
    rows["Printed"] = clipped(call.printed.rstrip())
    return {heading: text for heading, text in rows.items() if text}


def own_line(attempt: Attempt, error: BaseException) -> str:
    """The last line of the student's code on the way to the error."""
    where = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace_of(attempt.function):
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            where = f"line {number}, in {frame.f_code.co_name}\n{line}".rstrip()
    return where


def assignment(name: str, value: object) -> str:
    """A line that the student can paste, to try the case."""
    if inspect.isfunction(value):
        parameters = ", ".join(inspect.signature(value).parameters)
        formula = inspect.getsource(value).rpartition("return ")[2].strip()
        return f"{name} = lambda {parameters}: {formula}"
    if isinstance(value, np.ndarray):
        start = f"{name} = np.array("
        return start + str(value.tolist()).replace("], ", "],\n " + " " * len(start)) + ")"
    return f"{name} = {value}"


def shown(returned: object) -> str:
    if as_values(returned) is None:
        return clipped(repr(returned))
    values = np.asarray(returned)
    text = np.array2string(
        values, separator=", ", threshold=60, formatter={"float_kind": "{:.8g}".format}
    )
    return clipped(text + (f"   shape {values.shape}" if values.ndim else ""))


def clipped(text: str) -> str:
    lines = text[:MAX_CHARACTERS].splitlines()[:12]
    kept = "\n".join(lines)
    return kept if lines == text.splitlines() else kept + " …"
